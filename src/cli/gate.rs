//! `callgauge gate`: whether a run may pass CI.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::anyhow;

use super::report::{format_for, open};
use super::{Exit, Outcome, output};
use crate::gate::{self, Format, Rules, Status};

const AFTER_HELP: &str = "\
Against a baseline, the gate also fails when one tool loses two cases and half of its passes, and \
when a case that passed is gone. A case marked `required: true` fails the gate whenever one of its trials fails.

Exit codes:
  0  passed
  1  failed
  2  bad input, no rule, or nothing shared with the baseline
  3  could not measure: results are missing, or errors, noise or stale times leave the verdict open";

/// Pass or fail a saved run in CI, against a baseline or fixed limits
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, override_usage = "callgauge gate <RUN>... [OPTIONS]")]
pub struct Args {
    /// Run files. Several are merged, as the shards of one run are
    #[arg(value_name = "RUN", required_unless_present = "baseline")]
    runs: Vec<PathBuf>,
    /// Compare with this run. Takes every file up to the next option, so shards may be a pattern
    #[arg(long, value_name = "RUN", num_args = 1..)]
    baseline: Vec<PathBuf>,
    /// The baseline that this change replaces: shown in the summary, but deciding nothing
    #[arg(long, value_name = "RUN", num_args = 1.., requires = "baseline")]
    old_baseline: Vec<PathBuf>,
    /// How far a pass rate may fall below the baseline's, such as 0.1 or 10% [default: 5%, or one case]
    #[arg(long, value_name = "RATE", value_parser = rate, allow_negative_numbers = true)]
    #[arg(requires = "baseline")]
    max_drop: Option<f64>,
    /// Pass although cases that passed or were required are gone, as in a run of one tag
    #[arg(long, requires = "baseline")]
    accept_removed: bool,
    /// The lowest pass rate allowed, such as 0.8 or 80%
    #[arg(long, value_name = "RATE", value_parser = rate, allow_negative_numbers = true)]
    min_pass_rate: Option<f64>,
    /// The highest 95th percentile of the first reply's latency allowed, such as 2s or 800ms
    #[arg(long, value_name = "TIME", value_parser = time)]
    max_p95: Option<Duration>,
    /// Apply every rule to this variant only; may be repeated [default: all]
    #[arg(long = "variant", value_name = "NAME")]
    variants: Vec<String>,
    /// What to write [default: by the extension of --out, or else table]
    #[arg(long, short)]
    format: Option<Format>,
    /// Write to this file in place of stdout
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> Outcome {
    if args.runs.is_empty() {
        let why = anyhow!(
            "no run is left to gate, because --baseline takes every file after it; name the run \
             first: callgauge gate RUN... --baseline RUN..."
        );
        return Err(why.into());
    }
    let Args { max_drop, accept_removed, min_pass_rate, max_p95, variants, .. } = args;
    let rules = Rules { max_drop, accept_removed, min_pass_rate, max_p95, variants };
    let (out, inputs) = (args.out.as_deref(), [&args.runs, &args.baseline, &args.old_baseline]);
    output::keep_inputs(out, inputs.into_iter().flatten().map(PathBuf::as_path))?;
    let format = format_for(out, args.format)?;
    let runs = open(&args.runs)?;
    let mut findings = gate::judge(&runs, &open(&args.baseline)?, &rules)?;
    if !args.old_baseline.is_empty() {
        findings.add_old_baseline(&runs, &open(&args.old_baseline)?, &rules);
    }
    let width = if out.is_some() { 80 } else { output::width() };
    output::emit(out, |to| Ok(to.write_all(gate::render(&findings, format, width)?.as_bytes())?))?;
    if out.is_some() {
        output::note(gate::headline(&findings));
    }
    Ok(match findings.verdict {
        Status::Passed => Exit::Done,
        Status::Failed => Exit::Failed,
        Status::NotMeasured => Exit::NotMeasured,
    })
}

fn rate(text: &str) -> Result<f64, String> {
    let (number, scale) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    match number.trim().parse().map(|number: f64| number / scale) {
        Ok(rate @ 0.0..=1.0) => Ok(rate.abs()),
        Ok(percent @ 1.0..=100.0) if scale == 1.0 => Err(format!(
            "a rate runs from 0 to 1; for {percent} percent write {} or {percent}%",
            (percent * 1e4).round() / 1e6
        )),
        _ => Err("give a rate from 0 to 1, such as 0.8, or a percentage, such as 80%".to_owned()),
    }
}

/// A bare number is refused: 2000 meant as milliseconds and read as seconds would always pass.
fn time(text: &str) -> Result<Duration, String> {
    let time = humantime::parse_duration(text).ok().filter(|time| !time.is_zero());
    time.ok_or_else(|| "give a time above zero with its unit, such as 2s or 800ms".to_owned())
}
