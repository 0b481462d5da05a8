//! The internals that `benches/` times. No part of the public API: any of it may change.

pub use crate::agent::{Handled, Respond, Supervisor, Transcript};
pub use crate::grade::{Mode, Referee, Verdict};
pub use crate::model::{Access, Request, Think, Tuning, connect};
pub use crate::record::{Run, Settings, Table};
pub use crate::report::{Format, write as write_report};
pub use crate::runner::{Bench, Subject, TrialSpec};
pub use crate::sanitize::Sanitizer;
pub use crate::scenario::{Scenario, Source, bundled};
pub use crate::server::{Options, build as build_server};
pub use crate::stats::{Rate, Tally, compare};
pub use crate::tools::Observer;
