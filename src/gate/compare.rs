//! The rule that needs a baseline: what [`decide`] says of each pair of rows, and the cases behind it.

use super::decide::{ALPHA, Decision, Rates, SharedCases, decide};
use super::findings::{Comparison, Passes, limit_points, points};
use super::pair::Pair;
use super::{CaseNote, Check, Rule, Status, power};
use crate::stats::tally;
use crate::text::count;

/// In the order of `pairs`.
pub fn compare(pairs: &[Pair<'_>], max_drop: f64) -> Vec<(Comparison, Check)> {
    let shared: Vec<SharedCases> = pairs
        .iter()
        .map(|pair| SharedCases { cases: pair.tallies(), sampled: pair.sampled() })
        .collect();
    let tests = shared.iter().filter(|row| row.sampled).count();
    let rows = pairs.iter().zip(&shared).zip(decide(&shared, max_drop));
    rows.map(|((&pair, shared), decision)| explain(pair, shared, &decision, max_drop, tests))
        .collect()
}

fn explain(
    pair: Pair<'_>,
    shared: &SharedCases,
    &Decision { status, rates }: &Decision,
    max_drop: f64,
    tests: usize,
) -> (Comparison, Check) {
    let mut cases = lost(pair);
    let shares = shared.cases.iter().filter_map(|case| case.before.share().zip(case.after.share()));
    let p = rates.and_then(|rates| rates.p);
    let comparison = Comparison {
        shared_cases: shared.cases.len(),
        measured_cases: shares.clone().count(),
        before: rates.map(|rates| rates.before),
        after: rates.map(|rates| rates.after),
        drop: rates.map(Rates::drop),
        sampled: shared.sampled,
        p_value: p.map(|p| p.raw),
        p_adjusted: p.map(|p| p.adjusted),
        detectable_drop: if shared.sampled {
            power::with_noise(&shared.cases, max_drop, tests)
        } else {
            power::without_noise(&shared.cases, max_drop)
        },
        lost: cases.len(),
        gained: shares.filter(|(before, after)| after > before).count(),
    };
    let mut summary = match rates {
        Some(rates) => format!(
            "{} {}",
            movement(rates, &comparison, max_drop),
            sensitivity(&comparison, max_drop)
        ),
        None => "No case was measured in both runs.".to_owned(),
    };
    if status == Status::NotMeasured {
        let [before, after] = shared.cases.iter().fold([0, 0], |[before, after], case| {
            [before + case.before.errors as usize, after + case.after.errors as usize]
        });
        if before + after > 0 {
            summary = format!(
                "Errors could change the verdict: {after} in the run, {before} in the baseline. {summary}"
            );
        }
        cases.splice(..0, errors(pair));
    }
    (comparison, Check { rule: Rule::MaxDrop, status, summary, cases })
}

fn movement(rates: Rates, comparison: &Comparison, max_drop: f64) -> String {
    let [before, after] = [rates.before, rates.after].map(|rate| points(rate, f64::NAN));
    let Comparison { shared_cases, measured_cases, lost, gained, .. } = *comparison;
    let mut cases =
        format!("{} ({lost} lost, {gained} gained)", count(shared_cases, "shared case"));
    if measured_cases < shared_cases {
        cases = format!("{measured_cases} of {cases}");
    }
    let moved = format!("From {before}% to {after}% on {cases}");
    let (drop, allowed) = (points(rates.drop(), max_drop), limit_points(max_drop));
    if !rates.exceeds(0.0) {
        return format!("{moved}: no drop.");
    }
    if !rates.exceeds(max_drop) {
        return format!("{moved}: a drop of {drop} points, within the {allowed} allowed.");
    }
    let noise = match rates.p.map(|p| p.adjusted) {
        None => String::new(),
        Some(p) if p < 0.0001 => " and beyond sampling noise (p < 0.0001)".to_owned(),
        Some(p) if p < ALPHA => format!(" and beyond sampling noise (p = {p:.4})"),
        Some(p) => format!(" but within sampling noise (p = {p:.3}, not below {ALPHA})"),
    };
    format!("{moved}: a drop of {drop} points, more than the {allowed} allowed{noise}.")
}

fn sensitivity(comparison: &Comparison, max_drop: f64) -> String {
    match comparison.detectable_drop {
        Some(drop) if comparison.sampled => format!(
            "These cases and repeats detect a drop of about {:.0} points {:.0}% of the time.",
            (drop * 100.0).ceil(),
            power::POWER * 100.0
        ),
        Some(drop) => format!("These cases detect a drop of {} points.", points(drop, max_drop)),
        None => "These cases and repeats can detect no drop.".to_owned(),
    }
}

/// The cases whose share fell, the largest fall first.
fn lost(pair: Pair<'_>) -> Vec<CaseNote> {
    let mut lost: Vec<(f64, CaseNote)> = (pair.cases())
        .filter_map(|(old, new)| {
            let before = tally(&old.trials);
            let fall =
                Some(before.share()? - tally(&new.trials).share()?).filter(|fall| *fall > 0.0)?;
            let baseline = Some(Passes { passed: before.passed, trials: before.measured() });
            Some((fall, CaseNote { baseline, ..CaseNote::failure(new)? }))
        })
        .collect();
    lost.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.case.cmp(&b.1.case)));
    lost.into_iter().map(|(_, note)| note).collect()
}

fn errors(pair: Pair<'_>) -> impl Iterator<Item = CaseNote> {
    pair.cases().filter_map(|(old, new)| {
        CaseNote::error(new).or_else(|| {
            let note = CaseNote::error(old)?;
            Some(CaseNote { detail: format!("in the baseline: {}", note.detail), ..note })
        })
    })
}
