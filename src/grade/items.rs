//! Whether a result holds all the lines or items of the one that a question's solution returned.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::state::{normalize, read_data};
use crate::agent::{Masks, ToolResult};

/// A result, masked.
#[derive(Clone, Debug, PartialEq)]
pub struct Items {
    /// Of its text, trimmed, without the blank ones.
    lines: Vec<String>,
    /// Its text as JSON, or else the structured content that says more than the text.
    data: Option<Value>,
}

impl Items {
    pub fn of(result: &ToolResult, masks: &Masks) -> Self {
        let text = result.own_text();
        let mut data =
            result.data.clone().filter(|_| result.ends_in_data).or_else(|| read_data(text));
        if let Some(data) = &mut data {
            masks.data(data);
            normalize(data, false);
        }
        Self { lines: lines_of(&masks.text(text)).map(str::to_owned).collect(), data }
    }

    /// The items of its lists, each with its list's name, and the fields beside them. Without data, its lines.
    fn items(&self) -> Vec<(Option<&str>, Value)> {
        let mut items = Vec::new();
        match &self.data {
            None => items.extend(self.lines.iter().map(|line| (None, json!(line)))),
            Some(Value::Array(all)) => items.extend(all.iter().map(|item| (None, item.clone()))),
            Some(Value::Object(fields)) if fields.values().any(Value::is_array) => {
                for (name, field) in fields {
                    match field.as_array() {
                        Some(all) => {
                            items.extend(all.iter().map(|item| (Some(&**name), item.clone())))
                        }
                        None => items.push((None, json!({name: field}))),
                    }
                }
            }
            Some(whole) => items.push((None, whole.clone())),
        }
        items.retain(|(_, item)| ![json!(null), json!({}), json!("null")].contains(item));
        items
    }

    pub fn count(&self) -> usize {
        self.items().len()
    }

    /// The first of its lines or items that `other` lacks.
    pub fn missing_from(&self, other: &Self) -> Option<String> {
        self.all_missing_from(other).first().map(crate::text::of_value)
    }

    /// For the result of one call that `named` several things: whether `others` hold it between them.
    /// A line that only heads one of those things, or parts two, is not needed.
    pub fn is_spread_over(&self, others: &[Self], named: &[&str]) -> bool {
        let bare = |text: &str| text.trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
        let headings = Vec::from_iter(named.iter().chain(&[""]).map(|name| bare(name)));
        let mut wanted = Vec::from_iter(self.items().into_iter().map(|(_, item)| item));
        wanted.retain(|item| item.as_str().is_none_or(|line| !headings.contains(&bare(line))));
        let missing = Vec::from_iter(others.iter().map(|other| self.all_missing_from(other)));
        !wanted.is_empty() && wanted.iter().all(|item| missing.iter().any(|it| !it.contains(item)))
    }

    fn all_missing_from(&self, other: &Self) -> Vec<Value> {
        let mut parts = Vec::new();
        other.data.iter().for_each(|data| add_parts(data, &mut parts));
        // Where `other` is JSON, the lines of its syntax say nothing, and those of its texts do.
        let is_json = read_data(&other.lines.join("\n")).is_some();
        let mut lines: HashSet<&str> =
            other.lines.iter().map(String::as_str).filter(|_| !is_json).collect();
        lines.extend(parts.iter().filter_map(|part| part.as_str()).flat_map(lines_of));
        // JSON may come under a heading, or inside another tool's text field.
        if read_data(&self.lines.join("\n")).is_some()
            && self.lines.iter().all(|line| lines.contains(&**line))
        {
            return Vec::new();
        }
        let listed: HashSet<&Value> =
            parts.iter().filter_map(|part| part.as_array()).flatten().collect();
        let is_there = |(list, item): &(Option<&str>, Value)| {
            let alike =
                Vec::from_iter(parts.iter().filter_map(|part| part.get((*list)?)?.as_array()));
            match item {
                _ if !alike.is_empty() => {
                    alike.into_iter().flatten().any(|other| covers(other, item))
                }
                _ if listed.contains(item) => true,
                Value::Object(_) | Value::Array(_) => parts.iter().any(|part| covers(part, item)),
                Value::String(line) => lines.contains(&**line),
                _ => lines.contains(&*item.to_string()),
            }
        };
        self.items().into_iter().filter(|item| !is_there(item)).map(|(_, item)| item).collect()
    }
}

fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty())
}

fn add_parts<'a>(value: &'a Value, parts: &mut Vec<&'a Value>) {
    parts.push(value);
    match value {
        Value::Array(items) => items.iter().for_each(|item| add_parts(item, parts)),
        Value::Object(fields) => fields.values().for_each(|field| add_parts(field, parts)),
        _ => {}
    }
}

/// More fields and more items do no harm.
fn covers(got: &Value, wanted: &Value) -> bool {
    match (got, wanted) {
        (Value::Object(_), Value::Object(wanted)) => {
            wanted.iter().all(|(name, it)| covers(&got[name], it))
        }
        (Value::Array(got), Value::Array(wanted)) => {
            wanted.iter().all(|it| got.iter().any(|other| covers(other, it)))
        }
        _ => got == wanted,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn items(text: &str) -> Items {
        Items { lines: lines_of(text).map(str::to_owned).collect(), data: read_data(text) }
    }

    #[test]
    fn several_things_may_be_fetched_one_by_one() {
        let files = "/a.txt:\nbasil\nmint\n\n---\n/b.txt:\nsorrel";
        let rows = r#"{"rows": [{"id": 1}, {"id": 2}]}"#;
        for (whole, others, holds) in [
            (files, &["sorrel", "basil\nmint"][..], true),
            (files, &["sorrel", "basil"], false),
            (files, &[], false),
            (rows, &[r#"{"rows": [{"id": 2}]}"#, r#"{"rows": [{"id": 1}]}"#], true),
            (rows, &[r#"{"rows": [{"id": 2}]}"#, r#"{"rows": []}"#], false),
            ("/a.txt\n/b.txt", &["anything"], false),
        ] {
            let others = Vec::from_iter(others.iter().map(|text| items(text)));
            let found = items(whole).is_spread_over(&others, &["/a.txt", "/b.txt"]);
            assert_eq!(found, holds, "{whole:?} in {others:?}");
        }
    }
}
