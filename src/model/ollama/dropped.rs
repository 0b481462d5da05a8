//! Which schema keywords Ollama discards before the model sees a tool.

use serde_json::Value;

use crate::model::schema::{child_path, plain};
use crate::model::{ChangeKind, SchemaChange};

const KEPT_AT_ROOT: &[&str] = &["type", "properties", "required", "items"];
/// `items` passes whole, with every keyword inside it.
const KEPT: &[&str] = &["type", "description", "enum", "anyOf", "items", "properties", "required"];

/// `schema` is a plain one. gemma4 has a renderer of its own, which drops more.
pub fn dropped(schema: &Value, gemma4: bool) -> Vec<SchemaChange> {
    let mut changes = Vec::new();
    walk(schema, "", gemma4, &mut changes);
    changes
}

/// What is left of a schema when it reaches any model.
pub fn as_ollama_reads(schema: &Value) -> Value {
    fn prune(schema: &mut Value, kept: &[&str]) {
        let Some(keywords) = schema.as_object_mut() else { return };
        keywords.retain(|keyword, _| kept.contains(&keyword.as_str()));
        for (keyword, value) in keywords {
            match (keyword.as_str(), value) {
                ("anyOf", Value::Array(parts)) => parts.iter_mut().for_each(|it| prune(it, KEPT)),
                ("properties", Value::Object(all)) => {
                    all.values_mut().for_each(|it| prune(it, KEPT));
                }
                _ => {}
            }
        }
    }
    let mut schema = plain(schema).0;
    prune(&mut schema, KEPT_AT_ROOT);
    schema
}

fn walk(schema: &Value, path: &str, gemma4: bool, changes: &mut Vec<SchemaChange>) {
    let change = |parameter: &str, keyword: &str| SchemaChange {
        parameter: parameter.to_owned(),
        kind: ChangeKind::Dropped(keyword.to_owned()),
    };
    let kept = if path.is_empty() { KEPT_AT_ROOT } else { KEPT };
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        match (keyword.as_str(), value) {
            (keyword, _) if !kept.contains(&keyword) => changes.push(change(path, keyword)),
            ("enum", Value::Array(values)) if gemma4 && values.iter().any(Value::is_number) => {
                changes.push(change(path, "enum"));
            }
            ("anyOf", Value::Array(parts)) => {
                parts.iter().for_each(|part| walk(part, path, gemma4, changes));
            }
            ("properties", Value::Object(properties)) => {
                for (name, property) in properties {
                    let path = child_path(path, name);
                    if gemma4 && (name == "type" || name == "description") {
                        changes.push(change(&path, "the whole parameter"));
                    } else {
                        walk(property, &path, gemma4, changes);
                    }
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_dropped_keyword_is_named_with_its_parameter() {
        let schema = serde_json::json!({"type": "object", "additionalProperties": false, "properties": {
            "sql": {"type": "string", "pattern": "^S$"},
            "list": {"items": {"minLength": 2}},
            "type": {"enum": ["a"]},
            "at": {"properties": {"day": {"anyOf": [{"minimum": 1}], "enum": [1]}}},
        }});
        let names = |gemma4| {
            let name = |change: SchemaChange| format!("{} {:?}", change.parameter, change.kind);
            dropped(&schema, gemma4).into_iter().map(name).collect::<Vec<_>>()
        };
        let usual = [
            r#" Dropped("additionalProperties")"#,
            r#"sql Dropped("pattern")"#,
            r#"at.day Dropped("minimum")"#,
        ];
        assert_eq!(names(false), usual);
        assert_eq!(names(true).len(), 5);
    }
}
