//! Reads YAML into JSON values within stated limits, and those into types with errors that point
//! at a line. `serde_yaml::Value` will not do: it reads `id: 1.10` as 1.1, and has no limit on
//! what aliases expand to.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::sync::LazyLock;

use anyhow::{Result, anyhow, bail};
use regex::Regex;
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor,
};
use serde_json::{Map, Value};
use serde_path_to_error::Segment;

use super::source::{Place, Source};
use crate::text;

const MAX_DEPTH: usize = 64;
const MAX_EXPANDED_BYTES: usize = 256 << 20;
/// What a value counts towards that, beside its text.
const VALUE_BYTES: usize = 32;
const MAX_OPEN_BRACKETS: usize = 1000;

pub fn parse(source: &Source) -> Result<Value> {
    refuse_deep_brackets(source)?;
    let reader = Reader { path: RefCell::default(), room: Cell::new(MAX_EXPANDED_BYTES) };
    let mut documents = serde_yaml::Deserializer::from_str(&source.text);
    let mut found = Value::Null;
    // Editors and generators leave a `---` at either end, which makes an empty document.
    for document in documents.by_ref().take(8) {
        let root = Node { reader: &reader, depth: 0 };
        match root.deserialize(document).map_err(|error| explain(source, &error))? {
            Value::Null => {}
            value if found.is_null() => found = value,
            _ => bail!("{} holds several YAML documents; give each its own file", source.name),
        }
    }
    if found.is_null() {
        bail!("{}:1:1: the file is empty", source.name);
    }
    Ok(found)
}

/// The parser takes time quadratic in the depth of brackets, and reads all before we see any.
fn refuse_deep_brackets(source: &Source) -> Result<()> {
    let (mut open, mut offset) = (0usize, 0);
    for line in source.text.split_inclusive('\n') {
        // A list item cannot stand inside brackets, so any that are still open were only text.
        if line.trim_start().starts_with("- ") {
            open = 0;
        }
        for (at, byte) in line.bytes().enumerate() {
            open = (open + usize::from(matches!(byte, b'[' | b'{')))
                .saturating_sub(usize::from(matches!(byte, b']' | b'}')));
            if open > MAX_OPEN_BRACKETS {
                bail!(source.render(offset + at, &too_deep()));
            }
        }
        offset += line.len();
    }
    Ok(())
}

fn too_deep() -> String {
    format!("this is nested too deep; the limit is {MAX_DEPTH} levels")
}

fn explain(source: &Source, error: &serde_yaml::Error) -> anyhow::Error {
    static NOISE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^\S+: | at line \d+ column \d+$").expect("a fixed pattern"));
    let message = NOISE.replace_all(&error.to_string(), "").into_owned();
    let Some(at) = error.location() else {
        let aliases =
            if message.contains("repetition") { ": its aliases expand too far" } else { "" };
        return anyhow!("{}: {message}{aliases}", source.name);
    };
    let line = source.text.lines().nth(at.line().saturating_sub(1)).unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    let hint = if indent.contains(|c| c != ' ') {
        "; indent with plain spaces, not tabs or no-break spaces"
    } else if message.starts_with("mapping values are not allowed") {
        "; check the indentation, and put quotes around text that holds `: `"
    } else if message.contains("unknown escape") {
        "; write a backslash between 'single quotes'"
    } else {
        ""
    };
    anyhow!(source.render(source.offset(at.line(), at.column()), &format!("{message}{hint}")))
}

/// Converts a value that stands at `place`.
pub fn typed<T: DeserializeOwned>(value: &Value, place: &Place) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let (mut parent, mut here) = (place.clone(), place.clone());
        for segment in error.path() {
            let next = match segment {
                Segment::Seq { index } => here.index(*index),
                Segment::Map { key } => here.key(key),
                Segment::Enum { .. } | Segment::Unknown => continue,
            };
            parent = std::mem::replace(&mut here, next);
        }
        let message = error.inner().to_string();
        let mut quoted = message.split('`').skip(1).step_by(2);
        match (message.split(" `").next(), quoted.next()) {
            (Some("unknown field"), Some(key)) => {
                let known: Vec<&str> = quoted.collect();
                let for_anchors =
                    parent.is_root() && text::nearest(key, known.iter().copied()).is_none();
                let hint = if for_anchors {
                    ". A key that only holds anchors starts with `x-`"
                } else {
                    ""
                };
                here.key_error(format_args!("{}{hint}", unknown_key(key, known)))
            }
            (Some("unknown variant"), Some(word)) => {
                here.error(format_args!("unknown value `{word}`; {}", text::suggest(word, quoted)))
            }
            (Some("missing field"), Some(key)) => here.error(format_args!("`{key}` is missing")),
            _ => here.error(
                message
                    .replace("sequence", "list")
                    .replace("invalid type: null", "invalid type: nothing"),
            ),
        }
    })
}

