//! What the gate found. Every format is written from [`Findings`], and JSON is it as it stands.

use serde::Serialize;

use super::changes::Changes;
use crate::grade::{Reason, Verdict};
use crate::record::CaseTrials;

/// Ordered so that the greatest decides: one sure failure outweighs any doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Passed,
    NotMeasured,
    Failed,
}

impl Status {
    /// From how a rule comes out with every error counted for the run, and counted against it.
    pub fn of(fails_at_best: bool, fails_at_worst: bool) -> Self {
        match (fails_at_best, fails_at_worst) {
            (true, _) => Self::Failed,
            (false, true) => Self::NotMeasured,
            (false, false) => Self::Passed,
        }
    }

    /// From the status with every error counted for the run, and counted against it. Only the
    /// second can pass a run, so an error never does better than a failure.
    pub fn between(best: Self, worst: Self) -> Self {
        Self::of(best == Self::Failed && worst == Self::Failed, worst != Self::Passed)
    }
}

#[derive(Serialize)]
pub struct Findings {
    pub format_version: u32,
    pub verdict: Status,
    /// What is missing from the runs. Any gap makes the verdict `not_measured`.
    pub gaps: Vec<String>,
    pub warnings: Vec<String>,
    pub results: Vec<RowFindings>,
    pub changes: Changes,
    /// The same run against the baseline that the change replaces. It decides nothing.
    pub old_baseline: Option<Box<Findings>>,
    /// For the commands that a summary suggests.
    #[serde(skip)]
    pub run_files: Vec<String>,
    #[serde(skip)]
    pub baseline_files: Vec<String>,
}

#[derive(Serialize)]
pub struct RowFindings {
    pub scenario: String,
    pub model: String,
    pub variant: String,
    pub cases: usize,
    /// Over all of the run's cases, shared or not.
    pub pass_rate: Option<f64>,
    /// With every error as a failure, and with every error as a pass. So are the other ranges.
    pub pass_rate_range: Option<[f64; 2]>,
    pub baseline: Option<Comparison>,
    pub checks: Vec<Check>,
}

impl RowFindings {
    pub fn name(&self) -> String {
        format!("{} / {} / {}", self.scenario, self.model, self.variant)
    }

    /// `None` when no rule applies to the row.
    pub fn status(&self) -> Option<Status> {
        self.checks.iter().map(|check| check.status).max()
    }
}

/// A row against its baseline row, on the cases that they share and that were not edited.
#[derive(Serialize)]
pub struct Comparison {
    pub shared_cases: usize,
    /// Those with a pass or a failure on both sides. The rates are over these.
    pub measured_cases: usize,
    pub before: Option<f64>,
    pub after: Option<f64>,
    pub before_range: Option<[f64; 2]>,
    pub after_range: Option<[f64; 2]>,
    pub drop: Option<f64>,
    pub sampled: bool,
    pub p_value: Option<f64>,
    pub p_adjusted: Option<f64>,
    pub detectable_drop: Option<f64>,
    pub lost: usize,
    pub gained: usize,
    /// Cases that flipped under the same model and requests. They count as in the baseline.
    pub flipped_alone: Vec<String>,
    pub tools: Vec<ToolFindings>,
}

/// One tool of a row, on the shared cases that expect it.
#[derive(Serialize)]
pub struct ToolFindings {
    /// `None` for the cases that name no tool.
    pub tool: Option<String>,
    pub status: Status,
    /// It was added or removed, or its description or schema differs.
    pub changed: bool,
    /// The run shows it, and none of its cases expects it.
    pub untested: bool,
    /// It has passes enough for their loss to stop a change.
    pub guarded: bool,
    pub cases: usize,
    /// Cases passed; one that passed half of its trials counts half.
    pub before: f64,
    pub after: f64,
    pub lost: Vec<CaseNote>,
    pub gained: Vec<String>,
}

impl ToolFindings {
    pub fn name(&self) -> &str {
        self.tool.as_deref().unwrap_or("(no tool)")
    }

