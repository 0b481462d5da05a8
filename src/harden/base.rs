//! The variant that the search starts from, and how edits are written over it.

use std::collections::HashSet;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use regex::{Captures, Regex};
use serde_json::{Map, Value, json};

use super::edit::{Change, Edit};
use crate::model::Role;
use crate::runner::OpenScenario;
use crate::scenario::{Scenario, Variant};
use crate::text::pattern;
use crate::tools::{Secrets, Toolbox};
use crate::words::name_words;

static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\w-]+"));

pub struct Base {
    pub variant: Variant,
    pub toolbox: Toolbox,
    /// For the new variant; one that the scenario does not have.
    pub new_name: String,
    /// The names that any tool of the scenario has.
    pub taken: HashSet<String>,
    pub kept_names: HashSet<String>,
    wordings: IndexMap<String, Wording>,
    /// The servers' own.
    instructions: Option<String>,
}

#[derive(Clone, PartialEq)]
struct Wording {
    own: String,
    lines: Vec<String>,
    examples: Vec<String>,
    does_not: Vec<String>,
    parameters: Option<Value>,
    fixed: Map<String, Value>,
    omit: Vec<String>,
}

/// A name that is a plain word may well be meant as one.
fn is_a_mention(name: &str) -> bool {
    name_words(name).len() > 1
}

/// Under another name a tool would lose what the scenario lays over it, and a text that names it
/// would be wrong.
fn kept_names(scenario: &Scenario, variant: &Variant, toolbox: &Toolbox) -> HashSet<String> {
    let messages = scenario.cases.iter().flat_map(|case| case.opening(None, 0));
    let mut texts =
        Vec::from_iter(messages.filter(|it| it.role == Role::System).map(|it| it.content));
    texts.extend(variant.system.clone());
    let mut kept = HashSet::from_iter(variant.tools.keys().cloned());
    kept.extend(scenario.cases.iter().flat_map(|case| case.tools.keys().cloned()));
    for (spec, route) in toolbox.routes() {
        texts.extend([spec.description.clone(), spec.parameters.to_string()]);
        let is_a_plain_mock =
            route.tool.server().is_none() && route.rename.is_none() && route.flattened.is_none();
        if scenario.tools.contains_key(&spec.name) && !is_a_plain_mock {
            kept.insert(spec.name.clone());
        }
    }
    let named = texts.iter().flat_map(|text| NAME.find_iter(text)).map(|it| it.as_str());
    kept.extend(named.filter(|name| is_a_mention(name)).map(str::to_owned));
    kept
}

impl Wording {
    /// Other edits speak of tools by their old names.
    fn with_names(mut self, names: &IndexMap<String, String>) -> Self {
        let new = |found: &Captures<'_>| {
            let new = names.get(&found[0]).filter(|_| is_a_mention(&found[0]));
            new.map_or(&found[0], String::as_str).to_owned()
        };
        for text in [&mut self.own].into_iter().chain(&mut self.lines).chain(&mut self.does_not) {
            *text = NAME.replace_all(text, new).into_owned();
        }
        self
    }
}

impl Base {
    pub fn new(open: &OpenScenario, variant: Variant, new_name: String) -> Result<Self> {
        let name = &variant.name;
        ensure!(
            variant.strip.is_empty(),
            "`{name}` has `strip`, which would undo the edits; start --from another variant"
        );
        let toolbox = open.catalog.toolbox(&variant, None)?;
        ensure!(
            !toolbox.specs().is_empty(),
            "`{name}` has no tool that all cases share, so there is nothing to describe better"
        );

        let wordings = toolbox.routes().map(|(spec, route)| {
            let (own, [examples, does_not, omit]) = open.scenario.wording(&variant, &spec.name);
            let own = own.unwrap_or_else(|| route.tool.description.clone());
            let wording = Wording {
                own,
                lines: Vec::new(),
                examples,
                does_not,
                parameters: None,
                fixed: route.fixed.clone(),
                omit,
            };
            (spec.name.clone(), wording)
        });
        let instructions = open.instructions.clone();
        let of_cases = open.scenario.cases.iter().flat_map(|case| case.tools.keys());
        let written = of_cases.chain(variant.tools.keys()).chain(open.scenario.tools.keys());
        let taken = open.catalog.known_names().map(str::to_owned).chain(written.cloned()).collect();
        let kept_names = kept_names(&open.scenario, &variant, &toolbox);
        Ok(Self {
            wordings: wordings.collect(),
            taken,
            kept_names,
            variant,
            toolbox,
            new_name,
            instructions,
        })
    }

