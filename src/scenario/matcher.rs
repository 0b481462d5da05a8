//! Reads a matcher: a plain value, or a mapping of tests.

use std::borrow::Cow;
use std::collections::HashMap;

use anyhow::Result;
use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value};

use super::lenient::{Flag, List, Text};
use super::source::Place;
use super::yaml::{typed, unknown_key};
use crate::grade::{Matcher, Pattern, Test};

const EMPTY: &str = "this is empty, so it tests nothing";
const KEYS: [&str; 12] = [
    "equals", "one_of", "contains", "regex", "min", "max", "absent", "optional", "not", "fields",
    "some", "every",
];

/// One as a run file keeps it.
pub fn stored_matcher(written: &Value) -> Option<Matcher> {
    Matchers::default().read(written, &Place::root(super::Source::new("", None, ""))).ok()
}

/// Remembers regexes, since an anchor can repeat one in every case.
#[derive(Default)]
pub struct Matchers(HashMap<String, Pattern>);

impl Matchers {
    pub fn read(&mut self, value: &Value, place: &Place) -> Result<Matcher> {
        if value.as_object().is_some_and(Map::is_empty)
            || (value.is_null() && place.spelling() == Some(""))
        {
            return Err(place.key_error(EMPTY));
        }
        let Value::Object(keys) = value else {
            return Ok(Matcher { tests: vec![Test::Equals(value.clone())], optional: false });
        };
        let mut matcher = Matcher::default();
        for (key, value) in keys {
            let place = &place.key(key);
            let is_blank =
                |it: &Value| it.is_null() || *it == "" || it.as_object().is_some_and(Map::is_empty);
            match key.as_str() {
                "equals" if value.is_null() && place.spelling() == Some("") => {
                    return Err(place.key_error(EMPTY));
                }
                "regex" | "fields" if is_blank(value) => return Err(place.key_error(EMPTY)),
                "contains" if value.as_array().is_some_and(|all| all.iter().any(is_blank)) => {
                    return Err(place.key_error(EMPTY));
                }
                "equals" => matcher.tests.push(Test::Equals(value.clone())),
                "one_of" => {
                    let choices = items(value, place)?.into_iter().enumerate();
                    let choices = choices.map(|(at, choice)| self.read(&choice, &place.index(at)));
                    matcher.tests.push(Test::OneOf(choices.collect::<Result<_>>()?));
                }
                "contains" => {
                    matcher.tests.extend(items(value, place)?.into_iter().map(Test::Contains))
                }
                "regex" => matcher
                    .tests
                    .push(Test::Regex(self.regex(typed::<Text>(value, place)?.0, place)?)),
                "min" => matcher.tests.push(Test::Min(number(value, place)?)),
                "max" => matcher.tests.push(Test::Max(number(value, place)?)),
                "absent" => {
                    matcher.tests.extend(typed::<Flag>(value, place)?.0.then_some(Test::Absent))
                }
                "optional" => matcher.optional = typed::<Flag>(value, place)?.0,
                "some" => matcher.tests.push(Test::Some(Box::new(self.read(value, place)?))),
                "every" => matcher.tests.push(Test::Every(Box::new(self.read(value, place)?))),
                "not" => matcher.tests.push(Test::Not(Box::new(self.read(value, place)?))),
                "fields" => {
                    matcher.tests.push(Test::Fields(self.read_each(&typed(value, place)?, place)?))
                }
                _ => {
                    let hint = "(to match an object, use `fields` or `equals`)";
                    return Err(place.key_error(format_args!("{} {hint}", unknown_key(key, KEYS))));
                }
            }
        }
        let bound = |key: &str| keys.get(key).and_then(Value::as_f64);
        if bound("min").zip(bound("max")).is_some_and(|(min, max)| min > max) {
            return Err(place.error("`min` is above `max`, so nothing could match"));
        }
        if matcher.tests.len() > 1 && matcher.tests.iter().any(|test| matches!(test, Test::Absent))
        {
            return Err(place.error("an absent value meets no other test; use `optional: true`"));
        }
        Ok(matcher)
    }

    pub fn optional(&mut self, value: Option<Value>, place: &Place) -> Result<Option<Matcher>> {
        value.map(|value| self.read(&value, place)).transpose()
    }

    pub fn read_each(
        &mut self,
        values: &Map<String, Value>,
        place: &Place,
    ) -> Result<IndexMap<String, Matcher>> {
        values
            .iter()
            .map(|(name, value)| Ok((name.clone(), self.read(value, &place.key(name))?)))
            .collect()
    }

    fn regex(&mut self, pattern: String, place: &Place) -> Result<Pattern> {
        if let Some(regex) = self.0.get(&pattern) {
            return Ok(regex.clone());
        }
        let regex = Pattern::new(&pattern).map_err(|error| bad_regex(&error, place))?;
        Ok(self.0.entry(pattern).or_insert(regex).clone())
    }
}

pub fn bad_regex(error: &regex::Error, place: &Place) -> anyhow::Error {
    let error = error.to_string();
    place.error(format_args!(
        "bad regex: {}",
        error.lines().last().unwrap_or_default().trim_start_matches("error: ")
    ))
}

