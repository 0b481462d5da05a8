//! Plans, orders and runs trials. An [`OpenScenario`] is a scenario ready to run; a [`Plan`] runs
//! open scenarios against models into a run file.

mod database;
mod execute;
mod measurable;
mod model;
mod observe;
mod open;
mod plan;
mod policy;
mod recheck;
mod references;
mod replies;
mod select;
mod solutions;
mod sql;
mod sqlite_file;
mod trial;
mod until_sure;

pub use database::Database;
pub use execute::Progress;
pub use model::TestedModel;
pub use open::{OpenScenario, SetupError};
pub use plan::Plan;
pub use policy::Until;
pub use replies::StoredReplies;
pub use select::Selection;
pub use solutions::{Flaw, FlawKind};
pub use trial::TrialSpec;
