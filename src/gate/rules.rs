//! The rules that need no statistics: required and removed cases, the pass rate and the latency.

use std::time::Duration;

use super::decide::TOLERANCE;
use super::findings::{limit_points, points};
use super::pair::Pair;
use super::summary::capped;
use super::{CaseNote, Check, Rule, Status};
use crate::record::{CaseTrials, Entry, Row};
use crate::stats::{Rate, means, percentile, tallies, tally};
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

/// `None` when the run still has all that the baseline could prove a loss with.
pub fn removed(Pair { before, after }: Pair<'_>, accepted: bool) -> Option<Check> {
    let gone = |was: &CaseTrials<'_>| {
        let (id, had) = (&was.case.id, tally(&was.trials));
        let what = match after.cases.get(&**id) {
            None if was.case.required => "was required, and is gone",
            None if had.passed > 0 => "passed, and is gone",
            None if had.errors > 0 => "may have passed, and is gone",
            Some(is) if was.case.required && !is.case.required => "is no longer required",
            _ => return None,
        };
        Some(format!("{id} {what}"))
    };
    let mut gone = Vec::from_iter(before.cases.values().filter_map(gone));
    gone.sort_unstable();
    let (status, lead) = if accepted {
        (Status::Passed, "As --accept-removed allows, ")
    } else {
        (Status::Failed, "")
    };
    let summary = format!("{lead}{}.", capped(&gone).join("; "));
    (!gone.is_empty()).then_some(Check { rule: Rule::Removed, status, summary, cases: Vec::new() })
}

pub fn min_pass_rate(row: &Row<'_>, limit: f64) -> Check {
    let seen = Rate::of_cases(tallies(row)).map(|rate| rate.mean);
    let [worst, best] = means(Rate::range(tallies(row))).map_or([None; 2], |ends| ends.map(Some));
    let below = |rate: Option<f64>| rate.is_some_and(|rate| rate < limit - TOLERANCE);
    let status = Status::of(below(best), below(worst) || seen.is_none());
    let (show, least) = (|rate| points(rate, limit), limit_points(limit));
    let summary = match (seen, worst.zip(best)) {
        (Some(_), Some((worst, best))) if worst < best => format!(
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

/// A time that is not known counts as the quickest and as the slowest. One that was taken under load
/// is the most that the reply took.
pub fn max_p95(row: &Row<'_>, limit: Duration) -> Check {
    let is_stale = |entry: &Entry<'_>| entry.run.header.replay || entry.trial.usage.reused > 0;
    let bounds = |entry: Entry<'_>| match entry.trial.usage.latency.filter(|_| !is_stale(&entry)) {
        None => (Duration::ZERO, Duration::MAX),
        Some(time) if entry.under_load() => (Duration::ZERO, time),
        Some(time) => (time, time),
    };
    let (least, most): (Vec<_>, Vec<_>) = row.entries().map(bounds).unzip();
    let [least, most] = [least, most].map(|mut times| {
        times.sort_unstable();
        percentile(&times, 95)
    });
    let (least, most) = (least.unwrap_or_default(), most.unwrap_or(Duration::MAX));
    let status = Status::of(least > limit, most > limit);
    // Rounded up, so that a time over the limit never reads as the limit itself.
    let ms = |time: Duration| time.as_micros().div_ceil(1000);
    let p95 = match status {
        _ if least == most => format!("{} ms", ms(most)),
        Status::Passed => format!("{} ms or less", ms(most)),
        Status::Failed => format!("{} ms or more", ms(least)),
        Status::NotMeasured => "not known".to_owned(),
    };
    let allowed = limit.as_micros() as f64 / 1000.0;
    let mut summary = format!("The p95 latency is {p95}; it may be at most {allowed} ms.");
    let mut cases = Vec::new();
    if status == Status::NotMeasured {
        let trials = |is: &dyn Fn(&Entry<'_>) -> bool| row.entries().filter(is).count();
        let causes = [
            (trials(&|it| it.trial.usage.latency.is_none()), "got no reply"),
            (trials(&is_stale), "had the time of an earlier run; run without --reuse or --replay"),
            (trials(&|it| !is_stale(it) && it.under_load()), "may have waited; run without --jobs"),
        ];
        let causes = causes.into_iter().filter(|(trials, _)| *trials > 0);
        summary.extend(causes.map(|(trials, why)| format!(" {} {why}.", count(trials, "trial"))));
        cases = errors(row);
    }
    Check { rule: Rule::MaxP95, status, summary, cases }
}

fn errors(row: &Row<'_>) -> Vec<CaseNote> {
    row.cases.values().filter_map(CaseNote::error).collect()
}
