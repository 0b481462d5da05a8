//! Replaces the values of an example. A model takes an example for real history and may send its
//! values to a tool that deletes, so they must name no record, in the fixture or in anybody's data.

use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::{Captures, Regex};
use serde_json::Value;

use crate::hash;
use crate::text::pattern;
use crate::tools::Tool;
use crate::tools::fixture::PROJECT;
use crate::words::name_words;

/// Invented, since any real word is the name of somebody's project or branch.
const WORDS: [&str; 12] = [
    "lanvik", "meddox", "quorbel", "wiltrop", "cozmar", "safrix", "jundle", "marvox", "falzen",
    "tundrik", "velmop", "cobzil",
];
/// Far above the ids that a database has counted up to, and within 32 bits.
const FIRST_ID: usize = 904_172_631;
/// In the name of an argument whose number picks out no record.
const MEASURES: &str = "age amount count days depth duration height hours length level limit lines \
    max min minutes offset percent price priority quantity seconds size timeout weight width";

pub fn word(turn: usize) -> &'static str {
    WORDS[turn % WORDS.len()]
}

/// Of the same form: a path keeps its extension, a name its capital, and a hash its digits.
fn made_up(real: &str, turn: usize) -> String {
    static UUID: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$"));
    let (one, other, hex) = (word(turn), word(turn + 5), hash::hex(&turn));
    let extension = real
        .rsplit_once('.')
        .map(|it| it.1)
        .filter(|it| (1..5).contains(&it.len()) && it.chars().all(char::is_alphabetic));
    let made = match extension {
        _ if UUID.is_match(real) => format!("{}-0000-4000-8000-{}", &hex[..8], &hex[20..]),
        _ if !real.contains(char::is_alphabetic) => (FIRST_ID + turn).to_string(),
        _ if real.len() > 6 && real.chars().all(|c| c.is_ascii_hexdigit()) => hex[..7].to_owned(),
        _ if real.contains(' ') => format!("{one} and {other}"),
        _ if real.contains('*') => return real.to_owned(),
        _ if real.contains("://") => format!("https://example.com/{one}"),
        Some(_) if real.contains('@') => format!("{one}@example.com"),
        Some(extension) if real.contains('/') => format!("{other}/{one}.{extension}"),
        Some(extension) => format!("{one}.{extension}"),
        None if real.contains('/') => format!("{other}/{one}"),
        None => one.to_owned(),
    };
    if real.starts_with(char::is_uppercase) { made[..1].to_uppercase() + &made[1..] } else { made }
}

/// A value as a request would spell it.
pub fn as_said(text: &str) -> &str {
    text.strip_prefix(PROJECT).map_or(text, |rest| rest.trim_start_matches('/'))
}

/// Whether `schema` offers the value as a choice or a default.
fn offers(schema: &Value, real: &str) -> bool {
    let is_it = |it: &Value| crate::text::of_value(it) == real;
    match schema {
        Value::Array(all) => all.iter().any(|it| offers(it, real)),
        Value::Object(keys) => keys.iter().any(|(key, it)| match (key.as_str(), it) {
            ("enum", Value::Array(choices)) => choices.iter().any(is_it),
            ("const" | "default", it) if !it.is_object() => is_it(it),
            _ => offers(it, real),
        }),
        _ => false,
    }
}

struct Replacements<'a> {
    tool: &'a Tool,
    /// The tool's, as JSON.
    schema: String,
    system: &'a str,
    turn: usize,
    /// The made-up values, by the real.
    made: IndexMap<String, String>,
}

impl Replacements<'_> {
    /// A mock may stand for any tool.
    fn may_write(&self) -> bool {
        self.tool.server().is_none() || !self.tool.is_harmless()
    }

    /// For a tool that may write, a value stays only where it is sure to pick out no record.
    fn stays(&self, real: &str, argument: &str) -> bool {
        static TIME: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^(\d{4}-\d\d-\d\d|\d\d?:\d\d)[\d:.+TZ -]*$"));
        let (words, has_letters) = (name_words(argument), real.contains(char::is_alphabetic));
        let is_named = |any: &str| any.split_whitespace().any(|it| words.iter().any(|w| w == it));
        let is_told = self.system.split_whitespace().any(|it| it.trim_end_matches('.') == real);
        if real.is_empty() || TIME.is_match(real) {
            true
        } else if !has_letters && is_named("id ids") {
            false
        } else if !self.may_write() {
            let is_quoted = |mark| self.schema.contains(&format!("{mark}{real}{mark}"));
            !has_letters || is_told || ['"', '\''].into_iter().any(is_quoted)
        } else {
            offers(&self.tool.schema, real)
                || is_told && real.starts_with('/')
                || !has_letters && is_named(MEASURES)
        }
    }

    fn of(&mut self, real: &str, argument: &str) -> Option<&String> {
        let made = made_up(real, self.turn + self.made.len());
        (!self.stays(real, argument)).then(|| &*self.made.entry(real.to_owned()).or_insert(made))
    }

    /// `None` where a write would keep a pattern, or a key that is data.
    fn apply(&mut self, value: &mut Value, argument: &str) -> Option<()> {
        let writes = self.may_write();
        match value {
            Value::Array(items) => items.iter_mut().try_for_each(|it| self.apply(it, argument))?,
            Value::Object(fields) => {
                for (name, it) in fields {
                    let is_data = !self.schema.contains(&format!("\"{name}\""));
                    (!(writes && is_data)).then(|| self.apply(it, name))??;
                }
            }
            Value::String(text) if writes && text.contains('*') && !text.contains(' ') => {
                return None;
            }
            Value::String(text) => {
                let said = as_said(text);
                if let Some(made) = self.of(said, argument) {
                    text.replace_range(text.len() - said.len().., made);
                }
            }
            Value::Number(number) => {
                if let Some(made) = self.of(&number.to_string(), argument) {
                    *number = made.parse().ok()?;
                }
            }
            Value::Bool(_) | Value::Null => {}
        }
        Some(())
    }
}

