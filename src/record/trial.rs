//! The lines after the header: trials with their transcripts, load times and stops.

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use crate::agent::{ResultStatus, ToolResult, Transcript, Usage};
use crate::grade::{Injection, Verdict};
use crate::model::millis;

/// What reports need of a trial; small enough to hold 100,000.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub scenario: String,
    /// A model's label.
    pub model: String,
    pub variant: String,
    pub case: String,
    /// 0 is the case's own prompt.
    pub paraphrase: u32,
    pub repeat: u32,
    #[serde(flatten)]
    pub verdict: Verdict,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub injection: Option<Injection>,
    /// Of a task or of several steps: the one that did not pass, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<u32>,
    /// It has a question whose answer no `expect.answer` checks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unchecked_answer: bool,
    pub usage: Usage,
}

/// How long a model took to load before its trials.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Load {
    pub model: String,
    #[serde(rename = "duration_ms", with = "millis")]
    pub duration: Duration,
    /// What it took once loaded, where the backend tells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory_bytes: Option<u64>,
}

/// A row that `--until-sure` ended before its last case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    pub scenario: String,
    #[serde(flatten)]
    pub row: RowName,
    /// Those that it ran.
    pub cases: usize,
    pub trials_left: usize,
    /// `None` for the one row that was left.
    pub behind: Option<RowName>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RowName {
    pub model: String,
    pub variant: String,
}
