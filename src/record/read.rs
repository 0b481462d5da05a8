//! Reads one run file. Transcripts stay on disk until they are asked for.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::{FORMAT_VERSION, Header, Load, Stop, Transcript, Trial, json};
use crate::text;

/// No line of a run file is longer; the header of the largest scenario is the longest.
pub(super) const MAX_LINE_BYTES: u64 = 512 << 20;

#[derive(Debug)]
pub struct Run {
    pub path: PathBuf,
    pub header: Header,
    pub loads: Vec<Load>,
    pub stops: Vec<Stop>,
    pub trials: Vec<StoredTrial>,
}

#[derive(Debug)]
pub struct StoredTrial {
    pub trial: Trial,
    /// Where its line starts, for [`Run::transcript`].
    pub offset: u64,
}

/// Lines of a kind that this version does not know are skipped.
#[derive(Deserialize)]
struct Line {
    trial: Option<Trial>,
    load: Option<Load>,
    stop: Option<Stop>,
    /// Only a header has it.
    format_version: Option<IgnoredAny>,
}

impl Run {
    /// A last line that was cut short, as by `kill -9` or a full disk, is left out.
    pub fn open(path: &Path) -> Result<Self> {
        Self::read(path).with_context(|| format!("cannot read the run {}", path.display()))
    }

    fn read(path: &Path) -> Result<Self> {
        if path.metadata().is_ok_and(|found| found.file_type().is_fifo()) {
            bail!("it is a pipe, and a run is read more than once; save it as a file");
        }
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let mut line = Vec::new();
        let mut offset = next_line(&mut file, &mut line)?;
        let header = parse_header(&line)?;
        line = Vec::new();
        let (loads, stops, trials) = Default::default();
        let mut run = Self { path: path.into(), header, loads, stops, trials };
        for number in 2.. {
            let length = next_line(&mut file, &mut line)?;
            match json::parse::<Line>(&line) {
                _ if length == 0 => break,
                Ok(Line { format_version: Some(_), .. }) => {
                    bail!("line {number} starts another run; keep each run in a file of its own")
                }
                Ok(Line { trial, load, stop, .. }) => {
                    run.trials.extend(trial.map(|trial| StoredTrial { trial, offset }));
                    run.loads.extend(load);
                    run.stops.extend(stop);
                }
                Err(_) if line.trim_ascii().is_empty() || file.fill_buf()?.is_empty() => {}
                Err(error) => bail!("line {number} is damaged: {error}"),
            }
            offset += length;
        }
        Ok(run)
    }

    pub fn transcript(&self, offset: u64) -> Result<Transcript> {
        #[derive(Deserialize)]
        struct Line {
            transcript: Transcript,
        }
        let line: Result<Line> = self.line_at(offset);
        Ok(line
            .with_context(|| format!("cannot read a trial of {}", self.path.display()))?
            .transcript)
    }

    fn line_at<T: DeserializeOwned>(&self, offset: u64) -> Result<T> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(offset))?;
        let mut line = Vec::new();
        next_line(&mut BufReader::new(file), &mut line)?;
        Ok(json::parse(&line)?)
    }

    /// Whether every planned trial is there, but for those that a stop left.
    pub fn is_finished(&self) -> bool {
        let left = self.stops.iter().map(|stop| stop.trials_left);
        left.fold(self.trials.len(), usize::saturating_add) >= self.header.planned_trials()
    }
}

fn next_line(file: &mut impl BufRead, line: &mut Vec<u8>) -> Result<u64> {
    line.clear();
    let length = file.take(MAX_LINE_BYTES).read_until(b'\n', line)? as u64;
    if length == MAX_LINE_BYTES {
        bail!("a line is over the limit of {} MiB", MAX_LINE_BYTES >> 20);
    }
    Ok(length)
}

fn parse_header(line: &[u8]) -> Result<Header> {
    #[derive(Deserialize)]
    struct Version {
        format_version: u32,
        results: Option<IgnoredAny>,
    }
    const WHAT: &str = "give the .jsonl file that `callgauge run` saved";
    let text = text::decode_lossy(line);
    match serde_json::from_str::<Version>(&text) {
        _ if line.is_empty() => bail!("the file is empty"),
        // Trials are found again by their offsets, so the whole file cannot be decoded first.
        _ if line.contains(&0) && text.starts_with('{') => {
            bail!("it was saved as UTF-16, and run files are UTF-8")
        }
        Err(error) if error.is_eof() && !line.ends_with(b"\n") => {
            bail!("its first line is cut short, so it holds no trial")
        }
        Err(_) => bail!("this is not a run file; {WHAT}"),
        Ok(Version { results: Some(_), .. }) => bail!("this is a JSON report; {WHAT}"),
        Ok(Version { format_version, .. }) if format_version > FORMAT_VERSION => {
            bail!("it has format {format_version}, from a newer callgauge; upgrade to read it")
        }
        Ok(_) => json::parse(text.as_bytes()).context("line 1 is damaged"),
    }
}
