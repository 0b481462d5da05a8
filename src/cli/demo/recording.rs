//! A recorded talk: JSON Lines, a header and then one screen a line.

use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::scene::{Step, Take};
use crate::cli::output;
use crate::outfile::{Kind, OutFile};
use crate::scenario::Source;

const FORMAT_VERSION: u64 = 1;
const BUILT_IN: &str = include_str!("../../../fixtures/demo-recording.jsonl");

pub struct Recording {
    /// The day on which it was made.
    pub date: String,
    pub takes: Vec<Take>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format_version: u64,
    /// The date. Its key tells a recording from a run file.
    demo_recorded: String,
    screens: usize,
}

impl Recording {
    /// Without a file, the one that is built in.
    pub fn open(file: Option<&Path>) -> Result<Self> {
        let Some(path) = file else { return Self::parse(BUILT_IN) };
        Self::parse(&Source::read(path)?.text)
            .with_context(|| format!("cannot play {}", path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let Some(header) = header(text) else {
            bail!("this is not a recording; give a file that `callgauge demo --record` saved");
        };
        if let Some(version) = header["format_version"].as_u64().filter(|&v| v > FORMAT_VERSION) {
            bail!("it has format {version}, from a newer callgauge; upgrade to play it");
        }
        let header: Header = serde_json::from_value(header).context("line 1 is damaged")?;
        let lines = text.lines().zip(1..).skip(1).filter(|(line, _)| !line.trim().is_empty());
        let take = |(line, number): (&str, usize)| {
            serde_json::from_str(line).with_context(|| format!("line {number} is damaged"))
        };
        let takes: Vec<Take> = lines.map(take).collect::<Result<_>>()?;
        if takes.len() < header.screens.max(1) {
            bail!("it is cut short, with {} of its {} screens", takes.len(), header.screens);
        }
        Ok(Self { date: header.demo_recorded, takes })
    }

    pub fn has(&self, step: Step) -> bool {
        self.takes.iter().any(|take| take.heading.step == step)
    }

    /// The names of its steps, for a message.
    pub fn steps(&self) -> String {
        let mut names: Vec<_> = self.takes.iter().map(|t| t.heading.step.to_string()).collect();
        names.dedup();
        names.join(", ")
    }
}

fn header(text: &str) -> Option<Value> {
    let first: Value = serde_json::from_str(text.lines().next()?).ok()?;
    first.get("demo_recorded").is_some().then_some(first)
}

/// Finds out before the rehearsal of `steps` whether it can be saved, and changes no file.
pub fn check_destination(path: &Path, steps: &[Step]) -> Result<()> {
    let is_recording = Kind::of(path) == Some(Kind::Recording);
    if path.metadata().is_ok_and(|old| !old.is_file() || (old.len() > 0 && !is_recording)) {
        bail!("{} exists and is not a recording; name another file", path.display());
    }
    other_takes(path, steps)?;
    OutFile::new(path, true).check()
}

/// What the recording at `path` has of steps other than `steps`.
fn other_takes(path: &Path, steps: &[Step]) -> Result<Vec<Take>> {
    if Kind::of(path).is_none() || steps == Step::value_variants() {
        return Ok(Vec::new());
    }
    let mut takes = Recording::open(Some(path))?.takes;
    takes.retain(|take| !steps.contains(&take.heading.step));
    Ok(takes)
}

/// The other steps of a recording that is there stay.
pub fn save(path: &Path, steps: &[Step], mut takes: Vec<Take>) -> Result<()> {
    check_destination(path, steps)?;
    takes.extend(other_takes(path, steps)?);
    takes.sort_by_key(|take| take.heading.step as usize);
    let mut demo_recorded = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    demo_recorded.truncate("YYYY-MM-DD".len());
    let header = Header { format_version: FORMAT_VERSION, demo_recorded, screens: takes.len() };
    output::emit(Some(path), |out| {
        writeln!(out, "{}", serde_json::to_string(&header)?)?;
        takes.iter().try_for_each(|take| Ok(writeln!(out, "{}", serde_json::to_string(take)?)?))
    })
}
