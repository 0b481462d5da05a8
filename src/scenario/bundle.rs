//! The entry of a bundled tool set, and the keys that only such an entry has.

use std::path::PathBuf;

use anyhow::Result;

use super::lenient::Flag;
use super::source::Place;
use super::variables::Expander;
use super::wire;
use crate::model::ModelName;
use crate::tools::Bundle;
use crate::tools::fixture::Original;
use crate::{server, text};

/// What `callgauge serve SET` reads from its environment.
const VARIABLES: [(&str, &[&str]); 3] = [
    ("conference", &["OFFLINE_MODE", "CALLGAUGE_WEATHER_URL"]),
    ("web", &["OFFLINE_MODE", "OLLAMA_API_KEY", "CALLGAUGE_WEB_URL", "CALLGAUGE_WEB_KEY"]),
    ("assistant", &["OLLAMA_HOST", "OLLAMA_API_KEY"]),
];

pub fn check_keys(entry: &wire::Server, place: &Place) -> Result<()> {
    for (key, is_given, set) in [
        ("fixture", entry.fixture.is_some(), "workspace"),
        ("allow_key_files", entry.allow_key_files.is_some(), "workspace"),
        ("allow_write", entry.allow_write.is_some(), "workspace"),
        ("allow_shell", entry.allow_shell.is_some(), "workspace"),
        ("model", entry.model.is_some(), "assistant"),
    ] {
        if is_given && entry.bundled.as_deref() != Some(set) {
            return Err(place.key(key).key_error(format_args!("`{key}` is for `bundled: {set}`")));
        }
    }
    Ok(())
}

pub fn read(set: &str, entry: &wire::Server, expander: &Expander<'_>) -> Result<Bundle> {
    let place = expander.place;
    if !server::SETS.contains(&set) {
        let hint = text::suggest(set, server::SETS.iter().copied());
        return Err(place
            .key("bundled")
            .error(format_args!("no tool set `{set}` is bundled; {hint}")));
    }
    let model = entry.model.as_ref().map(|name| expander.expand(name, "model")).transpose()?;
    if let Some(Err(why)) = model.as_ref().map(|name| name.parse::<ModelName>()) {
        return Err(place.key("model").error(why));
    }
    let is_on = |flag: &Option<Flag>| flag.as_ref().is_some_and(|flag| flag.0);
    Ok(Bundle {
        set: set.to_owned(),
        live: is_on(&entry.live),
        root: (set == "workspace").then(PathBuf::new),
        allow_key_files: is_on(&entry.allow_key_files),
        allow_write: is_on(&entry.allow_write),
        allow_shell: is_on(&entry.allow_shell),
        model,
    })
}

pub fn own_fixture(entry: &wire::Server, expander: &Expander<'_>) -> Result<Option<Original>> {
    Ok(match &entry.fixture {
        Some(path) => Some(Original::Folder(expander.existing_folder(path, "fixture")?)),
        None => (entry.bundled.as_deref() == Some("workspace")).then_some(Original::Sample),
    })
}

/// Those of the set's variables that are set. Its keys become secrets.
pub fn variables(set: &str, expander: &Expander<'_>) -> Vec<(String, String)> {
    let names = VARIABLES.iter().filter(|(name, _)| *name == set).flat_map(|(_, names)| *names);
    let found: Vec<_> =
        names.filter_map(|&name| Some((name.to_owned(), std::env::var(name).ok()?))).collect();
    for (name, value) in &found {
        if name.ends_with("_KEY") {
            expander.secrets.add(value);
        }
    }
    found
}
