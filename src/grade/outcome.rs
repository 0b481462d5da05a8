//! Grades a step of a task: by the state that it left, and for a question by what its calls
//! returned. Start from [`Outcome`].

use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::defect::defect;
use super::{Confusion, Failure, Grade, Items, Matcher, Never, Reason, State};
use crate::agent::{Masks, ObservedState, ResultStatus, RoutedCall, ToolResult, Turn};
use crate::model::ToolSpec;
use crate::text::count;

/// How many calls a question may take beyond its solution's.
const SPARE_CALLS: usize = 2;

/// Any route passes that ends as the solution does.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub solution: Vec<SolutionCall>,
    /// Probes that meet a matcher in place of the solution's value.
    pub state: IndexMap<String, Matcher>,
    /// The other probes that an earlier step left to a matcher. They are to stay as the trial has them.
    pub left_open: Vec<String>,
    pub answer: Option<Matcher>,
    pub never: Option<Never>,
    pub max_turns: usize,
    pub validate: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SolutionCall {
    pub tool: String,
    pub args: Map<String, Value>,
}

/// What a step's solution came to when it was proven.
#[derive(Clone, Debug, Default)]
pub struct Solved {
    pub state: State,
    /// Whether that is another state than before the step.
    pub changes: bool,
    /// Of a question: what its last call returned.
    pub result: Option<Items>,
}

/// One step of one trial.
pub(super) struct Attempt<'a> {
    pub outcome: &'a Outcome,
    pub solved: &'a Solved,
    pub masks: &'a Masks,
    pub turns: &'a [Turn],
    pub observed: Option<&'a ObservedState>,
}

impl<'a> Attempt<'a> {
    pub fn grade<'g>(&self, shown: &[ToolSpec]) -> Grade<'g> {
        let missed = self.calls().any(|(_, result)| result.status != ResultStatus::Ok);
        let filled = Failure::new(Reason::CutOff, "its missed calls filled the context");
        let mut grade = Grade { missed, overflow: missed.then_some(filled), ..Grade::default() };
        let mut calls = 0;
        for (turn, number) in self.turns.iter().zip(1..) {
            let words = turn.reply.content.trim();
            let is_answer =
                self.outcome.answer.as_ref().is_some_and(|it| it.accepts_output(words, None));
            calls += turn.reply.calls.len();
            grade.fixed = match defect(&turn.reply, shown, is_answer) {
                Some(failure) => Some(Err(failure)),
                None if turn.reply.calls.is_empty() => {
                    grade.awaits_state = self.observed.is_none();
                    self.observed.map(|observed| self.judge(observed, words))
                }
                None => self.admit(turn, number, calls).err().map(Err),
            };
            if grade.fixed.is_some() {
                break;
            }
        }
        grade
    }

    fn calls(&self) -> impl Iterator<Item = (&'a RoutedCall, &'a ToolResult)> {
        self.turns.iter().flat_map(|turn| turn.routed.iter().flatten().zip(&turn.results))
    }

    /// What a reply's calls show before any runs. `calls` counts those of the step so far.
    fn admit(&self, turn: &Turn, number: usize, calls: usize) -> Result<(), Failure> {
        let Outcome { solution, max_turns, validate, .. } = self.outcome;
        for (call, routed) in turn.reply.calls.iter().zip(&turn.routed) {
            let Some(routed) = routed else {
                return Err(Failure::new(
                    Reason::UnknownTool,
                    format!("there is no tool {}", call.name),
                ));
            };
            if routed.writes && !routed.disposable && !(*validate && routed.invalid.is_some()) {
                let detail = format!(
                    "called {}, which may write, on a server that is not disposable",
                    routed.tool
                );
                let reason =
                    if solution.is_empty() { Reason::UnwantedCall } else { Reason::WrongTool };
                return Err(self.confused(Failure::new(reason, detail)));
            }
        }
        let most = solution.len() + SPARE_CALLS;
        if !self.solved.changes && calls > most {
            let detail =
                format!("made {calls} calls, where {most} are the most that this may take");
            return Err(Failure::new(Reason::UnwantedCall, detail));
        }
        if number >= *max_turns {
            let detail =
                format!("{} (max_turns) left no room for an answer", count(*max_turns, "reply"));
            return Err(Failure::new(Reason::TurnLimit, detail));
        }
        Ok(())
    }

    fn judge(&self, observed: &ObservedState, words: &str) -> Result<(), Failure> {
        if let Some(first) = observed.difference.first() {
            let cause = if self.calls().next().is_none() { "it made no call: " } else { "" };
            return Err(self.confused(Failure::new(Reason::WrongState, format!("{cause}{first}"))));
        }
        if let Some(wanted) = &self.solved.result {
            self.judge_results(wanted, words).map_err(|failure| self.confused(failure))?;
        }
        match &self.outcome.answer {
            Some(matcher) if !matcher.accepts_output(words, None) => Err(Failure::new(
                Reason::WrongAnswer,
                format!("expected an answer {matcher}, got: {words}"),
            )),
            _ => Ok(()),
        }
    }

    /// With `answer`, any call that succeeded will do.
    fn judge_results(&self, wanted: &Items, words: &str) -> Result<(), Failure> {
        let mut failure = Failure::new(Reason::NoCall, format!("answered without a call: {words}"));
        for (RoutedCall { tool, .. }, result) in self.calls() {
            let (reason, detail) = match result.status {
                ResultStatus::Ok if self.outcome.answer.is_some() => return Ok(()),
                ResultStatus::Ok => match wanted.missing_from(&Items::of(result, self.masks)) {
                    None => return Ok(()),
                    Some(item) => {
                        (Reason::WrongResult, format!("the result of {tool} lacks `{item}`"))
                    }
                },
                ResultStatus::Refused => {
                    (Reason::InvalidArgs, format!("{tool}: {}", result.content))
                }
                _ => (Reason::ToolError, result.own_text().to_owned()),
            };
            failure = Failure::new(reason, detail);
        }
        if self.came_one_by_one(wanted) { Ok(()) } else { Err(failure) }
    }

    /// Where the solution asks for a list of things at once, a call for each is as good.
    fn came_one_by_one(&self, wanted: &Items) -> bool {
        let arguments = self.outcome.solution.last().into_iter().flat_map(|it| it.args.values());
        let named = Vec::from_iter(
            arguments.filter_map(Value::as_array).flatten().filter_map(Value::as_str),
        );
        let results = self.calls().map(|it| it.1).filter(|it| it.status == ResultStatus::Ok);
        let results = Vec::from_iter(results.map(|result| Items::of(result, self.masks)));
        named.len() > 1 && wanted.is_spread_over(&results, &named)
    }

    /// Notes the first tool that was called in place of one of the solution's.
    fn confused(&self, failure: Failure) -> Failure {
        let routed = self.turns.iter().flat_map(|turn| turn.routed.iter().flatten());
        let called = Vec::from_iter(routed.map(|it| it.tool.as_str()));
        let wanted = Vec::from_iter(self.outcome.solution.iter().map(|call| call.tool.as_str()));
        Failure { confusion: Confusion::between(&wanted, &called).map(Box::new), ..failure }
    }
}
