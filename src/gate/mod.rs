//! The CI verdict, from run files alone. [`judge`] gives [`Findings`], and [`render`] writes them.

mod changes;
mod compare;
mod decide;
mod findings;
mod judge;
mod outline;
mod pair;
mod permutation;
mod power;
mod render;
mod rules;
#[cfg(test)]
mod simulation;

use findings::{CaseNote, Check, RowFindings, Rule};
pub use findings::{Findings, Status};
pub use judge::{DEFAULT_MAX_DROP, Rules, judge};
pub use outline::headline;
pub use render::{Format, render};
