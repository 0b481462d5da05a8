//! What is wrong in one failed trial. Start from [`FailedTrial::signs`].

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::{Kind, Origin};
use crate::agent::{ResultStatus, Turn};
use crate::grade::{Confusion, Failure, Reason};
use crate::model::{Call, Role, ToolSpec, schema};
use crate::record::{CaseTrials, Row, Transcript};
use crate::scenario::stored_matcher;
use crate::text;
use crate::tools::fixture::PROJECT;

/// One thing that is wrong in one trial.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Sign {
    pub kind: Kind,
    /// The argument, or the tool that was expected.
    pub about: Option<String>,
    pub tool: Option<String>,
    /// As JSON.
    pub value: Option<String>,
    pub origin: Option<Origin>,
    /// The right value is one that the system prompt gives.
    pub is_given: bool,
    /// The case does not say which value is right.
    pub is_unchecked: bool,
}

impl Sign {
    fn new(kind: Kind, about: Option<&str>, tool: Option<&str>) -> Self {
        let [about, tool] = [about, tool].map(|it| it.map(str::to_owned));
        Self { kind, about, tool, value: None, origin: None, is_given: false, is_unchecked: false }
    }
}

pub struct FailedTrial<'t> {
    pub row: &'t Row<'t>,
    /// Each tool with its plain schema.
    pub shown: &'t [(&'t ToolSpec, Value)],
    pub case: &'t CaseTrials<'t>,
    pub transcript: &'t Transcript,
}

impl FailedTrial<'_> {
    pub fn signs(&self, failure: &Failure) -> BTreeSet<Sign> {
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
        if failure.reason == Reason::WrongAnswer && had_the_answer(turns, &step["answer"]) {
            return [Sign::new(Kind::WrongAnswer, None, None)].into();
        }
        let routed = turns.iter().flat_map(|turn| turn.routed.iter().flatten());
        let called = Vec::from_iter(routed.map(|it| it.tool.as_str()));
        let solution = step["solution"].as_array().into_iter().flatten();
        let solution = Vec::from_iter(solution.filter_map(|call| call["tool"].as_str()));
        // The grader lets a question take any route, and then only finds the answer wrong.
        let confusion = failure
            .confusion
            .as_deref()
            .cloned()
            .or_else(|| Confusion::between(&solution, &called));
        let mut signs = BTreeSet::from_iter(
            confusion.map(|it| Sign::new(Kind::WrongTool, Some(&it.expected), Some(&it.called))),
        );
        for turn in turns {
            for (at, call) in turn.reply.calls.iter().enumerate() {
                let tool = self.tool(call);
                if turn.routed.get(at).is_some_and(Option::is_none) {
                    signs.insert(Sign::new(Kind::UnknownTool, None, Some(tool)));
                    continue;
                }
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
        let made = Vec::from_iter(turns.iter().flat_map(|turn| &turn.reply.calls));
        let shows_no_cause = signs.iter().all(|sign| sign.is_unchecked)
            && solution.iter().all(|tool| called.contains(tool));
        let (kind, tools) = match failure.reason {
            Reason::NoCall if made.is_empty() => (Kind::NoCall, vec![None]),
            Reason::WrongState | Reason::WrongAnswer if made.is_empty() && !wanted.is_empty() => {
                (Kind::NoCall, vec![None])
            }
            Reason::WrongResult | Reason::ToolError if shows_no_cause => {
                let tools = made.iter().map(|call| self.tool(call));
                let checked = tools.filter(|tool| wanted.iter().any(|it| it["tool"] == *tool));
                (Kind::WrongResult, checked.map(Some).collect())
            }
            Reason::WrongAnswer if shows_no_cause => (Kind::WrongAnswer, vec![None]),
            // A backend may leave such a call as text.
            Reason::UnknownTool => (Kind::UnknownTool, vec![None]),
            _ => return signs,
        };
        signs.extend(tools.into_iter().map(|tool| Sign::new(kind, None, tool)));
        signs
    }

    /// By the server's name.
    fn tool<'c>(&'c self, call: &'c Call) -> &'c str {
        self.row.variant.calls.get(&call.name).unwrap_or(&call.name)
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

/// Whether a result held what the answer was to say, by whatever route.
fn had_the_answer(turns: &[Turn], answer: &Value) -> bool {
    let mut results = turns.iter().flat_map(|turn| &turn.results);
    let matcher = stored_matcher(answer).filter(|_| !answer.is_null());
    matcher.is_some_and(|it| {
        results.any(|result| {
            result.status == ResultStatus::Ok && it.accepts_output(result.own_text(), None)
        })
    })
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
