//! Models against models, on the cases that all of them ran. All pairs are one family for Holm's
//! correction.

use std::cmp::Ordering;

use indexmap::IndexMap;
use serde::Serialize;

use super::comparisons::test;
use super::score::Latency;
use super::{ModelFacts, Score, unlike};
use crate::stats::{Finding, Paired, Rate, Tally, means, tally};

#[derive(Serialize)]
pub struct Ranking<'a> {
    pub scenario: &'a str,
    pub variant: &'a str,
    /// Those that every model ran: what the rates are over.
    pub cases: usize,
    /// The best first.
    pub models: Vec<Ranked<'a>>,
    /// Every pair, from the lower model to the higher.
    pub pairs: Vec<ModelGap<'a>>,
    /// Why no model is ranked.
    pub reason: Option<String>,
}

#[derive(Serialize)]
pub struct Ranked<'a> {
    pub model: &'a str,
    pub pass_rate: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub pass_rate_range: Option<[f64; 2]>,
    pub errors: u32,
    pub latency_ms: Latency,
    pub under_load: bool,
    pub load_ms: Option<f64>,
    pub size_bytes: Option<u64>,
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
        let field = field.into_iter().filter(|_| reason.is_none());
        let mut field =
            Vec::from_iter(field.map(|score| (score, Ranked::of(score, &cases, facts))));
        field.sort_by(|(_, a), (_, b)| a.order(b));
        for (at, &(higher, _)) in field.iter().enumerate() {
            pairs.extend(field[at + 1..].iter().map(|&(lower, _)| (lower, higher)));
        }
        let (cases, models) = (cases.len(), field.into_iter().map(|(_, model)| model).collect());
        rankings.push(Ranking { scenario, variant, cases, models, pairs: Vec::new(), reason });
    }
    let tests = pairs.iter().zip(test(&pairs, vec![None; pairs.len()]));
    let mut gaps = tests.map(|((from, to), paired)| ModelGap {
        from: from.key.model,
        to: to.key.model,
        paired,
    });
    for Ranking { models, pairs, .. } in &mut rankings {
        pairs.extend(gaps.by_ref().take(models.len() * models.len().saturating_sub(1) / 2));
        for Ranked { model, ahead_of, .. } in models {
            ahead_of.extend(pairs.iter().filter_map(|gap| match gap.paired.verdict {
                Finding::Better if gap.to == *model => Some(gap.from),
                // Possible where two models share cases that a third lacks.
                Finding::Worse if gap.from == *model => Some(gap.to),
                _ => None,
            }));
        }
    }
    rankings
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
        Self {
            model,
            pass_rate: rate.map(|rate| rate.mean),
            interval: rate.map(|rate| rate.interval),
            pass_rate_range: means(Rate::range(cases.iter().copied())),
            errors: score.errors,
            latency_ms: score.latency_ms,
            under_load: score.under_load,
            load_ms: facts.iter().find(|facts| facts.info.label == model).and_then(|f| f.load_ms),
            size_bytes: score.row.model.size_bytes,
            ahead_of: Vec::new(),
        }
    }

    /// By the pass rate with errors as failures. Errors break a tie before speed does, since a slow
    /// trial that timed out is in no latency.
    fn order(&self, other: &Self) -> Ordering {
        // Rounded, as equal rates that are sums of different shares differ in their last bits.
        let rate = |it: &Self| it.pass_rate_range.map_or(-1.0, |[low, _]| (low * 1e9).round());
        let time = |it: &Self| it.latency_ms.p50.unwrap_or(f64::INFINITY);
        (rate(other).total_cmp(&rate(self)))
            .then(self.errors.cmp(&other.errors))
            .then(time(self).total_cmp(&time(other)))
    }
}
