//! Expands `${VAR}` in server entries, and notes which values are secret on the way.
//! A bare `$NAME` is left alone, as MCP clients leave it, for a shell in `args` to read.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use indexmap::IndexMap;
use regex::Regex;
use serde_json::Value;

use super::lenient::Text;
use super::source::{Place, Source};
use super::yaml::typed;
use crate::tools::{Command, REDACTED, Secrets, fixture};

static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
    let name = "(?:input|config|command|workspaceFolder):[^-}][^}]*|/|[A-Za-z_][A-Za-z0-9_-]*";
    crate::text::pattern(&format!(
        r"(?:\$\{{(?:env:)?|\{{env:)(?<name>{name})(?::-(?<default>[^}}]*))?\}}"
    ))
});
/// A line of a .env file, as editors read it: no `$` is expanded, so a password stays whole.
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    let value = r#""(?<double>(?:[^"\\]|\\.)*)"|'(?<single>[^']*)'|(?<bare>[^"'\s][^\n]*?)??"#;
    let line = format!(r"(?:export[ \t]+)?(?<name>[\w.-]+)[ \t]*=[ \t]*?(?:{value})");
    crate::text::pattern(&format!(r"\A\s*(?:#[^\n]*|{line}(?:[ \t]+#[^\n]*)?)?[ \t]*(?:\n|\z)"))
});
static IN_A_SHELL: LazyLock<Regex> =
    LazyLock::new(|| crate::text::pattern(r"\$\{?([A-Za-z_][A-Za-z0-9_]*)"));
static ONLY_A_VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| crate::text::pattern(r"^(Bearer |Basic )?\$\{[A-Za-z0-9_:]+\}$"));

pub struct Expander<'a> {
    /// What `${workspaceFolder}` stands for.
    pub folder: &'a Path,
    pub secrets: &'a Secrets,
    /// The server's entry.
    pub place: &'a Place,
    /// The scenario has a fixture, so no variable of the environment can have its name.
    has_fixture: bool,
    /// Something that was expanded names the fixture.
    pub names_fixture: Cell<bool>,
}

impl<'a> Expander<'a> {
    pub fn new(folder: &'a Path, place: &'a Place, has_fixture: bool) -> Self {
        Self {
            folder,
            secrets: Secrets::of_process(),
            place,
            has_fixture,
            names_fixture: Cell::default(),
        }
    }

    fn is_fixture(&self, name: &str) -> bool {
        let is_it = self.has_fixture && name == fixture::VARIABLE;
        self.names_fixture.update(|named| named || is_it);
        is_it
    }

    /// A line for a shell, or a list of a program and its arguments.
    pub fn command(&self, written: &Value, key: &str) -> Result<Command> {
        let place = self.place.key(key);
        let command = match written {
            // The shell expands variables itself, so that a value never becomes a command. With -u,
            // `rm -r $DATA/*` fails where DATA is not set. With -e, a `setup` stops at a line that fails.
            Value::String(line) => {
                let flags = if key == "setup" { "-euc" } else { "-uc" };
                let words = ["sh", flags, line].map(str::to_owned).into();
                Command { words, env: self.used_by(line), is_shell: true, ..Command::default() }
            }
            Value::Array(words) if !words.is_empty() => {
                let words = self.expand_arguments(&typed::<Vec<Text>>(written, &place)?, key)?;
                Command { words, ..Command::default() }
            }
            _ => {
                let hint = if key == "reset" {
                    "; to restart the server and no more, write `reset: exit 0`"
                } else {
                    ""
                };
                return Err(place.error(format_args!(
                    "expected a shell command, or a list of a program and its arguments{hint}"
                )));
            }
        };
        self.secrets.add_command(&command.words);
        Ok(command)
    }

