//! The end of the summary: what a reviewer can do next.

use super::tools::tools_of;
use super::{block, note, rows};
use crate::gate::findings::{Findings, RowFindings, Rule, Status};
use crate::report::document::{Block, Sentence};
use crate::text;

/// The commands that show a lost case, and, where the findings decide, that accept the change.
pub fn next_steps(findings: &Findings, decides: bool) -> Option<Block> {
    let command = |words: Vec<String>| {
        let line = shlex::try_join(words.iter().map(String::as_str)).ok()?;
        // A name with a line break or a control character has no form that is safe to paste.
        (text::printable(&line) == line && !line.contains('\n')).then_some(line)
    };
    let step = |rest: &str, words| Sentence { command: command(words), ..note(rest) };
    let (runs, rows) = (&findings.run_files, rows(findings));
    let lost = rows.iter().find_map(|row| {
        let tool = tools_of(row).max_by_key(|tool| (tool.status, tool.lost.len()))?;
        Some((row, &tool.lost.first()?.case))
    });
    let mut steps = Vec::from_iter(lost.map(|(row, case)| {
        let mut words = [vec!["callgauge".into(), "show".into()], runs.clone()].concat();
        let mut filter = |flag: &str, value: &String| match value.starts_with('-') {
            true => words.push(format!("{flag}={value}")),
            false => words.extend([flag.to_owned(), value.clone()]),
        };
        filter("--case", case);
        type Name = fn(&RowFindings) -> &String;
        let names: [(_, Name); 3] = [
            ("--scenario", |row| &row.scenario),
            ("--model", |row| &row.model),
            ("--variant", |row| &row.variant),
        ];
        for (flag, name) in names {
            if rows.iter().any(|other| name(other) != name(row)) {
                filter(flag, name(row));
            }
        }
        step("To see what the model did in a lost case:", words)
    }));
    let checks = rows.iter().flat_map(|row| &row.checks);
    let failed =
        checks.filter(|it| decides && it.status == Status::Failed && it.rule.needs_baseline());
    let failed = Vec::from_iter(failed.map(|check| check.rule));
    if !failed.is_empty() {
        let accept = "To accept the change, make this run the baseline and commit it";
        steps.push(match (&runs[..], &findings.baseline_files[..]) {
            ([run], [old]) => {
                step(&format!("{accept}:"), vec!["cp".into(), run.into(), old.into()])
            }
            _ => note(format!("{accept}.")),
        });
    }
    if failed.contains(&Rule::Removed) {
        steps.push(note("To gate a run of only some of the cases, pass --accept-removed."));
    }
    Some(block("What to do", steps)).filter(|block| !block.is_empty())
}
