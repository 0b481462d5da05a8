//! Why a variant fails, from its failed transcripts alone. Start from [`of`].

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::{Map, Value};

use super::Key;
use crate::grade::{Failure, Reason, Verdict};
use crate::model::{Call, Role, ToolSpec, schema};
use crate::record::{CaseTrials, Row, Transcript};
use crate::scenario::stored_matcher;
use crate::text;
use crate::tools::fixture::PROJECT;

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
    /// The tool that should have been.
    pub expected: Option<String>,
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

/// One thing that is wrong in one trial.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sign {
    kind: Kind,
    /// The argument, or the tool that was expected.
    about: Option<String>,
    tool: Option<String>,
    /// As JSON.
    value: Option<String>,
    origin: Option<Origin>,
    /// The right value is one that the system prompt gives.
    is_given: bool,
    /// The case does not say which value is right.
    is_unchecked: bool,
}

impl Sign {
    fn new(kind: Kind, about: Option<&str>, tool: Option<&str>) -> Self {
        let [about, tool] = [about, tool].map(|it| it.map(str::to_owned));
        Self { kind, about, tool, value: None, origin: None, is_given: false, is_unchecked: false }
    }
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
            let pair = sign.tool.clone().filter(|_| sign.kind == Kind::WrongTool);
            found.entry((sign.kind, sign.about.clone(), pair)).or_default().push((number, sign));
        }
    }
    let mut findings = Vec::from_iter(
        found.into_iter().filter_map(|((kind, about, _), signs)| finding(row, kind, about, &signs)),
    );
    findings.sort_by_key(|finding| Reverse(finding.trials + finding.unchecked_trials));
    findings
}

fn finding<'a>(
    row: &Row<'a>,
    kind: Kind,
    about: Option<String>,
    signs: &[(usize, Sign)],
) -> Option<Finding<'a>> {
    let trials = |holds: &dyn Fn(&Sign) -> bool| {
        BTreeSet::from_iter(signs.iter().filter(|it| holds(&it.1)).map(|it| it.0))
    };
    let sure = || signs.iter().map(|(_, sign)| sign).filter(|sign| !sign.is_unchecked);
    let all = trials(&|sign| !sign.is_unchecked);
    let mut values = BTreeMap::<_, BTreeSet<usize>>::new();
    for (trial, sign) in signs.iter().filter(|(_, sign)| !sign.is_unchecked) {
        sign.value.iter().for_each(|value| _ = values.entry(value).or_default().insert(*trial));
    }
    let (value, value_trials) =
        values.into_iter().min_by_key(|(_, trials)| Reverse(trials.len())).unzip();
    let copied_from = sure()
        .filter(|sign| value.is_some() && sign.value.as_ref() == value)
        .map(|sign| sign.origin)
        .min()
        .flatten();
    let is_given = sure().filter(|sign| sign.is_given).count() * 2 > sure().count();
    let key = match (kind, copied_from) {
        (Kind::WrongValue | Kind::MissingArgument, _) if is_given => "fixed",
        (Kind::WrongValue, Some(Origin::SystemPrompt)) => "system",
        (Kind::WrongValue, Some(Origin::Shots)) | (Kind::NoCall, _) => "shots",
        (Kind::WrongValue, Some(Origin::Description)) | (Kind::WrongTool, _) => "description",
        (Kind::WrongValue | Kind::MissingArgument, _) => "examples",
        (Kind::WrongShape, _) => "flatten",
        (Kind::InventedArgument, _) => "rename",
        (Kind::UnaskedOption, _) => "omit",
        (Kind::UnwantedCall, _) => "does_not",
    };
    let (expected, argument) = if kind == Kind::WrongTool { (about, None) } else { (None, about) };
    (!all.is_empty()).then(|| Finding {
        row: Key::of(row),
        kind,
        trials: all.len(),
        tools: sure().filter_map(|sign| sign.tool.clone()).collect(),
        expected,
        argument,
        value: value.and_then(|json| serde_json::from_str(json).ok()),
        value_trials: value_trials.map_or(0, |trials| trials.len()),
        unchecked_trials: trials(&|sign| sign.is_unchecked && sign.value.as_ref() == value)
            .difference(&all)
            .count(),
        copied_from,
        key,
        places: all,
    })
}

