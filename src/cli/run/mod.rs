//! `callgauge run`: check everything, run the trials, and report from the saved file.

mod args;
mod resume;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::anyhow;

use super::interrupt::Interrupt;
use super::setup::{Benches, no_model, setup_failed};
use super::status::Status;
use super::{Exit, Outcome, Stop, output};
use crate::grade::Verdict;
use crate::model::{ModelInfo, ModelName};
use crate::record::{Run, Settings, Table, Writer};
use crate::runner::{Archive, Plan, Subject};
use crate::scenario::{self, Scenario};
use crate::tools::Observer;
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
    output::keep_inputs(args.trace.trace_file.as_deref(), inputs().chain(args.out.as_deref()))?;
    args.destination().check()?;
    let archive = (!earlier.is_empty())
        .then(|| Archive::open(&earlier, !args.replay.is_empty()))
        .transpose()?;
    if args.models.models.is_empty() && args.replay.is_empty() {
        return Err(no_model().await);
    }
    let status = Status::new(args.trace.open()?);
    output::keep_inputs(args.out.as_deref(), args.trace.trace_file.as_deref())?;

    let mut job = Job { args: &args, archive, status, benches: Benches::default(), writer: None };
    let mut interrupt = Interrupt::catch()?;
    let outcome = interrupt.or_exit(job.work(scenarios)).await;
    let Job { benches, writer, .. } = job;
    benches.close().await;
    let Some(writer) = writer else { return outcome };
    let path = writer.path();
    if !matches!(outcome, Ok(Exit::Done)) {
        let (trials, resume) = (text::count(writer.trials, "finished trial"), resume_command(path));
        output::note(format_args!(
            "Stopped with {trials} saved in {}. To resume:\n  {resume}",
            path.display()
        ));
        return outcome;
    }
    report(path, &args)
}

fn resume_command(saved: &Path) -> String {
    resume::command(std::env::args_os().map(|word| word.to_string_lossy().into_owned()), saved)
}

/// What outlives an interruption of the work.
struct Job<'a> {
    args: &'a Args,
    archive: Option<Archive>,
    status: Arc<Status>,
    benches: Benches,
    writer: Option<Writer>,
}

impl Job<'_> {
    async fn work(&mut self, scenarios: Vec<Scenario>) -> Outcome {
        let (args, status) = (self.args, &self.status);
        for scenario in scenarios {
            let bench = self.benches.open(scenario, status, args.models.timeout).await?;
            args.selection().apply(bench, &|message| status.warn(message))?;
            bench.fetch_references().await.map_err(setup_failed)?;
        }
        let (settings, subjects) = self.subjects().await?;
        let plan = Plan {
            benches: &self.benches.0,
            subjects: &subjects,
            settings: &settings,
            shard: args.shard,
            archive: self.archive.as_ref(),
        };
        plan.check_thinking().map_err(Stop::not_measured)?;
        plan.schema_warnings()?.iter().for_each(|message| status.warn(message));
        if settings.repeats > 1 && settings.temperature == 0.0 {
            status.warn("repeats at temperature 0 give nearly the same reply each time; add --temperature 0.7 to sample");
        }

        let header = plan.header()?;
        let writer = self
            .writer
            .insert(Writer::create(&args.destination(), &header).map_err(Stop::not_measured)?);
        let bar = status.trials(header.planned_trials());
        drop(header);
        plan.execute(writer, &|progress| bar.show(progress)).await.map_err(Stop::not_measured)?;
        Ok(Exit::Done)
    }

    async fn subjects(&self) -> Result<(Settings, Vec<Subject>), Stop> {
        let args = self.args;
        let Some((archive, first)) =
            self.archive.as_ref().filter(|a| a.replay).and_then(|a| Some((a, a.runs.first()?)))
        else {
            let settings = args.settings();
            let subjects = args.models.connect(&settings, &self.status).await?;
            return Ok((settings, subjects));
        };
        let settings = args.replay_settings(&first.header.settings);
        if archive.runs.iter().any(|run| run.header.settings.temperature != settings.temperature) {
            return Err(anyhow!(
                "the runs to replay were sampled at different temperatures; replay them one by one"
            )
            .into());
        }
        if args.differs_from(&settings) {
            self.status.warn("a replay keeps the recording's sampling settings; the flags that differ are ignored");
        }
        Ok((settings, recorded_subjects(archive, &args.models.models)?))
    }
}

/// The recorded models that were named, or all of them.
fn recorded_subjects(archive: &Archive, names: &[ModelName]) -> anyhow::Result<Vec<Subject>> {
    let mut chosen: Vec<&ModelInfo> =
        if names.is_empty() { archive.models().collect() } else { Vec::new() };
    for name in names {
        let by_name: Vec<_> = archive.models().filter(|model| model.name == name.short()).collect();
        let by_url: Vec<_> =
            by_name.iter().copied().filter(|model| model.url == name.public_url()).collect();
        if by_name.is_empty() {
            let hint =
                text::suggest(name.short(), archive.models().map(|model| model.name.as_str()));
            anyhow::bail!("the replay has no model `{}`; {hint}", name.short());
        }
        chosen.extend(if by_url.is_empty() { by_name } else { by_url });
    }
    let mut labels = std::collections::HashSet::new();
    Ok(chosen
        .into_iter()
        .filter(|model| labels.insert(&model.label))
        .cloned()
        .map(Subject::recorded)
        .collect())
}

fn report(path: &Path, args: &Args) -> Outcome {
    let runs = [Run::open(path)?];
    let mut table = Table::merge(&runs)?;
    // The other shards are other invocations' work.
    table.gaps.clear();
    output::emit(None, |out| report::write(&table, args.format, output::width(), out))?;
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
    if errors == 0 {
        return Ok(Exit::Done);
    }
    output::note(format_args!("{} could not be measured.", text::count(errors, "trial")));
    if args.replay.is_empty() {
        output::note(format_args!("To try those again:\n  {}", resume_command(path)));
    }
    Ok(Exit::NotMeasured)
}
