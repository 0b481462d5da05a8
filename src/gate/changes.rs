//! What differs between the baseline and the run, apart from the results: what the model was shown,
//! and everything else that could explain a drop.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;

use super::pair::Pair;
use crate::record::{CaseRecord, Row, VariantRecord};
use crate::text::diff;

#[derive(Default, Serialize)]
pub struct Changes {
    /// The model, the backend, the settings and the servers, in words.
    pub conditions: IndexSet<String>,
    /// By scenario, the ids of the cases to which each kind of change happened.
    pub cases: IndexMap<String, BTreeMap<CaseChange, BTreeSet<String>>>,
    pub diffs: IndexSet<Diff>,
    /// Rows that only the run has.
    pub new_rows: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CaseChange {
    Expectation,
    /// The prompt, its paraphrases or the case's own tools.
    Input,
    NoLongerRequired,
    Added,
    Removed,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
pub struct Diff {
    pub scenario: String,
    /// The variant, and the tool that the text belongs to, in the server's name for it.
    pub variant: Option<String>,
    pub tool: Option<String>,
    /// Such as `hardened: description of get_weather`.
    pub subject: String,
    /// Each starts with `-`, `+` or a space; `@@` stands for lines left out.
    pub lines: Vec<String>,
}

impl Changes {
    pub fn add(&mut self, pair: Pair<'_>) {
        let label = &pair.after.model.label;
        self.add_conditions(&format!("{label}: "), model(pair.before), model(pair.after));
        self.add_conditions("", settings(pair.before), settings(pair.after));
        let scenario = pair.after.scenario;
        if pair.before.servers != pair.after.servers {
            self.conditions.insert(format!("{scenario}: the servers changed"));
        }
        let (was, is) = (pair.before.variant, pair.after.variant);
        if was.results.as_ref().zip(is.results.as_ref()).is_some_and(|(was, is)| was != is) {
            self.conditions.insert(format!("{scenario}: mock results or sanitizer rules changed"));
        }
        let owner = |tool| Owner { scenario, name: &is.name, variant: Some(&is.name), tool };
        self.add_diffs(owner(None), shown(was), shown(is));
        let names = IndexSet::<_>::from_iter(is.tools.iter().chain(&was.tools).map(|it| &it.name));
        for name in names {
            let real = is.calls.get(name).unwrap_or(name);
            self.add_diffs(owner(Some(real)), tool(was, name), tool(is, name));
        }
        let [old, new] = [(was, is), (is, was)]
            .map(|(a, b)| parts([("order of tools", Some(common_tools(a, b)))]));
        self.add_diffs(owner(None), old, new);
        for (old, new) in pair.cases().map(|(old, new)| (old.case, new.case)) {
            if !old.expects_as(new) {
                self.add_case(scenario, CaseChange::Expectation, &new.id);
            }
            if !old.asks_as(new) {
                self.add_case(scenario, CaseChange::Input, &new.id);
                let name = &format!("case {}", new.id);
                let case = Owner { scenario, name, variant: None, tool: None };
                self.add_diffs(case, own_tools(old), own_tools(new));
            }
        }
    }

    /// Notes the cases of `row` that `other` lacks.
    pub fn add_unshared(&mut self, change: CaseChange, row: &Row<'_>, other: &Row<'_>) {
        for (id, trials) in &row.cases {
            let twin = other.cases.get(id);
            if twin.is_none() {
                self.add_case(row.scenario, change, id);
            }
            let still_required = twin.is_some_and(|twin| twin.case.required);
            if change == CaseChange::Removed && trials.case.required && !still_required {
                self.add_case(row.scenario, CaseChange::NoLongerRequired, id);
            }
        }
    }

    fn add_case(&mut self, scenario: &str, change: CaseChange, id: &str) {
        let cases = self.cases.entry(scenario.to_owned()).or_default();
        cases.entry(change).or_default().insert(id.to_owned());
    }

    fn add_conditions(&mut self, lead: &str, old: Parts, new: Parts) {
        for (what, old, new) in differing(&old, &new) {
            let [old, new] = [old, new].map(|value| value.unwrap_or("unset"));
            self.conditions.insert(format!("{lead}{what} changed from {old} to {new}"));
        }
    }

    fn add_diffs(&mut self, owner: Owner<'_>, old: Parts, new: Parts) {
        for (part, old, new) in differing(&old, &new) {
            let note = match (old, new) {
                (None, _) => " (added)",
                (_, None) => " (removed)",
                _ => "",
            };
            self.diffs.insert(Diff {
                scenario: owner.scenario.to_owned(),
                variant: owner.variant.cloned(),
                tool: owner.tool.cloned(),
                subject: format!("{}: {part}{note}", owner.name),
                lines: diff(old, new),
            });
        }
    }
}

/// What a [`Diff`] is about.
struct Owner<'a> {
    scenario: &'a str,
    name: &'a str,
    variant: Option<&'a String>,
    tool: Option<&'a String>,
}

/// Named pieces of text, to be compared by name.
type Parts = IndexMap<String, String>;

fn parts<const N: usize>(known: [(&str, Option<String>); N]) -> Parts {
    known.into_iter().filter_map(|(name, text)| Some((name.to_owned(), text?))).collect()
}

fn differing<'a>(
    old: &'a Parts,
    new: &'a Parts,
) -> impl Iterator<Item = (&'a str, Option<&'a str>, Option<&'a str>)> {
    let names = new.keys().chain(old.keys().filter(|name| !new.contains_key(*name)));
    let text = |parts: &'a Parts, name: &str| parts.get(name).map(String::as_str);
    names
        .map(move |name| (name.as_str(), text(old, name), text(new, name)))
        .filter(|(_, old, new)| old != new)
}

