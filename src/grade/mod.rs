//! Turns what a model did into a [`Verdict`]. No I/O. Start from [`Referee`].

mod bfcl;
mod defect;
mod expectation;
mod injection;
mod matcher;
mod pairing;
mod permit;
mod referee;
mod rows;
mod verdict;

pub use defect::defect;
pub use expectation::{Expectation, ExpectedCall, Grading, Never, SameRows};
pub use matcher::{Matcher, Test};
pub use referee::{Mode, Referee};
pub use rows::Rows;
pub use verdict::*;
