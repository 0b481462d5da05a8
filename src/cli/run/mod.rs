//! `callgauge run`: check everything, run the trials, and report from the saved file.

mod args;
mod resume;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::anyhow;

use super::interrupt::Interrupt;
use super::setup::{no_model, setup_failed};
use super::status::Status;
use super::{Exit, Outcome, output};
use crate::grade::Verdict;
use crate::record::{Run, Table, Writer};
use crate::runner::{OpenScenario, Plan, Progress, StoredReplies};
use crate::scenario::{self, Scenario};
use crate::tools::{Observer, Secrets};
use crate::{report, text};
pub use args::{Args, temperature};

pub async fn run(args: Args) -> Outcome {
    let default = [PathBuf::from("quickstart")];
    let mut scenarios =
        scenario::load(if args.scenarios.is_empty() { &default } else { &args.scenarios })?;
    args.selection().check(&mut scenarios)?;
    let earlier = [&args.reuse[..], &args.replay[..]].concat();
    let inputs =
        || earlier.iter().map(PathBuf::as_path).chain(scenarios.iter().flat_map(Scenario::files));
    output::keep_inputs(args.out.as_deref(), inputs())?;
    if args.out.is_some() && args.out == args.trace.trace_file {
        return Err(anyhow!("--out and --trace-file name the same file").into());
    }
    output::keep_inputs(args.trace.trace_file.as_deref(), inputs().chain(args.out.as_deref()))?;
    args.destination().check()?;
    let stored = (!earlier.is_empty())
        .then(|| StoredReplies::open(&earlier, !args.replay.is_empty()))
        .transpose()?;
    if args.models.models.is_empty() && args.replay.is_empty() {
        return Err(no_model().await);
    }
    let status = Status::new(args.trace.open()?);
    output::keep_inputs(args.out.as_deref(), args.trace.trace_file.as_deref())?;

    let mut file = None;
    let mut interrupt = Interrupt::catch()?;
    let outcome =
        interrupt.or_exit(work(&mut file, scenarios, &args, stored.as_ref(), &status)).await;
    let Some(writer) = file else { return outcome };
    let path = writer.path();
    if !matches!(outcome, Ok(Exit::Done)) {
        let trials = text::count(writer.trials, "finished trial");
        output::note(format_args!("Stopped with {trials} saved in {}.", path.display()));
        if args.replay.is_empty() {
            output::note(format_args!("To resume:\n  {}", resume_command(path, None)));
        }
        return outcome;
    }
    report(path, &args)
}

/// The command that was run, to carry on from `saved`.
fn resume_command(saved: &Path, without: Option<&str>) -> String {
    // Before a shell's quotes change how a password is spelled.
    let redacted = |word: OsString| Secrets::of_process().redacted(word.to_string_lossy());
    resume::command(
        std::env::args_os().filter(|word| without.is_none_or(|flag| word != flag)).map(redacted),
        saved,
    )
}

async fn work(
    file: &mut Option<Writer>,
    scenarios: Vec<Scenario>,
    args: &Args,
    stored: Option<&StoredReplies>,
    status: &Arc<Status>,
) -> Outcome {
    let (selection, observer) = (args.selection(), Arc::clone(status) as _);
    let open = OpenScenario::open_all(scenarios, &selection, observer, args.models.timeout);
    let scenarios = &open.await.map_err(setup_failed)?;
    let (settings, models) = match stored.filter(|stored| stored.replay) {
        Some(stored) => {
            let settings = args.replay_settings(stored.settings()?);
            if args.differs_from(&settings) {
                let why = "a replay keeps the recording's sampling settings; leave out the flags that differ, or ask the model with --reuse";
                return Err(anyhow!(why).into());
            }
            (settings, stored.replayed(&args.models.models)?)
        }
        None => (args.settings(), args.models.connect(&args.settings(), status).await?),
    };
    let follow = |planned| {
        let bar = status.trials(planned);
        move |progress: Progress<'_>| bar.show(progress)
    };
    let Args { shard, until_sure, .. } = *args;
    if until_sure && models.len() == 1 && scenarios.iter().all(|it| it.scenario.variants.len() == 1)
    {
        return Err(
            anyhow!("--until-sure has nothing to compare; name a second model or variant").into()
        );
    }
    let plan = Plan { scenarios, models: &models, settings: &settings, shard, until_sure, stored };
    let warn = |message: &str| status.warn(message);
    plan.run(&args.destination(), file, &warn, follow).await.map_err(setup_failed)?;
    Ok(Exit::Done)
}

fn report(path: &Path, args: &Args) -> Outcome {
    let runs = [Run::open(path)?];
    let mut table = Table::merge(&runs)?;
    // The other shards are other invocations' work.
    table.gaps.clear();
    output::emit_as_is(None, |out| report::write(&table, args.format, output::width(), out))?;
    let saved = format!(
        "Saved in {0}\nRead the transcripts: callgauge show {0}",
        shlex::try_quote(&path.to_string_lossy())?
    );
    if args.format == report::Format::Table {
        output::emit(None, |out| Ok(writeln!(out, "\n{}", text::printable(&saved))?))?;
    } else {
        output::note(text::printable(&saved));
    }
    let errors = runs[0]
        .trials
        .iter()
        .filter(|stored| matches!(stored.trial.verdict, Verdict::Error { .. }))
        .count();
    if args.until_sure && args.replay.is_empty() {
        let what = match runs[0].stops.is_empty() {
            true => "Every case ran. For a whole run's verdicts, which need a smaller gap",
            false => "To run the other cases too",
        };
        output::note(format_args!("{what}:\n  {}", resume_command(path, Some("--until-sure"))));
    }
    if errors == 0 {
        return Ok(Exit::Done);
    }
    output::note(format_args!("{} could not be measured.", text::count(errors, "trial")));
    if args.replay.is_empty() {
        output::note(format_args!("To try those again:\n  {}", resume_command(path, None)));
    }
    Ok(Exit::NotMeasured)
}
