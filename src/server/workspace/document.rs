//! A text file as a model sees it, with LF and no byte order mark, and as it is saved.
//! A carriage return in what a model writes is therefore meant, and is taken as it is.

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::time::Duration;

use similar::TextDiff;

use crate::text;

#[derive(Default)]
pub struct Document {
    /// With its own line ends.
    saved: String,
    /// What it would hold with no text, which tells its encoding.
    empty: Vec<u8>,
    /// Whether most of its lines end in CR LF.
    crlf: bool,
}

/// Where a string is in a [`Document`].
pub struct Found {
    pub places: Vec<Range<usize>>,
    /// Also counts those that overlap, as `aa` does in `aaa`.
    pub is_unique: bool,
    /// It was given with the file's own carriage returns.
    is_literal: bool,
}

impl Document {
    /// Refuses what could not be written back as it was.
    pub fn decode(bytes: &[u8]) -> io::Result<Self> {
        let saved = text::decode(bytes).ok().filter(|text| !text.contains('\0'));
        let saved = saved.ok_or_else(|| {
            io::Error::other("is not text in UTF-8, or in UTF-16 with a byte order mark")
        })?;
        let crlf = saved.matches("\r\n").count() * 2 > saved.matches('\n').count();
        Ok(Self { saved: saved.into_owned(), empty: text::encode_like(bytes, ""), crlf })
    }

    pub fn encode(&self) -> Vec<u8> {
        text::encode_like(&self.empty, &self.saved)
    }

    pub fn saved(&self) -> &str {
        &self.saved
    }

    pub fn text(&self) -> String {
        self.saved.replace("\r\n", "\n")
    }

    pub fn set(&mut self, text: &str) {
        // `encode` writes the file's own mark, so one in `text` would be a second.
        let text = if self.empty.is_empty() { text } else { text::unmarked(text) };
        self.saved = self.in_place_of(&self.saved, text).into_owned();
    }

    pub fn find(&self, old: &str) -> Found {
        let text = self.text();
        let is_literal = old.contains('\r') && !text.contains(old);
        let (text, shortened) = if is_literal {
            (&self.saved, Vec::new())
        } else {
            // Where, in the text, the line feeds are that lost a carriage return.
            let feeds = self.saved.match_indices("\r\n").enumerate();
            (&text, feeds.map(|(lost, (at, _))| at - lost).collect())
        };
        let in_saved = |at: usize| at + shortened.partition_point(|&feed| feed < at);
        let places = text.match_indices(old).map(|(at, _)| in_saved(at)..in_saved(at + old.len()));
        Found { places: places.collect(), is_unique: text.find(old) == text.rfind(old), is_literal }
    }

    /// Leaves every other byte as it is. Returns whether any changed.
    pub fn replace(&mut self, found: &Found, new: &str) -> bool {
        let (mut edited, mut copied) = (String::new(), 0);
        for place in &found.places {
            let old = &self.saved[place.clone()];
            let new = if found.is_literal { new.into() } else { self.in_place_of(old, new) };
            edited.extend([&self.saved[copied..place.start], &new]);
            copied = place.end;
        }
        edited += &self.saved[copied..];
        std::mem::replace(&mut self.saved, edited) != self.saved
    }

    /// `new` with line ends: each line's own in `old`, and the commonest for a line that is added.
    fn in_place_of<'a>(&self, old: &str, new: &'a str) -> Cow<'a, str> {
        let shown = old.replace("\r\n", "\n");
        if !new.contains('\n') || (new.contains("\r\n") && !shown.contains("\r\n")) {
            return new.into();
        }
        let [saved, shown, lines] = [old, &shown, new].map(|text| Vec::from_iter(text.split('\n')));
        let mut crlf = vec![self.crlf; lines.len()];
        let ended = &saved[..saved.len() - 1];
        if ended.iter().any(|line| line.ends_with('\r') != self.crlf) {
            let diff =
                TextDiff::configure().timeout(Duration::from_secs(5)).diff_slices(&shown, &lines);
            for (from, to) in diff.ops().iter().flat_map(|op| op.old_range().zip(op.new_range())) {
                crlf[to] = ended.get(from).map_or(self.crlf, |line| line.ends_with('\r'));
            }
        }
        let ends = crlf[..lines.len() - 1].iter().map(|&crlf| if crlf { "\r\n" } else { "\n" });
        lines.iter().zip(ends.chain([""])).flat_map(|(line, end)| [*line, end]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_changes_no_line_end_that_it_does_not_name() {
        for (before, old, new, after) in [
            ("a\r\nb\r\nc\n", "a\nb", "x\ny\nz", "x\r\ny\r\nz\r\nc\n"),
            ("a\r\nb\nc\n", "a\nb\nc", "n\na\nb\nC", "n\na\r\nb\nC\n"),
            ("a\r\nb\r\n", "\nb", "", "a\r\n"),
            ("a\r\nb\r\n", "a\n", "", "b\r\n"),
            ("é\r\né\r\né", "é", "e", "e\r\ne\r\ne"),
            ("a\r\nb\r\n", "\r\n", "\n", "a\nb\n"),
            ("a\r\nb\r\n", "\r", "", "a\nb\n"),
            ("a\nb\r\nc\n", "\n", "\r\n", "a\r\nb\r\nc\r\n"),
            ("a\r\r\nb\r\n", "a\r\nb", "x\r\nb", "x\r\r\nb\r\n"),
        ] {
            let mut document = Document::decode(before.as_bytes()).unwrap();
            assert!(document.replace(&document.find(old), new));
            assert_eq!(document.saved, after, "{before:?}");
        }
    }

    #[test]
    fn a_new_text_keeps_the_ends_of_the_lines_that_stay() {
        for (before, new, after) in [
            ("a\r\nb\nc\r\nd\n", "new\na\nB\nc\nd\n", "new\na\r\nB\nc\r\nd\n"),
            ("a\r\n", "x\ny", "x\r\ny"),
            ("a\n", "x\r\n", "x\r\n"),
        ] {
            let mut document = Document::decode(before.as_bytes()).unwrap();
            document.set(new);
            assert_eq!(document.saved, after, "{before:?}");
        }
    }
}
