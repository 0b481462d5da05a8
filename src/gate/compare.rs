//! The rules that need a baseline: what [`decide`] says of each pair of rows, and the cases behind it.

use std::collections::BTreeSet;

use anyhow::Result;

use super::by_tool::{self, ToolCases};
use super::decide::{ALPHA, Decision, Rates, decide};
use super::findings::{Comparison, Passes, ToolFindings, points};
use super::pair::Pair;
use super::permutation::CaseTallies;
use super::shared::Shared;
use super::summary::capped;
use super::{CaseNote, Check, Rule, Status, power};
use crate::stats::{Rate, means, tally};
use crate::text::count;

/// In the order of `pairs`.
pub fn compare(pairs: &[Pair<'_>], max_drop: Option<f64>) -> Result<Vec<(Comparison, [Check; 2])>> {
    let rows: Vec<Shared<'_>> =
        pairs.iter().map(|&pair| Shared::of(pair, max_drop)).collect::<Result<_>>()?;
    let tests = rows.iter().filter(|row| row.tallies.sampled).count();
    let decisions = decide(&Vec::from_iter(rows.iter().map(|row| &row.tallies)));
    let explain = |(shared, decision): (&Shared<'_>, Decision)| {
        let comparison = comparison(shared, &decision, tests);
        let checks = [whole(shared, &decision, &comparison), each_tool(shared, &comparison)];
        (comparison, checks)
    };
    Ok(rows.iter().zip(decisions).map(explain).collect())
}

fn comparison(shared: &Shared<'_>, decision: &Decision, tests: usize) -> Comparison {
    let (tallies, rates) = (&shared.tallies, decision.rates);
    let (cases, p) = (&tallies.cases, rates.and_then(|rates| rates.p));
    let changes = || (0..cases.len()).filter_map(|at| shared.change(at));
    let flipped =
        shared.cases.iter().zip(cases).filter(|((_, is), it)| tally(&is.trials) != it.after);
    let tool = |(at, of): (usize, &ToolCases)| {
        let by_tool::Passes { before, after, .. } = by_tool::Passes::of(&tallies.of_tool(of));
        let gained = of.cases.iter().filter(|&&case| shared.change(case) > Some(0.0));
        let tool = shared.tools[at].clone();
        ToolFindings {
            status: decision.tools[at],
            changed: of.changed,
            untested: tool.as_ref().is_some_and(|name| shared.untested.contains(name)),
            guarded: tallies.guards(of, tests),
            cases: of.cases.len(),
            lost: lost(shared, of.cases.iter().copied()),
            gained: gained.map(|&case| shared.cases[case].1.case.id.clone()).collect(),
            tool,
            before,
            after,
        }
    };
    Comparison {
        shared_cases: cases.len(),
        measured_cases: changes().count(),
        before: rates.map(|rates| rates.before),
        after: rates.map(|rates| rates.after),
        before_range: means(Rate::range(cases.iter().map(|case| case.before))),
        after_range: means(Rate::range(cases.iter().map(|case| case.after))),
        drop: rates.map(Rates::drop),
        sampled: tallies.sampled,
        p_value: p.map(|p| p.raw),
        p_adjusted: p.map(|p| p.adjusted),
        detectable_drop: if tallies.sampled {
            power::with_noise(cases, tallies.allowed(), tests)
        } else {
            power::without_noise(cases, tallies.allowed())
        },
        lost: changes().filter(|change| *change < 0.0).count(),
        gained: changes().filter(|change| *change > 0.0).count(),
        flipped_alone: flipped.map(|((_, is), _)| is.case.id.clone()).collect(),
        tools: tallies.tools.iter().enumerate().map(tool).collect(),
    }
}

fn whole(shared: &Shared<'_>, decision: &Decision, comparison: &Comparison) -> Check {
    let (mut status, allowed) = (decision.status, shared.tallies.allowed());
    let mut cases = lost(shared, 0..shared.cases.len());
    let mut summary = match decision.rates {
        Some(rates) => {
            format!("{} {}", movement(rates, comparison, allowed), sensitivity(comparison, allowed))
        }
        None => "No case was measured in both runs.".to_owned(),
    };
    if status == Status::NotMeasured {
        summary = format!("{} {summary}", doubt(shared));
        cases.splice(..0, errors(shared));
    } else if status == Status::Passed && is_another_model(shared, comparison) {
        status = Status::NotMeasured;
        summary = format!(
            "Too many replies to the same requests got worse for this to be the baseline's model, \
             whatever its digest; make the baseline on this machine. {summary}"
        );
    }
    Check { rule: Rule::MaxDrop, status, summary, cases }
}

/// Another processor changes a reply here and there, and does not cost a quarter of the cases.
fn is_another_model(shared: &Shared<'_>, comparison: &Comparison) -> bool {
    let rate = |range: Option<[Rate; 2]>| range.map_or(0.0, |[low, _]| low.mean);
    let seen = rate(Rate::range(shared.cases.iter().map(|(_, is)| tally(&is.trials))));
    let cases = shared.cases.len() as f64;
    let lost = (comparison.before_range.map_or(0.0, |[_, high]| high) - seen) * cases;
    !comparison.flipped_alone.is_empty() && lost > (cases / 4.0).max(1.0) + 1e-6
}

fn doubt(shared: &Shared<'_>) -> String {
    let sum = |[before, after]: [u32; 2], case: &CaseTallies| {
        [before + case.before.errors, after + case.after.errors]
    };
    match shared.tallies.cases.iter().fold([0, 0], sum) {
        [0, 0] => {
            "There are too few trials to tell a loss from chance; add cases or repeats.".into()
        }
        [before, after] => {
            format!(
                "Errors could change the verdict: {after} in the run, {before} in the baseline."
            )
        }
    }
}

fn each_tool(shared: &Shared<'_>, comparison: &Comparison) -> Check {
    let status = comparison.tools.iter().map(|tool| tool.status).max().unwrap_or(Status::Passed);
    let mut with_edited =
        shared.with_edited.iter().map(|(tool, cases)| (tool, by_tool::Passes::of(cases)));
    if let Some((tool, passes)) =
        with_edited.find(|(_, passes)| passes.is_halved()).filter(|_| status == Status::Passed)
    {
        let summary = format!(
            "{tool} changed, and its cases were edited too. With those it went from {:.0} passes to {:.0}, and \
         these runs cannot tell which is the cause. Make the two changes apart, or renew the baseline.",
            passes.before, passes.after
        );
        return Check {
            rule: Rule::EachTool,
            status: Status::NotMeasured,
            summary,
            cases: Vec::new(),
        };
    }
    let tools = comparison.tools.iter().filter(|tool| tool.status == status);
    let say = |tool: &ToolFindings| format!("{} went from {}", tool.name(), tool.movement());
    let named = || capped(Vec::from_iter(tools.clone().map(say))).join("; ");
    let is_suspect = |of| {
        let cases = shared.tallies.of_tool(of);
        by_tool::Passes::of(&cases).is_halved() || shared.tallies.looks_wrecked(&cases)
    };
    let summary = match status {
        Status::Failed => format!("{}.", named()),
        Status::NotMeasured => format!("{}. {}", named(), doubt(shared)),
        Status::Passed if shared.tallies.tools.iter().any(is_suspect) => {
            "No tool lost more than chance explains or --max-drop allows.".to_owned()
        }
        Status::Passed => "No tool lost two cases and half of its passes.".to_owned(),
    };
    let behind = shared.tallies.tools.iter().zip(&comparison.tools);
    let behind = behind.filter(|(_, tool)| tool.status != Status::Passed);
    let cases = BTreeSet::from_iter(behind.flat_map(|(of, _)| of.cases.clone()));
    Check { rule: Rule::EachTool, status, summary, cases: lost(shared, cases.into_iter()) }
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
    // A drop of exactly the limit needs no more decimals to be told from it.
    let apart = |other: f64| if (rates.drop() - max_drop).abs() < 1e-9 { f64::NAN } else { other };
    let (drop, allowed) =
        (points(rates.drop(), apart(max_drop)), points(max_drop, apart(rates.drop())));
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
        None => "These cases and repeats can prove no drop.".to_owned(),
    }
}

/// The cases whose share fell, the largest fall first.
fn lost(shared: &Shared<'_>, among: impl Iterator<Item = usize>) -> Vec<CaseNote> {
    let note = |at: usize| {
        let fall = -shared.change(at).filter(|change| *change < 0.0)?;
        let before = shared.tallies.cases[at].before;
        let baseline = Some(Passes { passed: before.passed, trials: before.measured() });
        Some((fall, CaseNote { baseline, ..CaseNote::failure(shared.cases[at].1)? }))
    };
    let mut lost: Vec<(f64, CaseNote)> = among.filter_map(note).collect();
    lost.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.case.cmp(&b.1.case)));
    lost.into_iter().map(|(_, note)| note).collect()
}

fn errors(shared: &Shared<'_>) -> impl Iterator<Item = CaseNote> {
    shared.cases.iter().filter_map(|(old, new)| {
        CaseNote::error(new).or_else(|| {
            let note = CaseNote::error(old)?;
            Some(CaseNote { detail: format!("in the baseline: {}", note.detail), ..note })
        })
    })
}
