//! The run file: JSON Lines, a [`Header`] and then one [`Trial`] a line. Start from [`Run`].
//! Stored files must open in every later version: add fields with defaults, and never rename one.

mod header;
mod merge;
mod read;
mod trial;
mod write;

pub use header::*;
pub use merge::*;
pub use read::*;
pub use trial::*;
pub use write::*;
