//! Small text helpers, above all those that keep outside text from acting on a terminal or a page.

use std::borrow::Cow;
use std::fmt::Write;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

/// A regular expression that is part of the program.
pub fn pattern(fixed: &str) -> regex::Regex {
    regex::Regex::new(fixed).expect("a fixed pattern")
}

/// A string as it is, and other data as JSON.
pub fn of_value(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Text that someone else decoded, without the byte-order mark that they left in it.
pub fn unmarked(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// Bytes as text: UTF-8, or what a byte-order mark names, without the mark. An error holds the
/// text too, with U+FFFD for what could not be read.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed { Err(text) } else { Ok(text) }
}

/// [`decode`], for text of which a garbled character does no harm.
pub fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    decode(bytes).unwrap_or_else(|text| text)
}

/// `text` in the encoding from which [`decode`] reads `old`, and with its byte-order mark.
pub fn encode_like(old: &[u8], text: &str) -> Vec<u8> {
    let Some((encoding, mark)) = encoding_rs::Encoding::for_bom(old) else { return text.into() };
    let mut bytes = old[..mark].to_vec();
    match encoding.name() {
        "UTF-16LE" => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        "UTF-16BE" => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => bytes.extend(text.bytes()),
    }
    bytes
}

/// Spells out what a terminal would act on: control characters and direction overrides.
/// Line feeds and tabs stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let acts = |c: char| {
        (c.is_control() && c != '\n' && c != '\t')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(acts) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len() + 8);
    for c in text.replace("\r\n", "\n").chars() {
        if acts(c) {
            let _ = write!(safe, "{}", c.escape_unicode());
        } else {
            safe.push(c);
        }
    }
    Cow::Owned(safe)
}

/// Without the white space around it, but for an indent of its first line. One space is no indent:
/// tokenizers put it before a word.
pub fn trim_keeping_indent(text: &str) -> &str {
    let (text, start) = (text.trim_end(), text.len() - text.trim_start().len());
    let line = text.get(..start).map_or(0, |blank| blank.rfind('\n').map_or(0, |end| end + 1));
    text[line..].strip_prefix(' ').filter(|_| start - line == 1).unwrap_or(&text[line..])
}

/// Printable text on one line of at most `width` columns.
pub fn line(text: &str, width: usize) -> String {
    let flat = printable(text).split_whitespace().collect::<Vec<_>>().join(" ");
    console::truncate_str(&flat, width, "…").into_owned()
}

/// Printable text wrapped to `width` columns, after `lead` and indented to match it.
pub fn wrap(lead: &str, text: &str, width: usize) -> String {
    let indent = " ".repeat(console::measure_text_width(lead));
    let options = textwrap::Options::new(width)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&printable(text).replace('\t', "    "), options)
}

/// One line that Markdown shows as it is, in a table cell too.
pub fn markdown(text: &str) -> String {
    let mut safe = String::new();
    let mut last = [' '; 2];
    for c in line(text, usize::MAX).chars() {
        // GitHub reads `@name` and `#1` after it has taken the backslashes out.
        let mentions = last[1] == '@' && !last[0].is_ascii_alphanumeric() && c.is_alphanumeric();
        if mentions || (last[1] == '#' && c.is_ascii_digit()) {
            safe += "&#8203;";
        }
        last = [last[1], c];
        if "\\`*_[]<>|&~#$!@".contains(c) {
            safe.push('\\');
        }
        safe.push(c);
    }
    // GitHub turns bare addresses into links.
    safe.replace("://", "\\://").replace("www.", "www\\.")
}

/// `1 case`, `2 cases`.
pub fn count(n: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if n == 1 => format!("1 {noun}"),
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{n} {stem}ies"),
        _ => format!("{n} {noun}s"),
    }
}

/// A time such as `90s` or `2m`; a bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time =
        seconds.or_else(|| humantime::parse_duration(text).ok()).filter(|time| !time.is_zero());
    time.map(|time| time.min(LONGEST))
        .ok_or_else(|| "expected a time above zero, such as 500ms, 90s or 2m".to_owned())
}

/// The known name that `wrong` most likely stands for.
pub fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = wrong.to_lowercase();
    known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&wrong, &name.to_lowercase()), name))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// What to try in place of an unknown name: the nearest known one, or else the first few.
pub fn suggest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 16;
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(wrong, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there are none".to_owned(),
        None if known.len() > LISTED => format!("known: {}, …", known[..LISTED].join(", ")),
        None => format!("known: {}", known.join(", ")),
    }
}

pub fn diff(old: Option<&str>, new: Option<&str>) -> Vec<String> {
    // Split so that a line break added at the end shows as a line of its own.
    let [old, new]: [Vec<&str>; 2] =
        [old, new].map(|text| text.into_iter().flat_map(|text| text.split('\n')).collect());
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_slices(&old, &new);
    let hunks = diff.grouped_ops(2).into_iter().map(|hunk| {
        let changes = hunk.iter().flat_map(|op| diff.iter_changes(op));
        let lines = changes.map(|change| match change.tag() {
            ChangeTag::Equal => format!(" {}", change.value()),
            ChangeTag::Delete => format!("-{}", change.value()),
            ChangeTag::Insert => format!("+{}", change.value()),
        });
        lines.collect::<Vec<_>>()
    });
    hunks.collect::<Vec<_>>().join(&"@@".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_are_spelt_out() {
        assert_eq!(printable("a\u{1b}[2J\rb\u{202e}\r\nc"), "a\\u{1b}[2J\\u{d}b\\u{202e}\nc");
    }

    #[test]
    fn markdown_keeps_markup_as_text() {
        assert_eq!(markdown("a|b\n<i>[x](http://y)"), r"a\|b \<i\>\[x\](http\://y)");
        assert_eq!(markdown("@all #1 a@b"), r"\@&#8203;all \#&#8203;1 a\@b");
    }

    #[test]
    fn counts_agree_with_their_nouns() {
        assert_eq!(
            [count(1, "reply"), count(2, "reply"), count(0, "key")],
            ["1 reply", "2 replies", "0 keys"]
        );
    }

    #[test]
    fn suggestions_name_the_nearest_or_list_all() {
        assert_eq!(suggest("promt", ["id", "prompt"]), "did you mean `prompt`?");
        assert_eq!(suggest("zzz", ["id", "prompt"]), "known: id, prompt");
    }
}
