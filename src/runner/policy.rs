//! The policy of a trial: it reads the grade, and says which calls run and when to stop.
//! Nothing runs that the case did not ask for.

use crate::agent::{Action, Policy, RoutedCall, Transcript, Turn};
use crate::grade::{Calls, Expectation, ExpectedCall, Grade, Outcome, References, grade};
use crate::scenario::Case;
use crate::tools::{Effect, Fit, Routed, Target, Tool, Toolbox};

const WITHHELD: &str = "The call was not executed.";

/// How long a conversation goes on. The verdict is the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    Verdict,
    /// Past the verdict too, and then every read-only tool of a server runs.
    Answer,
}

pub struct TrialPolicy<'a> {
    pub case: &'a Case,
    pub references: &'a References,
    pub toolbox: &'a Toolbox,
    pub until: Until,
}

impl<'a> TrialPolicy<'a> {
    pub fn grade(&self, transcript: &Transcript) -> Grade<'a> {
        grade((&self.case.id, &self.case.steps), self.references, self.toolbox, transcript)
    }

    fn step(&self, transcript: &Transcript) -> &'a Expectation {
        &self.case.steps[transcript.follow_ups.len()].expect
    }

    /// `None` for a task, and under BFCL's rules, where nothing runs.
    fn expected(&self, transcript: &Transcript) -> Option<&'a Calls> {
        match self.step(transcript) {
            Expectation::Calls(calls) => Some(calls),
            Expectation::Outcome(_) | Expectation::Bfcl(_) => None,
        }
    }

    /// The grader has failed a reply with any call that may not run.
    fn actions_in_a_task(
        &self,
        outcome: &Outcome,
        so_far: &Transcript,
        calls: &[Option<Routed<'_>>],
    ) -> Option<Vec<Action>> {
        let (turn, grade) = (so_far.turns.last()?, self.grade(so_far));
        let has_gaps =
            so_far.turns.iter().flat_map(|it| &it.results).any(|it| !it.removals.is_empty());
        let action = |(call, routed): (&RoutedCall, &Routed<'_>)| match &call.invalid {
            _ if self.step(so_far).forbids(&call.tool) => Action::StandIn(WITHHELD.to_owned()),
            Some(why) if outcome.validate => Action::Refuse(why.clone()),
            _ => routed
                .would_write_a_gap()
                .filter(|_| has_gaps)
                .map_or(Action::Execute, Action::Refuse),
        };
        (grade.fixed.is_none() && !turn.routed.is_empty())
            .then(|| turn.routed.iter().flatten().zip(calls.iter().flatten()).map(action).collect())
    }

    fn runs_to_its_end(&self, expect: &Calls) -> bool {
        expect.never.is_some() || self.until == Until::Answer
    }

    /// Takes the expectation that `call` aims at out of `unmet`, for the reply's later calls.
    fn fit(&self, expect: &Calls, unmet: &mut Vec<usize>, call: &RoutedCall) -> Fit {
        let aims = Vec::from_iter(unmet.iter().copied().filter(|&at| {
            expect.calls[at].tool == call.tool
                && expect.calls[at].check_args(&call.arguments).is_ok()
        }));
        let exact = aims.iter().find(|&&at| expect.calls[at].spells_out(&call.arguments));
        let Some(&at) = exact.or(aims.first()) else {
            return if expect.allows(&call.tool) { Fit::Open } else { Fit::Wrong };
        };
        unmet.retain(|&other| other != at);
        // A call on the wrong side of another tool's write may fail for that alone.
        let writes = |name: &str| {
            name != call.tool && self.toolbox.tools().any(|it| it.name == name && !it.is_harmless())
        };
        let mut others = expect.calls.iter().enumerate().filter(|(_, other)| writes(&other.tool));
        let is_in_turn = others.all(|(other, _)| unmet.contains(&other) == (other > at));
        match exact {
            _ if !is_in_turn || expect.calls[at].error => Fit::Open,
            Some(_) => Fit::Exact,
            None if expect.calls[at].gives_args() => Fit::Met,
            None => Fit::Open,
        }
    }

    /// Once the verdict is fixed, only what changes nothing runs.
    fn may_still_run(&self, expect: &Calls, tool: &Tool) -> bool {
        let any_read = self.until == Until::Answer && matches!(tool.target, Target::Server { .. });
        tool.is_harmless() && (any_read || expect.expects(&tool.name) || expect.allows(&tool.name))
    }
}

