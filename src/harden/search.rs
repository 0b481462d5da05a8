//! Keeps one best candidate, and races each challenger against it on the search cases.

use std::collections::HashSet;

use anyhow::Result;

use super::Edit;
use super::answers::Answers;
use crate::grade::Failure;
use crate::model::Call;

/// The label of the candidate without edits.
pub const START: &str = "the starting variant";
/// An edit that mends none of this many cases that it aims at is dropped.
const FIRST_HEAT: usize = 12;
/// So is a challenger that falls this many cases behind on a model.
const TOO_FAR_BEHIND: f64 = 3.0;
/// The starting variant gets this much of the budget, so that there is enough to judge three edits
/// on the same cases. Those that it does not reach by then are left out of the search.
const FOR_THE_START: f64 = 0.25;
/// But fewer cases than this could not tell edits apart.
pub const FEWEST_CASES: usize = 2 * FIRST_HEAT;
/// Shares are fractions, and their sums round.
const NOTHING: f64 = 1e-9;

/// How one case went on one model.
#[derive(Clone, Debug, Default)]
pub struct Observed {
    /// Of its paraphrases, those that passed. An error is no pass.
    pub share: f64,
    /// Those that ended in an error.
    pub errors: f64,
    /// Those that failed and tried to write.
    pub wrong_writes: f64,
    pub answers: Answers,
    pub failure: Option<Failure>,
    /// What the model called for the case's own prompt, in the names of the starting variant.
    pub calls: Vec<Call>,
}

impl Observed {
    pub fn fails(&self) -> bool {
        self.lead_of(1.0) > NOTHING
    }

    /// How far a challenger that passed `share` is ahead. It gains only where this one failed.
    pub fn lead_of(&self, share: f64) -> f64 {
        share - share.clamp(self.share, self.share + self.errors)
    }
}

/// What a pass rate hides, and rules a challenger out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Harm {
    WrongWrites,
    EmptyAnswers,
}

/// The best candidate so far.
pub struct Best {
    pub edits: Vec<Edit>,
    /// By model, then case, as far as the search goes; `None` for a case that the edits quote.
    pub observed: Vec<Vec<Option<Observed>>>,
    size: usize,
}

impl Best {
    /// The cases that tell whether a challenger wins: a heat, and all that it could lose.
    pub fn needed_to_judge(&self) -> usize {
        let of = |row: &Vec<Option<Observed>>| {
            let failing = row.iter().flatten().filter(|seen| seen.fails()).count();
            row.iter().flatten().count() - failing + failing.min(FIRST_HEAT)
        };
        self.observed.iter().map(of).sum()
    }

    /// `leads` are the challenger's, by model.
    fn harm_of(&self, observed: &[Vec<Option<Observed>>], leads: &[f64]) -> Option<Harm> {
        let pairs = |model: usize| {
            let pairs = self.observed[model].iter().zip(&observed[model]);
            pairs.filter_map(|(old, new)| old.as_ref().zip(new.as_ref()))
        };
        let loses_answers = |model: usize| {
            let old: Answers = pairs(model).map(|it| it.0.answers).sum();
            let gain = leads[model] / pairs(model).count() as f64;
            old.are_lost_in(pairs(model).map(|it| it.1.answers).sum(), gain)
        };
        let writes =
            (0..leads.len()).flat_map(pairs).map(|it| it.1.wrong_writes - it.0.wrong_writes);
        if writes.sum::<f64>() > NOTHING {
            return Some(Harm::WrongWrites);
        }
        (0..leads.len()).any(loses_answers).then_some(Harm::EmptyAnswers)
    }
}

/// Where candidates come from and are tried.
pub trait Candidates {
    /// The numbers of models and of search cases.
    fn shape(&self) -> (usize, usize);

    /// The share of the budget that is spent.
    fn budget_used(&self) -> f64;

    /// An edit that it has not offered before.
    async fn propose(&mut self, best: &Best) -> Result<Option<Edit>>;

    /// Makes `edits` the candidate that is tried, and gives its size.
    fn begin(&mut self, label: &str, edits: &[Edit]) -> Result<usize>;

    /// `None` once the budget is spent.
    async fn observe(&mut self, model: usize, case: usize) -> Result<Option<Observed>>;

    /// `lead` is in cases, over all models. `harm` is what ruled out one that had won otherwise.
    fn end(&mut self, kept: bool, lead: f64, harm: Option<Harm>);
}

