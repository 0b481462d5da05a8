//! The policy of a conversation in use: reads run, and the writes that the user allows, until an
//! answer or the turn limit.

use serde_json::Value;

use super::permission::Permissions;
use super::{AskTools, CompletedCall, Ending, Exchange, Question, Step, WriteCall};
use crate::agent::{Action, Policy, Transcript};
use crate::grade::defect;
use crate::model::{Call, Reply};
use crate::server::schema;
use crate::text;
use crate::tools::{Routed, Tool};

pub struct AskPolicy<'a> {
    question: &'a Question<'a>,
    ask_tools: &'a AskTools,
    context: Option<u32>,
    report: &'a (dyn Fn(Step<'_>) + Sync),
    permissions: Permissions<'a>,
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
        let permissions = Permissions::new(question.writes);
        Self { question, ask_tools, context, report, permissions, exchange }
    }

    /// `None` for a reply with calls to run. Those of a reply that was cut off may be incomplete.
    fn ending(&self, reply: &Reply) -> Option<Ending> {
        let shown = self.ask_tools.toolbox.specs();
        let flaw = || defect(reply, shown, true).map(|failure| failure.detail);
        if reply.ran_out_of(self.context, self.question.max_tokens) {
            Some(Ending::NoAnswer("the reply ran out of context; raise --context".to_owned()))
        } else if reply.cut_off || (reply.calls.is_empty() && reply.content.trim().is_empty()) {
            flaw().map(Ending::NoAnswer)
        } else if reply.calls.is_empty() {
            Some(flaw().filter(|_| !shown.is_empty()).map_or(Ending::Answer, Ending::NoAnswer))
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
        routed
            .refusal()
            .or_else(|| self.would_lose_data(routed))
            .map_or(Action::Execute, Action::Refuse)
    }

    /// Why a write would do harm that nobody who allows it could foresee.
    fn would_lose_data(&self, call: &Routed<'_>) -> Option<String> {
        let schema = call.tool().schema.as_object().filter(|_| !call.tool().is_harmless())?;
        let arguments = Value::Object(call.arguments.clone());
        if let Err(why) = schema::check_known(schema, &arguments) {
            return Some(format!("invalid arguments: {why}"));
        }
        let has_gaps = self.exchange.calls.iter().any(|made| !made.result.removals.is_empty());
        call.would_write_a_gap().filter(|_| has_gaps)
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
        (self.report)(Step::Turn(self.exchange.turns, reply));
        if let Some(ending) = self.ending(reply) {
            if matches!(ending, Ending::Answer) || reply.cut_off {
                self.exchange.words = text::trim_keeping_indent(&reply.content).to_owned();
            }
            self.exchange.ending = ending;
            return None;
        }

        let pairs = reply.calls.iter().zip(calls);
        Some(pairs.map(|(call, routed)| self.action(call, routed.as_ref())).collect())
    }

    async fn veto(&mut self, call: &Call) -> Option<String> {
        let routed = self.ask_tools.toolbox.route(call)?;
        let (tool, arguments) = (routed.tool().name.clone(), routed.arguments.into());
        self.permissions.refusal(WriteCall { tool, arguments }).await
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
        !self.ask_tools.toolbox.reads_for_editing(tool)
    }
}
