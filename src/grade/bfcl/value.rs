//! Whether one argument has the right type and an allowed value. BFCL's checker is Python, so
//! types and equality are Python's. Start from [`check`].
//!
//! `5.0` is no integer and `true` no number, but an integer will do for a `number` outside an array.
//! Strings are compared without case, spaces and `, . / - _ * ^`: in an argument, an array's items
//! and an object's values, no deeper, and not where the answer's type differs from the schema's.

use std::borrow::Cow;

use serde_json::Value;

#[derive(Debug, PartialEq)]
pub enum Miss {
    /// What it should have been, such as `an integer`.
    Type(String),
    Value,
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Null,
    Boolean,
    Integer,
    Float,
    String,
    Array,
    Object,
}

impl Type {
    fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(_) => Self::Boolean,
            Value::Number(number) if number.is_f64() => Self::Float,
            Value::Number(_) => Self::Integer,
            Value::String(_) => Self::String,
            Value::Array(_) => Self::Array,
            Value::Object(_) => Self::Object,
        }
    }

    fn of_schema(schema: &Value) -> Option<Self> {
        Some(match schema["type"].as_str()? {
            "boolean" => Self::Boolean,
            "integer" => Self::Integer,
            "number" => Self::Float,
            "string" => Self::String,
            "array" => Self::Array,
            "object" => Self::Object,
            _ => return None,
        })
    }

    fn of_answer(allowed: &[Value]) -> Option<Self> {
        allowed.iter().find(|value| *value != "").map(Self::of)
    }

    fn covers(self, value: &Value) -> bool {
        // An integer past 64 bits was read as a float.
        let is_huge = || value.as_f64().is_some_and(|number| number.abs() >= i64::MAX as f64);
        self == Self::of(value) || (self == Self::Integer && is_huge())
    }

    fn name(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Boolean => "a boolean",
            Self::Integer => "an integer",
            Self::Float => "a float",
            Self::String => "a string",
            Self::Array => "an array",
            Self::Object => "an object",
        }
    }
}

/// `schema` is the argument's own.
pub fn check(value: &Value, schema: &Value, allowed: &[Value]) -> Result<(), Miss> {
    let (declared, answered) = (Type::of_schema(schema), Type::of_answer(allowed));
    let item = Type::of_schema(&schema["items"]);
    let widened = value.as_f64().filter(|_| declared == Some(Type::Float)).map(Value::from);
    let value = widened.as_ref().unwrap_or(value);
    if let Some(wanted) = declared.or(answered)
        && !has_either(value, wanted, answered)
    {
        return Err(Miss::Type(wanted.name().to_owned()));
    }
    if let (Some(Type::Array), Some(item), Value::Array(items)) = (declared, item, value) {
        let suits = |choice: &Value| {
            let own = |list: &Vec<Value>| Type::of_answer(list);
            let all_have = |own| items.iter().all(|value| has_either(value, item, own));
            choice.as_array().map(own).is_none_or(all_have)
        };
        // With nothing allowed, it is not the type that is wrong.
        if !allowed.is_empty() && !allowed.iter().any(suits) {
            return Err(Miss::Type(format!("an array with each item {}", item.name())));
        }
    }
    let is_allowed = |choice: &Value| match value {
        _ if answered.is_some() && answered != declared => equal(value, choice),
        Value::Object(_) => object_fits(value, choice),
        Value::Array(items) => {
            let fits = if item == Some(Type::Object) { object_fits } else { equal_folded };
            members(choice).is_some_and(|wanted| pairwise(items, &wanted, fits))
        }
        _ => equal_folded(value, choice),
    };
    if allowed.iter().any(is_allowed) { Ok(()) } else { Err(Miss::Value) }
}

pub fn may_be_left_out(allowed: &[Value]) -> bool {
    allowed.iter().any(|value| value == "")
}

/// What follows an argument's name in "expected NAME …".
pub fn in_words(allowed: &[Value]) -> String {
    let values = allowed.iter().filter(|value| *value != "").map(Value::to_string);
    let choices = values.chain(may_be_left_out(allowed).then(|| "left out".to_owned()));
    match Vec::from_iter(choices).join(" or ") {
        choices if choices.is_empty() => "to be in an empty list of allowed values".to_owned(),
        choices => format!("to be {choices}"),
    }
}

fn has_either(value: &Value, one: Type, other: Option<Type>) -> bool {
    one.covers(value) || other.is_some_and(|other| other.covers(value))
}

/// Where an answer has a string in place of a list, Python goes through its characters. That is
/// how `""` comes to stand for the empty list.
fn members(list: &Value) -> Option<Cow<'_, [Value]>> {
    match list {
        Value::Array(items) => Some(items.into()),
        Value::String(text) => Some(text.chars().map(|c| Value::from(c.to_string())).collect()),
        _ => None,
    }
}

