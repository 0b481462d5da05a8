//! `callgauge draft`: write a scenario again with proven tasks in place of its starters.

mod summary;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::anyhow;

use super::interrupt::Interrupt;
use super::setup::{ModelArgs, setup_failed};
use super::status::Status;
use super::{Exit, Outcome, Stop, output};
use crate::draft::{self, Attempts, Case, DraftFile, Drafting, Survey, Writer};
use crate::outfile::OutFile;
use crate::record::Settings;
use crate::runner::{OpenScenario, Selection};
use crate::scenario::{self, Scenario};
use crate::tools::{Purpose, Toolbox};
use crate::{starter, text};

/// Enough for the wordings to differ, and low enough for a small writer to keep to the values.
const TEMPERATURE: f64 = 0.4;
const SAVED_EVERY: usize = 10;
/// How often cases that fail their proof are replaced.
const PROOFS: usize = 4;

/// Write cases for a scenario's tools, from its server's real data
#[derive(clap::Args)]
#[command(
    mut_arg("models", |arg| arg.long("writer").short(None).required_unless_present("brief").help(
        "The model that words the requests: NAME, NAME@URL or builtin. One of 3B parameters will do"
    )),
    after_help = "\
Examples:
  callgauge draft tools.yaml --writer smollm3:3b --out cases.yaml
  callgauge draft tools.yaml --brief > brief.md

It runs read-only tools, and the others on a disposable server only. The same command carries on
after an interruption. Exits 2 on bad input, 3 if a server or the writer fails or no case comes of it."
)]
pub struct Args {
    /// A YAML file, as `init` writes it. It is never changed
    scenario: PathBuf,
    /// How many cases to draft; fewer than 200 cannot prove a gain of 15 points
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..=5000))]
    cases: u16,
    /// Where to write the scenario with the drafts
    #[arg(short, long, value_name = "FILE", default_value = "cases.yaml")]
    out: PathBuf,
    /// Let --out replace an existing file
    #[arg(long)]
    force: bool,
    /// Decides the values and the voices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// Print the tools, samples of the data and the format, for a person or an agent to write from
    #[arg(long, conflicts_with_all = ["models", "cases", "out", "force"])]
    brief: bool,
    #[command(flatten)]
    writer: ModelArgs,
}

pub async fn run(args: Args) -> Outcome {
    let scenario = scenario::load_single(&args.scenario)?;
    let (status, mut interrupt) = (Status::new(None), Interrupt::catch()?);
    let [writer] = &args.writer.models[..] else {
        if !args.brief {
            return Err(anyhow!("one model words the requests; give --writer once").into());
        }
        return interrupt.or_exit(brief(&args, scenario, &status)).await;
    };
    output::keep_inputs(Some(&args.out), scenario.files())?;
    let mut file = DraftFile::new(
        &scenario,
        OutFile::new(&args.out, args.force),
        writer.short(),
        args.seed.into(),
    )?;
    let outcome = interrupt.or_exit(work(&args, scenario, &mut file, &status)).await;
    if matches!(outcome, Ok(Exit::Interrupted)) {
        output::note(format_args!(
            "The writer's replies are kept in {}. The same command carries on.",
            file.folder.display()
        ));
    }
    outcome
}

/// Without its cases, and with the tools that its first variant shows, under their own names.
async fn open(
    args: &Args,
    scenario: Scenario,
    status: &Arc<Status>,
) -> Result<(OpenScenario, Toolbox), Stop> {
    let (none, observer) = (Selection::of_no_case(), Arc::clone(status) as _);
    let open = OpenScenario::open(scenario, &none, Purpose::Trials, observer, args.writer.timeout);
    let open = open.await.map_err(setup_failed)?;
    let toolbox = open.catalog.toolbox(&open.scenario.variants[0], None)?.unchanged();
    if toolbox.specs().is_empty() {
        return Err(anyhow!("{} has no tool to draft cases for", args.scenario.display()).into());
    }
    Ok((open, toolbox))
}

