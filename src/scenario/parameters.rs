//! Reads the values that a case gives by the types of their parameters, since YAML takes `10115`
//! for a number and `4.10` for 4.1. Start from [`retype_call`].

use serde_json::{Map, Value};

use super::Place;
use super::lenient::flag;
use crate::grade::{ExpectedCall, Matcher, Test};
use crate::model::schema::branches;
use crate::text;

/// `schema` has its `$ref`s written out, and `place` is the call's.
pub fn retype_call(call: &mut ExpectedCall, schema: &Value, place: &dyn Fn() -> Place) {
    for (name, matcher) in &mut call.args {
        retype_matcher(matcher, part(schema, Some(name)), &|| place().key("args").key(name));
    }
    let references = call.same_rows.iter_mut().flat_map(|same| &mut same.references);
    for (at, arguments) in references.enumerate() {
        retype_arguments(arguments, schema, &|| place().key("same_rows_as").index(at));
    }
}

pub fn retype_arguments(given: &mut Map<String, Value>, schema: &Value, place: &dyn Fn() -> Place) {
    for (name, value) in given {
        retype(value, part(schema, Some(name)), &|| place().key(name));
    }
}

fn retype_matcher(matcher: &mut Matcher, schema: &Value, place: &dyn Fn() -> Place) {
    let mut mentioned = 0;
    for test in &mut matcher.tests {
        match test {
            Test::Equals(value) => retype(value, schema, &|| place().key_or_self("equals")),
            Test::Some(each) => retype_matcher(each, part(schema, None), &|| place().key("some")),
            Test::Every(each) => retype_matcher(each, part(schema, None), &|| place().key("every")),
            Test::Not(inner) => retype_matcher(inner, schema, &|| place().key("not")),
            Test::OneOf(choices) => {
                for (at, choice) in choices.iter_mut().enumerate() {
                    retype_matcher(choice, schema, &|| place().key("one_of").index(at));
                }
            }
            Test::Fields(fields) => {
                for (name, field) in fields {
                    let place = || place().key("fields").key(name);
                    retype_matcher(field, part(schema, Some(name)), &place);
                }
            }
            Test::Contains(item) => {
                let place = || place().key("contains").index(mentioned);
                retype(item, part(schema, None), &place);
                // A number is found whole in a text, but 4.10 and 007 are not meant as numbers.
                if item.is_number()
                    && types(schema).contains(&"string")
                    && let Some(typed) = place().spelling().filter(|typed| {
                        Some(*typed) != item.as_number().map(ToString::to_string).as_deref()
                    })
                {
                    *item = typed.into();
                }
                mentioned += 1;
            }
            Test::Regex(_) | Test::Min(_) | Test::Max(_) | Test::Absent => {}
        }
    }
}

fn retype(value: &mut Value, schema: &Value, place: &dyn Fn() -> Place) {
    let types = types(schema);
    let takes = |kind: &str| types.contains(&kind);
    match value {
        Value::Array(items) => {
            for (at, item) in items.iter_mut().enumerate() {
                retype(item, part(schema, None), &|| place().index(at));
            }
        }
        Value::Object(fields) if takes("object") || !takes("array") => {
            retype_arguments(fields, schema, place);
        }
        _ if value.is_null() || types.is_empty() || takes(type_of(value)) => {}
        Value::Number(_) | Value::Bool(_) if takes("string") => {
            *value = place().spelling().map_or_else(|| value.to_string(), str::to_owned).into();
        }
        Value::String(text)
            if takes("number")
                && let Some(read) = number(text) =>
        {
            *value = read
        }
        _ if takes("boolean")
            && let Some(read) = flag(value) =>
        {
            *value = read.into()
        }
        _ if takes("array") => {
            retype(value, part(schema, None), place);
            *value = [value.take()].into();
        }
        _ => {}
    }
}

/// Why no value that `schema` describes meets `matcher`, going by its types, bounds and fields.
pub fn why_unmet(matcher: &Matcher, schema: &Value) -> Option<String> {
    let types = types(schema);
    let needs = |key: &str, kinds: &[&str]| {
        (!types.is_empty() && !kinds.iter().any(|kind| types.contains(kind)))
            .then(|| format!("`{key}` never holds for the type {}", types[0]))
    };
    let beyond = |key: &str, is_beyond: &dyn Fn(f64) -> bool| {
        schema[key].as_f64().filter(|&it| is_beyond(it)).map(|it| format!("its {key} is {it}"))
    };
    let of_field = |(name, field): (&String, &Matcher)| {
        let listed = branches(schema).filter_map(|branch| branch["properties"].as_object());
        let known = Vec::from_iter(listed.flat_map(Map::keys).map(String::as_str));
        match part(schema, Some(name)) {
            Value::Null | Value::Bool(false) if !known.is_empty() && !field.accepts(None) => {
                Some(format!("there is no field `{name}`; {}", text::suggest(name, known)))
            }
            part => why_unmet(field, part),
        }
    };
    matcher.tests.iter().filter(|_| !matcher.optional).find_map(|test| match test {
        Test::Regex(_) => needs("regex", &["string"]),
        Test::Contains(_) => needs("contains", &["string", "array"]),
        Test::Min(min) => needs("min", &["number"]).or(beyond("maximum", &|most| most < *min)),
        Test::Max(max) => needs("max", &["number"]).or(beyond("minimum", &|least| least > *max)),
        Test::Fields(fields) => needs("fields", &["object"]).or(fields.iter().find_map(of_field)),
        Test::OneOf(choices) => {
            choices.iter().map(|choice| why_unmet(choice, schema)).reduce(Option::and)?
        }
        Test::Some(each) => needs("some", &["array"]).or(why_unmet(each, part(schema, None))),
        Test::Every(each) => needs("every", &["array"]).or(why_unmet(each, part(schema, None))),
        Test::Equals(_) | Test::Absent | Test::Not(_) => None,
    })
}

fn number(text: &str) -> Option<Value> {
    let whole = text.trim().parse::<i64>().ok().map(Value::from);
    whole.or_else(|| serde_json::Number::from_f64(text.trim().parse().ok()?).map(Value::Number))
}

/// The schema of a field, or with `None` of a list's items.
fn part<'a>(schema: &'a Value, field: Option<&str>) -> &'a Value {
    let of = |branch: &'a Value| match field {
        Some(name) => branch["properties"].get(name).or(branch.get("additionalProperties")),
        None => branch.get("items"),
    };
    branches(schema).find_map(of).unwrap_or(&Value::Null)
}

/// Integers count as numbers.
fn types(schema: &Value) -> Vec<&str> {
    let mut types = Vec::new();
    for branch in branches(schema) {
        let named =
            branch["type"].as_array().map_or(std::slice::from_ref(&branch["type"]), Vec::as_slice);
        types.extend(
            named
                .iter()
                .filter_map(Value::as_str)
                .map(|it| if it == "integer" { "number" } else { it }),
        );
        types.extend(
            branch["enum"]
                .as_array()
                .into_iter()
                .flatten()
                .chain(branch.get("const"))
                .map(|it| type_of(it)),
        );
    }
    types
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}
