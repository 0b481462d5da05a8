//! Puts [`Findings`] into words as a [`Document`], with every list capped.

mod steps;
mod tools;

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::fmt::Display;

use super::changes::{CaseChange, Changes, Diff};
use super::findings::points;
use super::{Check, Findings, RowFindings, Status};
use crate::report::document::{Block, Body, Cell, Document, Grid, Line, Section, Sentence, Tone};
use crate::report::figures::or_missing;
use crate::text::{self, count};
use steps::next_steps;
use tools::{blind_spots, tools};

const MAX_ROWS: usize = 50;
const MAX_ITEMS: usize = 20;
const MAX_DIFF_LINES: usize = 60;
/// In columns.
const MAX_ITEM: usize = 300;
const MAX_DIFF_LINE: usize = 2000;

impl Status {
    fn word(self) -> (&'static str, Tone) {
        match self {
            Self::Passed => ("passed", Tone::Good),
            Self::NotMeasured => ("not measured", Tone::Caution),
            Self::Failed => ("FAILED", Tone::Bad),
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

pub fn document(findings: &Findings) -> Document {
    let mut sections = vec![section(findings)];
    if let Some(old) = &findings.old_baseline {
        let mut against_old = section(old);
        let title = against_old.title.replacen("The", "Against the old baseline, the", 1);
        against_old.title = title;
        against_old.details.extend(next_steps(old, false));
        let accepts = "The verdict is against the new one. To merge it is to accept what the \
            comparison with the old one shows, below.";
        let renews = Sentence::new(Tone::Caution, "This change renews the baseline.", accepts);
        sections[0].comparisons.push(renews);
        if findings.verdict == Status::Passed {
            sections[0].details.clear();
        }
        sections.push(against_old);
    }
    sections[0].details.extend(next_steps(findings, true));
    Document { sections, ..Document::default() }
}

/// The worst first.
fn rows(findings: &Findings) -> Vec<&RowFindings> {
    let mut rows = Vec::from_iter(&findings.results);
    rows.sort_by_key(|row| Reverse(row.status()));
    rows
}

fn section(findings: &Findings) -> Section {
    let mut rows = rows(findings);
    let hidden = (rows.len() > MAX_ROWS).then(|| note(more(rows.len() - MAX_ROWS)));
    rows.truncate(MAX_ROWS);

    let check = |check: &Check| {
        let (word, tone) = check.status.word();
        let rest = format!("{}: {}", check.rule.name(), check.summary);
        // Lost cases are listed under their tools.
        let cases = Vec::from_iter(check.cases.iter().filter(|case| case.baseline.is_none()));
        Sentence { items: capped(cases), ..Sentence::new(tone, word, rest) }
    };
    let mut details =
        vec![block("Missing", notes(&findings.gaps)), block("Warnings", notes(&findings.warnings))];
    let mut shown = HashSet::new();
    for row in &rows {
        details.push(block(&row.name(), row.checks.iter().map(check).chain(blind_spots(row))));
        details.extend(tools(row, &findings.changes, &mut shown));
    }
    details.extend(changes(findings, &shown));
    details.retain(|block| !block.is_empty());
    Section {
        title: headline(findings),
        tone: findings.verdict.word().1,
        setup: None,
        results: table(&rows),
        comparisons: hidden.into_iter().collect(),
        details,
    }
}

fn block(title: &str, sentences: impl IntoIterator<Item = Sentence>) -> Block {
    Block::new(text::line(title, MAX_ITEM), Body::Sentences(sentences.into_iter().collect()))
}

fn note(text: impl Into<String>) -> Sentence {
    Sentence::new(Tone::Plain, "", text)
}

fn notes(
    items: impl IntoIterator<Item: Display, IntoIter: ExactSizeIterator>,
) -> impl Iterator<Item = Sentence> {
    capped(items).into_iter().map(note)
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
fn table(rows: &[&RowFindings]) -> Grid {
    let percent = |range: Option<[f64; 2]>| {
        let points = |rate: f64| points(rate, rate.round());
        Cell::from(or_missing(range, |[low, high]| match low < high {
            true => format!("{}–{}%", points(low), points(high)),
            false => format!("{}%", points(low)),
        }))
    };
    let line = |row: &&RowFindings| {
        let (cases, before, after) = match &row.baseline {
            Some(it) => (it.shared_cases, it.before_range, it.after_range),
            None => (row.cases, None, row.pass_rate_range),
        };
        let (word, tone) = row.status().map_or(("no rule", Tone::Plain), Status::word);
        let cells = vec![
            cases.to_string().into(),
            percent(before),
            percent(after),
            Cell::toned(word, tone),
        ];
        Line { group: String::new(), label: text::line(&row.name(), MAX_ITEM), cells }
    };
    let mut columns = ["cases", "baseline", "run", "verdict"].map(String::from).to_vec();
    let mut lines: Vec<Line> = rows.iter().map(line).collect();
    if rows.iter().all(|row| row.baseline.is_none()) {
        columns.remove(1);
        lines.iter_mut().for_each(|line| _ = line.cells.remove(1));
    }
    Grid { group_title: None, label_title: "scenario / model / variant", columns, lines }
}

fn changes(findings: &Findings, under_tools: &HashSet<&Diff>) -> [Block; 4] {
    let Changes { conditions, cases, diffs, new_rows } = &findings.changes;
    let cases_with = |kinds: &[CaseChange]| -> Vec<Sentence> {
        let all = cases.iter().flat_map(|(scenario, changes)| {
            changes.iter().map(move |(change, ids)| (scenario, change, ids))
        });
        let say = |(scenario, &change, ids): (_, _, &BTreeSet<String>)| {
            let (cases, ids) = (count(ids.len(), "case"), capped(ids).join(", "));
            note(format!("{scenario}: {cases} {}: {ids}", what_happened(change)))
        };
        all.filter(|(_, change, _)| kinds.contains(change)).map(say).collect()
    };

    let others = Vec::from_iter(diffs.iter().filter(|diff| !under_tools.contains(diff)));
    let mut shown: Vec<Sentence> = others.iter().copied().take(MAX_ITEMS).map(diff).collect();
    shown.extend((others.len() > MAX_ITEMS).then(|| note(more(others.len() - MAX_ITEMS))));
    if diffs.is_empty() && findings.results.iter().any(|row| row.baseline.is_some()) {
        shown.push(note("Descriptions and schemas are as in the baseline."));
    }
    let edited = cases_with(&[CaseChange::Expectation, CaseChange::Input]);
    let rows = new_rows.iter().map(|row| format!("{row} is not in the baseline"));
    let kinds = [CaseChange::NoLongerRequired, CaseChange::Added, CaseChange::Removed];
    [
        block("What the model was shown", shown),
        block("Also changed, so the descriptions may not be the cause", notes(conditions)),
        block("Edited, so neither gained nor lost", edited),
        block("Added and removed", notes(rows).chain(cases_with(&kinds))),
    ]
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

fn diff(Diff { scenario, subject, lines, .. }: &Diff) -> Sentence {
    let cut = |line: &String| {
        console::truncate_str(&text::printable(line), MAX_DIFF_LINE, "…").replace('\t', "    ")
    };
    let rest =
        (lines.len() > MAX_DIFF_LINES).then(|| format!(" {}", more(lines.len() - MAX_DIFF_LINES)));
    let lead = text::line(&format!("{scenario} / {subject}"), MAX_ITEM);
    let diff = lines.iter().take(MAX_DIFF_LINES).map(cut).chain(rest).collect();
    Sentence { diff, ..Sentence::new(Tone::Plain, lead, "") }
}
