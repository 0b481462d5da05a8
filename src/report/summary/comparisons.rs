//! Rows against each other: variants with their reference, patterns with their removal, and models
//! with models. Each of the three is one family for Holm's correction.

use indexmap::IndexMap;
use serde::Serialize;

use super::score::{Latency, mean, measured_usage, prompt_tokens};
use super::{Key, ModelFacts, Score};
use crate::record::{CaseRecord, CaseTrials};
use crate::stats::{Finding, Paired, compare, tally};

#[derive(Serialize)]
pub struct Comparison<'a> {
    pub scenario: &'a str,
    pub model: &'a str,
    pub from: &'a str,
    pub to: &'a str,
    #[serde(flatten)]
    pub paired: Paired,
}

/// What a pattern adds: the comparison runs from the variant without it to the one with it.
#[derive(Serialize)]
pub struct PatternWorth<'a> {
    pub pattern: &'a str,
    #[serde(flatten)]
    pub comparison: Comparison<'a>,
    /// The mean growth of the first request.
    pub prompt_tokens: Option<f64>,
    /// The growth of the median latency.
    pub latency_ms: Option<f64>,
    pub under_load: bool,
    /// The two variants are the same, because there was nothing to remove.
    pub absent: bool,
}

#[derive(Serialize)]
pub struct Ranking<'a> {
    pub scenario: &'a str,
    pub variant: &'a str,
    /// The highest pass rate first; among equals, the quickest.
    pub models: Vec<Ranked<'a>>,
    /// Every pair, from the lower model to the higher.
    pub pairs: Vec<ModelGap<'a>>,
}

#[derive(Serialize)]
pub struct Ranked<'a> {
    pub model: &'a str,
    pub pass_rate: Option<f64>,
    pub interval: Option<[f64; 2]>,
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

type Pair<'s, 'a> = (&'s Score<'a>, &'s Score<'a>);

/// A case that was edited between two runs is another case, whatever its id.
pub fn same_case(a: &CaseRecord, b: &CaseRecord) -> bool {
    (a.input.get(), a.expect.get()) == (b.input.get(), b.expect.get())
}

fn shared<'a>((from, to): Pair<'_, 'a>) -> impl Iterator<Item = [&'a CaseTrials<'a>; 2]> {
    let both = from.row.cases.iter().filter_map(|(id, case)| Some([case, to.row.cases.get(id)?]));
    both.filter(|[a, b]| same_case(a.case, b.case))
}

fn test(pairs: &[Pair<'_, '_>]) -> Vec<Paired> {
    let tallies = |[a, b]: [&CaseTrials<'_>; 2]| (tally(&a.trials), tally(&b.trials));
    compare(pairs.iter().map(|&pair| shared(pair).map(tallies).collect()))
}

fn of_variants<'a>(pairs: &[Pair<'_, 'a>]) -> Vec<Comparison<'a>> {
    let name = |((from, to), paired): (&Pair<'_, 'a>, Paired)| {
        let Key { scenario, model, variant } = to.key;
        Comparison { scenario, model, from: from.key.variant, to: variant, paired }
    };
    pairs.iter().zip(test(pairs)).map(name).collect()
}

pub fn with_reference<'a>(results: &[Score<'a>]) -> Vec<Comparison<'a>> {
    let mut pairs = Vec::new();
    let place = |score: &Score<'a>| (score.key.scenario, score.key.model);
    for variants in results.chunk_by(|a, b| place(a) == place(b)) {
        let mut written = variants.iter().filter(|score| !score.is_ablation());
        if let Some(reference) = written.next() {
            pairs.extend(written.map(|score| (reference, score)));
        }
    }
    of_variants(&pairs)
}

pub fn ablations<'a>(results: &[Score<'a>]) -> Vec<PatternWorth<'a>> {
    let (mut patterns, mut pairs) = (Vec::new(), Vec::new());
    for without in results {
        let Some(ablation) = &without.row.variant.ablation else { continue };
        let key = Key { variant: &ablation.of, ..without.key };
        if let Some(with) = results.iter().find(|score| score.key == key) {
            patterns.push(&*ablation.pattern);
            pairs.push((without, with));
        }
    }
    let tokens = |case| prompt_tokens(measured_usage(case));
    let worth = |(at, comparison)| {
        let (without, with): Pair<'_, 'a> = pairs[at];
        let growth = shared((without, with)).filter_map(|[a, b]| Some(tokens(b)? - tokens(a)?));
        PatternWorth {
            pattern: patterns[at],
            comparison,
            prompt_tokens: mean(growth),
            latency_ms: with.latency_ms.p50.zip(without.latency_ms.p50).map(|(a, b)| a - b),
            under_load: with.under_load || without.under_load,
            absent: with.row.variant.tools == without.row.variant.tools,
        }
    };
    of_variants(&pairs).into_iter().enumerate().map(worth).collect()
}

pub fn rankings<'a>(results: &[Score<'a>], models: &[ModelFacts<'a>]) -> Vec<Ranking<'a>> {
    let mut fields: IndexMap<(&str, &str), Vec<&Score<'a>>> = IndexMap::new();
    for score in results.iter().filter(|score| !score.is_ablation()) {
        fields.entry((score.key.scenario, score.key.variant)).or_default().push(score);
    }
    fields.retain(|_, field| field.len() > 1);
    let mut pairs = Vec::new();
    for field in fields.values_mut() {
        let rate = |score: &Score<'_>| score.pass_rate.unwrap_or(-1.0);
        let time = |score: &Score<'_>| score.latency_ms.p50.unwrap_or(f64::INFINITY);
        field.sort_by(|a, b| rate(b).total_cmp(&rate(a)).then(time(a).total_cmp(&time(b))));
        for (at, &higher) in field.iter().enumerate() {
            pairs.extend(field[at + 1..].iter().map(|&lower| (lower, higher)));
        }
    }
    let mut gaps = pairs.iter().zip(test(&pairs)).map(|((from, to), paired)| ModelGap {
        from: from.key.model,
        to: to.key.model,
        paired,
    });
    let rank = |((scenario, variant), field): (_, Vec<&Score<'a>>)| {
        let pairs: Vec<_> = gaps.by_ref().take(field.len() * (field.len() - 1) / 2).collect();
        let models = field.iter().map(|score| ranked(score, &pairs, models)).collect();
        Ranking { scenario, variant, models, pairs }
    };
    fields.into_iter().map(rank).collect()
}

fn ranked<'a>(score: &Score<'a>, gaps: &[ModelGap<'a>], models: &[ModelFacts<'a>]) -> Ranked<'a> {
    let model = score.key.model;
    let beaten = |gap: &ModelGap<'a>| match gap.paired.verdict {
        Finding::Better if gap.to == model => Some(gap.from),
        // Possible where two models ran different cases.
        Finding::Worse if gap.from == model => Some(gap.to),
        _ => None,
    };
    Ranked {
        model,
        pass_rate: score.pass_rate,
        interval: score.interval,
        latency_ms: score.latency_ms,
        under_load: score.under_load,
        load_ms: models.iter().find(|facts| facts.info.label == model).and_then(|f| f.load_ms),
        size_bytes: score.row.model.size_bytes,
        ahead_of: gaps.iter().filter_map(beaten).collect(),
    }
}
