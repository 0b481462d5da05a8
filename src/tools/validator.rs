//! Compiles a tool's schema, in whichever draft or mix of drafts it is written.

use std::sync::LazyLock;

use jsonschema::Validator;
use regex::{Captures, Regex};
use serde_json::{Map, Value, json};

use crate::model::schema::{self, child_path};

/// Also gives the keywords that mean nothing in any draft, and so were left out.
pub fn compile(written: &Value) -> (Option<Validator>, Vec<String>) {
    let mut ignored = Vec::new();
    // OpenAPI's `nullable` compiles, as a keyword that means nothing.
    let is_current = !written.to_string().contains(r#""nullable":true"#);
    let current = is_current.then(|| jsonschema::validator_for(written).ok()).flatten();
    let validator = current.ok_or(()).or_else(|()| {
        let mut plain = schema::plain(written).0;
        modernize(&mut plain, "", &mut ignored);
        // The drafts before 2019 check `format`.
        let is_old = written["$schema"].as_str().is_some_and(|uri| uri.contains("draft-0"));
        jsonschema::options().should_validate_formats(is_old).build(&plain)
    });
    (validator.inspect_err(|error| ignored.push(error.to_string())).ok(), ignored)
}

/// Rewrites a schema without references as draft 2020-12. What is left out only ever makes it
/// accept more, so that no right call is refused.
fn modernize(schema: &mut Value, path: &str, ignored: &mut Vec<String>) {
    let Some(keywords) = schema.as_object_mut() else { return };
    respell(keywords);
    let mut dropped = Vec::new();
    for (keyword, value) in keywords.iter_mut() {
        let before = ignored.len();
        let has_parts = match (keyword.as_str(), &mut *value) {
            ("properties", Value::Object(named)) if named.values().all(Value::is_object) => {
                for (name, part) in named {
                    modernize(part, &child_path(path, name), ignored);
                }
                true
            }
            ("patternProperties", Value::Object(named)) => {
                named.values_mut().for_each(|part| modernize(part, path, ignored));
                false
            }
            ("anyOf" | "oneOf" | "allOf" | "prefixItems", Value::Array(parts)) => {
                parts.iter_mut().for_each(|part| modernize(part, path, ignored));
                false
            }
            ("items" | "additionalProperties" | "propertyNames", part @ Value::Object(_)) => {
                modernize(part, path, ignored);
                true
            }
            _ => false,
        };
        if !has_parts && !compiles(keyword, value) {
            ignored.push(child_path(path, keyword));
            dropped.push((keyword.clone(), None));
        } else if keyword == "oneOf" && ignored.len() > before {
            dropped.push((keyword.clone(), Some("anyOf")));
        }
    }
    for (keyword, stand_in) in dropped {
        let value = keywords.shift_remove(&keyword);
        keywords.extend(stand_in.map(str::to_owned).zip(value));
        match keyword.as_str() {
            "patternProperties" => keywords.shift_remove("additionalProperties"),
            "prefixItems" => keywords.shift_remove("items"),
            _ => keywords.shift_remove("unevaluatedProperties"),
        };
    }
}

fn compiles(keyword: &str, value: &Value) -> bool {
    jsonschema::validator_for(&json!({keyword: value})).is_ok()
}

/// Puts what drafts 3 to 7, and other languages' generators, write in today's words.
fn respell(keywords: &mut Map<String, Value>) {
    const UNCHECKED: [&str; 7] =
        ["$schema", "$id", "id", "title", "description", "examples", "deprecated"];
    keywords.retain(|keyword, value| {
        !UNCHECKED.contains(&keyword.as_str()) && (!value.is_null() || keyword == "const")
    });
    for (flag, bound) in [("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")] {
        if keywords.get(flag).is_some_and(Value::is_boolean)
            && keywords.shift_remove(flag) == Some(true.into())
        {
            rename(keywords, bound, flag);
        }
    }
    rename(keywords, "divisibleBy", "multipleOf");
    if keywords.get("items").is_some_and(Value::is_array) {
        rename(keywords, "items", "prefixItems");
        rename(keywords, "additionalItems", "items");
    }
    if let Some(required) = keywords.get_mut("required") {
        *required = distinct(required.take(), |name| name).into();
    }
    if let Some(written) = keywords.shift_remove("type") {
        let mut kinds = distinct(written, type_name);
        if keywords.get("nullable") == Some(&true.into()) && !kinds.contains(&"null".into()) {
            kinds.push("null".into());
            keywords
                .get_mut("enum")
                .and_then(Value::as_array_mut)
                .into_iter()
                .for_each(|all| all.push(Value::Null));
        }
        if !kinds.contains(&"any".into()) {
            let kinds = if kinds.len() == 1 { kinds.remove(0) } else { kinds.into() };
            keywords.insert("type".to_owned(), kinds);
        }
    }
    let mend = |pattern: &str| match compiles("pattern", &pattern.into()) {
        true => pattern.to_owned(),
        false => strict_pattern(pattern),
    };
    if let Some(Value::String(pattern)) = keywords.get_mut("pattern") {
        *pattern = mend(pattern);
    }
    if let Some(Value::Object(named)) = keywords.get_mut("patternProperties") {
        *named = std::mem::take(named).into_iter().map(|(key, part)| (mend(&key), part)).collect();
    }
}

fn rename(keywords: &mut Map<String, Value>, old: &str, new: &str) {
    let value = keywords.shift_remove(old);
    keywords.extend(value.map(|value| (new.to_owned(), value)));
}

/// The items of a list, or the one item that stands for it, each once.
fn distinct(list: Value, spell: fn(Value) -> Value) -> Vec<Value> {
    let items = if let Value::Array(items) = list { items } else { vec![list] };
    indexmap::IndexSet::<Value>::from_iter(items.into_iter().map(spell)).into_iter().collect()
}

fn type_name(written: Value) -> Value {
    let Some(name) = written.as_str().map(str::to_lowercase) else { return written };
    Value::from(match name.as_str() {
        "str" => "string",
        "int" => "integer",
        "float" | "double" => "number",
        "bool" => "boolean",
        "list" => "array",
        "dict" => "object",
        name => name,
    })
}

/// A pattern as JavaScript reads it without the `u` flag, where `[\w-.]`, `\_` and a lone `{` are
/// plain characters, in the strict syntax.
fn strict_pattern(pattern: &str) -> String {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let escape = r"\\(?:[pPu]\{[^}]*\}|u[[:xdigit:]]{4}|x[[:xdigit:]]{2}|c[A-Za-z]|k<|.)";
        let outside = format!(r"\[(?:\\.|[^\]\\])*\]|{escape}|\{{[0-9]+(?:,[0-9]*)?\}}|[{{}}\]]");
        let inside = format!(r"(?<before>-)?(?<set>\\[dDsSwW])(?<after>-)?|{escape}|\[");
        [outside, inside].map(|pattern| Regex::new(&pattern).expect("a fixed pattern"))
    });
    let [outside, inside] = &*PATTERNS;
    let plain = |token: &str| match token.strip_prefix('\\') {
        Some(one) if one.chars().count() == 1 && !"dDsSwWbBfnrtv0123456789".contains(one) => {
            regex::escape(one)
        }
        None if token.len() == 1 => regex::escape(token),
        _ => token.to_owned(),
    };
    let in_class = |found: &Captures<'_>| match found.name("set") {
        Some(_) => found[0].replace('-', r"\-"),
        None => plain(&found[0]),
    };
    let token = |found: &Captures<'_>| match &found[0] {
        "[^]" => r"[\s\S]".to_owned(),
        "[]" => r"[^\s\S]".to_owned(),
        // Python's and Ruby's anchors.
        r"\A" => "^".to_owned(),
        r"\Z" | r"\z" => "$".to_owned(),
        class if class.starts_with('[') => {
            format!("[{}", inside.replace_all(&class[1..], in_class))
        }
        token => plain(token),
    };
    outside.replace_all(pattern, token).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks that `good` passes, and that `bad` and a missing argument do not. Returns what was
    /// left out.
    #[track_caller]
    fn check(property: &Value, good: Value, bad: Value) -> Vec<String> {
        let schema = json!({"type": "object", "properties": {"a": property}, "required": ["a"]});
        let (validator, ignored) = compile(&schema);
        let verdicts = [json!({"a": good}), json!({"a": bad}), json!({})]
            .map(|arguments| validator.as_ref().unwrap().is_valid(&arguments));
        assert_eq!(verdicts, [true, false, false], "{property}");
        ignored
    }

    #[test]
    fn older_drafts_keep_their_meaning() {
        let tuple = json!({"items": [{"type": "string"}], "additionalItems": false});
        for (property, good, bad) in [
            (json!({"minimum": 0, "exclusiveMinimum": true}), json!(1), json!(0)),
            (json!({"maximum": 5, "exclusiveMaximum": false}), json!(5), json!(6)),
            (json!({"type": "any", "divisibleBy": 2}), json!(4), json!(3)),
            (json!({"type": ["STRING", "str", "null"], "title": 1}), json!("x"), json!(3)),
            (json!({"required": "b", "enum": null}), json!({"b": 1}), json!({})),
            (json!({"anyOf": [tuple]}), json!(["x"]), json!(["x", "y"])),
        ] {
            assert_eq!(check(&property, good, bad), [""; 0]);
        }
    }

    #[test]
    fn javascripts_patterns_keep_their_meaning() {
        for (pattern, good, bad) in [
            (r"^[\w-.]+@[a-z\_]+$", "a-b.c@d_e", "a,b@c"),
            (r"^[+-\d]+$", "+1-2", "1,2"),
            (r"^{[^]*}$", "{a\nb}", "a"),
            (r"^\é\-\d{2}(?!x)]$", "é-12]", "é-1]"),
            (r"\A[a-z]+\Z", "abc", "abc1"),
        ] {
            assert_eq!(check(&json!({"pattern": pattern}), json!(good), json!(bad)), [""; 0]);
        }
    }

    #[test]
    fn a_keyword_without_a_meaning_is_named_and_refuses_nothing() {
        let either = json!([{"type": "date"}, {"type": "string"}]);
        for (property, ignored) in [
            (json!({"type": "string", "pattern": "("}), "a.pattern"),
            (json!({"type": "string", "$ref": "other.json"}), "a.$ref"),
            (json!({"type": "string", "not": {"minLength": "x"}}), "a.not"),
            (json!({"type": "string", "oneOf": either}), "a.type"),
        ] {
            assert_eq!(check(&property, json!("x"), json!(1)), [ignored]);
        }
    }

    #[test]
    fn what_is_nullable_takes_null_and_no_other_type() {
        let schema =
            json!({"properties": {"a": {"type": "string", "enum": ["x"], "nullable": true}}});
        let validator = compile(&schema).0.unwrap();
        assert_eq!(
            [json!(null), json!("x"), json!(1)].map(|a| validator.is_valid(&json!({"a": a}))),
            [true, true, false]
        );
    }
}
