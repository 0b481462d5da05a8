//! The scenario that holds the winner.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::split::UNSEEN_TAG;
use super::{Base, Edit, Split};
use crate::scenario::{self, Catalog, Scenario, Source, writing};
use crate::starter::folder_of;

/// The keys of a server's entry whose meaning depends on the scenario's folder.
const PLACED: [&str; 6] = ["command", "config", "cwd", "fixture", "notes", "reset"];

/// Refuses a folder from which the scenario's relative paths would lead elsewhere.
pub fn check_place(scenario: &Scenario, out: &Path) -> Result<()> {
    let source = &scenario.place.source;
    let is_placed = match &scenario::parse(source)?["servers"] {
        Value::String(path) => path != "bundled",
        Value::Object(entries) => {
            entries.values().any(|entry| PLACED.iter().any(|key| entry.get(key).is_some()))
        }
        _ => false,
    };
    let is_beside = source.folder().canonicalize().ok() == folder_of(out).canonicalize().ok();
    ensure!(
        source.path.is_none() || !is_placed || is_beside,
        "the servers of {} start from its folder, so --out must be in that folder too",
        source.name
    );
    Ok(())
}

/// All of `scenario`, with the new variant, without the cases that it quotes, and with a tag on
/// those that the search did not see.
pub fn scenario_text(
    scenario: &Scenario,
    catalog: &Catalog,
    (base, edits): (&Base, &[Edit]),
    split: &Split,
    out: &Path,
) -> Result<String> {
    let source = &scenario.place.source;
    let mut file = scenario::parse(source)?;
    file["name"] = scenario.name.as_str().into();
    file["variants"] = scenario.written_variants()?;
    file["variants"][&base.new_name] =
        json!({"extends": base.variant.name, "tools": base.tools(edits)});

    let quoted: HashSet<&str> = split.quoted(edits).into_iter().collect();
    let unseen: HashSet<&str> = split.unseen.iter().map(|case| &*case.id).collect();
    let mut cases = Vec::new();
    for (at, case) in scenario.cases.iter().enumerate() {
        let mut written = file["cases"].get(at).unwrap_or(&file["cases"]).clone();
        let own = case.tags.iter().map(String::as_str).filter(|tag| *tag != UNSEEN_TAG);
        let tags = Vec::from_iter(own.chain(unseen.contains(&*case.id).then_some(UNSEEN_TAG)));
        if tags != case.tags {
            written["tags"] = tags.into();
        }
        cases.extend((!quoted.contains(&*case.id)).then_some(written));
    }
    if !scenario.allowed_lints.is_empty() {
        let stays =
            |rule: &&String| rule.split_once(':').is_none_or(|(_, id)| !quoted.contains(id));
        file["lint"]["allow"] = scenario.allowed_lints.iter().filter(stays).cloned().collect();
    }

    // The first comment often says where the cases came from.
    let opening = source.text.lines().take_while(|line| line.starts_with('#'));
    let mut text: String = opening.flat_map(|line| [line, "\n"]).collect();
    text += &writing::comment(
        0,
        &format!(
            "`callgauge harden` added the variant `{}`. It was fitted to the cases without the \
             tag `{UNSEEN_TAG}`, so those flatter it.",
            crate::text::line(&base.new_name, 60)
        ),
    );
    let keys = file.as_object().into_iter().flatten();
    for (key, value) in keys.filter(|(key, _)| *key != "cases" && !key.starts_with("x-")) {
        text += &writing::entry(0, key, value);
    }
    text += &writing::entry(0, "cases", &cases.into());

    let name = out.display().to_string();
    let folder = source.folder().join("new.yaml");
    let read = Scenario::read(Arc::new(Source { name, path: Some(folder), text: text.clone() }))?;
    let new = Catalog::new(&read, catalog.served().cloned().collect())?;
    let written = read.variants.last().map(|variant| new.toolbox(variant, None)).transpose()?;
    let measured = catalog.toolbox(&base.edited(edits)?, None)?;
    ensure!(
        written.is_some_and(|written| written.specs() == measured.specs()),
        "the new variant reads back differently from the one that was measured"
    );
    Ok(text)
}
