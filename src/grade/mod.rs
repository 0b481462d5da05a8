//! Turns what a model did into a [`Verdict`]. No I/O.

mod verdict;

pub use verdict::*;
