//! One case: its prompts and its expectation.

use anyhow::Result;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

use super::grading::{check_expect, check_settings};
use super::lenient::{Flag, List, Text};
use super::matcher::Matchers;
use super::source::Place;
use super::variant::{Patches, patches};
use super::wire::{self, Speaker};
use super::yaml::typed;
use crate::grade::{Expectation, ExpectedCall, Grading, Never, SameRows};
use crate::model::{Message, Role};

const MOST_TURNS: usize = 100;

#[derive(Clone, Debug)]
pub struct Case {
    pub id: String,
    pub place: Place,
    pub tags: Vec<String>,
    pub required: bool,
    /// What comes before the user's last message.
    history: Vec<Message>,
    /// The user's last message, then its paraphrases.
    pub prompts: Vec<String>,
    /// Whose `prompts` are: the user's, except that BFCL's questions may end with anyone's message.
    speaker: Role,
    pub tools: Patches,
    pub expect: Expectation,
    /// What the case asks and expects, as written but with sorted keys.
    pub written_input: Box<RawValue>,
    pub written_expect: Box<RawValue>,
}

/// What a case takes from its scenario.
pub struct Defaults {
    pub grading: Grading,
    pub max_turns: Option<usize>,
    pub validate: bool,
}

pub fn check_turns(turns: Option<usize>, place: &Place) -> Result<Option<usize>> {
    if turns.is_some_and(|turns| !(1..=MOST_TURNS).contains(&turns)) {
        return Err(place
            .key("max_turns")
            .error(format_args!("`max_turns` runs from 1 to {MOST_TURNS}")));
    }
    Ok(turns)
}

fn is_on(flag: Option<Flag>) -> bool {
    flag.is_some_and(|flag| flag.0)
}

fn strings(list: Option<List<Text>>) -> Vec<String> {
    list.unwrap_or_default().strings()
}

impl Case {
    pub fn read(
        mut value: Value,
        place: Place,
        defaults: &Defaults,
        matchers: &mut Matchers,
    ) -> Result<Self> {
        let case: wire::Case = typed(&value, &place)?;
        if case.id.0.trim().is_empty() {
            return Err(place.key("id").key_error("`id` is empty"));
        }
        let grading = defaults.grading;
        check_settings(grading, &value, &place)?;
        let mut history = conversation(case.prompt, case.messages, grading, &place)?;
        let speaker = history.last().map_or(Role::User, |last| last.role);
        let mut prompts = Vec::from_iter(history.pop().map(|last| last.content));
        prompts.extend(strings(case.paraphrases));
        if grading == Grading::Default && prompts.iter().any(|prompt| prompt.trim().is_empty()) {
            return Err(place.error("a prompt of this case is empty"));
        }

        let mut expect =
            expectation(case.expect, &value["expect"], &place.key("expect"), grading, matchers)?;
        let for_answer = usize::from(expect.answer.is_some() || expect.never.is_some());
        let usual = if grading == Grading::Bfcl { 1 } else { expect.calls.len() + 2 + for_answer };
        expect.max_turns =
            check_turns(case.max_turns, &place)?.or(defaults.max_turns).unwrap_or(usual);
        expect.validate = case.validate.map_or(defaults.validate, |flag| flag.0);

        let mut written = value["expect"].take();
        written["max_turns"] = expect.max_turns.into();
        if !expect.validate {
            written["validate"] = false.into();
        }
        if grading == Grading::Bfcl {
            written["grading"] = "bfcl".into();
        }
        written.sort_all_objects();
        let part = |key: &str| Some((key.to_owned(), value.get(key)?.clone()));
        let input: Map<_, _> =
            ["prompt", "paraphrases", "messages", "tools"].into_iter().filter_map(part).collect();
        let mut tags = strings(case.tags);
        let mut seen = std::collections::HashSet::new();
        tags.retain(|tag| seen.insert(tag.clone()));
        Ok(Self {
            id: case.id.0,
            tags,
            required: is_on(case.required),
            history,
            prompts,
            speaker,
            tools: patches(case.tools, &place),
            place,
            expect,
            written_input: to_raw_value(&input)?,
            written_expect: to_raw_value(&written)?,
        })
    }

    /// The messages of the first request. A case's own system message follows the variant's.
    pub fn opening(&self, system: Option<&str>, paraphrase: usize) -> Vec<Message> {
        let mut messages = self.history.clone();
        messages.push(Message::new(self.speaker, &self.prompts[paraphrase]));
        match (system, messages.first_mut()) {
            (Some(system), Some(own)) if own.role == Role::System => {
                own.content = format!("{system}\n\n{}", own.content)
            }
            (Some(system), _) => messages.insert(0, Message::new(Role::System, system)),
            (None, _) => {}
        }
        messages
    }
}

