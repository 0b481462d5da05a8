//! Knows which values are secret, and takes them out of what is written. Start from
//! [`Secrets::of_process`]; `find` has the rules for what is one.

mod find;
mod spellings;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, LazyLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use serde_json::{Map, Value};

pub use find::may_be_secret;

pub const REDACTED: &str = "[redacted]";

/// Shorter values would match all over ordinary text.
const SHORTEST: usize = 4;
/// A word or a number that is shorter counts only where it stands alone.
const SHORTEST_DISTINCT: usize = 8;
/// This much of a secret's start counts, where `…` says that the text was cut.
const SHORTEST_START: usize = 6;
const LONGEST_WORD: usize = 12;
const LONGEST_SETTING: usize = 16;
const USUAL_PASSWORDS: [&str; 10] = [
    "admin", "example", "guest", "mongo", "mysql", "password", "postgres", "root", "secret", "test",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Certainty {
    /// A guess that proved to be a word of the cases or the tools.
    Public,
    /// Neither its name nor its shape says so, and it may be a setting.
    Guessed,
    /// A password such as `postgres`, which is also a word of the cases or the tools. It stays in
    /// what people read and edit, and goes from run files and server entries.
    AlsoAWord,
    Sure,
}

struct Secret {
    text: String,
    certainty: Certainty,
    spellings: Vec<String>,
    /// It can no longer prove to be a word.
    is_settled: bool,
}

/// Clones share the list, which grows during a run when a token is renewed.
#[derive(Clone, Default)]
pub struct Secrets(Arc<RwLock<Vec<Secret>>>);

impl Secrets {
    /// All that this process has met, so that whatever writes a file or a stream knows them.
    pub fn of_process() -> &'static Self {
        static ALL: LazyLock<Secrets> = LazyLock::new(Secrets::default);
        &ALL
    }

    fn known(&self) -> RwLockReadGuard<'_, Vec<Secret>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn known_mut(&self) -> RwLockWriteGuard<'_, Vec<Secret>> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_empty(&self) -> bool {
        self.known().is_empty()
    }

    pub fn add(&self, secret: &str) {
        self.keep(secret, Certainty::Sure);
    }

    fn keep(&self, text: &str, certainty: Certainty) {
        let text = text.trim();
        let is_empty_word = ["true", "false", "none", "null"].contains(&&*text.to_lowercase());
        if text.len() < SHORTEST || is_empty_word || text.contains(REDACTED) {
            return;
        }
        let mut known = self.known_mut();
        match known.iter_mut().find(|secret| secret.text == text) {
            Some(old)
                if certainty == Certainty::Guessed || old.certainty == Certainty::AlsoAWord => {}
            Some(old) => old.certainty = certainty,
            None => {
                let spellings = spellings::of(text);
                known.push(Secret { text: text.into(), certainty, spellings, is_settled: false });
            }
        }
    }

    /// Takes note of words that are in the open anyway, as those of a prompt or a tool's name.
    pub fn note_public(&self, text: impl FnOnce() -> String) {
        let is_word =
            |text: &str| text.len() <= LONGEST_WORD && text.chars().all(char::is_alphabetic);
        let may_be = |secret: &Secret| match secret.certainty {
            Certainty::Guessed => find::is_plain(&secret.text),
            Certainty::Sure => is_word(&secret.text) && !secret.is_settled,
            Certainty::Public | Certainty::AlsoAWord => false,
        };
        if !self.known().iter().any(may_be) {
            return;
        }
        let public = text().to_lowercase();
        for secret in self.known_mut().iter_mut() {
            if may_be(secret) && public.contains(&secret.text.to_lowercase()) {
                let is_sure = secret.certainty == Certainty::Sure;
                secret.certainty = if is_sure { Certainty::AlsoAWord } else { Certainty::Public };
            }
        }
    }

    /// From now on a scenario may hold what a server said, so a password in it is no sign of a
    /// word. Those that databases come with are words all the same.
    pub fn settle(&self) {
        for secret in self.known_mut().iter_mut() {
            secret.is_settled = !USUAL_PASSWORDS.contains(&&*secret.text);
        }
    }

    /// `text` with what `mark` gives in the place of each secret that `counts`.
    fn replace<'t>(
        &self,
        text: &'t str,
        counts: impl Fn(&Secret) -> bool,
        mut mark: impl FnMut(&str) -> String,
    ) -> Cow<'t, str> {
        let found = self.places(text, counts);
        if found.is_empty() {
            return text.into();
        }
        let (mut new, mut copied) = (String::new(), 0);
        for place in found {
            new.extend([&text[copied..place.start], &mark(&text[place.clone()])]);
            copied = place.end;
        }
        (new + &text[copied..]).into()
    }

    /// In order. Secrets that overlap are one place, so that no part of either is left.
    fn places(&self, text: &str, counts: impl Fn(&Secret) -> bool) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        let counts = |secret: &&Secret| secret.certainty != Certainty::Public && counts(secret);
        for secret in self.known().iter().filter(counts) {
            for spelling in secret.spellings.iter().filter(|spelling| text.contains(*spelling)) {
                let places = text.match_indices(spelling).map(|(at, _)| at..at + spelling.len());
                found.extend(places.filter(|place| is_distinct(text, place)));
            }
            for (end, _) in text.match_indices('…') {
                let mut starts = secret.text.char_indices().rev().map(|(at, _)| &secret.text[..at]);
                let cut = starts.find(|start| text[..end].ends_with(start));
                let cut = cut.filter(|start| start.len() >= SHORTEST_START);
                found.extend(cut.map(|start| end - start.len()..end));
            }
        }
        found.sort_by_key(|place| place.start);
        found.dedup_by(|next, kept| {
            let overlaps = next.start < kept.end;
            kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
            overlaps
        });
        found
    }

    /// Returns whether there was any.
    pub fn redact(&self, text: &mut String) -> bool {
        let Cow::Owned(new) = self.replace(text, is_no_word, |_| REDACTED.to_owned()) else {
            return false;
        };
        *text = new;
        true
    }

    pub fn redacted(&self, text: impl Into<String>) -> String {
        let mut text = text.into();
        self.redact(&mut text);
        text
    }

    /// For text that was laid out, which may have broken a secret over lines.
    pub fn redacted_layout(&self, text: impl Into<String>) -> String {
        let mut text = self.redacted(text);
        if self.is_empty() {
            return text;
        }
        let (mut joined, mut offsets) = (String::new(), Vec::new());
        for (at, c) in text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            joined.push(c);
            offsets.extend(at..at + c.len_utf8());
        }
        for place in self.places(&joined, is_no_word).into_iter().rev() {
            let place = offsets[place.start]..offsets[place.end - 1] + 1;
            if text[place.clone()].contains('\n') {
                text.replace_range(place, REDACTED);
            }
        }
        text
    }

    /// For a run file, which loses every secret, and is read by programs.
    pub fn replace_all<'t>(&self, text: &'t str, mark: impl FnMut(&str) -> String) -> Cow<'t, str> {
        self.replace(text, |_| true, mark)
    }

    /// For a server's entry, where a short guess stays as the setting that it most likely is.
    pub fn replace_in_entry(&self, text: &str, mark: impl FnMut(&str) -> String) -> String {
        let counts = |Secret { text, certainty, .. }: &Secret| {
            *certainty != Certainty::Guessed
                || (text.len() > LONGEST_SETTING && !text.contains(' '))
        };
        self.replace(text, counts, mark).into_owned()
    }

    /// Every way in which a secret is looked for.
    pub fn spellings(&self) -> Vec<String> {
        self.known().iter().flat_map(|secret| secret.spellings.clone()).collect()
    }

    /// Whether a number is one. A short one is more likely a count that happens to be the same.
    pub fn has_number(&self, digits: &str) -> bool {
        digits.len() >= SHORTEST_DISTINCT
            && self.places(digits, |_| true).contains(&(0..digits.len()))
    }

    /// Returns whether there was any.
    pub fn redact_json(&self, value: &mut Value) -> bool {
        match value {
            Value::String(text) => self.redact(text),
            Value::Array(items) => {
                items.iter_mut().filter_map(|v| self.redact_json(v).then_some(())).count() > 0
            }
            Value::Object(map) => self.redact_map(map),
            Value::Number(number) if self.has_number(&number.to_string()) => {
                *value = REDACTED.into();
                true
            }
            _ => false,
        }
    }

    fn redact_map(&self, map: &mut Map<String, Value>) -> bool {
        let holds = |key: &str| !is_keyword(key) && !self.places(key, is_no_word).is_empty();
        let in_keys = map.keys().any(|key| holds(key));
        if in_keys {
            let redacted = |key: String| if holds(&key) { self.redacted(key) } else { key };
            *map = std::mem::take(map).into_iter().map(|(k, value)| (redacted(k), value)).collect();
        }
        map.values_mut().fold(in_keys, |found, value| self.redact_json(value) | found)
    }
}

fn is_no_word(secret: &Secret) -> bool {
    secret.certainty != Certainty::AlsoAWord
}

/// Whether it reads like a key of a file format, which a password such as `name` must not break.
pub fn is_keyword(text: &str) -> bool {
    text.len() <= 20 && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
}

fn is_distinct(text: &str, place: &Range<usize>) -> bool {
    let (before, found, after) = (&text[..place.start], &text[place.clone()], &text[place.end..]);
    let is_common = found.len() < SHORTEST_DISTINCT
        && (found.chars().all(char::is_alphabetic) || found.chars().all(char::is_numeric));
    let joins = |c: char| c.is_alphanumeric() || c == '_';
    // In JSON, a word can follow the `n` of `\n`.
    let after_escape = before.chars().rev().nth(1) == Some('\\');
    !is_common || !(after.starts_with(joins) || (before.ends_with(joins) && !after_escape))
}
