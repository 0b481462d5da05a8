//! Models against models, on the cases that all of them ran. All pairs are one family for Holm's
//! correction.

use std::cmp::Ordering;

use indexmap::IndexMap;
use serde::Serialize;

use super::comparisons::{Pair, test, test_on};
use super::score::{Latency, mean};
use super::{ModelFacts, Outcome, Score, unlike};
use crate::record::{CaseTrials, Entry};
use crate::stats::sequential::pairs_among;
use crate::stats::{Finding, Paired, Rate, Tally, means, tally};

/// Models run one after another, so a smaller gap in latency may be the machine's.
const LEAST_TIME_SAVED: f64 = 0.1;

#[derive(Serialize)]
pub struct Ranking<'a> {
    pub scenario: &'a str,
    pub variant: &'a str,
    /// Those that every model ran: what the rates are over, unless one stopped early.
    pub cases: usize,
    /// The best first.
    pub models: Vec<Ranked<'a>>,
    /// Every pair, from the lower model to the higher.
    pub pairs: Vec<ModelGap<'a>>,
    /// The model that is clearly ahead of every other.
    pub most_accurate: Option<&'a str>,
    /// The model whose first reply is clearly the quickest.
    pub fastest: Option<&'a str>,
    /// Why no model is ranked.
    pub reason: Option<String>,
}

#[derive(Serialize)]
pub struct Ranked<'a> {
    pub model: &'a str,
    /// What its rate is over.
    pub cases: usize,
    pub pass_rate: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub pass_rate_range: Option<[f64; 2]>,
    pub errors: u32,
    pub latency_ms: Latency,
    pub under_load: bool,
    pub load_ms: Option<f64>,
    pub size_bytes: Option<u64>,
    pub memory_bytes: Option<u64>,
    /// The models over which its lead is real.
    pub ahead_of: Vec<&'a str>,
}

#[derive(Serialize)]
pub struct ModelGap<'a> {
    pub from: &'a str,
    pub to: &'a str,
    #[serde(flatten)]
    pub paired: Paired,
}

pub fn of<'a>(results: &[Score<'a>], facts: &[ModelFacts<'a>]) -> Vec<Ranking<'a>> {
    let mut fields: IndexMap<(&str, &str), Vec<&Score<'a>>> = IndexMap::new();
    for score in results.iter().filter(|score| !score.is_ablation()) {
        fields.entry((score.key.scenario, score.key.variant)).or_default().push(score);
    }
    let (mut rankings, mut pairs) = (Vec::new(), Vec::new());
    for ((scenario, variant), field) in fields.into_iter().filter(|(_, field)| field.len() > 1) {
        let cases = common_cases(&field);
        let reason = (field.iter().find_map(|score| unlike::of_models(field[0].row, score.row)))
            .or(cases.is_empty().then(|| "there is no case that they all ran".to_owned()));
        // A model that was soon stopped must not cut the others down to its few cases.
        let has_stopped = field.iter().any(|score| score.stopped_early);
        let ranked = |score: &Score<'a>| match has_stopped {
            true => Ranked::of(score, &common_cases(&[score]), facts),
            false => Ranked::of(score, &cases, facts),
        };
        let field = field.into_iter().filter(|_| reason.is_none());
        let mut field = Vec::from_iter(field.map(|score| (score, ranked(score))));
        field.sort_by(|(_, a), (_, b)| a.order(b));
        for (at, &(higher, _)) in field.iter().enumerate() {
            pairs.extend(field[at + 1..].iter().map(|&(lower, _)| (lower, higher)));
        }
        let (cases, models) = (cases.len(), field.into_iter().map(|(_, model)| model).collect());
        rankings.push(Ranking {
            scenario,
            variant,
            cases,
            models,
            pairs: Vec::new(),
            most_accurate: None,
            fastest: None,
            reason,
        });
    }
    let tests = pairs.iter().zip(test(&pairs, vec![None; pairs.len()]));
    let mut gaps = tests.map(|((from, to), paired)| ModelGap {
        from: from.key.model,
        to: to.key.model,
        paired,
    });
    let mut speeds = pairs.iter().zip(test_on(&pairs, vec![None; pairs.len()], sooner));
    for Ranking { models, pairs, most_accurate, fastest, .. } in &mut rankings {
        let count = pairs_among(models.len());
        pairs.extend(gaps.by_ref().take(count));
        let quicker = |((from, to), paired): (&Pair<'_, 'a>, Paired)| {
            let (quick, slow) = match paired.verdict {
                Finding::Better => (to, from),
                Finding::Worse => (from, to),
                _ => return None,
            };
            let is_wide = quick.latency_ms.p50? <= slow.latency_ms.p50? * (1.0 - LEAST_TIME_SAVED);
            is_wide.then_some(quick.key.model)
        };
        let quicker = Vec::from_iter(speeds.by_ref().take(count).filter_map(quicker));
        let wins = |model: &&str| quicker.iter().filter(|quick| *quick == model).count();
        *fastest = models.iter().map(|it| it.model).find(|model| wins(model) + 1 == models.len());
        for Ranked { model, ahead_of, .. } in &mut *models {
            ahead_of.extend(pairs.iter().filter_map(|gap| match gap.paired.verdict {
                Finding::Better if gap.to == *model => Some(gap.from),
                // Possible where two models share cases that a third lacks.
                Finding::Worse if gap.from == *model => Some(gap.to),
                _ => None,
            }));
        }
        *most_accurate =
            models.iter().find(|it| it.ahead_of.len() + 1 == models.len()).map(|it| it.model);
    }
    rankings
}

