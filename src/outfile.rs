//! A file that a command is to write. Start from [`OutFile::check`], before the slow work.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cap_std::fs::Dir;
use serde::de::IgnoredAny;

use crate::{replace, text};

/// Where commands keep what nobody named a place for.
const OWN_FOLDER: &str = ".callgauge";

#[derive(Clone, Debug)]
pub struct OutFile {
    pub path: PathBuf,
    /// Whether a file that is there may be replaced.
    pub force: bool,
}

impl OutFile {
    pub fn new(path: &Path, force: bool) -> Self {
        Self { path: path.to_owned(), force }
    }

    /// Finds out whether it can be written, and changes nothing.
    pub fn check(&self) -> Result<()> {
        let (path, name) = (&self.path, self.path.display());
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with('/');
        ensure!(!is_folder, "{name} is a folder; give a file's name");
        if let Ok(old) = path.metadata() {
            if !old.is_file() {
                return Ok(());
            }
            if let Ok(file) = File::open(path) {
                self.refuse_if_busy(file.try_lock_shared())?;
            }
            self.refuse_if_kept(old.len())?;
            ensure!(!old.permissions().readonly(), "{name} is read-only");
            ensure!(old.nlink() <= 1, "{name} has hard links; delete it, or name another file");
        }
        let real = real(path)?;
        let folder = real.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&real);
        tempfile::tempfile_in(folder).with_context(|| format!("cannot write {name}"))?;
        Ok(())
    }

    fn refuse_if_kept(&self, length: u64) -> Result<()> {
        let (name, hint) =
            (self.path.display(), "pass --force to replace it, or name another file");
        ensure!(self.force || length == 0, "{name} exists; {hint}");
        Ok(())
    }

    /// A file system that has no locks is no reason to write nothing.
    fn refuse_if_busy(&self, locked: Result<(), TryLockError>) -> Result<()> {
        if let Err(TryLockError::WouldBlock) = locked {
            bail!(
                "another callgauge is writing {}; wait, or name another file",
                self.path.display()
            );
        }
        Ok(())
    }

    /// The file is replaced only once the new one is whole, and keeps its owner and mode.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let old = self.path.metadata().ok();
        self.check()?;
        let fill = |file: &File| -> Result<()> {
            let mut file = BufWriter::new(file);
            write(&mut file)?;
            Ok(file.flush()?)
        };
        let replace = || {
            // A rename would put a file in the place of a device or a pipe.
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return fill(&File::create(&self.path)?);
            }
            let path = real(&self.path)?;
            make_folder(folder_of(&path))?;
            let folder = Dir::open_ambient_dir(folder_of(&path), cap_std::ambient_authority())?;
            let name = path.file_name().unwrap_or_default();
            replace::file(&folder, name.as_ref(), self.force || old.is_some(), fill)
        };
        replace().with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Empties the file, for lines that are saved as they come. It is locked until it is closed.
    pub fn open(&self) -> Result<File> {
        let open = || {
            make_folder(folder_of(&self.path))?;
            File::options().create(true).append(true).open(&self.path)
        };
        let file = open().with_context(|| format!("cannot write {}", self.path.display()))?;
        if file.metadata()?.is_file() {
            self.refuse_if_busy(file.try_lock())?;
            self.refuse_if_kept(file.metadata()?.len())?;
            file.set_len(0)?;
        }
        Ok(file)
    }
}

/// The files of ours that hold work, and so must not make way for a file of another kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Run,
    Recording,
    Trace,
    Scenario,
}

impl Kind {
    /// By its first line, so that a damaged one is known too.
    pub fn of(path: &Path) -> Option<Self> {
        path.metadata().ok().filter(|file| file.is_file() && file.len() > 0)?;
        let mut line = Vec::new();
        BufReader::new(File::open(path).ok()?.take(1 << 30)).read_until(b'\n', &mut line).ok()?;
        let keys = serde_json::from_str::<HashMap<String, IgnoredAny>>(&text::decode_lossy(&line));
        let has = |key: &str| keys.as_ref().is_ok_and(|keys| keys.contains_key(key));
        let is_yaml = path.extension().is_some_and(|end| end == "yaml" || end == "yml");
        let kinds = [
            (Self::Run, has("plan") && !has("results")),
            (Self::Recording, has("demo_recorded")),
            (Self::Trace, has("direction") && has("message")),
            (Self::Scenario, is_yaml),
        ];
        kinds.into_iter().find_map(|(kind, is)| is.then_some(kind))
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Recording => "recording",
            Self::Trace => "trace",
            Self::Scenario => "scenario",
        }
    }
}

/// Our own folder holds transcripts, so it tells git to leave it out.
pub fn make_folder(folder: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let own = folder.ancestors().find(|folder| folder.ends_with(OWN_FOLDER));
    match own.map(|own| File::create_new(own.join(".gitignore"))) {
        Some(Ok(mut new)) => new.write_all(b"# Runs hold prompts and tool output in full.\n*\n"),
        _ => Ok(()),
    }
}

/// Makes the folder in which a command keeps its work on a scenario.
pub fn own_folder(command: &str, scenario: &str) -> Result<PathBuf> {
    let name = text::line(scenario, 60).replace(|c: char| !c.is_alphanumeric(), "-");
    let folder = Path::new(OWN_FOLDER).join(command).join(name);
    make_folder(&folder).with_context(|| format!("cannot keep runs in {}", folder.display()))?;
    Ok(folder)
}

/// Makes an empty file under the first free `name`, from 1, whatever other processes do meanwhile.
pub fn claim(folder: &Path, name: impl Fn(usize) -> String) -> Result<PathBuf> {
    make_folder(folder)?;
    let mut number = 1;
    loop {
        let path = folder.join(name(number));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|_| path).map_err(Into::into),
        }
    }
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// From the root and through no link, though its end need not exist yet.
pub fn real(path: &Path) -> Result<PathBuf> {
    let whole = std::path::absolute(path)?;
    let resolve = |start: &Path| {
        let rest = whole.strip_prefix(start).ok()?;
        Some(start.canonicalize().ok()?.iter().chain(rest).collect())
    };
    whole.ancestors().find_map(resolve).with_context(|| format!("cannot read {}", path.display()))
}

/// The way from one folder to another: relative, so that a project can be moved, unless they share
/// only the root.
pub fn path_from(from: &Path, to: &Path) -> Result<String> {
    let (from, to) = (real(from)?, real(to)?);
    let is_near = from.iter().nth(1) == to.iter().nth(1);
    let way = pathdiff::diff_paths(&to, from).filter(|_| is_near).unwrap_or(to);
    Ok(way.to_str().with_context(|| format!("the path {} is not UTF-8", way.display()))?.into())
}
