//! The `servers:` of a new scenario.

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, anyhow};
use indexmap::IndexMap;
use regex::Regex;
use serde_json::{Value, json};

use crate::scenario::{Scenario, Source, writing};
use crate::tools::Secrets;

const SOURCE_NAME: &str = "<init>";

pub struct Entries {
    /// Each as it is written, with its variables unexpanded.
    pub servers: IndexMap<String, Value>,
    /// Where the scenario will be, which is where relative paths start.
    pub file: PathBuf,
}

impl Entries {
    /// Entries that refer to an .mcp.json, so that its secrets stay there. Without `names`, all
    /// of its servers that are enabled.
    pub fn from_config(config: &str, names: &[String], file: PathBuf) -> Result<Self> {
        let names = if names.is_empty() {
            let all = probe(&json!(config), &file)?.servers;
            all.into_iter().map(|entry| entry.config.name).collect()
        } else {
            names.to_vec()
        };
        let servers = names.into_iter().map(|name| (name, json!({"config": config}))).collect();
        Ok(Self { servers, file })
    }

    /// A scenario of these servers alone, to ask them for their tools.
    pub fn probe(&self) -> Result<Scenario> {
        probe(&json!(self.servers), &self.file)
    }

    /// Whether an entry spells out one of `secrets`, or anything else shaped like a token.
    pub fn hold_a_secret(&self, secrets: &Secrets) -> bool {
        static LONG_WORD: LazyLock<Regex> =
            LazyLock::new(|| Regex::new("[A-Za-z0-9]{20,}").expect("a fixed pattern"));
        let mut entries = Value::from_iter(self.servers.values().cloned());
        let is_token =
            |word: regex::Match<'_>| word.as_str().contains(|c: char| c.is_ascii_digit());
        LONG_WORD.find_iter(&entries.to_string()).any(is_token) || secrets.redact_json(&mut entries)
    }
}

pub(super) fn read(text: String, file: &Path) -> Result<Scenario> {
    let source = Source { name: SOURCE_NAME.to_owned(), path: Some(file.to_owned()), text };
    Scenario::read(Arc::new(source)).map_err(|error| {
        // A line of a file that was never written is no help, and may hold a token.
        let message = error.to_string();
        let placed = message.strip_prefix(SOURCE_NAME).and_then(|rest| rest.split_once(": "));
        match placed.and_then(|(_, rest)| rest.lines().next()) {
            Some(cause) => anyhow!(cause.to_owned()),
            None => error,
        }
    })
}

fn probe(servers: &Value, file: &Path) -> Result<Scenario> {
    let servers = writing::entry(0, "servers", servers);
    read(servers + "cases: [{id: none, prompt: none, expect: {calls: []}}]\n", file)
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The way from one existing folder to another: relative, so that a project can be moved, unless
/// they share only the root.
pub fn path_from(from: &Path, to: &Path) -> Result<PathBuf> {
    let real = |folder: &Path| {
        folder.canonicalize().with_context(|| format!("cannot read {}", folder.display()))
    };
    let (from, to) = (real(from)?, real(to)?);
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    if shared <= 1 && from != to {
        return Ok(to);
    }
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    Ok(up.chain(to.components().skip(shared)).collect())
}
