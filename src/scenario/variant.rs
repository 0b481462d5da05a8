//! Variants: reading them, `extends`, and the patterns that `strip` takes out.

use std::collections::BTreeSet;

use anyhow::Result;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::opening::{Instructions, Shot};
use super::source::{Place, Source};
use super::wire;
use super::yaml::{self, typed};
use crate::model::Think;
use crate::text;

#[derive(Clone, Debug)]
pub struct Variant {
    pub name: String,
    pub place: Place,
    /// With its instructions, once the scenario is open.
    pub system: Option<String>,
    pub(super) own_system: Option<String>,
    pub instructions: Instructions,
    pub shots: Vec<Shot>,
    pub think: Option<Think>,
    pub sanitize: bool,
    /// It runs only when it is named.
    pub on_request: bool,
    pub strip: BTreeSet<Pattern>,
    pub tools: Patches,
    /// The variant that `--ablate` derived this one from, and what it took out.
    pub ablation: Option<(String, Pattern)>,
}

/// What is said about tools in one place, by the name that the model is shown.
pub type Patches = IndexMap<String, Patch>;

#[derive(Clone, Debug)]
pub struct Patch {
    pub place: Place,
    pub tool: wire::Tool,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    /// A tool's `examples` list, and `examples` in its schema.
    Examples,
    /// `pattern`, `enum`, bounds, `required` and the like in its schema.
    Constraints,
    /// Its `does_not` list.
    Negatives,
}

impl std::fmt::Display for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

impl Pattern {
    pub const ALL: [Self; 3] = [Self::Examples, Self::Constraints, Self::Negatives];

    pub fn keywords(self) -> &'static [&'static str] {
        match self {
            Self::Examples => &["examples", "example"],
            Self::Negatives => &[],
            Self::Constraints => &[
                "pattern",
                "format",
                "enum",
                "const",
                "required",
                "minimum",
                "maximum",
                "exclusiveMinimum",
                "exclusiveMaximum",
                "multipleOf",
                "minLength",
                "maxLength",
                "minItems",
                "maxItems",
                "uniqueItems",
                "minProperties",
                "maxProperties",
            ],
        }
    }

    /// Walks only where schemas stand, since a parameter may itself be called `pattern`.
    pub fn strip_from(self, schema: &mut Value) {
        let Some(keywords) = schema.as_object_mut() else { return };
        keywords.retain(|keyword, value| {
            let closes =
                self == Self::Constraints && keyword == "additionalProperties" && *value == false;
            !closes && !self.keywords().contains(&keyword.as_str())
        });
        for (keyword, value) in keywords {
            match (keyword.as_str(), value) {
                ("properties" | "$defs" | "definitions", Value::Object(named)) => {
                    named.values_mut().for_each(|schema| self.strip_from(schema));
                }
                ("anyOf" | "oneOf" | "allOf" | "prefixItems" | "items", Value::Array(parts)) => {
                    parts.iter_mut().for_each(|schema| self.strip_from(schema));
                }
                ("items" | "additionalProperties", schema) => self.strip_from(schema),
                _ => {}
            }
        }
    }
}

/// `owner` is the place that has the key `tools`.
pub fn patches(tools: Option<IndexMap<String, wire::Tool>>, owner: &Place) -> Patches {
    let patch = |(name, tool): (String, _)| {
        (name.clone(), Patch { place: owner.key("tools").key(&name), tool })
    };
    tools.into_iter().flatten().map(patch).collect()
}

/// Lays `over` on `base`, tool by tool and key by key.
pub fn overlay(base: &mut Patches, over: &Patches) {
    for (name, patch) in over {
        let (old, new) =
            (base.get(name).map(|old| old.tool.clone()).unwrap_or_default(), patch.tool.clone());
        let tool = wire::Tool {
            description: new.description.or(old.description),
            parameters: new.parameters.or(old.parameters),
            examples: new.examples.or(old.examples),
            does_not: new.does_not.or(old.does_not),
            hidden: new.hidden.or(old.hidden),
            calls: new.calls.or(old.calls),
            rename: new.rename.or(old.rename),
            fixed: [old.fixed, new.fixed]
                .into_iter()
                .flatten()
                .reduce(|old, new| old.into_iter().chain(new).collect()),
            omit: new.omit.or(old.omit),
            flatten: new.flatten.or(old.flatten),
            returns: new.returns.or(old.returns),
        };
        base.insert(name.clone(), Patch { place: patch.place.clone(), tool });
    }
}

type Written = IndexMap<String, Option<wire::Variant>>;

