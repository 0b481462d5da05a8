//! One case: its steps, and what comes before them.

use anyhow::Result;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

use super::grading::{Grading, check_settings};
use super::lenient::{is_on, strings};
use super::matcher::Matchers;
use super::source::Place;
use super::step::StepReader;
use super::variant::{Patches, patches};
use super::{fixture, messages, wire, yaml};
use crate::grade::{Calls, Expectation, ExpectedCall, Outcome, SolutionCall, Step};
use crate::model::{Message, Role};
use crate::tools::fixture::Layer;

const MOST_TURNS: usize = 100;

#[derive(Clone, Debug)]
pub struct Case {
    pub id: String,
    pub place: Place,
    pub tags: Vec<String>,
    pub required: bool,
    /// The first step's message, and what comes before it.
    messages: Vec<Message>,
    /// At least one.
    pub steps: Vec<Step>,
    pub tools: Patches,
    /// Laid over the scenario's fixture.
    pub fixture: Option<Box<Layer>>,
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
    /// The names under `observe`.
    pub probes: Vec<String>,
    /// A hash of `observe` and `ignore`, which are part of what each task expects.
    pub observed: String,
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
        value: Value,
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
        let mut reader = StepReader {
            defaults,
            matchers,
            max_turns: check_turns(case.max_turns, &place)?.or(defaults.max_turns),
            validate: case.validate.map_or(defaults.validate, |flag| flag.0),
            left_open: Default::default(),
        };
        let part = |key: &str| Some((key.to_owned(), value.get(key)?.clone()));
        let mut input: Map<_, _> = ["prompt", "paraphrases", "messages", "tools", "fixture"]
            .into_iter()
            .filter_map(part)
            .collect();
        let is_listed = case.steps.is_some();
        let own = ["prompt", "messages", "solution", "expect"]
            .into_iter()
            .find(|key| value.get(key).is_some());
        let written = match (case.steps, own) {
            (None, _) => vec![wire::Step {
                prompt: case.prompt,
                solution: case.solution,
                expect: case.expect,
                max_turns: None,
            }],
            (Some(_), Some(key)) => return Err(place.key(key).key_error(format_args!(
                "with `steps`, give each step a `prompt` and a `solution`, and the case no `{key}`"
            ))),
            (Some(steps), None) if steps.0.is_empty() => {
                return Err(place.key("steps").key_error("there is no step"));
            }
            (Some(steps), None) => steps.0,
        };
        let (mut earlier, count) = (case.messages.map(|list| list.0), written.len());
        let (mut messages, mut steps, mut spelled) = (Vec::new(), Vec::<Step>::new(), Vec::new());
        for (at, mut step) in written.into_iter().enumerate() {
            let (value, place) = match is_listed {
                true => (
                    value["steps"].get(at).unwrap_or(&value["steps"]),
                    &place.key("steps").index(at),
                ),
                false => (&value, &place),
            };
            let said = messages::read(step.prompt.take(), earlier.take(), grading, place)?;
            let prompts = Vec::from_iter(said.last().map(|last| last.content.clone()));
            let (mut expect, spelling) = reader.read(step, value, place, at + 1 < count)?;
            if let (Expectation::Calls(expect), Some(_)) = (&mut expect, &case.fixture) {
                let rows = expect.calls.iter_mut().flat_map(|call| &mut call.same_rows);
                rows.for_each(|same| same.scope.clone_from(&case.id.0));
            }
            steps.push(Step { prompts, expect });
            spelled.push(spelling);
            if at == 0 {
                messages = said;
            }
        }
        steps[0].prompts.extend(strings(case.paraphrases));
        let mut prompts = steps.iter().flat_map(|step| &step.prompts);
        if grading == Grading::Default && prompts.any(|prompt| prompt.trim().is_empty()) {
            return Err(place.error("a prompt of this case is empty"));
        }
        let mut written =
            if is_listed { serde_json::json!({"steps": spelled}) } else { spelled.remove(0) };
        if is_listed {
            input.insert("prompt".to_owned(), steps[0].prompts[0].as_str().into());
            input.insert("steps".to_owned(), steps.iter().map(|step| &*step.prompts[0]).collect());
        }
        if steps.iter().any(|step| matches!(step.expect, Expectation::Outcome(_))) {
            written["observed"] = defaults.observed.as_str().into();
        }
        written.sort_all_objects();
        let fixture = case.fixture.map(|written| fixture::layer(written, &place.key("fixture")));
        let mut tags = strings(case.tags);
        let mut seen = std::collections::HashSet::new();
        tags.retain(|tag| seen.insert(tag.clone()));
        let case = Self {
            id: case.id.0,
            tags,
            required: is_on(case.required),
            messages,
            steps,
            fixture: fixture.transpose()?.map(Box::new),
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
            Expectation::Outcome(_) | Expectation::Bfcl(_) => None,
        })
    }

    pub fn expected_calls(&self) -> impl Iterator<Item = &ExpectedCall> + Clone {
        self.expectations().flat_map(|expect| &expect.calls)
    }

    /// The steps that have a solution.
    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> + Clone {
        self.steps.iter().filter_map(|step| match &step.expect {
            Expectation::Outcome(outcome) => Some(outcome),
            Expectation::Calls(_) | Expectation::Bfcl(_) => None,
        })
    }

    pub fn is_task(&self) -> bool {
        self.outcomes().next().is_some()
    }

    pub fn solution(&self) -> impl Iterator<Item = &SolutionCall> + Clone {
        self.outcomes().flat_map(|outcome| &outcome.solution)
    }

    /// Where a step is written: under `steps`, or as the case itself.
    pub fn step_place(&self, step: usize) -> Place {
        self.place.key_or_self("steps").index(step)
    }

    /// The tool of each expected call under any rules, and of each call of a solution.
    pub fn expected_tools(&self) -> Vec<&str> {
        let tools = self.steps.iter().flat_map(|step| match &step.expect {
            Expectation::Calls(expect) => Vec::from_iter(expect.calls.iter().map(|c| &*c.tool)),
            Expectation::Outcome(it) => Vec::from_iter(it.solution.iter().map(|c| &*c.tool)),
            Expectation::Bfcl(expect) => Vec::from_iter(expect.calls.iter().map(|c| &*c.tool)),
        });
        tools.collect()
    }

    /// Where one of [`Self::expected_tools`] is named.
    pub fn tool_place(&self, mut index: usize) -> Place {
        for (number, step) in self.steps.iter().enumerate() {
            let (list, calls) = match &step.expect {
                Expectation::Outcome(it) => {
                    (self.step_place(number).key("solution"), it.solution.len())
                }
                Expectation::Calls(it) => {
                    (self.step_place(number).key("expect").key("calls"), it.calls.len())
                }
                Expectation::Bfcl(it) => (self.place.key("expect").key("calls"), it.calls.len()),
            };
            if index < calls {
                return list.index(index).key("tool");
            }
            index -= calls;
        }
        self.place.clone()
    }

    pub fn expects(&self, tool: &str) -> bool {
        self.expected_tools().contains(&tool)
    }

    pub fn allows(&self, tool: &str) -> bool {
        self.expectations().any(|expect| expect.allows(tool))
    }

    pub fn forbids(&self, tool: &str) -> bool {
        self.steps.iter().any(|step| step.expect.forbids(tool))
    }

    /// The messages of the first request. A case's own system message follows the variant's.
    pub fn opening(&self, system: Option<&str>, paraphrase: usize) -> Vec<Message> {
        let mut messages = self.messages.clone();
        messages
            .last_mut()
            .into_iter()
            .for_each(|last| last.content.clone_from(&self.prompts()[paraphrase]));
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
