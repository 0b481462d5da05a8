//! `callgauge harden`: search, test the winner once, and write it only if it is proven.

mod args;
mod screen;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow};

use super::interrupt::Interrupt;
use super::setup::{no_model, setup_failed};
use super::status::Status;
use super::{Exit, Outcome, Stop, output};
use crate::harden::{self, Base, CandidateRunner, Edit, Journal, Proof, Proposer, Split};
use crate::record::{Run, Table};
use crate::report::Summary;
use crate::runner::{OpenScenario, Progress, Selection};
use crate::scenario::{self, Scenario};
use crate::tools::Purpose;
pub use args::Args;

pub async fn run(args: Args) -> Outcome {
    let scenario = scenario::load_single(&args.scenario)?;
    args.check(&scenario)?;
    if args.models.models.is_empty() {
        return Err(no_model().await);
    }
    let journal = Journal::open(&scenario.name, &args.reuse)?;
    let status = Status::new(None);
    let work = work(&args, scenario, &journal, &status);
    let outcome = Interrupt::catch()?.or_exit(work).await;

    let exit = outcome.as_ref().map_or_else(|stop| stop.exit, |exit| *exit);
    if matches!(exit, Exit::Interrupted | Exit::NotMeasured) {
        let folder = journal.folder.display();
        output::note(format_args!("Replies are kept in {folder}. The same command carries on."));
    }
    outcome
}

async fn work(args: &Args, scenario: Scenario, journal: &Journal, status: &Arc<Status>) -> Outcome {
    let (variant, name) = args.variants(&scenario)?;
    let from = Selection { variants: vec![variant.name.clone()], ..Selection::default() };
    let (observer, timeout) = (Arc::clone(status) as _, args.models.timeout);
    let open = OpenScenario::open(scenario.clone(), &from, Purpose::Trials, observer, timeout);
    let open = &mut open.await.map_err(setup_failed)?;
    let split = Split::of(scenario.cases.clone(), args.seed);
    let fewest = split.check(args.models.models.len())?;
    let base = Base::new(open, open.scenario.variants[0].clone(), name)?;
    // So that a scenario which cannot be written costs no search.
    if let Some(out) = args.out() {
        harden::with_winner(&scenario, &open.catalog, (&base, &[]), &split, &out.path)?;
    }

    let settings = args.models.settings();
    let models = args.models.connect(&settings, status).await?;
    let writer = args.writer().connect(&settings, status).await?;
    let proposer = Proposer::new(open, &base, &split.search, &models, writer.first(), args.reach);
    let proposer = proposer.await.map_err(Stop::not_measured)?;
    status.note(screen::opening(&base, &split, fewest));
    let bar = status.budget();
    let mut runner = CandidateRunner {
        open,
        base: &base,
        proposer,
        models: &models,
        settings: &settings,
        journal,
        budget: args.budget,
        follow: &|step| screen::follow(step, &bar, status),
        state: Default::default(),
    };
    let edits = harden::search(&mut runner).await.map_err(Stop::not_measured)?;
    bar.finish_and_clear();
    let edits = edits.with_context(|| {
        let fewest = split.search.iter().take(harden::FEWEST_CASES);
        let prompts: usize = fewest.map(|case| case.prompts().len()).sum();
        format!(
            "the budget ended before the starting variant was measured, which takes {} trials. \
             Give --budget more trials, or more time, such as 30m",
            prompts * models.len() * settings.repeats as usize
        )
    })?;
    status.note(screen::spending(&runner));
    if edits.is_empty() {
        say("No proven improvement: no edit won on the search cases. Nothing was written.\n")?;
        say(&screen::untried(args.reach, !writer.is_empty(), &journal.folder))?;
        return Ok(Exit::Failed);
    }
    let improved = base.edited(&edits)?;
    let reworded = Edit::but_names(&edits);
    let winner = runner.open.catalog.toolbox(&base.edited(&reworded)?, None)?;
    let (written, names) = (base.written(&reworded), Edit::names(&edits));
    let diff = screen::diff(&base.toolbox, &winner, &written)
        + &screen::beyond_wording(&written)
        + &screen::names(&names);
    let Some(out) = args.out() else {
        say(&format!("{diff}\nThis is unproven: the unseen cases were not run.\n"))?;
        return Ok(Exit::Done);
    };

    let follow = |planned| {
        let bar = status.trials(planned);
        move |progress: Progress<'_>| bar.show(progress)
    };
    let proof = runner.prove(&edits, split.unseen.clone(), follow).await;
    let (path, earlier) = proof.map_err(Stop::not_measured)?;
    say(&diff)?;
    if !judge(&path, earlier)? {
        say("\nNo proven improvement. Nothing was written.\n")?;
        say(&screen::untried(args.reach, !writer.is_empty(), &journal.folder))?;
        return Ok(Exit::Failed);
    }
    let catalog = &runner.open.catalog;
    let file = harden::with_winner(&scenario, catalog, (&base, &edits), &split, &out.path)?;
    let variables = file.save(&out).map_err(|error| {
        anyhow!("{error:#}. The proof is kept, so the same command asks no model again")
    })?;
    if names.is_empty() {
        say(&screen::for_server(&base.toolbox, &winner)?)?;
    }
    say(&screen::written(&out.path, &base.new_name, &split.quoted(&edits)))?;
    let is_for_an_app = !improved.shots.is_empty()
        || improved.system != base.variant.system
        || catalog.served().next().is_none();
    say(&screen::next(&out.path, &improved, is_for_an_app, scenario.fixture.is_some())?)?;
    variables.advice().into_iter().for_each(output::note);
    Ok(Exit::Done)
}

/// Prints the proof from its file, and says whether it holds.
fn judge(path: &Path, earlier: usize) -> Result<bool, Stop> {
    let runs = [Run::open(path)?];
    let table = Table::merge(&runs)?;
    let summary = Summary::of(&table);
    let proof = Proof::of(&table, earlier);
    say(&screen::proof(&table, &summary, &proof, path))?;
    let is_proven = proof.holds();
    if !is_proven && !summary.errors.is_empty() {
        let why = anyhow!("no proven improvement, but some trials could not be measured");
        return Err(Stop::not_measured(why));
    }
    Ok(is_proven)
}

fn say(text: &str) -> anyhow::Result<()> {
    output::emit(None, |out| Ok(out.write_all(text.as_bytes())?))
}
