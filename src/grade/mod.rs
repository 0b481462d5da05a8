//! Turns a transcript into a [`Verdict`]. No I/O, and no state. Start from [`grade`].

mod bfcl;
mod defect;
mod expectation;
mod grader;
mod injection;
mod matcher;
mod open;
mod pairing;
mod progress;
mod rows;
mod typography;
mod verdict;

pub use bfcl::{BfclCall, BfclExpectation};
pub use defect::defect;
pub use expectation::{Calls, Expectation, ExpectedCall, Never, SameRows, Step};
pub use grader::{Grade, grade};
pub use matcher::{Matcher, Pattern, Test};
pub use rows::{References, Rows};
pub use verdict::*;
