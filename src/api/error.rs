//! What can go wrong, sorted as the command's exit codes sort it.

use std::fmt;

use super::Call;
use crate::runner::SetupError;
use crate::text;

/// Why something could not be done. The messages are the command's, so their advice may name a
/// flag, such as `--context` for [`Model::context`](crate::Model::context).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Error {
    /// A tool, a setting or a file is wrong.
    Invalid(String),
    /// A model or a server could not be used.
    Unavailable(String),
    /// The model still called tools in its last turn.
    TurnLimit(TurnLimit),
    /// The model's reply was cut off, or had neither words nor a call.
    NoAnswer(String),
}

/// An agent used all its turns and gave no final answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TurnLimit {
    /// The limit.
    pub turns: usize,
    /// Every call on the way. Those that ran are not undone.
    pub calls: Vec<Call>,
}

impl Error {
    pub(super) fn invalid(cause: impl fmt::Display) -> Self {
        Self::Invalid(format!("{cause:#}"))
    }

    pub(super) fn unavailable(cause: impl fmt::Display) -> Self {
        Self::Unavailable(format!("{cause:#}"))
    }

    pub(super) fn of_setup(error: SetupError) -> Self {
        match error {
            SetupError::Scenario(cause) => Self::invalid(cause),
            SetupError::Server(cause) => Self::unavailable(cause),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(why) | Self::Unavailable(why) => f.write_str(&text::printable(why)),
            Self::TurnLimit(limit) => limit.fmt(f),
            Self::NoAnswer(why) => write!(f, "no final answer: {}", text::printable(why)),
        }
    }
}

impl fmt::Display for TurnLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no final answer within the limit of {}", text::count(self.turns, "turn"))
    }
}

impl std::error::Error for Error {}
impl std::error::Error for TurnLimit {}
