//! A file that a command is to write. Start from [`OutFile::check`], before the slow work.

use std::fs::{File, Permissions};
use std::io::{BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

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
            let hint = "pass --force to replace it, or name another file";
            ensure!(self.force || old.len() == 0, "{name} exists; {hint}");
            ensure!(!old.permissions().readonly(), "{name} is read-only");
        }
        let real = real(path)?;
        let folder = real.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&real);
        tempfile::tempfile_in(folder).with_context(|| format!("cannot write {name}"))?;
        Ok(())
    }

    /// The file is replaced only once the new one is whole.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        self.check()?;
        self.replace(|file| {
            let mut file = BufWriter::new(file);
            write(&mut file)?;
            Ok(file.flush()?)
        })
        .with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn replace(&self, write: impl FnOnce(&File) -> Result<()>) -> Result<()> {
        let old = self.path.metadata().ok();
        // A rename would put a file in the place of a device or a pipe.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return write(&File::create(&self.path)?);
        }
        let path = real(&self.path)?;
        std::fs::create_dir_all(folder_of(&path))?;
        let mode = old.map_or(Permissions::from_mode(0o666), |old| old.permissions());
        let file = tempfile::Builder::new().permissions(mode).tempfile_in(folder_of(&path))?;
        write(file.as_file())?;
        file.persist(path)?;
        Ok(())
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
