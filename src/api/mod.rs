//! The public API: thin types over the crate's own, which stay free to change.

mod agent;
mod answer;
mod error;
mod http;
mod model;
mod open;
mod run;
mod sanitize;
mod scenario;
mod schema;
mod set;
mod tool;
mod tools;
mod transcript;

use parking_lot::Mutex;

pub use agent::Agent;
pub use answer::{Answer, Call, Turn};
pub use error::{Error, TurnLimit};
pub use http::Http;
pub use model::{LoadedModel, Model};
pub use open::{OpenScenario, Prompt, ToolCall};
pub use run::{Comparison, Outcome, Run, Score, Summary, Trial};
pub use sanitize::{Sanitized, sanitize};
pub use scenario::Scenario;
pub use set::Set;
pub use tool::{Audience, Tool, ToolResult};
pub use tools::Tools;
pub use transcript::{Message, Transcript};

pub use crate::ask::{Permission, WriteCall};
pub use crate::model::Think;
pub use crate::sanitize::Removal;
pub use crate::stats::Finding;

/// Keeps what the command would print.
#[derive(Default)]
struct Warnings(Mutex<Vec<String>>);

impl Warnings {
    fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock())
    }
}

impl crate::tools::Observer for Warnings {
    fn warn(&self, message: &str) {
        self.0.lock().push(message.to_owned());
    }
}
