//! Appends to a run file, one whole line at a time.

use std::borrow::Cow;
use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::read::MAX_LINE_BYTES;
use super::redact::Redactor;
use super::{Header, Load, Stop, Transcript, Trial};
use crate::outfile::{self, OutFile};
use crate::tools::Secrets;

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

    fn file(&self) -> Result<OutFile> {
        if let Self::Named { path, replace } = self {
            self.check()?;
            return Ok(OutFile::new(path, *replace));
        }
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let stamp = now.replace(['-', ':', 'Z'], "").replace('T', "-");
        let path = outfile::claim(Path::new(DEFAULT_FOLDER), |number| match number {
            1 => format!("{stamp}.jsonl"),
            _ => format!("{stamp}_{number}.jsonl"),
        })?;
        Ok(OutFile::new(&path, false))
    }
}

/// No other callgauge writes its file until it is dropped.
pub struct Writer {
    file: File,
    path: PathBuf,
    redactor: Redactor,
    /// Up to the end of the last whole line.
    length: u64,
    pub trials: usize,
}

#[derive(Serialize, Deserialize)]
struct TrialLine<'a> {
    trial: Cow<'a, Trial>,
    transcript: Cow<'a, Transcript>,
}

impl Writer {
    pub fn create(destination: &Destination, header: &Header) -> Result<Self> {
        let redactor = Redactor::new(header, Secrets::of_process().clone());
        let line = redactor.line::<Header>(header)?;
        let most = MAX_LINE_BYTES >> 20;
        ensure!(fits(&line), "these cases and tools take over {most} MiB; run them in shards");
        let out = destination.file().context("cannot create the run file")?;
        let mut writer = Self { file: out.open()?, path: out.path, redactor, length: 0, trials: 0 };
        writer.append(line)?;
        Ok(writer)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file's length and its number of trials.
    pub fn end(&self) -> (u64, usize) {
        (self.length, self.trials)
    }

    /// Removes what was written since [`Self::end`] gave `end`.
    pub fn take_back_to(&mut self, end: (u64, usize)) -> Result<()> {
        (self.length, self.trials) = end;
        let cut = self.file.set_len(self.length).and_then(|()| self.file.seek(SeekFrom::End(0)));
        cut.map(drop).with_context(|| format!("cannot shorten {}", self.path.display()))
    }

    pub fn load(&mut self, load: &Load) -> Result<()> {
        self.append(self.redactor.line::<Value>(&serde_json::json!({"load": load}))?)
    }

    pub fn stop(&mut self, stop: &Stop) -> Result<()> {
        self.append(self.redactor.line::<Value>(&serde_json::json!({"stop": stop}))?)
    }

    /// Where no reader would take the whole line, the verdict is kept without the conversation.
    pub fn trial(&mut self, trial: &Trial, transcript: &Transcript) -> Result<()> {
        let line = |transcript| {
            let line = TrialLine { trial: Cow::Borrowed(trial), transcript };
            self.redactor.line::<TrialLine<'static>>(&line)
        };
        let line = match line(self.redactor.with_tags(transcript)?)? {
            whole if fits(&whole) => whole,
            _ => line(Cow::Owned(Transcript { seed: transcript.seed, ..Transcript::default() }))?,
        };
        self.append(line)?;
        self.trials += 1;
        Ok(())
    }

    /// Unbuffered, so that a trial is with the system before the next one starts.
    fn append(&mut self, mut line: String) -> Result<()> {
        line.push('\n');
        if let Err(error) = self.file.write_all(line.as_bytes()) {
            // Readers skip half a line anyway; other tools may not.
            let _ = self.file.set_len(self.length);
            bail!("cannot write to {}: {error}", self.path.display());
        }
        self.length += line.len() as u64;
        Ok(())
    }
}

fn fits(line: &str) -> bool {
    line.len() as u64 + 1 < MAX_LINE_BYTES
}
