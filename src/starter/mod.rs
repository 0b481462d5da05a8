//! Writes a first scenario for a server's tools. A [`Case`] is made up or [drafted](draft()) for
//! each tool, and [`write()`] gives the file.

mod case;
mod draft;
mod sample;
mod write;

pub use case::{Author, Case};
pub use draft::draft;
pub use write::{can_name, write};