    /// Such as `4 to 2 of 5 cases`.
    pub fn movement(&self) -> String {
        let [before, after] = [self.before, self.after].map(passes);
        format!("{before} to {after} of {}", crate::text::count(self.cases, "case"))
    }
}

pub fn passes(cases: f64) -> String {
    ((cases * 10.0).round() / 10.0).to_string()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    MaxDrop,
    EachTool,
    Removed,
    Required,
    MinPassRate,
    MaxP95,
}

impl Rule {
    pub fn needs_baseline(self) -> bool {
        matches!(self, Self::MaxDrop | Self::EachTool | Self::Removed)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::MaxDrop => "max-drop",
            Self::EachTool => "each-tool",
            Self::Removed => "removed",
            Self::Required => "required",
            Self::MinPassRate => "min-pass-rate",
            Self::MaxP95 => "max-p95",
        }
    }
}

/// One rule applied to one row.
#[derive(Serialize)]
pub struct Check {
    pub rule: Rule,
    pub status: Status,
    pub summary: String,
    /// The cases behind it: those that were lost, that failed or that erred.
    pub cases: Vec<CaseNote>,
}

#[derive(Serialize)]
pub struct CaseNote {
    pub case: String,
    /// `None` for an error.
    pub reason: Option<Reason>,
    pub detail: String,
    pub passed: u32,
    pub trials: u32,
    /// Only for a lost case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Passes>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Passes {
    pub passed: u32,
    pub trials: u32,
}

impl CaseNote {
    /// With the case's most frequent reason. `None` when no trial failed.
    pub fn failure(case: &CaseTrials<'_>) -> Option<Self> {
        let mut failures: Vec<_> = (case.trials.iter())
            .filter_map(|entry| match &entry.trial.verdict {
                Verdict::Fail(failure) => Some(failure),
                _ => None,
            })
            .collect();
        failures.sort_by_key(|failure| failure.reason);
        let alike = failures.chunk_by(|a, b| a.reason == b.reason);
        let failure = alike.rev().max_by_key(|alike| alike.len())?[0];
        Some(Self::new(case, Some(failure.reason), &failure.detail))
    }

    /// `None` when no trial ended in an error.
    pub fn error(case: &CaseTrials<'_>) -> Option<Self> {
        case.trials.iter().find_map(|entry| match &entry.trial.verdict {
            Verdict::Error { detail } => Some(Self::new(case, None, detail)),
            _ => None,
        })
    }

    fn new(case: &CaseTrials<'_>, reason: Option<Reason>, detail: &str) -> Self {
        let tally = crate::stats::tally(&case.trials);
        let (case, detail) = (case.case.id.clone(), detail.to_owned());
        let (passed, trials) = (tally.passed, tally.measured());
        Self { case, reason, detail, passed, trials, baseline: None }
    }
}

impl std::fmt::Display for CaseNote {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { case, detail, passed, trials, .. } = self;
        let Some(reason) = self.reason else { return write!(f, "{case}: error: {detail}") };
        let counts = match self.baseline {
            Some(was) if was.trials.max(*trials) > 1 => {
                format!(" ({passed}/{trials} passed, was {}/{})", was.passed, was.trials)
            }
            None if *trials > 1 => format!(" ({passed}/{trials} passed)"),
            _ => String::new(),
        };
        let lost = if self.baseline.is_some() { "lost " } else { "" };
        write!(f, "{lost}{case}{counts}: {reason}: {detail}")
    }
}

/// A rate in points, to one decimal or as many as it takes to tell it from `limit`.
pub fn points(rate: f64, limit: f64) -> String {
    let show = |rate: f64, decimals| format!("{:.decimals$}", rate * 100.0);
    let decimals = (1..=6).find(|&n| show(rate, n) != show(limit, n));
    let shown = show(rate, decimals.unwrap_or(6));
    shown.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A limit in points, as it was given.
pub fn limit_points(limit: f64) -> String {
    points(limit, limit)
}
