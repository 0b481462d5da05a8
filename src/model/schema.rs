//! Rewrites a tool's JSON Schema into a plain one that means the same. Start from [`plain`].

use serde_json::{Map, Value, json};

use super::{ChangeKind, SchemaChange};

/// References that refer to each other can multiply, so only this many are written out.
const MAX_INLINED: usize = 500;
const MAX_REF_DEPTH: usize = 12;

/// Inlines local `$ref`s and mends the shapes that strict readers refuse. Fetches nothing.
pub fn plain(schema: &Value) -> (Value, Vec<SchemaChange>) {
    let mut rewriter = Rewriter { root: schema, open: Vec::new(), inlined: 0, changes: Vec::new() };
    let mut plain = rewriter.node(schema, "");
    plain.shift_remove("$defs");
    plain.shift_remove("definitions");
    if !plain.get("type").is_some_and(Value::is_string) {
        plain.insert("type".into(), "object".into());
        rewriter.note("", "the root's `type` is sent as \"object\"");
    }
    (Value::Object(plain), rewriter.changes)
}

pub fn is_required(object: &Value, name: &str) -> bool {
    object["required"].as_array().is_some_and(|names| names.iter().any(|it| it == name))
}

pub fn child_path(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}.{name}") }
}

struct Rewriter<'a> {
    root: &'a Value,
    /// The references being written out, to notice a cycle.
    open: Vec<&'a str>,
    inlined: usize,
    changes: Vec<SchemaChange>,
}

impl<'a> Rewriter<'a> {
    fn note(&mut self, path: &str, what: &str) {
        let kind = ChangeKind::Rewritten(what.to_owned());
        self.changes.push(SchemaChange { parameter: path.to_owned(), kind });
    }

    fn node(&mut self, schema: &'a Value, path: &str) -> Map<String, Value> {
        let Some(keywords) = schema.as_object() else {
            self.note(path, &format!("`{schema}` is sent as `{{}}`"));
            return Map::new();
        };
        let mut plain = Map::new();
        let mut flagged = Vec::new();
        for (keyword, value) in keywords {
            let rewritten = match (keyword.as_str(), value) {
                ("$ref", Value::String(target)) if target.starts_with('#') => {
                    merge(&mut plain, self.reference(target, path));
                    continue;
                }
                ("allOf", Value::Array(parts)) if parts.len() == 1 => {
                    merge(&mut plain, self.node(&parts[0], path));
                    continue;
                }
                ("required", Value::Bool(_)) => {
                    self.note(path, "`required: true` or `false` is sent as the parent's list");
                    continue;
                }
                ("properties", Value::Object(properties)) => {
                    let possible = properties.iter().filter(|(_, property)| **property != false);
                    let rewrite = |(name, property): (&String, &'a Value)| {
                        if property["required"] == true {
                            flagged.push(Value::from(name.as_str()));
                        }
                        (name.clone(), self.node(property, &child_path(path, name)).into())
                    };
                    Value::Object(possible.map(rewrite).collect())
                }
                ("properties", Value::Array(_) | Value::Null) => {
                    self.note(path, "`properties` is sent as `{}`");
                    json!({})
                }
                ("anyOf" | "oneOf" | "allOf" | "prefixItems" | "items", Value::Array(parts)) => {
                    parts.iter().map(|part| Value::Object(self.node(part, path))).collect()
                }
                ("items" | "additionalProperties", Value::Object(_)) => {
                    self.node(value, path).into()
                }
                _ => value.clone(),
            };
            plain.insert(keyword.clone(), rewritten);
        }
        if !flagged.is_empty()
            && let Value::Array(required) = plain.entry("required").or_insert(json!([]))
        {
            flagged.retain(|name| !required.contains(name));
            required.extend(flagged);
        }
        plain
    }

    fn reference(&mut self, target: &'a str, path: &str) -> Map<String, Value> {
        let Some(schema) = self.root.pointer(&target[1..]) else {
            let kind = ChangeKind::Dropped("$ref".to_owned());
            self.changes.push(SchemaChange { parameter: path.to_owned(), kind });
            return Map::new();
        };
        if self.open.contains(&target)
            || self.open.len() >= MAX_REF_DEPTH
            || self.inlined >= MAX_INLINED
        {
            self.note(path, "a `$ref` that recurs or nests too deep is sent as its type alone");
            return schema
                .get("type")
                .map(|kind| ("type".to_owned(), kind.clone()))
                .into_iter()
                .collect();
        }
        self.note(path, "`$ref` is written out");
        self.inlined += 1;
        self.open.push(target);
        let plain = self.node(schema, path);
        self.open.pop();
        plain
    }
}

/// Keywords beside a `$ref`, such as its description, win over the target's.
fn merge(into: &mut Map<String, Value>, from: Map<String, Value>) {
    for (keyword, value) in from {
        into.entry(keyword).or_insert(value);
    }
}

/// A schema, and those that it is composed of.
pub fn branches(schema: &Value) -> impl Iterator<Item = &Value> {
    let listed = ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|key| schema[key].as_array());
    std::iter::once(schema).chain(listed.flatten())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_are_written_out_and_cycles_end() {
        let (plain, _) = plain(&json!({
            "type": "object",
            "properties": {"tree": {"$ref": "#/$defs/Node", "description": "Mine"}},
            "$defs": {"Node": {"type": "object", "description": "Theirs",
                               "properties": {"next": {"$ref": "#/$defs/Node"}}}},
        }));
        let tree = json!({"type": "object", "description": "Mine", "properties": {"next": {"type": "object"}}});
        assert_eq!(plain, json!({"type": "object", "properties": {"tree": tree}}));
    }

    #[test]
    fn refused_shapes_become_their_plain_equivalents() {
        let (plain, changes) = plain(&json!({
            "type": ["object", "null"],
            "properties": {"a": true, "b": {"type": "string", "required": true}, "c": {"properties": []}},
        }));
        let properties = json!({"a": {}, "b": {"type": "string"}, "c": {"properties": {}}});
        assert_eq!(plain, json!({"type": "object", "properties": properties, "required": ["b"]}));
        assert_eq!(changes.len(), 4);
    }

    #[test]
    fn a_plain_schema_is_left_alone() {
        let schema = json!({"type": "object", "properties": {"required": {"pattern": "^a$"}}});
        assert_eq!(plain(&schema), (schema, Vec::new()));
    }
}
