//! What went wrong, counted: failures by reason, tools called in place of others, and errors.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::Key;
use crate::grade::{Failure, Reason, Verdict};
use crate::record::{Row, Trial};

#[derive(Serialize)]
pub struct FailureCount<'a> {
    pub reason: Reason,
    pub trials: usize,
    /// The shortest case with the commonest detail of this reason.
    pub example: Example<'a>,
}

#[derive(Serialize)]
pub struct Example<'a> {
    pub case: &'a str,
    pub prompt: String,
    pub detail: &'a str,
}

#[derive(Serialize)]
pub struct ConfusionCount<'a> {
    #[serde(flatten)]
    pub key: Key<'a>,
    pub expected: &'a str,
    pub called: &'a str,
    pub trials: usize,
}

#[derive(Serialize)]
pub struct ErrorCount<'a> {
    pub model: &'a str,
    pub detail: &'a str,
    pub trials: usize,
}

/// Equal counts come in the order of their items.
fn commonest_first<T: Ord>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_insert(0) += 1;
    }
    let mut counts: Vec<(T, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| Reverse(*count));
    counts
}

fn failed<'a>(row: &Row<'a>) -> impl Iterator<Item = (&'a Trial, &'a Failure)> {
    row.entries().filter_map(|entry| match &entry.trial.verdict {
        Verdict::Fail(failure) => Some((entry.trial, failure)),
        _ => None,
    })
}

pub fn by_reason<'a>(row: &Row<'a>) -> Vec<FailureCount<'a>> {
    let count = |(reason, trials)| {
        let alike = || failed(row).filter(|(_, failure)| failure.reason == reason);
        let detail = commonest_first(alike().map(|(_, failure)| &*failure.detail)).first()?.0;
        let same = alike().filter(|(_, failure)| failure.detail == detail);
        let length = |id: &str| row.cases.get(id).map(|of| of.case.input.get().len());
        let trials_by_length = same.map(|(t, _)| (length(&t.case), &*t.case, t.paraphrase));
        let (_, case, paraphrase) = trials_by_length.min()?;
        let prompt = row.cases.get(case)?.case.prompt(paraphrase);
        Some(FailureCount { reason, trials, example: Example { case, prompt, detail } })
    };
    let reasons = commonest_first(failed(row).map(|(_, failure)| failure.reason));
    reasons.into_iter().filter_map(count).collect()
}

pub fn confusions<'a>(row: &Row<'a>) -> Vec<ConfusionCount<'a>> {
    let pairs = failed(row).filter_map(|(_, failure)| failure.confusion.as_deref());
    let counts = commonest_first(pairs.map(|pair| (&*pair.expected, &*pair.called)));
    let key = Key::of(row);
    let count = |((expected, called), trials)| ConfusionCount { key, expected, called, trials };
    counts.into_iter().map(count).collect()
}

pub fn errors<'a>(rows: &[&Row<'a>]) -> Vec<ErrorCount<'a>> {
    let trials = rows.iter().flat_map(|row| row.entries()).map(|entry| entry.trial);
    let errors = trials.filter_map(|trial| match &trial.verdict {
        Verdict::Error { detail } => Some((&*trial.model, &**detail)),
        _ => None,
    });
    let count = |((model, detail), trials)| ErrorCount { model, detail, trials };
    commonest_first(errors).into_iter().map(count).collect()
}
