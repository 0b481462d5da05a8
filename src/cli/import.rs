//! `callgauge import`: a scenario from another benchmark's files.

use std::path::PathBuf;

use anyhow::anyhow;

use super::{Exit, Outcome, output};
use crate::import::{self, Imported};
use crate::text::{self, count};

const MOST_WARNINGS: usize = 20;

/// Write a scenario from another benchmark's files
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    benchmark: Benchmark,
}

#[derive(clap::Subcommand)]
enum Benchmark {
    /// A single-turn Python category of the Berkeley Function Calling Leaderboard
    #[command(after_help = "\
Examples:
  callgauge import bfcl BFCL_v4_multiple.json possible_answer/BFCL_v4_multiple.json -o multiple.yaml
  callgauge import bfcl BFCL_v4_irrelevance.json > irrelevance.yaml

The scenario has `grading: bfcl`: one reply, nothing executed, and BFCL's own checks.")]
    Bfcl {
        /// The category's file, such as BFCL_v4_simple_python.json
        questions: PathBuf,
        /// Its file in possible_answer/. The relevance and irrelevance categories have none
        answers: Option<PathBuf>,
        /// Write the scenario here, and not to stdout
        #[arg(short, long, value_name = "FILE")]
        out: Option<PathBuf>,
        /// Replace a file that exists
        #[arg(long)]
        force: bool,
    },
}

pub fn run(args: Args) -> Outcome {
    let Benchmark::Bfcl { questions, answers, out, force } = args.benchmark;
    let out = out.as_deref().filter(|path| path.as_os_str() != "-");
    output::keep_inputs(out, [&*questions].into_iter().chain(answers.as_deref()))?;
    if let Some(path) = out.filter(|path| !force && path.is_file()) {
        let hint = "name another file with --out, or replace it with --force";
        return Err(anyhow!("{} exists; {hint}", path.display()).into());
    }
    let Imported { scenario, cases, warnings } = import::bfcl(&questions, answers.as_deref())?;
    warnings.iter().take(MOST_WARNINGS).for_each(|warning| output::warn(warning));
    if warnings.len() > MOST_WARNINGS {
        output::warn(&format!("… and {} more", warnings.len() - MOST_WARNINGS));
    }
    output::emit(out, |out| Ok(out.write_all(scenario.as_bytes())?))?;
    if let Some(path) = out {
        let wrote = format!("Wrote {}: {}.", path.display(), count(cases, "case"));
        output::note(text::printable(&wrote));
    }
    Ok(Exit::Done)
}
