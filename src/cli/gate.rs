//! `callgauge gate`: whether a run may pass CI.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use super::report::{format_for, open};
use super::{Exit, Outcome, output};
use crate::gate::{self, DEFAULT_MAX_DROP, Format, Rules, Status};

const AFTER_HELP: &str = "\
A case marked `required: true` fails the gate whenever one of its trials fails.

Exit codes:
  0  passed
  1  failed
  2  bad input, no rule, or nothing shared with the baseline
  3  could not measure: results are missing, or errors could change the verdict";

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
    /// How far a pass rate may fall below the baseline's: 0.05 or 5% is 5 points
    #[arg(long, value_name = "RATE", value_parser = rate, allow_negative_numbers = true)]
    #[arg(default_value_t = DEFAULT_MAX_DROP, requires = "baseline")]
    max_drop: f64,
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
    let Args { runs, baseline, max_drop, min_pass_rate, max_p95, variants, format, out } = args;
    check_sides(&runs, &baseline)?;
    let out = out.as_deref();
    output::keep_inputs(out, runs.iter().chain(&baseline).map(PathBuf::as_path))?;
    let format = format_for(out, format)?;
    let rules = Rules { max_drop, min_pass_rate, max_p95, variants };
    let findings = gate::judge(&open(&runs)?, &open(&baseline)?, &rules)?;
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

fn check_sides(runs: &[PathBuf], baseline: &[PathBuf]) -> Result<()> {
    if runs.is_empty() {
        bail!(
            "no run is left to gate, because --baseline takes every file after it; name the run \
             first: callgauge gate RUN... --baseline RUN..."
        );
    }
    let identity = |path: &PathBuf| path.metadata().ok().map(|meta| (meta.dev(), meta.ino()));
    let known: Vec<_> = baseline.iter().filter_map(identity).collect();
    if let Some(path) = runs.iter().find(|run| identity(run).is_some_and(|it| known.contains(&it)))
    {
        bail!(
            "{} is both the run and the baseline, which measures nothing; make a new run and gate that",
            path.display()
        );
    }
    Ok(())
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
