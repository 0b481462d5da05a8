//! Exit codes. They are a contract: scripts and CI systems act on them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// The gate or `check` failed.
    Failed = 1,
    /// Bad arguments or a bad file, or nothing selected.
    BadInput = 2,
    /// A model or server was missing, or trials ended in `error`.
    NotMeasured = 3,
    Interrupted = 130,
}

/// An error that ends a command. `?` on any error makes one that exits with [`Exit::BadInput`].
#[derive(Debug)]
pub struct Stop {
    pub exit: Exit,
    pub error: anyhow::Error,
}

impl Stop {
    pub fn not_measured(error: impl Into<anyhow::Error>) -> Self {
        Self { exit: Exit::NotMeasured, error: error.into() }
    }
}

impl<E: Into<anyhow::Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self { exit: Exit::BadInput, error: error.into() }
    }
}

pub type Outcome = Result<Exit, Stop>;
