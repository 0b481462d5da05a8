//! `callgauge import`: a scenario from another benchmark's files.

use std::path::PathBuf;

use super::{Exit, Outcome, output};
use crate::import::{self, Imported};
use crate::outfile::OutFile;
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
    let out = out.map(|path| OutFile::new(path, force));
    out.iter().try_for_each(OutFile::check)?;
    let Imported { scenario, cases, warnings } = import::bfcl(&questions, answers.as_deref())?;
    warnings.iter().take(MOST_WARNINGS).for_each(|warning| output::warn(warning));
    if warnings.len() > MOST_WARNINGS {
        output::warn(&format!("… and {} more", warnings.len() - MOST_WARNINGS));
    }
    let Some(out) = out else {
        output::emit(None, |out| Ok(out.write_all(scenario.text().as_bytes())?))?;
        return Ok(Exit::Done);
    };
    scenario.save(&out)?;
    let wrote = format!("Wrote {}: {}.", out.path.display(), count(cases, "case"));
    output::note(text::printable(&wrote));
    Ok(Exit::Done)
}
