//! Reads `fixture`, of a scenario or of a case.

use std::path::{Component, Path};

use anyhow::Result;
use serde_json::{Value, json};

use super::servers::without_source_line;
use super::source::Place;
use super::variables::Expander;
use super::yaml::typed;
use super::{Case, Scenario, ServerEntry, wire};
use crate::tools::fixture::{Layer, Original, PROJECT};
use crate::tools::{Fixture, Launch};

pub fn layer(written: Value, place: &Place) -> Result<Layer> {
    let written = if written.is_string() { json!({"copy": written}) } else { written };
    let wire::Fixture { copy, files, setup } = typed(&written, place)?;
    let folder = place.source.full_folder();
    let expander = Expander::new(&folder, place, true);
    let copy = copy.map(|path| expander.existing_folder(&path.0, "copy")).transpose()?;
    let file = |(path, content): (String, Value)| {
        let place = place.key("files").key(&path);
        let text = match content {
            Value::String(text) => text,
            Value::Null => String::new(),
            Value::Array(_) | Value::Object(_) => format!("{content:#}\n"),
            _ => place.spelling().map_or_else(|| content.to_string(), str::to_owned),
        };
        Ok((inside(&path, &place)?.to_owned(), text))
    };
    Ok(Layer {
        copy: copy.map(Original::Folder),
        files: files.into_iter().flatten().map(file).collect::<Result<_>>()?,
        setup: setup.map(|written| expander.command(&written, "setup")).transpose()?,
        ..Layer::default()
    })
}

/// A path from the fixture's folder, which may also be written from /project.
pub fn inside<'a>(path: &'a str, place: &Place) -> Result<&'a str> {
    let rest = path.strip_prefix(PROJECT).filter(|rest| rest.is_empty() || rest.starts_with('/'));
    let rest = rest.map_or(path, |rest| rest.trim_start_matches('/'));
    if Path::new(rest)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
    {
        return Ok(rest);
    }
    Err(place.key_error(format_args!(
        "`{path}` is not inside the fixture; write a path such as docs/notes.txt"
    )))
}

/// The scenario's own fixture. A `workspace` server without one gets the sample, or the folder
/// that its entry names, as in the first format. Several then each get a folder of their own.
pub fn of_scenario(
    written: Option<Value>,
    servers: &mut [ServerEntry],
    place: &Place,
) -> Result<Vec<Layer>> {
    let mut workspaces =
        Vec::from_iter(servers.iter_mut().filter(|entry| entry.own_fixture.is_some()));
    if let Some(written) = written {
        if let Some(entry) = workspaces.iter().find(|it| it.own_fixture != Some(Original::Sample)) {
            let why = "the scenario has a `fixture`, which this server serves; delete this one";
            return Err(entry.place.key("fixture").key_error(why));
        }
        let layers = vec![layer(written, &place.key("fixture"))?];
        return keep_sources(&layers, servers).map(|()| layers);
    }
    let are_several = workspaces.len() > 1;
    let lift = |(at, entry): (usize, &mut &mut ServerEntry)| {
        let into = if are_several { at.to_string().into() } else { Path::new("").to_owned() };
        if let Launch::Bundled(bundle) = &mut entry.config.launch {
            bundle.root = Some(into.clone());
        }
        Layer { copy: entry.own_fixture.take(), into, ..Layer::default() }
    };
    Ok(workspaces.iter_mut().enumerate().map(lift).collect())
}

/// A server's own program, which may lie beside its data.
pub fn is_script(path: &Path) -> bool {
    const ENDINGS: [&str; 10] = ["py", "js", "mjs", "cjs", "ts", "sh", "rb", "php", "jar", "dll"];
    path.is_file() && path.extension().is_some_and(|end| ENDINGS.iter().any(|it| end == *it))
}

/// A server that was given the folder itself, and not its copy, would write to it.
fn keep_sources(layers: &[Layer], servers: &[ServerEntry]) -> Result<()> {
    let sources = Vec::from_iter(layers.iter().filter_map(|layer| match &layer.copy {
        Some(Original::Folder(folder)) => folder.canonicalize().ok(),
        _ => None,
    }));
    for ServerEntry { config, place, .. } in servers.iter().filter(|it| it.config.uses_fixture) {
        let Launch::Command { args, .. } = &config.launch else { continue };
        let words = args.iter().chain(config.env.iter().map(|(_, value)| value));
        let words =
            words.filter_map(|word| word.rsplit('=').next()).filter(|word| !word.is_empty());
        let mut paths = words.flat_map(|word| config.folder.join(word).canonicalize());
        if let Some(path) =
            paths.find(|it| sources.iter().any(|source| it.starts_with(source)) && !is_script(it))
        {
            return Err(without_source_line(place.key_error(format_args!(
                "this server is given {}, which the fixture is copied from and nothing restores; give it ${{FIXTURE}}",
                path.display()
            ))));
        }
    }
    Ok(())
}

impl Scenario {
    /// What a trial of `case` starts from; with `None`, that of any case without its own.
    pub fn fixture_of(&self, case: Option<&Case>) -> Fixture {
        let own = case.and_then(|case| case.fixture.as_deref());
        Fixture(self.fixture.iter().flat_map(|all| &all.0).chain(own).cloned().collect())
    }
}
