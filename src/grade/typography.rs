//! Text as a reader sees it, whichever of its look-alike characters a model chose.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::text::pattern;

/// One spelling of accents, quotes, dashes, spaces and line ends, and nothing invisible.
pub fn plain(text: &str) -> Cow<'_, str> {
    // Compatibility forms would turn 10² into 102.
    static FOLDED: LazyLock<Regex> = LazyLock::new(|| pattern(r"[^\p{No}]+"));
    if text.is_ascii() && !text.contains('\r') {
        return text.into();
    }
    let simple = String::from_iter(text.replace("\r\n", "\n").chars().filter_map(|c| match c {
        '‘' | '’' | '‚' | '‛' | 'ʼ' | '′' | '´' => Some('\''),
        '“' | '”' | '„' | '‟' | '″' | '«' | '»' => Some('"'),
        '\u{2010}'..='\u{2015}' | '−' => Some('-'),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => None,
        c => Some(c),
    }));
    FOLDED
        .replace_all(&simple, |run: &Captures<'_>| String::from_iter(run[0].nfkc()))
        .into_owned()
        .into()
}

/// By way of upper case, so that `ß` is `ss` and both sigmas are one.
pub fn caseless(text: &str) -> String {
    plain(text).to_uppercase().to_lowercase().replace('ς', "σ")
}

/// An answer as a chat shows it: without Markdown's emphasis and escapes, and with single spaces.
pub fn rendered(text: &str) -> String {
    static MARKUP: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\\([[:punct:]])|\*\*|`|\B\*\b|\b\*\B|\b_+|_+\b"));
    Vec::from_iter(MARKUP.replace_all(&plain(text), "$1").split_whitespace()).join(" ")
}

/// A regular expression for the [`plain`] form of what `written` matches.
pub fn plain_pattern(written: &str) -> Cow<'_, str> {
    static UNUSUAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\pL\pM+|[[:^ascii:]]"));
    UNUSUAL.replace_all(written, |found: &Captures<'_>| regex::escape(&plain(&found[0])))
}

/// As a whole: 8 is not in 18, 8.5, -8 or 8,000, and is in 8.0 and 5-8.
pub fn has_number(text: &str, wanted: f64) -> bool {
    static GROUP: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\b[\u{a0}\u{2007}\u{2009}\u{202f}'’]([0-9]{3})\b"));
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        let grouped = r"[0-9]{1,3}((,[0-9]{2})+,[0-9]{3}|(,[0-9]{3})+)\b(\.[0-9]+)*";
        pattern(&format!(r"(\B-\p{{Sc}}?)?({grouped}|[0-9]+(\.[0-9]+)*|\.{{2,}}|\B\.[0-9]+)"))
    });
    // In JSON a comma stands between two numbers, and never inside one.
    if let Ok(data @ (Value::Array(_) | Value::Object(_))) = serde_json::from_str(text) {
        return holds_number(&data, wanted);
    }
    // An em dash is never a sign.
    let text = rendered(&GROUP.replace_all(text, ",$1").replace('—', " "));
    let digits =
        |found: &str| found.replace(|c: char| !c.is_ascii_digit() && !"-.".contains(c), "");
    NUMBER.find_iter(&text).any(|found| digits(found.as_str()).parse() == Ok(wanted))
}

/// Whether `words` stand in `text` with a number at either end whole: `9 kg` is not in `19 kg`.
pub fn has_words(text: &str, words: &str) -> bool {
    static CONTINUES: LazyLock<Regex> = LazyLock::new(|| pattern(r"([1-9]0*|[0-9][.,]0*|\B-0*)$"));
    static ENDS_IN_A_NUMBER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(^|[^\w.])[0-9]+(,[0-9]+)*(?<fraction>(\.[0-9]+)+)?$"));
    static GOES_ON: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([0-9]|,[0-9]{3}\b)"));
    static FRACTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\.0*[1-9]"));
    /// More than the leading zeros of any number.
    const NEAR: usize = 32;
    let (starts, end) =
        (words.starts_with(|c: char| c.is_ascii_digit()), ENDS_IN_A_NUMBER.captures(words));
    // A second point makes a version, of which 4.10 names every 4.10.x.
    let whole = end.as_ref().is_some_and(|end| end.name("fraction").is_none());
    text.match_indices(words).any(|(at, _)| {
        let before = &text[text.floor_char_boundary(at.saturating_sub(NEAR))..at];
        let after = &text[at + words.len()..];
        !(starts && CONTINUES.is_match(before)
            || end.is_some() && GOES_ON.is_match(after)
            || whole && FRACTION.is_match(after))
    })
}

fn holds_number(data: &Value, wanted: f64) -> bool {
    match data {
        Value::String(text) => has_number(text, wanted),
        Value::Array(items) => items.iter().any(|item| holds_number(item, wanted)),
        Value::Object(map) => {
            map.iter().any(|(key, item)| has_number(key, wanted) || holds_number(item, wanted))
        }
        other => other.as_f64() == Some(wanted),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_keeps_its_sign_and_its_groups_in_any_typography() {
        for (text, has, lacks) in [
            ("It is –5 °C", -5.0, 5.0),
            ("a loss of -$5", -5.0, 5.0),
            ("−**5**", -5.0, 5.0),
            ("pages 5–8", 8.0, -8.0),
            ("the answer —5", 5.0, -5.0),
            ("8\u{202f}000 people", 8000.0, 8.0),
            ("1’250’000", 1_250_000.0, 250.0),
            ("1,00,000", 100_000.0, 1.0),
            ("room\u{a0}101", 101.0, 1.0),
            ("４２", 42.0, 4.0),
            ("10²", 10.0, 102.0),
        ] {
            assert!(has_number(text, has) && !has_number(text, lacks), "{text}");
        }
    }

    #[test]
    fn markup_goes_and_names_stay() {
        assert_eq!(
            rendered("**9**\u{a0} *kg* in\n`a_b` or a\\_b, 2 * 3"),
            "9 kg in a_b or a_b, 2 * 3"
        );
    }

    #[test]
    fn a_number_at_the_end_of_words_is_found_whole() {
        for (words, has, lacks) in [
            ("9 kg", "19 kg, or 9 kg", "19 kg, 0.9 kg or 109 kg"),
            ("5 °c", "2-5 °c", "it is -5 °c"),
            ("$50", "$50.00.", "$500, $50,000 or $50.25"),
            ("4.10", "v4.10.2", "4.101"),
            ("9:41", "at 09:41", "at 19:41"),
            ("3f9a1", "commit 3f9a17", "commit 3f9a"),
        ] {
            assert!(has_words(has, words) && !has_words(lacks, words), "{words}");
        }
    }
}
