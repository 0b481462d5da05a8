//! Appends to a run file, one whole line at a time.

use std::fs::{File, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::{Header, Load, Transcript, Trial};
use crate::outfile::OutFile;

const DEFAULT_FOLDER: &str = ".callgauge/runs";

/// Where a run is to be saved.
#[derive(Clone, Debug)]
pub enum Destination {
    /// A new file under `.callgauge/runs`.
    Default,
    Named {
        path: PathBuf,
        replace: bool,
    },
}

impl Destination {
    /// Finds out before the slow work whether it can be written, and changes no file.
    pub fn check(&self) -> Result<()> {
        match self {
            Self::Default => OutFile::new(&Path::new(DEFAULT_FOLDER).join("new"), true)
                .check()
                .context("cannot save a run here; name another place with --out"),
            Self::Named { path, .. } if path.exists() && !path.is_file() => {
                let name = path.display();
                bail!("{name} is not a regular file; --out names the file to save the run in")
            }
            Self::Named { path, replace } => OutFile::new(path, *replace).check(),
        }
    }

    fn create(&self) -> Result<(File, PathBuf)> {
        if let Self::Named { path, .. } = self {
            self.check()?;
            std::fs::create_dir_all(path.parent().unwrap_or(path))?;
            return Ok((File::create(path)?, path.clone()));
        }
        std::fs::create_dir_all(DEFAULT_FOLDER)?;
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let stamp = now.replace(['-', ':', 'Z'], "").replace('T', "-");
        let mut number = 1;
        loop {
            let suffix = if number == 1 { String::new() } else { format!("_{number}") };
            let path = Path::new(DEFAULT_FOLDER).join(format!("{stamp}{suffix}.jsonl"));
            match OpenOptions::new().write(true).create_new(true).open(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                file => return Ok((file?, path)),
            }
        }
    }
}

pub struct Writer {
    file: File,
    path: PathBuf,
    /// Up to the end of the last whole line.
    length: u64,
    pub trials: usize,
}

impl Writer {
    pub fn create(destination: &Destination, header: &Header) -> Result<Self> {
        let (file, path) = destination.create().context("cannot create the run file")?;
        let mut writer = Self { file, path, length: 0, trials: 0 };
        writer.line(header)?;
        Ok(writer)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn load(&mut self, load: &Load) -> Result<()> {
        self.line(&serde_json::json!({"load": load}))
    }

    pub fn trial(&mut self, trial: &Trial, transcript: &Transcript) -> Result<()> {
        #[derive(Serialize)]
        struct Line<'a> {
            trial: &'a Trial,
            transcript: &'a Transcript,
        }
        self.line(&Line { trial, transcript })?;
        self.trials += 1;
        Ok(())
    }

    /// Unbuffered, so that a trial is with the system before the next one starts.
    fn line(&mut self, value: &impl Serialize) -> Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        if let Err(error) = self.file.write_all(&line) {
            // Readers skip half a line anyway; other tools may not.
            let _ = self.file.set_len(self.length);
            bail!("cannot write to {}: {error}", self.path.display());
        }
        self.length += line.len() as u64;
        Ok(())
    }
}
