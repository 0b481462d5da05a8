//! Finds better descriptions, and proves them on cases that the search never saw.
//!
//! A [`Split`] sets the unseen cases aside. [`search`] races the edits that a [`Proposer`] offers,
//! on trials from a [`Lab`]. The winner is run once on the unseen cases, and becomes a
//! [`scenario_text`] only if it [`is_proven`].

mod edit;
mod journal;
mod lab;
mod output;
mod propose;
mod search;
#[cfg(test)]
mod simulation;
mod split;

pub use edit::{Base, Edit};
pub use journal::Journal;
pub use lab::{Budget, Lab, Step};
pub use output::{check_place, scenario_text};
pub use propose::Proposer;
pub use search::{START, search};
pub use split::Split;

use crate::stats::{Finding, Paired};

/// Whether the comparisons of the unseen part, one for each model, allow a claim.
pub fn is_proven<'a>(comparisons: impl IntoIterator<Item = &'a Paired>) -> bool {
    let verdicts = Vec::from_iter(comparisons.into_iter().map(|paired| paired.verdict));
    verdicts.contains(&Finding::Better) && !verdicts.contains(&Finding::Worse)
}