fn conversation(
    prompt: Option<Text>,
    messages: Option<Vec<wire::Message>>,
    grading: Grading,
    place: &Place,
) -> Result<Vec<Message>> {
    let message = |message: wire::Message| {
        let role = match message.role {
            Speaker::System => Role::System,
            Speaker::User => Role::User,
            Speaker::Assistant => Role::Assistant,
        };
        Message::new(role, message.content.0)
    };
    let may_end =
        |last: &wire::Message| grading == Grading::Bfcl || matches!(last.role, Speaker::User);
    match (prompt, messages) {
        (Some(prompt), None) => Ok(vec![Message::new(Role::User, prompt.0)]),
        (None, Some(messages)) if messages.last().is_some_and(may_end) => {
            Ok(messages.into_iter().map(message).collect())
        }
        (None, Some(_)) => {
            Err(place.key("messages").key_error("`messages` must end with one from the user"))
        }
        (Some(_), Some(_)) => {
            Err(place.key("messages").key_error("give `prompt` or `messages`, not both"))
        }
        (None, None) => Err(place.error("`prompt` is missing")),
    }
}

fn expectation(
    expect: wire::Expect,
    written: &Value,
    place: &Place,
    grading: Grading,
    matchers: &mut Matchers,
) -> Result<Expectation> {
    check_expect(grading, written, place)?;
    let any_call = is_on(expect.any_call);
    if !any_call && expect.calls.is_none() && expect.answer.is_none() && expect.never.is_none() {
        return Err(place.key_error(
            "`expect` needs `calls`; write `calls: []` where no tool should be called",
        ));
    }
    refuse_blank(written, &["answer", "never"], place)?;
    let call = |(at, call)| {
        expected_call(call, &written["calls"][at], &place.key("calls").index(at), matchers)
    };
    let calls = expect
        .calls
        .unwrap_or_default()
        .0
        .into_iter()
        .enumerate()
        .map(call)
        .collect::<Result<_>>()?;
    let mut optional = |value: Option<Value>, place: Place| {
        value.map(|value| matchers.read(&value, &place)).transpose()
    };
    let answer = optional(expect.answer, place.key("answer"))?;
    let never = match expect.never {
        None => None,
        Some(never) => {
            let place = place.key("never");
            let (tools, answer) =
                (strings(never.tools), optional(never.answer, place.key("answer"))?);
            if tools.is_empty() && answer.is_none() {
                return Err(place.key_error("`never` needs `tools` or `answer`"));
            }
            Some(Never { tools, answer, payload: optional(never.payload, place.key("payload"))? })
        }
    };
    let expect = Expectation {
        grading,
        calls,
        any_call,
        ordered: is_on(expect.ordered),
        allow: strings(expect.allow),
        answer,
        never,
        max_turns: 0,
        validate: true,
    };
    let mut wanted = expect.calls.iter().map(|call| &call.tool).chain(&expect.allow);
    if let Some(tool) = wanted.find(|tool| expect.forbids(tool)) {
        return Err(place
            .key("never")
            .key("tools")
            .error(format_args!("`{tool}` is both wanted and forbidden")));
    }
    Ok(expect)
}

/// A key with its value left out, or indented wrongly, would test nothing without a word.
fn refuse_blank(written: &Value, keys: &[&str], place: &Place) -> Result<()> {
    let is_blank = |value: &Value| value.is_null() || value.as_array().is_some_and(Vec::is_empty);
    match keys.iter().find(|key| written.get(key).is_some_and(is_blank)) {
        Some(key) => {
            Err(place.key(key).key_error(format_args!("`{key}` is empty, so it tests nothing")))
        }
        None => Ok(()),
    }
}

fn expected_call(
    call: wire::Call,
    written: &Value,
    place: &Place,
    matchers: &mut Matchers,
) -> Result<ExpectedCall> {
    refuse_blank(written, &["args", "result", "same_rows_as"], place)?;
    let (row_order, distinct) = (is_on(call.row_order), is_on(call.distinct));
    if call.same_rows_as.is_none() && (row_order || distinct) {
        return Err(place.error("`row_order` and `distinct` go with `same_rows_as`"));
    }
    Ok(ExpectedCall {
        tool: call.tool,
        args: matchers.read_each(&call.args.unwrap_or_default(), &place.key("args"))?,
        exact_args: is_on(call.exact_args),
        allowed: call.allowed.unwrap_or_default(),
        result: call
            .result
            .map(|result| matchers.read(&result, &place.key("result")))
            .transpose()?,
        same_rows: call.same_rows_as.map(|list| SameRows {
            references: list.0,
            results: Vec::new(),
            row_order,
            distinct,
        }),
    })
}
