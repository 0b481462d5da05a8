//! What `harden` prints.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use console::style;
use indexmap::IndexMap;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use crate::cli::output::width;
use crate::cli::status::Status;
use crate::grade::Verdict;
use crate::harden::{Base, CandidateRunner, Harm, Proof, Reach, START, Split, Step};
use crate::model::ToolSpec;
use crate::record::Table;
use crate::report::figures::{self, or_missing, points, signed};
use crate::report::{self, Score, Summary};
use crate::scenario::Variant;
use crate::stats::{Paired, tally};
use crate::text::{self, count};
use crate::tools::Toolbox;

fn paragraph(words: &str) -> String {
    text::wrap("", words, width())
}

pub fn opening(base: &Base, split: &Split, fewest: usize) -> String {
    let (from, searched) = (&base.variant.name, count(split.search.len(), "case"));
    paragraph(&format!(
        "Searching from `{from}` on {searched}; {} stay unseen, and a proof takes at least \
         {fewest} of them gained.",
        split.unseen.len()
    ))
}

pub fn follow(step: Step<'_>, bar: &ProgressBar, status: &Status) {
    match step {
        Step::Trying { label, budget_used } => {
            bar.set_message(text::line(label, 60));
            bar.set_position((budget_used * 100.0) as u64);
        }
        Step::Ended { label: START, lead, trials, .. } => {
            let (passed, trials) = ((lead * 10.0).round() / 10.0, count(trials, "trial"));
            status.note(format!("  cases that pass at the start: {passed}, in {trials}"));
        }
        Step::Ended { label, kept, lead, harm, trials } => {
            let (fate, lead) = (if kept { "kept" } else { "dropped" }, signed(lead));
            let but = harm.map_or("", |harm| match harm {
                Harm::WrongWrites => ", but more failed trials tried to write",
                Harm::EmptyAnswers => ", but more answers were empty",
            });
            let line = format!("{label}: {lead} in {}{but}", count(trials, "trial"));
            status.note(text::wrap(&format!("  {fate:8}"), &line, width()));
        }
    }
}

pub fn spending(runner: &CandidateRunner<'_>) -> String {
    let spent = runner.state.spent;
    let time = humantime::format_duration(Duration::from_secs(spent.time.as_secs()));
    let unreached = &runner.state.unreached;
    let why = match (
        runner.is_spent() || runner.state.is_short,
        unreached.split_at(unreached.len().min(4)),
    ) {
        (false, _) => "No edit is left to try".to_owned(),
        (true, ([], _)) => "A larger --budget carries on".to_owned(),
        (true, (next, [])) => format!("A larger --budget carries on with {}", next.join(", ")),
        (true, (next, more)) => {
            format!("A larger --budget carries on with {} and {} more", next.join(", "), more.len())
        }
    };
    let trials = count(spent.trials as usize, "trial");
    let (searched, all) = (runner.state.searched, runner.proposer.cases.len());
    let part =
        if searched < all { format!(", on {searched} of its {all} cases") } else { String::new() };
    paragraph(&format!("The search took {trials} and {time} of model time{part}. {why}.")) + "\n"
}

fn changed<'a>(old: &'a Toolbox, new: &'a Toolbox) -> impl Iterator<Item = [&'a ToolSpec; 2]> {
    old.specs().iter().zip(new.specs()).filter(|(old, new)| old != new).map(<[_; 2]>::from)
}

/// What `fixed`, `omit` and `flatten` do to a schema is left to [`beyond_wording`].
pub fn diff(old: &Toolbox, new: &Toolbox, written: &Value) -> String {
    let mut out = String::new();
    for pair in changed(old, new) {
        let name = text::line(&pair[0].name, width());
        let has_new_schema = !written["tools"][&pair[0].name]["parameters"].is_null();
        let [old, new] = pair.map(|tool| match has_new_schema {
            true => format!("{}\nSchema: {}", tool.description, tool.parameters),
            false => tool.description.clone(),
        });
        if old != new {
            out += &format!("{}\n", style(name).bold());
            for line in text::diff(Some(&old), Some(&new)) {
                out += &format!("{}\n", report::terminal::diff_line(&line, width()));
            }
        }
    }
    out
}

/// What the new variant's tools can no longer do, and its shots.
pub fn beyond_wording(written: &Value) -> String {
    let mut limits = IndexMap::<String, Vec<&str>>::new();
    for (tool, keys) in written["tools"].as_object().into_iter().flatten() {
        let fixed = keys["fixed"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, value)| format!("`{name}` is always {value}"));
        let omitted = keys["omit"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|name| format!("`{}` is not offered", text::of_value(name)));
        let flat = keys["flatten"].as_str().map(|name| format!("`{name}` takes one object a call"));
        fixed
            .chain(omitted)
            .chain(flat)
            .for_each(|limit| limits.entry(limit).or_default().push(tool));
    }
    let mut out = String::new();
    if !limits.is_empty() {
        out += &format!("\n{}\n", style("What the tools can no longer do").bold());
        out.extend(limits.iter().map(|(limit, tools)| {
            text::wrap("- ", &format!("{limit}: {}", tools.join(", ")), width()) + "\n"
        }));
    }
    if let Some(system) = written["system"].as_str() {
        out += &format!(
            "\n{}\n{}\n",
            style("The system prompt").bold(),
            text::wrap("  ", system, width())
        );
    }
    if let Some(shots) = written["shots"].as_array() {
        out += &format!("\n{}\n", style("Shots").bold());
        out.extend(
            shots
                .iter()
                .map(|shot| text::wrap("- ", &text::of_value(&shot["prompt"]), width()) + "\n"),
        );
    }
    out
}

