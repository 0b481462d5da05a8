//! `callgauge check`: validate scenarios as `run` does, lint them, and show what reaches a model.

mod table;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;

use super::interrupt::Interrupt;
use super::setup::{ModelArgs, setup_failed};
use super::status::Status;
use super::{Exit, Outcome, Stop, output};
use crate::lint::delivery::{Delivery, LongestRequest};
use crate::lint::{self, Allow, Deny, Findings, Lint, Listing, Policy, Size};
use crate::record::Settings;
use crate::runner::{OpenScenario, Plan, Selection, TestedModel};
use crate::scenario::{self, Scenario};
use crate::text;

/// Validate and lint scenarios; with -m, show what really reaches the model
#[derive(clap::Args)]
#[command(after_help = after_help())]
pub struct Args {
    /// A YAML file, a folder of them, or a bundled name. Its servers are started
    #[arg(value_name = "SCENARIO", required = true)]
    scenarios: Vec<PathBuf>,
    /// Lint only this variant. May be repeated
    #[arg(long = "variant", value_name = "NAME")]
    variants: Vec<String>,
    /// Leave a lint out; NAME:SUBJECT does so for one tool, variant or case. May be repeated
    #[arg(long, value_name = "NAME")]
    allow: Vec<Allow>,
    /// Fail on this lint, or with `warnings` on any. May be repeated
    #[arg(long, value_name = "warnings|NAME", value_delimiter = ',')]
    deny: Vec<Deny>,
    /// The format of the results on stdout
    #[arg(long, value_name = "FORMAT", default_value = "table")]
    format: Format,
    #[command(flatten)]
    models: ModelArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
}

fn after_help() -> String {
    let lints = text::wrap("  ", &Lint::names().join(", "), 80);
    format!(
        "\
Examples:
  callgauge check tools.yaml --deny warnings --allow no-example:list_files
  callgauge check conference --variant hardened -m granite4:350m

Lints:
{lints}

Exits 1 on an error finding, 2 on bad input, 3 if a server or model is missing."
    )
}

#[derive(Serialize)]
struct Report {
    format_version: u32,
    scenarios: Vec<Checked>,
}

#[derive(Serialize)]
struct Checked {
    name: String,
    cases: usize,
    variants: Vec<CheckedVariant>,
    #[serde(flatten)]
    listing: Listing,
}

#[derive(Serialize)]
struct CheckedVariant {
    name: String,
    #[serde(flatten)]
    size: Size,
    models: Vec<Delivery>,
}

pub async fn run(args: Args) -> Outcome {
    let mut scenarios = scenario::load(&args.scenarios)?;
    let selection =
        Selection { variants: args.variants.clone(), lists_flaws: true, ..Selection::default() };
    selection.check(&mut scenarios)?;

    let report = Interrupt::catch()?.or(work(&args, scenarios, &selection)).await;
    let Some(report) = report.transpose()? else { return Ok(Exit::Interrupted) };
    output::emit(None, |out| {
        let text = match args.format {
            Format::Table => table::render(&report, output::width()),
            Format::Json => serde_json::to_string_pretty(&report)?,
        };
        Ok(writeln!(out, "{text}")?)
    })?;

    let variants = report.scenarios.iter().flat_map(|scenario| &scenario.variants);
    for Delivery { model, error, .. } in variants.flat_map(|variant| &variant.models) {
        if let Some(error) = error {
            return Err(Stop::not_measured(anyhow::anyhow!("cannot ask {model}: {error}")));
        }
    }
    let failed = report.scenarios.iter().any(|scenario| scenario.listing.errors > 0);
    Ok(if failed { Exit::Failed } else { Exit::Done })
}

async fn work(args: &Args, whole: Vec<Scenario>, selection: &Selection) -> Result<Report, Stop> {
    let status = Status::new(None);
    let allowed: Vec<_> = whole.iter().map(lint::allowed_in_file).collect::<Result<_>>()?;
    let (observer, timeout) = (Arc::clone(&status) as _, args.models.timeout);
    let open = OpenScenario::open_all(whole.clone(), selection, observer, timeout);
    let scenarios = &open.await.map_err(setup_failed)?;
    // An allow list may name a variant that is not selected.
    let all = || whole.iter().zip(scenarios.iter().map(|open| &open.catalog));
    for (allowed, scenario) in allowed.iter().zip(all()) {
        lint::check_subjects(allowed, [scenario])?;
    }
    lint::check_subjects(&args.allow, all())?;
    let settings = args.models.settings();
    let models = args.models.connect(&settings, &status).await?;

    let plan = Plan {
        scenarios,
        models: &models,
        settings: &settings,
        shard: None,
        until_sure: false,
        stored: None,
    };
    plan.check_thinking().map_err(Stop::not_measured)?;

    let mut checked = Vec::new();
    for (open, allowed) in scenarios.iter().zip(&allowed) {
        let policy = Policy::new(allowed.iter().chain(&args.allow), &args.deny);
        checked.push(check(open, policy, &models, &settings).await?);
    }
    OpenScenario::close_all(scenarios).await;
    Ok(Report { format_version: 1, scenarios: checked })
}

async fn check(
    open @ OpenScenario { scenario, catalog, servers, .. }: &OpenScenario,
    policy: Policy,
    models: &[TestedModel],
    settings: &Settings,
) -> Result<Checked> {
    let mut findings = Findings::new(policy);
    let sizes = lint::examine(open, &mut findings)?;
    let mut variants: Vec<_> = (scenario.variants.iter().zip(sizes))
        .map(|(variant, size)| CheckedVariant { name: variant.name.clone(), size, models: vec![] })
        .collect();
    // Model by model, so that each is loaded once.
    for TestedModel { info, model, .. } in models {
        let Some(model) = model.as_deref() else { continue };
        for (variant, checked) in scenario.variants.iter().zip(&mut variants) {
            let longest = LongestRequest::new(scenario, catalog, variant, settings)?;
            let answer = model.render(longest.request()).await;
            checked.models.push(longest.judge(model, &info.label, answer, &mut findings)?);
        }
    }
    Ok(Checked {
        name: scenario.name.clone(),
        cases: scenario.cases.len(),
        variants,
        listing: findings.list(servers.secrets()),
    })
}
