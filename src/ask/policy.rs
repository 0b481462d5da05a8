//! The policy of a conversation in use: every valid call runs, until an answer or the turn limit.

use serde_json::Value;

use super::{AskTools, CompletedCall, Ending, Exchange, Question, Step};
use crate::agent::{Action, Policy, Transcript};
use crate::grade::defect;
use crate::model::{Call, Reply};
use crate::sanitize::MARKER;
use crate::text;
use crate::tools::{Routed, Tool};

pub struct AskPolicy<'a> {
    question: &'a Question<'a>,
    ask_tools: &'a AskTools,
    context: Option<u32>,
    report: &'a (dyn Fn(Step<'_>) + Sync),

    pub exchange: Exchange,
}

impl<'a> AskPolicy<'a> {
    pub fn new(
        question: &'a Question<'a>,
        ask_tools: &'a AskTools,
        context: Option<u32>,
        report: &'a (dyn Fn(Step<'_>) + Sync),
    ) -> Self {
        let exchange = Exchange {
            calls: Vec::new(),
            turns: 0,
            words: String::new(),
            ending: Ending::TurnLimit,
        };
        Self { question, ask_tools, context, report, exchange }
    }

    /// `None` for a reply with calls to run. Those of a reply that was cut off may be incomplete.
    fn ending(&self, reply: &Reply) -> Option<Ending> {
        let shown = self.ask_tools.toolbox.specs();
        let flaw = || defect(reply, shown).map(|failure| failure.detail);
        if reply.ran_out_of(self.context, self.question.max_tokens) {
            Some(Ending::NoAnswer("the reply ran out of context; raise --context".to_owned()))
        } else if reply.cut_off || (reply.calls.is_empty() && reply.content.trim().is_empty()) {
            flaw().map(Ending::NoAnswer)
        } else if reply.calls.is_empty() {
            Some(Ending::Answer { doubt: flaw().filter(|_| !shown.is_empty()) })
        } else {
            None
        }
    }

    fn action(&self, call: &Call, routed: Option<&Routed<'_>>) -> Action {
        let Some(routed) = routed else {
            let known = self.ask_tools.toolbox.specs().iter().map(|spec| spec.name.as_str());
            let hint = text::suggest(&call.name, known);
            return Action::Refuse(format!("there is no tool `{}`; {hint}", call.name));
        };
        match routed.refusal() {
            Some(why) => Action::Refuse(why),
            None if self.writes_back_a_gap(routed) => Action::Refuse(format!(
                "not run: `{MARKER}` stands for text that was withheld from you, and writing it \
                 back would destroy that text"
            )),
            None => Action::Execute,
        }
    }

    /// Not every way to read a file can be known, such as `cat` in a shell.
    fn writes_back_a_gap(&self, call: &Routed<'_>) -> bool {
        !call.tool().is_harmless()
            && self.exchange.calls.iter().any(|made| !made.result.removals.is_empty())
            && Value::Object(call.arguments.clone()).to_string().contains(MARKER)
    }
}

impl Policy for AskPolicy<'_> {
    fn actions(
        &mut self,
        so_far: &Transcript,
        calls: &[Option<Routed<'_>>],
    ) -> Option<Vec<Action>> {
        let reply = &so_far.turns.last()?.reply;
        self.exchange.turns += 1;
        self.exchange.words = reply.content.trim().to_owned();
        (self.report)(Step::Turn(self.exchange.turns, reply));
        if let Some(ending) = self.ending(reply) {
            self.exchange.ending = ending;
            return None;
        }

        let pairs = reply.calls.iter().zip(calls);
        Some(pairs.map(|(call, routed)| self.action(call, routed.as_ref())).collect())
    }

    fn goes_on(&mut self, so_far: &Transcript) -> bool {
        let Some(last) = so_far.turns.last() else { return false };
        for (call, result) in last.reply.calls.iter().zip(&last.results) {
            let (routed, turn) = (self.ask_tools.toolbox.route(call), so_far.turns.len());
            let is_spared = routed.as_ref().is_some_and(|call| !self.may_clean(call.tool()));
            let left_in = (self.question.sanitizer.filter(|_| is_spared))
                .map(|sanitizer| sanitizer.clean(&result.content).removals)
                .unwrap_or_default();
            let real = routed.as_ref().map(|call| (call.tool().clone(), call.arguments.clone()));
            let made =
                CompletedCall { turn, call: call.clone(), real, result: result.clone(), left_in };
            (self.report)(Step::Call(&made));
            self.exchange.calls.push(made);
        }
        self.exchange.turns < self.question.max_turns
    }

    fn may_clean(&self, tool: &Tool) -> bool {
        !self.ask_tools.reads_for_editing(tool)
    }
}
