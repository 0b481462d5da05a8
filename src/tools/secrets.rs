//! Knows which values are secret, and takes them out of what is stored or shown.

use std::sync::LazyLock;

use regex::Regex;
use reqwest::Url;
use serde_json::Value;

pub const REDACTED: &str = "[redacted]";

/// Shorter values would match all over ordinary text.
const SHORTEST_SECRET: usize = 4;
const SHORTEST_SUSPECT: usize = 8;

static SECRET_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = "(?i-u)key|token|secret|passw|passphrase|credential|cookie|bearer|authoriz|(^|[_-])(pat|pass|pw|auth|sig)($|[_-])";
    Regex::new(pattern).expect("a fixed pattern")
});

/// Longest first, so that a secret which holds another goes whole.
#[derive(Clone, Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn add(&mut self, secret: &str) {
        let secret = secret.trim();
        if secret.len() < SHORTEST_SECRET {
            return;
        }
        // A tool that returns JSON spells it with escapes.
        let quoted = Value::from(secret).to_string();
        self.0.extend([secret.to_owned(), quoted[1..quoted.len() - 1].to_owned()]);
        self.0.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
        self.0.dedup();
    }

    /// A variable or a header. Whatever its name, it is a secret unless it is short, a path or
    /// an address.
    pub fn add_named(&mut self, name: &str, value: &str) {
        let is_place =
            value.starts_with(['/', '~']) || value.starts_with("./") || value.contains("://");
        self.add_url(value);
        if SECRET_NAME.is_match(name) || (value.len() >= SHORTEST_SUSPECT && !is_place) {
            self.add(value);
            if let Some(("Bearer" | "bearer" | "Basic" | "Token" | "token", token)) =
                value.split_once(' ')
            {
                self.add(token);
            }
        }
    }

    /// The login of a URL, and the query values with secret names.
    pub fn add_url(&mut self, text: &str) {
        let Ok(url) = Url::parse(text) else { return };
        self.add(url.password().unwrap_or(url.username()));
        for (name, value) in
            url.query().unwrap_or_default().split('&').filter_map(|pair| pair.split_once('='))
        {
            if SECRET_NAME.is_match(name) {
                self.add(value);
            }
        }
    }

    /// What follows `--token`, `--api-key=`, `Authorization:` and the like on a command line.
    pub fn add_arguments(&mut self, args: &[String]) {
        for (at, arg) in args.iter().enumerate() {
            self.add_url(arg);
            self.add_url(arg.split_once('=').map_or("", |(_, value)| value));
            let (name, value) =
                match (arg.split_once('=').or(arg.split_once(": ")), args.get(at + 1)) {
                    (Some(pair), _) => pair,
                    (None, Some(next)) if arg.starts_with('-') && !next.starts_with('-') => {
                        (arg.as_str(), next.as_str())
                    }
                    _ => continue,
                };
            if SECRET_NAME.is_match(name) {
                self.add_named(name, value);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns whether there was any.
    pub fn redact(&self, text: &mut String) -> bool {
        let mut found = false;
        for secret in &self.0 {
            if text.contains(secret) {
                *text = text.replace(secret, REDACTED);
                found = true;
            }
        }
        found
    }

    pub fn redacted(&self, text: impl Into<String>) -> String {
        let mut text = text.into();
        self.redact(&mut text);
        text
    }

    /// Returns whether there was any.
    pub fn redact_json(&self, value: &mut Value) -> bool {
        match value {
            Value::String(text) => self.redact(text),
            Value::Array(items) => {
                items.iter_mut().filter_map(|v| self.redact_json(v).then_some(())).count() > 0
            }
            Value::Object(map) => {
                map.values_mut().filter_map(|v| self.redact_json(v).then_some(())).count() > 0
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_go_and_paths_stay() {
        let mut secrets = Secrets::default();
        secrets.add_named("Authorization", "Bearer abc123");
        secrets.add_named("CRM", "q\"9f8e7d6c");
        secrets.add_named("ROOT", "/home/someone/files");
        secrets.add_named("DEBUG", "true");
        let args = ["--api-key", "k-777", "--port", "8080", "--db=postgres://me:hunter2@db/x"];
        secrets.add_arguments(&args.map(String::from));
        assert_eq!(
            secrets.redacted(r#"abc123 "q\"9f8e7d6c" /home/someone/files true k-777 8080 hunter2"#),
            r#"[redacted] "[redacted]" /home/someone/files true [redacted] 8080 [redacted]"#
        );
    }
}
