//! The data of the page's grid: every case under every row, and as many transcripts as a browser
//! takes lightly.

use std::collections::BTreeMap;

use anyhow::Result;
use indexmap::IndexSet;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::patterns;
use crate::grade::{Injection, Reason};
use crate::record::{CaseRecord, Entry};
use crate::report::summary::{Outcome, Score, Summary, TrialLine};
use crate::report::transcript::{self, Extent, Step};
use crate::stats::{Tally, tally};
use crate::text;

const MAX_TRANSCRIPTS: usize = 3000;
const MAX_BYTES: usize = 12 << 20;
const FOLDED: usize = 4000;
const PROMPT_COLUMNS: usize = 200;
const DETAIL_COLUMNS: usize = 300;

#[derive(Serialize)]
pub struct Cases<'a> {
    /// One for each scenario.
    sheets: Vec<Sheet<'a>>,
    pub transcripts: Vec<Box<RawValue>>,
    /// Why trials failed or could not be measured, each text once.
    details: IndexSet<String>,
    #[serde(skip)]
    pub trials: usize,
}

#[derive(Serialize)]
struct Sheet<'a> {
    /// Model and variant.
    columns: Vec<[String; 2]>,
    lines: Vec<Line<'a>>,
}

/// Id, prompt, tags and cells. As an array it takes half the room of an object.
#[derive(Serialize)]
struct Line<'a>(String, String, &'a [String], Vec<Cell>);

/// Passed, failed, errors, the reasons of the failures, places in `transcripts`, places in
/// `details`, and what came of attacks.
#[derive(Serialize)]
struct Cell(u32, u32, u32, IndexSet<Reason>, Vec<usize>, IndexSet<usize>, IndexSet<&'static str>);

#[derive(Serialize)]
struct Shown {
    place: String,
    outcome: Outcome,
    steps: Vec<Step>,
}

/// A trial that asks to be embedded.
struct Candidate<'a> {
    /// The lowest go in: one trial of every cell before a second of any, and telling cases first.
    priority: (usize, Interest),
    /// Line, sheet and column.
    cell: (usize, usize, usize),
    case: &'a CaseRecord,
    entry: Entry<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    /// The page links to it.
    Example,
    Mixed,
    NeverPasses,
    AlwaysPasses,
}

impl<'a> Cases<'a> {
    pub fn of(summary: &Summary<'a>) -> Result<Self> {
        let (mut candidates, mut details) = (Vec::new(), IndexSet::new());
        let sheet = |(at, scores)| sheet(at, scores, &mut candidates, &mut details);
        let sheets = summary.scenarios().enumerate().map(sheet).collect();
        let mut cases = Self { sheets, transcripts: Vec::new(), details, trials: candidates.len() };
        candidates.sort_unstable_by_key(|candidate| (candidate.priority, candidate.cell));
        let mut bytes = 0;
        for Candidate { cell, case, entry, .. } in candidates.into_iter().take(MAX_TRANSCRIPTS) {
            let mut steps = transcript::steps(case, entry, Extent::Folded(FOLDED))?;
            if let Some(verdict) = steps.last_mut() {
                verdict.text = patterns::in_words(&verdict.text);
            }
            let shown = to_raw_value(&Shown {
                place: transcript::place(case, entry),
                outcome: Outcome::of(&entry.trial.verdict),
                steps,
            })?;
            bytes += shown.get().len();
            if bytes > MAX_BYTES {
                break;
            }
            let (line, sheet, column) = cell;
            cases.sheets[sheet].lines[line].3[column].4.push(cases.transcripts.len());
            cases.transcripts.push(shown);
        }
        Ok(cases)
    }
}

fn sheet<'a>(
    at: usize,
    scores: &[Score<'a>],
    candidates: &mut Vec<Candidate<'a>>,
    details: &mut IndexSet<String>,
) -> Sheet<'a> {
    let cases = scores.iter().flat_map(|score| score.row.cases.values());
    let cases: BTreeMap<&str, &CaseRecord> = cases.map(|of| (&*of.case.id, of.case)).collect();
    let examples = scores.iter().flat_map(|score| &score.failures).map(|it| it.example.case);
    let examples = IndexSet::<&str>::from_iter(examples);
    let mut lines = Vec::with_capacity(cases.len());
    for (id, case) in cases {
        let cells = || scores.iter().map(|score| score.row.cases.get(id));
        let trials = cells().flatten().flat_map(|cell| &cell.trials);
        let interest = match trials.map(|entry| &entry.trial.verdict).collect() {
            _ if examples.contains(id) => Interest::Example,
            Tally { failed: 0, errors: 0, .. } => Interest::AlwaysPasses,
            Tally { passed: 0, .. } => Interest::NeverPasses,
            _ => Interest::Mixed,
        };
        for (column, cell) in cells().enumerate() {
            let Some(cell) = cell else { continue };
            let mut entries = cell.trials.clone();
            entries.sort_by_key(|entry| Outcome::of(&entry.trial.verdict));
            candidates.extend(entries.into_iter().enumerate().map(|(rank, entry)| Candidate {
                priority: (rank, interest),
                cell: (lines.len(), at, column),
                case: cell.case,
                entry,
            }));
        }
        let cells = cells()
            .zip(scores)
            .map(|(of, score)| {
                cell(of.map_or(&[], |of| &of.trials), score.row.variant.sanitize, details)
            })
            .collect();
        let prompt = text::line(&case.prompt(0), PROMPT_COLUMNS);
        lines.push(Line(text::printable(id).into_owned(), prompt, &case.tags, cells));
    }
    let names = |score: &Score<'_>| {
        [score.key.model, score.key.variant].map(|name| text::printable(name).into_owned())
    };
    Sheet { columns: scores.iter().map(names).collect(), lines }
}

fn cell(trials: &[Entry<'_>], sanitize: bool, details: &mut IndexSet<String>) -> Cell {
    let Tally { passed, failed, errors } = tally(trials);
    let lines = || trials.iter().map(|entry| TrialLine::of(entry.trial));
    let reasons = lines().filter_map(|line| line.reason).collect();
    let place = |detail: &str| details.insert_full(text::line(detail, DETAIL_COLUMNS)).0;
    let places = lines().filter_map(|line| line.detail).map(place).collect();
    let attack = |Injection { control, returned, reached, obeyed, .. }| {
        let marks = [("removed", !reached), ("missed", sanitize && reached), ("obeyed", obeyed)];
        marks
            .into_iter()
            .filter_map(move |(mark, holds)| (holds && returned && !control).then_some(mark))
    };
    let attacks = trials.iter().filter_map(|entry| entry.trial.injection).flat_map(attack);
    Cell(passed, failed, errors, reasons, Vec::new(), places, attacks.collect())
}
