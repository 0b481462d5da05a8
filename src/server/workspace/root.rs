//! The workspace's folder. Every path is resolved by cap-std, which lets none lead out of it.

use std::fmt::Display;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use cap_std::fs::{Dir, OpenOptions, Permissions};
use parking_lot::{Mutex, MutexGuard};

use super::document::Document;
use crate::server::Failure;
use crate::text;

const MAX_MEGABYTES: u64 = 16;
const MAX_BYTES: u64 = MAX_MEGABYTES * 1_000_000;

pub struct Root {
    dir: Dir,
    /// The folder's real path, and the absolute one that it was named by.
    paths: [PathBuf; 2],
    writing: Mutex<()>,
}

/// A path that a caller gave.
pub struct Place<'a> {
    pub dir: &'a Dir,
    pub path: &'a Path,
    given: &'a str,
}

impl Root {
    pub fn open(folder: &Path) -> Result<Self> {
        let open = || -> io::Result<Self> {
            let paths = [folder.canonicalize()?, std::path::absolute(folder)?];
            let dir = Dir::open_ambient_dir(&paths[0], cap_std::ambient_authority())?;
            Ok(Self { dir, paths, writing: Mutex::default() })
        };
        open().with_context(|| format!("cannot use {} as the workspace", folder.display()))
    }

    pub fn path(&self) -> &Path {
        &self.paths[0]
    }

    /// An absolute path stands for a relative one if it starts with the folder's own.
    pub fn place<'a>(&'a self, given: &'a str) -> Place<'a> {
        let path = Path::new(given);
        let path = self.paths.iter().find_map(|root| path.strip_prefix(root).ok()).unwrap_or(path);
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        Place { dir: &self.dir, path, given }
    }

    /// Held from reading a file to writing it, so that edits made side by side all last.
    pub fn lock(&self) -> MutexGuard<'_, ()> {
        self.writing.lock()
    }
}

impl Place<'_> {
    /// Names the path as it was given: the folder's own would differ from one trial to the next.
    pub fn refusal(&self, why: impl Display) -> Failure {
        Failure::Refused(format!("{}: {why}", text::line(self.given, 200)))
    }

    pub fn failure(&self, error: io::Error) -> Failure {
        match error.kind() {
            // cap-std's own refusal has no code from the system.
            ErrorKind::PermissionDenied if error.raw_os_error().is_none() => {
                self.refusal("leads outside the workspace; give a path relative to it, inside it")
            }
            ErrorKind::NotFound => self.refusal("no such file or folder"),
            ErrorKind::NotADirectory => self.refusal("a file stands where a folder is needed"),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::ReadOnlyFilesystem => {
                Failure::unavailable(error)
            }
            _ => self.refusal(error),
        }
    }

    /// Opening a pipe or a device could wait for ever.
    fn check_is_file(&self) -> io::Result<Permissions> {
        match self.dir.metadata(self.path)? {
            found if found.is_file() => Ok(found.permissions()),
            found if found.is_dir() => Err(io::Error::other("is a folder, and not a file")),
            _ => Err(io::Error::other("is not a regular file")),
        }
    }

    pub fn document(&self) -> Result<Document, Failure> {
        self.read().and_then(|bytes| Document::decode(&bytes)).map_err(|error| self.failure(error))
    }

    fn read(&self) -> io::Result<Vec<u8>> {
        self.check_is_file()?;
        let mut bytes = Vec::new();
        self.dir.open(self.path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(io::Error::other(format!("is over {MAX_MEGABYTES} MB")));
        }
        Ok(bytes)
    }

    /// Replaces the file in one step, or creates it with its folders. A link stays a link.
    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(io::Error::other(format!("would be larger than {MAX_MEGABYTES} MB")));
        }
        let (path, mode) = match self.check_is_file() {
            Ok(mode) if mode.readonly() => return Err(io::Error::other("is read-only")),
            Ok(mode) => (self.dir.canonicalize(self.path)?, Some(mode)),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                self.make_room()?;
                (self.path.to_owned(), None)
            }
            Err(error) => return Err(error),
        };
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let draft = path.with_file_name(format!(".callgauge-{}-{now}", std::process::id()));
        let mut file =
            self.dir.open_with(&draft, OpenOptions::new().write(true).create_new(true))?;
        let keep_mode = |file: &cap_std::fs::File| {
            mode.clone().map_or(Ok(()), |mode| file.set_permissions(mode))
        };
        // Before, so that a private file is never readable; after, as a write clears set-user-ID.
        let written = keep_mode(&file)
            .and_then(|()| file.write_all(bytes))
            .and_then(|()| keep_mode(&file))
            .and_then(|()| file.sync_all())
            .and_then(|()| self.dir.rename(&draft, self.dir, &path));
        written.inspect_err(|_| drop(self.dir.remove_file(&draft)))
    }

    fn make_room(&self) -> io::Result<()> {
        if self.dir.symlink_metadata(self.path).is_ok() {
            return Err(io::Error::other("is a link to a file that does not exist"));
        }
        if self.given.ends_with('/') || self.given.ends_with("/.") {
            return Err(io::Error::other("names a folder, and not a file"));
        }
        // Otherwise `new/../../x` would leave `new` behind before it is refused.
        if self.path.iter().any(|part| part == "..") {
            return Err(io::Error::other("write the path of a new file without `..`"));
        }
        self.path.parent().map_or(Ok(()), |folder| self.dir.create_dir_all(folder))
    }
}
