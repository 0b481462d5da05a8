//! Turns names into scenarios: a file, a folder of them, or one that is bundled.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};

use super::{Scenario, Source};
use crate::text;

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// The name and the text of each bundled scenario.
pub fn bundled() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUNDLED.files().filter_map(|file| {
        Some((file.path().to_str()?.strip_suffix(".yaml")?, file.contents_utf8()?))
    })
}

pub fn load(names: &[PathBuf]) -> Result<Vec<Scenario>> {
    let mut scenarios: Vec<Scenario> = Vec::new();
    for name in names {
        for scenario in load_one(name)? {
            if let Some(first) = scenarios.iter().find(|other| other.name == scenario.name) {
                let (first, second) = (&first.place.source.name, &scenario.place.source.name);
                bail!(
                    "{first} and {second} are both named `{}`; give one another `name:`",
                    scenario.name
                );
            }
            scenarios.push(scenario);
        }
    }
    Ok(scenarios)
}

/// A file or a bundled name, or a folder that holds just one.
pub fn load_single(name: &Path) -> Result<Scenario> {
    match <[Scenario; 1]>::try_from(load_one(name)?) {
        Ok([only]) => Ok(only),
        Err(all) => bail!("{} holds {} scenarios; name one file", name.display(), all.len()),
    }
}

fn load_one(name: &Path) -> Result<Vec<Scenario>> {
    let files = if name.is_dir() { yaml_files(name)? } else { Vec::new() };
    if !files.is_empty() {
        return load_folder(&files);
    }
    if name.exists() && !name.is_dir() {
        return Ok(vec![Scenario::read(Source::read(name)?)?]);
    }
    match bundled().find(|(bundled, _)| name == Path::new(bundled)) {
        Some((name, text)) => Ok(vec![Scenario::read(Source::new(name, None, text))?]),
        None if name.is_dir() => bail!("the folder {} holds no .yaml file", name.display()),
        None => {
            let name = name.display().to_string();
            let with_ending = format!("{name}.yaml");
            let known = bundled()
                .map(|(name, _)| name)
                .chain(Path::new(&with_ending).exists().then_some(with_ending.as_str()));
            bail!(
                "`{name}` is no file, folder or bundled scenario; {}",
                text::suggest(&name, known)
            )
        }
    }
}

fn yaml_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if !name.starts_with('.') && (name.ends_with(".yaml") || name.ends_with(".yml")) {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

/// A file that only holds another's variants is no scenario, and no error.
fn load_folder(files: &[PathBuf]) -> Result<Vec<Scenario>> {
    let loaded: Vec<_> =
        files.iter().map(|file| Source::read(file).and_then(Scenario::read)).collect();
    let used: Vec<PathBuf> = loaded
        .iter()
        .flatten()
        .flat_map(Scenario::files)
        .filter_map(|file| file.canonicalize().ok())
        .collect();
    let is_used = |file: &PathBuf| file.canonicalize().is_ok_and(|file| used.contains(&file));
    files
        .iter()
        .zip(loaded)
        .filter(|(file, result)| result.is_ok() || !is_used(file))
        .map(|(_, result)| result)
        .collect()
}
