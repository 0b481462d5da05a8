//! Finds a better variant, and proves it on cases that the search never saw.
//!
//! A [`Split`] sets the unseen cases aside. [`search`] races the edits that a [`Proposer`] offers,
//! on trials from a [`CandidateRunner`]. The winner is run once on the unseen cases, and a scenario
//! [`with_winner`] is saved only if its [`Proof`] holds.

mod answers;
mod base;
mod candidates;
mod edit;
mod journal;
mod mentions;
mod output;
mod proof;
mod propose;
mod search;
#[cfg(test)]
mod simulation;
mod split;

pub use base::Base;
pub use candidates::{Budget, CandidateRunner, Step};
pub use edit::{Edit, Reach};
pub use journal::Journal;
pub use output::with_winner;
pub use proof::Proof;
pub use propose::Proposer;
pub use search::{FEWEST_CASES, Harm, START, search};
pub use split::Split;
