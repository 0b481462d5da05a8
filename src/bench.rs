//! The internals that `benches/internals` times. No part of the public API: any of it may change.

pub use crate::record::{Run, Table};
pub use crate::report::{Format, write as write_report};
pub use crate::sanitize::Sanitizer;
pub use crate::scenario::bundled;
pub use crate::stats::{Rate, Tally, compare};
