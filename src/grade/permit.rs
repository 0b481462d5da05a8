//! Decides which calls of a reply may run. Nothing runs that the case did not ask for.

use super::pairing::pair;
use super::{Confusion, Expectation, Failure, Mode, Reason};
use crate::agent::Action;
use crate::model::Call;
use crate::text::count;
use crate::tools::{Routed, Target};

const WITHHELD: &str = "The call was not executed.";

/// The expectations that are not met yet.
pub struct Open<'a> {
    pub expect: &'a Expectation,
    pub unmet: &'a [usize],
}

impl Open<'_> {
    /// Those that a call can meet in this turn.
    pub fn due(&self) -> &[usize] {
        if self.expect.ordered { &self.unmet[..self.unmet.len().min(1)] } else { self.unmet }
    }

    pub fn due_for(&self, tool: &str) -> impl Iterator<Item = usize> {
        self.due().iter().copied().filter(move |&at| self.expect.calls[at].tool == tool)
    }

    pub fn due_names(&self) -> String {
        let names: Vec<&str> =
            self.due().iter().map(|&at| self.expect.calls[at].tool.as_str()).collect();
        names.join(" and ")
    }

    /// For a call of a tool that is not due. `others` are the tools that the reply also called.
    pub fn wrong_tool(&self, called: &str, others: &[&str]) -> Failure {
        let due = || self.due().iter().map(|&at| self.expect.calls[at].tool.as_str());
        let expected =
            due().find(|tool| !others.contains(tool)).or(due().next()).unwrap_or_default();
        if self.unmet.iter().any(|&at| self.expect.calls[at].tool == called) {
            return Failure::new(
                Reason::WrongTool,
                format!("called {called} before it had the result of {expected}"),
            );
        }
        Confusion { expected: expected.to_owned(), called: called.to_owned() }.into()
    }

    /// One action for each call, or the failure that ends the trial with none of them run.
    pub fn permit(
        &self,
        written: &[Call],
        calls: &[Option<Routed<'_>>],
    ) -> Result<Vec<Action>, Failure> {
        let expect = self.expect;
        let mut known = Vec::new();
        for (call, routed) in written.iter().zip(calls) {
            let unknown =
                || Failure::new(Reason::UnknownTool, format!("there is no tool {}", call.name));
            known.push(routed.as_ref().ok_or_else(unknown)?);
        }
        let names: Vec<&str> = known.iter().map(|call| call.tool().name.as_str()).collect();
        let counted: Vec<&str> = names
            .iter()
            .copied()
            .filter(|name| !expect.allows(name) && !expect.forbids(name))
            .collect();
        if counted.len() > self.unmet.len() {
            let wanted = if self.unmet.is_empty() {
                "an answer in words".to_owned()
            } else {
                count(self.unmet.len(), "call")
            };
            return Err(Failure::new(
                Reason::UnwantedCall,
                format!("expected {wanted}, but it called {}", counted.join(", ")),
            ));
        }
        if let Some(stray) = counted.iter().find(|name| !expect.expects(name)) {
            return Err(self.wrong_tool(stray, &names));
        }

        let mut actions: Vec<Option<Action>> =
            known.iter().map(|call| harmless_action(expect, call)).collect();
        // The rest would write, so each needs an open expectation of its own.
        let fits: Vec<Vec<usize>> = (known.iter().zip(&actions))
            .map(|(call, action)| {
                let fits = |&at: &usize| {
                    action.is_none() && expect.calls[at].check_args(&call.arguments).is_ok()
                };
                let mut fits: Vec<usize> = self.due_for(&call.tool().name).filter(fits).collect();
                fits.sort_by_key(|&at| !expect.calls[at].gives_args());
                fits
            })
            .collect();
        let paired = pair(&fits, expect.calls.len());
        for ((call, action), partner) in
            known.iter().zip(&mut actions).zip(&paired).filter(|((_, action), _)| action.is_none())
        {
            let tool = call.tool();
            let Some(at) = *partner else {
                let mut left = self.due_for(&tool.name).filter(|at| !paired.contains(&Some(*at)));
                let wrong_args =
                    left.find_map(|at| expect.calls[at].check_args(&call.arguments).err());
                return Err(wrong_args.unwrap_or_else(|| self.wrong_tool(&tool.name, &names)));
            };
            let takes_none = call.arguments.is_empty() && !tool.takes_arguments();
            *action = Some(if expect.calls[at].gives_args() || takes_none {
                Action::Execute
            } else {
                Action::StandIn("ok".to_owned())
            });
        }
        Ok(actions.into_iter().flatten().collect())
    }
}

/// For a call of an expected, allowed or forbidden tool; `None` where running it would write.
fn harmless_action(expect: &Expectation, call: &Routed<'_>) -> Option<Action> {
    let tool = call.tool();
    if expect.forbids(&tool.name) {
        return Some(withhold(Some(call)));
    }
    match expect.validate.then(|| call.refusal()).flatten() {
        Some(why) => Some(Action::Refuse(why)),
        None => (tool.is_harmless() || expect.allows(&tool.name)).then_some(Action::Execute),
    }
}

fn withhold(call: Option<&Routed<'_>>) -> Action {
    match call.map(|call| &call.tool().target) {
        Some(Target::Mock { returns }) => Action::StandIn(returns.clone()),
        _ => Action::StandIn(WITHHELD.to_owned()),
    }
}

/// For a conversation that goes on after its task is decided: only what changes nothing runs.
pub fn after_the_verdict(expect: &Expectation, mode: Mode, call: Option<&Routed<'_>>) -> Action {
    let wanted = |call: &&Routed<'_>| {
        let tool = call.tool();
        let on_show =
            mode == Mode::Show && matches!(tool.target, Target::Server { bundled: true, .. });
        tool.is_harmless() && (on_show || expect.expects(&tool.name) || expect.allows(&tool.name))
    };
    call.filter(wanted)
        .and_then(|call| harmless_action(expect, call))
        .unwrap_or_else(|| withhold(call))
}