async fn survey(
    args: &Args,
    scenario: Scenario,
    status: &Arc<Status>,
) -> Result<(OpenScenario, Toolbox, Survey), Stop> {
    let (mut open, toolbox) = open(args, scenario, status).await?;
    status.note(format_args!(
        "Reading the data, and trying {}",
        text::count(toolbox.specs().len(), "tool")
    ));
    let survey =
        draft::survey(&mut open, &toolbox, args.seed.into()).await.map_err(Stop::not_measured)?;
    Ok((open, toolbox, survey))
}

async fn brief(args: &Args, scenario: Scenario, status: &Arc<Status>) -> Outcome {
    let (open, toolbox, survey) = survey(args, scenario, status).await?;
    let brief = draft::brief(&open, &toolbox, &survey, args.seed.into())
        .await
        .map_err(Stop::not_measured)?;
    open.close().await;
    output::emit(None, |out| Ok(out.write_all(brief.as_bytes())?))?;
    Ok(Exit::Done)
}

async fn work(
    args: &Args,
    scenario: Scenario,
    file: &mut DraftFile,
    status: &Arc<Status>,
) -> Outcome {
    let settings = Settings { temperature: TEMPERATURE, ..args.writer.settings() };
    let model = args.writer.connect(&settings, status).await?.remove(0);
    let own = Vec::from_iter(
        scenario
            .cases
            .iter()
            .filter(|case| !case.tags.iter().any(|tag| tag == starter::TAG))
            .cloned(),
    );
    let starters = scenario.cases.iter().map(|case| case.id.clone()).collect();
    let (surveyed, _, survey) = survey(args, scenario, status).await?;
    surveyed.close().await;
    file.amend(&survey, &surveyed)?;
    drop(surveyed);

    let (open, toolbox) = &open(args, file.amended.read()?, status).await?;
    let writer = Writer::new(
        &model,
        file.folder.clone(),
        args.seed.into(),
        &Vec::from_iter(toolbox.tools()),
    );
    let attempts =
        Attempts::new(open, toolbox, survey.not_executed()).await.map_err(Stop::not_measured)?;
    let drafting = Drafting::new(attempts, &writer, starters, &own, args.seed.into());
    let mut drafting = drafting.await.map_err(Stop::not_measured)?;
    let (wanted, mut proven) = (usize::from(args.cases), HashSet::new());
    for _ in 0..PROOFS {
        let (bar, mut saved) = (status.cases(wanted), drafting.cases.len());
        let mut follow = |cases: &[Case]| {
            bar.reach(cases.len(), cases.last().and_then(Case::tool).unwrap_or("no tool"));
            if cases.len() >= saved + SAVED_EVERY {
                saved = cases.len();
                file.save(cases, false)?;
            }
            Ok(())
        };
        drafting.fill(wanted, &mut follow).await.map_err(Stop::not_measured)?;
        drop(bar);
        let new = HashSet::<_>::from_iter(
            drafting
                .cases
                .iter()
                .map(|case| case.id.clone())
                .filter(|id| proven.insert(id.clone())),
        );
        if new.is_empty() {
            break;
        }
        file.save(&drafting.cases, false)?;
        status.note(format_args!("Proving {}", text::count(new.len(), "case")));
        let written = file.with(&drafting.cases, false)?.read()?;
        let new = Vec::from_iter(written.cases.iter().filter(|case| new.contains(&case.id)));
        let faulty = draft::faulty(open, toolbox, &new).await.map_err(setup_failed)?;
        if faulty.is_empty() {
            break;
        }
        drafting.remove(&faulty);
    }
    open.close().await;
    let findings = summary::findings(&drafting, &survey, toolbox);
    if drafting.cases.is_empty() {
        return Err(Stop::not_measured(anyhow!("no case could be drafted.\n{findings}")));
    }
    let variables = file.save(&drafting.cases, true)?;
    let said = summary::whole(&args.out, &drafting, wanted, own.len(), toolbox, &findings)?;
    output::emit(None, |out| Ok(out.write_all(said.as_bytes())?))?;
    variables.advice().into_iter().for_each(output::note);
    Ok(Exit::Done)
}
