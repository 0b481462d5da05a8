//! Turns BFCL's functions into a case's mock tools.

use serde::Deserialize;
use serde_json::{Map, Value, json};

/// BFCL appends this to every description, and scores are comparable only with it.
const NOTE: &str = " Note that the provided function is in Python 3 syntax.";

#[derive(Deserialize)]
pub struct Function {
    name: String,
    description: Option<String>,
    parameters: Option<Map<String, Value>>,
}

pub fn convert(functions: Vec<Function>, flaws: &mut Vec<String>) -> Map<String, Value> {
    let mut tools = Map::new();
    for Function { name, description, parameters } in functions {
        let mut parameters = (parameters.filter(|keywords| !keywords.is_empty()))
            .map_or_else(|| json!({"type": "object", "properties": {}}), Value::Object);
        rename_types(&mut parameters);
        let key = super::unused(&name, |key| tools.contains_key(key));
        if key != name {
            flaws.push(format!("`{name}` is offered again; calls are graded by the first"));
        }
        let description = description.unwrap_or_default() + NOTE;
        tools.insert(key, json!({"description": description, "parameters": parameters}));
    }
    tools
}

fn rename_types(schema: &mut Value) {
    let keywords = match schema {
        Value::Object(keywords) => keywords,
        Value::Array(schemas) => return schemas.iter_mut().for_each(rename_types),
        _ => return,
    };
    for (keyword, value) in keywords {
        match (keyword.as_str(), value) {
            ("type", Value::Array(names)) => names.iter_mut().for_each(rename),
            ("type", name @ Value::String(_)) => rename(name),
            // These hold data, in which `type` is a key like any other.
            ("default" | "enum" | "const" | "example" | "examples", _) => {}
            (
                "properties" | "patternProperties" | "$defs" | "definitions",
                Value::Object(named),
            ) => {
                named.values_mut().for_each(rename_types);
            }
            (_, inner) => rename_types(inner),
        }
    }
}

fn rename(name: &mut Value) {
    *name = Value::from(match name.as_str() {
        Some("dict") => "object",
        Some("float") => "number",
        Some("tuple") => "array",
        Some("any") => "string",
        _ => return,
    });
}
