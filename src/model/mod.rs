//! Models: one trait, [`Model`], and a backend for each kind of [`ModelName`].

#[cfg(feature = "builtin")]
mod builtin;
mod chat;
mod interface;

pub use chat::*;
pub use interface::*;