/// Replaces the values of `args`, there and in the request. `None` if the request does not spell
/// one out, or has a number's digits twice.
pub fn disguise(
    request: &str,
    args: &mut Value,
    (tool, system): (&Tool, &str),
    turn: usize,
) -> Option<String> {
    let (schema, made) = (tool.schema.to_string(), IndexMap::new());
    let mut replacements = Replacements { tool, schema, system, turn, made };
    replacements.apply(args, "")?;
    let mut made = replacements.made;
    if made.is_empty() {
        return Some(request.to_owned());
    }
    made.sort_by_cached_key(|real, _| std::cmp::Reverse(real.len()));
    let any = Vec::from_iter(made.keys().map(|real| regex::escape(real))).join("|");
    let any = Regex::new(&format!(r"\b{{start-half}}({any})\b{{end-half}}")).ok()?;
    let is_said = |real: &String| {
        let times = any.find_iter(request).filter(|it| it.as_str() == real).count();
        times == 1 || times > 1 && real.contains(char::is_alphabetic)
    };
    let swap = |found: &Captures<'_>| made[&found[0]].clone();
    made.keys().all(is_said).then(|| any.replace_all(request, swap).into_owned())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::tools::Target;

    fn disguised(request: &str, mut args: Value) -> Option<(String, Value)> {
        let mut properties = json!({"mode": {"enum": ["soft"], "description": "As for 'ash'"}});
        for name in args.as_object().unwrap().keys().filter(|name| *name != "mode") {
            properties[name] = json!({});
        }
        let (schema, mock) =
            (json!({"properties": properties}), Target::Mock { returns: String::new() });
        let tool = Tool::new("void".into(), String::new(), schema, mock);
        let system = "Rules: 7. Work in /shop. Spare elm.";
        Some((disguise(request, &mut args, (&tool, system), 0)?, args))
    }

    #[test]
    fn every_value_is_replaced_alike_in_the_request_and_the_call() {
        let args = json!({"from": "/project/2-a.txt", "to": "old/2-a.txt", "dir": "/project"});
        let (request, args) = disguised("Move 2-a.txt to old/2-a.txt.", args).unwrap();
        assert_eq!(request, "Move lanvik.txt to jundle/meddox.txt.");
        assert_eq!(
            args,
            json!({"from": "/project/lanvik.txt", "to": "jundle/meddox.txt", "dir": "/project"})
        );
    }

    #[test]
    fn a_write_keeps_only_what_picks_out_no_record() {
        for (name, real, made) in [
            ("order", json!(7), json!(904_172_631)),
            ("max_ids", json!(7), json!(904_172_631)),
            ("host", json!("10.0.0.15"), json!("904172631")),
            ("name", json!("ash"), json!("lanvik")),
            ("name", json!("elm"), json!("lanvik")),
            ("to", json!("mira@shop.org"), json!("lanvik@example.com")),
            ("page", json!("http://shop.org/a"), json!("https://example.com/lanvik")),
            ("item_count", json!(7), json!(7)),
            ("day", json!("2026-04-05T10:00"), json!("2026-04-05T10:00")),
            ("mode", json!("soft"), json!("soft")),
            ("dir", json!("/shop"), json!("/shop")),
        ] {
            let [request, wanted] =
                [&real, &made].map(|it| format!("Void {}.", crate::text::of_value(it)));
            assert_eq!(
                disguised(&request, json!({name: real})),
                Some((wanted, json!({name: made})))
            );
        }
    }

    #[test]
    fn a_write_that_cannot_be_disguised_is_no_example() {
        for (request, args) in [
            ("Remove it.", json!({"name": "ash"})),
            ("Void 3 of order 3.", json!({"id": 3, "count": 3})),
            ("Purge bills/*.pdf.", json!({"path": "bills/*.pdf"})),
            ("Set basil to none.", json!({"stock": {"basil": null}})),
        ] {
            assert_eq!(disguised(request, args), None, "{request}");
        }
    }
}