pub fn unknown_key<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    if key.contains('\u{a0}') {
        return "this key holds a no-break space; indent with plain spaces".to_owned();
    }
    format!("unknown key `{key}`; {}", text::suggest(key, known))
}

struct Reader {
    /// The keys that lead to the value being read, with `-` for a list's item.
    path: RefCell<Vec<String>>,
    room: Cell<usize>,
}

impl Reader {
    /// Values that are text however they look, so that `1.10` and `007` keep their spelling.
    fn is_text(&self) -> bool {
        let path = self.path.borrow();
        // A merged mapping, alone or in a list, stands where its `<<` does.
        let mut last = "";
        let mut is_merge =
            |step| matches!((std::mem::replace(&mut last, step), step), (_, "<<") | ("<<", "-"));
        let path: Vec<&str> =
            path.iter().map(String::as_str).filter(|step| !is_merge(*step)).take(6).collect();
        matches!(
            path[..],
            ["name"]
                | ["cases", "-", "id" | "prompt"]
                | ["cases", "-", "tags" | "paraphrases", "-"]
                | ["cases", "-", "steps", "-", "prompt"]
                | ["servers", _, "args" | "env" | "headers", _]
                | ["variants", _, "extends"]
        )
    }
}

#[derive(Clone, Copy)]
struct Node<'a> {
    reader: &'a Reader,
    depth: usize,
}

impl Node<'_> {
    fn spend<E: Error>(self, bytes: usize) -> Result<(), E> {
        let over = || {
            E::custom(format_args!(
                "the file expands past the limit of {} MiB",
                MAX_EXPANDED_BYTES >> 20
            ))
        };
        self.reader
            .room
            .set(self.reader.room.get().checked_sub(bytes + VALUE_BYTES).ok_or_else(over)?);
        if self.depth > MAX_DEPTH { Err(E::custom(too_deep())) } else { Ok(()) }
    }

    fn scalar<E: Error>(self, value: impl Into<Value>) -> Result<Value, E> {
        self.spend(0).map(|()| value.into())
    }

    fn under<T>(self, step: &str, read: impl FnOnce(Self) -> T) -> T {
        self.reader.path.borrow_mut().push(step.to_owned());
        let value = read(Self { depth: self.depth + 1, ..self });
        self.reader.path.borrow_mut().pop();
        value
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        if self.reader.is_text() { from.deserialize_str(self) } else { from.deserialize_any(self) }
    }
}

impl<'de> Visitor<'de> for Node<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.reader.is_text() {
            "text; put quotes around it"
        } else {
            "plain YAML; put quotes around text that starts with `!`"
        })
    }

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        self.scalar(Value::Null)
    }

    fn visit_none<E: Error>(self) -> Result<Value, E> {
        self.scalar(Value::Null)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Value, E> {
        self.scalar(value)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Value, E> {
        self.scalar(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Value, E> {
        self.scalar(value)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Value, E> {
        if value.is_finite() {
            self.scalar(value)
        } else {
            Err(E::custom("JSON has no such number"))
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        self.spend(text.len()).map(|()| text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        self.spend(0)?;
        let mut list = Vec::new();
        while let Some(item) = self.under("-", |node| items.next_element_seed(node))? {
            list.push(item);
        }
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        self.spend(0)?;
        let (mut map, mut merged) = (Map::new(), Vec::new());
        while let Some(key) = entries.next_key_seed(NewKey(&map))? {
            self.spend(key.len())?;
            match (key == "<<", self.under(&key, |node| entries.next_value_seed(node))?) {
                (true, Value::Array(sources)) => merged.extend(sources),
                (true, source) => merged.push(source),
                (false, value) => _ = map.insert(key, value),
            }
        }
        if merged.is_empty() {
            return Ok(map.into());
        }
        // Merged keys come first, as if written out: the order of variants and tools matters.
        let mut whole = Map::new();
        for source in merged {
            let Value::Object(source) = source else {
                return Err(A::Error::custom("`<<` takes a mapping, or a list of them"));
            };
            source.into_iter().for_each(|(key, value)| _ = whole.entry(key).or_insert(value));
        }
        whole.extend(map);
        Ok(whole.into())
    }
}

/// A key, as it is spelt, that the mapping does not have yet.
struct NewKey<'a>(&'a Map<String, Value>);

impl<'de> DeserializeSeed<'de> for NewKey<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<String, D::Error> {
        from.deserialize_str(self)
    }
}

impl Visitor<'_> for NewKey<'_> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key; put quotes around text that starts with a bracket")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<String, E> {
        if self.0.contains_key(key) {
            Err(E::custom(format_args!("duplicate key `{key}`")))
        } else {
            Ok(key.to_owned())
        }
    }
}
