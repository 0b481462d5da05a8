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

    /// The items of its lists, and the fields beside them. Without data, its lines.
    fn items(&self) -> Vec<Value> {
        let mut items = match &self.data {
            None => Vec::from_iter(self.lines.iter().map(|line| json!(line))),
            Some(Value::Array(items)) => items.clone(),
            Some(Value::Object(fields)) if fields.values().any(Value::is_array) => {
                let of = |(name, field): (&String, &Value)| {
                    field.as_array().cloned().unwrap_or_else(|| vec![json!({name: field})])
                };
                fields.iter().flat_map(of).collect()
            }
            Some(whole) => vec![whole.clone()],
        };
        items.retain(|item| ![json!(null), json!({}), json!("null")].contains(item));
        items
    }

    pub fn count(&self) -> usize {
        self.items().len()
    }

    /// The first of its lines or items that `other` lacks.
    pub fn missing_from(&self, other: &Self) -> Option<String> {
        let mut parts = Vec::new();
        other.data.iter().for_each(|data| add_parts(data, &mut parts));
        let mut lines: HashSet<&str> = other.lines.iter().map(String::as_str).collect();
        lines.extend(parts.iter().filter_map(|part| part.as_str()).flat_map(lines_of));
        // JSON may come with a heading, or inside another tool's text field.
        let is_text = other.data.is_none()
            || parts.iter().filter_map(|it| it.as_str()).any(|it| read_data(it).is_some());
        if is_text
            && self.count() > 0
            && self.lines.iter().all(|line| lines.contains(&**line))
            && read_data(&self.lines.join("\n")).is_some()
        {
            return None;
        }
        let whole: HashSet<&Value> = parts.iter().copied().collect();
        let is_there = |item: &Value| {
            item.as_str().is_some_and(|line| lines.contains(line))
                || whole.contains(item)
                || parts.iter().any(|part| covers(part, item))
        };
        let missing = self.items().into_iter().find(|item| !is_there(item))?;
        Some(missing.as_str().map_or_else(|| missing.to_string(), str::to_owned))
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
