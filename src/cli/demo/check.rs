//! `demo --check`: all that can be found out before the audience arrives.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use console::{Term, style};
use serde_json::Map;

use super::Args;
use super::cases::DemoCases;
use super::recording::Recording;
use super::screen::Size;
use crate::cli::status::Status;
use crate::cli::{Exit, Outcome, output};
use crate::runner::{OpenScenario, TestedModel};
use crate::text;

pub async fn run(args: &Args, status: &Arc<Status>, fallback: &Recording) -> Outcome {
    let mut present = true;
    match args.models.connect(&args.models.settings(), status).await {
        // The first is loaded last, so that it stays where there is room for only one.
        Ok(models) => {
            for tested in models.iter().rev() {
                present &= report("model", warm(tested).await)?;
            }
        }
        Err(stop) if stop.exit == Exit::BadInput => return Err(stop),
        Err(stop) => present = report("model", Err(stop.error))?,
    }
    match DemoCases::open(args, status).await {
        Ok(demo) => {
            let open = &demo.open;
            let tools = text::count(open.catalog.served().count(), "tool");
            let weather = weather(open).await;
            demo.close().await;
            report("server", Ok(format!("up, with {tools}")))?;
            present &= report("weather", weather)?;
        }
        Err(stop) => present = report("server", Err(stop.error))?,
    }
    let recorded = format!("a recording of {} with {}", fallback.date, fallback.steps());
    report("fallback", Ok(recorded))?;
    Ok(match (present, report("terminal", terminal())?) {
        (false, _) => Exit::NotMeasured,
        (true, false) => Exit::Failed,
        (true, true) => Exit::Done,
    })
}

/// Prints one finding, and returns whether it was good.
fn report(what: &str, finding: Result<String>) -> Result<bool> {
    let (mark, words) = match &finding {
        Ok(words) => (style("ok  ").green(), words.clone()),
        Err(error) => (style("FAIL").red().bold(), format!("{error:#}")),
    };
    let line = text::wrap(&format!("{mark} {what:9}"), &words, output::width());
    output::emit(None, |out| Ok(writeln!(out, "{line}")?))?;
    Ok(finding.is_ok())
}

async fn warm(TestedModel { info, model, .. }: &TestedModel) -> Result<String> {
    let model = model.as_ref().context("it is only recorded")?;
    let took = model.load().await.with_context(|| format!("cannot load {}", info.label))?;
    let state =
        took.map_or("is there".to_owned(), |t| format!("loaded in {:.1}s", t.as_secs_f64()));
    Ok(format!("{} {state} ({})", info.label, info.backend_version))
}

async fn weather(open: &OpenScenario) -> Result<String> {
    let tool = open.catalog.served().find(|tool| tool.name == "get_weather");
    let arguments = Map::from_iter([("city".to_owned(), "Mumbai".into())]);
    let answer = open.servers.call(tool.context("the tool is missing")?, arguments).await?;
    let fields: serde_json::Value = serde_json::from_str(&answer.text()).unwrap_or_default();
    let source = fields["source"].as_str().ok_or_else(|| anyhow!("{}", answer.text()))?;
    Ok(format!("source: {source}"))
}

fn terminal() -> Result<String> {
    let Some((rows, columns)) = Term::stdout().size_checked() else {
        return Ok("not checked, since stdout is not one".to_owned());
    };
    let Size { columns: wide, rows: high } = Size::PROJECTOR;
    if usize::from(columns) < wide || usize::from(rows) < high {
        bail!("{columns}x{rows}, and the talk needs {wide}x{high}; enlarge it or shrink the font");
    }
    Ok(format!("{columns}x{rows}"))
}
