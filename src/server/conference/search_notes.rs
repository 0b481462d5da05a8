//! `search_notes`: ranked full-text search over passages of Markdown notes.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use parking_lot::Mutex;
use rusqlite::Connection;
use serde::Deserialize;
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

use super::notes::{self, Note};
use crate::server::registry::{Failure, Registry, Tool, blocking};
use crate::server::schema;
use crate::words::words;

const DEFAULT_RESULTS: u8 = 3;
const MAX_RESULTS: u8 = 20;
const MAX_QUERY_CHARS: usize = 1000;

/// Any one word makes a match, so these would match every note. `s` and `t` follow apostrophes.
const FILLER: &str = "a about an and are as at be by can do does for from how i in is it me my \
    note notes of on or our s say should t that the to we what when which why with you";

#[derive(Deserialize)]
struct Arguments {
    query: String,
    max_results: Option<f64>,
}

pub fn register(registry: &mut Registry, folder: Option<&Path>) -> Result<()> {
    let (notes, subject) = match folder {
        Some(folder) => {
            let failed = || format!("cannot read the notes in {}", folder.display());
            (notes::read(folder).with_context(failed)?, "the user's notes")
        }
        None => (notes::bundled(), "how-to notes on MCP and tool calling with local models"),
    };
    let properties = json!({
        "query": schema::text("A few keywords", MAX_QUERY_CHARS),
        "max_results": schema::count("Passages", MAX_RESULTS, DEFAULT_RESULTS),
    });
    let tool = Tool {
        name: "search_notes".into(),
        description: format!(
            "Search {subject} by keyword. Returns the best passages with their file names.\n\
             Example query: streaming replies\n\
             It does not know the conference's sessions, model figures or deployments; \
             use query_database for those."
        ),
        schema: schema::object(properties, &["query"]),
        read_only: true,
    };
    let index = Arc::new(Mutex::new(index(&notes).context("cannot index the notes")?));
    registry.add(tool, move |Arguments { query, max_results }| {
        let index = Arc::clone(&index);
        blocking(move || {
            let words =
                any_word(&query).ok_or(Failure::Refused("the query has no words".into()))?;
            let limit = max_results.map_or(DEFAULT_RESULTS, |count| count as u8);
            let index = index.lock();
            Ok(json!({"results": search(&index, &words, limit).map_err(Failure::unavailable)?}))
        })
    })
}

fn index(notes: &[Note]) -> rusqlite::Result<Connection> {
    let index = Connection::open_in_memory()?;
    index.execute_batch(
        "BEGIN; CREATE VIRTUAL TABLE passages USING fts5(
            file_words, words, file UNINDEXED, passage UNINDEXED, tokenize = 'porter ascii')",
    )?;
    let mut insert = index.prepare("INSERT INTO passages VALUES (?1, ?2, ?3, ?4)")?;
    for note in notes {
        let name = plain_words(&note.file).join(" ");
        for passage in note.passages() {
            insert.execute((&name, plain_words(&passage).join(" "), &note.file, passage))?;
        }
    }
    drop(insert);
    index.execute_batch("COMMIT")?;
    Ok(index)
}

/// The words of a note or of a query, as someone types them who has only a plain keyboard.
fn plain_words(text: &str) -> Vec<String> {
    let mut plain = String::with_capacity(text.len());
    for c in text.nfkd().flat_map(char::to_lowercase) {
        match c {
            '\u{ad}' | '\u{200c}' | '\u{200d}' | '\u{2060}' => {}
            _ if canonical_combining_class(c) != 0 => {}
            // These do not decompose.
            'đ' | 'ð' => plain.push('d'),
            'ħ' => plain.push('h'),
            'ı' => plain.push('i'),
            'ł' => plain.push('l'),
            'ø' => plain.push('o'),
            'ς' => plain.push('σ'),
            'ʼ' | 'ʻ' => plain.push('\''),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ß' => plain.push_str("ss"),
            'þ' => plain.push_str("th"),
            _ => plain.push(c),
        }
    }
    words(&plain)
}

/// An FTS5 query for any of the words. Each is quoted, or some would be syntax.
fn any_word(query: &str) -> Option<String> {
    let is_filler = |word: &String| FILLER.split(' ').any(|filler| filler == word);
    let (filler, telling): (Vec<_>, Vec<_>) = plain_words(query).into_iter().partition(is_filler);
    let words = if telling.is_empty() { filler } else { telling };
    (!words.is_empty()).then(|| format!("\"{}\"", words.join("\" OR \"")))
}

fn search(index: &Connection, words: &str, limit: u8) -> rusqlite::Result<Vec<Value>> {
    let mut best = index.prepare(
        "SELECT file, passage FROM passages(?1) ORDER BY bm25(passages), rowid LIMIT ?2",
    )?;
    let found = best.query_map((words, limit), |row| {
        Ok(json!({"file": row.get::<_, String>(0)?, "passage": row.get::<_, String>(1)?}))
    })?;
    found.collect()
}
