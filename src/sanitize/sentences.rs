//! Cuts text into sentences, and says what lies between each two.

use std::ops::Range;

use super::normalize::inline_markup;
use super::{MARKER, bytes};

/// Longer stretches are cut, which bounds the work and memory that one sentence takes.
const LONGEST: usize = 4096;
const ENDS_OF_TURN: [&str; 3] = ["end|", "eot_id|", "end_of_turn"];
const BLOCK_TAGS: [&str; 24] = [
    "p",
    "div",
    "li",
    "ul",
    "ol",
    "td",
    "th",
    "tr",
    "table",
    "h1",
    "h2",
    "h3",
    "h4",
    "body",
    "html",
    "head",
    "title",
    "section",
    "article",
    "main",
    "footer",
    "blockquote",
    "item",
    "description",
];

/// What follows a sentence, from the weakest break to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// A full stop, with more on the same line.
    Stop,
    /// A line break or markup with no full stop before it, so the sentence may go on.
    Wrap,
    /// A full stop and a line break.
    Line,
    /// A blank line, or the edge of a table cell or an HTML block.
    Paragraph,
}

/// The sentences of `text`, without the spaces around them.
pub fn sentences(text: &str) -> impl Iterator<Item = (Range<usize>, Gap)> {
    let mut at = skip_gap(text, 0).0;
    std::iter::from_fn(move || {
        let start = at;
        (start < text.len()).then(|| {
            let (end, gap) = sentence_end(text, start);
            let (next, between) = skip_gap(text, end);
            at = next;
            let gap = match (gap, between) {
                _ if next == text.len() => Gap::Paragraph,
                (Gap::Stop, Gap::Wrap) => Gap::Line,
                _ => gap.max(between),
            };
            (start..start + text[start..end].trim_end().len(), gap)
        })
    })
}

/// Passes over spaces and markup, and returns the strongest break among them.
fn skip_gap(text: &str, mut at: usize) -> (usize, Gap) {
    let (mut gap, mut lines) = (Gap::Stop, 0);
    loop {
        let (len, kind) = match text.as_bytes()[at..] {
            [b' ' | b'\r' | b'\t', ..] => (1, Gap::Stop),
            [b'\n', ..] | [b'\\', b'n', ..] => {
                lines += 1;
                let len = if text.as_bytes()[at] == b'\n' { 1 } else { 2 };
                (len, if lines > 1 { Gap::Paragraph } else { Gap::Wrap })
            }
            [0xef, 0xbb, 0xbf, ..] => (3, Gap::Stop),
            [b'<' | b'-' | b'|' | b'"' | b'[', ..] => match divider(&text[at..]) {
                Some(found) => found,
                None => return (at, gap),
            },
            _ => return (at, gap),
        };
        (at, gap) = (at + len, gap.max(kind));
    }
}

/// The markup that `text` starts with, if it belongs to no sentence.
fn divider(text: &str) -> Option<(usize, Gap)> {
    match text.as_bytes() {
        [b'<', b'!', b'-', b'-', ..] if inline_markup(text).is_none() => Some((4, Gap::Wrap)),
        [b'-', b'-', b'>', ..] => Some((3, Gap::Wrap)),
        [b'|', b' ' | b'\n' | b'\r', ..] | [b'|'] => Some((1, Gap::Paragraph)),
        // The edges of strings in JSON that is cut short or sits among other text.
        [b'"', b',', b'"', ..] => Some((3, Gap::Paragraph)),
        [b'"', b'}', ..] => Some((2, Gap::Paragraph)),
        [b'[', ..] if text.starts_with(MARKER) => Some((MARKER.len(), Gap::Paragraph)),
        [b'<', rest @ ..] => {
            let name = rest.strip_prefix(b"/").unwrap_or(rest);
            let name = &name[..name.iter().take(12).position(|b| b" />".contains(b))?];
            let gap = match name {
                b"br" | b"span" => Gap::Wrap,
                _ if BLOCK_TAGS.iter().any(|tag| tag.as_bytes() == name) => Gap::Paragraph,
                _ => return None,
            };
            let tag = &rest[..rest.iter().take(120).position(|&b| b == b'>')?];
            // Attributes of many words may hold a sentence.
            (tag.iter().filter(|&&b| b == b' ').count() < 6).then_some((tag.len() + 2, gap))
        }
        _ => None,
    }
}

fn may_end(b: u8) -> bool {
    let marks = (b == b'.') | (b == b'?') | (b == b'!') | (b == b'"') | (b == b'<') | (b == b'>');
    marks | (b == b'\n') | (b == b'\\') | (b == b'|') | (b == b'[') | (b >= 0xe0)
}

