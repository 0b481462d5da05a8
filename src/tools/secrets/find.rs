//! Finds the secrets in a server's entry, by their names and their shapes.

use std::path::Path;
use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;
use regex::Regex;

use super::{Certainty, LONGEST_SETTING, SHORTEST_DISTINCT, Secrets};
use crate::tools::fixture::PLACEHOLDER;

/// A run of letters and digits that is this long is no word.
const SHORTEST_TOKEN: usize = 20;
/// Commands whose `-p` is a package, a project or a switch.
const HAVE_THEIR_OWN_P: [&str; 7] = ["npx", "uvx", "run", "exec", "compose", "mkdir", "cp"];

const SECRET_WORDS: &str =
    "key|token|secret|passw|passphrase|pwd|credential|cookie|bearer|authoriz|webhook";
/// The last word of a name for what is only about a secret, as in `KEY_FILE`.
const ABOUT: &str = "file|path|dir|url|uri|endpoint|mode|type|method|limit|ttl|name";
const SETTINGS: &str = "region|zone|tz|timezone|env|environment|level|lang|language|locale|host|hostname|\
    model|format|transport|version|user|username|database|accept|agent";

static SECRET_NAME: LazyLock<Regex> = LazyLock::new(|| {
    crate::text::pattern(&format!(
        "(?i-u){SECRET_WORDS}|(^|[_-])(pat|pass|pw|pin|auth|sig|signature)($|[_-])"
    ))
});
static HARMLESS_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let keys = "key(board|word|space)|(mon|hot|(sort|primary|partition|project)[_-]?)key";
    crate::text::pattern(&format!(
        "(?i-u){keys}|tokeniz|max[[:ascii:]]*tokens|^--no-|[_-]({ABOUT})$"
    ))
});
static SETTING_NAME: LazyLock<Regex> =
    LazyLock::new(|| crate::text::pattern(&format!("(?i-u)(^|[_-])({ABOUT}|{SETTINGS})$")));
/// `--name=value`, `NAME=value` or `Name: value`.
static ASSIGNMENT: LazyLock<Regex> =
    LazyLock::new(|| crate::text::pattern(r"^([A-Za-z0-9_.-]+)(?:=|: *)([^\n]+)$"));
