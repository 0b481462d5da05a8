//! Knows which values are secret, and takes them out of what is stored or shown.

use std::sync::{Arc, LazyLock, PoisonError, RwLock, RwLockReadGuard};

use percent_encoding::percent_decode_str;
use regex::Regex;
use reqwest::Url;
use serde_json::{Map, Value};

pub const REDACTED: &str = "[redacted]";

/// Shorter values would match all over ordinary text.
const SHORTEST_SECRET: usize = 4;
const SHORTEST_SUSPECT: usize = 8;
const SHORTEST_TOKEN: usize = 20;

static SECRET_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = "(?i-u)key|token|secret|passw|passphrase|credential|cookie|bearer|authoriz|webhook|(^|[_-])(pat|pass|pw|auth|sig)($|[_-])";
    Regex::new(pattern).expect("a fixed pattern")
});

/// `--name=value`, `NAME=value` or `Name: value`.
static ASSIGNMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^([A-Za-z0-9_.-]+)(?:=|: *)([^\n]+)$").expect("a fixed pattern"));

/// How a tool that returns JSON spells `secret`: as most writers do, and as Python's, Go's and
/// PHP's do by default.
fn in_json(secret: &str) -> [String; 4] {
    let quoted = Value::from(secret).to_string();
    let plain = &quoted[1..quoted.len() - 1];
    let escaping = |is_escaped: fn(char) -> bool| -> String {
        let spell = |c: char| match is_escaped(c) {
            true => {
                c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect()
            }
            false => c.to_string(),
        };
        plain.chars().map(spell).collect()
    };
    let python = escaping(|c| !c.is_ascii());
    [plain.to_owned(), python.replace('/', "\\/"), python, escaping(|c| "<>&".contains(c))]
}

/// Longest first, so that a secret which holds another goes whole. Clones share the list, which
/// grows during a run when a token is renewed.
#[derive(Clone, Default)]
pub struct Secrets(Arc<RwLock<Vec<String>>>);

