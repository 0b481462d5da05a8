//! Turns runs into one [`Summary`], and the summary into each [`Format`]. Start from [`write`].

mod csv;
pub mod document;
mod html;
mod json;
mod junit;
pub mod markdown;
mod summary;
pub mod terminal;
pub mod transcript;

use std::io::{self, Write};

use anyhow::Result;

use document::Document;
pub use document::figures;
pub use summary::{Outcome, Score, Summary, Trials};

use crate::record::Table;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For the terminal
    #[default]
    Table,
    /// For a pull request or a job summary
    Markdown,
    /// Every figure and every trial
    Json,
    /// One line for each trial
    Csv,
    /// One test for each case, for CI systems
    Junit,
    /// One page with charts and transcripts, which needs no other file
    Html,
}

/// Writes the report of `table`. `width` is the terminal's, and matters only to [`Format::Table`].
pub fn write(table: &Table<'_>, format: Format, width: usize, out: &mut dyn Write) -> Result<()> {
    let summary = Summary::of(table);
    let mut out = ErrorKeeper { out, failure: None };
    let written = draw(&summary, format, width, &mut out);
    out.failure.map_or(written, |failure| Err(failure.into()))
}

/// Only the pass rates, the latencies and the comparisons in words, as in [`Format::Table`].
pub fn brief(table: &Table<'_>, width: usize) -> String {
    terminal::brief(&Document::of(&Summary::of(table)), width)
}

fn draw(summary: &Summary<'_>, format: Format, width: usize, out: &mut dyn Write) -> Result<()> {
    match format {
        Format::Table => Ok(write!(out, "{}", terminal::report(&Document::of(summary), width))?),
        Format::Markdown => {
            Ok(write!(out, "{}", markdown::parts(&Document::of(summary)).concat())?)
        }
        Format::Json => json::write(summary, out),
        Format::Csv => csv::write(summary, out),
        Format::Junit => junit::write(summary, out),
        Format::Html => html::write(summary, out),
    }
}

/// Keeps a failed write's own error. Serializers hide it inside theirs, where a caller could not
/// tell a closed pipe from a full disk.
struct ErrorKeeper<'a> {
    out: &'a mut dyn Write,
    failure: Option<io::Error>,
}

impl ErrorKeeper<'_> {
    fn keep<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        result.map_err(|error| self.failure.insert(error).kind().into())
    }
}

impl Write for ErrorKeeper<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.out.write_all(bytes);
        self.keep(result).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.out.flush();
        self.keep(result)
    }
}