/// Adds edits while there are any, then tries the winner without each. `None` if the budget does
/// not even cover the starting variant.
pub async fn search(candidates: &mut impl Candidates) -> Result<Option<Vec<Edit>>> {
    let (models, mut cases) = candidates.shape();
    let size = candidates.begin(START, &[])?;
    let mut best = Best { edits: Vec::new(), observed: vec![Vec::new(); models], size };
    for (model, row) in best.observed.iter_mut().enumerate() {
        let allowed = FOR_THE_START * (model + 1) as f64 / models as f64;
        while row.len() < cases && (row.len() < FEWEST_CASES || candidates.budget_used() < allowed)
        {
            let Some(observed) = candidates.observe(model, row.len()).await? else {
                return Ok(None);
            };
            row.push(Some(observed));
        }
        cases = row.len();
    }
    best.observed.iter_mut().for_each(|row| row.truncate(cases));
    candidates.end(
        true,
        best.observed.iter().flatten().flatten().map(|seen| seen.share).sum(),
        None,
    );

    while let Some(edit) = candidates.propose(&best).await? {
        let edits = [&best.edits[..], std::slice::from_ref(&edit)].concat();
        if !challenge(candidates, &mut best, &edit.label, edits, &edit.aims_at).await? {
            return Ok(Some(best.edits));
        }
    }
    // The last edit has just been shown to matter.
    for at in (0..best.edits.len().saturating_sub(1)).rev() {
        let mut edits = best.edits.clone();
        let label = format!("leaving out {}", edits.remove(at).label);
        if !challenge(candidates, &mut best, &label, edits, &[]).await? {
            break;
        }
    }
    Ok(Some(best.edits))
}

/// The challenger wins if it is behind on no model, does no harm, and is either ahead
/// or shorter. Returns whether there is budget left.
async fn challenge(
    candidates: &mut impl Candidates,
    best: &mut Best,
    label: &str,
    edits: Vec<Edit>,
    aims_at: &[usize],
) -> Result<bool> {
    let (models, cases) = (best.observed.len(), best.observed[0].len());
    let size = candidates.begin(label, &edits)?;
    let (order, heat) = running_order(best, &edits, aims_at);
    let mut observed = vec![vec![None; cases]; models];
    let (mut lead, mut within_reach) = (vec![0.0; models], vec![0.0; models]);
    let lead_with = |share: f64, model: usize, case: usize| {
        best.observed[model][case].as_ref().map_or(0.0, |old| old.lead_of(share))
    };
    for &(model, case) in &order {
        within_reach[model] += lead_with(1.0, model, case);
    }
    for (done, &(model, case)) in (1..).zip(&order) {
        let Some(new) = candidates.observe(model, case).await? else {
            // It has won all the same if it would lead after failing every case that is left.
            let mut at_worst = lead.clone();
            for &(model, case) in &order[done - 1..] {
                at_worst[model] += lead_with(0.0, model, case);
            }
            let wins =
                at_worst.iter().all(|&by| by > -NOTHING) && at_worst.iter().any(|&by| by > NOTHING);
            let harm = best.harm_of(&observed, &at_worst).filter(|_| wins);
            let kept = wins && harm.is_none();
            if done > 1 {
                candidates.end(kept, lead.iter().sum(), harm);
            }
            if kept {
                *best = Best { edits, observed, size };
            }
            return Ok(false);
        };
        lead[model] += lead_with(new.share, model, case);
        within_reach[model] -= lead_with(1.0, model, case);
        observed[model][case] = Some(new);
        let total: f64 = lead.iter().sum();
        if lead[model] <= -TOO_FAR_BEHIND
            || lead[model] + within_reach[model] < -NOTHING
            || (done == heat && total < NOTHING && size >= best.size)
        {
            candidates.end(false, total, None);
            return Ok(true);
        }
    }
    let total: f64 = lead.iter().sum();
    let wins = total > NOTHING || size < best.size;
    let harm = best.harm_of(&observed, &lead).filter(|_| wins);
    let kept = wins && harm.is_none();
    candidates.end(kept, total, harm);
    if kept {
        *best = Best { edits, observed, size };
    }
    Ok(true)
}

/// What tells soonest comes first: a heat of failing cases that the edit aims at, then the cases
/// that it can lose, then the rest. Also gives the length of the heat.
fn running_order(best: &Best, edits: &[Edit], aims_at: &[usize]) -> (Vec<(usize, usize)>, usize) {
    let quoted: HashSet<&usize> = edits.iter().flat_map(|edit| &edit.quotes).collect();
    let aims_at: HashSet<&usize> = aims_at.iter().collect();
    let (mut heat, mut later) = (Vec::new(), Vec::new());
    for (model, row) in best.observed.iter().enumerate() {
        let fails = |case: &usize| row[*case].as_ref().is_none_or(Observed::fails);
        let mut cases = Vec::from_iter((0..row.len()).filter(|case| !quoted.contains(case)));
        cases.sort_by_key(fails);
        let first = heat.len();
        for case in cases {
            let in_heat =
                heat.len() - first < FIRST_HEAT && fails(&case) && aims_at.contains(&case);
            if in_heat { &mut heat } else { &mut later }.push((model, case));
        }
    }
    let length = heat.len();
    ([heat, later].concat(), length)
}
