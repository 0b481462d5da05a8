//! Pieces of the plain schemas that bundled tools have, and the arguments that a schema lacks.

use serde_json::{Map, Value, json};

use crate::text;

pub fn object(properties: Value, required: &[&str]) -> Value {
    json!({"type": "object", "properties": properties, "required": required})
}

/// A string of 1 to `longest` characters.
pub fn text(description: &str, longest: usize) -> Value {
    json!({"type": "string", "description": description, "minLength": 1, "maxLength": longest})
}

/// JSON Schema takes `3.0` for an integer and serde's integers do not, so read it as an `f64`.
pub fn integer(description: &str, minimum: u32) -> Value {
    json!({"type": "integer", "description": description, "minimum": minimum})
}

/// How many `things` to return.
pub fn count(things: &str, most: u8, default: u8) -> Value {
    let mut count = integer(&format!("{things}, 1 to {most}; default {default}"), 1);
    count["maximum"] = most.into();
    count
}

/// Refuses a key of `value`, at any depth, that `schema` does not list. JSON Schema lets it pass and
/// tools ignore it, so that a write with `dry_run: true` would be done.
pub fn check_known(schema: &Map<String, Value>, value: &Value) -> Result<(), String> {
    let inner = |schema: Option<&Value>, value| {
        schema.and_then(Value::as_object).map_or(Ok(()), |schema| check_known(schema, value))
    };
    if let Value::Array(items) = value {
        return items.iter().try_for_each(|item| inner(schema.get("items"), item));
    }
    let known = schema.get("properties").and_then(Value::as_object);
    let Some((known, given)) = known.zip(value.as_object()) else { return Ok(()) };
    let others = ["additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf", "$ref"];
    let is_open = others.iter().any(|&key| schema.get(key).is_some_and(|more| *more != false));
    for (name, value) in given.iter().filter(|(_, value)| !value.is_null()) {
        if !is_open && !known.contains_key(name) {
            let (name, known) = (text::line(name, 80), known.keys().map(String::as_str));
            let known = Vec::from_iter(known).join(", ");
            return Err(format!("there is no `{name}`, so nothing was done; it takes: {known}"));
        }
        inner(known.get(name), value)?;
    }
    Ok(())
}
