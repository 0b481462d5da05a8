//! What `harden` prints.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use console::style;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use crate::cli::output::width;
use crate::cli::status::Status;
use crate::grade::Verdict;
use crate::harden::{Base, CandidateRunner, Proof, START, Split, Step};
use crate::model::ToolSpec;
use crate::record::Table;
use crate::report::figures::{self, or_missing, points, signed};
use crate::report::{self, Score, Summary};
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
        Step::Ended { label, kept, lead, trials } => {
            let (fate, lead) = (if kept { "kept" } else { "dropped" }, signed(lead));
            let line = format!("{label}: {lead} in {}", count(trials, "trial"));
            status.note(text::wrap(&format!("  {fate:8}"), &line, width()));
        }
    }
}

pub fn spending(runner: &CandidateRunner<'_>) -> String {
    let spent = runner.state.spent;
    let time = humantime::format_duration(Duration::from_secs(spent.time.as_secs()));
    let why =
        if runner.is_spent() { "A larger --budget carries on" } else { "No edit is left to try" };
    let trials = count(spent.trials as usize, "trial");
    paragraph(&format!("The search took {trials} and {time} of model time. {why}.")) + "\n"
}

fn changed<'a>(old: &'a Toolbox, new: &'a Toolbox) -> impl Iterator<Item = [&'a ToolSpec; 2]> {
    old.specs().iter().zip(new.specs()).filter(|(old, new)| old != new).map(<[_; 2]>::from)
}

pub fn diff(old: &Toolbox, new: &Toolbox) -> String {
    let mut out = String::new();
    for pair in changed(old, new) {
        out += &format!("{}\n", style(text::line(&pair[0].name, width())).bold());
        let same_schema = pair[0].parameters == pair[1].parameters;
        let [old, new] = pair.map(|tool| match same_schema {
            true => tool.description.clone(),
            false => format!("{}\nSchema: {}", tool.description, tool.parameters),
        });
        for line in text::diff(Some(&old), Some(&new)) {
            out += &format!("{}\n", report::terminal::diff_line(&line, width()));
        }
    }
    out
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
