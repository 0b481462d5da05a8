//! Reads and validates scenarios. Start from [`load`]; a [`Catalog`] then resolves a scenario's
//! variants against its servers' tools.

mod bundle;
mod case;
mod catalog;
mod edit;
mod entries;
mod file;
mod find;
mod grading;
mod lenient;
mod matcher;
mod outline;
mod references;
mod servers;
mod source;
mod variables;
mod variant;
mod wire;
pub mod writing;
mod yaml;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use serde_json::Value;

pub use case::Case;
pub use catalog::Catalog;
pub use entries::Entries;
pub use file::ScenarioFile;
pub use find::{bundled, load, load_single};
pub use references::{ReferenceError, fetch_references};
pub use servers::ServerEntry;
pub use source::{Place, Source};
pub use variant::{Pattern, Variant};

use crate::grade::Grading;
use crate::sanitize::Sanitizer;
use crate::text;
use crate::tools::Secrets;

const MAX_CASES: usize = 200_000;

#[derive(Clone)]
pub struct Scenario {
    pub name: String,
    /// The root of its file.
    pub place: Place,
    pub servers: Vec<servers::ServerEntry>,
    /// From the server entries.
    pub secrets: Secrets,
    pub grading: Grading,
    pub tools: variant::Patches,
    /// The first is the reference.
    pub variants: Vec<Variant>,
    pub cases: Vec<Case>,
    pub sanitizer: Sanitizer,
    /// The findings that `check` leaves out.
    pub allowed_lints: Vec<String>,
}

impl Scenario {
    /// Checks all that can be checked without its servers.
    pub fn read(source: Arc<Source>) -> Result<Self> {
        let mut value = yaml::parse(&source)?;
        drop_anchor_keys(&mut value);
        let stem =
            Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let place = Place::root(source);
        // Moved aside, since conversion would copy them all.
        let cases = value.get_mut("cases").and_then(Value::as_array_mut).map(std::mem::take);
        let written: wire::Scenario = yaml::typed(&value, &place)?;

        let secrets = Secrets::default();
        let grading = written.grading.unwrap_or_default();
        grading::check_settings(grading, &value, &place)?;
        let defaults = case::Defaults {
            grading,
            max_turns: case::check_turns(written.max_turns, &place)?,
            validate: written.validate.is_none_or(|flag| flag.0),
        };
        Ok(Self {
            name: written.name.map(|name| name.0).filter(|name| !name.is_empty()).unwrap_or(stem),
            servers: servers::read(written.servers, &place.key("servers"), &secrets)?,
            secrets,
            grading,
            tools: variant::patches(written.tools, &place),
            variants: variant::read(written.variants, &place, written.system.map(|text| text.0))?,
            cases: read_cases(cases.unwrap_or(written.cases.0), &place.key("cases"), &defaults)?,
            sanitizer: read_sanitizer(
                written.sanitizer.unwrap_or_default(),
                &place.key("sanitizer"),
            )?,
            allowed_lints: written.lint.unwrap_or_default().allow.strings(),
            place,
        })
    }

    /// The description, `examples` and `does_not` that are written for a tool in `variant`.
    pub fn wording(
        &self,
        variant: &Variant,
        tool: &str,
    ) -> (Option<String>, Vec<String>, Vec<String>) {
        let mut patches = self.tools.clone();
        variant::overlay(&mut patches, &variant.tools);
        let written = patches.swap_remove(tool).map(|patch| patch.tool).unwrap_or_default();
        let [examples, does_not] =
            [written.examples, written.does_not].map(|list| list.unwrap_or_default().strings());
        (written.description.map(|text| text.0), examples, does_not)
    }

    /// Its variants as a mapping, wherever they are written.
    pub fn written_variants(&self) -> Result<Value> {
        Ok(match yaml::parse(&self.place.source)?["variants"].take() {
            Value::Null => serde_json::json!({&self.variants[0].name: {}}),
            Value::String(path) => variant::from_file(&path, &self.place)?.0,
            written => written,
        })
    }

    /// The files that it was read from.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let places =
            std::iter::once(&self.place).chain(self.variants.first().map(|variant| &variant.place));
        places.filter_map(|place| place.source.path.as_deref())
    }
}

/// The JSON Schema of a scenario file. Draft 7 is the one that editors know best.
pub fn json_schema() -> Value {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    generator.into_root_schema_for::<wire::Scenario>().to_value()
}

fn drop_anchor_keys(root: &mut Value) {
    if let Some(keys) = root.as_object_mut() {
        keys.retain(|key, _| !key.starts_with("x-"));
    }
}

fn read_cases(values: Vec<Value>, place: &Place, defaults: &case::Defaults) -> Result<Vec<Case>> {
    if values.is_empty() {
        return Err(place.key_error("there is no case"));
    }
    if values.len() > MAX_CASES {
        return Err(place
            .key_error(format_args!("{} cases are over the limit of {MAX_CASES}", values.len())));
    }
    let (mut matchers, mut seen) = (matcher::Matchers::default(), HashMap::new());
    let read = |(at, value)| {
        let case = Case::read(value, place.index(at), defaults, &mut matchers)?;
        if let Some(first) = seen.insert(case.id.clone(), at) {
            let line = place.index(first).line();
            return Err(case
                .place
                .key("id")
                .error(format_args!("duplicate id `{}`; the first is on line {line}", case.id)));
        }
        Ok(case)
    };
    values.into_iter().enumerate().map(read).collect()
}

fn read_sanitizer(written: wire::Sanitizer, place: &Place) -> Result<Sanitizer> {
    let mut sanitizer = Sanitizer::standard();
    for (at, name) in written.disable.strings().iter().enumerate() {
        let hint = text::suggest(name, sanitizer.rule_names());
        let unknown = || {
            place.key("disable").index(at).error(format_args!("there is no rule `{name}`; {hint}"))
        };
        sanitizer = sanitizer.without_rule(name).ok_or_else(unknown)?;
    }
    for (name, pattern) in &written.rules {
        sanitizer = sanitizer
            .with_rule(name, pattern)
            .map_err(|error| matcher::bad_regex(&error, &place.key("rules").key(name)))?;
    }
    Ok(sanitizer)
}
