//! Turns other files into a scenario: a benchmark's with [`bfcl()`], and a spreadsheet with [`csv()`].

mod bfcl;
mod csv;
mod sheet;

pub use bfcl::bfcl;
pub use csv::csv;
pub use sheet::Sheet;

use crate::scenario::ScenarioFile;

pub struct Imported {
    pub scenario: ScenarioFile,
    pub cases: usize,
    /// Flaws in the files, and what was made of each.
    pub warnings: Vec<String>,
    /// Each row that became no case, with its line and the cause.
    pub unusable: Vec<String>,
}
