//! Puts [`Findings`] into words once, for the terminal and for Markdown, with every list capped.
//! The text in a [`Block`] is raw: each format escapes it in its own way.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::Display;

use super::changes::{CaseChange, Changes, Diff};
use super::findings::points;
use super::{Findings, RowFindings, Status};
use crate::text::{self, count};

const MAX_ROWS: usize = 50;
const MAX_ITEMS: usize = 20;
const MAX_DIFF_LINES: usize = 60;
/// In columns.
const MAX_ITEM: usize = 300;
const MAX_DIFF_LINE: usize = 2000;

pub enum Block {
    Title(Status, String),
    Heading(String),
    /// The first line is the header.
    Table(Vec<Vec<String>>),
    /// A sentence that may start with a status, and the list that it leads to.
    Item {
        status: Option<Status>,
        text: String,
        list: Vec<String>,
    },
    Diff {
        subject: String,
        lines: Vec<String>,
    },
}

impl Block {
    fn note(text: impl Into<String>) -> Self {
        Self::Item { status: None, text: text.into(), list: Vec::new() }
    }
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::NotMeasured => "not measured",
            Self::Failed => "FAILED",
        }
    }
}

/// The verdict in one line.
pub fn headline(findings: &Findings) -> String {
    let checks = || findings.results.iter().flat_map(|row| &row.checks);
    let with = |status| checks().filter(|check| check.status == status).count();
    let all = count(checks().count(), "check");
    match findings.verdict {
        Status::Passed => format!("The gate passed: {all} held"),
        Status::Failed => format!("The gate failed on {} of {all}", with(Status::Failed)),
        Status::NotMeasured if findings.gaps.is_empty() => {
            format!("The gate could not measure {} of {all}", with(Status::NotMeasured))
        }
        Status::NotMeasured => "The gate could not measure: results are missing".to_owned(),
    }
}

pub fn outline(findings: &Findings) -> Vec<Block> {
    let mut rows: Vec<&RowFindings> = findings.results.iter().collect();
    rows.sort_by_key(|row| Reverse(row.status()));
    let hidden = rows.len().saturating_sub(MAX_ROWS);
    rows.truncate(MAX_ROWS);

    let mut blocks = vec![Block::Title(findings.verdict, headline(findings)), table(&rows)];
    if hidden > 0 {
        blocks.push(Block::note(more(hidden)));
    }
    section(&mut blocks, "Missing", capped(&findings.gaps).into_iter().map(Block::note));
    section(&mut blocks, "Warnings", capped(&findings.warnings).into_iter().map(Block::note));
    for row in rows {
        let checks = row.checks.iter().map(|check| Block::Item {
            status: Some(check.status),
            text: format!("{}: {}", check.rule.name(), check.summary),
            list: capped(&check.cases),
        });
        section(&mut blocks, &row.name(), checks);
    }
    changes(&mut blocks, findings);
    blocks
}

fn section(blocks: &mut Vec<Block>, heading: &str, body: impl IntoIterator<Item = Block>) {
    let mut body = body.into_iter().peekable();
    if body.peek().is_some() {
        blocks.push(Block::Heading(text::line(heading, MAX_ITEM)));
        blocks.extend(body);
    }
}

fn more(hidden: usize) -> String {
    format!("… and {hidden} more; --format json has them all")
}

/// The first few, each on one line, and how many more there are.
pub fn capped<I>(items: I) -> Vec<String>
where
    I: IntoIterator<Item: Display, IntoIter: ExactSizeIterator>,
{
    let items = items.into_iter();
    let rest = (items.len() > MAX_ITEMS).then(|| more(items.len() - MAX_ITEMS));
    items.take(MAX_ITEMS).map(|item| text::line(&item.to_string(), MAX_ITEM)).chain(rest).collect()
}

/// A row with a baseline shows both rates on the shared cases, so that they can be compared.
fn table(rows: &[&RowFindings]) -> Block {
    let compared = rows.iter().any(|row| row.baseline.is_some());
    let percent = |rate: Option<f64>| {
        rate.map_or("-".to_owned(), |rate| format!("{}%", points(rate, rate.round())))
    };
    let line = |row: &&RowFindings| {
        let (cases, before, after) = match &row.baseline {
            Some(shared) => (shared.measured_cases, shared.before, shared.after),
            None => (row.cases, None, row.pass_rate),
        };
        let verdict = row.status().map_or("no rule", Status::word).to_owned();
        let name = text::line(&row.name(), MAX_ITEM);
        [name, cases.to_string(), percent(before), percent(after), verdict]
    };
    let header = ["scenario / model / variant", "cases", "baseline", "run", "verdict"];
    let lines = [header.map(String::from)].into_iter().chain(rows.iter().map(line)).map(|line| {
        let mut line = line.to_vec();
        if !compared {
            line.remove(2);
        }
        line
    });
    Block::Table(lines.collect())
}

fn changes(blocks: &mut Vec<Block>, findings: &Findings) {
    let Changes { conditions, cases, diffs, new_rows } = &findings.changes;
    let cases_with = |kinds: &[CaseChange]| -> Vec<Block> {
        let all = cases.iter().flat_map(|(scenario, changes)| {
            changes.iter().map(move |(change, ids)| (scenario, change, ids))
        });
        let block = |(scenario, &change, ids): (_, _, &BTreeSet<String>)| {
            let (cases, ids) = (count(ids.len(), "case"), capped(ids).join(", "));
            Block::note(format!("{scenario}: {cases} {}: {ids}", what_happened(change)))
        };
        all.filter(|(_, change, _)| kinds.contains(change)).map(block).collect()
    };

    let mut shown: Vec<Block> = diffs.iter().take(MAX_ITEMS).map(diff).collect();
    if diffs.len() > MAX_ITEMS {
        shown.push(Block::note(more(diffs.len() - MAX_ITEMS)));
    }
    if diffs.is_empty() && findings.results.iter().any(|row| row.baseline.is_some()) {
        shown.push(Block::note("Descriptions and schemas are as in the baseline."));
    }
    section(blocks, "What the model was shown", shown);

    let others = capped(conditions).into_iter().map(Block::note);
    let others = others.chain(cases_with(&[CaseChange::Expectation, CaseChange::Input]));
    section(blocks, "Also changed, so the descriptions may not be the cause", others);

    let rows = new_rows.iter().map(|row| format!("{row} is not in the baseline"));
    let kinds = [CaseChange::NoLongerRequired, CaseChange::Added, CaseChange::Removed];
    let unshared = capped(rows).into_iter().map(Block::note).chain(cases_with(&kinds));
    section(blocks, "Added and removed", unshared);
}

fn what_happened(change: CaseChange) -> &'static str {
    match change {
        CaseChange::Expectation => "with a changed expectation",
        CaseChange::Input => "with a changed prompt or tools",
        CaseChange::NoLongerRequired => "no longer required",
        CaseChange::Added => "added",
        CaseChange::Removed => "removed",
    }
}

fn diff(Diff { scenario, subject, lines }: &Diff) -> Block {
    let cut = |line: &String| {
        console::truncate_str(&text::printable(line), MAX_DIFF_LINE, "…").replace('\t', "    ")
    };
    let rest =
        (lines.len() > MAX_DIFF_LINES).then(|| format!(" {}", more(lines.len() - MAX_DIFF_LINES)));
    Block::Diff {
        subject: text::line(&format!("{scenario} / {subject}"), MAX_ITEM),
        lines: lines.iter().take(MAX_DIFF_LINES).map(cut).chain(rest).collect(),
    }
}
