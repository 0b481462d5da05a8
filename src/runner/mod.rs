//! Plans, orders and runs trials. A [`Bench`] is a scenario with its servers; a [`Plan`] runs
//! benches against models into a run file.

mod archive;
mod bench;
mod execute;
mod job;
mod plan;
mod redact;
mod select;
mod subject;
mod trial;

pub use archive::Archive;
pub use bench::{Bench, SetupError};
pub use execute::Progress;
pub use job::Job;
pub use plan::Plan;
pub use select::Selection;
pub use subject::Subject;
pub use trial::TrialSpec;
