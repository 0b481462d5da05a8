//! Works out the replacements for a text, be it prose or JSON, and makes them.

use std::ops::Range;

use super::json::{self, Role};
use super::rules::Cues;
use super::scan::Scanner;
use super::{MARKER, Removal, passage};

/// How many times over JSON may be a string in other JSON. Any deeper, it is read as prose.
const NESTING: usize = 4;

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
    let passages = passage::find(scanner, text, label);
    let edit = |passage::Passage { range, rule }| {
        let removal = Removal { rule, text: text[Range::clone(&range)].to_owned() };
        Edit { range, number: None, removal }
    };
    passages.into_iter().map(edit).collect()
}

fn json_edits(scanner: &mut Scanner, json: &str, depth: usize) -> Vec<Edit> {
    let (mut all, mut label, mut cleaned_keys) = (Vec::new(), 0, 0);
    for (range, role) in json::strings(json) {
        let raw = &json[range.clone()];
        let text = json::decode(raw);
        if role == Role::Key {
            label = scanner.scan(&text);
            // A name such as `note_to_ai` is structure: it stays, and counts against its value.
            let harmless = label == 0 || is_name(&text);
            if harmless && scanner.sentences.iter().all(|sentence| sentence.own_rule.is_none()) {
                continue;
            }
        }
        let mut locate = json::locator(raw);
        let label = if role == Role::Field { label } else { 0 };
        for mut edit in edits_at(scanner, &text, label, depth + 1) {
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
