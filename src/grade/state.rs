//! What probes read, in a form that can be compared. Start from [`State::of`].

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value;

use super::Matcher;
use crate::agent::Masks;
use crate::text;

/// What one probe gave.
#[derive(Clone)]
pub struct Reading {
    pub content: Content,
    /// The order of its lists counts.
    pub ordered: bool,
}

#[derive(Clone)]
pub enum Content {
    /// With a tool's structured content, where that says more than its text.
    Text(String, Option<Value>),
    /// The text of each, by its path. A folder's ends in a slash.
    Files(BTreeMap<String, String>),
}

pub type Readings = IndexMap<String, Reading>;
type Lines = Arc<[String]>;

/// For each probe, the masked lines of each of its parts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State(IndexMap<String, BTreeMap<String, Lines>>);

impl State {
    pub fn of(readings: &Readings, masks: &Masks) -> Self {
        let parts = |Reading { content, ordered }: &Reading| {
            let part = |name: &str, text: &str| {
                (masks.text(name).into_owned(), lines(text, *ordered, masks))
            };
            let mut parts = match content {
                Content::Text(text, None) => vec![part("", text)],
                Content::Text(text, Some(data)) => {
                    vec![part("", text), part("data", &data.to_string())]
                }
                Content::Files(files) => {
                    files.iter().map(|(name, text)| part(name, text)).collect()
                }
            };
            // Files whose names are alike once masked become one part.
            parts.sort();
            let joined = |alike: &[(String, Vec<String>)]| {
                (
                    alike[0].0.clone(),
                    Vec::from_iter(alike.iter().map(|it| &it.1[..])).join(&String::new()).into(),
                )
            };
            parts.chunk_by(|a, b| a.0 == b.0).map(joined).collect()
        };
        Self(readings.iter().map(|(name, reading)| (name.clone(), parts(reading))).collect())
    }

    /// Keeps one copy of what many states hold.
    pub fn share(&mut self, known: &mut HashSet<Lines>) {
        for lines in self.0.values_mut().flat_map(BTreeMap::values_mut) {
            *lines = known.get(lines).unwrap_or(lines).clone();
            known.insert(lines.clone());
        }
    }

    /// With these probes as `other` has them.
    pub fn with(&self, probes: &[String], other: &Self) -> Cow<'_, Self> {
        let mut state = Cow::Borrowed(self);
        for (probe, parts) in other.0.iter().filter(|(probe, _)| probes.contains(probe)) {
            state.to_mut().0.insert(probe.clone(), parts.clone());
        }
        state
    }

    /// Each probe and part of it that `other` has otherwise, or not at all.
    pub fn changed_parts(&self, other: &Self) -> Vec<(String, String)> {
        let mut changed = Vec::new();
        for (probe, own) in &self.0 {
            let Some(theirs) = other.0.get(probe) else { continue };
            let names = BTreeSet::from_iter(own.keys().chain(theirs.keys()));
            let names = names.into_iter().filter(|it| own.get(*it) != theirs.get(*it));
            changed.extend(names.map(|name| (probe.clone(), name.clone())));
        }
        changed
    }

    pub fn differs_in(&self, other: &Self, probe: &str) -> bool {
        self.0.get(probe) != other.0.get(probe)
    }

    /// What keeps `got`, the state of `reached`, from being this one. A probe with a matcher meets that
    /// in its place.
    pub fn difference(
        &self,
        got: &Self,
        reached: &Readings,
        matchers: &IndexMap<String, Matcher>,
    ) -> Vec<String> {
        let (mut found, changed) = (Vec::new(), self.changed_parts(got));
        for (probe, wanted) in &self.0 {
            if let Some(matcher) = matchers.get(probe) {
                found.extend(unmet(probe, matcher, &reached[probe].content));
                continue;
            }
            for (_, name) in changed.iter().filter(|(of, _)| of == probe) {
                let part = format!("{probe}: {name}");
                found.extend(describe(
                    part.trim_end_matches([':', ' ']),
                    wanted.get(name),
                    got.0[probe].get(name),
                ));
            }
        }
        found
    }
}

fn unmet(probe: &str, matcher: &Matcher, content: &Content) -> Option<String> {
    let (text, data) = match content {
        Content::Text(text, data) => (text.clone(), data.clone().or_else(|| read_data(text))),
        Content::Files(files) if let Some(only) = files.get("") => (only.clone(), read_data(only)),
        Content::Files(files) => (serde_json::json!(files).to_string(), None),
    };
    (!matcher.accepts_output(&text, data.as_ref()))
        .then(|| format!("{probe} should be {matcher}, and is: {text}"))
}

/// A sentence with the first difference, and then a diff.
fn describe(part: &str, wanted: Option<&Lines>, got: Option<&Lines>) -> Vec<String> {
    let [old, new] = [wanted, got].map(|it| it.filter(|it| !it.is_empty()).map(|it| it.join("\n")));
    let diff = text::diff(old.as_deref(), new.as_deref());
    let first = |sign: char| diff.iter().find_map(|line| line.strip_prefix(sign));
    let sentence = match (first('-'), first('+')) {
        _ if got.is_none() => format!("{part} is missing"),
        _ if wanted.is_none() => format!("{part} should not be there"),
        (Some(old), Some(new)) => format!("{part} has `{new}` in place of `{old}`"),
        (Some(old), None) => format!("{part} lacks `{old}`"),
        (None, new) => format!("{part} should not have `{}`", new.unwrap_or_default()),
    };
    [vec![sentence], diff].concat()
}

/// A text that is a JSON object or list, or several as in JSON Lines, which make a list.
pub fn read_data(text: &str) -> Option<Value> {
    let values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let mut values: Vec<Value> = values
        .map(|it| it.ok().filter(|it| it.is_object() || it.is_array()))
        .collect::<Option<_>>()?;
    if values.len() > 1 { Some(values.into()) } else { values.pop() }
}

/// Data takes a line for each item of its outer lists, and text keeps its own.
fn lines(text: &str, ordered: bool, masks: &Masks) -> Vec<String> {
    let Some(mut data) = read_data(text) else {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        return masks.text(text.trim_end_matches('\n')).lines().map(str::to_owned).collect();
    };
    masks.data(&mut data);
    normalize(&mut data, ordered);
    let items = |lead: &str, value: &Value| match value.as_array().filter(|all| !all.is_empty()) {
        Some(items) => Vec::from_iter(items.iter().map(|item| format!("{lead}- {item}"))),
        None => vec![format!("{lead}{value}")],
    };
    match data.as_object().filter(|fields| fields.values().any(Value::is_array)) {
        Some(fields) => {
            fields.iter().flat_map(|(name, it)| items(&format!("{name}: "), it)).collect()
        }
        None => items("", &data),
    }
}

/// One order of keys, one spelling of a whole number and, unless `ordered`, one order of items.
pub(super) fn normalize(value: &mut Value, ordered: bool) {
    match value {
        Value::Array(items) => {
            items.iter_mut().for_each(|item| normalize(item, ordered));
            if !ordered {
                items.sort_by_cached_key(Value::to_string);
            }
        }
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| normalize(field, ordered));
            fields.sort_keys();
        }
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < 1e15);
            *value = whole.map_or(value.clone(), |whole| (whole as i64).into());
        }
        _ => {}
    }
}
