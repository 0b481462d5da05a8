//! `callgauge report` and `callgauge show`.

mod errors;
mod figures;
mod files;
mod formats;
mod published;
mod runs;
mod show;
mod table;
mod unlike;
