//! Reads and validates scenarios. Start from [`load`]; a [`Catalog`] then resolves a scenario's
//! variants against its servers' tools.

mod bundle;
mod case;
mod catalog;
mod client_file;
mod conceal;
mod edit;
mod entries;
mod expect;
mod file;
mod find;
mod fixture;
mod grading;
mod lenient;
mod matcher;

mod messages;
mod observe;
mod opening;
mod outline;
mod parameters;
mod present;
mod root;
mod servers;
mod skipped;
mod source;
mod step;
mod variables;
mod variant;
mod wire;
pub mod writing;
mod yaml;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use indexmap::IndexMap;
use serde_json::Value;

pub use case::{Case, Spelling};
pub use catalog::Catalog;
pub use conceal::Variables;
pub use entries::Entries;
pub use file::ScenarioFile;
pub use find::{bundled, load, load_single};

pub use fixture::is_script;
pub use matcher::stored_matcher;
pub use observe::{Probe, Reads};
pub use opening::Instructions;
pub use parameters::why_unmet;
pub use present::flattened;
pub use servers::ServerEntry;
pub use source::{Place, Source};
pub use variant::{Pattern, Variant};

use crate::agent::Masks;
use crate::sanitize::Sanitizer;
use crate::tools::{Fixture, Secrets};
use crate::{hash, text};
use grading::Grading;

const MAX_CASES: usize = 200_000;

#[derive(Clone)]
pub struct Scenario {
    pub name: String,
    /// The root of its file.
    pub place: Place,
    pub servers: Vec<servers::ServerEntry>,
    /// From the server entries.
    pub secrets: Secrets,
    /// Empty where only cases have one.
    pub fixture: Option<Fixture>,
    pub probes: IndexMap<String, Probe>,
    /// From `ignore`.
    pub masks: Masks,
    pub grading: Grading,
    /// Whether arguments are checked against the server's schema, where no case says.
    pub validate: bool,
    pub tools: variant::Patches,
    /// The first is the reference.
    pub variants: Vec<Variant>,
    pub cases: Vec<Case>,
    /// By the case's id, for the header of a run file alone.
    pub spellings: Arc<HashMap<String, Spelling>>,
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

        let secrets = Secrets::of_process().clone();
        let grading = written.grading.unwrap_or_default();
        grading::check_settings(grading, &value, &place)?;
        let has_own = |case: &Value| !case["fixture"].is_null();
        let has_fixture = written.fixture.is_some()
            || cases.as_ref().unwrap_or(&written.cases.0).iter().any(has_own);
        let mut servers = servers::read(written.servers, &place.key("servers"), has_fixture)?;
        if let Some(fixture) = &written.fixture {
            // Runs on other fixtures are not merged, as for other servers.
            let users = servers.iter_mut().filter(|entry| entry.config.uses_fixture);
            users.for_each(|entry| {
                entry.stored =
                    serde_json::json!({"entry": entry.stored, "fixture": hash::hex(fixture)})
            });
        }
        let layers = fixture::of_scenario(written.fixture, &mut servers, &place)?;
        let fixture = (has_fixture || !layers.is_empty()).then_some(Fixture(layers));
        let probes = observe::probes(written.observe, &place.key("observe"), fixture.is_some())?;
        let defaults = case::Defaults {
            probes: probes.keys().cloned().collect(),
            observed: hash::hex(&(&value["observe"], &value["ignore"])),
            grading,
            max_turns: case::check_turns(written.max_turns, &place)?,
            validate: written.validate.is_none_or(|flag| flag.0),
        };
        let mut spellings = HashMap::new();
        secrets.note_public(|| {
            let keys = value.as_object().into_iter().flatten().filter(|(key, _)| *key != "servers");
            let values = keys.map(|(_, value)| value).chain(cases.iter().flatten());
            values.map(Value::to_string).chain([stem.clone()]).collect()
        });
        Ok(Self {
            name: written.name.map(|name| name.0).filter(|name| !name.is_empty()).unwrap_or(stem),
            servers,
            secrets,
            fixture,
            probes,
            masks: observe::masks(&lenient::strings(written.ignore), &place.key("ignore"))?,
            grading,
            validate: defaults.validate,
            tools: variant::patches(written.tools, &place),
            variants: variant::read(written.variants, &place, written.system.map(|text| text.0))?,
            cases: read_cases(
                cases.unwrap_or(written.cases.0),
                &place.key("cases"),
                &defaults,
                &mut spellings,
            )?,
            spellings: Arc::new(spellings),
            sanitizer: read_sanitizer(
                written.sanitizer.unwrap_or_default(),
                &place.key("sanitizer"),
            )?,
            allowed_lints: written.lint.unwrap_or_default().allow.strings(),
            place,
        })
    }

    /// Servers alone, with their tools as they are and no case.
    fn of_servers(servers: Vec<ServerEntry>) -> Result<Self> {
        let place = Place::root(Source::new("", None, ""));
        Ok(Self {
            name: String::new(),
            servers,
            secrets: Secrets::of_process().clone(),
            fixture: None,
            probes: IndexMap::new(),
            masks: Masks::default(),
            grading: Grading::default(),
            validate: true,
            tools: variant::Patches::new(),
            variants: variant::read(None, &place, None)?,
            cases: Vec::new(),
            spellings: Arc::default(),
            sanitizer: Sanitizer::standard(),
            allowed_lints: Vec::new(),
            place,
        })
    }

    /// The variant of that name, or the only one.
    pub fn variant(&self, name: Option<&str>) -> Result<&Variant> {
        let names = || self.variants.iter().map(|variant| variant.name.as_str());
        match (name, &self.variants[..]) {
            (None, [only]) => Ok(only),
            (None, _) => bail!("choose a --variant: {}", Vec::from_iter(names()).join(", ")),
            (Some(name), all) => {
                (all.iter().find(|variant| variant.name == name)).ok_or_else(|| {
                    anyhow!("there is no variant `{name}`; {}", text::suggest(name, names()))
                })
            }
        }
    }

    /// The description, and the `examples`, `does_not` and `omit`, that are written for a tool in `variant`.
    pub fn wording(&self, variant: &Variant, tool: &str) -> (Option<String>, [Vec<String>; 3]) {
        let mut patches = self.tools.clone();
        variant::overlay(&mut patches, &variant.tools);
        let written = patches.swap_remove(tool).map(|patch| patch.tool).unwrap_or_default();
        let lists = [written.examples, written.does_not, written.omit]
            .map(|list| list.unwrap_or_default().strings());
        (written.description.map(|text| text.0), lists)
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

fn read_cases(
    values: Vec<Value>,
    place: &Place,
    defaults: &case::Defaults,
    spellings: &mut HashMap<String, Spelling>,
) -> Result<Vec<Case>> {
    if values.is_empty() {
        return Err(place.key_error("there is no case"));
    }
    if values.len() > MAX_CASES {
        return Err(place
            .key_error(format_args!("{} cases are over the limit of {MAX_CASES}", values.len())));
    }
    let (mut matchers, mut cases) =
        (matcher::Matchers::default(), Vec::with_capacity(values.len()));
    for (at, value) in values.into_iter().enumerate() {
        let (case, spelling) = Case::read(value, place.index(at), defaults, &mut matchers)?;
        if spellings.insert(case.id.clone(), spelling).is_some() {
            let first = cases.iter().position(|first: &Case| first.id == case.id);
            let (id, line) = (&case.id, place.index(first.unwrap_or_default()).line());
            let why = format!("duplicate id `{id}`; the first is on line {line}");
            return Err(case.place.key("id").error(why));
        }
        cases.push(case);
    }
    Ok(cases)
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
