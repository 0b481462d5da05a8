//! `callgauge init`: list a server's tools and write a scenario for them, or copy a bundled one.

mod args;
mod target;

use std::sync::Arc;

use anyhow::anyhow;

use super::interrupt::Interrupt;
use super::setup::setup_failed;
use super::status::Status;
use super::{Exit, Outcome, Stop};
use crate::runner::{OpenScenario, Selection, TestedModel};
use crate::scenario::{self, Entries};
use crate::starter::{self, Author, Case};
use crate::text;
use crate::tools::{Observer, Purpose, Tool};
pub use args::Args;
use target::Target;

pub async fn run(args: Args) -> Outcome {
    if let Some(name) = &args.from {
        return copy(name, &args);
    }
    if args.models.models.len() > 1 {
        return Err(anyhow!("one model drafts the cases; give -m once").into());
    }
    let target = args.target()?;
    let entries = args.entries(&target)?;
    let scenario = entries.read()?;
    if scenario.servers.is_empty() {
        return Err(anyhow!("--config gives no server that is enabled").into());
    }
    let (status, all) = (Status::new(None), Selection::default());
    let work = async {
        let observer = Arc::clone(&status) as _;
        let open =
            OpenScenario::open(scenario, &all, Purpose::Trials, observer, args.models.timeout);
        let open = open.await.map_err(setup_failed)?;
        let tools = Vec::from_iter(open.catalog.served().cloned());
        open.close().await;
        start(&args, &target, &entries, &tools, &status).await
    };
    Interrupt::catch()?.or_exit(work).await
}

fn copy(name: &str, args: &Args) -> Outcome {
    let Some((_, scenario)) = scenario::bundled().find(|(known, _)| *known == name) else {
        let hint = text::suggest(name, scenario::bundled().map(|(known, _)| known));
        return Err(anyhow!("no scenario `{name}` is bundled; {hint}").into());
    };
    args.target()?.save(scenario, "a copy of the bundled scenario", "-m MODEL")?;
    Ok(Exit::Done)
}

async fn start(
    args: &Args,
    target: &Target,
    entries: &Entries,
    tools: &[Tool],
    status: &Arc<Status>,
) -> Outcome {
    let model = args.models.connect(&args.models.settings(), status).await?.pop();
    let (named, unnamed): (Vec<&Tool>, Vec<&Tool>) =
        tools.iter().partition(|tool| starter::can_name(tool));
    for tool in unnamed {
        let name = text::line(&tool.name, 40);
        status.warn(&format!("`{name}` gets no copy and no case: its name cannot be a YAML key"));
    }
    if named.is_empty() {
        return Err(Stop::not_measured(anyhow!("the server lists no tool to test")));
    }
    let cases = match &model {
        Some(model) => draft_all(model, &named, status).await,
        None => named.into_iter().map(Case::starter).collect(),
    };
    let scenario = starter::write(entries, tools, &cases)?;
    target.save(scenario.text(), &contents(tools, &cases), "--variant current -m MODEL")?;
    Ok(Exit::Done)
}

async fn draft_all<'a>(
    model: &TestedModel,
    tools: &[&'a Tool],
    status: &Arc<Status>,
) -> Vec<Case<'a>> {
    let mut cases = Vec::new();
    for &tool in tools {
        let name = text::line(&tool.name, 50);
        status.note(format_args!("Drafting {}/{}: {name}", cases.len() + 1, tools.len()));
        let case = starter::draft(model, tool, &cases).await.unwrap_or_else(|why| {
            let why = text::line(&why.to_string(), 200);
            status.warn(&format!("no draft for {name}, which gets a plain starter: {why}"));
            Case::starter(tool)
        });
        cases.push(case);
    }
    cases
}

fn contents(tools: &[Tool], cases: &[Case<'_>]) -> String {
    let writers = tools.iter().filter(|tool| !tool.is_harmless()).count();
    let drafts = cases.iter().filter(|case| matches!(case.author, Author::Model(_))).count();
    let mut contents = text::count(tools.len(), "tool");
    if writers > 0 {
        contents += &format!(" ({writers} not marked read-only)");
    }
    if drafts > 0 {
        contents += &format!(", {}", text::count(drafts, "model-labelled draft"));
    }
    // The case that needs no tool is a starter too.
    format!("{contents} and {} to rewrite", text::count(cases.len() - drafts + 1, "starter case"))
}