    /// Whether the starting variant describes the tool as `served` does, and no more.
    pub fn has_the_servers_words(&self, shown: &str, served: &str) -> bool {
        self.wordings[shown].own.trim() == served
    }

    /// The keys of the new variant. What is measured and what is written both come from this,
    /// so it has no secret that the file would lose.
    pub fn written<'a>(&'a self, edits: &'a [Edit]) -> Value {
        let mut flattened = IndexMap::new();
        let mut edited: IndexMap<&str, Wording> = IndexMap::new();
        for (tool, change) in edits.iter().flat_map(|edit| &edit.changes) {
            let wording = edited.entry(tool).or_insert_with(|| self.wordings[tool].clone());
            match change.clone() {
                Change::Say(line) => wording.lines.push(line),
                Change::Rewrite(words) | Change::Shorten(words) => wording.own = words,
                Change::Example(example) => wording.examples.push(example),
                Change::DoesNot(limit) => wording.does_not.push(limit),
                Change::Parameters(schema) => wording.parameters = Some(schema),
                Change::Fix(name, value) => _ = wording.fixed.insert(name, value),
                Change::Omit(name) => wording.omit.push(name),
                Change::Flatten(name) => _ = flattened.insert(tool.as_str(), name),
                Change::Rename(_) => {}
            }
        }
        let names = Edit::names(edits);
        if !names.is_empty() {
            // Renamed tools are shown in the order that they are written in.
            let reworded = |(tool, old): (&'a String, &Wording)| {
                let wording = edited.get(&**tool).unwrap_or(old).clone().with_names(&names);
                (edited.contains_key(&**tool) || wording != *old).then_some((&**tool, wording))
            };
            edited = self.wordings.iter().filter_map(reworded).collect();
        }
        let written = |(tool, wording): (&str, Wording)| {
            let description = format!("{}\n{}", wording.own.trim(), wording.lines.join("\n"));
            let (old, mut keys) = (&self.wordings[tool], json!({}));
            if description.trim() != old.own.trim() {
                keys["description"] = description.trim().into();
            }
            for (key, list) in [
                ("examples", wording.examples),
                ("does_not", wording.does_not),
                ("omit", wording.omit),
            ] {
                if !list.is_empty() {
                    keys[key] = list.into();
                }
            }
            if wording.fixed != old.fixed {
                keys["fixed"] = wording.fixed.into();
            }
            if let Some(name) = flattened.get(tool) {
                keys["flatten"] = name.as_str().into();
            }
            if let Some(schema) = wording.parameters {
                keys["parameters"] = schema;
            }
            let Some(new) = names.get(tool) else { return vec![(tool.to_owned(), keys)] };
            keys["calls"] = tool.into();
            vec![(tool.to_owned(), json!({"hidden": true})), (new.clone(), keys)]
        };
        let mut variant = json!({"extends": self.variant.name, "tools": Map::from_iter(edited.into_iter().flat_map(written))});
        let shots = Vec::from_iter(edits.iter().flat_map(|edit| &edit.shots));
        if !shots.is_empty() {
            variant["shots"] = json!(shots);
        }
        let lines = edits.iter().filter_map(|edit| edit.system);
        if lines.clone().next().is_some() {
            let own = self.variant.own_system().map(str::trim);
            variant["system"] = Vec::from_iter(own.into_iter().chain(lines)).join("\n").into();
        }
        Secrets::of_process().redact_json(&mut variant);
        variant
    }

    pub fn edited(&self, edits: &[Edit]) -> Result<Variant> {
        let mut variant = self.variant.extended(&self.new_name, &self.written(edits))?;
        variant.instruct(self.instructions.as_deref());
        Ok(variant)
    }
}
