//! The lints that look at one tool by itself: its name, its description and its schema.

use serde_json::Value;

use super::Lint;
use super::findings::Finding;
use super::view::VariantView;
use crate::model::{ToolSpec, schema};
use crate::text;
use crate::words::{name_words, phrase, quoted, words};

const FEWEST_WORDS: usize = 4;
const EXAMPLE_CUES: &[&str] = &["example", "examples", "e g", "eg", "such as", "for instance"];
/// `t` is what is left of "doesn't" and "can't".
const LIMIT_CUES: &[&str] = &[
    "not", "t", "no", "never", "only", "cannot", "without", "except", "instead", "unless", "must",
    "at most", "up to", "limit", "limits", "limited", "maximum", "fail", "fails",
];
/// These name one job.
const IDIOMS: &[&str] = &[
    "drag and drop",
    "find and replace",
    "search and replace",
    "press and hold",
    "click and hold",
    "terms and conditions",
    "profit and loss",
    "date and time",
    "q and a",
];
const CHOICES: [&str; 3] = ["anyOf", "oneOf", "allOf"];

/// A fault, the keys that lead to it from the tool's entry, and what to say after the tool's name.
type Fault<'a> = (Lint, Vec<&'a str>, String);

pub fn lint(view: &VariantView<'_>, spec: &ToolSpec) -> Vec<Finding> {
    let schema = schema::plain(&spec.parameters).0;
    let finding = |(lint, keys, what): Fault<'_>| {
        view.about_tool(lint, &spec.name, &keys, format!("`{}` {what}", spec.name))
    };
    faults(spec, &schema).into_iter().map(finding).collect()
}

/// `schema` is the tool's, with its references written out.
fn faults<'a>(spec: &ToolSpec, schema: &'a Value) -> Vec<Fault<'a>> {
    let parameters = parameters(schema);
    let mut faults = description_faults(spec, schema, &parameters);
    if has_two_jobs(&spec.name) {
        faults.push((Lint::AndInName, Vec::new(), "names more than one job".to_owned()));
    }

    let mut each_lacking = |lint, what: &str, has: &dyn Fn(&Parameter<'_>) -> bool| {
        let lacking: Vec<_> = parameters.iter().filter(|parameter| !has(parameter)).collect();
        if let Some(first) = lacking.first() {
            let paths: Vec<_> = lacking.iter().map(|parameter| &parameter.path).collect();
            let what = format!("gives no {what} for {}", quoted(&paths));
            faults.push((lint, first.keys.clone(), what));
        }
    };
    each_lacking(Lint::UntypedParameter, "type", &|parameter| {
        let keys = ["type", "enum", "const", "$ref"];
        forms(parameter.schema).any(|form| keys.iter().any(|key| form.get(key).is_some()))
    });
    each_lacking(Lint::UndescribedParameter, "description", &|parameter| {
        parameter.is_described(&spec.description)
    });

    let mut own = schema["properties"].as_object().into_iter().flatten();
    if forms(schema).all(|form| form.get("required").is_none())
        && own.any(|(_, parameter)| parameter.get("default").is_none())
    {
        let what = "does not say which parameters are required".to_owned();
        faults.push((Lint::NoRequired, vec!["parameters"], what));
    }
    for Parameter { path, keys, schema } in &parameters {
        let patterns = parts(schema).filter_map(|part| part["pattern"].as_str());
        for pattern in patterns.filter(|pattern| !is_anchored(pattern)) {
            let what = format!("does not anchor the pattern of `{path}`: {pattern}");
            faults.push((Lint::UnanchoredPattern, [&keys[..], &["pattern"]].concat(), what));
        }
    }
    faults
}

fn description_faults<'a>(
    spec: &ToolSpec,
    schema: &Value,
    parameters: &[Parameter<'_>],
) -> Vec<Fault<'a>> {
    let fault = |lint, what: &str| (lint, vec!["description"], what.to_owned());
    let said = words(&spec.description);
    if said.is_empty() {
        return vec![fault(Lint::MissingDescription, "has no description")];
    }
    let mut faults = Vec::new();
    if said.len() < FEWEST_WORDS {
        let what = format!("is described in {}", text::count(said.len(), "word"));
        faults.push(fault(Lint::ShortDescription, &what));
    }
    let has_cue = |text: &str, cues: &[&str]| {
        let text = phrase(&words(text));
        cues.iter().any(|cue| text.contains(&format!(" {cue} ")))
    };
    let all_parts = || parameters.iter().flat_map(|p| parts(p.schema)).chain([schema]);
    if parameters.iter().any(Parameter::is_free_text)
        && !has_cue(&prose(spec), EXAMPLE_CUES)
        && !all_parts().any(|part| examples(part).next().is_some())
    {
        faults.push(fault(Lint::NoExample, "takes free text and shows no example"));
    }
    if !parameters.is_empty() && !has_cue(&spec.description, LIMIT_CUES) {
        faults.push(fault(Lint::NoLimits, "does not say what it cannot do"));
    }
    faults
}

/// All that a tool says in words: its description, and its parameters' with their examples.
pub fn prose(spec: &ToolSpec) -> String {
    let schema = schema::plain(&spec.parameters).0;
    let mut lines = vec![spec.description.clone()];
    for part in parameters(&schema).iter().flat_map(|p| parts(p.schema)).chain([&schema]) {
        lines.extend(part["description"].as_str().map(str::to_owned));
        lines.extend(examples(part).map(Value::to_string));
    }
    lines.join("\n")
}

fn examples(schema: &Value) -> impl Iterator<Item = &Value> {
    ["examples", "example"].into_iter().filter_map(|key| schema.get(key))
}

