//! Has a model rewrite a description, after reading what went wrong with it.

use std::fmt::Write;
use std::time::Duration;

use anyhow::Result;
use serde_json::Value;

use super::examples::right_call;
use super::{Change, Edit, Focus};
use crate::harden::Journal;
use crate::model::{Message, Request, Role, Think};
use crate::runner::{OpenScenario, TestedModel};
use crate::{lint, text};

pub const KIND: &str = "the writer's words";
const FAILURES_SHOWN: usize = 6;
const MAX_TOKENS: u32 = 300;
const TASK: &str = "Write a better description of this tool, in two or three plain sentences: \
    what it is for, when to call it, and what its arguments must be. Do not quote the requests. \
    Reply with the description and nothing else.";

/// Each round shows other failures.
pub fn brief(focus: &Focus<'_>, round: usize, open: &OpenScenario) -> Result<String> {
    let evidence = focus.evidence;
    let shown = &evidence.toolbox;
    let mut brief = "A small model has these tools.\n".to_owned();
    for tool in shown.specs().iter().filter(|tool| tool.name != focus.spec.name) {
        writeln!(brief, "- {}: {}", tool.name, text::line(&tool.description, 100))?;
    }
    for tool in shown.specs().iter().filter(|tool| tool.name == focus.spec.name) {
        writeln!(brief, "\nIt often fails with the tool {}.", tool.name)?;
        writeln!(brief, "Description: {}\nArguments: {}", tool.description, tool.parameters)?;
    }
    let failing = focus.failing.iter().cycle().skip(round * FAILURES_SHOWN);
    for &at in failing.take(FAILURES_SHOWN.min(focus.failing.len())) {
        writeln!(brief, "\nRequest: {}", text::line(&evidence.cases[at].prompts()[0], 300))?;
        if let Some(failure) = evidence.observed(at).find_map(|seen| seen.failure.as_ref()) {
            writeln!(brief, "What went wrong: {}", text::line(&failure.detail, 160))?;
        }
        if let Some(arguments) = right_call(focus, at) {
            writeln!(brief, "Right arguments: {}", Value::from(arguments))?;
        }
    }
    Ok(open.servers.secrets().redacted(format!("{brief}\n{TASK}")))
}

/// The edit has no change where the reply is of no use.
pub async fn rewrite(
    focus: &Focus<'_>,
    writer: &TestedModel,
    brief: String,
    open: &OpenScenario,
    journal: &Journal,
    time: &mut Duration,
) -> Result<Edit> {
    let messages = [Message::new(Role::User, brief)];
    let request = Request {
        messages: &messages,
        tools: &[],
        think: Think::Off,
        seed: 0,
        max_tokens: MAX_TOKENS,
        stream: None,
    };
    let reply = writer.remembered(request, &journal.folder).await?;
    *time += reply.latency;

    let words = reply.content.trim().trim_start_matches("Description:").trim();
    let cases = focus.evidence.cases;
    let quotes = Vec::from_iter((0..cases.len()).filter(|&at| lint::gives_away(words, &cases[at])));
    let is_usable = !words.is_empty()
        && !reply.cut_off
        && open.scenario.sanitizer.clean(words).removals.is_empty()
        && quotes.iter().all(|&at| focus.evidence.can_go(at));
    let edit = focus.edit(KIND, is_usable.then(|| Change::Rewrite(words.to_owned())));
    Ok(Edit { label: focus.label(KIND), quotes, ..edit.unwrap_or_default() })
}
