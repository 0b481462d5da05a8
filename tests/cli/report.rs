//! `callgauge report` and `callgauge show`.

mod figures;
mod files;
mod formats;
mod runs;
mod show;
mod table;
