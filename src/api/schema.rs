//! Derives a schema that a small model can read: no `$ref`, no list of types, and an `enum` where
//! schemars would write alternatives. Ollama drops or mangles the others.

use schemars::generate::SchemaSettings;
use schemars::transform::transform_subschemas;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value, json};

use crate::model::schema::plain;

pub fn derive<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    if schema["type"] != "object" {
        // Left as it is, for the registry to refuse.
        return schema;
    }
    // A type that contains itself still has a `$ref`.
    schema = plain(&schema).0;
    <&mut Schema>::try_from(&mut schema).into_iter().for_each(simplify);
    if let Some(root) = schema.as_object_mut() {
        // They name and describe the Rust type, and not the tool.
        root.retain(|keyword, _| keyword != "title" && keyword != "description");
        root.entry("properties").or_insert(json!({}));
    }
    schema
}

fn simplify(schema: &mut Schema) {
    transform_subschemas(&mut simplify, schema);
    let Some(keywords) = schema.as_object_mut() else { return };
    if let Some(only) = keywords.shift_remove("const") {
        keywords.insert("enum".into(), json!([only]));
    }
    // An `Option` is an argument that may be left out.
    keywords.retain(|keyword, value| keyword != "default" || !value.is_null());
    if let Some(Value::Array(choices)) = keywords.get_mut("enum") {
        choices.retain(|choice| !choice.is_null());
    }
    if let Some(Value::Array(types)) = keywords.get("type") {
        let types = types.iter().filter(|kind| *kind != "null");
        let parts = types.map(|kind| json!({"type": kind})).collect();
        keywords.shift_remove("type");
        alternatives(keywords, parts);
    }
    for keyword in ["anyOf", "oneOf"] {
        if let Some(Value::Array(parts)) = keywords.shift_remove(keyword) {
            alternatives(keywords, parts);
        }
    }
}

fn alternatives(keywords: &mut Map<String, Value>, mut parts: Vec<Value>) {
    parts.retain(|part| part["type"] != "null");
    if let [Value::Object(only)] = &mut parts[..] {
        for (keyword, value) in std::mem::take(only) {
            match (keywords.get_mut(&keyword), value) {
                (Some(Value::String(own)), Value::String(more)) if keyword == "description" => {
                    own.extend(["\n", &more]);
                }
                (_, value) => drop(keywords.entry(keyword).or_insert(value)),
            }
        }
    } else if parts.iter().all(|part| part["type"] == "string" && part["enum"].is_array()) {
        // An enum whose variants have doc comments.
        let names = parts.iter().filter_map(|part| part["enum"].as_array()).flatten();
        let meaning = |part: &Value| {
            Some(format!("{}: {}", part["enum"][0].as_str()?, part["description"].as_str()?))
        };
        let own = keywords.get("description").and_then(Value::as_str).map(str::to_owned);
        let lines: Vec<_> = own.into_iter().chain(parts.iter().filter_map(meaning)).collect();
        keywords.insert("type".into(), "string".into());
        keywords.insert("enum".into(), names.cloned().collect());
        keywords
            .extend((!lines.is_empty()).then(|| ("description".into(), lines.join("\n").into())));
    } else {
        keywords.insert("anyOf".into(), parts.into());
    }
}
