//! Tests one value: an argument, a tool's result or an answer.

use std::fmt;

use indexmap::IndexMap;
use regex::Regex;
use serde_json::Value;

use super::typography::{caseless, has_number, has_words, plain, plain_pattern, rendered};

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
    Regex(Pattern),
    Min(f64),
    Max(f64),
    Absent,
    Not(Box<Matcher>),
    Fields(IndexMap<String, Matcher>),
    Some(Box<Matcher>),
    Every(Box<Matcher>),
}

/// A regular expression that also matches where only the typography differs.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub written: Regex,
    /// Where it has look-alike characters of its own.
    plain: Option<Regex>,
}

impl Pattern {
    pub fn new(written: &str) -> Result<Self, regex::Error> {
        let plain = Some(plain_pattern(written)).filter(|plain| plain != written);
        Ok(Self { written: Regex::new(written)?, plain: plain.and_then(|it| Regex::new(&it).ok()) })
    }

    fn is_in(&self, text: &str, is_output: bool) -> bool {
        let simple = self.plain.as_ref().unwrap_or(&self.written);
        self.written.is_match(text)
            || simple.is_match(&plain(text))
            || (is_output && simple.is_match(&rendered(text)))
    }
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
    /// Models write `null` for an argument that they mean to leave out.
    pub fn accepts(&self, value: Option<&Value>) -> bool {
        let takes_none = |test: &Test| match test {
            Test::Absent | Test::Equals(Value::Null) => true,
            Test::OneOf(choices) => choices.iter().any(|choice| choice.accepts(None)),
            _ => false,
        };
        match value.filter(|value| !value.is_null()) {
            None => self.optional || (!self.tests.is_empty() && self.tests.iter().all(takes_none)),
            Some(value) => {
                self.holds(Tested { text: value.as_str(), data: Some(value), is_output: false })
            }
        }
    }

    /// As [`Self::accepts`], but plain values and patterns have to be met letter for letter.
    pub fn accepts_exactly(&self, value: Option<&Value>) -> bool {
        let Some(value) = value.filter(|value| !value.is_null()) else { return self.accepts(None) };
        let items = value.as_array().map_or(&[][..], Vec::as_slice);
        let is_exact = |test: &Test| match test {
            Test::Equals(wanted) => equal(wanted, value, str::eq),
            Test::Regex(pattern) => value.as_str().is_some_and(|it| pattern.written.is_match(it)),
            Test::OneOf(choices) => {
                choices.iter().any(|choice| choice.accepts_exactly(Some(value)))
            }
            Test::Fields(fields) => {
                fields.iter().all(|(name, field)| field.accepts_exactly(value.get(name)))
            }
            Test::Some(each) => items.iter().any(|item| each.accepts_exactly(Some(item))),
            Test::Every(each) => items.iter().all(|item| each.accepts_exactly(Some(item))),
            _ => true,
        };
        self.accepts(Some(value)) && self.tests.iter().all(is_exact)
    }

    /// Whether it says anything of the field that `path` leads to.
    pub fn names(&self, path: &[String]) -> bool {
        let Some((first, rest)) = path.split_first() else { return true };
        self.tests.iter().any(|test| match test {
            Test::Equals(_) => true,
            Test::OneOf(choices) => choices.iter().any(|choice| choice.names(path)),
            Test::Fields(fields) => fields.get(first).is_some_and(|field| field.names(rest)),
            _ => false,
        })
    }

    /// `data` is the text's structured form, where the tool gave one.
    pub fn accepts_output(&self, text: &str, data: Option<&Value>) -> bool {
        let parsed = serde_json::from_str(text).ok();
        self.holds(Tested { text: Some(text), data: data.or(parsed.as_ref()), is_output: true })
    }

    pub fn spells_out(&self, value: &Value) -> bool {
        self.tests.iter().any(|test| match test {
            Test::Equals(wanted) => wanted == value,
            Test::OneOf(choices) => choices.iter().any(|choice| choice.spells_out(value)),
            _ => false,
        })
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
        let items = match data {
            Some(Value::Array(items)) => items.as_slice(),
            // JSON Lines with one record.
            Some(record @ Value::Object(_)) if is_output => std::slice::from_ref(record),
            _ => &[],
        };
        // JSON escapes quotes and line ends, so its strings are searched as well.
        let any_text = |test: &dyn Fn(&str) -> bool| {
            text.is_some_and(test) || (is_output && data.is_some_and(|data| any_string(data, test)))
        };
        match self {
            Self::Equals(wanted) => {
                data.is_some_and(|data| equal(wanted, data, same_words))
                    || text.zip(wanted.as_str()).is_some_and(|(a, b)| {
                        same_words(a, b) || (is_output && same_words(&rendered(a), b))
                    })
            }
            Self::OneOf(choices) => choices.iter().any(|choice| choice.holds(tested)),
            Self::Contains(wanted) => {
                any_text(&|text| mentions(text, wanted, is_output))
                    || items.iter().any(|item| equal(wanted, item, same_words))
            }
            Self::Regex(pattern) => any_text(&|text| pattern.is_in(text, is_output)),
            Self::Min(min) => number.is_some_and(|number| number >= *min),
            Self::Max(max) => number.is_some_and(|number| number <= *max),
            Self::Some(each) => items.iter().any(|item| each.accepts(Some(item))),
            // An empty list would meet every test.
            Self::Every(each) => {
                !items.is_empty() && items.iter().all(|item| each.accepts(Some(item)))
            }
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
    caseless(a).trim() == caseless(b).trim()
}

/// A field that is `null` is one that is left out.
fn equal(a: &Value, b: &Value, same_text: fn(&str, &str) -> bool) -> bool {
    match (a, b) {
        (Value::String(a), Value::String(b)) => same_text(a, b),
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => {
            a.as_f64() == b.as_f64()
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equal(a, b, same_text))
        }
        (Value::Object(fields), Value::Object(others)) => {
            fields.iter().all(|(key, field)| equal(field, &b[key], same_text))
                && others.iter().all(|(key, other)| other.is_null() || fields.contains_key(key))
        }
        _ => a == b,
    }
}

fn mentions(text: &str, wanted: &Value, is_output: bool) -> bool {
    let words = match wanted {
        Value::Number(number) => return number.as_f64().is_some_and(|it| has_number(text, it)),
        Value::String(words) => caseless(words),
        other => caseless(&other.to_string()),
    };
    has_words(&caseless(text), &words)
        || (is_output && has_words(&caseless(&rendered(text)), &words))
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
            Test::Regex(pattern) => format!("matching /{}/", pattern.written),
            Test::Min(min) => format!("at least {min}"),
            Test::Max(max) => format!("at most {max}"),
            Test::Some(each) => format!("with some item {each}"),
            Test::Every(each) => format!("with every item {each}"),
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
