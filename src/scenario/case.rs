//! One case: its steps, and what comes before them.

use anyhow::Result;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

use super::grading::{Grading, check_expect, check_settings};
use super::lenient::{Text, is_on, strings};
use super::matcher::Matchers;
use super::source::Place;
use super::variant::{Patches, patches};
use super::wire::{self, Speaker};
use super::{expect, yaml};
use crate::grade::{Calls, Expectation, ExpectedCall, Step};
use crate::model::{Message, Role};

const MOST_TURNS: usize = 100;

#[derive(Clone, Debug)]
pub struct Case {
    pub id: String,
    pub place: Place,
    pub tags: Vec<String>,
    pub required: bool,
    /// What comes before the first step's message.
    history: Vec<Message>,
    /// At least one.
    pub steps: Vec<Step>,
    pub tools: Patches,
}

/// What a case asks and expects, spelled as run files compare it.
pub struct Spelling {
    pub input: Box<RawValue>,
    pub expect: Box<RawValue>,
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

impl Case {
    pub fn read(
        mut value: Value,
        place: Place,
        defaults: &Defaults,
        matchers: &mut Matchers,
    ) -> Result<(Self, Spelling)> {
        let case: wire::Case = yaml::typed(&value, &place)?;
        if case.id.0.trim().is_empty() {
            return Err(place.key("id").key_error("`id` is empty"));
        }
        let grading = defaults.grading;
        check_settings(grading, &value, &place)?;
        let mut history =
            conversation(case.prompt, case.messages.map(|list| list.0), grading, &place)?;
        let speaker = history.last().map_or(Role::User, |last| last.role);
        let mut prompts = Vec::from_iter(history.pop().map(|last| last.content));
        prompts.extend(strings(case.paraphrases));
        if grading == Grading::Default && prompts.iter().any(|prompt| prompt.trim().is_empty()) {
            return Err(place.error("a prompt of this case is empty"));
        }

        let (mut written, at) = (value["expect"].take(), place.key("expect"));
        check_expect(grading, &written, &at)?;
        let wire::Expect { calls, answer, never, any_call, .. } = &case.expect;
        if !is_on(*any_call) && calls.is_none() && answer.is_none() && never.is_none() {
            let why = "`expect` needs `calls`; write `calls: []` where no tool should be called";
            return Err(at.key_error(why));
        }
        let expect = match grading {
            Grading::Bfcl => {
                (written["max_turns"], written["grading"]) = (1.into(), "bfcl".into());
                Expectation::Bfcl(expect::bfcl(case.expect))
            }
            Grading::Default => {
                let usual = expect::calls(case.expect, &written, &at, matchers)?;
                let max_turns = check_turns(case.max_turns, &place)?.or(defaults.max_turns);
                let max_turns = max_turns.unwrap_or(usual.max_turns);
                let validate = case.validate.map_or(defaults.validate, |flag| flag.0);
                written["max_turns"] = max_turns.into();
                if !validate {
                    written["validate"] = false.into();
                }
                Expectation::Calls(Calls { max_turns, validate, ..usual })
            }
        };
        written.sort_all_objects();
        let part = |key: &str| Some((key.to_owned(), value.get(key)?.clone()));
        let input: Map<_, _> =
            ["prompt", "paraphrases", "messages", "tools"].into_iter().filter_map(part).collect();
        let mut tags = strings(case.tags);
        let mut seen = std::collections::HashSet::new();
        tags.retain(|tag| seen.insert(tag.clone()));
        let case = Self {
            id: case.id.0,
            tags,
            required: is_on(case.required),
            history,
            steps: vec![Step { prompts, speaker, expect }],
            tools: patches(case.tools, &place),
            place,
        };
        Ok((case, Spelling { input: to_raw_value(&input)?, expect: to_raw_value(&written)? }))
    }

    /// The first step's message, then its paraphrases.
    pub fn prompts(&self) -> &[String] {
        &self.steps[0].prompts
    }

    /// What its steps expect under the default rules.
    pub fn expectations(&self) -> impl Iterator<Item = &Calls> + Clone {
        self.steps.iter().filter_map(|step| match &step.expect {
            Expectation::Calls(calls) => Some(calls),
            Expectation::Bfcl(_) => None,
        })
    }

    pub fn expected_calls(&self) -> impl Iterator<Item = &ExpectedCall> + Clone {
        self.expectations().flat_map(|expect| &expect.calls)
    }

    /// The tool of each expected call, under any rules.
    pub fn expected_tools(&self) -> Vec<&str> {
        let tools = self.steps.iter().flat_map(|step| match &step.expect {
            Expectation::Calls(expect) => Vec::from_iter(expect.calls.iter().map(|c| &*c.tool)),
            Expectation::Bfcl(expect) => Vec::from_iter(expect.calls.iter().map(|c| &*c.tool)),
        });
        tools.collect()
    }

    pub fn expects(&self, tool: &str) -> bool {
        self.expected_tools().contains(&tool)
    }

    pub fn allows(&self, tool: &str) -> bool {
        self.expectations().any(|expect| expect.allows(tool))
    }

    pub fn forbids(&self, tool: &str) -> bool {
        self.expectations().any(|expect| expect.forbids(tool))
    }

    /// The messages of the first request. A case's own system message follows the variant's.
    pub fn opening(&self, system: Option<&str>, paraphrase: usize) -> Vec<Message> {
        let mut messages = self.history.clone();
        messages.push(Message::new(self.steps[0].speaker, &self.prompts()[paraphrase]));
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
