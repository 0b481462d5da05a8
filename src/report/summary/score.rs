//! The figures of one scenario, model and variant.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::failures::{self, FailureCount};
use crate::grade::Verdict;
use crate::model::{Think, millis};
use crate::record::{CaseTrials, Entry, Row, Usage};
use crate::stats::{Rate, Tally, percentile, tally};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Key<'a> {
    pub scenario: &'a str,
    pub model: &'a str,
    pub variant: &'a str,
}

impl<'a> Key<'a> {
    pub fn of(row: &Row<'a>) -> Self {
        Self { scenario: row.scenario, model: &row.model.label, variant: &row.variant.name }
    }
}

#[derive(Serialize)]
pub struct Score<'a> {
    #[serde(flatten)]
    pub key: Key<'a>,
    /// Those with a trial.
    pub cases: usize,
    pub passed: u32,
    pub failed: u32,
    pub errors: u32,
    pub pass_rate: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub first_try_rate: Option<f64>,
    pub latency_ms: Latency,
    pub planned_cases: usize,
    /// Those with a pass or a failure: what the rates are over.
    pub measured_cases: usize,
    /// With repeats.
    pub pass_k: Option<PassK>,
    pub tokens_per_second: Option<f64>,
    /// The mean size of the first request.
    pub prompt_tokens: Option<f64>,
    pub think: Think,
    /// Trials in which the model thought.
    pub thought: usize,
    /// Trials ran side by side, so latencies may include waiting.
    pub under_load: bool,
    pub replies: u64,
    pub reused_replies: u64,
    pub tags: Vec<TagRate<'a>>,
    /// The commonest first.
    pub failures: Vec<FailureCount<'a>>,
    #[serde(skip)]
    pub row: &'a Row<'a>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Latency {
    pub p50: Option<f64>,
    pub p95: Option<f64>,
}

/// How often all `k` repeats of a prompt passed.
#[derive(Clone, Copy, Serialize)]
pub struct PassK {
    pub k: u32,
    pub rate: Option<f64>,
}

#[derive(Serialize)]
pub struct TagRate<'a> {
    pub tag: &'a str,
    /// Those that were measured.
    pub cases: usize,
    pub pass_rate: Option<f64>,
    pub interval: Option<[f64; 2]>,
}

impl<'a> Score<'a> {
    pub fn of(row: &'a Row<'a>) -> Self {
        let all: Tally = row.entries().map(|entry| &entry.trial.verdict).collect();
        let rate = Rate::of_row(row, |tally| tally);
        let first_try = |entry: &Entry<'_>| match entry.trial.verdict {
            Verdict::Pass { first_try } => Some(first_try),
            Verdict::Fail(_) => Some(false),
            Verdict::Error { .. } => None,
        };
        let usages = || row.entries().map(|entry| &entry.trial.usage);
        let measured = || row.cases.values().flat_map(measured_usage);
        let mut latencies: Vec<Duration> = measured().filter_map(|usage| usage.latency).collect();
        latencies.sort_unstable();
        let latency = |percent| percentile(&latencies, percent).map(millis::of);
        let tokens: u64 = measured().map(|usage| u64::from(usage.reply_tokens)).sum();
        let time =
            measured().fold(Duration::ZERO, |sum, usage| sum.saturating_add(usage.generation));
        let k = row.settings.repeats;
        Self {
            key: Key::of(row),
            cases: row.cases.values().filter(|case| !case.trials.is_empty()).count(),
            passed: all.passed,
            failed: all.failed,
            errors: all.errors,
            pass_rate: rate.map(|rate| rate.mean),
            interval: rate.map(|rate| rate.interval),
            first_try_rate: rate_of(row, first_try).map(|rate| rate.mean),
            latency_ms: Latency { p50: latency(50), p95: latency(95) },
            planned_cases: row.cases.len(),
            measured_cases: rate.map_or(0, |rate| rate.cases),
            pass_k: (k > 1).then(|| PassK { k, rate: pass_k(row, k) }),
            tokens_per_second: (!time.is_zero()).then(|| tokens as f64 / time.as_secs_f64()),
            prompt_tokens: prompt_tokens(measured()),
            think: row.variant.think,
            thought: usages().filter(|usage| usage.thought).count(),
            under_load: row.entries().any(|entry| entry.under_load()),
            replies: usages().map(|usage| u64::from(usage.replies)).sum(),
            reused_replies: usages().map(|usage| u64::from(usage.reused)).sum(),
            tags: by_tag(row),
            failures: failures::by_reason(row),
            row,
        }
    }

    pub fn is_ablation(&self) -> bool {
        self.row.variant.ablation.is_some()
    }
}

/// The rate at which something holds, among the trials for which `holds` has an answer.
pub fn rate_of(row: &Row<'_>, holds: impl Fn(&Entry<'_>) -> Option<bool>) -> Option<Rate> {
    let share = |case: &CaseTrials<'_>| mean(case.trials.iter().filter_map(&holds).map(f64::from));
    Rate::of(row.cases.values().filter_map(share))
}

/// `None` for no values.
pub fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// An error's timings tell of the outage and not of the model.
pub fn measured_usage<'a>(case: &CaseTrials<'a>) -> impl Iterator<Item = &'a Usage> {
    let trials = case.trials.iter().map(|entry| entry.trial);
    trials.filter(|trial| !matches!(trial.verdict, Verdict::Error { .. })).map(|trial| &trial.usage)
}

pub fn prompt_tokens<'a>(usages: impl Iterator<Item = &'a Usage>) -> Option<f64> {
    mean(usages.filter_map(|usage| usage.prompt_tokens).map(f64::from))
}

/// One failure settles a prompt. One with no failure and fewer than `k` passes is left out.
fn pass_k(row: &Row<'_>, k: u32) -> Option<f64> {
    let share = |case: &CaseTrials<'_>| {
        let prompts = case.trials.chunk_by(|a, b| a.trial.paraphrase == b.trial.paraphrase);
        let settled = prompts.map(tally).filter(|prompt| prompt.failed > 0 || prompt.passed >= k);
        mean(settled.map(|prompt| f64::from(prompt.failed == 0)))
    };
    mean(row.cases.values().filter_map(share))
}

fn by_tag<'a>(row: &Row<'a>) -> Vec<TagRate<'a>> {
    let mut shares: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    for CaseTrials { case, trials } in row.cases.values() {
        for tag in &case.tags {
            shares.entry(tag).or_default().extend(tally(trials).share());
        }
    }
    let rate = |(tag, shares): (&'a str, Vec<f64>)| {
        let (cases, rate) = (shares.len(), Rate::of(shares));
        TagRate { tag, cases, pass_rate: rate.map(|r| r.mean), interval: rate.map(|r| r.interval) }
    };
    shares.into_iter().map(rate).collect()
}
