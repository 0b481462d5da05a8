//! Drafts cases for any server. A [`survey()`] finds out how its tools can be graded, a `Search`
//! finds calls that work on its data, and [`Drafting`] has the [`Writer`] word each as a request.

mod attempts;
mod brief;
mod case;
mod chat;
mod cues;
mod drafting;
mod file;
mod kind;
mod observation;
mod parameter;
mod proof;
mod request;
mod samples;
mod search;
mod statements;
mod survey;
mod values;
mod writer;

pub use attempts::{Attempts, Use};
pub use brief::brief;
pub use case::Case;
pub use drafting::Drafting;
pub use file::DraftFile;
use kind::Kind;
use parameter::Parameter;
pub use proof::faulty;
pub use survey::{Survey, survey};
pub use writer::Writer;
