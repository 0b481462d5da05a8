//! Reads Markdown notes, bundled or from a folder, and cuts them into passages.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, File, include_dir};
use walkdir::{DirEntry, WalkDir};

use crate::text;

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/notes");

const MAX_ENTRIES: usize = 100_000;
const MAX_MEGABYTES: u64 = 50;
/// A passage this long ends with its paragraph.
const ENOUGH_BYTES: usize = 400;
/// A passage ends here even inside a paragraph.
const MAX_PASSAGE_BYTES: usize = 800;
/// No address is longer, but an image inside a note is.
const MAX_WORD_BYTES: usize = 8000;

pub struct Note {
    /// The path inside the folder of notes.
    pub file: String,
    text: String,
}

impl Note {
    fn new(file: &Path, text: &str) -> Self {
        Self { file: file.to_string_lossy().into_owned(), text: text.replace("\r\n", "\n") }
    }

    /// Stretches of the text as it is. Each heading starts one, and stays with the text under it.
    pub fn passages(&self) -> Vec<String> {
        let mut passages = Vec::new();
        let (mut passage, mut has_body) = (String::new(), false);
        for line in self.text.split_inclusive('\n') {
            let heading = line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
            let is_blank = line.trim().is_empty();
            let mut ends_before =
                (heading && has_body) || (is_blank && passage.len() >= ENOUGH_BYTES);
            for piece in pieces(line) {
                let is_full = passage.len() + piece.trim_end().len() > MAX_PASSAGE_BYTES;
                if std::mem::take(&mut ends_before) || (is_full && has_body) {
                    passages.push(passage.trim().to_owned());
                    (passage, has_body) = (String::new(), false);
                }
                has_body |= (!heading && !is_blank) || is_full;
                passage.push_str(piece);
            }
        }
        passages.push(passage.trim().to_owned());
        passages.retain(|passage| !passage.is_empty());
        passages
    }
}

/// What a passage takes whole: a short line, or the words of a long one.
fn pieces(mut line: &str) -> impl Iterator<Item = &str> {
    let is_short = line.len() <= MAX_PASSAGE_BYTES / 2;
    std::iter::from_fn(move || {
        let head = &line[..line.floor_char_boundary(MAX_WORD_BYTES)];
        let ends_word = |c: char| !is_short && (c.is_whitespace() || "。、，".contains(c));
        let piece = head.split_inclusive(ends_word).next()?;
        line = &line[piece.len()..];
        Some(piece)
    })
}

pub fn bundled() -> Vec<Note> {
    let note = |file: &File<'_>| Note::new(file.path(), &text::decode_lossy(file.contents()));
    BUNDLED.files().map(note).collect()
}

/// The Markdown files under `folder`, in order, so that ties rank alike on every machine.
pub fn read(folder: &Path) -> Result<Vec<Note>> {
    let (mut notes, mut size) = (Vec::new(), 0);
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    for (seen, entry) in entries.filter_entry(is_shown).enumerate() {
        ensure!(seen < MAX_ENTRIES, "over {MAX_ENTRIES} files; name a smaller folder");
        let path = entry?.into_path();
        if is_markdown(&path) && path.is_file() {
            size += path.metadata()?.len();
            ensure!(
                size <= MAX_MEGABYTES * 1_000_000,
                "over {MAX_MEGABYTES} MB of Markdown; name a smaller folder"
            );
            let bytes = fs::read(&path).with_context(|| path.display().to_string())?;
            let text = text::decode(&bytes).ok().filter(|text| !text.contains('\0'));
            let garbled = || format!("{} is not UTF-8 text; save it as UTF-8", path.display());
            notes.push(Note::new(path.strip_prefix(folder)?, &text.with_context(garbled)?));
        }
    }
    ensure!(!notes.is_empty(), "it holds no .md or .markdown file");
    Ok(notes)
}

fn is_markdown(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("md") || extension.eq_ignore_ascii_case("markdown")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passages(text: &str) -> Vec<String> {
        Note::new(Path::new("a.md"), text).passages()
    }

    #[test]
    fn headings_stay_with_the_text_under_them() {
        assert_eq!(
            passages("# A\n\n## B\n\none\n\n  #tag two\n## C\nthree\n"),
            ["# A\n\n## B\n\none\n\n  #tag two", "## C\nthree"]
        );
    }

    #[test]
    fn a_long_line_is_cut_between_words_and_loses_none() {
        let cut = passages(&"naïve ".repeat(1000));
        assert!(cut.iter().all(|passage| passage.len() <= MAX_PASSAGE_BYTES));
        assert_eq!(cut.iter().map(|passage| passage.matches("naïve").count()).sum::<usize>(), 1000);
    }
}
