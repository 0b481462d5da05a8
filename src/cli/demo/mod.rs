//! `callgauge demo`: a talk in five steps. A live step or a recording gives [`scene::Scene`]s,
//! and the one [`stage::Stage`] draws them.

mod blocks;
mod cases;
mod check;
mod keys;
mod live;
mod outcome;
mod published;
mod recording;
mod results;
mod scene;
mod screen;
mod stage;
mod talk;
mod trial;
mod wording;

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use clap::ValueEnum;

use super::interrupt::Interrupt;
use super::setup::{ModelArgs, no_model};
use super::status::Status;
use super::trace::TraceArgs;
use super::{Exit, Outcome, output};
use crate::text;
use recording::Recording;
use scene::Step;
use stage::{Halt, Stage};
use talk::Talk;

/// Give a live talk in five steps, or play a recording of one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  callgauge demo --replay
  callgauge demo -m granite4:350m --from hardened
  callgauge demo -m granite4:350m --check
  callgauge demo -m granite4:350m --record talk.jsonl
  callgauge demo -m granite4:350m --fallback talk.jsonl

Enter, the arrows and a clicker go forward and back, and q quits; in a pipe nothing waits.
`compare` runs every model, and the other steps ask the first. Exits 3 if a live step failed.")]
pub struct Args {
    /// Only this step [default: all five]
    step: Option<Step>,
    /// Start at this step, and go on to the end
    #[arg(long, value_name = "STEP", conflicts_with = "step")]
    from: Option<Step>,
    /// Check that the models are present and loaded, the server is up and the terminal is large
    /// enough, and give no talk
    #[arg(long, conflicts_with_all = ["record", "replay"])]
    check: bool,
    /// Get the weather from wttr.in in place of fixed data
    #[arg(long)]
    live: bool,
    /// Save the talk in FILE, once every step has worked. With STEP, its other steps stay
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    record: Option<PathBuf>,
    /// Play a recording, with no model and no network [default: the one built in]
    #[arg(long, value_name = "FILE")]
    replay: Option<Option<PathBuf>>,
    /// The recording to offer when a live step fails [default: the one built in]
    #[arg(long, value_name = "FILE")]
    fallback: Option<PathBuf>,
    #[command(flatten)]
    trace: TraceArgs,
    #[command(flatten)]
    models: ModelArgs,
}

impl Args {
    fn steps(&self) -> &[Step] {
        let rest = &Step::value_variants()[self.from.map_or(0, |step| step as usize)..];
        if self.step.is_some() { self.step.as_slice() } else { rest }
    }
}

pub async fn run(mut args: Args) -> Outcome {
    if let Some(mut file) = args.replay.take() {
        // In `--replay naive` the flag has taken the step for its file.
        let as_step = |file: &PathBuf| Step::from_str(file.to_str()?, false).ok();
        if let Some(step) = file.as_ref().filter(|file| !file.is_file()).and_then(as_step) {
            (args.step, file) = (Some(step), None);
        }
        return replay(&args, file.as_deref().or(args.fallback.as_deref())).await;
    }
    let fallback = Recording::open(args.fallback.as_deref())?;
    args.record
        .as_deref()
        .map(|path| recording::check_destination(path, args.steps()))
        .transpose()?;
    if args.models.models.is_empty() {
        let stop = no_model().await;
        return Err(anyhow!("{}\n`callgauge demo --replay` needs no model.", stop.error).into());
    }
    let trace_file = args.trace.trace_file.as_deref();
    let recordings = args.fallback.iter().chain(&args.record).map(PathBuf::as_path);
    output::keep_inputs(trace_file, recordings)?;
    let status = Status::new(args.trace.open()?);
    output::keep_inputs(args.record.as_deref(), trace_file)?;

    let mut interrupt = Interrupt::catch()?;
    if args.check {
        return interrupt.or_exit(check::run(&args, &status, &fallback)).await;
    }
    let mut talk = Talk::new(&args, status, &fallback);
    let outcome = interrupt.or_exit(talk.give()).await;
    let saved = talk.close().await;
    if let Some(path) = &args.record {
        let path = path.to_string_lossy();
        let quoted = shlex::try_quote(&path)?;
        output::note(text::printable(&if saved {
            format!("Recorded. To play it: callgauge demo --replay {quoted}")
        } else {
            format!("Not every step ran live to its end, so nothing was written to {quoted}.")
        }));
    }
    outcome
}

async fn replay(args: &Args, file: Option<&Path>) -> Outcome {
    let recording = Recording::open(file)?;
    if let Some(step) = args.step.filter(|&step| !recording.has(step)) {
        let steps = recording.steps();
        return Err(anyhow!("the recording has no step `{step}`; it has {steps}").into());
    }
    if args.trace.trace || args.trace.trace_file.is_some() {
        output::warn("a replay starts no server, so there is nothing to trace");
    }
    let mut interrupt = Interrupt::catch()?;
    let mut stage = Stage::open(&args.trace);
    let play = async {
        for &step in args.steps() {
            stage.play(&recording, step).await?;
        }
        stage.finish().await
    };
    match interrupt.or(play).await {
        None => Ok(Exit::Interrupted),
        Some(Err(Halt::Failed(stop))) => Err(stop),
        Some(_) => Ok(Exit::Done),
    }
}
