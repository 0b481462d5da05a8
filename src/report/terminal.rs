//! Draws a [`Document`] within a terminal's width. No name is ever cut short: a table that is too
//! wide gives its names lines of their own, and then continues its columns below.

use std::ops::Range;

use comfy_table::{CellAlignment, Table, presets};
use console::{Alignment, Style, measure_text_width as columns, pad_str, style};

use super::document::{Block, Body, Document, Example, Grid, Section, Sentence, Tone};
use crate::text;

const GAP: &str = "  ";
/// A cell or a column's title wraps past this.
const MAX_COLUMN: usize = 24;
/// The least room that a table leaves for its labels.
const MIN_LABEL: usize = 12;

pub fn report(document: &Document, width: usize) -> String {
    let mut paragraphs = vec![sentences(&document.alerts, width)];
    for section in &document.sections {
        paragraphs.extend(headline(section, width));
        paragraphs.extend(section.details.iter().map(|part| block(part, width)));
    }
    paragraphs.extend(document.closing.iter().map(|part| block(part, width)));
    join(paragraphs)
}

/// Only the alerts, and each scenario's rates and comparisons.
pub fn brief(document: &Document, width: usize) -> String {
    let mut paragraphs = vec![sentences(&document.alerts, width)];
    paragraphs.extend(document.sections.iter().flat_map(|section| headline(section, width)));
    join(paragraphs)
}

fn join(paragraphs: Vec<Vec<String>>) -> String {
    let whole =
        |lines: Vec<String>| lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect();
    let paragraphs: Vec<String> =
        paragraphs.into_iter().filter(|p| !p.is_empty()).map(whole).collect();
    paragraphs.join("\n")
}

pub fn paint(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Good => Style::new().green(),
        Tone::Bad => Style::new().red(),
        Tone::Caution => Style::new().yellow(),
    }
}

fn flat(text: &str) -> String {
    text::line(text, usize::MAX)
}

/// Wraps text that is already printable and may be coloured; later lines are indented.
pub fn hang(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width)
        .subsequent_indent(GAP)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

fn headline(section: &Section, width: usize) -> [Vec<String>; 3] {
    let mut title = paint(section.tone).bold().apply_to(flat(&section.title)).to_string();
    title.extend(section.setup.iter().map(|setup| format!(" · {}", flat(setup))));
    [hang(&title, width), grid(&section.results, width), sentences(&section.comparisons, width)]
}

fn sentences(sentences: &[Sentence], width: usize) -> Vec<String> {
    let say = |Sentence { tone, lead, rest, items, diff, command, .. }: &Sentence| {
        let lead = if lead.is_empty() { "-" } else { lead };
        let (lead, rest) = (paint(*tone).apply_to(flat(lead)).to_string(), flat(rest));
        let joined = hang(&format!("{lead} {rest}"), width);
        let below = text::wrap(GAP, &rest, width);
        let apart = [hang(&lead, width), below.lines().map(String::from).collect()].concat();
        // A break after the lead reads better than one in the middle of the figures.
        let breaks = apart.len() <= joined.len() && columns(&lead) > width / 4;
        let mut lines = if breaks { apart } else { joined };
        lines.extend(items.iter().map(|item| text::wrap("  • ", &flat(item), width)));
        lines.extend(diff.iter().map(|line| diff_line(line, width)));
        lines.extend(command.iter().map(|command| format!("{GAP}{command}")));
        lines
    };
    sentences.iter().flat_map(say).collect()
}

pub fn diff_line(line: &str, width: usize) -> String {
    let (sign, rest) = line.split_at(if line == "@@" { 2 } else { 1 });
    let tone = match sign {
        "-" => Tone::Bad,
        "+" => Tone::Good,
        _ => Tone::Plain,
    };
    paint(tone).apply_to(text::wrap(&format!("{GAP}{sign} "), rest, width).trim_end()).to_string()
}

fn block(block: &Block, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    if !block.title.is_empty() {
        lines = hang(&style(flat(&block.title)).bold().to_string(), width);
    }
    lines.extend(match &block.body {
        Body::Grid(table) => grid(table, width),
        Body::Sentences(list) => sentences(list, width),
        Body::Examples(list) => list.iter().flat_map(|one| example(one, width)).collect(),
    });
    for caption in &block.captions {
        lines.extend(text::wrap("", caption, width).lines().map(|l| style(l).dim().to_string()));
    }
    lines
}

fn example(Example { lead, case, prompt, detail, .. }: &Example, width: usize) -> Vec<String> {
    let mut lines = hang(&flat(&format!("{lead}, as in {case}")), width);
    let room = width.saturating_sub(GAP.len());
    if !prompt.is_empty() {
        let quoted = format!("“{}”", text::line(prompt, room.saturating_sub(2)));
        lines.push(format!("{GAP}{}", style(quoted).dim()));
    }
    let detail = text::wrap(GAP, &text::line(detail, 2 * room - room / 4), width);
    lines.extend(detail.lines().map(String::from));
    lines
}