/// `scenario` is the root of the file that has the key `variants`.
pub fn read(
    value: Option<Value>,
    scenario: &Place,
    system: Option<String>,
) -> Result<Vec<Variant>> {
    let plain = Variant {
        name: "current".to_owned(),
        place: scenario.clone(),
        own_system: system.clone(),
        system,
        instructions: Instructions::None,
        shots: Vec::new(),
        think: None,
        sanitize: false,
        on_request: false,
        strip: BTreeSet::new(),
        tools: Patches::new(),
        ablation: None,
    };
    let place = scenario.key("variants");
    let (value, place) = match value {
        None => return Ok(vec![plain]),
        Some(Value::String(path)) => from_file(&path, &place)?,
        Some(value) => (value, place),
    };
    let written: Written = typed(&value, &place)?;
    if written.is_empty() {
        return Err(place
            .key_error("there is no variant; leave `variants` out to test the tools as they are"));
    }
    written.keys().map(|name| resolve(name, &written, &place, &plain)).collect()
}

/// The file holds the variants themselves, or has them under `variants`, as a scenario does.
pub fn from_file(path: &str, named_at: &Place) -> Result<(Value, Place)> {
    let source = Source::read(&named_at.source.folder().join(path))
        .map_err(|error| named_at.error(format_args!("{error:#}")))?;
    let mut value = yaml::parse(&source)?;
    let root = Place::root(source);
    if let Some(inner) = value.get_mut("variants") {
        return Ok((inner.take(), root.key("variants")));
    }
    super::drop_anchor_keys(&mut value);
    Ok((value, root))
}

fn resolve(name: &str, written: &Written, place: &Place, plain: &Variant) -> Result<Variant> {
    let mut line = vec![name];
    while let Some(child) = line.last().copied()
        && let Some(parent) = written[child].as_ref().and_then(|variant| variant.extends.as_ref())
    {
        let (parent, at) = (parent.0.as_str(), place.key(child).key("extends"));
        if !written.contains_key(parent) {
            let hint = text::suggest(parent, written.keys().map(String::as_str));
            return Err(at.error(format_args!("there is no variant `{parent}`; {hint}")));
        }
        if line.contains(&parent) {
            return Err(at.error(format_args!(
                "`extends` goes in a circle: {} → {parent}",
                line.join(" → ")
            )));
        }
        line.push(parent);
    }
    let mut variant = Variant { name: name.to_owned(), place: place.key(name), ..plain.clone() };
    for (ancestor, layer) in
        line.into_iter().rev().filter_map(|name| Some((name, written[name].as_ref()?)))
    {
        variant.system = layer.system.clone().map(|text| text.0).or(variant.system);
        let at = place.key(ancestor);
        if let Some(written) = &layer.instructions {
            variant.instructions = Instructions::read(written, &at.key("instructions"))?;
        }
        if let Some(shots) = &layer.shots {
            let shot = |(number, written): (usize, &wire::Shot)| Shot {
                place: at.key("shots").index(number),
                written: written.clone(),
            };
            variant.shots = shots.0.iter().enumerate().map(shot).collect();
        }
        variant.think = layer.think.map(|think| think.0).or(variant.think);
        variant.sanitize = layer.sanitize.map_or(variant.sanitize, |flag| flag.0);
        variant.strip.extend(layer.strip.iter().flat_map(|list| &list.0));
        overlay(&mut variant.tools, &patches(layer.tools.clone(), &at));
    }
    variant.on_request =
        written[name].as_ref().and_then(|own| own.on_request).is_some_and(|flag| flag.0);
    variant.system = variant.system.filter(|system| !system.trim().is_empty());
    variant.own_system.clone_from(&variant.system);
    Ok(variant)
}

impl Variant {
    /// A variant that `extends` this one with the `tools`, `shots` and `system` that are `written`.
    /// A new `system` has no instructions yet.
    pub fn extended(&self, name: &str, written: &Value) -> Result<Self> {
        let wire::Variant { tools, shots, system, .. } = typed(written, &self.place)?;
        let mut derived = Self { name: name.to_owned(), ..self.clone() };
        overlay(&mut derived.tools, &patches(tools, &self.place));
        if let Some(system) = system {
            derived.own_system = Some(system.0);
            derived.system.clone_from(&derived.own_system);
        }
        if let Some(shots) = shots {
            derived.shots = shots
                .0
                .into_iter()
                .map(|written| Shot { place: self.place.clone(), written })
                .collect();
        }
        Ok(derived)
    }

    pub fn without(&self, pattern: Pattern) -> Self {
        let mut derived = self.clone();
        derived.name = format!("{}-no-{pattern}", self.name);
        derived.strip.insert(pattern);
        derived.ablation = Some((self.name.clone(), pattern));
        derived
    }
}
