//! Takes secrets out of a scenario that is being written. In a server's entry a variable takes the
//! place of each, so that the scenario still runs.

use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::{Captures, Regex};
use serde_json::Value;

use crate::tools::Secrets;

/// The keys of an entry that hold no secret, though a password may also be a word of theirs.
const NAMES: [&str; 7] = ["bundled", "command", "config", "cwd", "fixture", "read_only", "type"];

static WITH_DEFAULT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\$\{[^}]*?):-([^}]*)\}").expect("a fixed pattern"));

/// The variables that took the place of secrets, by name.
#[derive(Default)]
pub struct Variables(IndexMap<String, Variable>);

struct Variable {
    value: String,
    /// Where it was first met, such as `git.args`.
    place: String,
}

impl Variables {
    /// What the user has to do before the scenario runs.
    pub fn advice(&self) -> Option<String> {
        let is_set = |name: &str, value: &str| std::env::var(name).is_ok_and(|set| set == value);
        let unset = self.0.iter().filter(|(name, variable)| !is_set(name, &variable.value));
        let unset = Vec::from_iter(unset.map(|(name, of)| format!("{name} (in {})", of.place)));
        (!unset.is_empty()).then(|| {
            format!(
                "What looks like a secret was left out of the scenario. Export it as {} before \
                 you run it, or write it back in if it is none.",
                unset.join(", ")
            )
        })
    }

    /// Every other secret becomes `[redacted]`.
    pub fn take_from(scenario: &mut Value, secrets: &Secrets) -> Self {
        let mut variables = Self::default();
        for (key, value) in scenario.as_object_mut().into_iter().flatten() {
            if key != "servers" {
                secrets.redact_json(value);
                continue;
            }
            for (server, entry) in value.as_object_mut().into_iter().flatten() {
                let keys = entry.as_object_mut().into_iter().flatten();
                for (key, value) in keys.filter(|(key, _)| !NAMES.contains(&key.as_str())) {
                    variables.replace(value, &[server, key], secrets);
                }
            }
        }
        variables
    }

    fn replace(&mut self, value: &mut Value, path: &[&str], secrets: &Secrets) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|v| self.replace(v, path, secrets)),
            Value::Object(map) => {
                map.iter_mut().for_each(|(k, v)| self.replace(v, &[path, &[k]].concat(), secrets));
            }
            Value::String(text) => {
                let without_default = |found: &Captures<'_>| {
                    let is_secret =
                        secrets.replace_in_entry(&found[2], |_| String::new()) != found[2];
                    if is_secret { format!("{}}}", &found[1]) } else { found[0].to_owned() }
                };
                let old = WITH_DEFAULT.replace_all(text, without_default).into_owned();
                *text = secrets.replace_in_entry(&old, |secret| {
                    let token = secret.strip_prefix("Bearer ").unwrap_or(secret);
                    let name = self.name(token, path, token == old);
                    format!("{}${{{name}}}", &secret[..secret.len() - token.len()])
                });
                // A shell expands nothing between single quotes.
                let is_a_command = path[1] == "reset" && *text != old;
                for name in self.0.keys().filter(|_| is_a_command) {
                    *text = text.replace(&format!("'${{{name}}}'"), &format!("\"${{{name}}}\""));
                }
            }
            _ => {}
        }
    }

    /// A variable that has this value already, or else the entry's own name for it.
    fn name(&mut self, value: &str, path: &[&str], is_whole: bool) -> String {
        if let Some((name, _)) = self.0.iter().find(|(_, known)| known.value == value) {
            return name.clone();
        }
        let own = match path {
            [_, "env", name] if is_whole => (*name).to_owned(),
            _ => format!("{}_SECRET", path[0].to_uppercase()),
        };
        let own = own.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let own = if own.starts_with(char::is_numeric) { format!("_{own}") } else { own };
        let is_name = |name: &String| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let exported = std::env::vars_os().filter(|(_, set)| set == value);
        let exported = exported.filter_map(|(name, _)| name.into_string().ok()).filter(is_name);
        let numbered = (2..).map(|number| format!("{own}_{number}"));
        let mut names = exported
            .min_by_key(|name| *name != own)
            .into_iter()
            .chain([own.clone()])
            .chain(numbered);
        let name = names.find(|name| !self.0.contains_key(name)).unwrap_or_default();
        self.0.insert(name.clone(), Variable { value: value.to_owned(), place: path.join(".") });
        name
    }
}
