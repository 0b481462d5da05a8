//! The rules that need no baseline: required cases, the pass rate and the latency.

use std::time::Duration;

use super::decide::TOLERANCE;
use super::findings::{limit_points, points};
use super::{CaseNote, Check, Rule, Status};
use crate::record::{Entry, Row};
use crate::stats::{Rate, Tally, percentile};
use crate::text::count;

/// `None` when the row has no required case.
pub fn required(row: &Row<'_>) -> Option<Check> {
    let cases: Vec<_> = row.cases.values().filter(|case| case.case.required).collect();
    let failed: Vec<_> = cases.iter().filter_map(|case| CaseNote::failure(case)).collect();
    let erred: Vec<_> = cases.iter().filter_map(|case| CaseNote::error(case)).collect();
    let status = Status::of(!failed.is_empty(), !erred.is_empty());
    let all = count(cases.len(), "required case");
    let (summary, notes) = match status {
        Status::Failed => (format!("{} of {all} failed.", failed.len()), failed),
        Status::NotMeasured => (format!("{} of {all} ended in an error.", erred.len()), erred),
        Status::Passed => (format!("0 of {all} failed."), Vec::new()),
    };
    (!cases.is_empty()).then_some(Check { rule: Rule::Required, status, summary, cases: notes })
}

pub fn min_pass_rate(row: &Row<'_>, limit: f64) -> Check {
    let [seen, best, worst] = [|tally| tally, Tally::errors_as_passes, Tally::errors_as_failures]
        .map(|counted| Rate::of_row(row, counted).map(|rate| rate.mean));
    let below = |rate: Option<f64>| rate.is_some_and(|rate| rate < limit - TOLERANCE);
    let status = Status::of(below(best), below(worst) || seen.is_none());
    let (show, least) = (|rate| points(rate, limit), limit_points(limit));
    let summary = match (seen, worst.zip(best)) {
        (Some(_), Some((worst, best))) if status == Status::NotMeasured => format!(
            "Errors leave the pass rate between {}% and {}%; it must be at least {least}%.",
            show(worst),
            show(best)
        ),
        (Some(rate), _) => {
            format!("The pass rate is {}%; it must be at least {least}%.", show(rate))
        }
        (None, _) => "No case was measured.".to_owned(),
    };
    let cases = match status {
        Status::Failed => row.cases.values().filter_map(CaseNote::failure).collect(),
        Status::NotMeasured => errors(row),
        Status::Passed => Vec::new(),
    };
    Check { rule: Rule::MinPassRate, status, summary, cases }
}

/// A trial without a first reply, as after a timeout, is counted as the quickest and the slowest.
pub fn max_p95(row: &Row<'_>, limit: Duration) -> Check {
    let mut times: Vec<Duration> = row.entries().filter_map(|e| e.trial.usage.latency).collect();
    times.sort_unstable();
    let untimed = row.entries().count() - times.len();
    let best = [vec![Duration::ZERO; untimed], times.clone()].concat();
    let worst = [times.clone(), vec![Duration::MAX; untimed]].concat();
    let over = |times: &[Duration]| percentile(times, 95).is_some_and(|p95| p95 > limit);
    let status = Status::of(over(&best), over(&worst) || times.is_empty());
    let summary = match percentile(&times, 95) {
        None => "No trial has a latency.".to_owned(),
        Some(p95) => {
            // Rounded up, so that a time over the limit never reads as the limit itself.
            let (p95, most) = (p95.as_micros().div_ceil(1000), limit.as_micros() as f64 / 1000.0);
            let mut summary = format!("The p95 latency is {p95} ms; it may be at most {most} ms.");
            if status == Status::NotMeasured {
                let untimed = count(untimed, "trial");
                summary += &format!(" {untimed} got no reply, which could change the verdict.");
            }
            summary
        }
    };
    let cases = if status == Status::NotMeasured { errors(row) } else { Vec::new() };
    Check { rule: Rule::MaxP95, status, summary, cases }
}

/// Why a row's latencies may not be those of this run on an idle backend.
pub fn latency_warnings(row: &Row<'_>) -> impl Iterator<Item = String> {
    let timed = |is: fn(&Entry<'_>) -> bool| {
        row.entries().filter(|entry| entry.trial.usage.latency.is_some() && is(entry)).count()
    };
    [
        (timed(|e| e.run.header.replay), "replayed, so --max-p95 judges the recording"),
        (
            timed(|e| !e.run.header.replay && e.trial.usage.reused > 0),
            "reused, so --max-p95 judges times from an earlier run",
        ),
        (
            timed(|e| e.under_load()),
            "timed under load (--jobs), so --max-p95 judges the waiting too",
        ),
    ]
    .into_iter()
    .filter(|(trials, _)| *trials > 0)
    .map(|(trials, how)| format!("{}: {} {how}.", row.name(), count(trials, "trial")))
}

fn errors(row: &Row<'_>) -> Vec<CaseNote> {
    row.cases.values().filter_map(CaseNote::error).collect()
}
