//! Applies [`Rules`] to a run and its baseline, and refuses what would pass by measuring nothing.

use std::time::Duration;

use anyhow::{Result, bail};
use indexmap::IndexSet;

use super::changes::{CaseChange, Changes};
use super::compare::compare;
use super::pair::{Pair, counterpart};
use super::{Check, Findings, RowFindings, Rule, Status, rules};
use crate::record::{Row, Run, Table};
use crate::stats::{Rate, means, tallies};
use crate::text;

pub const DEFAULT_MAX_DROP: f64 = 0.05;

pub struct Rules {
    /// Applies only with a baseline. By default it is [`DEFAULT_MAX_DROP`], or one case.
    pub max_drop: Option<f64>,
    pub accept_removed: bool,
    pub min_pass_rate: Option<f64>,
    pub max_p95: Option<Duration>,
    /// Empty for all.
    pub variants: Vec<String>,
}

/// `baseline` may be empty. An error means that there is nothing to judge.
pub fn judge(run: &[Run], baseline: &[Run], rules: &Rules) -> Result<Findings> {
    if let Some(copy) = run.iter().find(|new| baseline.iter().any(|old| is_copy(old, new))) {
        bail!(
            "{} is both the run and the baseline, or a copy of it, which measures nothing; make a \
             new run and gate that",
            copy.path.display()
        );
    }
    let files = |runs: &[Run]| runs.iter().map(|run| run.path.display().to_string()).collect();
    let (run_files, baseline_files) = (files(run), files(baseline));
    let (mut run, mut baseline) = (Table::merge(run)?, Table::merge(baseline)?);
    for table in [&mut run, &mut baseline] {
        table.gaps = table.short_of_whole();
    }
    select(&rules.variants, [&mut run, &mut baseline])?;
    let mut findings = Findings {
        format_version: 1,
        verdict: Status::NotMeasured,
        gaps: run.gaps.clone(),
        warnings: Vec::new(),
        results: run.rows.iter().map(|row| on_its_own(row, rules)).collect(),
        changes: Changes::default(),
        old_baseline: None,
        run_files,
        baseline_files,
    };
    if !baseline.runs.is_empty() {
        against_baseline(&mut findings, &run, &baseline, rules)?;
    }
    for check in findings.results.iter_mut().flat_map(|row| &mut row.checks) {
        if !run.gaps.is_empty() {
            withhold(check, "run");
        } else if !baseline.gaps.is_empty() && check.rule.needs_baseline() {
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

impl Findings {
    /// Adds what `run` does against the baseline that a change replaces, so that a change cannot
    /// hide its losses by renewing the baseline.
    pub fn add_old_baseline(&mut self, run: &[Run], old: &[Run], rules: &Rules) {
        match judge(run, old, rules) {
            Ok(findings) => self.old_baseline = Some(Box::new(findings)),
            Err(why) => self.warnings.push(format!(
                "This change renews the baseline, and cannot be compared with the old one: {why:#}"
            )),
        }
    }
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
        cases: row.cases.values().filter(|case| !case.trials.is_empty()).count(),
        pass_rate: Rate::of_cases(tallies(row)).map(|rate| rate.mean),
        pass_rate_range: means(Rate::range(tallies(row))),
        baseline: None,
        checks: checks.into_iter().flatten().collect(),
    }
}

fn against_baseline<'a>(
    findings: &mut Findings,
    run: &'a Table<'a>,
    baseline: &'a Table<'a>,
    rules: &Rules,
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
    if run.runs.iter().any(|new| new.header.replay) {
        warnings.push("The run is a replay, so no model was asked.".to_owned());
    }
    for ((&pair, result), (comparison, checks)) in
        pairs.iter().zip(paired).zip(compare(&pairs, rules.max_drop)?)
    {
        changes.add(pair);
        // The cases of a missing shard were neither added nor removed.
        if baseline.gaps.is_empty() {
            changes.add_unshared(CaseChange::Added, pair.after, pair.before);
        }
        let (name, mut checks) = (result.name(), Vec::from(checks));
        if run.gaps.is_empty() {
            changes.add_unshared(CaseChange::Removed, pair.before, pair.after);
            checks.extend(rules::removed(pair, rules.accept_removed));
        }
        if comparison.shared_cases == 0 {
            gaps.push(format!("{name} shares no case with the baseline that was not edited"));
        } else if comparison.before == Some(0.0) {
            warnings.push(format!("{name} passed nothing in the baseline, so it cannot drop."));
        }
        result.baseline = Some(comparison);
        result.checks.splice(..0, checks);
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

/// Two runs can start at once, but do not take the same time to the microsecond.
fn is_copy(a: &Run, b: &Run) -> bool {
    let time = |run: &Run| -> u128 {
        run.trials.iter().filter_map(|it| it.trial.usage.latency).map(|it| it.as_micros()).sum()
    };
    let [a, b] = [a, b].map(|run| {
        (&run.header.started, &run.header.plan, run.header.shard, run.trials.len(), time(run))
    });
    a == b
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
