//! The workspace's folder. Every path is resolved by cap-std, which lets none lead out of it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cap_std::fs::Dir;

use super::document::Document;
use super::key_files;
use super::parts::Reads;
use crate::server::{Failure, Options};
use crate::{replace, text};

const MAX_MEGABYTES: u64 = 16;
const MAX_BYTES: u64 = MAX_MEGABYTES * 1_000_000;

pub struct Root {
    /// Opened anew for each call, as the folder of this name may be another by then.
    pub path: PathBuf,
    allow_key_files: bool,
    pub reads: Reads,
}

/// A path that a caller gave.
pub struct Place<'a> {
    pub dir: Dir,
    pub path: &'a Path,
    /// The path of `dir`, through no link.
    root: PathBuf,
    given: &'a str,
    allow_key_files: bool,
}

/// A file that no other call or process changes until this is dropped.
pub struct Locked<'a> {
    place: &'a Place<'a>,
    folder: Dir,
    name: PathBuf,
    _lock: File,
}

fn open(folder: &Path) -> io::Result<Dir> {
    Dir::open_ambient_dir(folder, cap_std::ambient_authority())
}

impl Root {
    pub fn new(options: &Options) -> Result<Self> {
        let folder = options.root.as_deref().unwrap_or(Path::new("."));
        let path = (open(folder).and_then(|_| std::path::absolute(folder)))
            .with_context(|| format!("cannot use {} as the workspace", folder.display()))?;
        let reads = Reads::new(!options.is_copy);
        Ok(Self { path, allow_key_files: options.allow_key_files, reads })
    }

    /// An absolute path stands for a relative one if it starts with the folder's own.
    pub fn place<'a>(&self, given: &'a str) -> Result<Place<'a>, Failure> {
        let gone = |error| Failure::Unavailable(format!("cannot open the workspace: {error}"));
        let (dir, root) =
            (open(&self.path).map_err(gone)?, self.path.canonicalize().map_err(gone)?);
        let path = Path::new(given);
        let path = path.strip_prefix(&root).or(path.strip_prefix(&self.path)).unwrap_or(path);
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        Ok(Place { dir, path, root, given, allow_key_files: self.allow_key_files })
    }

    /// [`Self::place`], for a tool that shows or changes what a file says.
    pub fn file<'a>(&self, given: &'a str) -> Result<Place<'a>, Failure> {
        let place = self.place(given)?;
        place.guard(|| key_files::is_named(place.path) || key_files::is_named(&place.real()))?;
        Ok(place)
    }
}

impl Place<'_> {
    /// Names the path as it was given: the folder's own would differ from one trial to the next.
    pub fn refusal(&self, why: impl Display) -> Failure {
        Failure::Refused(format!("{}: {why}", text::line(self.given, 200)))
    }

    pub fn failure(&self, error: io::Error) -> Failure {
        use ErrorKind::*;
        match error.kind() {
            // cap-std's own refusal has no code from the system.
            PermissionDenied if error.raw_os_error().is_none() => {
                self.refusal("leads outside the workspace; give a path relative to it, inside it")
            }
            NotFound => self.refusal("no such file or folder"),
            NotADirectory => self.refusal("a file stands where a folder is needed"),
            StorageFull | QuotaExceeded | ReadOnlyFilesystem | ResourceBusy => {
                Failure::unavailable(error)
            }
            _ => self.refusal(error),
        }
    }

    fn guard(&self, holds_keys: impl FnOnce() -> bool) -> Result<(), Failure> {
        if self.allow_key_files || !holds_keys() {
            return Ok(());
        }
        Err(self.refusal(
            "may hold keys or passwords; only the user can open such files to you, with \
             --allow-key-files (`allow_key_files` in a scenario or the library)",
        ))
    }

    /// The path through no link, though its end need not exist.
    pub fn real(&self) -> PathBuf {
        let resolve = |start: &Path| {
            let rest = self.path.strip_prefix(start).ok()?;
            // cap-std asks /proc for an open file's name, which ends in " (deleted)" if another
            // process has just replaced the file.
            let real = self.root.join(start).canonicalize().ok()?;
            Some(real.strip_prefix(&self.root).ok()?.iter().chain(rest).collect())
        };
        self.path.ancestors().find_map(resolve).unwrap_or_else(|| self.path.into())
    }

    /// Opening a pipe or a device could wait for ever.
    fn check_is_file(&self) -> io::Result<()> {
        match self.dir.metadata(self.path)? {
            found if found.is_file() => Ok(()),
            found if found.is_dir() => Err(io::Error::other("is a folder, and not a file")),
            _ => Err(io::Error::other("is not a regular file")),
        }
    }

    pub fn document(&self) -> Result<Document, Failure> {
        let document = self.read().and_then(|bytes| Document::decode(&bytes));
        let document = document.map_err(|error| self.failure(error))?;
        self.guard(|| key_files::has_private_key(document.saved()))?;
        Ok(document)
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

    /// Held from reading a file to writing it, so that edits made side by side all last.
    /// `may_be_new` also makes the folders of a file that is not there.
    pub fn lock(&self, may_be_new: bool) -> Result<Locked<'_>, Failure> {
        let lock = || {
            match self.check_is_file() {
                Err(error) if may_be_new && error.kind() == ErrorKind::NotFound => self.make_room(),
                found => found,
            }?;
            let real = Path::new(".").join(self.real());
            let (folder, name) = real.parent().zip(real.file_name()).ok_or(ErrorKind::NotFound)?;
            let folder = self.dir.open_dir(folder)?;
            Ok(Locked { place: self, _lock: replace::lock(&folder)?, folder, name: name.into() })
        };
        lock().map_err(|error| self.failure(error))
    }

    fn make_room(&self) -> io::Result<()> {
        let first = self.path.iter().next().unwrap_or_default();
        let is_new_folder = first != self.path && !self.dir.exists(first);
        let first = first.to_string_lossy();
        let why = if self.dir.symlink_metadata(self.path).is_ok_and(|found| found.is_symlink()) {
            "is a link to a file that does not exist"
        } else if self.given.ends_with('/') || self.given.ends_with("/.") {
            "names a folder, and not a file"
        } else if self.path.iter().any(|part| part == "..") {
            // Otherwise `new/../../x` would leave `new` behind before it is refused.
            "write the path of a new file without `..`"
        } else if first == "~"
            || (is_new_folder && (first.starts_with(['~', '$', '%']) || first.ends_with(':')))
        {
            "`~`, variables, drives and URLs mean nothing here; give a path relative to the workspace"
        } else if self.given.contains(|c: char| c == '\\' || c.is_control())
            || self.given.trim() != self.given
        {
            "write the path of a new file with `/`, on one line, and with no space around it"
        } else {
            return self.path.parent().map_or(Ok(()), |folder| self.dir.create_dir_all(folder));
        };
        Err(io::Error::other(why))
    }
}

impl Locked<'_> {
    /// Replaces or creates the file, and returns its size. A link to it stays a link.
    pub fn write(&self, document: &Document) -> Result<usize, Failure> {
        let bytes = document.encode();
        if bytes.len() as u64 > MAX_BYTES {
            return Err(self
                .place
                .refusal(format_args!("would be larger than {MAX_MEGABYTES} MB")));
        }
        replace::file(&self.folder, &self.name, true, |mut file| file.write_all(&bytes))
            .map_err(|error| self.place.failure(error))?;
        Ok(bytes.len())
    }
}
