//! Why a variant fails, from its failed transcripts alone. Start from [`of`].

mod signs;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;

use super::Key;
use crate::grade::Verdict;
use crate::model::schema;
use crate::record::Row;
use signs::{FailedTrial, Sign};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    WrongTool,
    WrongValue,
    MissingArgument,
    WrongShape,
    InventedArgument,
    UnaskedOption,
    NoCall,
    UnwantedCall,
    UnknownTool,
    WrongResult,
    WrongAnswer,
}

impl Kind {
    /// It has a finding for each tool that was called, and the others one for each argument.
    fn is_about_a_tool(self) -> bool {
        matches!(self, Self::WrongTool | Self::WrongResult)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    SystemPrompt,
    Shots,
    Description,
    Request,
}

#[derive(Serialize)]
pub struct Finding<'a> {
    #[serde(flatten)]
    pub row: Key<'a>,
    pub kind: Kind,
    /// The failed trials that show it. One trial may show several findings.
    pub trials: usize,
    /// The tools that were called, by the server's names.
    pub tools: BTreeSet<String>,
    /// The tool that most often should have been, and in how many of `trials`.
    pub expected: Option<String>,
    pub expected_trials: usize,
    pub argument: Option<String>,
    /// The commonest wrong value, and how many of `trials` have it.
    pub value: Option<Value>,
    pub value_trials: usize,
    /// Further failed trials that sent this value, and whose case does not say which is right.
    pub unchecked_trials: usize,
    pub copied_from: Option<Origin>,
    /// The variant's key that would address it.
    pub key: &'static str,
    /// The places of `trials` in the row.
    #[serde(skip)]
    pub places: BTreeSet<usize>,
}

/// The commonest first.
pub fn of<'a>(row: &Row<'a>) -> Vec<Finding<'a>> {
    let shown = Vec::from_iter(
        row.variant.tools.iter().map(|spec| (spec, schema::plain(&spec.parameters).0)),
    );
    let mut found = BTreeMap::<_, Vec<(usize, Sign)>>::new();
    let trials =
        row.cases.values().flat_map(|case| case.trials.iter().map(move |entry| (case, entry)));
    for (number, (case, entry)) in trials.enumerate() {
        let Verdict::Fail(failure) = &entry.trial.verdict else { continue };
        let Ok(transcript) = entry.transcript() else { continue };
        for sign in
            (FailedTrial { row, shown: &shown, case, transcript: &transcript }).signs(failure)
        {
            let subject = if sign.kind.is_about_a_tool() { &sign.tool } else { &sign.about };
            found.entry((sign.kind, subject.clone())).or_default().push((number, sign));
        }
    }
    let mut findings = Vec::from_iter(
        found
            .into_iter()
            .filter_map(|((kind, subject), signs)| finding(row, kind, subject, &signs)),
    );
    findings.sort_by_key(|finding| Reverse(finding.trials + finding.unchecked_trials));
    findings
}

/// The `part` that the most trials are sure to have, and their number.
fn commonest(
    signs: &[(usize, Sign)],
    part: impl Fn(&Sign) -> Option<&String>,
) -> Option<(&String, usize)> {
    let mut trials = BTreeMap::<_, BTreeSet<usize>>::new();
    for (trial, sign) in signs.iter().filter(|(_, sign)| !sign.is_unchecked) {
        if let Some(part) = part(sign) {
            trials.entry(part).or_default().insert(*trial);
        }
    }
    trials.into_iter().map(|(part, trials)| (part, trials.len())).min_by_key(|it| Reverse(it.1))
}

fn finding<'a>(
    row: &Row<'a>,
    kind: Kind,
    subject: Option<String>,
    signs: &[(usize, Sign)],
) -> Option<Finding<'a>> {
    let trials = |holds: &dyn Fn(&Sign) -> bool| {
        BTreeSet::from_iter(signs.iter().filter(|it| holds(&it.1)).map(|it| it.0))
    };
    let sure = || signs.iter().map(|(_, sign)| sign).filter(|sign| !sign.is_unchecked);
    let all = trials(&|sign| !sign.is_unchecked);
    let (value, value_trials) = commonest(signs, |sign| sign.value.as_ref()).unzip();
    let (expected, expected_trials) =
        commonest(signs, |sign| sign.about.as_ref().filter(|_| kind == Kind::WrongTool)).unzip();
    let copied_from = sure()
        .filter(|sign| value.is_some() && sign.value.as_ref() == value)
        .map(|sign| sign.origin)
        .min()
        .flatten();
    let is_given = sure().filter(|sign| sign.is_given).count() * 2 > sure().count();
    let key = match (kind, copied_from) {
        (Kind::WrongValue | Kind::MissingArgument, _) if is_given => "fixed",
        (Kind::WrongValue, Some(Origin::SystemPrompt)) | (Kind::WrongAnswer, _) => "system",
        (Kind::WrongValue, Some(Origin::Shots)) | (Kind::NoCall, _) => "shots",
        (Kind::WrongValue, Some(Origin::Description)) | (Kind::WrongTool, _) => "description",
        (Kind::WrongValue | Kind::MissingArgument | Kind::WrongResult, _) => "examples",
        (Kind::WrongShape, _) => "flatten",
        (Kind::InventedArgument, _) => "rename",
        (Kind::UnaskedOption, _) => "omit",
        (Kind::UnwantedCall, _) => "does_not",
        (Kind::UnknownTool, _) => "calls",
    };
    (!all.is_empty()).then(|| Finding {
        row: Key::of(row),
        kind,
        trials: all.len(),
        tools: sure().filter_map(|sign| sign.tool.clone()).collect(),
        expected: expected.cloned(),
        expected_trials: expected_trials.unwrap_or(0),
        argument: subject.filter(|_| !kind.is_about_a_tool()),
        value: value.and_then(|json| serde_json::from_str(json).ok()),
        value_trials: value_trials.unwrap_or(0),
        unchecked_trials: trials(&|sign| sign.is_unchecked && sign.value.as_ref() == value)
            .difference(&all)
            .count(),
        copied_from,
        key,
        places: all,
    })
}
