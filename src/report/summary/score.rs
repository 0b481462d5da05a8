//! The figures of one scenario, model and variant.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::Outcome;
use super::failures::{self, FailureCount};
use crate::grade::Verdict;
use crate::model::{Think, millis};
use crate::record::{CaseTrials, Entry, Row, Usage};
use crate::stats::{Rate, Tally, means, percentile, tallies, tally};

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
    /// With every error as a failure, and with every error as a pass. So are the other ranges.
    pub pass_rate_range: Option<[f64; 2]>,
    /// From the lower end's interval to the upper end's.
    pub interval_with_errors: Option<[f64; 2]>,
    pub first_try_rate: Option<f64>,
    pub first_try_range: Option<[f64; 2]>,
    /// Of the trials that had the backend to themselves.
    pub latency_ms: Latency,
    /// Of the others, waiting included.
    pub latency_under_load_ms: Latency,
    /// Cases with a question that is graded by what its calls returned, and not by its answer.
    pub unchecked_answers: usize,
    pub planned_cases: usize,
    /// Its intervals were taken where a test said to stop, and overstate a gap.
    pub stopped_early: bool,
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
    /// Some trials ran side by side.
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

impl Latency {
    fn of(usages: impl Iterator<Item = Usage>) -> Self {
        let mut times: Vec<Duration> = usages.filter_map(|usage| usage.latency).collect();
        times.sort_unstable();
        let [p50, p95] = [50, 95].map(|percent| percentile(&times, percent).map(millis::of));
        Self { p50, p95 }
    }
}

/// How often all `k` repeats of a prompt passed.
#[derive(Clone, Copy, Serialize)]
pub struct PassK {
    pub k: u32,
    /// `None` without sampling, where a repeat is no second try.
    pub rate: Option<f64>,
    pub range: Option<[f64; 2]>,
}

#[derive(Serialize)]
pub struct TagRate<'a> {
    pub tag: &'a str,
    /// Those that were measured.
    pub cases: usize,
    pub pass_rate: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub pass_rate_range: Option<[f64; 2]>,
}

impl<'a> Score<'a> {
    pub fn of(row: &'a Row<'a>) -> Self {
        let all: Tally = row.entries().map(|entry| &entry.trial.verdict).collect();
        let (rate, range) = (Rate::of_cases(tallies(row)), Rate::range(tallies(row)));
        let first_try = |entry: &Entry<'_>| match entry.trial.verdict {
            Verdict::Pass { first_try } => Some(first_try),
            Verdict::Fail(_) => Some(false),
            Verdict::Error { .. } => None,
        };
        let usages = || row.entries().map(|entry| &entry.trial.usage);
        let measured = || row.cases.values().flat_map(measured_usage);
        let timed = |under_load: bool| {
            let entries =
                row.entries().filter(|entry| Outcome::of(&entry.trial.verdict) != Outcome::Error);
            entries.filter(move |it| it.under_load() == under_load).map(|it| it.trial.usage)
        };
        let generated = || timed(false).filter(|usage| !usage.generation.is_zero());
        let tokens: u64 = generated().map(|usage| u64::from(usage.reply_tokens)).sum();
        let time =
            generated().fold(Duration::ZERO, |sum, usage| sum.saturating_add(usage.generation));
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
            first_try_range: range_of(row, |entry, error| first_try(entry).or(Some(error))),
            pass_rate_range: means(range),
            interval_with_errors: range.map(|[low, high]| [low.interval[0], high.interval[1]]),
            latency_ms: Latency::of(timed(false)),
            latency_under_load_ms: Latency::of(timed(true)),
            unchecked_answers: row
                .cases
                .values()
                .filter(|case| case.trials.iter().any(|it| it.trial.unchecked_answer))
                .count(),
            planned_cases: row.cases.len(),
            stopped_early: row.stop.is_some(),
            measured_cases: rate.map_or(0, |rate| rate.cases),
            pass_k: (k > 1).then(|| pass_k(row, k)),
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

    /// Some models think though they are told not to.
    pub fn thinks(&self) -> bool {
        self.think.is_on() || self.thought > 0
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

/// That rate where `holds` takes every error for a no, and where it takes every one for a yes.
pub fn range_of(
    row: &Row<'_>,
    holds: impl Fn(&Entry<'_>, bool) -> Option<bool>,
) -> Option<[f64; 2]> {
    let [low, high] = [false, true].map(|error| rate_of(row, |entry| holds(entry, error)));
    Some([low?.mean, high?.mean])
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
    trials.filter(|trial| Outcome::of(&trial.verdict) != Outcome::Error).map(|trial| &trial.usage)
}

pub fn prompt_tokens<'a>(usages: impl Iterator<Item = &'a Usage>) -> Option<f64> {
    mean(usages.filter_map(|usage| usage.prompt_tokens).map(f64::from))
}

/// One failure settles a prompt. One with no failure and fewer than `k` passes is left out.
fn pass_k(row: &Row<'_>, k: u32) -> PassK {
    let rate = |counted: fn(Tally) -> Tally| {
        let share = |case: &CaseTrials<'_>| {
            let prompts = case.trials.chunk_by(|a, b| a.trial.paraphrase == b.trial.paraphrase);
            let settled =
                prompts.map(tally).map(counted).filter(|it| it.failed > 0 || it.passed >= k);
            mean(settled.map(|prompt| f64::from(prompt.failed == 0)))
        };
        mean(row.cases.values().filter_map(share)).filter(|_| row.is_sampled())
    };
    let range = rate(Tally::errors_as_failures).zip(rate(Tally::errors_as_passes));
    PassK { k, rate: rate(|tally| tally), range: range.map(Into::into) }
}

fn by_tag<'a>(row: &Row<'a>) -> Vec<TagRate<'a>> {
    let mut tags: BTreeMap<&str, Vec<Tally>> = BTreeMap::new();
    for CaseTrials { case, trials } in row.cases.values() {
        for tag in &case.tags {
            tags.entry(tag).or_default().push(tally(trials));
        }
    }
    let rate = |(tag, cases): (&'a str, Vec<Tally>)| {
        let rate = Rate::of_cases(cases.iter().copied());
        TagRate {
            tag,
            cases: rate.map_or(0, |rate| rate.cases),
            pass_rate: rate.map(|rate| rate.mean),
            interval: rate.map(|rate| rate.interval),
            pass_rate_range: means(Rate::range(cases.iter().copied())),
        }
    };
    tags.into_iter().map(rate).collect()
}
