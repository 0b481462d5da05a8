//! Replaces the values of an example. A model takes an example for real history and may send its
//! values to a tool that deletes, so they must name no record, in the fixture or in anybody's data.

use indexmap::IndexMap;
use regex::{Captures, Regex};
use serde_json::Value;

use crate::tools::fixture::PROJECT;
use crate::words::name_words;

/// Invented, since any real word is the name of somebody's project or branch.
const WORDS: [&str; 12] = [
    "lanvik", "meddox", "quorbel", "wiltrop", "cozmar", "safrix", "jundle", "marvox", "falzen",
    "tundrik", "velmop", "cobzil",
];
/// Far above the ids that a database has counted up to, and within 32 bits.
const FIRST_ID: usize = 904_172_631;

pub fn word(turn: usize) -> &'static str {
    WORDS[turn % WORDS.len()]
}

/// Of the same form: a path keeps its extension, a name its capital, and a hash its digits.
fn made_up(real: &str, turn: usize) -> String {
    let (one, other) = (word(turn), word(turn + 5));
    let extension = real
        .rsplit_once('.')
        .map(|it| it.1)
        .filter(|it| (1..5).contains(&it.len()) && it.chars().all(char::is_alphabetic));
    let made = match extension {
        _ if !real.contains(char::is_alphabetic) => (FIRST_ID + turn).to_string(),
        _ if real.len() > 6 && real.chars().all(|c| c.is_ascii_hexdigit()) => {
            crate::hash::hex(&turn)[..7].to_owned()
        }
        _ if real.contains(' ') => format!("{one} and {other}"),
        _ if real.contains('*') => return real.to_owned(),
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

/// Such as `id`, `eventIds` and `issue_number`.
fn takes_an_id(argument: &str) -> bool {
    match &name_words(argument)[..] {
        [_, .., last] if last == "number" => true,
        [.., last] => last == "id" || last == "ids",
        [] => false,
    }
}

struct Replacements {
    /// A value that is quoted in it stays.
    known: String,
    turn: usize,
    /// The made-up values, by the real.
    made: IndexMap<String, String>,
}

impl Replacements {
    /// `None` for a value that stays. One without letters is a count or a date, unless it is an id.
    fn of(&mut self, real: &str, is_an_id: bool) -> Option<&String> {
        let is_known = ['"', '\''].iter().any(|it| self.known.contains(&format!("{it}{real}{it}")));
        let names_a_record = is_an_id || real.contains(char::is_alphabetic);
        let made = made_up(real, self.turn + self.made.len());
        (names_a_record && !real.is_empty() && !is_known)
            .then(|| &*self.made.entry(real.to_owned()).or_insert(made))
    }

    fn apply(&mut self, value: &mut Value, is_an_id: bool) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|it| self.apply(it, is_an_id)),
            Value::Object(fields) => {
                fields.iter_mut().for_each(|(name, it)| self.apply(it, takes_an_id(name)));
            }
            Value::String(text) => {
                let said = as_said(text);
                if let Some(made) = self.of(said, is_an_id) {
                    text.replace_range(text.len() - said.len().., made);
                }
            }
            Value::Number(number) => {
                let made = self.of(&number.to_string(), is_an_id);
                if let Some(made) = made.and_then(|it| it.parse().ok()) {
                    *number = made;
                }
            }
            Value::Bool(_) | Value::Null => {}
        }
    }
}

/// Replaces each text and id of `args`, there and in the request. `None` if the request does not
/// spell one out, or has an id's digits twice. Those that stand in `known` stay.
pub fn disguise(request: &str, args: &mut Value, known: &Value, turn: usize) -> Option<String> {
    let mut replacements = Replacements { known: known.to_string(), turn, made: IndexMap::new() };
    replacements.apply(args, false);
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

    fn disguised(request: &str, mut args: Value) -> Option<(String, Value)> {
        Some((disguise(request, &mut args, &json!({}), 0)?, args))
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
        assert_eq!(disguised("Remove it.", json!({"name": "ash"})), None);
    }

    #[test]
    fn an_id_is_replaced_and_a_count_or_a_date_is_not() {
        let args = json!({"orderIds": [7], "till_number": "12", "number": 3, "day": "2026-04-05"});
        let (request, args) = disguised("Void 3 of #7 at till 12 on 2026-04-05.", args).unwrap();
        assert_eq!(request, "Void 3 of #904172631 at till 904172632 on 2026-04-05.");
        assert_eq!(
            args,
            json!({"orderIds": [904_172_631], "till_number": "904172632", "number": 3, "day": "2026-04-05"})
        );
        assert_eq!(disguised("Void 3 of order 3.", json!({"id": 3, "count": 3})), None);
    }
}
