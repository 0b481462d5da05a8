//! What to tell a user whom an HTTP server has turned away.

use reqwest::Url;
use reqwest::header::{AUTHORIZATION, HeaderMap};

use crate::tools::trace::Reporter;

pub enum Denial {
    NoLogin,
    /// The login lacks this scope.
    Scope(String),
}

impl Denial {
    /// The command in it is quoted for a shell, since the server chose the scope.
    pub fn advice(&self, url: &Url, headers: &HeaderMap, reporter: &Reporter) -> String {
        let quoted = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
        let (wish, flag) = match self {
            Self::NoLogin => ("it wants a login", String::new()),
            Self::Scope(scope) => {
                ("it wants a further scope", format!(" --scope={}", quoted(scope)))
            }
        };
        if headers.contains_key(AUTHORIZATION) {
            return format!("{wish}; check the Authorization header of its entry");
        }
        let server = if reporter.secrets.redacted(url.as_str()) == url.as_str() {
            quoted(url.as_str())
        } else {
            format!("{} --scenario FILE", quoted(&reporter.server))
        };
        format!("{wish}; run `callgauge login {server}{flag}`")
    }
}