fn model(row: &Row<'_>) -> Parts {
    let model = row.model;
    let backend = match model.backend_version.as_str() {
        "" => word(model.backend),
        version => format!("{version} ({})", word(model.backend)),
    };
    let mut parts = parts([
        ("the digest", model.digest.clone()),
        ("the backend", Some(backend)),
        ("the context", model.context.map(word)),
    ]);
    let options = row.settings.options.iter().chain(&model.options);
    parts.extend(options.map(|(key, value)| (format!("the option {key}"), word(value))));
    parts
}

fn settings(row: &Row<'_>) -> Parts {
    let settings = row.settings;
    let header = row.entries().next().map(|entry| &entry.run.header);
    parts([
        ("--repeats", Some(word(settings.repeats))),
        ("--temperature", Some(settings.temperature.to_string())),
        ("--seed", Some(word(settings.seed))),
        ("--think", Some(word(settings.think))),
        ("--context", settings.context.map(word)),
        ("--max-tokens", settings.max_tokens.map(word)),
        ("--timeout", Some(humantime::format_duration(settings.timeout).to_string())),
        ("--jobs", Some(word(settings.jobs))),
        ("callgauge's version", header.map(|header| header.callgauge.clone())),
    ])
}

fn shown(variant: &VariantRecord) -> Parts {
    parts([
        ("system prompt", variant.system.clone()),
        ("shots", variant.shots_as_text()),
        ("thinking", Some(word(variant.think))),
        ("sanitizing", Some(word(if variant.sanitize { "on" } else { "off" }))),
    ])
}

fn tool(variant: &VariantRecord, name: &str) -> Parts {
    let tool = variant.tools.iter().find(|tool| tool.name == name);
    parts([
        (&format!("description of {name}"), tool.map(|tool| tool.description.clone())),
        (&format!("schema of {name}"), tool.map(|tool| format!("{:#}", tool.parameters))),
        (
            &format!("fixed arguments of {name}"),
            variant.fixed.get(name).map(|it| format!("{:#}", serde_json::json!(it))),
        ),
    ])
}

/// The names of the tools that `other` has too, one a line.
fn common_tools(variant: &VariantRecord, other: &VariantRecord) -> String {
    let names = variant.tools.iter().map(|tool| tool.name.as_str());
    let common = names.filter(|name| other.tools.iter().any(|tool| tool.name == *name));
    common.collect::<Vec<_>>().join("\n")
}

fn own_tools(case: &CaseRecord) -> Parts {
    let input = case.read_input();
    parts([("its own tools", input.get("tools").map(|tools| format!("{tools:#}")))])
}

/// A value as it is spelt in a run file, without quotes.
fn word(value: impl Serialize) -> String {
    match serde_json::to_value(value).unwrap_or_default() {
        Value::String(text) => text,
        other => other.to_string(),
    }
}
