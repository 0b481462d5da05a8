//! Writes a first scenario for a server's tools. [`Entries`] says how to reach the server, a
//! [`Case`] is made up or [drafted](draft()) for each tool, and [`write()`] gives the file's text.

mod case;
mod draft;
mod entries;
mod sample;
mod write;

pub use case::{Author, Case};
pub use draft::draft;
pub use entries::{Entries, folder_of, path_from};
pub use write::{can_name, write};
