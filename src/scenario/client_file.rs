//! Reads the file in which an MCP client keeps its servers, such as an .mcp.json, and puts each
//! client's spellings into a scenario's. Start from [`ClientFile::read`].

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde_json::{Map, Value};

use super::lenient::flag;
use super::source::{Place, Source};

/// Where the entries stand. Some files have them at the top.
const HOMES: &[&[&str]] = &[
    &["mcpServers"],
    &["servers"],
    &["mcp", "servers"],
    &["mcp.servers"],
    &["amp.mcpServers"],
    &["context_servers"],
    &["mcp_servers"],
    &["mcp"],
];

/// Each key of an entry that is read, then what clients call it. The rest, such as `autoApprove`
/// and a `timeout` in some client's unit, is theirs alone.
const KEYS: &[&[&str]] = &[
    &["type", "transport", "transportType"],
    &["command"],
    &["args"],
    &["env", "environment"],
    &["env_file", "envFile"],
    &["cwd"],
    &["url", "serverUrl", "httpUrl"],
    &["headers"],
    &["disabled"],
    &["include_tools", "includeTools"],
    &["exclude_tools", "excludeTools", "disabledTools"],
    &["reset"],
    &["read_only"],
];

/// Folders of clients that keep their file a level further down, or beside which a scenario may lie.
const CLIENT_FOLDERS: &[&str] =
    &[".vscode", ".cursor", ".gemini", ".roo", ".zed", ".kiro", ".junie", ".continue", ".codeium"];

pub struct ClientFile {
    pub entries: Map<String, Value>,
    /// Of the entries.
    pub place: Place,
    /// Where its servers start, and what `${workspaceFolder}` stands for.
    pub project: PathBuf,
}

impl ClientFile {
    pub fn read(path: &str, named_at: &Place) -> Result<Self> {
        let from = named_at.source.folder();
        let path = from.join(super::variables::expand_home(path));
        let source = Source::read(path.strip_prefix(".").unwrap_or(&path))
            .map_err(|error| named_at.error(format_args!("{error:#}")))?;
        // VS Code allows comments and trailing commas.
        let file: Value = json5::from_str(&source.text)
            .map_err(|error| anyhow!("{} is not JSON: {error}", source.name))?;
        let at = |keys: &[&str]| keys.iter().fold(&file, |value, key| &value[key]).as_object();
        let at_top = || {
            let mut entries = file.as_object()?.clone();
            entries.retain(|_, entry| has_launch(entry));
            (!entries.is_empty()).then_some((&[][..], entries))
        };
        let under_a_key = HOMES
            .iter()
            .find_map(|&keys| Some((keys, at(keys).filter(|entries| !is_entry(entries))?.clone())));
        let (keys, mut entries) = under_a_key.or_else(at_top).ok_or_else(|| {
            let name = &source.name;
            anyhow!("{name} has neither `mcpServers` nor `servers`, nor named entries at its top")
        })?;
        entries.values_mut().filter_map(Value::as_object_mut).for_each(respell);
        let project = project_of(&path, from);
        let place = keys.iter().fold(Place::root(source), |place, key| place.key(key));
        Ok(Self { entries, place, project })
    }
}

fn has_launch(entry: &Value) -> bool {
    entry.as_object().is_some_and(is_entry)
}

/// A server may be named `mcp` or `url`, so the kind of value counts too.
fn is_entry(keys: &Map<String, Value>) -> bool {
    let launches = |key: &&str| keys.get(*key).is_some_and(|value| !value.is_object());
    ["command", "url", "serverUrl", "httpUrl"].iter().any(launches)
}

fn respell(entry: &mut Map<String, Value>) {
    let mut written = std::mem::take(entry);
    match written.get("command").cloned() {
        // As opencode writes it.
        Some(Value::Array(words)) if !words.is_empty() && !written.contains_key("args") => {
            written.insert("command".into(), words[0].clone());
            written.insert("args".into(), words[1..].into());
        }
        // As Zed does.
        Some(Value::Object(mut command)) => {
            written.insert("command".into(), command.shift_remove("path").into());
            written.extend(command);
        }
        _ => {}
    }
    if let Some(Value::Object(transport)) = written.get("transport").cloned() {
        written.shift_remove("transport");
        written.extend(transport);
    }
    for names in KEYS {
        // Gemini's `httpUrl` wins over its `url`, which is for the older transport.
        let mut values = names.iter().rev().filter_map(|name| written.shift_remove(*name));
        let value = values.find(|value| !value.is_null() && value != "");
        entry.extend(value.map(|value| (names[0].to_owned(), value)));
    }
    if written.get("enabled").and_then(flag) == Some(false) {
        entry.insert("disabled".into(), true.into());
    }
    if entry.get("type").is_some_and(|kind| kind == "local" || kind == "remote") {
        entry.shift_remove("type");
    }
}

/// A client keeps its file in a hidden folder of the project. One in the user's home serves
/// whichever project is open, which here is the scenario's.
fn project_of(file: &Path, scenario: &Path) -> PathBuf {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let folder = file.parent().unwrap_or(scenario);
    // The client's folder may be a link to one that several projects share.
    let named = std::path::absolute(folder).ok().filter(|named| named.file_name().is_some());
    let (folder, scenario) = (named.unwrap_or_else(|| real(folder)), real(scenario));
    let is_hidden = name(&folder).starts_with('.')
        && !name(file).starts_with('.')
        && !scenario.starts_with(real(&folder));
    let known = folder.ancestors().take(2).find(|path| CLIENT_FOLDERS.contains(&&*name(path)));
    match known.or(is_hidden.then_some(&folder)).and_then(Path::parent).map(real) {
        Some(above) if std::env::home_dir().is_some_and(|home| real(&home) == above) => scenario,
        Some(above) => above,
        None => real(&folder),
    }
}
