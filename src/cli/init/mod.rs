//! `callgauge init`: list a server's tools and write a scenario for them, or copy a bundled one.

mod args;
mod target;

use std::sync::Arc;

use anyhow::anyhow;

use super::interrupt::Interrupt;
use super::setup::setup_failed;
use super::status::Status;
use super::{Exit, Outcome, Stop};
use crate::runner::{OpenScenario, Selection};
use crate::scenario::{self, Entries};
use crate::starter::{self, Case};
use crate::text;
use crate::tools::{Observer, Purpose, Tool};
pub use args::Args;
use target::Target;

pub async fn run(args: Args) -> Outcome {
    if let Some(name) = &args.from {
        return copy(name, &args);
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
        let open = OpenScenario::open(scenario, &all, Purpose::Trials, observer, args.timeout);
        let open = open.await.map_err(setup_failed)?;
        let tools = Vec::from_iter(open.catalog.served().cloned());
        open.close().await;
        start(&target, &entries, &tools, open.instructions.is_some(), &status)
    };
    Interrupt::catch()?.or_exit(work).await
}

fn copy(name: &str, args: &Args) -> Outcome {
    let Some((_, scenario)) = scenario::bundled().find(|(known, _)| *known == name) else {
        let hint = text::suggest(name, scenario::bundled().map(|(known, _)| known));
        return Err(anyhow!("no scenario `{name}` is bundled; {hint}").into());
    };
    args.target()?.save(scenario, "a copy of the bundled scenario", ("run", "-m MODEL"))?;
    Ok(Exit::Done)
}

fn start(
    target: &Target,
    entries: &Entries,
    tools: &[Tool],
    has_instructions: bool,
    status: &Status,
) -> Outcome {
    let (named, unnamed): (Vec<&Tool>, Vec<&Tool>) =
        tools.iter().partition(|tool| starter::can_name(tool));
    for tool in unnamed {
        let name = text::line(&tool.name, 40);
        status.warn(&format!("`{name}` gets no copy and no case: its name cannot be a YAML key"));
    }
    if named.is_empty() {
        return Err(Stop::not_measured(anyhow!("the server lists no tool to test")));
    }
    let cases = Vec::from_iter(named.into_iter().map(Case::starter));
    let scenario = starter::write(entries, tools, has_instructions, &cases)?;
    if has_instructions {
        status
            .note("The server has instructions, which models are shown: see `instructions: true`.");
    }
    target.save(
        scenario.text(),
        &contents(tools, &cases),
        ("draft", "--writer MODEL --out cases.yaml"),
    )?;
    Ok(Exit::Done)
}

fn contents(tools: &[Tool], cases: &[Case<'_>]) -> String {
    let writers = tools.iter().filter(|tool| !tool.is_harmless()).count();
    let mut contents = text::count(tools.len(), "tool");
    if writers > 0 {
        contents += &format!(" ({writers} not marked read-only)");
    }
    // The case that needs no tool is a starter too.
    format!("{contents} and {}", text::count(cases.len() + 1, "starter case"))
}
