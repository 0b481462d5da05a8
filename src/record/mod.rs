//! The run file: JSON Lines, a [`Header`] and then one [`Trial`] a line. Start from [`Run`].
//! Stored files must open in every later version: add fields with defaults, and never rename one.

mod case;
mod header;
mod json;
mod merge;
mod read;
mod redact;
mod trial;
mod write;

pub use case::*;
pub use header::*;
pub use merge::*;
pub use read::*;
pub use redact::restored;
pub use trial::*;
pub use write::*;
