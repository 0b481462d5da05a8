//! What an agent reports: each turn, each call and the answer.

use std::time::Duration;

use serde_json::Value;

use super::Removal;
use crate::agent::{ResultStatus, ToolResult};
use crate::ask::CompletedCall;
use crate::model::{self, Reply};

/// An agent's final answer, and how it got there.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The model's words, as it wrote them.
    pub text: String,
    /// How many replies it took, this one included.
    pub turns: usize,
    /// Every call, in the order in which the model wrote them.
    pub calls: Vec<Call>,
    /// What the command would have warned of, such as a server that had to be started again.
    pub warnings: Vec<String>,
}

/// One reply of the model, before its calls run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn {
    /// From 1.
    pub number: usize,
    /// Its words, which are often none beside a call.
    pub text: String,
    /// What it thought, with thinking on.
    pub thinking: String,
    /// The names of the tools that it calls.
    pub tools: Vec<String>,
    /// How long the reply took.
    pub latency: Duration,
}

/// A call that the model made, and what came of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Call {
    /// The [`Turn::number`] of the reply that made it.
    pub turn: usize,
    /// The name that the model used.
    pub tool: String,
    /// A JSON object.
    pub arguments: Value,
    /// What the model was given back.
    pub output: String,
    /// The tool reported an error, or did not run.
    pub is_error: bool,
    /// What the sanitizer took out of the output.
    pub removed: Vec<Removal>,
    /// What it found and left in, since the output is a file that the model may edit.
    pub left_in: Vec<Removal>,
    /// How long the tool took.
    pub duration: Duration,
}

impl Turn {
    pub(super) fn of(number: usize, reply: &Reply) -> Self {
        Self {
            number,
            text: reply.content.clone(),
            thinking: reply.thinking.clone(),
            tools: reply.calls.iter().map(|call| call.name.clone()).collect(),
            latency: reply.latency,
        }
    }
}

impl Call {
    pub(super) fn of(done: &CompletedCall) -> Self {
        Self { left_in: done.left_in.clone(), ..Self::new(done.turn, &done.call, &done.result) }
    }

    pub(super) fn new(turn: usize, call: &model::Call, result: &ToolResult) -> Self {
        Self {
            turn,
            tool: call.name.clone(),
            arguments: call.arguments.clone().into(),
            output: result.content.clone(),
            is_error: result.status != ResultStatus::Ok,
            removed: result.removals.clone(),
            left_in: Vec::new(),
            duration: result.duration,
        }
    }
}
