//! Copies the folder that a scenario's `workspace` starts from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use tempfile::TempDir;
use walkdir::WalkDir;

static SAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/fixtures/workspace");

const MAX_ENTRIES: usize = 10_000;
const MAX_MEGABYTES: u64 = 100;

#[derive(Clone)]
pub enum Fixture {
    /// The small project that ships in the binary.
    Sample,
    Folder(PathBuf),
}

pub fn copy(fixture: &Fixture) -> Result<TempDir> {
    let copy = TempDir::with_prefix("callgauge-").context("cannot make a temporary folder")?;
    match fixture {
        Fixture::Sample => SAMPLE.extract(copy.path())?,
        Fixture::Folder(folder) => copy_folder(folder, copy.path())
            .with_context(|| format!("cannot copy the fixture {}", folder.display()))?,
    }
    Ok(copy)
}

/// Links stay links, and pipes and devices are left out.
fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    ensure!(from.metadata()?.is_dir(), "it is not a folder");
    let mut bytes = 0;
    for (count, entry) in WalkDir::new(from).min_depth(1).into_iter().enumerate() {
        let entry = entry?;
        let (found, target) = (entry.metadata()?, to.join(entry.path().strip_prefix(from)?));
        bytes += found.len();
        ensure!(
            count < MAX_ENTRIES && bytes <= MAX_MEGABYTES * 1_000_000,
            "it is over the limit of {MAX_ENTRIES} files or {MAX_MEGABYTES} MB"
        );
        if found.is_dir() {
            fs::create_dir(target)?;
        } else if found.is_symlink() {
            std::os::unix::fs::symlink(fs::read_link(entry.path())?, target)?;
        } else if found.is_file() {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