fn number(value: &Value, place: &Place) -> Result<f64> {
    value.as_f64().ok_or_else(|| place.error("expected a number"))
}

/// A list, or one item that stands for it.
fn items(value: &Value, place: &Place) -> Result<Vec<Value>> {
    match value {
        Value::Array(items) if !items.is_empty() => Ok(items.clone()),
        value if value.is_array() || value.is_null() || *value == "" => Err(place.error(EMPTY)),
        value => Ok(vec![value.clone()]),
    }
}

pub struct MatcherSchema;

impl JsonSchema for MatcherSchema {
    fn schema_name() -> Cow<'static, str> {
        "Matcher".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let matcher = generator.subschema_for::<Self>();
        json_schema!({
            "description": "A plain value means equal. In a mapping, every key must hold.",
            "additionalProperties": false,
            "properties": {
                "equals": {"description": "Strings ignore case, typography and outer spaces; 3 equals 3.0 and never \"3\"."},
                "one_of": generator.subschema_for::<List<Self>>(),
                "contains": {"description": "Text or an item that must be there, or a list of them."},
                "regex": {"type": "string"},
                "min": {"type": "number"},
                "max": {"type": "number"},
                "absent": {"type": "boolean"},
                "optional": {"type": "boolean"},
                "not": matcher,
                "some": matcher,
                "every": matcher,
                "fields": {"type": "object", "additionalProperties": matcher},
            },
        })
    }
}

#[cfg(test)]
mod tests {

    use serde_json::json;

    use super::super::{source::Source, yaml};
    use super::*;

    fn read(text: &str) -> Result<Matcher> {
        let source = Source::new("t", None, text);
        let value = yaml::parse(&source)?;
        Matchers::default().read(&value, &Place::root(source))
    }

    #[test]
    fn arguments_match_as_documented() {
        for (matcher, yes, no) in [
            ("Mumbai", json!(" mumbai "), json!("Mumbai, India")),
            ("3", json!(3.0), json!("3")),
            ("no", json!("No"), json!(false)),
            ("[a, 1]", json!(["A", 1.0]), json!([1, "a"])),
            ("{equals: {a: x}}", json!({"a": "X"}), json!({"a": "x", "b": 1})),
            ("{one_of: [a, {min: 5}]}", json!(5), json!(4)),
            ("{contains: [ab, CD]}", json!("cd AB"), json!("ab")),
            ("{contains: a}", json!(["b", "A"]), json!(["ab"])),
            ("{regex: '^a+$'}", json!("aa"), json!("AA")),
            ("{min: 1, max: 2}", json!(2), json!("2")),
            ("{not: {contains: x}}", json!("y"), json!("xy")),
            (
                "{fields: {a: 1, b: {absent: true}}}",
                json!({"a": 1, "c": 2}),
                json!({"a": 1, "b": 2}),
            ),
            ("{optional: true, equals: 1}", json!(null), json!(2)),
        ] {
            let read = read(matcher).unwrap();
            assert!(read.accepts(Some(&yes)) && !read.accepts(Some(&no)), "{matcher}");
        }
    }

    #[test]
    fn a_missing_argument_needs_absent_or_optional() {
        for (matcher, holds) in [
            ("{absent: true}", true),
            ("{optional: yes, min: 1}", true),
            ("{not: a}", false),
            ("{absent: false}", false),
            ("a", false),
        ] {
            assert_eq!(read(matcher).unwrap().accepts(None), holds, "{matcher}");
        }
    }

    #[test]
    fn output_is_tested_as_text_and_as_data() {
        for (matcher, yes, no) in [
            ("{contains: 8}", "There are 8.", "There are 18, or 8.5"),
            ("{contains: 8}", "Well...8 of them", "It is -8, or .8, or 1.2.8"),
            ("{contains: 8}", "5-8, in room-8", "8,000"),
            ("{contains: 500}", "[[1,500]]", "There are 1,500 seats"),
            ("{contains: 1500}", "There are 1,500.00", "[[1,500]]"),
            ("{contains: 2150}", "assam,7,2150", "12150"),
            ("{contains: -5}", "It is (−5)", "From -50 to 5"),
            ("42", " 42 ", "42 or so"),
            ("{fields: {n: {min: 2}}}", r#"{"n": 2}"#, "n: 2"),
            (r#"{contains: 'say "hi"'}"#, r#"{"a": "say \"hi\""}"#, "say hi"),
        ] {
            let read = read(matcher).unwrap();
            assert!(read.accepts_output(yes, None) && !read.accepts_output(no, None), "{matcher}");
        }
    }

    #[test]
    fn a_matcher_that_cannot_mean_anything_is_refused() {
        for matcher in [
            "{contains: ''}",
            "{one_of: []}",
            "{min: 2, max: 1}",
            "{absent: true, min: 1}",
            "{regex: '('}",
            "{city: x}",
        ] {
            assert!(read(matcher).is_err(), "{matcher}");
        }
    }
}
