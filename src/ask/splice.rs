//! Adds a case to a scenario's text and changes no other byte. No YAML writer keeps comments, so
//! this proposes places by the look of the text, and takes the first that reads back right.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::case::Draft;
use crate::scenario::{self, Place, Source, writing};

/// Each proposal costs a reading of the file.
const MOST_PLACES: usize = 8;
const USUAL_INDENT: usize = 2;

/// Returns the new text and the case's id.
pub fn append(source: &Arc<Source>, draft: &Draft) -> Result<(Arc<Source>, String)> {
    let old = scenario::parse(source)?;
    ensure!(old.is_object(), "{} is not a scenario", source.name);
    let mut cases = old["cases"].as_array().cloned().unwrap_or_default();
    // A number is a valid id, and the same as its digits.
    let case = draft.value(|id| {
        cases.iter().any(|case| case["id"] == id || case["id"].to_string().as_str() == id)
    });
    let id = case["id"].as_str().unwrap_or_default().to_owned();
    let proposals = proposals(source, &old, draft, &case);
    cases.push(case);
    let mut wanted = old.clone();
    wanted["cases"] = cases.into();

    let text = &source.text;
    let is_crlf = text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    let apply = |Edit { at, replaces, new }| {
        let new: String = if is_crlf { new.replace('\n', "\r\n") } else { new };
        let text = [&text[..at], &new, &text[at + replaces..]].concat();
        Source { name: source.name.clone(), path: source.path.clone(), text }
    };
    let is_right = |new: &Source| scenario::parse(new).is_ok_and(|read| read == wanted);
    let is_a_list = old["cases"].is_array() || old["cases"].is_null();
    let new = proposals.into_iter().map(apply).find(is_right).filter(|_| is_a_list).with_context(
        || {
            format!(
                "cannot add to `cases` in {} without changing something else; write it as a plain \
             list, and end the file with a line break",
                source.name
            )
        },
    )?;
    Ok((Arc::new(new), id))
}

struct Edit {
    at: usize,
    replaces: usize,
    new: String,
}

fn insert(at: usize, new: String) -> Edit {
    Edit { at, replaces: 0, new }
}

fn proposals(source: &Arc<Source>, old: &Value, draft: &Draft, case: &Value) -> Vec<Edit> {
    let (text, root) = (source.text.as_str(), Place::root(Arc::clone(source)));
    let is_json = serde_json::from_str::<Value>(text).is_ok();
    let flow = |value: &Value| if is_json { value.to_string() } else { writing::flow(value) };
    let mut edits = Vec::new();
    if old.get("cases").is_none() {
        let list = format!("cases:\n{}", draft.block(case, USUAL_INDENT));
        edits.extend(after_lines(text, 0, text.len(), 0, &list));
        let entry = format!("\"cases\": {}", flow(&json!([case])));
        edits.extend(before_bracket(text, 0, text.len(), '}', &entry));
        return edits;
    }

    let start = root.key("cases").offset(true);
    let mut later = old.as_object().into_iter().flat_map(|keys| keys.keys());
    let next = later.find(|key| *key == "cases").and_then(|_| later.next());
    let end = next.map(|key| root.key(key).offset(true)).filter(|&at| at > start);
    let end = end.unwrap_or(text.len());
    let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |at| at + 1);
    let key_indent = start - line_start(start);
    let first_item =
        text[start..end].lines().skip(1).find(|line| line.trim_start().starts_with('-'));
    let indent = first_item.filter(|line| !line.starts_with("---")).map(indent_of);
    let block = draft.block(case, indent.unwrap_or(key_indent + USUAL_INDENT));

    let key_line = text[start..end].lines().next().unwrap_or_default();
    if let Some(before) = key_line.trim_end().strip_suffix("[]") {
        let kept = before.trim_end().len();
        let new = format!("\n{}", block.trim_end_matches('\n'));
        edits.push(Edit { at: start + kept, replaces: key_line.len() - kept, new });
    }
    let last_line = if end == text.len() { end } else { line_start(end).max(start) };
    let gap = if text[start..last_line].trim_end().contains(if text.contains('\r') {
        "\n\r\n"
    } else {
        "\n\n"
    }) {
        "\n"
    } else {
        ""
    };
    edits.extend(after_lines(text, start, last_line, key_indent, &format!("{gap}{block}")));
    edits.extend(before_bracket(text, start, end, ']', &flow(case)));
    edits
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// After the last line that belongs to the list, then after each that only may: a comment at the
/// margin is about what follows, and blank lines can be part of a block of text.
fn after_lines(text: &str, start: usize, end: usize, margin: usize, new: &str) -> Vec<Edit> {
    let mut places = vec![end];
    let mut at = end;
    for line in text[start..end].split_inclusive('\n').rev() {
        let is_aside = indent_of(line) <= margin
            && ["#", "---", "..."].iter().any(|lead| line.trim_start().starts_with(lead));
        if !is_aside && !line.trim().is_empty() {
            break;
        }
        at -= line.len();
        places.push(at);
    }
    let edit = |at: usize| {
        let line_break = if text[..at].ends_with('\n') { "" } else { "\n" };
        insert(at, format!("{line_break}{new}"))
    };
    places.into_iter().rev().take(MOST_PLACES).map(edit).collect()
}

/// The last brackets may stand in comments. Whether a comma is due is left to the reading.
fn before_bracket(text: &str, start: usize, end: usize, bracket: char, new: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (at, _) in text[start..end].rmatch_indices(bracket).take(MOST_PLACES) {
        let at = start + at;
        for at in [text[..at].trim_end().len(), at] {
            edits.extend([format!(", {new}"), format!(" {new}")].map(|new| insert(at, new)));
        }
    }
    edits
}
