//! The one way in which a user's file is written: whole or not at all, and with all that it had.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;
use std::time::{Duration, Instant};

use cap_std::fs::{Dir, OpenOptions, OpenOptionsExt};
use xattr::FileExt;

const LOCK_WAIT: Duration = Duration::from_secs(30);

/// Gives the file `name`, which is no link, what `fill` writes. A file that is there keeps its
/// owner, group, mode and extended attributes, or is left alone. Without `may_replace`, one that
/// is there by the time that `fill` ends is [`ErrorKind::AlreadyExists`].
pub fn file<E: From<io::Error>>(
    folder: &Dir,
    name: &Path,
    may_replace: bool,
    fill: impl FnOnce(&File) -> Result<(), E>,
) -> Result<(), E> {
    let old = if may_replace { open_old(folder, name)? } else { None };
    let draft = format!(".callgauge-{:x}", RandomState::new().hash_one(name));
    let mut create = OpenOptions::new();
    // A private file's new text is never readable on the way.
    create.write(true).create_new(true).mode(if old.is_some() { 0o600 } else { 0o666 });
    let new = folder.open_with(&draft, &create)?.into_std();
    let finish = || {
        old.iter().try_for_each(|old| copy_attributes(old, &new))?;
        new.sync_all()?;
        if !may_replace {
            // Claims the name, as a rename takes it from any file.
            folder.open_with(name, &create)?;
        }
        folder.rename(&draft, folder, name)
    };
    fill(&new).and_then(|()| Ok(finish()?)).inspect_err(|_| drop(folder.remove_file(&draft)))
}

/// Keeps every other callgauge from changing a file in `folder` until the result is dropped. The
/// lock is on the folder, since a file is a new one after each change.
pub fn lock(folder: &Dir) -> io::Result<File> {
    let (lock, asked) = (folder.open(".")?.into_std(), Instant::now());
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(_) if asked.elapsed() < LOCK_WAIT => std::thread::sleep(Duration::from_millis(3)),
            Err(_) => {
                let why = "another program keeps its folder locked";
                return Err(io::Error::new(ErrorKind::ResourceBusy, why));
            }
        }
    }
}

fn open_old(folder: &Dir, name: &Path) -> io::Result<Option<File>> {
    // For writing, since a rename would only ask whether the folder may be written.
    let old = match folder.open_with(name, OpenOptions::new().read(true).write(true)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            return Err(io::Error::other("it is read-only"));
        }
        old => old?.into_std(),
    };
    match old.metadata()? {
        had if had.permissions().readonly() => Err(io::Error::other("it is read-only")),
        had if had.nlink() > 1 => {
            Err(io::Error::other("it has hard links, which a new version would part from it"))
        }
        _ => Ok(Some(old)),
    }
}

/// In this order and after the text, since a write or a new owner clears set-user-ID.
fn copy_attributes(old: &File, new: &File) -> io::Result<()> {
    let lost = |what: &str, cause: io::Error| {
        io::Error::other(format!("its {what} could not be kept: {cause}"))
    };
    let (had, has) = (old.metadata()?, new.metadata()?);
    if (had.uid(), had.gid()) != (has.uid(), has.gid()) {
        fchown(new, Some(had.uid()), Some(had.gid()))
            .map_err(|cause| lost("owner and group", cause))?;
    }
    // Access control lists are among them, and a new file may inherit one from its folder.
    let (wanted, inherited) = (extended(old)?, extended(new)?);
    for name in wanted.keys().chain(inherited.keys()) {
        match wanted.get(name) {
            same if same == inherited.get(name) => Ok(()),
            Some(value) => new.set_xattr(name, value),
            None => new.remove_xattr(name),
        }
        .map_err(|cause| lost(&format!("attribute {}", name.display()), cause))?;
    }
    new.set_permissions(had.permissions())
}

fn extended(file: &File) -> io::Result<HashMap<OsString, Vec<u8>>> {
    let with_value = |name: OsString| Ok((name.clone(), file.get_xattr(name)?.unwrap_or_default()));
    match file.list_xattr() {
        Err(error) if error.kind() == ErrorKind::Unsupported => Ok(HashMap::new()),
        names => names?.map(with_value).collect(),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_file_that_appears_meanwhile_or_a_write_that_fails_loses_nothing() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = Dir::open_ambient_dir(&scratch, cap_std::ambient_authority()).unwrap();
        let appeared = file(&folder, Path::new("a"), false, |mut new| {
            folder.write("a", "theirs")?;
            new.write_all(b"ours")
        });
        assert_eq!(appeared.unwrap_err().kind(), ErrorKind::AlreadyExists);
        let failed = file(&folder, Path::new("a"), true, |mut new| {
            new.write_all(b"half")?;
            Err(io::Error::from(ErrorKind::StorageFull))
        });
        assert_eq!(failed.unwrap_err().kind(), ErrorKind::StorageFull);
        assert_eq!(folder.read_to_string("a").unwrap(), "theirs");
        assert_eq!(folder.entries().unwrap().count(), 1);
    }
}
