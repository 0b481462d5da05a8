//! The places in a tool's arguments that hold one plain value. Start from [`Parameters::of`].

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value, json};

use crate::model::schema::{self, is_required};
use crate::text;
use crate::tools::Tool;
use crate::words::name_words;

const MAX_DEPTH: usize = 6;
const SMALL_NUMBERS: [i64; 7] = [1, 2, 3, 4, 5, 8, 20];

#[derive(Clone, PartialEq)]
enum Key {
    Field(String),
    Item,
}

#[derive(Clone)]
pub struct Parameter {
    way: Vec<Key>,
    pub name: String,
    pub schema: Value,
    /// What its schema and its description offer.
    pub stated: Vec<Value>,
    validator: Option<jsonschema::Validator>,
}

pub struct Parameters {
    pub required: Vec<Parameter>,
    /// Those of each optional argument.
    pub options: Vec<Vec<Parameter>>,
}

impl Parameters {
    pub fn of(tool: &Tool) -> Self {
        let schema = schema::plain(&tool.schema).0;
        let mut all = Self { required: Vec::new(), options: Vec::new() };
        for (name, of) in schema["properties"].as_object().into_iter().flatten() {
            let found = within(of, vec![Key::Field(name.clone())], name, &tool.description);
            match is_required(&schema, name) {
                true => all.required.extend(found),
                false => all.options.push(found),
            }
        }
        all
    }
}

fn kind(schema: &Value) -> Option<&str> {
    let listed = schema["type"].as_array().map(Vec::as_slice);
    let kinds = listed.unwrap_or(std::slice::from_ref(&schema["type"]));
    kinds.iter().filter_map(Value::as_str).find(|kind| *kind != "null")
}

fn within(whole: &Value, way: Vec<Key>, name: &str, about: &str) -> Vec<Parameter> {
    let says_something = |it: &&Value| kind(it).is_some() || it["enum"].is_array();
    let mut schema = schema::branches(whole).find(says_something).unwrap_or(whole).clone();
    if let Some(keys) = schema.as_object_mut() {
        let outer = ["description", "default", "examples"].map(|key| (key, &whole[key]));
        for (key, value) in outer.into_iter().filter(|(_, value)| !value.is_null()) {
            keys.entry(key).or_insert(value.clone());
        }
    }
    let further = |key: Key| [&way[..], &[key]].concat();
    let fields = schema["properties"].as_object().filter(|all| !all.is_empty());
    match (kind(&schema), fields) {
        (Some("array"), _) if way.len() < MAX_DEPTH => {
            let mut item = schema["items"].as_object().cloned().unwrap_or_default();
            item.entry("description").or_insert(schema["description"].clone());
            item.retain(|_, value| !value.is_null());
            within(&item.into(), further(Key::Item), name, about)
        }
        (_, Some(fields)) if way.len() < MAX_DEPTH => {
            let has_required = fields.keys().any(|name| is_required(&schema, name));
            let wanted = fields.iter().enumerate().filter(|(at, (name, _))| {
                if has_required { is_required(&schema, name) } else { *at == 0 }
            });
            wanted
                .flat_map(|(_, (name, of))| {
                    within(of, further(Key::Field(name.clone())), name, about)
                })
                .collect()
        }
        _ => vec![Parameter::new(way, name, schema, about)],
    }
}