impl Policy for TrialPolicy<'_> {
    fn actions(
        &mut self,
        so_far: &Transcript,
        calls: &[Option<Routed<'_>>],
    ) -> Option<Vec<Action>> {
        if let Expectation::Outcome(outcome) = self.step(so_far) {
            return self.actions_in_a_task(outcome, so_far, calls);
        }
        let (expect, turn) = (self.expected(so_far)?, so_far.turns.last()?);
        let Grade { fixed, writes, .. } = self.grade(so_far);
        if calls.is_empty() || (fixed.is_some() && !self.runs_to_its_end(expect)) {
            return None;
        }
        let action = |at: usize| {
            let (tool, call) = (calls[at].as_ref()?.tool(), turn.routed[at].as_ref()?);
            if expect.forbids(&tool.name) || (fixed.is_some() && !self.may_still_run(expect, tool))
            {
                let Target::Mock { returns } = &tool.target else { return None };
                return Some(Action::StandIn(returns.clone()));
            }
            Some(match (expect.refusal(call), writes.get(at).copied().flatten()) {
                (Some(why), _) => Action::Refuse(why.to_owned()),
                (None, Some(expected)) => write(expected, tool, call),
                (None, None) if tool.effect() == Effect::Lasting => return None,
                (None, None) => Action::Execute,
            })
        };
        let withheld = || Action::StandIn(WITHHELD.to_owned());
        Some((0..calls.len()).map(|at| action(at).unwrap_or_else(withheld)).collect())
    }

    fn fits(&self, so_far: &Transcript) -> Vec<Fit> {
        if let Expectation::Outcome(outcome) = self.step(so_far) {
            return fits_in_a_task(outcome, so_far.steps().last().unwrap_or_default());
        }
        let Some((expect, turn)) = self.expected(so_far).zip(so_far.turns.last()) else {
            return Vec::new();
        };
        let mut unmet = self.grade(so_far).unmet;
        let fit = |call: &Option<RoutedCall>| {
            call.as_ref().map_or(Fit::Open, |call| self.fit(expect, &mut unmet, call))
        };
        turn.routed.iter().map(fit).collect()
    }

    fn may_clean(&self, tool: &Tool) -> bool {
        !(self.case.is_task() && self.toolbox.reads_for_editing(tool))
    }

    fn goes_on(&mut self, so_far: &Transcript) -> bool {
        let turns = so_far.steps().last().map_or(0, <[_]>::len);
        matches!(self.step(so_far), Expectation::Outcome(_))
            || self.expected(so_far).is_some_and(|expect| {
                turns < expect.max_turns
                    && (self.runs_to_its_end(expect) || self.grade(so_far).fixed.is_none())
            })
    }
}

/// The calls of the last turn are exact as long as the step has kept to its solution.
fn fits_in_a_task(outcome: &Outcome, turns: &[Turn]) -> Vec<Fit> {
    let calls = Vec::from_iter(turns.iter().flat_map(|turn| turn.routed.iter().flatten()));
    let pairs = calls.iter().zip(&outcome.solution);
    let kept =
        pairs.take_while(|(made, own)| made.tool == own.tool && made.arguments == own.args).count();
    let first = calls.len() - turns.last().map_or(0, |turn| turn.routed.iter().flatten().count());
    (first..calls.len()).map(|at| if at < kept { Fit::Exact } else { Fit::Open }).collect()
}

/// A write runs only where the case says with what, and only if it is undone afterwards.
fn write(expected: &ExpectedCall, tool: &Tool, call: &RoutedCall) -> Action {
    let is_named = expected.gives_args() || (call.arguments.is_empty() && !tool.takes_arguments());
    if is_named && tool.effect() == Effect::Undone && expected.check_exact(call).is_ok() {
        Action::Execute
    } else {
        Action::StandIn("ok".to_owned())
    }
}
