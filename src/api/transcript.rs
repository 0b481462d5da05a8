//! What was said and called in one trial.

use super::{Call, Turn};
use crate::agent::{self, ResultStatus, ToolResult};
use crate::model;

/// All that was sent and received in a trial, as `callgauge show` prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Transcript {
    /// The messages of the first request.
    pub opening: Vec<Message>,
    /// The model's replies.
    pub turns: Vec<Turn>,
    /// The calls of those replies. One that the trial ended on did not run, and has no output.
    pub calls: Vec<Call>,
    /// The messages that opened the steps after the first, each with the number of turns before it.
    pub follow_ups: Vec<(usize, Message)>,
    /// Of a task that failed as `wrong_state`: how the state differed, with `-` before a line that
    /// was wanted and `+` before one that was reached.
    pub difference: Vec<String>,
}

/// A message to the model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Message {
    /// `system`, `user`, `assistant` or `tool`.
    pub role: String,
    /// Its words.
    pub text: String,
}

impl Transcript {
    pub(super) fn of(transcript: &agent::Transcript) -> Self {
        let said = |message: &model::Message| Message {
            role: format!("{:?}", message.role).to_lowercase(),
            text: message.content.clone(),
        };
        let not_run = ToolResult::new(ResultStatus::NotExecuted, String::new());
        let (mut turns, mut calls) = (Vec::new(), Vec::new());
        for (turn, number) in transcript.turns.iter().zip(1..) {
            turns.push(Turn::of(number, &turn.reply));
            let results = turn.results.iter().chain(std::iter::repeat(&not_run));
            let made = turn.reply.calls.iter().zip(results);
            calls.extend(made.map(|(call, result)| Call::new(number, call, result)));
        }
        Self {
            opening: transcript.opening.iter().map(said).collect(),
            turns,
            calls,
            follow_ups: transcript
                .follow_ups
                .iter()
                .map(|it| (it.after, said(&it.message)))
                .collect(),
            difference: transcript
                .states
                .iter()
                .flat_map(|state| state.difference.clone())
                .collect(),
        }
    }
}
