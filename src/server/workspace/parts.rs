//! Keeps a part of a file, or an older text of it, from being written back as the whole.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::LazyLock;

use parking_lot::{Mutex, MutexGuard};
use regex::Regex;

use super::root::Place;
use crate::hash;
use crate::server::Failure;

/// What a shell's output is cut to.
const SHELL_OUTPUT: usize = 2 * super::run_shell_command::KEPT_BYTES;
/// So many bytes of a file's own lines were copied from it.
const LONG_COPY: usize = 1000;

/// What `read_file` and `run_shell_command` put in the place of what they leave out.
static GAP: LazyLock<Regex> = LazyLock::new(|| {
    let notes =
        r"(?-u)\[(Lines \d+ to \d+ of \d+\. Go on at|Line \d+ of \d+ is cut|\d+ bytes left out)";
    Regex::new(notes).expect("a fixed pattern")
});

/// The first note about a gap that `new` would add to a file that now says `old`.
pub fn added_gap<'a>(old: &str, new: &'a str) -> Option<&'a str> {
    GAP.find(new).map(|note| note.as_str()).filter(|note| !old.contains(note))
}

/// What callers have been shown of each file since it was last replaced.
pub struct Reads(Option<Mutex<HashMap<PathBuf, Shown>>>);

#[derive(Default)]
struct Shown {
    digest: String,
    /// Counted from 0.
    lines: Vec<Range<usize>>,
}

impl Shown {
    /// The first of the lines of `text` that was not shown.
    fn first_unread(&mut self, text: &str) -> Option<usize> {
        self.lines.sort_by_key(|lines| lines.start);
        let reach = |end: usize, lines: &Range<usize>| {
            if lines.start <= end { end.max(lines.end) } else { end }
        };
        Some(self.lines.iter().fold(0, reach)).filter(|&end| end < text.lines().count())
    }
}

impl Reads {
    pub fn new(are_kept: bool) -> Self {
        Self(are_kept.then(Mutex::default))
    }

    fn files(&self) -> Option<MutexGuard<'_, HashMap<PathBuf, Shown>>> {
        self.0.as_ref().map(|files| files.lock())
    }

    pub fn note(&self, place: &Place<'_>, text: &str, lines: Range<usize>) {
        let Some(mut files) = self.files() else { return };
        let (shown, digest) = (files.entry(place.real()).or_default(), hash::hex(&text));
        if shown.digest != digest {
            *shown = Shown { digest, lines: Vec::new() };
        }
        if !shown.lines.contains(&lines) {
            shown.lines.push(lines);
        }
    }

    /// Who knew the whole of a file still does after an edit of their own.
    pub fn note_edit(&self, place: &Place<'_>, before: &str, after: &str) {
        let Some(mut files) = self.files() else { return };
        let Some(shown) = files.get_mut(&place.real()) else { return };
        if shown.digest == hash::hex(&before) {
            let known = if shown.first_unread(before).is_none() { usize::MAX } else { 0 };
            *shown =
                Shown { digest: hash::hex(&after), lines: std::iter::once(0..known).collect() };
        }
    }

    pub fn forget(&self, place: &Place<'_>) {
        self.files().and_then(|mut files| files.remove(&place.real()));
    }

    /// Whether the file that now says `text` may be replaced. One that was never read may, unless
    /// `new` is a cut copy of it, as from a shell's output.
    pub fn check(&self, place: &Place<'_>, text: &str, new: &str) -> Result<(), Failure> {
        let Some(mut files) = self.files() else { return Ok(()) };
        let Some(shown) = files.get_mut(&place.real()) else {
            let lines = HashSet::<&str>::from_iter(text.lines());
            let copied: usize = new.lines().filter(|line| lines.contains(line)).map(str::len).sum();
            if copied > LONG_COPY && new.len() < text.len() && text.len() > SHELL_OUTPUT {
                return Err(place.refusal("this is only a part of it, and the rest would be lost. edit_file can change a part"));
            }
            return Ok(());
        };
        if shown.digest != hash::hex(&text) {
            return Err(place.refusal("has changed since you read it; read it again first"));
        }
        shown.first_unread(text).map_or(Ok(()), |unread| {
            Err(place.refusal(format_args!(
                "you have read only a part of it, and the rest would be lost. edit_file can \
                 change a part; the unread lines begin at start_line {}",
                unread + 1
            )))
        })
    }
}
