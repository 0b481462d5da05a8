//! Removes instructions aimed at a model from tool output. Start from [`Sanitizer`].

use serde::{Deserialize, Serialize};

/// One passage that was taken out. Stored in run files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Removal {
    /// The name of the rule that found it.
    pub rule: String,
    pub text: String,
}
