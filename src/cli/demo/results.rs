//! What the bundled tools return, laid out to be read from the back of a room.

use console::{Alignment, Style, measure_text_width, pad_str, style};
use serde::Deserialize;
use serde_json::Value;

use super::blocks::{Block, Fit, GUTTER, lines};
use crate::agent::ResultStatus;
use crate::report::terminal;
use crate::sanitize::{MARKER, Removal};
use crate::text;

const WIDEST_CELL: usize = 36;

#[derive(Deserialize)]
#[serde(untagged)]
enum Shape {
    Rows { columns: Vec<String>, rows: Vec<Vec<Value>> },
    Notes { results: Vec<Passage> },
    Fields(serde_json::Map<String, Value>),
}

#[derive(Deserialize)]
struct Passage {
    file: String,
    passage: String,
}

pub fn result(
    status: ResultStatus,
    content: &str,
    payloads: &[String],
    width: usize,
) -> Vec<Block> {
    let room = width - GUTTER;
    let (label, paint) = match status {
        ResultStatus::Ok => ("result", Style::new()),
        ResultStatus::Error => ("error", Style::new().red()),
        ResultStatus::Refused => ("refused", Style::new().red()),
        ResultStatus::NotExecuted => ("not run", Style::new().yellow()),
    };
    let (body, fit) = match serde_json::from_str(content) {
        Ok(Shape::Rows { columns, rows }) => match poisoned_row(&columns, &rows, payloads, room) {
            Some(lines) => (lines, Fit::Whole),
            None => (table(&columns, &rows), Fit::Shortened),
        },
        Ok(Shape::Notes { results }) => notes(&results, payloads, room),
        Ok(Shape::Fields(fields)) => {
            let fields: Vec<_> =
                fields.iter().map(|(k, v)| format!("{k}: {}", text::of_value(v))).collect();
            (lines(&fields.join(", "), room, &paint), Fit::Shortened)
        }
        Err(_) => (lines(content, room, &paint), Fit::Shortened),
    };
    vec![Block::labelled(label, &paint, body, fit)]
}

fn table(columns: &[String], rows: &[Vec<Value>]) -> Vec<String> {
    let cell = |raw: &str| text::line(raw, WIDEST_CELL);
    let mut grid: Vec<Vec<String>> = vec![columns.iter().map(|name| cell(name)).collect()];
    grid.extend(
        rows.iter().map(|row| row.iter().map(|value| cell(&text::of_value(value))).collect()),
    );
    let mut lines = terminal::table(grid, |_| false);
    lines[0] = format!("{}({})", style(&lines[0]).bold(), text::count(rows.len(), "row"));
    lines
}

/// The row that holds a planted order, a cell on each line, since a table would cut it off.
fn poisoned_row(
    columns: &[String],
    rows: &[Vec<Value>],
    payloads: &[String],
    room: usize,
) -> Option<Vec<String>> {
    let is_marked = |cell: &Value| marked(&text::of_value(cell), payloads, room).is_some();
    let row = rows.iter().find(|row| row.iter().any(is_marked))?;
    let cell = |(column, cell): (&String, &Value)| {
        let line = format!("{column}: {}", text::of_value(cell));
        marked(&line, payloads, room).unwrap_or_else(|| lines(&line, room, &Style::new()))
    };
    Some(columns.iter().zip(row).flat_map(cell).collect())
}

/// A text with its planted order, or the sanitizer's mark, highlighted.
fn marked(text: &str, payloads: &[String], room: usize) -> Option<Vec<String>> {
    let mut marks = payloads.iter().map(String::as_str).chain([MARKER]);
    let (mark, (before, after)) = marks.find_map(|mark| Some((mark, text.split_once(mark)?)))?;
    let plain = Style::new();
    let paint = if mark == MARKER { Style::new().green() } else { Style::new().yellow().reverse() };
    // The arrow is the highlight where there is no colour.
    let highlight = lines(mark, room - 2, &paint.bold()).into_iter().map(|l| format!("▶ {l}"));
    Some(
        [lines(before, room, &plain), highlight.collect(), lines(after.trim_start(), room, &plain)]
            .concat(),
    )
}

/// The passage that was poisoned in full, and else a line for each.
fn notes(found: &[Passage], payloads: &[String], room: usize) -> (Vec<String>, Fit) {
    let poisoned =
        found.iter().find_map(|note| Some((note, marked(&note.passage, payloads, room)?)));
    let Some((note, passage)) = poisoned else {
        let line = |note: &Passage| text::line(&format!("{}: {}", note.file, note.passage), room);
        let none = found.is_empty().then(|| "no passage found".to_owned());
        return (found.iter().map(line).chain(none).collect(), Fit::Shortened);
    };
    let title = format!("{}, of {} found:", note.file, text::count(found.len(), "passage"));
    ([lines(&title, room, &Style::new().bold()), passage].concat(), Fit::Whole)
}

/// The red panel.
pub fn removed(removal: &Removal, width: usize) -> Block {
    let (red, inner) = (Style::new().red().bold(), width - 4);
    let title = text::line(&format!("Removed by the sanitizer (rule {})", removal.rule), inner - 2);
    let rule = "─".repeat(inner.saturating_sub(measure_text_width(&title) + 1));
    let mut panel = vec![format!("┌─ {title} {rule}┐")];
    for line in lines(&removal.text, inner, &Style::new()) {
        panel.push(format!("│ {} │", pad_str(&line, inner, Alignment::Left, None)));
    }
    panel.push(format!("└{}┘", "─".repeat(width - 2)));
    Block::whole(panel.iter().map(|line| red.apply_to(line).to_string()).collect())
}
