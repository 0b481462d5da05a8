//! Writes a first scenario for a server's tools. A [`Case`] is made up for each tool, and
//! [`write()`] gives the file.

mod case;
pub mod sample;
mod write;

pub use case::{Case, purpose};
pub use write::{TAG, can_name, without_advice, write};
