//! A candidate is a list of edits to the starting variant.

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use crate::runner::OpenScenario;
use crate::scenario::Variant;
use crate::tools::{Secrets, Toolbox};

const FEWEST_TOGETHER: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// A line more in the description.
    Say(String),
    /// Takes the place of the starting variant's own words.
    Rewrite(String),
    /// The same, with a part of them.
    Shorten(String),
    Example(String),
    DoesNot(String),
    Parameters(Value),
    Fix(String, Value),
    Omit(String),
    Flatten(String),
}

impl Change {
    pub fn is_a_loss(&self) -> bool {
        matches!(self, Self::Shorten(_) | Self::Fix(..) | Self::Omit(_) | Self::Flatten(_))
    }
}

/// Who is to apply the repair, and so what it may change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Reach {
    /// Descriptions alone, for a fixed API
    Wording,
    /// Also arguments: all that a server or `serve --scenario` can change
    Server,
    /// Also the system prompt, and worked examples as turns, which only an application can send
    App,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    /// What it is, for people. Edits of one kind to one tool share it.
    pub label: String,
    /// By the name that a tool is shown under.
    pub changes: Vec<(String, Change)>,
    pub shots: Vec<Value>,
    /// A line more in the system prompt.
    pub system: Option<&'static str>,
    /// The search cases that it is meant to mend, by position.
    pub aims_at: Vec<usize>,
    /// The search cases that it gives away. They count in no score from then on.
    pub quotes: Vec<usize>,
}

impl Edit {
    /// Edits of one kind to several tools, as one: each alone would cost as many trials to judge.
    pub fn together(label: &str, edits: impl Iterator<Item = Self>) -> Option<Self> {
        let edits = Vec::from_iter(edits);
        let mut all = Self { label: label.to_owned(), ..Self::default() };
        let is_several = edits.len() >= FEWEST_TOGETHER;
        for edit in edits {
            all.changes.extend(edit.changes);
            all.aims_at.extend(edit.aims_at);
            all.quotes.extend(edit.quotes);
        }
        is_several.then_some(all)
    }

    pub fn content(&self) -> (&[(String, Change)], &[Value], Option<&str>) {
        (&self.changes, &self.shots, self.system)
    }
}

/// The variant that the search starts from.
pub struct Base {
    pub variant: Variant,
    pub toolbox: Toolbox,
    /// For the new variant; one that the scenario does not have.
    pub new_name: String,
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
        Ok(Self { wordings: wordings.collect(), variant, toolbox, new_name, instructions })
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
            }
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
            (tool.to_owned(), keys)
        };
        let mut variant = json!({"extends": self.variant.name, "tools": Map::from_iter(edited.into_iter().map(written))});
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
