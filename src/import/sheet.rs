//! Reads the rows of a spreadsheet that was saved as CSV. Start from [`Sheet::read`].

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::scenario::Source;
use crate::text;
use crate::words::{quoted, words};

const COLUMNS: [&str; 6] = ["prompt", "tool", "args", "id", "answer", "tags"];
const DELIMITERS: [u8; 4] = *b",;\t|";
/// Titles and notes may stand above the header.
const MOST_ROWS_ABOVE: usize = 50;

pub struct Sheet {
    pub name: String,
    pub rows: Vec<Row>,
    /// What it holds and is not read.
    pub warnings: Vec<String>,
}

pub struct Row {
    pub line: usize,
    /// By column, without the empty ones; or why they cannot be told apart.
    pub cells: Result<HashMap<&'static str, String>, String>,
}

struct Record {
    line: usize,
    cells: Vec<String>,
    has_open_quote: bool,
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let (mut record, mut start, mut line) = (csv::StringRecord::new(), 0, 1);
    let mark = regex::escape(&char::from(delimiter).to_string());
    let cell = format!(r#"("([^"]|"")*" *|[^"\n{mark}][^\n{mark}]*|)"#);
    let well_quoted = text::pattern(&format!(r"^{cell}({mark}{cell})*\n*$"));
    let all = std::iter::from_fn(move || {
        reader.read_record(&mut record).ok().filter(|is_read| *is_read)?;
        let raw = &text[start..reader.position().byte() as usize];
        let own = raw.trim_start_matches('\n');
        let cells =
            Vec::from_iter(record.iter().map(|cell| text::unmarked(cell).trim().to_owned()));
        let has_open_quote = own.trim_end().contains('\n') && !well_quoted.is_match(own);
        let found = Record { line: line + raw.len() - own.len(), cells, has_open_quote };
        (start, line) = (start + raw.len(), line + raw.matches('\n').count());
        Some(found)
    });
    all.filter(|record| record.cells.iter().any(|cell| !cell.is_empty()))
}

fn column(heading: &str) -> Option<&'static str> {
    COLUMNS.into_iter().find(|known| words(heading) == [*known])
}

fn is_header(record: &Record) -> bool {
    COLUMNS[..2].iter().all(|needed| record.cells.iter().any(|cell| column(cell) == Some(needed)))
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self> {
        let is_a_workbook = ["xlsx", "xls", "ods", "numbers"]
            .iter()
            .any(|it| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(it)));
        ensure!(!is_a_workbook, "{} is a workbook; save its sheet as CSV UTF-8", path.display());
        let source = Source::read(path)?;
        let (name, text) =
            (source.name.clone(), source.text.replace("\r\n", "\n").replace('\r', "\n"));
        let has_header = |delimiter: &u8| {
            records(&text, *delimiter).take(MOST_ROWS_ABOVE).any(|it| is_header(&it))
        };
        let Some(delimiter) = DELIMITERS.into_iter().find(has_header) else {
            bail!(
                "{name} has no header row with the columns `prompt` and `tool`; the others are {}",
                quoted(&COLUMNS[2..])
            );
        };
        let mut sheet = Self { name, rows: Vec::new(), warnings: Vec::new() };
        let mut header: Option<Record> = None;
        for record in records(&text, delimiter) {
            match &header {
                None if is_header(&record) => {
                    sheet.check_header(&record)?;
                    header = Some(record);
                }
                // Excel's way to name the delimiter.
                None if record.cells[0].starts_with("sep=") => {}
                None => sheet.warnings.push(format!(
                    "{}:{}: this is above the header, and is not read",
                    sheet.name, record.line
                )),
                Some(old) if is_header(&record) && old.cells == record.cells => {}
                Some(header) => sheet
                    .rows
                    .push(Row { line: record.line, cells: cells(header, record, delimiter) }),
            }
        }
        ensure!(!sheet.rows.is_empty(), "{} has no row below its header", sheet.name);
        Ok(sheet)
    }

    fn check_header(&mut self, Record { line, cells, .. }: &Record) -> Result<()> {
        let place = format!("{}:{line}", self.name);
        let times = |known: &str| cells.iter().filter(|cell| column(cell) == Some(known)).count();
        if let Some(twice) = COLUMNS.into_iter().find(|known| times(known) > 1) {
            bail!("{place}: two columns are called `{twice}`");
        }
        for cell in cells.iter().filter(|cell| !cell.is_empty() && column(cell).is_none()) {
            let (heading, missing) =
                (text::line(cell, 40), COLUMNS.into_iter().filter(|known| times(known) == 0));
            let lower =
                heading.to_lowercase().replace("arguments", "args").replace("parameters", "args");
            match text::nearest(&lower, missing) {
                Some(meant) => {
                    bail!("{place}: there is no column `{heading}`; did you mean `{meant}`?")
                }
                None => self.warnings.push(format!("{place}: the column `{heading}` is not read")),
            }
        }
        Ok(())
    }
}

fn cells(
    header: &Record,
    record: Record,
    delimiter: u8,
) -> Result<HashMap<&'static str, String>, String> {
    if record.has_open_quote {
        return Err("a quote is not closed, so the lines below it are part of its cell".to_owned());
    }
    if is_header(&record) {
        return Err(
            "this is a second header with other columns; import each table by itself".to_owned()
        );
    }
    if header.cells.iter().skip(record.cells.len()).any(|cell| column(cell) == Some("tool")) {
        return Err(
            "it ends before the column `tool`; write `none` there if it needs no tool".to_owned()
        );
    }
    let width = header.cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or_default() + 1;
    if record.cells.iter().skip(width).any(|cell| !cell.is_empty()) {
        let delimiter = char::from(delimiter).escape_default();
        return Err(format!(
            "it has more cells than the header; put a cell that holds `{delimiter}` between double quotes, with no space before them"
        ));
    }
    let named = header.cells.iter().zip(record.cells).filter(|(_, cell)| !cell.is_empty());
    Ok(named.filter_map(|(heading, cell)| Some((column(heading)?, cell))).collect())
}
