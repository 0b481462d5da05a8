//! A run file, and the figures that follow from it.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use super::{Error, Finding, Transcript};
use crate::grade::Verdict;
use crate::record::{self, Table};
use crate::report;

const TABLE_WIDTH: usize = 80;

/// The trials of one run, as [`Scenario::run`](crate::Scenario::run) or `callgauge run` saved them.
#[derive(Debug)]
pub struct Run {
    file: record::Run,
    warnings: Vec<String>,
    _scratch: Option<TempDir>,
}

/// One conversation, and its verdict.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The scenario's name.
    pub scenario: String,
    /// The model's name.
    pub model: String,
    /// The variant's name.
    pub variant: String,
    /// The case's id.
    pub case: String,
    /// Which of the case's prompts; 0 is its own.
    pub paraphrase: u32,
    /// From 0.
    pub repeat: u32,
    /// How it went.
    pub outcome: Outcome,
    /// For a failure, its reason as reports spell it, such as `wrong_tool`.
    pub reason: Option<String>,
    /// For a failure or an error, what happened.
    pub detail: Option<String>,
    /// In a task: the step that did not pass, from 1.
    pub step: Option<u32>,
    /// How long the model's first reply took: the latency of reports.
    pub latency: Option<Duration>,
    /// Where a run file has it.
    offset: Option<u64>,
}

/// How a trial went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The model did what the case expects.
    Pass,
    /// It did not.
    Fail,
    /// It could not be measured, which is not the model's doing.
    Error,
}

/// The figures of a run. It displays as the table that `callgauge run` prints.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// One for each scenario, model and variant.
    pub results: Vec<Score>,
    /// Each variant against its scenario's first.
    pub comparisons: Vec<Comparison>,
    /// What keeps the run from being whole, in words. Empty for a finished run.
    pub gaps: Vec<String>,
    /// Every figure, as `--format json` has it.
    pub json: Value,
    table: String,
}

/// How one model did with one variant.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Score {
    /// The scenario's name.
    pub scenario: String,
    /// The model's name.
    pub model: String,
    /// The variant's name.
    pub variant: String,
    /// The cases that have a trial.
    pub cases: usize,
    /// Trials that passed.
    pub passed: u32,
    /// Trials that failed.
    pub failed: u32,
    /// Trials that could not be measured. They are not in `pass_rate`: judge by `pass_rate_range`.
    pub errors: u32,
    /// From 0 to 1: the mean of the cases' shares of passes. `None` if nothing was measured.
    pub pass_rate: Option<f64>,
    /// The pass rate with every error as a failure, and with every error as a pass.
    pub pass_rate_range: Option<[f64; 2]>,
    /// The pass rate's 95% interval.
    pub interval: Option<[f64; 2]>,
    /// The median latency of a first reply.
    pub latency_p50: Option<Duration>,
    /// Its 95th percentile.
    pub latency_p95: Option<Duration>,
}

/// Two variants, on the cases that they share.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The scenario's name.
    pub scenario: String,
    /// The model's name.
    pub model: String,
    /// The reference variant.
    pub from: String,
    /// The variant that is judged.
    pub to: String,
    /// Cases that got better.
    pub gained: usize,
    /// Cases that got worse.
    pub lost: usize,
    /// The change in the pass rate, from -1 to 1.
    pub difference: Option<f64>,
    /// Corrected for the number of comparisons. Below 0.05 it decides.
    pub p_adjusted: f64,
    /// What the evidence shows.
    pub verdict: Finding,
}

impl Run {
    /// Reads a run file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::made(path.as_ref(), Vec::new(), None)
    }

    pub(super) fn made(
        path: &Path,
        warnings: Vec<String>,
        scratch: Option<TempDir>,
    ) -> Result<Self, Error> {
        let file = record::Run::open(path).map_err(Error::invalid)?;
        Ok(Self { file, warnings, _scratch: scratch })
    }

    /// Its file, which `callgauge show`, `report` and `gate` read. Without
    /// [`Scenario::out`](crate::Scenario::out) it is deleted when this is dropped.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// What the command would have warned of while it ran. A file does not keep them.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Every trial, in the order in which they ended.
    pub fn trials(&self) -> impl Iterator<Item = Trial> {
        self.file.trials.iter().map(|stored| Trial::of(stored.trial.clone(), Some(stored.offset)))
    }

    /// Reads the transcript of one of [`Self::trials`].
    pub fn transcript(&self, trial: &Trial) -> Result<Transcript, Error> {
        let is_it = |stored: &&record::StoredTrial| {
            Some(stored.offset) == trial.offset && stored.trial.case == trial.case
        };
        let stored = self.file.trials.iter().find(is_it);
        let stored = stored.ok_or(Error::invalid("the trial is not of this run"))?;
        Ok(Transcript::of(&self.file.transcript(stored.offset).map_err(Error::invalid)?))
    }

    /// Works out pass rates, intervals and comparisons.
    pub fn summary(&self) -> Result<Summary, Error> {
        let table = Table::merge(std::slice::from_ref(&self.file)).map_err(Error::invalid)?;
        let figures = report::Summary::of(&table);
        let mut text = Vec::new();
        report::write(&table, report::Format::Table, TABLE_WIDTH, &mut text)
            .map_err(Error::invalid)?;
        let time = |ms: Option<f64>| Duration::try_from_secs_f64(ms? / 1000.0).ok();
        let results = figures.results.iter().map(|score| Score {
            scenario: score.key.scenario.to_owned(),
            model: score.key.model.to_owned(),
            variant: score.key.variant.to_owned(),
            cases: score.cases,
            passed: score.passed,
            failed: score.failed,
            errors: score.errors,
            pass_rate: score.pass_rate,
            pass_rate_range: score.pass_rate_range,
            interval: score.interval,
            latency_p50: time(score.latency_ms.p50),
            latency_p95: time(score.latency_ms.p95),
        });
        let comparisons = figures.comparisons.iter().map(|pair| Comparison {
            scenario: pair.scenario.to_owned(),
            model: pair.model.to_owned(),
            from: pair.from.to_owned(),
            to: pair.to.to_owned(),
            gained: pair.paired.gained,
            lost: pair.paired.lost,
            difference: pair.paired.difference,
            p_adjusted: pair.paired.p_adjusted,
            verdict: pair.paired.verdict,
        });
        Ok(Summary {
            results: results.collect(),
            comparisons: comparisons.collect(),
            gaps: table.short_of_whole(),
            json: serde_json::to_value(&figures).map_err(Error::invalid)?,
            table: console::strip_ansi_codes(&String::from_utf8_lossy(&text)).into_owned(),
        })
    }
}

impl Trial {
    pub(super) fn of(trial: record::Trial, offset: Option<u64>) -> Self {
        let latency = trial.usage.latency;
        let record::Trial { scenario, model, variant, case, paraphrase, repeat, step, .. } = trial;
        let (outcome, reason, detail) = match trial.verdict {
            Verdict::Pass { .. } => (Outcome::Pass, None, None),
            Verdict::Fail(why) => (Outcome::Fail, Some(why.reason.to_string()), Some(why.detail)),
            Verdict::Error { detail } => (Outcome::Error, None, Some(detail)),
        };
        Self {
            scenario,
            model,
            variant,
            case,
            paraphrase,
            repeat,
            outcome,
            reason,
            detail,
            step,
            latency,
            offset,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.table.trim_end())
    }
}
