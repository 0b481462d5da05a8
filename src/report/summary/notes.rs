//! What the figures rest on, and why some are left out.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use serde::Serialize;

use super::Score;
use crate::record::Table;
use crate::text::count;

/// Below this, the interval of a middling rate is over 30 points wide.
const FEW_CASES: usize = 30;

#[derive(Serialize)]
pub struct Note {
    pub severity: Severity,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Warning,
    Note,
}

pub fn of(table: &Table<'_>, results: &[Score<'_>]) -> Vec<Note> {
    let warnings = few_cases(results).into_iter();
    let warnings = warnings.map(|text| Note { severity: Severity::Warning, text });
    let notes = [
        edited(table),
        unchecked_answers(results),
        reuse(results),
        under_load(results),
        repeats_without_sampling(results),
        until_sure(results),
    ];
    let notes = unasked_thinking(results).into_iter().chain(notes.into_iter().flatten());
    warnings.chain(notes.map(|text| Note { severity: Severity::Note, text })).collect()
}

fn few_cases(results: &[Score<'_>]) -> Vec<String> {
    let scenarios: Vec<_> = results.chunk_by(|a, b| a.key.scenario == b.key.scenario).collect();
    let warn = |scores: &&[Score<'_>]| {
        let sizes = || scores.iter().map(|score| score.measured_cases).filter(|&cases| cases > 0);
        let fewest = sizes().min().filter(|&cases| cases < FEW_CASES)?;
        let mut place = String::new();
        if sizes().any(|cases| cases > fewest) {
            place += " in some rows";
        }
        if scenarios.len() > 1 {
            place += &format!(" of {}", scores[0].key.scenario);
        }
        let cases = count(fewest, "case");
        Some(format!("only {cases}{place}: rates are rough, and small gaps cannot show."))
    };
    scenarios.iter().filter_map(warn).collect()
}

fn unasked_thinking(results: &[Score<'_>]) -> Vec<String> {
    let mut thought: IndexMap<&str, usize> = IndexMap::new();
    for score in results.iter().filter(|score| !score.think.is_on() && score.thought > 0) {
        *thought.entry(score.key.model).or_default() += score.thought;
    }
    let warn = |(model, trials)| {
        let trials = count(trials, "trial");
        format!(
            "{model} thought in {trials} although thinking was off, so it is marked as thinking."
        )
    };
    thought.into_iter().map(warn).collect()
}

fn edited(table: &Table<'_>) -> Option<String> {
    if table.runs.len() < 2 {
        return None;
    }
    let (mut cases, mut edited) = (HashMap::new(), HashSet::new());
    for scenario in table.runs.iter().flat_map(|run| &run.header.scenarios) {
        for case in &scenario.cases {
            let key = (&scenario.name, &case.id);
            if !cases.entry(key).or_insert(case).is_same(case) {
                edited.insert(key);
            }
        }
    }
    let cases = count(edited.len(), "case");
    let note = format!("{cases} changed between these runs; comparisons leave that out.");
    (!edited.is_empty()).then_some(note)
}

fn unchecked_answers(results: &[Score<'_>]) -> Option<String> {
    let scenarios = results.chunk_by(|a, b| a.key.scenario == b.key.scenario);
    let cases =
        scenarios.filter_map(|scores| scores.iter().map(|it| it.unchecked_answers).max()).sum();
    let questions = count(cases, "question");
    (cases > 0).then(|| {
        format!("in {questions}, what the calls returned was checked and the answer was not.")
    })
}

fn reuse(results: &[Score<'_>]) -> Option<String> {
    let reused: u64 = results.iter().map(|score| score.reused_replies).sum();
    let replies = count(results.iter().map(|score| score.replies as usize).sum(), "reply");
    (reused > 0).then(|| format!("{reused} of {replies} reused from an earlier run, timings too."))
}

fn under_load(results: &[Score<'_>]) -> Option<String> {
    let text = "trials that ran side by side (--jobs) are in no latency or speed, as they may have \
        waited. --format json has their times as latency_under_load_ms.";
    results.iter().any(|score| score.under_load).then(|| text.to_owned())
}

fn repeats_without_sampling(results: &[Score<'_>]) -> Option<String> {
    let text = "repeats at temperature 0 are nearly identical, so there is no pass^k.";
    let unsampled = |score: &Score<'_>| !score.row.is_sampled();
    results.iter().any(|score| score.pass_k.is_some() && unsampled(score)).then(|| text.to_owned())
}

fn until_sure(results: &[Score<'_>]) -> Option<String> {
    let text = "with --until-sure, verdicts come from a test that allows for stopping at any time. \
        It needs a wider gap than a whole run does.";
    results.iter().any(|score| score.row.until_sure.is_some()).then(|| text.to_owned())
}
