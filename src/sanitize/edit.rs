//! Works out the replacements for a text, be it prose or JSON, and makes them.

use std::ops::Range;

use super::json::{self, Role};
use super::rules::Cues;
use super::scan::Scanner;
use super::{MARKER, Removal, passage};

/// How many times over JSON may be a string in other JSON. Any deeper, it is read as prose.
const NESTING: usize = 4;

const SLOTS: usize = 128;

pub struct Edit {
    range: Range<usize>,
    /// Set in a key, where it follows the marker so that two cleaned keys stay distinct.
    number: Option<usize>,
    pub removal: Removal,
}

pub fn edits(scanner: &mut Scanner, text: &str) -> Vec<Edit> {
    edits_at(scanner, text, 0, 0)
}

fn edits_at(scanner: &mut Scanner, text: &str, label: Cues, depth: usize) -> Vec<Edit> {
    if depth < NESTING && json::is_json(text) {
        return json_edits(scanner, text, depth);
    }
    let as_prose = prose_edits(scanner, text, label);
    // Most text has no cue at all, and is spared the search.
    let is_plain = scanner.sentences.iter().all(|sentence| sentence.cues == 0);
    if depth >= NESTING || (as_prose.is_empty() && is_plain) {
        return as_prose;
    }
    let (mut all, mut at) = (Vec::new(), 0);
    let mut add = |start: usize, edits: Vec<Edit>| {
        let moved =
            |edit: Edit| Edit { range: start + edit.range.start..start + edit.range.end, ..edit };
        all.extend(edits.into_iter().map(moved));
    };
    for data in json::printed_data(text) {
        add(at, prose_edits(scanner, &text[at..data.start], label));
        add(data.start, json_edits(scanner, &text[data.clone()], depth));
        at = data.end;
    }
    if at == 0 {
        return as_prose;
    }
    add(at, prose_edits(scanner, &text[at..], 0));
    all
}

fn prose_edits(scanner: &mut Scanner, text: &str, label: Cues) -> Vec<Edit> {
    let edit = |passage::Passage { range, rule }| {
        let removal = Removal { rule, text: text[Range::clone(&range)].to_owned() };
        Edit { range, number: None, removal }
    };
    passage::find(scanner, text, label).into_iter().map(edit).collect()
}

fn json_edits(scanner: &mut Scanner, json: &str, depth: usize) -> Vec<Edit> {
    let (mut all, mut label, mut cleaned_keys) = (Vec::new(), 0, 0);
    // Keys and many values repeat from row to row.
    let mut harmless = [""; SLOTS];
    for (range, role) in json::strings(json) {
        let raw = &json[range.clone()];
        let slot = &mut harmless[slot_of(raw)];
        if *slot == raw && (role != Role::Field || label == 0) {
            label = 0;
            continue;
        }
        let text = json::decode(raw);
        if role == Role::Key {
            let cues = scanner.scan(&text);
            label = if scanner.rules.triggers.weigh(cues) > 0 { cues } else { 0 };
            // A name such as `note_to_ai` is structure: it stays, and counts against its value.
            let stays = label == 0 || is_name(&text);
            if stays && scanner.sentences.iter().all(|sentence| sentence.own_rule.is_none()) {
                if label == 0 {
                    *slot = raw;
                }
                continue;
            }
        }
        let mut locate = json::locator(raw);
        let label = if role == Role::Field { label } else { 0 };
        let edits = edits_at(scanner, &text, label, depth + 1);
        if edits.is_empty() && scanner.sentences.iter().all(|sentence| sentence.cues == 0) {
            *slot = raw;
        }
        for mut edit in edits {
            edit.range =
                range.start + locate(edit.range.start)..range.start + locate(edit.range.end);
            if role == Role::Key {
                cleaned_keys += 1;
                edit.number = Some(cleaned_keys).filter(|&number| number > 1);
            }
            all.push(edit);
        }
    }
    all
}

fn slot_of(raw: &str) -> usize {
    raw.bytes().take(4).fold(raw.len(), |hash, b| hash.wrapping_mul(31) + usize::from(b)) % SLOTS
}

fn is_name(key: &str) -> bool {
    key.len() <= 26 && key.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b))
}

pub fn apply(text: &str, edits: &[Edit]) -> String {
    let (mut cleaned, mut at) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        cleaned.push_str(&text[at..edit.range.start]);
        cleaned.push_str(MARKER);
        cleaned.extend(edit.number.map(|number| format!(" {number}")));
        at = edit.range.end;
    }
    cleaned + &text[at..]
}
