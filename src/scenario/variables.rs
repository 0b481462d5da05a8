//! Expands `${VAR}` in server entries, and notes which values are secret on the way.
//! A bare `$NAME` is left alone, as MCP clients leave it, for a shell in `args` to read.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use indexmap::IndexMap;
use regex::Regex;
use serde_json::Value;

use super::lenient::Text;
use super::source::Place;
use crate::tools::{REDACTED, Secrets};

fn fixed(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a fixed pattern")
}

static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
    fixed(r"\$\{(?:env:)?(?<name>(?:input:)?[A-Za-z_][A-Za-z0-9_-]*)(?::-(?<default>[^}]*))?\}")
});
static IN_A_SHELL: LazyLock<Regex> = LazyLock::new(|| fixed(r"\$\{?([A-Za-z_][A-Za-z0-9_]*)"));
static ONLY_A_VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"^(Bearer |Basic )?\$\{[A-Za-z0-9_:]+\}$"));

pub struct Expander<'a> {
    /// What `${workspaceFolder}` stands for.
    pub folder: &'a Path,
    pub secrets: &'a Secrets,
    /// The server's entry.
    pub place: &'a Place,
}

impl Expander<'_> {
    pub fn existing_folder(&self, text: &str, key: &str) -> Result<PathBuf> {
        let folder = self.folder.join(self.expand(text, key)?);
        if folder.is_dir() {
            Ok(folder)
        } else {
            Err(self.place.key(key).error(format_args!("{} is not a folder", folder.display())))
        }
    }

    /// `key` is the key of the entry that `text` stands under.
    pub fn expand(&self, text: &str, key: &str) -> Result<String> {
        let (mut expanded, mut copied) = (String::new(), 0);
        for found in VARIABLE.captures_iter(text) {
            let (name, default) =
                (&found["name"], found.name("default").map(|default| default.as_str()));
            let set =
                std::env::var(name).ok().filter(|value| !value.is_empty() || default.is_none());
            let value = match set.or(default.map(str::to_owned)) {
                Some(value) => value,
                None if name == "workspaceFolder" => self.folder.display().to_string(),
                None if name == "userHome" => {
                    std::env::home_dir().unwrap_or_default().display().to_string()
                }
                None if name.starts_with("input:") => {
                    return Err(self.place.key(key).key_error(format_args!(
                        "`${{{name}}}` asks an editor for input; use `${{VARIABLE}}`"
                    )));
                }
                None => {
                    let hint = format!("set it, or give a default: ${{{name}:-value}}");
                    return Err(self
                        .place
                        .key(key)
                        .key_error(format_args!("the variable {name} is not set; {hint}")));
                }
            };
            self.secrets.add_named(name, &value);
            self.secrets.add_named(name, default.unwrap_or_default());
            let whole = found.get_match();
            expanded.extend([&text[copied..whole.start()], &value]);
            copied = whole.end();
        }
        Ok(expanded + &text[copied..])
    }

    pub fn expand_arguments(&self, args: &[Text], key: &str) -> Result<Vec<String>> {
        let args = args.iter().map(|arg| self.expand(&arg.0, key)).collect::<Result<Vec<_>>>()?;
        self.secrets.add_arguments(&args);
        Ok(args)
    }

    pub fn expand_named(
        &self,
        values: Option<&IndexMap<String, Text>>,
        key: &str,
    ) -> Result<Vec<(String, String)>> {
        let mut named = Vec::new();
        for (name, value) in values.into_iter().flatten() {
            let value = self.expand(&value.0, key)?;
            self.secrets.add_named(name, &value);
            named.push((name.clone(), value));
        }
        Ok(named)
    }

    /// The variables of ours that a shell command names.
    pub fn used_by(&self, command: &str) -> Vec<(String, String)> {
        let set = |found: regex::Captures<'_>| {
            Some((found[1].to_owned(), std::env::var(&found[1]).ok()?))
        };
        let used: Vec<_> = IN_A_SHELL
            .captures_iter(command)
            .filter_map(set)
            .filter(|(name, _)| name != "PWD")
            .collect();
        used.iter().for_each(|(name, value)| self.secrets.add_named(name, value));
        self.secrets.add_arguments(&shlex::split(command).unwrap_or_default());
        used
    }
}

/// An entry fit for a run file.
pub fn stored(mut entry: Value, secrets: &Secrets) -> Value {
    for key in ["env", "headers"] {
        let values = entry
            .get_mut(key)
            .and_then(Value::as_object_mut)
            .into_iter()
            .flat_map(|map| map.values_mut());
        for value in values
            .filter(|value| !value.as_str().is_some_and(|text| ONLY_A_VARIABLE.is_match(text)))
        {
            *value = REDACTED.into();
        }
    }
    secrets.redact_json(&mut entry);
    entry
}
