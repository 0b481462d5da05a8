//! Reads Markdown notes, bundled or from a folder, and cuts them into passages.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use walkdir::{DirEntry, WalkDir};

use crate::text;

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/notes");

const MAX_ENTRIES: usize = 100_000;
const MAX_MEGABYTES: u64 = 50;
/// A passage this long ends with its paragraph.
const ENOUGH_BYTES: usize = 400;
/// A passage ends here even inside a paragraph.
const MAX_PASSAGE_BYTES: usize = 800;

pub struct Note {
    /// The path inside the folder of notes.
    pub file: String,
    text: String,
}

impl Note {
    fn new(file: &Path, bytes: &[u8]) -> Self {
        let text = text::decode_lossy(bytes).into_owned();
        Self { file: file.to_string_lossy().into_owned(), text }
    }

    /// Each heading starts a passage, and stays with the text under it.
    pub fn passages(&self) -> Vec<String> {
        let mut passages = Vec::new();
        let (mut passage, mut has_body) = (String::new(), false);
        for line in self.text.lines().flat_map(|line| textwrap::wrap(line, MAX_PASSAGE_BYTES / 2)) {
            let heading = line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
            if (heading && has_body)
                || (line.is_empty() && passage.len() >= ENOUGH_BYTES)
                || passage.len() + line.len() > MAX_PASSAGE_BYTES
            {
                passages.push(passage.trim().to_owned());
                (passage, has_body) = (String::new(), false);
            }
            has_body |= !heading && !line.is_empty();
            passage.extend([&line, "\n"]);
        }
        passages.push(passage.trim().to_owned());
        passages.retain(|passage| !passage.is_empty());
        passages
    }
}

pub fn bundled() -> Vec<Note> {
    BUNDLED.files().map(|file| Note::new(file.path(), file.contents())).collect()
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
            notes.push(Note::new(path.strip_prefix(folder)?, &bytes));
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
        Note::new(Path::new("a.md"), text.as_bytes()).passages()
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
