//! `callgauge report`: the results of saved runs, in any format.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use super::{Exit, Outcome, output};
use crate::outfile::Kind;
use crate::record::{Run, Table};
use crate::report::{self, Format};

const EXTENSIONS: [(&str, &str); 6] = [
    (".txt", "table"),
    (".md", "markdown"),
    (".json", "json"),
    (".csv", "csv"),
    (".xml", "junit"),
    (".html", "html"),
];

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
    let format = format_for(out, args.format)?;
    let runs = open(&args.runs)?;
    let table = Table::merge(&runs)?;
    // A table on the screen states them itself.
    if out.is_some() || format != Format::Table {
        table.gaps.iter().for_each(|gap| output::warn(gap));
    }
    let width = if out.is_some() { 80 } else { output::width() };
    output::emit(out, |to| report::write(&table, format, width, to))?;
    Ok(Exit::Done)
}

/// The format that was given, or else the one that the extension of `out` stands for.
pub fn format_for<F: ValueEnum>(out: Option<&Path>, given: Option<F>) -> Result<F> {
    let path = out.unwrap_or(Path::new(".txt"));
    let name = path.to_string_lossy();
    if let Some(kind) = out.and_then(Kind::of) {
        bail!("{name} is a {}, which this would destroy; name another file", kind.noun());
    }
    let known = EXTENSIONS
        .iter()
        .filter_map(|(end, format)| Some((*end, F::from_str(format, false).ok()?)));
    let named = known.clone().find(|(end, _)| name.to_lowercase().ends_with(end));
    given.or(named.map(|(_, format)| format)).with_context(|| {
        let ends = Vec::from_iter(known.map(|(end, _)| end)).join(", ");
        format!(
            "cannot tell a format from the name {name}; pass --format, or end it in one of {ends}"
        )
    })
}

pub fn open(paths: &[PathBuf]) -> Result<Vec<Run>> {
    paths.iter().map(|path| Run::open(path)).collect()
}
