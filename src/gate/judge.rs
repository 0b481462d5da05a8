//! Applies [`Rules`] to a run and its baseline, and refuses what would pass by measuring nothing.

use std::time::Duration;

use anyhow::{Result, bail};
use indexmap::IndexSet;

use super::changes::{CaseChange, Changes};
use super::compare::compare;
use super::pair::{Pair, counterpart};
use super::{Check, Findings, RowFindings, Rule, Status, rules};
use crate::record::{Row, Run, Table};
use crate::stats::Rate;
use crate::text;

pub const DEFAULT_MAX_DROP: f64 = 0.05;

pub struct Rules {
    /// Applies only with a baseline.
    pub max_drop: f64,
    pub min_pass_rate: Option<f64>,
    pub max_p95: Option<Duration>,
    /// Empty for all.
    pub variants: Vec<String>,
}

/// `baseline` may be empty. An error means that there is nothing to judge.
pub fn judge(run: &[Run], baseline: &[Run], rules: &Rules) -> Result<Findings> {
    let (mut run, mut baseline) = (Table::merge(run)?, Table::merge(baseline)?);
    select(&rules.variants, [&mut run, &mut baseline])?;
    let mut findings = Findings {
        format_version: 1,
        verdict: Status::NotMeasured,
        gaps: run.gaps.clone(),
        warnings: Vec::new(),
        results: run.rows.iter().map(|row| on_its_own(row, rules)).collect(),
        changes: Changes::default(),
    };
    if rules.max_p95.is_some() {
        findings.warnings.extend(run.rows.iter().flat_map(rules::latency_warnings));
    }
    if !baseline.runs.is_empty() {
        against_baseline(&mut findings, &run, &baseline, rules.max_drop)?;
    }
    for check in findings.results.iter_mut().flat_map(|row| &mut row.checks) {
        if !run.gaps.is_empty() {
            withhold(check, "run");
        } else if !baseline.gaps.is_empty() && check.rule == Rule::MaxDrop {
            withhold(check, "baseline");
        }
    }
    let Some(verdict) = findings.results.iter().filter_map(RowFindings::status).max() else {
        bail!(
            "there is no rule to apply; give --baseline, --min-pass-rate or --max-p95, or mark a \
             case `required: true`"
        );
    };
    if findings.gaps.is_empty() {
        findings.verdict = verdict;
    }
    Ok(findings)
}

fn select(variants: &[String], tables: [&mut Table<'_>; 2]) -> Result<()> {
    let rows = tables.iter().flat_map(|table| &table.rows);
    let known: IndexSet<&str> = rows.map(|row| row.variant.name.as_str()).collect();
    if let Some(unknown) = variants.iter().find(|variant| !known.contains(variant.as_str())) {
        let hint = text::line(&text::suggest(unknown, known), 400);
        bail!("no run has a variant `{unknown}`; {hint}");
    }
    for table in tables {
        table.rows.retain(|row| variants.is_empty() || variants.contains(&row.variant.name));
    }
    Ok(())
}

fn on_its_own(row: &Row<'_>, rules: &Rules) -> RowFindings {
    let checks = [
        rules::required(row),
        rules.min_pass_rate.map(|limit| rules::min_pass_rate(row, limit)),
        rules.max_p95.map(|limit| rules::max_p95(row, limit)),
    ];
    RowFindings {
        scenario: row.scenario.to_owned(),
        model: row.model.label.clone(),
        variant: row.variant.name.clone(),
        cases: row.cases.len(),
        pass_rate: Rate::of_row(row, |tally| tally).map(|rate| rate.mean),
        baseline: None,
        checks: checks.into_iter().flatten().collect(),
    }
}

fn against_baseline<'a>(
    findings: &mut Findings,
    run: &'a Table<'a>,
    baseline: &'a Table<'a>,
    max_drop: f64,
) -> Result<()> {
    let Findings { gaps, warnings, results, changes, .. } = findings;
    let (mut pairs, mut paired): (Vec<Pair<'_>>, Vec<&mut RowFindings>) = Default::default();
    for (row, result) in run.rows.iter().zip(results) {
        match counterpart(row, &run.rows, &baseline.rows) {
            Some(pair) => {
                pairs.push(pair);
                paired.push(result);
            }
            None => changes.new_rows.push(row.name()),
        }
    }
    if pairs.iter().all(|pair| pair.cases().next().is_none()) {
        bail!(
            "the run and the baseline share no case, so there is nothing to compare. Rows pair by \
             scenario, model and variant, and cases by id. The run has {}; the baseline has {}",
            first_row(run),
            first_row(baseline)
        );
    }
    gaps.extend(baseline.gaps.iter().map(|gap| format!("in the baseline, {gap}")));
    for row in &baseline.rows {
        if !pairs.iter().any(|pair| std::ptr::eq(pair.before, row)) {
            gaps.push(format!("the run lacks {}, which the baseline has", row.name()));
        }
    }
    if run.runs.iter().all(|new| baseline.runs.iter().any(|old| is_copy(old, new))) {
        warnings.push("The run is a copy of the baseline, so it cannot have dropped.".to_owned());
    } else if run.runs.iter().any(|new| new.header.replay) {
        warnings.push("The run is a replay, so no model was asked.".to_owned());
    }
    for ((&pair, result), (comparison, check)) in
        pairs.iter().zip(paired).zip(compare(&pairs, max_drop))
    {
        changes.add(pair);
        // The cases of a missing shard were neither added nor removed.
        if baseline.gaps.is_empty() {
            changes.add_unshared(CaseChange::Added, pair.after, pair.before);
        }
        let name = result.name();
        if run.gaps.is_empty() {
            changes.add_unshared(CaseChange::Removed, pair.before, pair.after);
            let (ran, all) = (pair.cases().count(), pair.before.cases.len());
            if 0 < ran && 2 * ran <= all {
                warnings.push(format!(
                    "{name} has only {ran} of the baseline's {all} cases. Was the run narrowed by \
                     --case or --tag?"
                ));
            }
        }
        if comparison.shared_cases == 0 {
            gaps.push(format!("{name} shares no case with the baseline"));
        } else if comparison.before == Some(0.0) {
            warnings.push(format!("{name} passed nothing in the baseline, so it cannot drop."));
        } else if comparison.detectable_drop.is_none() && comparison.before.is_some() {
            warnings.push(format!(
                "{name} could lose every case and still pass --max-drop. Add cases or repeats, or \
                 allow less."
            ));
        }
        result.baseline = Some(comparison);
        result.checks.insert(0, check);
    }
    Ok(())
}

/// Part of a run says nothing of the whole, except that a required case has failed.
fn withhold(check: &mut Check, side: &str) {
    if (check.rule, check.status) != (Rule::Required, Status::Failed) {
        check.status = Status::NotMeasured;
        check.summary = format!("The {side} is not whole. So far: {}", check.summary);
    }
}

fn is_copy(a: &Run, b: &Run) -> bool {
    (&a.header.started, &a.header.plan) == (&b.header.started, &b.header.plan)
        && a.trials.iter().map(|t| &t.trial).eq(b.trials.iter().map(|t| &t.trial))
}

fn first_row(table: &Table<'_>) -> String {
    let Some(row) = table.rows.first() else { return "no such variant".to_owned() };
    let first = row.cases.keys().next().map_or("no case".to_owned(), |id| format!("case `{id}`"));
    let more = match table.rows.len() - 1 {
        0 => String::new(),
        more => format!(" and {}", text::count(more, "more row")),
    };
    text::line(&format!("{} (first {first}){more}", row.name()), 200)
}