impl Parameter {
    /// `about` is the tool's description, of which the lines that name it count as its own.
    fn new(way: Vec<Key>, name: &str, mut schema: Value, about: &str) -> Self {
        let validator = jsonschema::validator_for(&schema).ok();
        let own = Vec::from_iter(about.lines().filter_map(|line| {
            let (lead, rest) = line.split_once(':')?;
            (lead.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == name)
                && lead.len() < name.len() + 24)
                .then_some(rest.trim())
        }));
        if schema["description"].is_null() && !own.is_empty() && schema.is_object() {
            schema["description"] = own.join(" ").into();
        }
        let mut parameter =
            Self { way, name: name.to_owned(), schema, stated: Vec::new(), validator };
        for value in parameter.offers(about) {
            parameter
                .stated
                .extend(parameter.accept(&value).filter(|it| !parameter.stated.contains(it)));
        }
        parameter
    }

    fn offers(&self, about: &str) -> Vec<Value> {
        static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(r#"\B'([^'\n]{1,40})'\B|"([^"\n]{1,40})"|`([^`\n]{1,40})`"#)
        });
        let schema = &self.schema;
        let listed = |key: &str| schema[key].as_array().into_iter().flatten().cloned();
        let mut offers = Vec::from_iter(
            listed("enum").chain([schema["const"].clone()]).chain(listed("examples")),
        );
        match kind(schema) {
            Some("boolean") => offers.extend([json!(true), json!(false)]),
            Some("integer" | "number") => {
                offers.extend(SMALL_NUMBERS.map(Value::from));
                offers.extend(["minimum", "maximum"].map(|key| schema[key].clone()));
            }
            _ => {
                let names_it = |sentence: &&str| sentence.contains(&self.name);
                let sentences =
                    about.split(". ").filter(names_it).filter(|_| self.description().is_empty());
                let quoted =
                    sentences.chain([self.description()]).flat_map(|it| QUOTED.captures_iter(it));
                offers.extend(
                    quoted
                        .map(|found| found.extract::<1>().1[0])
                        .filter(|it| *it != self.name)
                        .map(Value::from),
                );
            }
        }
        offers
    }

    pub fn description(&self) -> &str {
        self.schema["description"].as_str().unwrap_or_default()
    }

    /// It takes only what its schema lists.
    pub fn is_closed(&self) -> bool {
        self.schema["enum"].is_array()
            || !self.schema["const"].is_null()
            || kind(&self.schema) == Some("boolean")
    }

    pub fn is_text(&self) -> bool {
        matches!(kind(&self.schema), None | Some("string"))
    }

    /// It is an item of a list of plain values.
    pub fn is_listed(&self) -> bool {
        self.way.last() == Some(&Key::Item)
    }

    pub fn is_named(&self, any_of: &[&str]) -> bool {
        name_words(&self.name).iter().any(|word| {
            any_of.contains(&word.as_str()) || any_of.contains(&word.trim_end_matches('s'))
        })
    }

    /// The names of the fields that lead to it, without its own.
    pub fn owners(&self) -> String {
        let names = self.way.iter().filter_map(|key| match key {
            Key::Field(name) if *name != self.name => Some(name.as_str()),
            _ => None,
        });
        Vec::from_iter(names).join(" ")
    }

    /// `value` in this parameter's type, if its schema takes that.
    pub fn accept(&self, value: &Value) -> Option<Value> {
        let value = match value {
            Value::Null => return None,
            Value::String(text) if !self.is_text() => serde_json::from_str(text).ok()?,
            Value::Number(number) if self.is_text() && !self.is_closed() => {
                number.to_string().into()
            }
            other => other.clone(),
        };
        self.validator.as_ref().is_none_or(|it| it.is_valid(&value)).then_some(value)
    }

    /// A second value joins the first in a list.
    pub fn put(&self, value: &Value, arguments: &mut Map<String, Value>) {
        let mut all = Value::Object(std::mem::take(arguments));
        let mut place = &mut all;
        for (key, depth) in self.way.iter().zip(1..) {
            place = match key {
                Key::Field(name) => &mut place[name],
                Key::Item => {
                    let mut items = place.as_array().cloned().unwrap_or_default();
                    if items.is_empty() || depth == self.way.len() {
                        items.push(Value::Null);
                    }
                    let last = items.len() - 1;
                    *place = items.into();
                    &mut place[last]
                }
            };
        }
        *place = value.clone();
        if let Value::Object(all) = all {
            *arguments = all;
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::tools::Target;

    pub fn tool(name: &str, description: &str, schema: Value) -> Tool {
        Tool::new(name.into(), description.into(), schema, Target::Mock { returns: String::new() })
    }

    #[test]
    fn nested_values_go_back_where_they_were_found() {
        let line = json!({"properties": {"sku": {}, "notes": {"type": "array"}, "gift": {}}, "required": ["sku", "notes"]});
        let schema = json!({"properties": {"lines": {"type": "array", "items": {"$ref": "#/$defs/line"}}, "rush": {"type": "boolean"}},
            "required": ["lines"], "$defs": {"line": line}});
        let Parameters { required, options } = Parameters::of(&tool("order", "", schema));
        let mut arguments = Map::new();
        for (parameter, value) in [(&required[0], "a"), (&required[1], "b"), (&required[1], "c")] {
            parameter.put(&value.into(), &mut arguments);
        }
        assert_eq!(json!(arguments), json!({"lines": [{"sku": "a", "notes": ["b", "c"]}]}));
        assert_eq!(options[0][0].stated, [true, false]);
    }

    #[test]
    fn values_that_only_a_description_quotes_are_found() {
        for (about, schema, wanted) in [
            (
                "",
                json!({"description": "The user's own ('mine') or \"all\""}),
                json!(["mine", "all"]),
            ),
            (
                "Lists.\n\nArgs:\n    scope (str): `open` or `done`",
                json!({}),
                json!(["open", "done"]),
            ),
            ("Say 'hi'. Set 'scope' to 'near' or 'far'.", json!({}), json!(["near", "far"])),
            (
                "",
                json!({"anyOf": [{"type": "null"}, {"type": "integer", "minimum": 7}]}),
                json!([8, 20, 7]),
            ),
        ] {
            let found =
                Parameters::of(&tool("list", about, json!({"properties": {"scope": schema}})));
            assert_eq!(json!(found.options[0][0].stated), wanted, "{about}");
        }
    }
}
