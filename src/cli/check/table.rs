//! The results of `check` for a terminal. The long parts come first, so the findings stay in sight.

use console::style;

use super::{Checked, CheckedVariant, Report};
use crate::lint::delivery::{Change, Delivery};
use crate::lint::{Level, Listing};
use crate::report::terminal;
use crate::text::{self, count, wrap};

const LISTED_CHANGES: usize = 100;

pub fn render(report: &Report, width: usize) -> String {
    let mut blocks = Vec::new();
    for Checked { name, cases, variants, listing } in &report.scenarios {
        let title =
            format!("{name}: {}, {}", count(*cases, "case"), count(variants.len(), "variant"));
        blocks.push(heading(&title, width));
        for variant in variants {
            blocks.extend(variant.models.iter().map(|model| delivery(&variant.name, model, width)));
        }
        blocks.push(sizes(variants, width));
        blocks.extend(findings(listing, variants.len() > 1, width));
    }
    blocks.push(totals(report));
    blocks.join("\n\n")
}

fn heading(title: &str, width: usize) -> String {
    style(wrap("", title, width)).bold().to_string()
}

fn delivery(variant: &str, delivery: &Delivery, width: usize) -> String {
    let Delivery { model, backend, case, prompt, schema_changes, error, .. } = delivery;
    let mut lines = vec![heading(&format!("What reaches {model} ({backend}) of {variant}"), width)];
    let mut say = |lead, text: &str| lines.push(wrap(lead, text, width));
    let known = match (prompt, error) {
        (Some(_), _) => String::new(),
        (None, Some(error)) => format!(" unknown; {error}"),
        (None, None) if delivery.overflows => " unknown; it does not fit the context".to_owned(),
        (None, None) => " unknown; the backend does not tell".to_owned(),
    };
    say("  ", &format!("Prompt of the longest case, `{case}`:{known}"));
    for line in prompt.iter().flat_map(|prompt| prompt.lines()) {
        say(if line.trim().is_empty() { "" } else { "    " }, line);
    }
    say("  ", if schema_changes.is_empty() { "Schemas: no change known" } else { "Schemas:" });
    for Change { tool, parameter, dropped, rewritten } in schema_changes.iter().take(LISTED_CHANGES)
    {
        let keywords: Vec<&str> = dropped.iter().map(String::as_str).collect();
        let dropped = (!keywords.is_empty()).then(|| format!("dropped {}", keywords.join(", ")));
        let what: Vec<String> = dropped.into_iter().chain(rewritten.iter().cloned()).collect();
        let tested = if parameter.is_empty() { tool } else { &format!("{tool}.{parameter}") };
        say("    ", &format!("{tested}: {}", what.join("; ")));
    }
    if schema_changes.len() > LISTED_CHANGES {
        let more = schema_changes.len() - LISTED_CHANGES;
        say("    ", &format!("and {more} more, which --format json lists"));
    }
    lines.join("\n")
}

fn tokens(Delivery { tokens, context, overflows, .. }: &Delivery) -> String {
    match (tokens, context) {
        (Some(tokens), Some(context)) => format!("{tokens} of {context}"),
        (Some(tokens), None) => tokens.to_string(),
        (None, Some(context)) if *overflows => format!("over {context}"),
        (None, _) => "unknown".to_owned(),
    }
}

/// A row for each variant, and with models for each of those.
fn sizes(variants: &[CheckedVariant], width: usize) -> String {
    let mut rows = vec![["variant", "tools", "characters", "model", "tokens"].map(str::to_owned)];
    let name = |name: &str| text::line(name, (width - 42) / 2);
    for CheckedVariant { name: variant, size, models } in variants {
        let row = |model, tokens| {
            [name(variant), size.tools.to_string(), size.characters.to_string(), model, tokens]
        };
        rows.extend(models.iter().map(|delivery| row(name(&delivery.model), tokens(delivery))));
        rows.extend(models.is_empty().then(|| row(String::new(), String::new())));
    }
    let columns = if variants.iter().all(|variant| variant.models.is_empty()) { 3 } else { 5 };
    let rows = rows.iter().map(|row| row[..columns].to_vec()).collect();
    let lines = terminal::table(rows, |at| at != 0 && at != 3);
    Vec::from_iter(lines.iter().map(|line| format!("  {}", line.trim_end()))).join("\n")
}

/// A block for each lint, with its fix said once.
fn findings(listing: &Listing, name_variants: bool, width: usize) -> Vec<String> {
    let mut blocks = Vec::new();
    for group in listing.findings.chunk_by(|a, b| a.name == b.name) {
        let lint = group[0].name;
        let level = match group[0].level {
            Level::Warning => style("warning:").yellow(),
            Level::Error => style("error:").red(),
        };
        let mut lines = vec![format!("{} {}", level.bold(), style(lint).bold())];
        for finding in group {
            let mut line = format!("{}:{}: {}", finding.file, finding.line, finding.message);
            if name_variants && !finding.variants.is_empty() {
                line += &format!(" ({})", finding.variants.join(", "));
            }
            lines.push(wrap("  - ", &line, width));
        }
        lines.extend(listing.unlisted.get(&lint).map(|more| format!("  - and {more} more")));
        lines.push(wrap("  fix: ", group[0].fix, width));
        blocks.push(lines.join("\n"));
    }
    blocks
}

fn totals(report: &Report) -> String {
    let sum = |of: fn(&Listing) -> usize| -> usize {
        report.scenarios.iter().map(|scenario| of(&scenario.listing)).sum()
    };
    let (errors, warnings) = (sum(|listing| listing.errors), sum(|listing| listing.warnings));
    let allowed = match sum(|listing| listing.allowed) {
        0 => String::new(),
        allowed => format!("; {allowed} allowed"),
    };
    if errors + warnings == 0 {
        return format!("No findings{allowed}.");
    }
    format!(
        "{}, {}{allowed}.\nTo leave one out: --allow NAME[:SUBJECT], or `lint: {{allow: [...]}}` in the file.",
        count(errors, "error"),
        count(warnings, "warning")
    )
}
