//! Where a text names a tool.

use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::{Captures, Regex};

use crate::text::pattern;
use crate::words::name_words;

static WORD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)(?<lead>`|\b(?:use|call) )?(?<name>[\w-]+)(?<tail> tool\b)?"));

/// A plain word is a name only in backticks, after "use" or "call", or before "tool".
fn name<'t>(found: &Captures<'t>) -> Option<&'t str> {
    let name = found.name("name")?.as_str();
    (found[0] != *name || name_words(name).len() > 1).then_some(name)
}

/// All that could be a name.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))
}

pub fn names(text: &str) -> impl Iterator<Item = &str> {
    WORD.captures_iter(text).filter_map(|found| name(&found))
}

/// `names` has the new ones, by the old.
pub fn renamed(text: &str, names: &IndexMap<String, String>) -> String {
    let new = |found: &Captures<'_>| {
        let part = |group| found.name(group).map_or("", |it| it.as_str());
        let new = name(found).and_then(|old| names.get(old));
        [part("lead"), new.map_or(part("name"), String::as_str), part("tail")].concat()
    };
    WORD.replace_all(text, new).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_word_is_a_name_only_where_it_is_marked_as_one() {
        let new = [("log", "show_sales"), ("shop_hours", "list_hours")];
        let new = IndexMap::from(new.map(|(old, new)| (old.to_owned(), new.to_owned())));
        assert_eq!(
            renamed("Use log, `log` or the log tool to read a log; shop_hours too.", &new),
            "Use show_sales, `show_sales` or the show_sales tool to read a log; list_hours too."
        );
        assert_eq!(Vec::from_iter(names("Because log files grow, call prune.")), ["prune"]);
    }
}
