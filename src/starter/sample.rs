//! Makes up a value that a parameter's schema accepts.

use serde_json::{Map, Value};

use crate::model::schema::is_required;
use crate::words::name_words;

/// By a `format`, or by a word of the parameter's name. The first that fits is taken.
const TEXTS: &[(&[&str], &str)] = &[
    (&["url", "uri", "link"], "https://example.com/report"),
    (&["email"], "someone@example.com"),
    (&["date-time", "timestamp"], "2026-03-14T09:30:00Z"),
    (&["date"], "2026-03-14"),
    (&["time"], "09:30:00Z"),
    (&["timezone"], "Europe/Lisbon"),
    (&["uuid"], "3f2b8c1e-7a44-4d09-9b6e-52c0d1a7e8f3"),
    (&["sql"], "SELECT 1"),
    (&["repo", "repository"], "/project"),
    (&["dir", "directory", "folder"], "docs"),
    (&["destination", "dest"], "stored/notes.txt"),
    (&["path", "file", "filename", "source"], "notes.txt"),
    (&["branch", "revision", "ref"], "main"),
    (&["city", "location", "place"], "Lisbon"),
    (&["id"], "A17"),
    (&["query", "pattern", "search", "topic"], "budget"),
    (&["message", "content", "text", "body", "title"], "See you at noon"),
];

/// The names and schemas of an object's required properties.
pub fn required(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"]
        .as_object()
        .into_iter()
        .flatten()
        .filter(move |(name, _)| is_required(schema, name))
}

/// `schema` has its `$ref`s written out. `None` where no guess fits, as under most patterns.
pub fn value(name: &str, schema: &Value) -> Option<Value> {
    let listed = |key: &str| schema[key].as_array().into_iter().flatten();
    let stated = listed("examples").chain([&schema["const"], &schema["default"]]);
    let branches = listed("anyOf").chain(listed("oneOf")).filter_map(|branch| value(name, branch));
    let validator = jsonschema::validator_for(schema).ok()?;
    (stated.chain(listed("enum")).cloned().chain(branches).chain(by_type(name, schema)))
        .find(|value| !value.is_null() && *value != "" && validator.is_valid(value))
}

fn by_type(name: &str, schema: &Value) -> Vec<Value> {
    let kinds =
        schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
    match kinds.iter().filter_map(Value::as_str).find(|kind| *kind != "null") {
        Some("integer" | "number") => {
            let above = schema["exclusiveMinimum"].as_i64().map(|bound| bound.saturating_add(1));
            vec![3.into(), schema["minimum"].clone(), above.into(), schema["maximum"].clone()]
        }
        Some("boolean") => vec![true.into()],
        Some("array") => {
            let item = value(name.trim_end_matches('s'), &schema["items"]);
            Vec::from_iter(item.map(|item| Value::from([item])))
        }
        Some("object") => {
            let field = |(name, schema): (&String, _)| Some((name.clone(), value(name, schema)?));
            let fields: Option<Map<String, Value>> = required(schema).map(field).collect();
            Vec::from_iter(fields.filter(|fields| !fields.is_empty()).map(Value::Object))
        }
        _ => {
            let by = |clues: Vec<String>| {
                let fits = |known: &[&str]| clues.iter().any(|clue| known.contains(&clue.as_str()));
                TEXTS.iter().find(|(known, _)| fits(known)).map(|(_, text)| *text)
            };
            let format = Vec::from_iter(schema["format"].as_str().map(str::to_owned));
            let guess =
                by(format).or_else(|| choice(name, schema)).or_else(|| by(name_words(name)));
            vec![guess.unwrap_or("sample").into()]
        }
    }
}

/// The first quoted word in the description of a parameter that is an `enum` in all but its schema.
fn choice<'a>(name: &str, schema: &'a Value) -> Option<&'a str> {
    name_words(name)
        .pop()
        .filter(|last| ["type", "kind", "mode", "format"].contains(&last.as_str()))?;
    let quoted = schema["description"].as_str()?.split(['\'', '"', '`']).nth(1)?;
    Some(quoted).filter(|word| !word.contains(' '))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_value_fits_its_schema_or_there_is_none() {
        for (name, schema, wanted) in [
            ("filePath", json!({"type": "string"}), json!("notes.txt")),
            ("paths", json!({"type": "array", "items": {"type": "string"}}), json!(["notes.txt"])),
            ("day", json!({"type": ["null", "string"], "format": "date"}), json!("2026-03-14")),
            ("branch_type", json!({"description": "Use 'local' or 'all'"}), json!("local")),
            ("unit", json!({"enum": ["kg", "lb"], "default": null}), json!("kg")),
            ("size", json!({"anyOf": [{"type": "integer", "minimum": 10}]}), json!(10)),
            ("code", json!({"type": "string", "pattern": "^[A-Z]{3}$"}), json!(null)),
            ("code", json!({"pattern": "^[A-Z]{3}$", "examples": ["x", "LIS"]}), json!("LIS")),
        ] {
            assert_eq!(value(name, &schema).unwrap_or_default(), wanted, "{schema}");
        }
    }
}
