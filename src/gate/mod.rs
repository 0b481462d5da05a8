//! The CI verdict, from run files alone. [`judge`] gives [`Findings`], and [`render`] writes them.

mod by_tool;
mod cause;
mod changes;
mod compare;
mod decide;
mod findings;
mod judge;
mod pair;
mod permutation;
mod power;
mod render;
mod rules;
mod shared;
#[cfg(test)]
mod simulation;
mod summary;

use findings::{CaseNote, Check, RowFindings, Rule};
pub use findings::{Findings, Status};
use judge::DEFAULT_MAX_DROP;
pub use judge::{Rules, judge};
pub use render::{Format, render};
pub use summary::headline;