fn grid(grid: &Grid, width: usize) -> Vec<String> {
    let widest = |texts: &mut dyn Iterator<Item = &str>| {
        texts.map(|text| columns(&flat(text))).max().unwrap_or(0)
    };
    let column = |(at, title): (usize, &String)| {
        let cells = grid.lines.iter().map(|line| &*line.cells[at].text);
        widest(&mut cells.chain([&**title])).min(MAX_COLUMN)
    };
    let widths: Vec<usize> = grid.columns.iter().enumerate().map(column).collect();
    let label = widest(&mut grid.lines.iter().map(|line| &*line.label).chain([grid.label_title]));
    let groups = grid.lines.iter().map(|line| &*line.group);
    let group = grid.group_title.map(|title| widest(&mut groups.chain([title])) + GAP.len());

    let parts = |margin: usize| split(&widths, width.saturating_sub(margin));
    let fewest = parts(MIN_LABEL).len();
    let fits = |margin: usize| margin + MAX_COLUMN < width && parts(margin).len() <= fewest;
    let (names, margin) = match group {
        Some(group) if fits(group + label) => (Names::Beside(group), group + label),
        Some(_) => (Names::Above, label + GAP.len()),
        None => (Names::LabelsOnly, label),
    };
    let margin = (MIN_LABEL.min(margin)..=margin).rev().find(|&m| fits(m)).unwrap_or(MIN_LABEL);
    let layout = Layout { grid, names, margin, widths: &widths, width };
    let parts: Vec<_> = parts(margin).into_iter().map(|part| layout.draw(part)).collect();
    parts.join(&String::new())
}

/// Consecutive columns that fit `room` together.
fn split(widths: &[usize], room: usize) -> Vec<Range<usize>> {
    let (mut parts, mut used): (Vec<Range<usize>>, usize) = (Vec::new(), 0);
    for (at, width) in widths.iter().map(|width| width + GAP.len()).enumerate() {
        match parts.last_mut() {
            Some(part) if used + width <= room => (part.end, used) = (at + 1, used + width),
            _ => {
                parts.push(at..at + 1);
                used = width;
            }
        }
    }
    parts
}

/// Where a table puts the names of its groups.
#[derive(Clone, Copy)]
enum Names {
    /// In a column this wide.
    Beside(usize),
    Above,
    LabelsOnly,
}

struct Layout<'a> {
    grid: &'a Grid,
    names: Names,
    /// The room left of the first column of figures.
    margin: usize,
    widths: &'a [usize],
    width: usize,
}

impl Layout<'_> {
    fn draw(&self, part: Range<usize>) -> Vec<String> {
        let grid = self.grid;
        let titles = grid.columns[part.clone()].iter().map(|title| (&**title, Tone::Plain));
        let name = self.name(grid.group_title.unwrap_or_default(), grid.label_title);
        let header = self.row(&name, titles, part.start);
        let mut lines: Vec<String> = header.iter().map(|l| style(l).dim().to_string()).collect();
        for (at, line) in grid.lines.iter().enumerate() {
            let group = if grid.starts_group(at) { flat(&line.group) } else { String::new() };
            if matches!(self.names, Names::Above) && !group.is_empty() {
                lines.extend(text::wrap("", &group, self.width).lines().map(String::from));
            }
            let cells = line.cells[part.clone()].iter().map(|cell| (&*cell.text, cell.tone));
            lines.extend(self.row(&self.name(&group, &flat(&line.label)), cells, part.start));
        }
        lines
    }

    fn name(&self, group: &str, label: &str) -> String {
        match self.names {
            Names::Beside(width) => {
                format!("{}{label}", pad_str(group, width, Alignment::Left, None))
            }
            Names::Above => format!("{GAP}{label}"),
            Names::LabelsOnly => label.to_owned(),
        }
    }

    fn row<'c>(
        &self,
        name: &str,
        cells: impl Iterator<Item = (&'c str, Tone)>,
        first: usize,
    ) -> Vec<String> {
        let wrap = |((text, tone), &width): ((&str, Tone), &usize)| {
            (text::wrap("", &flat(text), width), tone, width)
        };
        let cells: Vec<_> = cells.zip(&self.widths[first..]).map(wrap).collect();
        let (mut lines, mut name) = (Vec::new(), name);
        if columns(name) > self.margin {
            (lines, name) = (hang(name, self.width), "");
        }
        for at in 0..cells.iter().map(|(text, ..)| text.lines().count()).max().unwrap_or(0) {
            let mut line = pad_str(name, self.margin, Alignment::Left, None).into_owned();
            for (text, tone, width) in &cells {
                let text =
                    paint(*tone).apply_to(text.lines().nth(at).unwrap_or_default()).to_string();
                line += GAP;
                line += &pad_str(&text, *width, Alignment::Right, None);
            }
            lines.push(line);
            name = "";
        }
        lines
    }
}

/// Plain text in columns, with no rules between them.
pub fn table(rows: Vec<Vec<String>>, is_right: fn(usize) -> bool) -> Vec<String> {
    let mut table = Table::new();
    for (at, column) in
        table.load_style(presets::NOTHING).add_rows(rows).column_iter_mut().enumerate()
    {
        let side = if is_right(at) { CellAlignment::Right } else { CellAlignment::Left };
        column.set_padding((0, GAP.len() as u16)).set_cell_alignment(side);
    }
    table.lines().collect()
}
