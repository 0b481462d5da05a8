//! Pieces of the plain schemas that bundled tools have.

use serde_json::{Value, json};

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
