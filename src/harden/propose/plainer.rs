//! Says less, and says which values are to be copied from the request.

use std::sync::LazyLock;

use indexmap::{IndexMap, IndexSet};
use regex::Regex;
use serde_json::Value;

use super::examples::right_call;
use super::made_up::as_said;
use super::{Change, Edit, Evidence, Focus};
use crate::text::pattern;

/// In characters. A description up to this length stays whole.
const LONG: usize = 160;
/// An argument that fewer cases get wrong may be wrong by chance.
const FEWEST_MISCOPIED: usize = 2;

/// Up to a full stop that a capital follows, or to an empty line.
pub fn first_sentence(description: &str) -> &str {
    static END: LazyLock<Regex> = LazyLock::new(|| pattern(r"([.!?])\s+\p{Lu}|(\S)[ \t]*\n\s*\n"));
    let found = END.captures(description).and_then(|it| it.get(1).or(it.get(2)));
    found.map_or(description, |last| &description[..last.end()])
}

fn said(value: &Value) -> Option<&str> {
    value.as_str().map(as_said)
}

/// By argument, the failing cases whose request spells out a value that the model then changed.
fn miscopied(foci: &[Focus<'_>]) -> IndexMap<String, IndexMap<usize, String>> {
    let mut found = IndexMap::<String, IndexMap<usize, String>>::new();
    for (focus, &at) in foci.iter().flat_map(|it| it.failing.iter().map(move |at| (it, at))) {
        let evidence = focus.evidence;
        let prompts = evidence.cases[at].prompts();
        for (name, right) in right_call(focus, at).unwrap_or_default() {
            let Some(right) = said(&right).filter(|it| !it.is_empty() && prompts[0].contains(it))
            else {
                continue;
            };
            let calls = evidence.observed(at).filter_map(|seen| seen.calls.first());
            if calls.filter_map(|call| said(call.arguments.get(&name)?)).any(|made| made != right) {
                found.entry(name).or_default().insert(at, right.to_owned());
            }
        }
    }
    found.retain(|_, cases| cases.len() >= FEWEST_MISCOPIED);
    found
}

/// A line for each such argument, in every tool that has it.
pub fn word_for_word(foci: &[Focus<'_>]) -> Option<Edit> {
    let (mut changes, mut aims_at) = (Vec::new(), IndexSet::new());
    for (name, cases) in miscopied(foci) {
        let kind = if cases.values().any(|value| value.contains(' ')) { "text" } else { "name" };
        let line = format!("{name}: the {kind} that the user gave, word for word.");
        for Focus { spec, .. } in foci {
            if spec.parameters["properties"].get(&name).is_some()
                && !spec.description.contains(&line)
            {
                changes.push((spec.name.clone(), Change::Say(line.clone())));
                aims_at.extend(cases.keys().copied());
            }
        }
    }
    let (label, aims_at) = ("values word for word".to_owned(), Vec::from_iter(aims_at));
    (!changes.is_empty()).then_some(Edit { label, changes, aims_at, ..Edit::default() })
}

/// Cuts a server's long descriptions to their first sentence, and adds those lines. A writing tool
/// keeps its words: no case could show that a warning is missed.
pub fn propose(evidence: &Evidence<'_>, foci: &[Focus<'_>]) -> Option<Edit> {
    let cut = |Focus { spec, tool, .. }: &Focus<'_>| {
        let own = tool.description.trim();
        let first = first_sentence(own);
        let is_the_servers = evidence.base.has_the_servers_words(&spec.name, own)
            && spec.description.starts_with(own);
        (tool.is_harmless() && is_the_servers && own.len() > LONG.max(first.len()))
            .then(|| (spec.name.clone(), Change::Shorten(first.to_owned())))
    };
    let mut changes = Vec::from_iter(foci.iter().filter_map(cut));
    if !changes.is_empty() {
        changes.extend(word_for_word(foci).into_iter().flat_map(|edit| edit.changes));
    }
    evidence.edit("plainer descriptions", changes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_sentence_ends_at_no_abbreviation_and_no_line_break() {
        assert_eq!(
            first_sentence("Reads, e.g. a.txt,\nwhole. Use it."),
            "Reads, e.g. a.txt,\nwhole."
        );
        assert_eq!(first_sentence("Reads it \n\nargs: none"), "Reads it");
        assert_eq!(first_sentence("読む。"), "読む。");
    }
}
