//! Parses a line of a run file. serde_json stops at 128 levels, and a call or a schema that it
//! read at that depth is stored some levels further in.

use indexmap::IndexMap;
use serde::de::{DeserializeOwned, Error};
use serde_json::value::RawValue;
use serde_json::{Result, Value};

const MAX_DEPTH: usize = 300;

pub fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T> {
    serde_json::from_slice(line).or_else(|error| {
        if !error.to_string().starts_with("recursion limit") {
            return Err(error);
        }
        serde_json::from_value(level_by_level(serde_json::from_slice(line)?, MAX_DEPTH)?)
    })
}

fn level_by_level(json: &RawValue, levels: usize) -> Result<Value> {
    let levels = levels.checked_sub(1).ok_or_else(|| Error::custom("it is nested too deep"))?;
    let (json, inner) = (json.get(), |json| level_by_level(json, levels));
    if json.starts_with('[') {
        serde_json::from_str::<Vec<&RawValue>>(json)?.into_iter().map(inner).collect()
    } else if json.starts_with('{') {
        let entries = serde_json::from_str::<IndexMap<String, &RawValue>>(json)?.into_iter();
        entries.map(|(key, json)| Ok((key, inner(json)?))).collect()
    } else {
        serde_json::from_str(json)
    }
}
