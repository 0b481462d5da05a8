//! `callgauge import`: a scenario from a spreadsheet, or from another benchmark's files.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::interrupt::Interrupt;
use super::setup::setup_failed;
use super::status::Status;
use super::{Exit, Outcome, Stop, output};
use crate::import::{self, Imported, Sheet};
use crate::outfile::OutFile;
use crate::runner::{OpenScenario, Selection};
use crate::scenario::{self, ScenarioFile};
use crate::text::{self, count};
use crate::tools::Purpose;

const MOST_WARNINGS: usize = 20;

/// Write a scenario from a spreadsheet, or from another benchmark's files
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    source: Source,
    /// Write the scenario here, and not to stdout
    #[arg(short, long, value_name = "FILE", global = true)]
    out: Option<PathBuf>,
    /// Replace a file that exists
    #[arg(long, global = true)]
    force: bool,
}

#[derive(clap::Subcommand)]
enum Source {
    /// A spreadsheet with the columns prompt, tool and args, and optionally id, answer and tags
    #[command(after_help = "\
Example:
  callgauge import csv requests.csv --scenario tools.yaml --out cases.yaml

`args` is a JSON object, and a row without a tool expects no call. Exits 1 if some rows cannot be
used: each is named with its line, and the others are written.")]
    Csv {
        /// The sheet, saved as CSV or tab-separated text
        file: PathBuf,
        /// Add the cases to a copy of this scenario. Its servers are started, and no tool is called
        #[arg(long, value_name = "FILE")]
        scenario: Option<PathBuf>,
    },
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
    },
}

pub async fn run(Args { source, out, force }: Args) -> Outcome {
    let out = out.as_deref().filter(|path| path.as_os_str() != "-");
    let (Source::Csv { file: first, scenario: second }
    | Source::Bfcl { questions: first, answers: second }) = &source;
    output::keep_inputs(out, [&**first].into_iter().chain(second.as_deref()))?;
    out.iter().try_for_each(|path| OutFile::new(path, force).check())?;
    let imported = match (&source, second) {
        (Source::Bfcl { .. }, answers) => import::bfcl(first, answers.as_deref())?,
        (Source::Csv { .. }, None) => import::csv(Sheet::read(first)?, None)?,
        (Source::Csv { .. }, Some(scenario)) => {
            let work = into_scenario(Sheet::read(first)?, scenario, out);
            let Some(imported) = Interrupt::catch()?.or(work).await else {
                return Ok(Exit::Interrupted);
            };
            imported?
        }
    };
    let Imported { mut scenario, cases, warnings, unusable } = imported;
    warnings.iter().take(MOST_WARNINGS).for_each(|warning| output::warn(warning));
    if warnings.len() > MOST_WARNINGS {
        output::warn(&format!("… and {} more", warnings.len() - MOST_WARNINGS));
    }
    unusable.iter().for_each(|row| output::warn(row));
    let variables = match out {
        Some(path) => {
            let variables = scenario.save(&OutFile::new(path, force))?;
            output::note(text::printable(&format!(
                "Wrote {}: {}.",
                path.display(),
                count(cases, "case")
            )));
            variables
        }
        None => {
            let variables = scenario.conceal()?;
            output::emit_as_is(None, |out| Ok(out.write_all(scenario.text().as_bytes())?))?;
            variables
        }
    };
    variables.advice().into_iter().for_each(output::note);
    if !unusable.is_empty() {
        output::note(format_args!("{} could not be used.", count(unusable.len(), "row")));
    }
    Ok(if unusable.is_empty() { Exit::Done } else { Exit::Failed })
}

async fn into_scenario(sheet: Sheet, path: &Path, out: Option<&Path>) -> Result<Imported, Stop> {
    let scenario = scenario::load_single(path)?;
    output::keep_inputs(out, scenario.files())?;
    let file = ScenarioFile::copy(&scenario, out.unwrap_or(Path::new("-")))?;
    let (none, timeout) = (Selection::of_no_case(), Duration::from_secs(600));
    let open = OpenScenario::open(scenario, &none, Purpose::Trials, Status::new(None), timeout);
    let open = open.await.map_err(setup_failed)?;
    open.close().await;
    Ok(import::csv(sheet, Some((file, &open.catalog)))?)
}