struct FailedTrial<'t> {
    row: &'t Row<'t>,
    /// Each tool with its plain schema.
    shown: &'t [(&'t ToolSpec, Value)],
    case: &'t CaseTrials<'t>,
    transcript: &'t Transcript,
}

impl FailedTrial<'_> {
    fn signs(&self, failure: &Failure) -> BTreeSet<Sign> {
        let step = self
            .case
            .case
            .read_steps()
            .into_iter()
            .nth(self.transcript.follow_ups.len())
            .unwrap_or_default();
        let wanted =
            step["solution"].as_array().or(step["calls"].as_array()).map_or(&[][..], Vec::as_slice);
        let turns = self.transcript.steps().last().unwrap_or_default();
        let mut signs = BTreeSet::from_iter(
            failure
                .confusion
                .iter()
                .map(|it| Sign::new(Kind::WrongTool, Some(&it.expected), Some(&it.called))),
        );
        for turn in turns {
            for (at, call) in turn.reply.calls.iter().enumerate() {
                let tool = self.row.variant.calls.get(&call.name).unwrap_or(&call.name);
                if wanted.is_empty() && failure.reason == Reason::UnwantedCall {
                    signs.insert(Sign::new(Kind::UnwantedCall, None, Some(tool)));
                    continue;
                }
                let real = turn
                    .routed
                    .get(at)
                    .and_then(Option::as_ref)
                    .map_or(&call.arguments, |it| &it.arguments);
                self.check_form(call, tool, wanted, &mut signs);
                self.check_values(real, tool, wanted, step["solution"].is_array(), &mut signs);
            }
        }
        let is_silent = turns.iter().all(|turn| turn.reply.calls.is_empty());
        if is_silent
            && (failure.reason == Reason::NoCall
                || failure.reason == Reason::WrongState && !wanted.is_empty())
        {
            signs.insert(Sign::new(Kind::NoCall, None, None));
        }
        signs
    }

    fn schema(&self, is_it: impl Fn(&str) -> bool) -> Option<&Value> {
        self.shown
            .iter()
            .find(|(spec, _)| is_it(&spec.name))
            .map(|(_, schema)| schema)
            .filter(|_| !self.case.case.describes_tools())
    }

    /// Against the schema that the model was shown.
    fn check_form(&self, call: &Call, tool: &str, wanted: &[Value], signs: &mut BTreeSet<Sign>) {
        let Some(schema) = self.schema(|name| name == call.name) else { return };
        let required =
            schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        for name in required.filter(|name| call.arguments.get(*name).is_none_or(Value::is_null)) {
            let is_given = wanted.iter().any(|it| self.is_given(&it["args"][name]));
            signs.insert(Sign {
                is_given,
                ..Sign::new(Kind::MissingArgument, Some(name), Some(tool))
            });
        }
        for (name, value) in &call.arguments {
            let of = &schema["properties"][name];
            let is_nested = of["properties"].is_object() || of["items"]["properties"].is_object();
            if of.is_null()
                && schema["properties"].is_object()
                && schema["additionalProperties"] != true
            {
                signs.insert(Sign::new(Kind::InventedArgument, Some(name), Some(tool)));
            } else if is_nested
                && !value.is_null()
                && jsonschema::validator_for(of).is_ok_and(|it| !it.is_valid(value))
            {
                signs.insert(Sign::new(Kind::WrongShape, Some(name), Some(tool)));
            }
        }
    }

    /// Against the expected calls of that tool, or else those that have an argument of that name.
    fn check_values(
        &self,
        arguments: &Map<String, Value>,
        tool: &str,
        wanted: &[Value],
        are_values: bool,
        signs: &mut BTreeSet<Sign>,
    ) {
        let has_own = wanted.iter().any(|it| it["tool"] == tool);
        let wanted = Vec::from_iter(wanted.iter().filter(|it| !has_own || it["tool"] == tool));
        for (name, value) in arguments.iter().filter(|(_, value)| !value.is_null()) {
            let right = Vec::from_iter(wanted.iter().filter_map(|it| it["args"].get(name)));
            let is_met = |right: &&Value| match are_values {
                true => is_same(right, value),
                false => {
                    text::of_value(right) == text::of_value(value)
                        || stored_matcher(right).is_none_or(|it| it.accepts(Some(value)))
                }
            };
            if right.iter().any(is_met) {
                continue;
            }
            let schema = self.schema(|name| name == tool).unwrap_or(&Value::Null);
            let is_required = schema::is_required(schema, name);
            let of = &schema["properties"][name];
            let is_unasked =
                right.is_empty() && are_values && has_own && !of.is_null() && !is_required;
            if is_unasked && of["default"] == *value {
                continue;
            }
            signs.insert(Sign {
                value: Some(value.to_string()),
                origin: self.origin(value),
                is_given: right.iter().any(|it| self.is_given(it)),
                is_unchecked: right.is_empty() && !is_unasked,
                ..Sign::new(
                    if is_unasked { Kind::UnaskedOption } else { Kind::WrongValue },
                    Some(name),
                    Some(tool),
                )
            });
        }
    }

    fn is_given(&self, value: &Value) -> bool {
        self.row
            .variant
            .system
            .as_deref()
            .is_some_and(|system| value.as_str().is_some_and(|it| holds(system, it)))
    }

    /// The request comes first, since that is where a value should be taken from.
    fn origin(&self, value: &Value) -> Option<Origin> {
        let (variant, value) = (self.row.variant, value.as_str()?);
        let own = self
            .transcript
            .opening
            .iter()
            .filter(|it| it.role == Role::User && !variant.shots.contains(it));
        let mut asked = own.chain(self.transcript.follow_ups.iter().map(|it| &it.message));
        match () {
            () if asked.any(|message| holds(&message.content, value)) => Some(Origin::Request),
            () if variant.system.as_deref().is_some_and(|it| holds(it, value)) => {
                Some(Origin::SystemPrompt)
            }
            () if variant.shots_as_text().is_some_and(|it| holds(&it, value)) => {
                Some(Origin::Shots)
            }
            () if variant.tools.iter().any(|it| {
                holds(&it.description, value) || holds(&it.parameters.to_string(), value)
            }) =>
            {
                Some(Origin::Description)
            }
            () => None,
        }
    }
}

