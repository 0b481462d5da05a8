//! The expected calls that are not met yet, and whether a reply keeps within them.

use super::pairing::pair;
use super::{Calls, Confusion, ExpectedCall, Failure, Reason};
use crate::agent::{RoutedCall, Turn};
use crate::text::count;

pub struct Open<'a> {
    pub expect: &'a Calls,
    pub unmet: Vec<usize>,
}

impl<'a> Open<'a> {
    /// Those that a call can meet in this turn.
    pub fn due(&self) -> &[usize] {
        if self.expect.ordered { &self.unmet[..self.unmet.len().min(1)] } else { &self.unmet }
    }

    pub fn due_for(&self, tool: &str) -> impl Iterator<Item = usize> {
        self.due().iter().copied().filter(move |&at| self.expect.calls[at].tool == tool)
    }

    fn due_tools(&self) -> impl Iterator<Item = &str> {
        self.due().iter().map(|&at| self.expect.calls[at].tool.as_str())
    }

    pub fn due_names(&self) -> String {
        Vec::from_iter(self.due_tools()).join(" and ")
    }

    /// For a call of a tool that is not due. `others` are the tools that the reply also called.
    pub fn wrong_tool(&self, called: &str, others: &[&str]) -> Failure {
        let uncalled = self.due_tools().find(|tool| !others.contains(tool));
        let expected = uncalled.or(self.due_tools().next()).unwrap_or_default();
        if self.unmet.iter().any(|&at| self.expect.calls[at].tool == called) {
            let detail = format!("called {called} before it had the result of {expected}");
            return Failure::new(Reason::WrongTool, detail);
        }
        Confusion { expected: expected.to_owned(), called: called.to_owned() }.into()
    }

    /// What a reply's calls show before any runs: a failure, or for each call that would write
    /// the expectation that asks for it.
    pub fn admit(&self, turn: &Turn) -> Result<Vec<Option<&'a ExpectedCall>>, Failure> {
        let expect = self.expect;
        let mut calls = Vec::new();
        for (call, routed) in turn.reply.calls.iter().zip(&turn.routed) {
            let unknown =
                || Failure::new(Reason::UnknownTool, format!("there is no tool {}", call.name));
            calls.push(routed.as_ref().ok_or_else(unknown)?);
        }
        let names = Vec::from_iter(calls.iter().map(|call| call.tool.as_str()));
        let is_counted = |name: &&str| !expect.allows(name) && !expect.forbids(name);
        let counted = Vec::from_iter(names.iter().copied().filter(is_counted));
        if counted.len() > self.unmet.len() {
            let wanted = match self.unmet.len() {
                0 => "an answer in words".to_owned(),
                open => count(open, "call"),
            };
            let detail = format!("expected {wanted}, but it called {}", counted.join(", "));
            return Err(Failure::new(Reason::UnwantedCall, detail));
        }
        if let Some(stray) = counted.iter().find(|name| !expect.expects(name)) {
            return Err(self.wrong_tool(stray, &names));
        }

        // Each write needs an open expectation of its own. One that must run has to be exact.
        let check = |at: usize, call: &RoutedCall| match expect.must_run(at) {
            true => expect.calls[at].check_exact(call),
            false => expect.calls[at].check_args(&call.arguments),
        };
        let would_write = |call: &RoutedCall| {
            call.writes && is_counted(&call.tool.as_str()) && expect.refusal(call).is_none()
        };
        let fits = Vec::from_iter(calls.iter().map(|call| {
            let fits = |&at: &usize| would_write(call) && check(at, call).is_ok();
            let mut fits = Vec::from_iter(self.due_for(&call.tool).filter(fits));
            fits.sort_by_key(|&at| !expect.calls[at].gives_args());
            fits
        }));
        let paired = pair(&fits, expect.calls.len());
        let mut pairs = calls.iter().zip(&paired);
        if let Some((call, _)) = pairs.find(|(call, at)| at.is_none() && would_write(call)) {
            let mut left = self.due_for(&call.tool).filter(|at| !paired.contains(&Some(*at)));
            let wrong_args = left.find_map(|at| check(at, call).err());
            return Err(wrong_args.unwrap_or_else(|| self.wrong_tool(&call.tool, &names)));
        }
        Ok(paired.into_iter().map(|at| at.map(|at| &expect.calls[at])).collect())
    }
}
