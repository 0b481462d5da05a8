//! Shows the rules that the server enforces, and says in words those that a backend drops.

use indexmap::IndexSet;
use serde_json::Value;

use super::{Change, Edit, Focus};
use crate::harden::Reach;
use crate::model::{ChangeKind, SchemaChange, ToolSpec};
use crate::runner::TestedModel;
use crate::scenario::Pattern;

const IN_WORDS: [(&str, &str); 14] = [
    ("pattern", "matches {}"),
    ("format", "has the format {}"),
    ("const", "is always {}"),
    ("minimum", "is at least {}"),
    ("maximum", "is at most {}"),
    ("exclusiveMinimum", "is above {}"),
    ("exclusiveMaximum", "is below {}"),
    ("multipleOf", "is a multiple of {}"),
    ("minLength", "has {} or more characters"),
    ("maxLength", "has at most {} characters"),
    ("minItems", "has {} or more items"),
    ("maxItems", "has at most {} items"),
    ("enum", "is one of {}"),
    ("default", "is {} by default"),
];

/// `shown`, with the types and constraints that only `real` has. None of its prose is taken.
fn tightened(shown: &Value, real: &Value) -> Value {
    let mut schema = shown.clone();
    let Some(keywords) = schema.as_object_mut() else { return schema };
    for &keyword in Pattern::Constraints.keywords().iter().chain(&["type"]) {
        if let Some(value) = real.get(keyword) {
            keywords.entry(keyword).or_insert_with(|| value.clone());
        }
    }
    if let Some(Value::Object(properties)) = keywords.get_mut("properties") {
        for (name, property) in properties {
            *property = tightened(property, &real["properties"][name]);
        }
    }
    // A variant may show other arguments than the server's.
    let has = |name: &Value| name.as_str().is_some_and(|n| shown["properties"].get(n).is_some());
    if let Some(Value::Array(required)) = keywords.get_mut("required") {
        required.retain(has);
    }
    schema
}

pub fn propose(focus: &Focus<'_>, models: &[TestedModel], reach: Reach) -> Option<Edit> {
    let real = if reach == Reach::Wording { &Value::Null } else { &focus.tool.schema };
    let parameters = tightened(&focus.spec.parameters, real);
    let spec = ToolSpec { parameters, ..focus.spec.clone() };
    let in_words = |SchemaChange { parameter, kind }| {
        let ChangeKind::Dropped(keyword) = kind else { return None };
        let (_, phrase) = IN_WORDS.iter().find(|(known, _)| *known == keyword)?;
        let schema =
            parameter.split('.').fold(&spec.parameters, |at, name| &at["properties"][name]);
        let value = schema.get(&keyword).filter(|value| !value.is_null())?;
        let value = crate::text::of_value(value);
        Some(format!("{parameter} {}.", phrase.replace("{}", &value)))
    };
    let models = models.iter().filter_map(|tested| tested.model.as_ref());
    let sentences: IndexSet<String> =
        models.flat_map(|model| model.schema_changes(&spec)).filter_map(in_words).collect();
    let said = (!sentences.is_empty()).then(|| Change::Say(Vec::from_iter(sentences).join(" ")));
    let is_tighter = spec.parameters != focus.spec.parameters;
    let schema = is_tighter.then_some(Change::Parameters(spec.parameters));
    focus.edit("constraints", said.into_iter().chain(schema))
}
