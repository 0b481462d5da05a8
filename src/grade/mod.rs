//! Turns a transcript into a [`Verdict`]. No I/O, and no state. Start from [`grade`].

mod bfcl;
mod defect;
mod expectation;
mod grader;
mod injection;
mod items;
mod matcher;
mod open;
mod outcome;
mod pairing;
mod progress;
mod references;
mod rows;
mod state;
mod typography;
mod verdict;

pub use bfcl::{BfclCall, BfclExpectation};
pub use defect::defect;
pub use expectation::{Calls, Expectation, ExpectedCall, Never, SameRows, Step};
pub use grader::{Grade, grade};
pub use items::Items;
pub use matcher::{Matcher, Pattern, Test};
pub use outcome::{Outcome, SolutionCall, Solved};
pub use references::References;
pub use rows::Rows;
pub use state::{Content, Reading, Readings, State, read_data};
pub use verdict::*;
