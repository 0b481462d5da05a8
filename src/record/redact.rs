//! Takes secrets out of each line of a run file, and puts them back into a reply that is reused.
//! The model and the grader saw the real text, so neither changes a verdict.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::LazyLock;

use anyhow::Result;
use regex::{Captures, Regex};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Header, Transcript, json};
use crate::agent::Turn;
use crate::hash;
use crate::model::Reply;
use crate::tools::{REDACTED, Secrets, is_keyword};

/// A string, with the colon after it if it is a key, or a number.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"("(?:[^"\\]|\\.)*")(:?)|[-+.0-9eE]+"#).expect("a fixed pattern")
});
static TAGGED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\[redacted:[0-9a-f]{8}\]").expect("a fixed pattern"));

pub struct Redactor {
    secrets: Secrets,
    /// The names by which trials are found and runs are paired, where they hold a secret's text.
    names: HashSet<String>,
}

impl Redactor {
    pub fn new(header: &Header, secrets: Secrets) -> Self {
        let of_models = header.models.iter().flat_map(|model| [&model.label, &model.name]);
        let of_scenarios = header.scenarios.iter().flat_map(|scenario| {
            let variants = scenario.variants.iter().flat_map(|variant| {
                variant.tools.iter().map(|tool| &tool.name).chain([&variant.name])
            });
            let cases = scenario.cases.iter().flat_map(|case| case.tags.iter().chain([&case.id]));
            variants.chain(cases).chain(scenario.servers.keys()).chain([&scenario.name])
        });
        let all = of_models.chain(of_scenarios).chain([&header.started]);
        let names = all.filter(|name| holds_any(name, &secrets)).cloned().collect();
        Self { secrets, names }
    }

    /// `value` as JSON that reads as a `T`.
    pub fn line<T: DeserializeOwned>(&self, value: &impl Serialize) -> Result<String> {
        self.marked::<T>(value, &|_| REDACTED.to_owned())
    }

    /// A secret that the model said gets a tag, by which [`restored`] knows it again.
    pub fn with_tags<'t>(&self, transcript: &'t Transcript) -> Result<Cow<'t, Transcript>> {
        let mut tagged = Cow::Borrowed(transcript);
        for (at, turn) in transcript.turns.iter().enumerate().filter(|_| !self.secrets.is_empty()) {
            let reply = self.marked::<Reply>(&turn.reply, &|secret| tag(&turn.request, secret))?;
            if TAGGED.is_match(&reply) {
                tagged.to_mut().turns[at].reply = json::parse(reply.as_bytes())?;
            }
        }
        Ok(tagged)
    }

    fn marked<T: DeserializeOwned>(
        &self,
        value: &impl Serialize,
        mark: &dyn Fn(&str) -> String,
    ) -> Result<String> {
        let line = serde_json::to_string(value)?;
        if !holds_any(&line, &self.secrets) {
            return Ok(line);
        }
        let redacted = self.replace(&line, false, mark);
        // A password such as `user` is also one of the words that the format is made of.
        let is_readable = json::parse::<T>(redacted.as_bytes()).is_ok();
        Ok(if is_readable { redacted } else { self.replace(&line, true, mark) })
    }

    fn replace(&self, line: &str, spares_words: bool, mark: &dyn Fn(&str) -> String) -> String {
        let token = |found: &Captures<'_>| {
            let Some(quoted) = found.get(1) else {
                let is_secret = !spares_words && self.secrets.has_number(&found[0]);
                return is_secret.then(|| format!("\"{}\"", mark(&as_number(&found[0]))));
            };
            let (text, colon): (String, _) =
                (serde_json::from_str(quoted.as_str()).ok()?, &found[2]);
            let is_ours = (spares_words || !colon.is_empty()) && is_keyword(&text);
            let is_spared = is_ours || self.names.contains(&text);
            (!is_spared)
                .then(|| format!("{}{colon}", Value::from(self.secrets.replace_all(&text, mark))))
        };
        let token = |found: &Captures<'_>| token(found).unwrap_or_else(|| found[0].to_owned());
        TOKEN.replace_all(line, token).into_owned()
    }
}

fn holds_any(text: &str, secrets: &Secrets) -> bool {
    matches!(secrets.replace_all(text, |_| String::new()), Cow::Owned(_))
}

/// It tells no more of the secret than does `request`, the hash of all that the model had read.
fn tag(request: &str, secret: &str) -> String {
    format!("[redacted:{}]", &hash::hex(&(request, secret))[..8])
}

fn as_number(digits: &str) -> String {
    format!("the number {digits}")
}

/// The turn as the model said it; `None` if it said a secret that is not known now.
pub fn restored(mut turn: Turn) -> Option<Turn> {
    let mut reply = serde_json::to_string(&turn.reply).ok()?;
    if !reply.contains("[redacted:") {
        return Some(turn);
    }
    for secret in Secrets::of_process().spellings() {
        let quoted = Value::from(&*secret).to_string();
        reply = reply
            .replace(&format!("\"{}\"", tag(&turn.request, &as_number(&secret))), &secret)
            .replace(&tag(&turn.request, &secret), &quoted[1..quoted.len() - 1]);
    }
    turn.reply = json::parse(reply.as_bytes()).ok().filter(|_| !TAGGED.is_match(&reply))?;
    Some(turn)
}
