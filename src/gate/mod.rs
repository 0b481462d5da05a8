//! The CI verdict.
