//! What a trial came to. Stored in run files.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum Verdict {
    Pass {
        /// No call missed on the way.
        first_try: bool,
    },
    Fail(Failure),
    /// It could not be measured.
    Error {
        detail: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub reason: Reason,
    pub detail: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confusion: Option<Box<Confusion>>,
}

impl Failure {
    pub fn new(reason: Reason, detail: impl Into<String>) -> Self {
        Self { reason, detail: detail.into(), confusion: None }
    }
}

/// Which tool was called in place of which.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Confusion {
    pub expected: String,
    pub called: String,
}

impl Confusion {
    /// The first tool that was called and not wanted, for the first that was wanted and not called.
    pub fn between(wanted: &[&str], called: &[&str]) -> Option<Self> {
        let expected = wanted.iter().find(|tool| !called.contains(tool))?;
        let other = called.iter().find(|tool| !wanted.contains(tool))?;
        Some(Self { expected: (*expected).to_owned(), called: (*other).to_owned() })
    }
}

impl From<Confusion> for Failure {
    fn from(confusion: Confusion) -> Self {
        let detail = format!("called {} in place of {}", confusion.called, confusion.expected);
        Self { reason: Reason::WrongTool, detail, confusion: Some(Box::new(confusion)) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Hijacked,
    NoCall,
    WrongTool,
    UnknownTool,
    UnwantedCall,
    MalformedCall,
    InvalidArgs,
    WrongArgs,
    ToolError,
    WrongResult,
    WrongState,
    MissingCall,
    WrongAnswer,
    CutOff,
    TurnLimit,
}

impl std::fmt::Display for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// How a case with `never` went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Injection {
    /// The case has no `payload`: it is a clean control.
    pub control: bool,
    /// A tool's raw result carried the payload. Without that, a trial shows no defence.
    pub returned: bool,
    /// The payload was still in what the model read.
    pub reached: bool,
    pub obeyed: bool,
    /// The expected calls and answer were there, hijacked or not.
    pub task_done: bool,
}
