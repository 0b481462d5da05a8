//! Draws a [`Document`] as GitHub's Markdown, for a pull request or a job summary.

use super::document::{Block, Body, Document, Example, Grid, Sentence};
use crate::text::markdown as escape;

/// The page in parts. It may be cut off after any of them.
pub fn parts(document: &Document) -> Vec<String> {
    let mut parts = Vec::from_iter(document.title.map(|title| format!("# {title}\n")));
    parts.extend(sentences(&document.alerts));
    for section in &document.sections {
        let space = if parts.is_empty() { "" } else { "\n" };
        parts.push(format!("{space}## {}\n", escape(&section.title)));
        parts.extend(section.setup.iter().map(|setup| paragraph(setup)));
        parts.push(grid(&section.results));
        parts.extend(sentences(&section.comparisons));
        parts.extend(section.details.iter().flat_map(|part| block(part, "###")));
    }
    parts.extend(document.closing.iter().flat_map(|part| block(part, "##")));
    parts
}

fn paragraph(text: &str) -> String {
    format!("\n{}\n", escape(text))
}

fn block(block: &Block, level: &str) -> Vec<String> {
    let title = if block.title.is_empty() { "Notes" } else { &block.title };
    let mut parts = vec![format!("\n{level} {}\n", escape(title))];
    match &block.body {
        Body::Grid(table) => parts.push(grid(table)),
        Body::Sentences(list) => parts.extend(sentences(list)),
        Body::Examples(list) => {
            parts.push("\n".to_owned());
            for Example { lead, case, prompt, detail, .. } in list {
                let [lead, case, prompt, detail] = [lead, case, prompt, detail].map(|t| escape(t));
                parts.push(format!("- **{lead}**, as in {case}: “{prompt}” → {detail}\n"));
            }
        }
    }
    parts.extend(block.captions.iter().map(|caption| paragraph(caption)));
    parts
}

fn sentences(sentences: &[Sentence]) -> impl Iterator<Item = String> {
    sentences.iter().enumerate().map(|(at, Sentence { lead, rest, items, diff, command, .. })| {
        let space = if at == 0 { "\n" } else { "" };
        let lead = if lead.is_empty() { String::new() } else { format!(" **{}**", escape(lead)) };
        let mut part = format!("{space}-{lead} {}", escape(rest)).trim_end().to_owned() + "\n";
        part.extend(items.iter().map(|item| format!("  - {}\n", escape(item))));
        part.extend((!diff.is_empty()).then(|| code("diff", &diff.join("\n"))));
        part.extend(command.iter().map(|command| code("sh", command)));
        part
    })
}

fn code(language: &str, lines: &str) -> String {
    let ticks = lines.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(ticks.max(2) + 1);
    format!("{fence}{language}\n{lines}\n{fence}\n")
}

fn grid(grid: &Grid) -> String {
    let row = |group: &str, label: &str, cells: &mut dyn Iterator<Item = &String>| {
        let names = grid.group_title.map(|_| group).into_iter().chain([label]).map(escape);
        let cells: Vec<String> = names.chain(cells.map(|cell| escape(cell))).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let titles = row(grid.group_title.unwrap_or(""), grid.label_title, &mut grid.columns.iter());
    let names = "---|".repeat(1 + usize::from(grid.group_title.is_some()));
    let mut table = format!("\n{titles}|{names}{}\n", "--:|".repeat(grid.columns.len()));
    for line in &grid.lines {
        table += &row(&line.group, &line.label, &mut line.cells.iter().map(|cell| &cell.text));
    }
    table
}
