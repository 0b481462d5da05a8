//! What happened in a conversation. Stored in run files.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::model::{Message, Reply, Role, millis};
use crate::sanitize::Removal;
use crate::tools::{Output, Routed};

/// Totals of a transcript.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    /// The first reply's: the headline latency.
    #[serde(rename = "latency_ms", with = "millis::optional")]
    pub latency: Option<Duration>,
    /// The first request's.
    pub prompt_tokens: Option<u32>,
    pub reply_tokens: u32,
    /// The time spent on `reply_tokens`; zero unless every one of them was timed.
    #[serde(rename = "generation_ms", with = "millis")]
    pub generation: Duration,
    pub replies: u32,
    /// How many of `replies` came from an earlier run.
    pub reused: u32,
    /// Where the first reply was reused, whether its own run timed it under load.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reused_under_load: Option<bool>,
    /// Passages that the sanitizer removed.
    pub removals: u32,
    /// Some reply had thinking in it.
    pub thought: bool,
}

/// All that was sent and received in a trial. The tools are in the header.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Transcript {
    pub seed: u32,
    /// The messages of the first request.
    pub opening: Vec<Message>,
    pub turns: Vec<Turn>,
    /// The messages that open the steps after the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub follow_ups: Vec<FollowUp>,
    /// Of a task: one for each step that ended in words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<ObservedState>,
    /// The hash of a last request that did not fit the context, so that a replay ends alike.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overflowed: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObservedState {
    /// From 0.
    pub step: usize,
    /// Empty where it is the state that was wanted. Otherwise a sentence for each part that differs,
    /// and below it lines that start with `-` for wanted and `+` for reached.
    pub difference: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FollowUp {
    /// The number of turns before it.
    pub after: usize,
    pub message: Message,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// A hash of the request, by which `--reuse` and `--replay` find the reply.
    pub request: String,
    pub reply: Reply,
    /// One for each call, and `None` for a name that was not shown. Older files lack them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub routed: Vec<Option<RoutedCall>>,
    /// One for each call, in order; fewer where the trial ended first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<ToolResult>,
}

impl Turn {
    pub fn tries_to_write(&self) -> bool {
        self.routed.iter().flatten().any(|call| call.writes)
    }
}

/// A call in the server's own names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoutedCall {
    pub tool: String,
    pub arguments: Map<String, Value>,
    /// The tool is not known to be read-only.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub writes: bool,
    /// It is a write on a disposable server.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub disposable: bool,
    /// Of a write: the way to each optional argument that it sets to other than its default.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<Vec<String>>,
    /// What the tool's schema has against the arguments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invalid: Option<String>,
}

impl From<&Routed<'_>> for RoutedCall {
    fn from(call: &Routed<'_>) -> Self {
        let (tool, arguments) = (call.tool().name.clone(), call.arguments.clone());
        let writes = !call.tool().is_harmless();
        let options = if writes { call.options() } else { Vec::new() };
        let disposable = writes && call.tool().is_disposable();
        Self { tool, arguments, writes, disposable, options, invalid: call.refusal() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ToolResult {
    pub status: ResultStatus,
    /// What the model was given.
    pub content: String,
    /// What the tool returned, where the sanitizer changed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub raw: Option<String>,
    /// Its `structuredContent`, where that is not just its text read as JSON.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<Value>,
    /// The last line of its text is no part of the tool's: it holds the data that the rest lacks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ends_in_data: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removals: Vec<Removal>,
    #[serde(rename = "duration_ms", with = "millis")]
    pub duration: Duration,
}

impl From<&Output> for ToolResult {
    fn from(output: &Output) -> Self {
        let status = if output.is_error() { ResultStatus::Error } else { ResultStatus::Ok };
        let text = output.text();
        let adds = |data: &&Value| serde_json::from_str(&text).ok().as_ref() != Some(*data);
        let (data, duration) = (output.data().filter(adds).cloned(), output.duration);
        let mut result = Self { data, duration, ..Self::new(status, text) };
        if let Some(untold) = output.untold() {
            result.content += &format!("\n{untold}");
            result.ends_in_data = true;
        }
        result
    }
}

impl ToolResult {
    pub fn new(status: ResultStatus, content: String) -> Self {
        let (removals, duration) = (Vec::new(), Duration::ZERO);
        Self { status, content, raw: None, data: None, ends_in_data: false, removals, duration }
    }

    /// The text as the tool wrote it.
    pub fn own_text(&self) -> &str {
        let text = self.unsanitized();
        text.rsplit_once('\n').filter(|_| self.ends_in_data).map_or(text, |(own, _)| own)
    }

    /// What the tool returned, before the sanitizer.
    pub fn unsanitized(&self) -> &str {
        self.raw.as_deref().unwrap_or(&self.content)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ResultStatus {
    Ok,
    /// The tool ran and reported an error.
    Error,
    /// The arguments broke the schema, so the tool did not run.
    Refused,
    /// It was not safe to run, and the model got a stand-in.
    NotExecuted,
}

impl Transcript {
    /// The turns of each step that has begun.
    pub fn steps(&self) -> impl Iterator<Item = &[Turn]> {
        let bounds = || self.follow_ups.iter().map(|next| next.after);
        let spans = std::iter::once(0).chain(bounds()).zip(bounds().chain([self.turns.len()]));
        spans.map(|(start, end)| self.turns.get(start..end).unwrap_or_default())
    }

    /// What the next request sends.
    pub fn messages(&self) -> Vec<Message> {
        let (mut messages, mut follow_ups) = (self.opening.clone(), self.follow_ups.iter());
        for turns in self.steps() {
            for Turn { reply, results, .. } in turns {
                let calls = reply.calls.clone();
                // Templates render the thinking that led to a call, and drop that of an answer.
                let thinking =
                    if calls.is_empty() { String::new() } else { reply.thinking.clone() };
                messages.push(Message {
                    calls,
                    thinking,
                    ..Message::new(Role::Assistant, &reply.content)
                });
                let answered = reply.calls.iter().zip(results);
                messages.extend(answered.map(|(call, done)| Message::result(call, &done.content)));
            }
            messages.extend(follow_ups.next().map(|next| next.message.clone()));
        }
        messages
    }

    /// Whether it has a call to a tool that may write, valid or not.
    pub fn tries_to_write(&self) -> bool {
        self.turns.iter().any(Turn::tries_to_write)
    }

    pub fn usage(&self) -> Usage {
        let first = self.turns.first().map(|turn| &turn.reply);
        let counted = self.turns.iter().filter(|turn| turn.reply.reply_tokens.is_some());
        let generation: Option<Duration> = counted.map(|turn| turn.reply.generation).sum();
        let mut usage = Usage {
            generation: generation.unwrap_or_default(),
            latency: first.filter(|reply| !reply.cold).map(|reply| reply.latency),
            prompt_tokens: first.and_then(|reply| reply.prompt_tokens),
            reused_under_load: first.filter(|reply| reply.reused).map(|reply| reply.under_load),
            ..Usage::default()
        };
        for Turn { reply, results, .. } in &self.turns {
            usage.reply_tokens = usage.reply_tokens.saturating_add(reply.reply_tokens.unwrap_or(0));
            usage.replies += 1;
            usage.reused += u32::from(reply.reused);
            usage.removals += results.iter().map(|r| r.removals.len() as u32).sum::<u32>();
            usage.thought |= !reply.thinking.is_empty();
        }
        usage
    }
}
