//! What `draft` says when it is done.

use std::path::Path;

use anyhow::Result;

use crate::cli::output;
use crate::draft::{Drafting, Survey, Use};
use crate::text::{self, count};
use crate::tools::Toolbox;
use crate::words::quoted;

fn paragraph(words: &str) -> String {
    text::wrap("", words, output::width()) + "\n"
}

/// What was dropped, what was added to the scenario, and the tools that are not fully tested.
pub fn findings(drafting: &Drafting<'_>, survey: &Survey, toolbox: &Toolbox) -> String {
    let mut dropped = Vec::from_iter(&drafting.dropped);
    dropped.sort_by_key(|(_, times)| std::cmp::Reverse(**times));
    let lead = format!("Dropped {}", count(drafting.dropped.values().sum(), "request"));
    let mut lists = vec![(
        lead,
        Vec::from_iter(dropped.iter().map(|(why, times)| format!("{times} {why}"))).join(", "),
    )];

    let uncovered = drafting.uncovered();
    let without = |worked: bool| {
        quoted(&Vec::from_iter(uncovered.iter().filter(|it| it.1 == worked).map(|it| it.0)))
    };
    let by_arguments = toolbox.tools().filter(|tool| {
        let mut own = drafting
            .cases
            .iter()
            .filter(|case| case.tool() == Some(&tool.name))
            .flat_map(|case| &case.solution);
        !survey.not_executed().contains(&tool.name)
            && own.any(|solution| solution.how == Use::Arguments)
    });
    let (in_part, by_arguments): (Vec<_>, Vec<_>) =
        by_arguments.map(|tool| &tool.name).partition(|name| drafting.executes(name));
    let observation = &survey.observation;
    let others = [
        ("No case, since no call worked on this data", without(false)),
        ("No case, since no request was left", without(true)),
        ("Graded by arguments, since no probe notices what they write", quoted(&survey.unobserved)),
        ("Graded by arguments, since the probes miss a part of what they write", quoted(&in_part)),
        (
            "Graded by arguments, since they are marked read-only and yet write",
            quoted(&survey.mismarked),
        ),
        (
            "Graded by arguments and not executed, since they are mocks, may contact a host, or may write on a server that is not disposable",
            quoted(&by_arguments),
        ),
        (
            "Added to `read_only`, since they changed nothing; check that they never do",
            quoted(&survey.read_only),
        ),
        (
            "Added to `observe`",
            quoted(&Vec::from_iter(observation.probes.iter().map(|call| &call.tool))),
        ),
        (
            "Added to `except`",
            quoted(&Vec::from_iter(observation.except.iter().map(|(_, file)| file))),
        ),
        ("Added to `ignore`", quoted(&Vec::from_iter(&observation.ignore))),
    ];
    lists.extend(others.map(|(lead, list)| (lead.to_owned(), list)));
    lists
        .iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(lead, list)| paragraph(&format!("{lead}: {list}.")))
        .collect()
}

pub fn whole(
    out: &Path,
    drafting: &Drafting<'_>,
    wanted: usize,
    own: usize,
    toolbox: &Toolbox,
    findings: &str,
) -> Result<String> {
    let (drafts, tools) = (drafting.cases.len(), toolbox.specs().len());
    let covered = toolbox
        .tools()
        .filter(|tool| drafting.cases.iter().any(|case| case.tool() == Some(&tool.name)))
        .count();
    let mut lead = format!(
        "Wrote {}: {} for {covered} of {}",
        out.display(),
        count(drafts, "model-labelled draft"),
        count(tools, "tool")
    );
    if own > 0 {
        lead += &format!(", and {} of your own", count(own, "case"));
    }
    lead += ". It holds samples of your data.";
    if drafts < wanted {
        lead += &format!(
            " The data and the writer gave no more of the {wanted}: give the server more data, or try a larger writer."
        );
    }
    let (calls, time) =
        (drafting.writer.calls.get() as f64, drafting.writer.time.get().as_secs_f64());
    let cost = format!(
        "The writer took {:.1} calls and {:.1} s a case.",
        calls / drafts as f64,
        time / drafts as f64
    );
    let name = out.to_string_lossy();
    let name = shlex::try_quote(&name)?;
    let only = match &drafting.scenario().variants[..] {
        [first, _, ..] => format!(" --variant {}", shlex::try_quote(&first.name)?),
        _ => String::new(),
    };
    let next = format!(
        "Next:\n  callgauge run {name}{only} -m MODEL\n  callgauge harden {name} -m MODEL --out better.yaml\n"
    );
    Ok(format!("{}{findings}{}\n{}", paragraph(&lead), paragraph(&cost), text::printable(&next)))
}