/// `choice` holds a list of allowed values under each key.
fn object_fits(value: &Value, choice: &Value) -> bool {
    let (Some(given), Some(wanted)) = (value.as_object(), choice.as_object()) else { return false };
    let holds = |(key, list): (&String, &Value)| {
        let allowed = members(list).unwrap_or(std::slice::from_ref(list).into());
        match given.get(key) {
            Some(value) => allowed.iter().any(|choice| equal_folded(value, choice)),
            // Python finds `""` in any string.
            None => list.is_string() || may_be_left_out(&allowed),
        }
    };
    given.keys().all(|key| wanted.contains_key(key)) && wanted.iter().all(holds)
}

fn pairwise(a: &[Value], b: &[Value], holds: fn(&Value, &Value) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| holds(a, b))
}

fn equal_folded(a: &Value, b: &Value) -> bool {
    let fold = |text: &str| {
        text.replace([' ', ',', '.', '/', '-', '_', '*', '^'], "")
            .to_lowercase()
            .replace('\'', "\"")
    };
    a.as_str().zip(b.as_str()).map_or_else(|| equal(a, b), |(a, b)| fold(a) == fold(b))
}

fn equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => pairwise(a, b, equal),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| equal(a, b)))
        }
        _ => a == b || whole(a).is_some_and(|a| Some(a) == whole(b)),
    }
}

/// `1`, `1.0` and `true` are one number. Integers never pass through a float, which would round.
fn whole(value: &Value) -> Option<i128> {
    let Value::Number(number) = value else { return value.as_bool().map(i128::from) };
    let is_whole = |float: &f64| float.fract() == 0.0 && float.abs() < i128::MAX as f64;
    number.as_i128().or_else(|| number.as_f64().filter(is_whole).map(|float| float as i128))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A type (and its items' type), the allowed values, the value given, and what comes of it.
    const RULES: &str = r#"
        integer | [5] | 5 | pass
        integer | [5] | 5.0 | type
        integer | [1] | true | type
        integer | [5] | "5" | type
        integer | ["", 5] | "" | type
        integer | [9007199254740993] | 9007199254740992 | value
        integer | [5, 100000000000000000000] | 100000000000000000000 | pass
        integer | [5.0] | 5 | pass
        integer | ["", null] | null | pass
        integer | ["n_max"] | "N max" | value
        number | [5.0] | 5 | pass
        number | [5] | 5.0 | pass
        number | [1.0] | true | type
        number | [0.0] | -0.0 | pass
        number | [1e300] | 1e301 | value
        number | [9007199254740993] | 9007199254740993 | value
        boolean | [true] | 1 | type
        boolean | [1] | true | pass
        string | ["It's 1.10, É"] | "it\"s110é" | pass
        string | ["a b"] | "a\tb" | value
        string | [""] | "-" | pass
        string | [null, "Oslo"] | "oslo" | value
        string | ["Oslo", null] | null | type
        string | [] | "a" | value
        array number | [[1.0, 2.0]] | [1, 2] | type
        array number | [[1.0, 2.0], ""] | [1, 2] | pass
        array number | [[1, 2]] | [1.0, 2] | pass
        array string | [["A b", "c"]] | ["ab", "C"] | pass
        array string | [["a", "b"]] | ["b", "a"] | value
        array string | ["", ["a"]] | [] | pass
        array string | ["", null] | [] | value
        array string | ["rows['a']"] | "rows['a']" | pass
        array array | [[["a"]]] | [["A"]] | value
        array array | [[[1, 0]]] | [[true, 0.0]] | pass
        array | [[1, "A"]] | [1, "a"] | pass
        array object | [[{"a": [1]}, {"a": ["X"]}]] | [{"a": 1.0}, {"a": "x"}] | pass
        array object | [[{"a": [1]}, {"a": [2]}]] | [{"a": 2}, {"a": 1}] | value
        array object | [[{"a": [1]}], ""] | [] | pass
        array object | [[{"a": [1]}], ""] | [1] | value
        object | [{"a": ["X y"], "b": ["", 1]}] | {"a": "xy"} | pass
        object | [{"a": [1], "b": [1]}] | {"a": 1} | value
        object | [{"a": [1]}] | {"a": 1, "b": 1} | value
        object | [{"a": [["X"]]}] | {"a": ["x"]} | value
        object | [{"a": [{"b": 1, "c": 2}]}] | {"a": {"c": 2.0, "b": true}} | pass
        object | [{"a": "xy"}] | {"a": "xy"} | value
        object | [""] | {} | value
        unheard-of | ["a"] | "a" | pass
    "#;

    #[test]
    fn types_and_values_follow_the_rules() {
        for rule in RULES.trim().lines() {
            let [types, allowed, value, wanted] = Vec::from_iter(rule.trim().split(" | "))[..]
            else {
                panic!("{rule}")
            };
            let (kind, item) = types.split_once(' ').unwrap_or((types, ""));
            let schema = serde_json::json!({"type": kind, "items": {"type": item}});
            let allowed: Vec<Value> = serde_json::from_str(allowed).unwrap();
            let got = match check(&value.parse().unwrap(), &schema, &allowed) {
                Ok(()) => "pass",
                Err(Miss::Type(_)) => "type",
                Err(Miss::Value) => "value",
            };
            assert_eq!(got, wanted, "{rule}");
        }
    }
}
