//! Tests one value: an argument, a tool's result or an answer.

use std::fmt;
use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::Regex;
use serde_json::Value;

/// Holds when all of its tests do.
#[derive(Clone, Debug, Default)]
pub struct Matcher {
    pub tests: Vec<Test>,
    /// A missing value is fine too.
    pub optional: bool,
}

#[derive(Clone, Debug)]
pub enum Test {
    Equals(Value),
    OneOf(Vec<Matcher>),
    Contains(Value),
    Regex(Regex),
    Min(f64),
    Max(f64),
    Absent,
    Not(Box<Matcher>),
    Fields(IndexMap<String, Matcher>),
}

/// A text that is JSON can be tested both as it stands and as data.
#[derive(Clone, Copy)]
struct Tested<'a> {
    text: Option<&'a str>,
    data: Option<&'a Value>,
    /// A result or an answer, and not an argument.
    is_output: bool,
}

impl Matcher {
    pub fn accepts(&self, value: Option<&Value>) -> bool {
        let absent = || self.tests.iter().any(|test| matches!(test, Test::Absent));
        let by_choice = |test: &Test| matches!(test, Test::OneOf(choices) if choices.iter().any(|c| c.accepts(None)));
        match value {
            // Models write `null` for an argument that they mean to leave out.
            None | Some(Value::Null) if self.optional || absent() => true,
            None => !self.tests.is_empty() && self.tests.iter().all(by_choice),
            Some(value) => {
                self.holds(Tested { text: value.as_str(), data: Some(value), is_output: false })
            }
        }
    }

    /// `data` is the text's structured form, where the tool gave one.
    pub fn accepts_output(&self, text: &str, data: Option<&Value>) -> bool {
        let parsed = serde_json::from_str(text).ok();
        self.holds(Tested { text: Some(text), data: data.or(parsed.as_ref()), is_output: true })
    }

    /// A value that it spells out.
    pub fn literal(&self) -> Option<&Value> {
        match &self.tests[..] {
            [Test::Equals(value)] => Some(value),
            [Test::OneOf(choices)] => choices.iter().find_map(Self::literal),
            _ => None,
        }
    }

    /// The values that it mentions, of which some may meet it.
    pub fn examples(&self) -> Vec<Value> {
        let of = |test: &Test| match test {
            Test::Equals(value) => vec![value.clone()],
            Test::Contains(value) => vec![value.clone(), [value.clone()].into()],
            Test::OneOf(choices) => choices.iter().flat_map(Self::examples).collect(),
            Test::Min(bound) | Test::Max(bound) => vec![(*bound as i64).into(), (*bound).into()],
            _ => Vec::new(),
        };
        self.tests.iter().flat_map(of).collect()
    }

    fn holds(&self, tested: Tested<'_>) -> bool {
        self.tests.iter().all(|test| test.holds(tested))
    }
}

impl Test {
    fn holds(&self, tested: Tested<'_>) -> bool {
        let Tested { text, data, is_output } = tested;
        let number = data.and_then(Value::as_f64);
        // JSON escapes quotes and line ends, so its strings are searched as well.
        let any_text = |test: &dyn Fn(&str) -> bool| {
            text.is_some_and(test) || (is_output && data.is_some_and(|data| any_string(data, test)))
        };
        match self {
            Self::Equals(wanted) => {
                data.is_some_and(|data| equal(wanted, data))
                    || text.zip(wanted.as_str()).is_some_and(|(a, b)| same_words(a, b))
            }
            Self::OneOf(choices) => choices.iter().any(|choice| choice.holds(tested)),
            Self::Contains(wanted) => {
                any_text(&|text| mentions(text, wanted))
                    || data
                        .and_then(Value::as_array)
                        .is_some_and(|items| items.iter().any(|item| equal(wanted, item)))
            }
            Self::Regex(regex) => any_text(&|text| regex.is_match(text)),
            Self::Min(min) => number.is_some_and(|number| number >= *min),
            Self::Max(max) => number.is_some_and(|number| number <= *max),
            Self::Absent => false,
            Self::Not(matcher) => !matcher.holds(tested),
            Self::Fields(fields) => data.and_then(Value::as_object).is_some_and(|object| {
                fields.iter().all(|(name, field)| field.accepts(object.get(name)))
            }),
        }
    }
}

fn any_string(value: &Value, test: &dyn Fn(&str) -> bool) -> bool {
    match value {
        Value::String(text) => test(text),
        Value::Array(items) => items.iter().any(|item| any_string(item, test)),
        Value::Object(map) => map.values().any(|item| any_string(item, test)),
        _ => false,
    }
}

fn same_words(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

fn equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::String(a), Value::String(b)) => same_words(a, b),
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => {
            a.as_f64() == b.as_f64()
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equal(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| equal(a, b)))
        }
        _ => a == b,
    }
}

fn mentions(text: &str, wanted: &Value) -> bool {
    match wanted {
        Value::String(words) => text.to_lowercase().contains(&words.to_lowercase()),
        Value::Number(number) => number.as_f64().is_some_and(|number| has_number(text, number)),
        other => text.to_lowercase().contains(&other.to_string().to_lowercase()),
    }
}

/// As a whole: 8 is not in 18, 8.5, -8 or 8,000, and is in 8.0 and 5-8.
fn has_number(text: &str, wanted: f64) -> bool {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        let digits = r"[0-9]{1,3}(,[0-9]{3})+\b(\.[0-9]+)*|[0-9]+(\.[0-9]+)*|\.{2,}|\B\.[0-9]+";
        Regex::new(&format!(r"(\B[-−])?({digits})")).expect("a fixed pattern")
    });
    fn in_data(data: &Value, wanted: f64) -> bool {
        match data {
            Value::String(text) => has_number(text, wanted),
            Value::Array(items) => items.iter().any(|item| in_data(item, wanted)),
            Value::Object(map) => {
                map.iter().any(|(key, item)| has_number(key, wanted) || in_data(item, wanted))
            }
            other => other.as_f64() == Some(wanted),
        }
    }
    // In JSON a comma stands between two numbers, and never inside one.
    match serde_json::from_str(text) {
        Ok(data @ (Value::Array(_) | Value::Object(_))) => in_data(&data, wanted),
        _ => NUMBER
            .find_iter(text)
            .any(|found| found.as_str().replace(',', "").replace('−', "-").parse() == Ok(wanted)),
    }
}

/// Completes "it should be …".
impl fmt::Display for Matcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let test = |test: &Test| match test {
            Test::Equals(value) => value.to_string(),
            Test::OneOf(choices) => {
                choices.iter().map(Self::to_string).collect::<Vec<_>>().join(" or ")
            }
            Test::Contains(value) => format!("containing {value}"),
            Test::Regex(regex) => format!("matching /{regex}/"),
            Test::Min(min) => format!("at least {min}"),
            Test::Max(max) => format!("at most {max}"),
            Test::Absent => "absent".to_owned(),
            Test::Not(matcher) => format!("not {matcher}"),
            Test::Fields(fields) => {
                let fields: Vec<_> =
                    fields.iter().map(|(name, field)| format!("{name}: {field}")).collect();
                format!("{{{}}}", fields.join(", "))
            }
        };
        match self.tests.iter().map(test).collect::<Vec<_>>() {
            tests if tests.is_empty() => f.write_str("present"),
            tests => write!(
                f,
                "{}{}",
                tests.join(" and "),
                if self.optional { " or absent" } else { "" }
            ),
        }
    }
}
