//! What happened in a conversation. Stored in run files.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::{Message, Reply, millis};
use crate::sanitize::Removal;

/// Totals of a transcript.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    /// The first reply's: the headline latency.
    #[serde(rename = "latency_ms", with = "millis::optional")]
    pub latency: Option<Duration>,
    /// The first request's.
    pub prompt_tokens: Option<u32>,
    /// Over the replies that also gave their generation time.
    pub reply_tokens: u32,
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
    /// The hash of a last request that did not fit the context, so that a replay ends alike.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overflowed: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// A hash of the request, by which `--reuse` and `--replay` find the reply.
    pub request: String,
    pub reply: Reply,
    /// One for each call, in order; fewer where the trial ended first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<ToolResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ToolResult {
    pub status: ResultStatus,
    /// What the model was given.
    pub content: String,
    /// What the tool returned, where the sanitizer changed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub raw: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removals: Vec<Removal>,
    #[serde(rename = "duration_ms", with = "millis")]
    pub duration: Duration,
}

impl ToolResult {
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
    pub fn usage(&self) -> Usage {
        let first = self.turns.first().map(|turn| &turn.reply);
        let mut usage = Usage {
            latency: first.map(|reply| reply.latency),
            prompt_tokens: first.and_then(|reply| reply.prompt_tokens),
            reused_under_load: first.filter(|reply| reply.reused).map(|reply| reply.under_load),
            ..Usage::default()
        };
        for Turn { reply, results, .. } in &self.turns {
            if let (Some(tokens), Some(time)) = (reply.reply_tokens, reply.generation) {
                usage.reply_tokens = usage.reply_tokens.saturating_add(tokens);
                usage.generation += time;
            }
            usage.replies += 1;
            usage.reused += u32::from(reply.reused);
            usage.removals += results.iter().map(|r| r.removals.len() as u32).sum::<u32>();
            usage.thought |= !reply.thinking.is_empty();
        }
        usage
    }
}
