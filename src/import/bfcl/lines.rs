//! Reads a BFCL file: one JSON object a line, each with an `id`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::scenario::Source;
use crate::text;

pub struct Line {
    pub id: String,
    pub value: Value,
    source: Arc<Source>,
    /// The byte at which it starts.
    offset: usize,
}

pub fn read(path: &Path) -> Result<Vec<Line>> {
    const SHAPE: &str = "a BFCL file has one JSON object a line, each with an `id`";
    let source = Source::read(path)?;
    let mut values = serde_json::Deserializer::from_str(&source.text).into_iter::<Value>();
    let (mut lines, mut end) = (Vec::new(), 0);
    while let Some(value) = values.next() {
        let offset = source.text.len() - source.text[end..].trim_start().len();
        let refuse = |why: &str| anyhow!("{}: {why}; {SHAPE}", locate(&source, offset));
        let value = value.map_err(|error| refuse(&format!("this is not JSON ({error})")))?;
        let id = value["id"].as_str().filter(|id| !id.trim().is_empty());
        let id = id.ok_or_else(|| refuse("there is no `id` as text"))?.to_owned();
        lines.push(Line { id, value, source: Arc::clone(&source), offset });
        end = values.byte_offset();
    }
    ensure!(!lines.is_empty(), "{} is empty", source.name);
    Ok(lines)
}

fn locate(source: &Source, offset: usize) -> String {
    format!("{}:{}", source.name, source.position(offset).0)
}

impl Line {
    /// What a message about it starts with.
    pub fn place(&self) -> String {
        format!("{}: {}", locate(&self.source, self.offset), text::line(&self.id, 80))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        serde_path_to_error::deserialize(&self.value)
            .map_err(|error| anyhow!(text::line(&error.to_string(), 300)))
    }
}
