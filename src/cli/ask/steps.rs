//! Shows on stderr what the model does on its way to an answer.

use console::style;

use crate::agent::ResultStatus;
use crate::ask::{CompletedCall, Step};
use crate::cli::output;
use crate::cli::status::Status;
use crate::model::Reply;
use crate::text;
use crate::tools::{Observer, Secrets};

/// A call is shown at more length than its result: it is what the user may have to answer for.
const LONGEST_CALL: usize = 1000;

pub struct Steps<'a> {
    pub status: &'a Status,
    pub secrets: &'a Secrets,
}

impl Steps<'_> {
    pub fn show(&self, step: Step<'_>) {
        match step {
            Step::Turn(_, reply) => self.reply(reply),
            Step::Call(made) => self.result(made),
        }
    }

    fn line(&self, text: &str, width: usize) -> String {
        text::line(&self.secrets.redacted(text), width)
    }

    fn reply(&self, reply: &Reply) {
        let remark = if reply.calls.is_empty() { "" } else { &reply.content };
        for aside in [reply.thinking.trim(), remark.trim()].iter().filter(|text| !text.is_empty()) {
            let aside = text::wrap("  ", &self.secrets.redacted(*aside), output::width());
            self.status.note(style(aside).dim().for_stderr());
        }
        for call in reply.calls.iter().filter(|_| !reply.cut_off) {
            let call = self.line(&call.to_string(), LONGEST_CALL);
            self.status.note(format_args!("{} {call}", style('→').cyan().for_stderr()));
        }
    }

    fn result(&self, CompletedCall { call, result, left_in, .. }: &CompletedCall) {
        let name = self.line(&call.name, 60);
        let (mark, what, lines) = match result.status {
            ResultStatus::Ok => (style('←').green(), "", 1),
            _ => (style('←').red(), " failed", 4),
        };
        let room = output::width() * lines - 2;
        let summary = self.line(&format!("{name}{what}: {}", result.content), room);
        self.status.note(format_args!("{} {summary}", mark.for_stderr()));
        for removal in &result.removals {
            let passage = self.line(&removal.text, 160);
            self.status
                .warn(&format!("removed from the output of {name} ({}): {passage}", removal.rule));
        }
        for found in left_in {
            self.status.warn(&format!(
                "{name} returned what reads like an instruction ({}); it was left in, since the \
                 model may edit the file: {}",
                found.rule,
                self.line(&found.text, 160)
            ));
        }
    }
}
