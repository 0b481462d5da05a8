//! The variant that the search starts from, and how edits are written over it.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::edit::{Change, Edit};
use super::mentions;
use crate::model::Role;
use crate::runner::OpenScenario;
use crate::scenario::{Scenario, Variant};
use crate::tools::{Secrets, Toolbox};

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

#[derive(Clone)]
struct Wording {
    own: String,
    lines: Vec<String>,
    examples: Vec<String>,
    does_not: Vec<String>,
    parameters: Option<Value>,
    fixed: Map<String, Value>,
    omit: Vec<String>,
}

/// The tools that the starting variant or a case lays something over.
fn patched<'a>(scenario: &'a Scenario, variant: &'a Variant) -> impl Iterator<Item = String> + 'a {
    let of_cases = scenario.cases.iter().flat_map(|case| case.tools.keys());
    of_cases.chain(variant.tools.keys()).cloned()
}

/// Under another name a tool would lose what the scenario lays over it, and a text that names it
/// would be wrong.
fn kept_names(scenario: &Scenario, variant: &Variant, toolbox: &Toolbox) -> HashSet<String> {
    let messages = scenario.cases.iter().flat_map(|case| case.opening(None, 0));
    let system = messages.filter(|it| it.role == Role::System).map(|it| it.content);
    let system = Vec::from_iter(system.chain(variant.system.clone()));
    let mut kept = HashSet::from_iter(patched(scenario, variant));
    kept.extend(system.iter().flat_map(|text| mentions::words(text)).map(str::to_owned));
    for (spec, route) in toolbox.routes() {
        for text in [&spec.description, &spec.parameters.to_string()] {
            kept.extend(mentions::names(text).map(str::to_owned));
        }
        let is_a_plain_mock =
            route.tool.server().is_none() && route.rename.is_none() && route.flattened.is_none();
        if scenario.tools.contains_key(&spec.name) && !is_a_plain_mock {
            kept.insert(spec.name.clone());
        }
    }
    kept
}

impl Wording {
    /// Other edits speak of tools by their old names.
    fn with_names(mut self, names: &IndexMap<String, String>) -> Self {
        for text in [&mut self.own].into_iter().chain(&mut self.lines).chain(&mut self.does_not) {
            *text = mentions::renamed(text, names);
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
        let written = patched(&open.scenario, &variant).chain(open.scenario.tools.keys().cloned());
        let taken = open.catalog.known_names().map(str::to_owned).chain(written).collect();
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
    pub fn written(&self, edits: &[Edit]) -> Value {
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
            edited.sort_by_cached_key(|tool, _| self.wordings.get_index_of(*tool));
        }
        let written = |(tool, wording): (&str, Wording)| {
            let wording = wording.with_names(&names);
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