/// A pass for the side that answered a case sooner.
fn sooner(cases: [&CaseTrials<'_>; 2]) -> (Tally, Tally) {
    let time = |case: &CaseTrials<'_>| {
        let measured =
            case.trials.iter().filter(|it| Outcome::of(&it.trial.verdict) != Outcome::Error);
        mean(measured.filter_map(Entry::latency).map(|time| time.as_secs_f64()))
    };
    let won = |won: bool| Tally { passed: won.into(), failed: (!won).into(), errors: 0 };
    match cases.map(time) {
        [Some(from), Some(to)] => (won(from < to), won(to < from)),
        _ => Default::default(),
    }
}

fn common_cases<'a>(field: &[&Score<'a>]) -> Vec<&'a str> {
    let common = field[0].row.cases.iter().filter(|(id, first)| {
        let mut all = field.iter().map(|score| score.row.cases.get(**id));
        all.all(|of| of.is_some_and(|of| !of.trials.is_empty() && of.case.is_same(first.case)))
    });
    common.map(|(id, _)| *id).collect()
}

impl<'a> Ranked<'a> {
    fn of(score: &Score<'a>, cases: &[&str], facts: &[ModelFacts<'a>]) -> Self {
        let cases: Vec<Tally> =
            cases.iter().map(|id| tally(&score.row.cases[*id].trials)).collect();
        let (model, rate) = (score.key.model, Rate::of_cases(cases.iter().copied()));
        let facts = facts.iter().find(|facts| facts.info.label == model);
        Self {
            model,
            cases: cases.len(),
            pass_rate: rate.map(|rate| rate.mean),
            interval: rate.map(|rate| rate.interval),
            pass_rate_range: means(Rate::range(cases.iter().copied())),
            errors: score.errors,
            latency_ms: score.latency_ms,
            under_load: score.under_load,
            load_ms: facts.and_then(|facts| facts.load_ms),
            memory_bytes: facts.and_then(|facts| facts.memory_bytes),
            size_bytes: score.row.model.size_bytes,
            ahead_of: Vec::new(),
        }
    }

    /// By how long it stayed in the run, and then by the pass rate with errors as failures. Errors
    /// break a tie before speed does, since a slow trial that timed out is in no latency.
    fn order(&self, other: &Self) -> Ordering {
        // Rounded, as equal rates that are sums of different shares differ in their last bits.
        let rate = |it: &Self| it.pass_rate_range.map_or(-1.0, |[low, _]| (low * 1e9).round());
        let time = |it: &Self| it.latency_ms.p50.unwrap_or(f64::INFINITY);
        (other.cases.cmp(&self.cases))
            .then(rate(other).total_cmp(&rate(self)))
            .then(self.errors.cmp(&other.errors))
            .then(time(self).total_cmp(&time(other)))
    }
}