/// The same inside a connection string or JSON.
static PAIR: LazyLock<Regex> = LazyLock::new(|| {
    let name = format!("[a-z0-9_-]*(?:{SECRET_WORDS}|pass|auth|sig)[a-z0-9_-]*");
    let value = r#""([^"]+)"|'([^']+)'|\{([^}]+)\}|((?:Bearer |Basic )?[^ \n;&"']+)"#;
    crate::text::pattern(&format!(r#"(?:^|[ \n;&?,{{"'])((?i-u){name})["']? *[=:] *(?:{value})"#))
});
static URL: LazyLock<Regex> = LazyLock::new(|| crate::text::pattern(r#"://[^ \n"]+"#));
/// Of a URL from its `://` on. People leave `@`, `/` and `#` in a password unescaped.
static LOGIN: LazyLock<Regex> = LazyLock::new(|| {
    crate::text::pattern(r"^://(?:([^/:?#]*):([^/]*|[0-9]*[^0-9/][^@]*)|([^/?#]+))@")
});
/// `user:password@tcp(host)` and `user:password@host:5432`.
static BARE_LOGIN: LazyLock<Regex> = LazyLock::new(|| {
    crate::text::pattern(
        r"^[A-Za-z0-9_.-]+:([^/ ][^ ]*)@(?:[a-z]+\(|[A-Za-z0-9.-]+(?::[0-9]+$|:[0-9]+/|/))",
    )
});

/// `user/password@host:1521` and `user/password@//host`.
static ORACLE_LOGIN: LazyLock<Regex> = LazyLock::new(|| {
    crate::text::pattern(r"^\w+/([^/ @]+)@(?://|[A-Za-z0-9.-]+:[0-9]{2,5}(?:[/:]|$))")
});
/// How some issuers begin their tokens.
static ISSUED: LazyLock<Regex> = LazyLock::new(|| {
    let issuers = "[srp]k[-_]|(gh[pousr]|github_pat|hf|npm|ntn|shpat)_|(glpat|xox[a-z]|xapp|tvly)-";
    crate::text::pattern(&format!("^({issuers})[A-Za-z0-9_-]{{8,}}$"))
});
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| crate::text::pattern(r"\$\{[^}]*\}"));
/// A line of an `.env` file, also inside JSON.
static EXPORT: LazyLock<Regex> =
    LazyLock::new(|| crate::text::pattern(r#"([A-Z][A-Z0-9_]+)=(?:\\?["'])?([^ \t\r\n"'\\]+)"#));

impl Secrets {
    /// A variable. Whatever its name, it may be a secret unless it is short, a path or an address.
    pub fn add_named(&self, name: &str, value: &str) {
        self.add_inside(value);
        // A variable in its place could aim a disposable server at real data.
        if value.starts_with(PLACEHOLDER) {
            return;
        }
        let is_setting = SETTING_NAME.is_match(name) && value.len() <= LONGEST_SETTING;
        if names_a_secret(name) && !(is_place(value) && Path::new(value).exists()) {
            self.add_credential(value);
        } else if value.len() >= SHORTEST_DISTINCT && !is_place(value) {
            match is_plain(value) && !is_token(value) {
                true if is_setting => {}
                true => self.keep(value, Certainty::Guessed),
                false => self.add_credential(value),
            }
        }
    }

    /// Server entries in YAML or JSON that are not read: a disabled one, or text that is broken.
    pub fn add_unread(&self, text: &str) {
        let text = VARIABLE.replace_all(text, regex::NoExpand("$X"));
        text.lines().for_each(|line| self.add_inside(line));
        let words = text.split(|c: char| c.is_whitespace() || "[]{},\"'".contains(c));
        let words = words.filter(|word| !["", "-", ":"].contains(word));
        self.add_command(&Vec::from_iter(words.map(str::to_owned)));
    }

    /// A tool's output, which may show a file of keys or an environment.
    pub fn add_exported(&self, text: &str) {
        for (_, [name, value]) in EXPORT.captures_iter(text).map(|found| found.extract()) {
            self.add_url(value);
            if names_a_secret(name) && !value.starts_with('$') {
                self.add_named(name, value);
            }
        }
    }

    /// As a variable, and even a short one may be a secret.
    pub fn add_header(&self, name: &str, value: &str) {
        self.add_named(name, value);
        if !SETTING_NAME.is_match(name) {
            self.keep(value, Certainty::Guessed);
        }
    }

    fn add_credential(&self, value: &str) {
        self.add(value);
        let Some((scheme, token)) = value.trim().split_once(' ') else { return };
        if ["bearer", "basic", "token", "bot", "apikey"].contains(&&*scheme.to_lowercase()) {
            self.add(token);
            let login = STANDARD.decode(token).ok().and_then(|text| String::from_utf8(text).ok());
            let login = login.as_deref().and_then(|login| login.split_once(':'));
            login.into_iter().for_each(|(user, password)| self.add_login(user, password));
        }
    }

    fn add_login(&self, user: &str, password: &str) {
        let is_secret = password.is_empty() || is_token(user);
        for part in is_secret.then_some(user).into_iter().chain([password]) {
            self.add_encoded(part);
        }
    }

    fn add_encoded(&self, part: &str) {
        self.add(part);
        self.add(&percent_decode_str(part).decode_utf8_lossy());
    }

    /// Of each URL in `text`: the login, query values with secret names, and any part that looks
    /// like a token.
    pub fn add_url(&self, text: &str) {
        for url in URL.find_iter(text).map(|url| url.as_str()) {
            let login = LOGIN.captures(url);
            if let Some(login) = &login {
                let part = |at| login.get(at).map_or("", |part| part.as_str());
                self.add_login(if part(3).is_empty() { part(1) } else { part(3) }, part(2));
            }
            let rest = &url[login.map_or("://".len(), |login| login[0].len())..];
            for part in rest.split(['/', '?', '&', ';', '#']).skip(1) {
                let pair =
                    part.split_once('=').filter(|(_, value)| !value.trim_matches('=').is_empty());
                let (name, value) = pair.unwrap_or(("", part));
                let is_long = value.len() >= SHORTEST_TOKEN && value.contains(char::is_numeric);
                let is_local = url.starts_with(":///") && name.is_empty();
                if names_a_secret(name) || ((is_long || is_token(value)) && !is_local) {
                    self.add_encoded(value);
                }
            }
        }
    }

    /// What is only a part of a value, as the password of a connection string is.
    fn add_inside(&self, text: &str) {
        self.add_url(text);
        if let Some(login) = BARE_LOGIN.captures(text).or_else(|| ORACLE_LOGIN.captures(text)) {
            self.add(&login[1]);
        }
        for pair in PAIR.captures_iter(text).filter(|pair| names_a_secret(&pair[1])) {
            let values = pair.iter().skip(2).flatten().map(|value| value.as_str());
            // A shell's variable, or the rest of JSON.
            for value in values.filter(|value| !value.starts_with(['$', '{', '['])) {
                self.add_named(&pair[1], value);
                self.add(value.split(',').next().filter(|_| value.contains(',')).unwrap_or(""));
            }
        }
    }

    /// A program and its arguments: what follows `--token`, `-p`, `Authorization:` and the like,
    /// and what looks like a token.
    pub fn add_command(&self, words: &[String]) {
        let (mut flag, mut command) = ("", "");
        for word in words {
            let takes_password = !HAVE_THEIR_OWN_P.contains(&command);
            if let Some(inner) = shlex::split(word).filter(|inner| inner.len() > 1) {
                // It may be a command line itself, as after `sh -c`.
                self.add_command(&inner);
            }
            self.add_argument(word);
            if word.starts_with('-') {
                let attached = word.strip_prefix("-p").filter(|_| takes_password);
                let is_flag = |rest: &str| rest.chars().all(|c| c.is_lowercase() || c == '-');
                let is_value = |rest: &&str| !rest.split('=').next().is_some_and(is_flag);
                attached.filter(is_value).into_iter().for_each(|rest| self.add_after("-p", rest));
                flag = if word.contains('=') { "" } else { word };
            } else {
                self.add_after(if takes_password || flag != "-p" { flag } else { "" }, word);
                (flag, command) = ("", word.rsplit('/').next().unwrap_or_default());
            }
        }
    }

    fn add_after(&self, flag: &str, value: &str) {
        let is_port = value.split([':', '.', '/']).all(|part| part.len() <= 5)
            && value.starts_with(char::is_numeric);
        match flag {
            _ if value.starts_with('$') && !value.contains(char::is_lowercase) => {}
            _ if names_a_secret(flag) => self.add_named(flag, value),
            "-u" | "-U" | "--user" | "--login" => {
                self.add(value.split_once(':').map_or("", |(_, password)| password));
            }
            _ if is_port || is_file_or_package(value) => {}
            "-p" | "-P" | "-k" => self.add(value),
            "-a" | "-s" | "-t" | "-w" if value.contains(char::is_numeric) => {
                self.keep(value, Certainty::Guessed);
            }
            _ => {}
        }
    }

    fn add_argument(&self, mut arg: &str) {
        self.add_inside(arg);
        // Assignments nest, as in `--header=Authorization: Bearer abc`.
        while let Some((_, [name, value])) = ASSIGNMENT.captures(arg).map(|found| found.extract()) {
            if value.starts_with("//") || value.starts_with('$') || name == "sha256" {
                return;
            } else if names_a_secret(name) {
                return self.add_named(name, value);
            }
            self.add_inside(value);
            self.add_after(name, value);
            arg = value;
        }
        if is_file_or_package(arg) || arg.starts_with('-') || arg.contains(char::is_whitespace) {
        } else if is_token(arg) {
            self.add(arg);
        } else if !is_plain(arg) && !arg.contains('/') {
            self.keep(arg, Certainty::Guessed);
        }
    }
}

/// For a value in a server's data, which is better left out than leaked. `name` is its field, or the
/// whole line that it stands in. A store's `key` and an id are none.
pub fn may_be_secret(name: &str, value: &str) -> bool {
    static ID: LazyLock<Regex> =
        LazyLock::new(|| crate::text::pattern(r"(?i)id$|sha|hash|commit|revision"));
    let is_named = |text: &str| !["key", "keys"].contains(&text) && names_a_secret(text);
    let has_login = |text: &str| {
        URL.find_iter(text).any(|url| LOGIN.is_match(url.as_str())) || BARE_LOGIN.is_match(text)
    };
    [name, value].into_iter().any(|text| {
        is_named(text) || has_login(text) || text.split([' ', '=']).any(|it| ISSUED.is_match(it))
    }) || is_token(value) && !ID.is_match(name)
}

fn names_a_secret(name: &str) -> bool {
    SECRET_NAME.is_match(name)
        && (!HARMLESS_NAME.is_match(name) || name.to_lowercase().contains("webhook"))
}

fn is_place(value: &str) -> bool {
    // One key in Base64 of 64 starts with a slash.
    let top = Path::new(value).ancestors().filter(|path| path.parent().is_some()).last();
    let is_a_key = || top.is_some_and(|top| is_token(&top.to_string_lossy()) && !top.exists());
    (value.starts_with(['/', '~']) && !is_a_key())
        || value.starts_with(PLACEHOLDER)
        || value.starts_with("./")
        || value.starts_with("../")
        || (value.contains("://") && !value.contains(' '))
}

fn is_file_or_package(arg: &str) -> bool {
    let is_extension = |end: &str| end.len() <= 6 && end.chars().all(|c| c.is_ascii_lowercase());
    is_place(arg)
        || arg.starts_with('@')
        || arg.rsplit_once('.').is_some_and(|(_, end)| !end.is_empty() && is_extension(end))
        || arg.split(|c: char| !c.is_alphanumeric()).any(|word| ["mcp", "server"].contains(&word))
}

/// The length of each run of letters and digits, its digits, and how often the two alternate.
fn runs(text: &str) -> impl Iterator<Item = (usize, usize, usize)> {
    text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()).map(|run| {
        let changes =
            run.windows(2).filter(|two| two[0].is_ascii_digit() != two[1].is_ascii_digit());
        (run.len(), run.iter().filter(|byte| byte.is_ascii_digit()).count(), changes.count())
    })
}

/// Made of words and numbers, as `us-east-1` and `granite4:350m` are.
pub(super) fn is_plain(text: &str) -> bool {
    runs(text).all(|(length, _, changes)| length < SHORTEST_TOKEN && (changes < 2 || length < 6))
}

/// Too random for anything that a person would name.
fn is_token(text: &str) -> bool {
    ISSUED.is_match(text)
        || runs(text).any(|(length, digits, changes)| {
            length >= SHORTEST_TOKEN
                || (length >= SHORTEST_DISTINCT && changes >= 3)
                || (length >= 10 && digits >= 3 && changes > 0)
        })
}