pub fn names(names: &IndexMap<String, String>) -> String {
    let line = |(old, new)| text::line(&format!("- {old} is now {new}"), width()) + "\n";
    let lines = String::from_iter(names.iter().map(line));
    if lines.is_empty() { lines } else { format!("\n{}\n{lines}", style("Names").bold()) }
}

/// What is left to try, where nothing was proven.
pub fn untried(reach: Reach, has_writer: bool, runs: &Path) -> String {
    let wider = match reach {
        Reach::Wording => "--for server, which also changes names and arguments; ",
        Reach::Server => "--for app, which also sends worked examples as turns; ",
        Reach::App => "",
    };
    let writer = if has_writer { "" } else { "--writer MODEL, which rewrites descriptions; " };
    let advice = format!(
        "Try {wider}{writer}more cases, or another model. `callgauge report` says why the trials \
         failed, from the runs in {}.",
        runs.display()
    );
    paragraph(&advice) + "\n"
}

/// The command that ships it.
pub fn next(
    out: &Path,
    variant: &Variant,
    is_for_an_app: bool,
    has_fixture: bool,
) -> Result<String> {
    let command = if is_for_an_app { "export" } else { "serve --scenario" };
    let words = shlex::try_join([&*out.to_string_lossy(), "--variant", &variant.name])?;
    let root = if has_fixture { " --root DIR" } else { "" };
    Ok(format!("To use it: callgauge {command} {}{root}\n", text::printable(&words)))
}

pub fn proof(table: &Table<'_>, summary: &Summary<'_>, proof: &Proof, path: &Path) -> String {
    let brief = report::brief(table, width());
    let mut out = format!("\n{}\n{}\n", style("On the unseen cases").bold(), brief.trim());
    for (paired, scores) in proof.comparisons.iter().zip(summary.results.chunks_exact(2)) {
        out += &of_model(paired, &scores[0], &scores[1]);
    }
    if !summary.errors.is_empty() {
        out += "\nIn these points, every error counts against the new variant.\n";
    }
    if let [old, new] = proof.wrong_writes
        && old + new > 0
    {
        let verdict = if new > old { ", so it is no improvement" } else { "" };
        out += &format!("\nFailed trials that tried to write go from {old} to {new}{verdict}.\n");
    }
    for (at, [old, new]) in proof.answers.iter().enumerate() {
        let verdict = if proof.loses_answers(at) { ", so it is no improvement" } else { "" };
        let line = format!(
            "Answers of {} that say nothing of what it read go from {} of {} to {} of {}{verdict}.",
            text::line(&table.rows[2 * at].model.label, 60),
            old.empty,
            old.all,
            new.empty,
            new.all
        );
        if old.empty + new.empty > 0 {
            out += &format!("\n{}\n", paragraph(&line));
        }
    }
    if proof.earlier > 0 {
        let bar = format!(
            "These cases have had {} before, so a gain counts only with p under {}.",
            count(proof.earlier, "other proof"),
            proof.threshold()
        );
        out += &format!("\n{}\n", paragraph(&bar));
    }
    out + &format!("\nTranscripts: callgauge show {}\n", path.display())
}

fn of_model(paired: &Paired, old: &Score<'_>, new: &Score<'_>) -> String {
    let gain = or_missing(paired.difference, points);
    let interval = or_missing(paired.interval, |ends| ends.map(points).join(" to "));
    let change = |of: fn(&Score<'_>) -> Option<f64>, write: fn(f64) -> String| {
        [old, new].map(|score| or_missing(of(score), write)).join(" to ")
    };
    let tokens = change(|score| score.prompt_tokens, |tokens| format!("{tokens:.0}"));
    let latency = change(|score| score.latency_ms.p50, figures::time);
    let sentence = format!(
        "{}: {gain} points (95% CI {interval}). The prompt goes from {tokens} tokens, and the \
         median latency from {latency}.",
        new.key.model
    );
    let mut out = format!("\n{}\n", paragraph(&sentence));
    for (id, case) in &new.row.cases {
        let before = old.row.cases.get(id).and_then(|case| tally(&case.trials).share());
        let failure = case.trials.iter().find_map(|entry| match &entry.trial.verdict {
            Verdict::Fail(failure) => Some(failure),
            _ => None,
        });
        if let Some(failure) = failure.filter(|_| tally(&case.trials).share() < before) {
            out += &format!(
                "  {}\n",
                text::line(&format!("lost {id}: {}", failure.detail), width() - 2)
            );
        }
    }
    out
}

/// As a server lists its tools. One line may be long, since a wrapped string would not paste.
pub fn for_server(old: &Toolbox, new: &Toolbox) -> Result<String> {
    // Its handlers would have to change too.
    let flattened =
        |tools: &Toolbox| tools.routes().filter(|(_, route)| route.flattened.is_some()).count();
    if changed(old, new).next().is_none()
        || old.fixed() != new.fixed()
        || flattened(old) != flattened(new)
    {
        return Ok(String::new());
    }
    let listed = |[old, new]: [&ToolSpec; 2]| {
        let mut tool = json!({"name": new.name, "description": new.description});
        if new.parameters != old.parameters {
            tool["inputSchema"] = new.parameters.clone();
        }
        tool
    };
    let tools = serde_json::to_string_pretty(&Value::from_iter(changed(old, new).map(listed)))?;
    Ok(format!("\n{}\n{}\n", style("To paste into your server").bold(), text::printable(&tools)))
}

pub fn written(out: &Path, variant: &str, left_out: &[&str]) -> String {
    let mut words = format!("Wrote {}, with the variant `{variant}`.", out.display());
    if !left_out.is_empty() {
        words += &format!(" Left out, since it quotes them: {}.", left_out.join(", "));
    }
    format!("\n{}\n", paragraph(&words))
}
