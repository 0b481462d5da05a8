//! What a reader must know before trusting the figures.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use serde::Serialize;

use super::Score;
use super::comparisons::same_case;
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
    let warnings = (few_cases(results).into_iter())
        .chain(unasked_thinking(results))
        .chain(mixed_runs(table))
        .map(|text| Note { severity: Severity::Warning, text });
    let notes = [reuse(results), under_load(results), repeats_without_sampling(results)];
    let notes = notes.into_iter().flatten().map(|text| Note { severity: Severity::Note, text });
    warnings.chain(notes).collect()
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
        format!("{model} thought in {trials} although thinking was off; its figures include that.")
    };
    thought.into_iter().map(warn).collect()
}

/// Separate runs may be laid side by side though they were not made alike.
fn mixed_runs(table: &Table<'_>) -> Vec<String> {
    let mut warnings = Vec::new();
    if table.runs.len() < 2 {
        return warnings;
    }
    let (mut cases, mut edited) = (HashMap::new(), HashSet::new());
    for scenario in table.runs.iter().flat_map(|run| &run.header.scenarios) {
        for case in &scenario.cases {
            let key = (&scenario.name, &case.id);
            if !same_case(cases.entry(key).or_insert(case), case) {
                edited.insert(key);
            }
        }
    }
    if !edited.is_empty() {
        let cases = count(edited.len(), "case");
        warnings.push(format!("{cases} changed between these runs; comparisons leave that out."));
    }
    let mut variants = HashMap::new();
    let reworded = table.rows.iter().find(|row| {
        *variants.entry((row.scenario, &row.variant.name)).or_insert(row.variant) != row.variant
    });
    if let Some(row) = reworded {
        let name = &row.variant.name;
        warnings.push(format!("the variant {name} changed between these runs, so models differ in what they were shown."));
    }
    let sampling = |at: usize| {
        let settings = &table.runs[at].header.settings;
        (
            settings.temperature,
            settings.repeats,
            settings.max_tokens,
            settings.context,
            &settings.options,
        )
    };
    if (1..table.runs.len()).any(|at| sampling(at) != sampling(0)) {
        warnings.push("these runs had different settings, which may explain a gap.".to_owned());
    }
    warnings
}

fn reuse(results: &[Score<'_>]) -> Option<String> {
    let reused: u64 = results.iter().map(|score| score.reused_replies).sum();
    let replies = count(results.iter().map(|score| score.replies as usize).sum(), "reply");
    (reused > 0).then(|| format!("{reused} of {replies} reused from an earlier run, timings too."))
}

fn under_load(results: &[Score<'_>]) -> Option<String> {
    let text = "latencies marked * were taken under load (--jobs), and may include waiting.";
    results.iter().any(|score| score.under_load).then(|| text.to_owned())
}

fn repeats_without_sampling(results: &[Score<'_>]) -> Option<String> {
    let text = "repeats at temperature 0 are nearly identical, so pass^k says little.";
    let unsampled = |score: &Score<'_>| score.row.settings.temperature == 0.0;
    results.iter().any(|score| score.pass_k.is_some() && unsampled(score)).then(|| text.to_owned())
}
