//! Variants against their reference, and patterns against their removal. Each of the two is one
//! family for Holm's correction.

use serde::Serialize;

use super::score::{mean, measured_usage, prompt_tokens};
use super::{Key, Score, unlike};
use crate::record::CaseTrials;
use crate::stats::{Paired, Tally, Test, compare_by, tally};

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

pub type Pair<'s, 'a> = (&'s Score<'a>, &'s Score<'a>);

fn shared<'a>((from, to): Pair<'_, 'a>) -> impl Iterator<Item = [&'a CaseTrials<'a>; 2]> {
    let both = from.row.cases.iter().filter_map(|(id, case)| Some([case, to.row.cases.get(id)?]));
    both.filter(|[a, b]| a.case.is_same(b.case))
}

/// A pair that comes with a reason is not compared, and is no part of the family.
pub fn test(pairs: &[Pair<'_, '_>], reasons: Vec<Option<String>>) -> Vec<Paired> {
    test_on(pairs, reasons, |[a, b]| (tally(&a.trials), tally(&b.trials)))
}

/// The same, for another outcome of a case than its passes.
pub fn test_on(
    pairs: &[Pair<'_, '_>],
    reasons: Vec<Option<String>>,
    tallies: fn([&CaseTrials<'_>; 2]) -> (Tally, Tally),
) -> Vec<Paired> {
    let looks = pairs.iter().flat_map(|(from, to)| [from.row.until_sure, to.row.until_sure]);
    let kind =
        looks.max().flatten().map_or(Test::Once, |comparisons| Test::UntilSure { comparisons });
    let alike = pairs.iter().zip(&reasons).filter(|(_, reason)| reason.is_none());
    let mut tested =
        compare_by(kind, alike.map(|(&pair, _)| shared(pair).map(tallies).collect())).into_iter();
    let next = |reason: Option<String>| reason.map(Paired::not_compared).or_else(|| tested.next());
    reasons.into_iter().filter_map(next).collect()
}

fn of_variants<'a>(
    pairs: &[Pair<'_, 'a>],
    also: impl Fn(Pair<'_, 'a>) -> Option<String>,
) -> Vec<Comparison<'a>> {
    let name = |((from, to), paired): (&Pair<'_, 'a>, Paired)| {
        let Key { scenario, model, variant } = to.key;
        Comparison { scenario, model, from: from.key.variant, to: variant, paired }
    };
    let reason = |&pair: &Pair<'_, 'a>| unlike::of_variants(pair.0.row, pair.1.row).or(also(pair));
    pairs.iter().zip(test(pairs, pairs.iter().map(reason).collect())).map(name).collect()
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
    of_variants(&pairs, |_| None)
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
    let worth = |(at, comparison): (usize, Comparison<'a>)| {
        let pair @ (without, with) = pairs[at];
        let compared = comparison.paired.reason.is_none();
        let latencies = with.latency_ms.p50.zip(without.latency_ms.p50).filter(|_| compared);
        PatternWorth {
            pattern: patterns[at],
            comparison,
            prompt_tokens: growth(pair),
            latency_ms: latencies.map(|(with, without)| with - without),
            under_load: with.under_load || without.under_load,
            absent: is_absent(pair),
        }
    };
    of_variants(&pairs, unseen).into_iter().enumerate().map(worth).collect()
}

fn growth(pair: Pair<'_, '_>) -> Option<f64> {
    let tokens = |case| prompt_tokens(measured_usage(case));
    mean(shared(pair).filter_map(|[a, b]| Some(tokens(b)? - tokens(a)?)))
}

fn is_absent((without, with): Pair<'_, '_>) -> bool {
    with.row.variant.tools == without.row.variant.tools && !unlike::has_own_tools(with.row)
}

/// Why a removal measured nothing. Any backend's template may leave a part of a tool out.
fn unseen(pair: Pair<'_, '_>) -> Option<String> {
    let unmoved = || shared(pair).all(|[a, b]| tally(&a.trials) == tally(&b.trials));
    if is_absent(pair) {
        Some("the variant's tools have none to remove".to_owned())
    } else {
        let why = "they add no token and move no case, so they do not reach the model";
        (growth(pair) == Some(0.0) && unmoved()).then(|| why.to_owned())
    }
}
