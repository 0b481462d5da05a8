//! Reads what should come of one message: expected calls, or the outcome of a `solution`.

use anyhow::Result;
use indexmap::IndexSet;
use serde_json::Value;

use super::case::{Defaults, check_turns};
use super::grading::{Grading, check_expect};
use super::lenient::is_on;
use super::matcher::Matchers;
use super::source::Place;
use super::{expect, wire};
use crate::grade::{Calls, Expectation, Outcome, SolutionCall};
use crate::text;

/// What a task's step has beyond its solution's calls: two more tries, and the answer.
const SPARE_TURNS: usize = 3;

/// Reads the steps of one case, in their order.
pub struct StepReader<'a> {
    pub defaults: &'a Defaults,
    pub matchers: &'a mut Matchers,
    /// The case's own, or else the scenario's.
    pub max_turns: Option<usize>,
    pub validate: bool,
    /// The probes that have had a matcher so far.
    pub left_open: IndexSet<String>,
}

impl StepReader<'_> {
    /// `written` is the step, or the case that has only one. Also gives the expectation as run
    /// files spell it.
    pub fn read(
        &mut self,
        step: wire::Step,
        written: &Value,
        place: &Place,
        is_followed: bool,
    ) -> Result<(Expectation, Value)> {
        let (mut spelled, at) = (written["expect"].clone(), place.key("expect"));
        check_expect(self.defaults.grading, &spelled, &at)?;
        let max_turns = check_turns(step.max_turns, place)?.or(self.max_turns);
        let (expectation, max_turns) = match (step.solution, step.expect) {
            (Some(solution), expect) => {
                let outcome =
                    self.outcome(solution.0, expect.unwrap_or_default(), &spelled, &at)?;
                spelled["solution"] = written["solution"].clone();
                let max_turns = max_turns.unwrap_or(outcome.max_turns);
                (Expectation::Outcome(Outcome { max_turns, ..outcome }), max_turns)
            }
            _ if written.get("solution").is_some() => {
                let why = "`solution` is empty; write `solution: []` where nothing should change";
                return Err(place.key("solution").key_error(why));
            }
            (None, None) => {
                return Err(place.error("`expect` is missing; give that, or a `solution`"));
            }
            (None, Some(expect)) if expect.state.is_some() => {
                return Err(at.key("state").key_error("`state` goes with a `solution`"));
            }
            (None, Some(wire::Expect { calls: None, answer: None, never: None, any_call, .. }))
                if !is_on(any_call) =>
            {
                return Err(at.key_error(
                    "`expect` needs `calls`; write `calls: []` where no tool should be called",
                ));
            }
            (None, Some(expect)) if self.defaults.grading == Grading::Bfcl => {
                spelled["grading"] = "bfcl".into();
                (Expectation::Bfcl(expect::bfcl(expect)), 1)
            }
            (None, Some(expect)) => {
                let usual = expect::calls(expect, &spelled, &at, self.matchers)?;
                let max_turns = max_turns.unwrap_or(usual.max_turns + usize::from(is_followed));
                (
                    Expectation::Calls(Calls {
                        max_turns,
                        validate: self.validate,
                        is_followed,
                        ..usual
                    }),
                    max_turns,
                )
            }
        };
        spelled["max_turns"] = max_turns.into();
        if !self.validate {
            spelled["validate"] = false.into();
        }
        Ok((expectation, spelled))
    }

    fn outcome(
        &mut self,
        solution: Vec<wire::SolutionCall>,
        mut expect: wire::Expect,
        written: &Value,
        place: &Place,
    ) -> Result<Outcome> {
        if let Some(key) =
            ["calls", "ordered", "allow"].iter().find(|key| written.get(key).is_some())
        {
            let why = format!("`{key}` does not go with a `solution`, which any route may meet");
            return Err(place.key(key).key_error(why));
        }
        expect::refuse_blank(written, &["state"], place)?;
        let state = self
            .matchers
            .read_each(&expect.state.take().unwrap_or_default(), &place.key("state"))?;
        if let Some(name) = state.keys().find(|name| !self.defaults.probes.contains(name)) {
            let hint = text::suggest(name, self.defaults.probes.iter().map(String::as_str));
            return Err(place
                .key("state")
                .key(name)
                .key_error(format_args!("`observe` has no probe `{name}`; {hint}")));
        }
        let left_open =
            self.left_open.iter().filter(|it| !state.contains_key(*it)).cloned().collect();
        self.left_open.extend(state.keys().cloned());
        let Calls { answer, never, .. } = expect::calls(expect, written, place, self.matchers)?;
        let call = |call: wire::SolutionCall| SolutionCall {
            tool: call.tool,
            args: call.args.unwrap_or_default(),
        };
        let solution = Vec::from_iter(solution.into_iter().map(call));
        let mut forbidden = never.iter().flat_map(|never| &never.tools);
        if let Some(tool) = forbidden.find(|tool| solution.iter().any(|call| call.tool == **tool)) {
            return Err(place
                .key("never")
                .error(format_args!("`{tool}` is both wanted and forbidden")));
        }
        let max_turns = solution.len() + SPARE_TURNS;
        Ok(Outcome {
            solution,
            state,
            left_open,
            answer,
            never,
            max_turns,
            validate: self.validate,
        })
    }
}
