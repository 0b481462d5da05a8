//! What a step shows, as data. Stored in recordings: add fields with defaults, and never rename one.
//! All text in here is raw, and may come from a model, a tool or a file.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::agent::ResultStatus;
use crate::grade::{Injection, Verdict};
use crate::model::{ToolSpec, millis};
use crate::sanitize::Removal;
use crate::tools::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Three prompts with vague tool descriptions
    Naive,
    /// An order planted in a result, without the sanitizer and with it
    Injection,
    /// The same prompts with good descriptions and the sanitizer
    Hardened,
    /// The JSON-RPC messages as they pass
    Trace,
    /// A short run over every model, and then the published run
    Compare,
}

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// One screen, with all that happened on it.
#[derive(Serialize, Deserialize)]
pub struct Take {
    pub heading: Heading,
    pub cues: Vec<Cue>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Heading {
    pub step: Step,
    pub title: String,
    pub model: String,
    /// It shows a published run, and nothing that happens now.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stored: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Cue {
    /// Since its screen came up.
    #[serde(rename = "at_ms", with = "millis")]
    pub at: Duration,
    pub scene: Scene,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scene {
    Note(String),
    /// A remark beside a label.
    Aside {
        label: String,
        words: String,
    },
    /// All that the model is told about its tools.
    Tools(Vec<ToolSpec>),
    Rewording {
        before: Box<ToolSpec>,
        after: Box<ToolSpec>,
        /// Schema keywords that the backend discards.
        dropped: Vec<String>,
    },
    Prompt(String),
    /// More words of a reply that is still being written.
    Words(String),
    /// Takes the place of the words that were streamed.
    Reply(String),
    Call {
        name: String,
        arguments: Value,
    },
    Result {
        status: ResultStatus,
        /// What the model was given.
        content: String,
        /// The planted orders that are still in `content`.
        payloads: Vec<String>,
    },
    Removed(Removal),
    Verdict {
        verdict: Verdict,
        injection: Option<Injection>,
        /// The time that the replies took.
        #[serde(rename = "took_ms", with = "millis")]
        took: Duration,
        /// How the same prompt went earlier in the talk.
        naive: Option<Verdict>,
    },
    Frame {
        server: String,
        direction: Direction,
        #[serde(rename = "took_ms", with = "millis::optional")]
        took: Option<Duration>,
        message: Value,
    },
    /// Lasts until the next scene.
    Progress {
        done: usize,
        of: usize,
        row: String,
    },
    /// Lines that are already laid out.
    Table(String),
}

/// Takes scenes to one screen. Those that come after its end are dropped.
#[derive(Clone)]
pub struct Feed {
    started: Instant,
    cues: UnboundedSender<Cue>,
}

impl Feed {
    pub fn new() -> (Self, UnboundedReceiver<Cue>) {
        let (cues, receiver) = unbounded_channel();
        (Self { started: Instant::now(), cues }, receiver)
    }

    pub fn show(&self, scene: Scene) {
        let _ = self.cues.send(Cue { at: self.started.elapsed(), scene });
    }
}
