//! A text file as a model sees it, with LF and no byte order mark, and as it is saved.

use std::io;

use crate::text;

#[derive(Default)]
pub struct Document {
    /// With its own line ends.
    saved: String,
    /// What it would hold with no text, which tells its encoding.
    empty: Vec<u8>,
}

pub fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n")
}

impl Document {
    /// Refuses what could not be written back as it was.
    pub fn decode(bytes: &[u8]) -> io::Result<Self> {
        let saved = text::decode(bytes).ok().filter(|text| !text.contains('\0'));
        let saved = saved.ok_or_else(|| {
            io::Error::other("is not text in UTF-8, or in UTF-16 with a byte order mark")
        })?;
        Ok(Self { saved: saved.into_owned(), empty: text::encode_like(bytes, "") })
    }

    pub fn encode(&self) -> Vec<u8> {
        text::encode_like(&self.empty, &self.saved)
    }

    pub fn text(&self) -> String {
        with_lf(&self.saved)
    }

    /// `text` with the line end that most of this file's lines have, if it has any.
    fn like_the_rest(&self, text: &str) -> String {
        match self.saved.matches('\n').count() {
            0 => text.to_owned(),
            lines if self.saved.matches("\r\n").count() * 2 > lines => {
                with_lf(text).replace('\n', "\r\n")
            }
            _ => with_lf(text),
        }
    }

    pub fn set(&mut self, text: &str) {
        // `encode` writes the file's own mark, so one in `text` would be a second.
        let text = if self.empty.is_empty() { text } else { text::unmarked(text) };
        self.saved = self.like_the_rest(text);
    }

    /// Replaces each `old` in [`Self::text`], and leaves every other byte as it is.
    pub fn replace(&mut self, old: &str, new: &str) {
        let new = self.like_the_rest(new);
        // Where, in the text, the line feeds are that lost a carriage return.
        let shortened: Vec<usize> =
            self.saved.match_indices("\r\n").enumerate().map(|(lost, (at, _))| at - lost).collect();
        let in_saved = |at: usize| at + shortened.partition_point(|&feed| feed < at);
        let (mut edited, mut copied) = (String::new(), 0);
        for (at, _) in self.text().match_indices(old) {
            edited.extend([&self.saved[copied..in_saved(at)], &new]);
            copied = in_saved(at + old.len());
        }
        self.saved = edited + &self.saved[copied..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_changes_no_line_end_outside_it() {
        for (before, old, new, after) in [
            ("a\r\nb\r\nc\n", "a\nb", "x\ny\nz", "x\r\ny\r\nz\r\nc\n"),
            ("a\r\nb\nc\n", "b", "x\r\ny", "a\r\nx\ny\nc\n"),
            ("a\r\nb\r\n", "\nb", "", "a\r\n"),
            ("a\r\nb\r\n", "a\n", "", "b\r\n"),
            ("é\r\né\r\né", "é", "e", "e\r\ne\r\ne"),
        ] {
            let mut document = Document::decode(before.as_bytes()).unwrap();
            document.replace(old, new);
            assert_eq!(document.encode(), after.as_bytes(), "{before:?}");
        }
    }
}
