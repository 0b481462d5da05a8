//! Draws a [`Document`] as GitHub's Markdown, for a pull request or a job summary.

use std::io::{Result, Write};

use super::document::{Block, Body, Document, Example, Grid, Sentence};
use crate::text::markdown as escape;

pub fn write(document: &Document, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "# callgauge report")?;
    sentences(&document.alerts, out)?;
    for section in &document.sections {
        writeln!(out, "\n## {}\n\n{}", escape(&section.title), escape(&section.setup))?;
        grid(&section.results, out)?;
        sentences(&section.comparisons, out)?;
        section.details.iter().try_for_each(|part| block(part, "###", out))?;
    }
    document.closing.iter().try_for_each(|part| block(part, "##", out))
}

fn block(block: &Block, level: &str, out: &mut dyn Write) -> Result<()> {
    let title = if block.title.is_empty() { "Notes" } else { &block.title };
    writeln!(out, "\n{level} {}", escape(title))?;
    match &block.body {
        Body::Grid(table) => grid(table, out)?,
        Body::Sentences(list) => sentences(list, out)?,
        Body::Examples(list) => {
            writeln!(out)?;
            for Example { lead, case, prompt, detail } in list {
                let [lead, case, prompt, detail] = [lead, case, prompt, detail].map(|t| escape(t));
                writeln!(out, "- **{lead}**, as in {case}: “{prompt}” → {detail}")?;
            }
        }
    }
    block.captions.iter().try_for_each(|caption| writeln!(out, "\n{}", escape(caption)))
}

fn sentences(sentences: &[Sentence], out: &mut dyn Write) -> Result<()> {
    if !sentences.is_empty() {
        writeln!(out)?;
    }
    sentences
        .iter()
        .try_for_each(|s| writeln!(out, "- **{}** {}", escape(&s.lead), escape(&s.rest)))
}

fn grid(grid: &Grid, out: &mut dyn Write) -> Result<()> {
    let row = |group: &str, label: &str, cells: &mut dyn Iterator<Item = &String>| {
        let names = grid.group_title.map(|_| group).into_iter().chain([label]).map(escape);
        let cells: Vec<String> = names.chain(cells.map(|cell| escape(cell))).collect();
        format!("| {} |", cells.join(" | "))
    };
    let group_title = grid.group_title.unwrap_or_default();
    writeln!(out, "\n{}", row(group_title, grid.label_title, &mut grid.columns.iter()))?;
    let names = "---|".repeat(1 + usize::from(grid.group_title.is_some()));
    writeln!(out, "|{names}{}", "--:|".repeat(grid.columns.len()))?;
    grid.lines.iter().try_for_each(|line| {
        let cells = &mut line.cells.iter().map(|cell| &cell.text);
        writeln!(out, "{}", row(&line.group, &line.label, cells))
    })
}