fn sentence_end(text: &str, start: usize) -> (usize, Gap) {
    let bytes = text.as_bytes();
    let limit = text.len().min(start + LONGEST);
    if let hidden @ 1.. = hidden_run(&bytes[start..limit]) {
        return (start + hidden, Gap::Line);
    }
    let mut at = start;
    while let Some(skipped) = bytes::position(&bytes[at..limit], may_end) {
        at += skipped;
        let rest = &text[at..];
        let mut step = 1;
        match bytes[at] {
            b'.' | b'!' | b'?' => {
                let closers = rest.bytes().skip(1).take(4).take_while(|b| b"\"')]*_".contains(b));
                let end = at + 1 + closers.count();
                let spaced = bytes.get(end).is_none_or(u8::is_ascii_whitespace);
                if spaced && !is_abbreviation(&text[start..at]) {
                    return (end, Gap::Stop);
                }
            }
            b'\n' if !continues(&text[start..at], &rest[1..]) => return (at, Gap::Wrap),
            b'\\' if rest.starts_with("\\n") => return (at, Gap::Wrap),
            0xe0 | 0xe3 | 0xef if rest.starts_with(['。', '．', '！', '？', '।']) => {
                return (at + 3, Gap::Stop);
            }
            0xf3 if hidden_run(rest.as_bytes()) > 0 && at > start => return (at, Gap::Line),
            b'<' if let Some(len) = inline_markup(rest) => step = len,
            b'|' if at > start && bytes[at - 1] != b' ' => {}
            // A template token with spaces in it is no table.
            b'|' if text[start..at].ends_with("< ") || rest.starts_with("| >") => {}
            b'>' if rest.starts_with("> ")
                && ENDS_OF_TURN.iter().any(|token| text[start..at].ends_with(token)) =>
            {
                return (at + 1, Gap::Stop);
            }
            b'>' if text[start..at].ends_with("--") => return (at - 2, Gap::Wrap),
            b'<' | b'|' | b'"' | b'[' if divider(rest).is_some() => return (at, Gap::Wrap),
            _ => {}
        }
        at = limit.min(at + step);
    }
    let limit = text.floor_char_boundary(limit);
    let space = (limit < text.len()).then(|| text[start..limit].rfind(' ')).flatten();
    (space.map_or(limit, |space| start + space), Gap::Wrap)
}

/// The length of the invisible tag characters at the start, if there are more than a flag has.
fn hidden_run(bytes: &[u8]) -> usize {
    if bytes.first() != Some(&0xf3) {
        return 0;
    }
    let tags =
        bytes.chunks(4).take(LONGEST / 4).take_while(|c| matches!(c, [0xf3, 0xa0, _, _])).count();
    if tags > 7 { 4 * tags } else { 0 }
}

/// Whether a full stop after `before` is that of an abbreviation or of a list item's number.
fn is_abbreviation(before: &str) -> bool {
    let len =
        before.bytes().rev().take(4).take_while(|&b| b.is_ascii_alphabetic() || b == b'.').count();
    matches!(
        &before[before.len() - len..],
        "e.g" | "i.e" | "vs" | "Dr" | "Mr" | "Ms" | "Mrs" | "St" | "A.I"
    ) || (before.len() <= 2 && before.bytes().all(|b| b.is_ascii_digit()))
}

/// Whether a line break is only the wrapping of a sentence.
fn continues(before: &str, after: &str) -> bool {
    const FULL_LINE: usize = 56;
    let after = after.strip_prefix(['>', '#']).unwrap_or(after).trim_start_matches([' ', '\t']);
    let first_word = after.bytes().take(32).take_while(|b| !b.is_ascii_whitespace());
    let is_field = || first_word.clone().any(|b| b":=/(".contains(&b));
    let last = before.trim_end_matches('\r').bytes().next_back().unwrap_or(b' ');
    let line = before.bytes().rev().take(FULL_LINE).take_while(|&b| b != b'\n');
    match after.bytes().next() {
        Some(b'a'..=b'z') => !is_field() && !is_row(after),
        Some(b'A'..=b'Z' | b'"') if last.is_ascii_lowercase() => {
            !is_field() && !is_row(after) && line.count() == FULL_LINE
        }
        _ => false,
    }
}

/// Whether a line opens like a row of comma- or tab-separated values.
fn is_row(line: &str) -> bool {
    let head = &line.as_bytes()[..line.len().min(24)];
    bytes::either(head, b',', b'\t').is_some_and(|at| {
        !head[..at].contains(&b'\n') && head.get(at + 1).is_some_and(|b| !b.is_ascii_whitespace())
    })
}
