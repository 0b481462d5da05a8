//! `callgauge report`: the results of saved runs, in any format.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{Exit, Outcome, output};
use crate::record::{Run, Table};
use crate::report::{self, Format};

/// Report on saved runs: as a table, Markdown, JSON, CSV, JUnit or HTML
#[derive(clap::Args)]
pub struct Args {
    /// Run files. Several are merged: shards of one run, or runs of other models or variants
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// What to write [default: by the extension of --out, or else table]
    #[arg(long, short)]
    format: Option<Format>,
    /// Write to this file in place of stdout
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> Outcome {
    let out = args.out.as_deref();
    output::keep_inputs(out, args.runs.iter().map(PathBuf::as_path))?;
    let format = match (args.format, out) {
        (Some(format), _) => format,
        (None, None) => Format::Table,
        (None, Some(path)) => Format::of_file(path).with_context(|| {
            format!(
                "cannot tell a format from the name {}; pass --format, or end it in .txt, .md, \
                 .json, .csv, .xml or .html",
                path.display()
            )
        })?,
    };
    let runs = open(&args.runs)?;
    let table = Table::merge(&runs)?;
    if let Some(path) = out.filter(|path| path.is_file() && Run::open(path).is_ok()) {
        let path = path.display();
        return Err(anyhow::anyhow!(
            "{path} is a run, which a report would destroy; name another file"
        )
        .into());
    }
    // A table on the screen states them itself.
    if out.is_some() || format != Format::Table {
        table.gaps.iter().for_each(|gap| output::warn(gap));
    }
    let width = if out.is_some() { 80 } else { output::width() };
    output::emit(out, |to| report::write(&table, format, width, to))?;
    Ok(Exit::Done)
}

pub fn open(paths: &[PathBuf]) -> Result<Vec<Run>> {
    paths.iter().map(|path| Run::open(path)).collect()
}
