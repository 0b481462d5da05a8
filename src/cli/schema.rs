//! `callgauge schema`.

use super::{Exit, Outcome, output};

/// Print the JSON Schema of a scenario file, for editors
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Outcome {
    output::emit(None, |out| Ok(writeln!(out, "{:#}", crate::scenario::json_schema())?))?;
    Ok(Exit::Done)
}
