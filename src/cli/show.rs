//! `callgauge show`: transcripts, for checking verdicts by eye.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{Exit, Outcome, output};
use crate::grade::Verdict;
use crate::record::{CaseRecord, Entry, Table, Trial};
use crate::report;
use crate::report::transcript::{self, Extent};
use crate::stats::Tally;
use crate::text::{self, count};

/// About six lines.
const FOLDED: usize = 400;

/// Print transcripts with their verdicts, failures first
#[derive(clap::Args)]
#[command(after_help = "Filters may be repeated. A trial is shown if it fits one value of each.")]
pub struct Args {
    /// A run file, or the shards of one
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// Only this case
    #[arg(long, value_name = "ID")]
    case: Vec<String>,
    /// Only this variant
    #[arg(long, value_name = "NAME")]
    variant: Vec<String>,
    /// Only this model
    #[arg(long, short, value_name = "NAME")]
    model: Vec<String>,
    /// Only this scenario
    #[arg(long, value_name = "NAME")]
    scenario: Vec<String>,
    /// Only trials that ended so
    #[arg(long)]
    outcome: Vec<report::Outcome>,
    /// Only failures with this reason, such as wrong_tool
    #[arg(long)]
    reason: Vec<String>,
    /// Stop after this many trials
    #[arg(long, short = 'n', value_name = "N")]
    limit: Option<NonZeroUsize>,
    /// Fold no long text, and always print a reply's raw output
    #[arg(long)]
    full: bool,
}

type Trials<'a> = Vec<(&'a CaseRecord, Entry<'a>)>;

pub fn run(args: Args) -> Outcome {
    let runs = super::report::open(&args.runs)?;
    let table = Table::merge(&runs)?;
    table.gaps.iter().for_each(|gap| output::warn(gap));
    let all = report::Trials::of(&table).entries().map(|(of, entry)| (of.case, entry)).collect();
    let mut trials = select(all, &args)?;
    trials.sort_by_key(|(_, entry)| report::Outcome::of(&entry.trial.verdict));
    let shown = args.limit.map_or(trials.len(), |limit| limit.get().min(trials.len()));
    let extent = if args.full { Extent::Full } else { Extent::Folded(FOLDED) };
    let width = output::width();
    output::emit(None, |out| {
        for (at, &(case, entry)) in trials[..shown].iter().enumerate() {
            let space = if at == 0 { "" } else { "\n" };
            writeln!(out, "{space}{}", transcript::for_terminal(case, entry, extent, width)?)?;
        }
        Ok(())
    })?;
    if shown < trials.len() {
        output::note(format_args!("\nThat is {shown} of {}.", count(trials.len(), "trial")));
    }
    Ok(Exit::Done)
}

fn select<'a>(mut trials: Trials<'a>, args: &Args) -> Result<Trials<'a>> {
    if trials.is_empty() {
        bail!("the run holds no trial to show");
    }
    let models: Vec<String> = args.model.iter().map(|name| name.replace(":latest", "")).collect();
    type Field = fn(&Trial) -> &str;
    let filters: [(&str, &[String], Field); 4] = [
        ("scenario", &args.scenario, |trial| &trial.scenario),
        ("model", &models, |trial| &trial.model),
        ("variant", &args.variant, |trial| &trial.variant),
        ("case", &args.case, |trial| &trial.case),
    ];
    for (what, wanted, field) in filters.into_iter().filter(|(_, wanted, _)| !wanted.is_empty()) {
        let known: BTreeSet<&str> = trials.iter().map(|(_, entry)| field(entry.trial)).collect();
        if let Some(name) = wanted.iter().find(|name| !known.contains(name.as_str())) {
            bail!("no selected trial has the {what} `{name}`; {}", text::suggest(name, known));
        }
        trials.retain(|(_, entry)| wanted.iter().any(|name| name == field(entry.trial)));
    }

    let reason = |trial: &Trial| match &trial.verdict {
        Verdict::Fail(failure) => Some(failure.reason.to_string()),
        _ => None,
    };
    if let Some(first) = args.reason.first() {
        let known: BTreeSet<String> = trials.iter().filter_map(|(_, e)| reason(e.trial)).collect();
        trials.retain(|(_, entry)| reason(entry.trial).is_some_and(|r| args.reason.contains(&r)));
        if trials.is_empty() {
            let hint = text::suggest(first, known.iter().map(String::as_str));
            bail!("no selected trial has the reason `{first}`; {hint}");
        }
    }
    if !args.outcome.is_empty() {
        let tally: Tally = trials.iter().map(|(_, entry)| &entry.trial.verdict).collect();
        trials.retain(|(_, e)| args.outcome.contains(&report::Outcome::of(&e.trial.verdict)));
        if trials.is_empty() {
            let Tally { passed, failed, errors } = tally;
            bail!(
                "no selected trial has that outcome ({passed} pass, {failed} fail, {errors} error); \
                 try another --outcome, or none"
            );
        }
    }
    Ok(trials)
}
