//! Puts tools to use: a conversation that nobody grades, for `callgauge ask` and the library's
//! agent. A [`AskTools`] has the tools, [`Question::put`] talks, and a [`CaseSaver`] keeps the exchange.

mod case;
mod permission;
mod policy;
mod save;
mod tools;

use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, ensure};
use serde_json::{Map, Value};

use crate::agent::{Agent, Masks, ToolResult, Transcript};
use crate::model::{Call, Message, Model, Reply, Role, Think};
use crate::sanitize::{Removal, Sanitizer};
use crate::tools::Tool;
pub use case::why_unfit;
pub use permission::{Permission, WriteCall, Writes};
use policy::AskPolicy;
pub use save::CaseSaver;
pub use tools::AskTools;

pub const DEFAULT_MAX_TURNS: usize = 10;
/// Room to write a file; a trial's reply needs far less.
pub const DEFAULT_MAX_TOKENS: u32 = 4096;

pub struct Question<'a> {
    pub prompt: &'a str,
    pub system: Option<&'a str>,
    pub max_turns: usize,
    pub think: Think,
    pub max_tokens: u32,
    /// `None` samples afresh.
    pub seed: Option<u32>,
    pub sanitizer: Option<&'a Sanitizer>,
    pub writes: &'a Writes,
}

pub enum Step<'a> {
    /// A reply, counted from 1, before its calls run.
    Turn(usize, &'a Reply),
    Call(&'a CompletedCall),
}

/// A call and what became of it.
pub struct CompletedCall {
    /// The reply that made it, from 1.
    pub turn: usize,
    pub call: Call,
    /// The tool and the arguments in the server's own names; `None` for a name that was not shown.
    pub real: Option<(Tool, Map<String, Value>)>,
    pub result: ToolResult,
    /// What the sanitizer found in a file that is to be edited, and so did not remove.
    pub left_in: Vec<Removal>,
}

pub struct Exchange {
    pub calls: Vec<CompletedCall>,
    pub turns: usize,
    /// The answer, or as much of it as there is.
    pub words: String,
    pub ending: Ending,
}

pub enum Ending {
    Answer,
    TurnLimit,
    /// The last reply was cut off, empty, or a call that could not be read; the text says which.
    NoAnswer(String),
}

impl Question<'_> {
    /// An error is the backend's doing. A server's failure goes back to the model.
    pub async fn put(
        &self,
        model: &dyn Model,
        ask_tools: &AskTools,
        report: &(dyn Fn(Step<'_>) + Sync),
    ) -> Result<Exchange> {
        let info = model.info();
        ensure!(
            !self.think.is_on() || info.thinks != Some(false),
            "model `{}` cannot think; ask it without thinking",
            info.label
        );
        let agent = Agent {
            model: &model,
            toolbox: &ask_tools.toolbox,
            caller: ask_tools.servers.caller(),
            masks: &Masks::default(),
            sanitizer: self.sanitizer,
            think: self.think,
            max_tokens: self.max_tokens,
            listener: None,
        };
        let system =
            self.system.or(ask_tools.system.as_deref()).filter(|system| !system.trim().is_empty());
        let mut opening = Vec::from_iter(system.map(|text| Message::new(Role::System, text)));
        opening.extend_from_slice(&ask_tools.shots);
        opening.push(Message::new(Role::User, self.prompt));
        // Below 2^31, as some backends store it signed.
        let seed = self.seed.unwrap_or_else(|| (RandomState::new().hash_one(()) >> 33) as u32);
        let mut policy = AskPolicy::new(self, ask_tools, info.context, report);
        agent
            .converse(&mut Transcript { seed, opening, ..Transcript::default() }, &mut policy)
            .await?;
        Ok(policy.exchange)
    }
}