pub fn has_two_jobs(name: &str) -> bool {
    let words = name_words(name);
    let is_between = words.len() > 2 && words[1..words.len() - 1].iter().any(|word| word == "and");
    is_between && !IDIOMS.iter().any(|idiom| phrase(&words).contains(&format!(" {idiom} ")))
}

/// `^a|b$` is not: each alternative outside brackets needs both anchors.
fn is_anchored(pattern: &str) -> bool {
    let (mut outline, mut depth, mut in_class) = (String::new(), 0, false);
    let mut chars = pattern.strip_prefix("(?i)").unwrap_or(pattern).chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            '[' | ']' => in_class = c == '[',
            '(' if !in_class => depth += 1,
            ')' if !in_class => depth -= 1,
            _ => {}
        }
        outline.push(if depth == 0 && !in_class { c } else { '.' });
    }
    outline.split('|').all(|choice| choice.starts_with('^') && choice.ends_with('$'))
}

struct Parameter<'a> {
    /// Such as `filter.city`.
    path: String,
    keys: Vec<&'a str>,
    schema: &'a Value,
}

impl Parameter<'_> {
    /// Python's docstrings describe parameters in the tool's description, as `name: meaning`.
    fn is_described(&self, tool_description: &str) -> bool {
        let name = self.keys.last().copied().unwrap_or_default();
        let opens = |line: &str| {
            let line = line.trim_start_matches([' ', '-', '*']).trim_start_matches(":param ");
            line.strip_prefix(name).is_some_and(|rest| rest.trim_start().starts_with([':', '(']))
        };
        let says =
            |part: &Value| part["description"].as_str().is_some_and(|s| !s.trim().is_empty());
        parts(self.schema).any(says)
            || tool_description.contains(&format!("`{name}`"))
            || tool_description.lines().any(opens)
    }

    /// Numbers, flags and choices need no example.
    fn is_free_text(&self) -> bool {
        parts(self.schema).any(|part| {
            let kind = &part["type"];
            let is_text = match kind.as_array() {
                Some(kinds) => kinds.iter().any(|kind| kind == "string"),
                None => kind == "string" || (kind.is_null() && forms(part).count() == 1),
            };
            is_text && part.get("enum").or(part.get("const")).is_none()
        })
    }
}

/// A schema and its alternatives.
fn forms(schema: &Value) -> impl Iterator<Item = &Value> {
    let choices = CHOICES.into_iter().filter_map(|key| schema[key].as_array()).flatten();
    std::iter::once(schema).chain(choices)
}

/// Its [`forms`], and those of their items.
fn parts(schema: &Value) -> impl Iterator<Item = &Value> {
    forms(schema).chain(forms(schema).filter_map(|form| form.get("items")).flat_map(forms))
}

/// Nested ones too.
fn parameters(schema: &Value) -> Vec<Parameter<'_>> {
    let mut found = vec![Parameter { path: String::new(), keys: vec!["parameters"], schema }];
    let mut next = 0;
    while let Some(parent) = found.get(next) {
        let named = parts(parent.schema).filter_map(|part| part["properties"].as_object());
        let children: Vec<_> = (named.flatten())
            .map(|(name, schema)| Parameter {
                path: schema::child_path(&parent.path, name),
                keys: [&parent.keys[..], &["properties", name.as_str()]].concat(),
                schema,
            })
            .collect();
        found.extend(children);
        next += 1;
    }
    found.split_off(1)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn lints(description: &str, parameter: Value) -> Vec<Lint> {
        let parameters = json!({"type": "object", "properties": {"p": parameter}, "required": [],
                                "$defs": {"Day": {"type": "integer", "description": "1 to 3"}}});
        let spec = ToolSpec { name: "t".into(), description: description.into(), parameters };
        let schema = schema::plain(&spec.parameters).0;
        faults(&spec, &schema).into_iter().map(|fault| fault.0).collect()
    }

    #[test]
    fn generated_schemas_are_read_as_a_model_would_read_them() {
        let good = "Lists talks, and doesn't book them";
        assert_eq!(lints(good, json!({"$ref": "#/$defs/Day"})), []);
        assert_eq!(lints(good, json!({"anyOf": [{"$ref": "#/$defs/Day"}, {"type": "null"}]})), []);
        assert_eq!(lints(good, json!({"enum": ["a"], "description": "Which"})), []);
        let text = json!({"type": "string", "description": "A title"});
        assert_eq!(lints(good, text), [Lint::NoExample]);
        assert_eq!(lints(&format!("{good}\n  p: such as 5"), json!({"type": "string"})), []);
        let nested = json!({"type": "array", "description": "Days, e.g. [{\"n\": 1}]",
                            "items": {"properties": {"n": true}}});
        assert_eq!(lints(good, nested), [Lint::UntypedParameter, Lint::UndescribedParameter]);
    }

    #[test]
    fn every_alternative_of_a_pattern_needs_both_anchors() {
        for pattern in ["^a$", "^(a|b)$", "^a$|^b$", r"^[|(]\|$", "(?i)^a$", r"^a\\$"] {
            assert!(is_anchored(pattern), "{pattern}");
        }
        for pattern in ["a", "^a", "a$", "^a|b$", r"^a\$", "^a[$]", ""] {
            assert!(!is_anchored(pattern), "{pattern}");
        }
    }

    #[test]
    fn and_counts_only_as_a_word_between_two_jobs() {
        let names = ["get_and_set", "getAndSet", "run_command", "drag_and_drop", "bitwise_and"];
        assert_eq!(names.map(has_two_jobs), [true, true, false, false, false]);
    }
}