impl Secrets {
    fn known(&self) -> RwLockReadGuard<'_, Vec<String>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, secret: &str) {
        let secret = secret.trim();
        let is_switch = ["true", "false"].iter().any(|word| secret.eq_ignore_ascii_case(word));
        if secret.len() < SHORTEST_SECRET || is_switch {
            return;
        }
        // The tail of a server's stderr can begin in the middle of a private key.
        if secret.contains('\n') {
            let long = secret.lines().filter(|line| line.trim().len() >= SHORTEST_TOKEN);
            long.for_each(|line| self.add(line));
        }
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        known.extend([secret.to_owned()].into_iter().chain(in_json(secret)));
        known.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
        known.dedup();
    }

    /// A variable or a header. Whatever its name, it is a secret unless it is short, a path or
    /// an address.
    pub fn add_named(&self, name: &str, value: &str) {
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

    /// The login of a URL, query values with secret names, and any part that looks like a token.
    pub fn add_url(&self, text: &str) {
        let Some(url) = Url::parse(text).ok().filter(Url::has_host) else { return };
        // `Url` escapes a login, so the text is asked for the spelling that the user chose.
        let authority = text.split(['/', '?', '#']).nth(2).unwrap_or_default();
        let written = authority.rsplit_once('@').map_or("", |(login, _)| login);
        let (user, password) = written.split_once(':').unwrap_or((written, ""));
        for (user, password) in [(user, password), (url.username(), url.password().unwrap_or(""))] {
            let is_secret = password.is_empty() || user.len() >= SHORTEST_TOKEN;
            for part in is_secret.then_some(user).into_iter().chain([password]) {
                self.add(part);
                self.add(&percent_decode_str(part).decode_utf8_lossy());
            }
        }
        let query = url.query().unwrap_or_default().split('&');
        let written = query.filter_map(|pair| pair.split_once('='));
        let decoded: Vec<_> = url.query_pairs().collect();
        let parts = (written.chain(decoded.iter().map(|(name, value)| (&**name, &**value))))
            .chain(url.path().split('/').map(|segment| ("", segment)));
        for (name, value) in parts {
            let is_token =
                value.len() >= SHORTEST_TOKEN && value.contains(|c: char| c.is_ascii_digit());
            if is_token || SECRET_NAME.is_match(name) {
                self.add(value);
            }
        }
    }

    /// What follows `--token`, `--api-key=`, `Authorization:` and the like on a command line.
    pub fn add_arguments(&self, args: &[String]) {
        for (at, arg) in args.iter().enumerate() {
            self.add_argument(arg);
            if let Some(value) = args.get(at + 1).filter(|next| !next.starts_with('-'))
                && arg.starts_with('-')
                && !arg.contains('=')
                && SECRET_NAME.is_match(arg)
            {
                self.add_named(arg, value);
            }
            // It may be a command line itself, as after `sh -c`.
            if let Some(words) = shlex::split(arg).filter(|words| words.len() > 1) {
                self.add_arguments(&words);
            }
        }
    }

    fn add_argument(&self, mut arg: &str) {
        self.add_url(arg);
        // Assignments nest, as in `--header=Authorization: Bearer abc`.
        while let Some((_, [name, value])) = ASSIGNMENT.captures(arg).map(|found| found.extract()) {
            if SECRET_NAME.is_match(name) {
                return self.add_named(name, value);
            }
            self.add_url(value);
            arg = value;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.known().is_empty()
    }

    /// Returns whether there was any.
    pub fn redact(&self, text: &mut String) -> bool {
        let mut found = false;
        for secret in self.known().iter() {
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
            Value::Object(map) => self.redact_map(map),
            // A shorter one is more likely a limit or a count that happens to be the same.
            Value::Number(number) => {
                let digits = number.to_string();
                let found = digits.len() >= SHORTEST_SUSPECT && self.known().contains(&digits);
                if found {
                    *value = REDACTED.into();
                }
                found
            }
            Value::Null | Value::Bool(_) => false,
        }
    }

    /// Returns whether there was any.
    pub fn redact_map(&self, map: &mut Map<String, Value>) -> bool {
        let in_keys = map.keys().any(|key| self.known().iter().any(|secret| key.contains(secret)));
        if in_keys {
            let entries = std::mem::take(map).into_iter();
            *map = entries.map(|(key, value)| (self.redacted(key), value)).collect();
        }
        map.values_mut().fold(in_keys, |found, value| self.redact_json(value) | found)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_go_and_paths_stay() {
        let secrets = Secrets::default();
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

    #[test]
    fn a_token_is_found_wherever_a_command_line_has_it() {
        let token = "dG9rZW4tMTIzNDU2Nzg5MA==";
        for line in [
            "--header 'Authorization: Bearer @'",
            "--header 'Authorization:Bearer @'",
            "'--header=X-Api-Key: @'",
            "-e API_TOKEN=@ image",
            "-c 'cd app && serve --token @ --port 8080'",
            "https://example.com/s/@/mcp",
            "--url=https://example.com/mcp?id=@",
        ] {
            let secrets = Secrets::default();
            secrets.add_arguments(&shlex::split(&line.replace('@', token)).unwrap());
            let said = secrets.redacted(format!("{token} image 8080 example.com"));
            assert_eq!(said, "[redacted] image 8080 example.com", "{line}");
        }
    }

    #[test]
    fn a_login_goes_however_it_is_spelled() {
        for (login, spellings) in [
            ("reader:abc123==", ["abc123==", "abc123%3D%3D"]),
            ("reader:p%40ssword", ["p%40ssword", "p@ssword"]),
            ("reader:p@ss;word", ["p@ss;word", "p%40ss%3Bword"]),
            ("abcdefghij0123456789:x-oauth-basic", ["abcdefghij0123456789", "x-oauth-basic"]),
            ("abc=123", ["abc=123", "abc%3D123"]),
        ] {
            let secrets = Secrets::default();
            secrets.add_url(&format!("postgres://{login}@host/data?as=me@home"));
            let said = secrets.redacted(format!("{} reader host", spellings.join(" ")));
            assert_eq!(said, "[redacted] [redacted] reader host", "{login}");
        }
    }

    #[test]
    fn a_long_secret_goes_as_a_number_too() {
        let secrets = Secrets::default();
        secrets.add_named("API_KEY", "8812345670");
        secrets.add_named("MAX_TOKENS", "1000");
        let mut value = serde_json::json!([8_812_345_670_u64, 1000]);
        assert!(secrets.redact_json(&mut value));
        assert_eq!(value, serde_json::json!([REDACTED, 1000]));
    }

    #[test]
    fn a_secret_goes_however_json_spells_it() {
        let secrets = Secrets::default();
        secrets.add("ä/😀&x");
        let said = r"\u00e4/\ud83d\ude00&x \u00e4\/\ud83d\ude00&x ä/😀\u0026x";
        assert_eq!(secrets.redacted(said), [REDACTED; 3].join(" "));
    }

    #[test]
    fn a_switch_is_no_secret_whatever_its_name() {
        let secrets = Secrets::default();
        secrets.add_named("USE_AUTH", "true");
        assert!(secrets.is_empty());
    }

    #[test]
    fn one_line_of_a_key_and_a_secret_used_as_a_name_both_go() {
        let secrets = Secrets::default();
        secrets.add_named("PEM", "first-line-of-the-key-file\nsecond-line-of-the-key-file");
        let mut value = serde_json::json!({"second-line-of-the-key-file": 1});
        assert!(secrets.redact_json(&mut value));
        assert_eq!(value, serde_json::json!({REDACTED: 1}));
    }
}