    pub fn existing_folder(&self, text: &str, key: &str) -> Result<PathBuf> {
        let path = self.expand(text, key)?;
        if key == "cwd" && path.starts_with(fixture::PLACEHOLDER) {
            return Ok(path.into());
        }
        let folder = self.folder.join(expand_home(&path));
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
                _ if self.is_fixture(name) => fixture::PLACEHOLDER.to_owned(),
                Some(value) => {
                    self.secrets.add_named(name, &value);
                    value
                }
                None if let Some(value) = self.predefined(name) => value,
                None if name.contains(':') => {
                    return Err(self.place.key(key).key_error(format_args!(
                        "`${{{name}}}` asks an editor for input; use `${{VARIABLE}}`"
                    )));
                }
                None => {
                    let hint = match name {
                        fixture::VARIABLE => "give the scenario a `fixture`".to_owned(),
                        _ => format!("set it, or give a default: ${{{name}:-value}}"),
                    };
                    return Err(self
                        .place
                        .key(key)
                        .key_error(format_args!("the variable {name} is not set; {hint}")));
                }
            };
            self.secrets.add_named(name, default.unwrap_or_default());
            let whole = found.get_match();
            expanded.extend([&text[copied..whole.start()], &value]);
            copied = whole.end();
        }
        Ok(expanded + &text[copied..])
    }

    /// The variables that clients define.
    fn predefined(&self, name: &str) -> Option<String> {
        let path = match name {
            "workspaceFolder" | "workspaceRoot" | "CLAUDE_PROJECT_DIR" | "CLAUDE_PLUGIN_ROOT" => {
                self.folder.to_owned()
            }
            "workspaceFolderBasename" => self.folder.file_name()?.into(),
            "userHome" => std::env::home_dir()?,
            "/" | "pathSeparator" => "/".into(),
            _ => return None,
        };
        Some(path.display().to_string())
    }

    pub fn env_file(&self, path: Option<&str>) -> Result<Vec<(String, String)>> {
        let Some(path) = path else { return Ok(Vec::new()) };
        let path = self.folder.join(expand_home(&self.expand(path, "env_file")?));
        let source = Source::read(&path)
            .map_err(|error| self.place.key("env_file").error(format_args!("{error:#}")))?;
        let variables = assignments(&source.text).map_err(|line| {
            anyhow::anyhow!("{}:{line}: expected NAME=value, with its quotes closed", source.name)
        })?;
        variables.iter().for_each(|(name, value)| self.secrets.add_named(name, value));
        Ok(variables)
    }

    pub fn expand_arguments(&self, args: &[Text], key: &str) -> Result<Vec<String>> {
        args.iter().map(|arg| self.expand(&arg.0, key)).collect()
    }

    pub fn expand_named(
        &self,
        values: Option<&IndexMap<String, Option<Text>>>,
        key: &str,
    ) -> Result<Vec<(String, String)>> {
        let mut named = Vec::new();
        for (name, value) in values.into_iter().flatten() {
            let Some(value) = value else { continue };
            let value = self.expand(&value.0, key)?;
            self.secrets.add_named(name, &value);
            named.push((name.clone(), value));
        }
        Ok(named)
    }

    /// The variables of ours that a shell command names.
    fn used_by(&self, command: &str) -> Vec<(String, String)> {
        let set = |found: regex::Captures<'_>| {
            let value = std::env::var(&found[1]).ok().or_else(|| self.predefined(&found[1]));
            Some((found[1].to_owned(), value?))
        };
        let used: Vec<_> = IN_A_SHELL
            .captures_iter(command)
            .filter(|found| !self.is_fixture(&found[1]))
            .filter_map(set)
            .filter(|(name, _)| name != "PWD")
            .collect();
        used.iter().for_each(|(name, value)| self.secrets.add_named(name, value));
        used
    }
}

pub fn expand_home(path: &str) -> String {
    match (path.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest).display().to_string(),
        _ => path.to_owned(),
    }
}

/// An error is the number of a line that is no assignment.
fn assignments(text: &str) -> Result<Vec<(String, String)>, usize> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut rest, mut variables) = (text.as_str(), Vec::new());
    while !rest.is_empty() {
        let line = || text[..text.len() - rest.trim_start().len()].matches('\n').count() + 1;
        let found = ASSIGNMENT.captures(rest).ok_or_else(line)?;
        let part = |name| found.name(name).map(|part| part.as_str().to_owned());
        let double = part("double").map(|value| value.replace(r"\n", "\n").replace("\\\"", "\""));
        let value = double.or(part("single")).or(part("bare")).unwrap_or_default();
        variables.extend(part("name").map(|name| (name, value)));
        rest = &rest[found.get_match().end()..];
    }
    Ok(variables)
}

/// An entry for a run file, which needs no value of a variable or a header.
pub fn stored(mut entry: Value) -> Value {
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
    entry
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_variables_is_read_as_editors_read_it() {
        let text = "# Ours\r\n\r\nexport A = two words  # why\r\nB=pa$word#1\nC=\"x\\ny\" \nD='a\n#b'\nE=\nF= # none\n";
        let meant = [
            ("A", "two words"),
            ("B", "pa$word#1"),
            ("C", "x\ny"),
            ("D", "a\n#b"),
            ("E", ""),
            ("F", ""),
        ];
        assert_eq!(assignments(text), Ok(meant.map(|(a, b)| (a.into(), b.into())).to_vec()));
        assert_eq!(assignments("A=1\n\nB='open\nC=3"), Err(3));
        assert_eq!(assignments("just words"), Err(1));
    }
}
