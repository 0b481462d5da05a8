//! Finds the strings of a JSON document, or of data as Python prints it, where they lie, so that
//! all around them can stay as it is.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use serde::de::IgnoredAny;

use super::bytes;

/// Whether `text` is a JSON document, or several as in JSON Lines.
pub fn is_json(text: &str) -> bool {
    let text = crate::text::unmarked(text).trim_ascii_start();
    text.starts_with(['{', '[', '"'])
        && serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>().all(|v| v.is_ok())
}

/// The stretches of `text` that are printed data: brackets around strings and lone words.
/// Among prose a few strings do not count, as they may be the call that an order spells out.
pub fn printed_data(text: &str) -> impl Iterator<Item = Range<usize>> {
    const AMONG_PROSE: usize = 8;
    static DATA: LazyLock<Regex> = LazyLock::new(|| {
        let escape = r#"\\(?:[\\/'"bfnrt]|x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8})"#;
        let string = format!(r#"[bu]?(?:'(?:[^'\\\n]|{escape})*'|"(?:[^"\\\n]|{escape})*")"#);
        let (value, mark) = (format!("(?:{string}|[[:word:].+-]+)"), r"[\[\]{}(),:=<>]");
        let marks = format!("(?:[[:space:]]*{mark})+[[:space:]]*");
        let data = format!(
            r"[\[{{(](?:{marks}|[[:space:]]*){value}(?:{marks}{value})*(?:{marks}|[[:space:]]*)[\]}})]"
        );
        Regex::new(&data).expect("a fixed pattern")
    });
    let counts = move |data: &str| {
        let fewest = if data.len() == text.trim().len() { 1 } else { AMONG_PROSE };
        strings(data).nth(fewest - 1).is_some()
    };
    DATA.find_iter(text).filter(move |data| counts(data.as_str())).map(|data| data.range())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Key,
    /// The value of the key before it.
    Field,
    Element,
}

/// What lies between the quotes of each string of valid JSON, or of [`printed_data`].
pub fn strings(json: &str) -> impl Iterator<Item = (Range<usize>, Role)> {
    let (bytes, mut at, mut after_key) = (json.as_bytes(), 0, false);
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(|&b| b == b'"' || b == b'\'')? + 1;
        let quote = bytes[start - 1];
        let after_colon = after_key && bytes[at..start - 1].trim_ascii() == b":";
        let mut end = start;
        loop {
            end += bytes::either(&bytes[end..], quote, b'\\')?;
            if bytes[end] == quote {
                break;
            }
            end += 2;
        }
        at = end + 1;
        let role = match bytes[at..].trim_ascii_start() {
            [b':', ..] => Role::Key,
            _ if after_colon => Role::Field,
            _ => Role::Element,
        };
        after_key = role == Role::Key;
        Some((start..end, role))
    })
}

/// The text of a string. Unlike serde_json, this takes half a surrogate pair, which would
/// otherwise shield the string that it is in.
pub fn decode(mut raw: &str) -> Cow<'_, str> {
    if bytes::either(raw.as_bytes(), b'\\', b'\\').is_none() {
        return Cow::Borrowed(raw);
    }
    let mut text = String::with_capacity(raw.len());
    while let Some(at) = raw.find('\\') {
        let (c, len) = first_char(&raw[at..]);
        text.push_str(&raw[..at]);
        text.push(c);
        raw = &raw[at + len..];
    }
    Cow::Owned(text + raw)
}

/// Turns rising offsets in a string's text into offsets in its spelling.
pub fn locator(raw: &str) -> impl FnMut(usize) -> usize {
    let (mut decoded, mut at) = (0, 0);
    move |offset| {
        while decoded < offset {
            let (c, len) = first_char(&raw[at..]);
            (decoded, at) = (decoded + c.len_utf8(), at + len);
        }
        at
    }
}

fn first_char(raw: &str) -> (char, usize) {
    let unit = |at: usize| {
        let hex = raw.get(at..at + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(hex, 16).ok()
    };
    let c = match raw.as_bytes() {
        [b'\\', b'u', ..] => {
            let c = char::decode_utf16([unit(0), unit(6)].into_iter().flatten()).next();
            let c = c.and_then(Result::ok).unwrap_or(char::REPLACEMENT_CHARACTER);
            return (c, 6 * c.len_utf16());
        }
        [b'\\', width @ (b'x' | b'U'), ..] => {
            let len = if *width == b'x' { 4 } else { 10 };
            let c = u32::from_str_radix(&raw[2..len], 16).ok().and_then(char::from_u32);
            return (c.unwrap_or(char::REPLACEMENT_CHARACTER), len);
        }
        [b'\\', b'n', ..] => '\n',
        [b'\\', b'r', ..] => '\r',
        [b'\\', b't', ..] => '\t',
        [b'\\', b'b', ..] => '\u{8}',
        [b'\\', b'f', ..] => '\u{c}',
        [b'\\', itself, ..] => char::from(*itself),
        _ => {
            let c = raw.chars().next().unwrap_or_default();
            return (c, c.len_utf8());
        }
    };
    (c, 2)
}