/// A path may start from the fixture's folder.
fn is_same(right: &Value, made: &Value) -> bool {
    let inside = |path: &str| {
        let rest = path
            .strip_prefix(PROJECT)
            .filter(|rest| rest.is_empty() || rest.starts_with('/'))
            .map(|rest| format!(".{rest}"));
        format!("{}/", rest.as_deref().unwrap_or(path).trim_end_matches('/'))
            .trim_start_matches("./")
            .to_owned()
    };
    match (right, made) {
        (Value::String(right), Value::String(made)) => inside(right) == inside(made),
        (Value::Array(right), Value::Array(made)) => {
            right.len() == made.len()
                && right.iter().all(|it| made.iter().any(|other| is_same(it, other)))
        }
        (Value::Object(right), Value::Object(_)) => {
            right.iter().all(|(name, it)| is_same(it, &made[name]))
        }
        _ => right == made || right.as_f64().is_some_and(|it| Some(it) == made.as_f64()),
    }
}

/// As a whole: between quotes, or as a word or words.
fn holds(text: &str, value: &str) -> bool {
    let is_quote = |c: char| "\"'`“”".contains(c);
    !value.is_empty()
        && text.match_indices(value).any(|(at, _)| {
            let (before, after) = (&text[..at], &text[at + value.len()..]);
            let ends = after
                .trim_start_matches(['.', ',', ';', ':', '?', '!', ')'])
                .chars()
                .next()
                .is_none_or(char::is_whitespace);
            before.ends_with(is_quote) && after.starts_with(is_quote)
                || value.contains(char::is_alphanumeric)
                    && ends
                    && before.chars().next_back().is_none_or(char::is_whitespace)
        })
}
