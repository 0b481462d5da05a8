//! Says which tool is for what, and when none is.

use std::cmp::Reverse;
use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::{Change, Edit, Evidence, Focus};
use crate::grade::Reason;
use crate::words::{is_filler, words};

const MOST_TOPICS: usize = 6;
const FEWEST_SILENT: usize = 3;
/// Words that ask, and do not say about what.
const ASKING: &str = "about after all also and any before both but can could did does each every \
    find first for from get give had has have how into just list many more most much need not now \
    off one only our out over per please right should show some tell than them then there these \
    they those two under use using want was were what when where which who whose why will would";

/// The words that recur in prompts which need the tool, and are rare in the others.
fn topics(focus: &Focus<'_>) -> Vec<String> {
    let asking: HashSet<&str> = ASKING.split_whitespace().collect();
    let mut counts: IndexMap<String, [usize; 2]> = IndexMap::new();
    for case in focus.evidence.cases {
        let said: IndexSet<String> =
            case.prompts().iter().flat_map(|prompt| words(prompt)).collect();
        for word in said.into_iter().filter(|word| word.len() > 2 && !is_filler(word)) {
            counts.entry(word).or_default()[usize::from(!case.expects(&focus.tool.name))] += 1;
        }
    }
    counts.retain(|word, [with, without]| {
        *with >= 2 && *with >= 4 * *without && !asking.contains(word.as_str())
    });
    counts.sort_by_cached_key(|_, [with, _]| Reverse(*with));
    let is_plural = |word: &str| word.strip_suffix('s').is_some_and(|one| counts.contains_key(one));
    counts.keys().filter(|word| !is_plural(word)).take(MOST_TOPICS).cloned().collect()
}

/// For a tool that was passed over, for another or for none.
pub fn purpose(focus: &Focus<'_>) -> Option<Edit> {
    let failures = |at: usize| focus.evidence.observed(at).filter_map(|seen| seen.failure.as_ref());
    let passed_over =
        |at: &usize| failures(*at).any(|f| matches!(f.reason, Reason::NoCall | Reason::WrongTool));
    let aims_at = Vec::from_iter(focus.failing.iter().copied().filter(passed_over));
    let topics = topics(focus).join(", ");
    if aims_at.is_empty() || topics.is_empty() {
        return None;
    }
    let said = Change::Say(format!("Use it for any request about: {topics}."));
    let mut edit = Edit { aims_at, ..focus.edit("its purpose", [said])? };
    let confusions = edit.aims_at.iter().flat_map(|&at| failures(at)).flat_map(|f| &f.confusion);
    let rivals: HashSet<&String> = confusions
        .filter(|confusion| confusion.expected == focus.tool.name)
        .map(|confusion| &confusion.called)
        .collect();
    let toolbox = &focus.evidence.base.toolbox;
    for (spec, tool) in toolbox.specs().iter().zip(toolbox.tools()) {
        if rivals.contains(&tool.name) {
            let limit = format!("help with {topics}; use {}", focus.spec.name);
            edit.changes.push((spec.name.clone(), Change::DoesNot(limit)));
        }
    }
    Some(edit)
}

/// For cases that need the tool more than once.
pub fn one_call_each(focus: &Focus<'_>) -> Option<Edit> {
    let repeats = |at: &usize| {
        let tools = focus.evidence.cases[*at].expected_tools();
        tools.into_iter().filter(|tool| *tool == focus.tool.name).count() > 1
    };
    let aims_at = Vec::from_iter(focus.failing.iter().copied().filter(repeats));
    let said = Change::Say("When several are asked for, make one call for each.".to_owned());
    focus
        .edit("one call each", [said])
        .filter(|_| !aims_at.is_empty())
        .map(|e| Edit { aims_at, ..e })
}

/// For a model that answers in words, or asks back, where a tool would do.
pub fn call_at_once(evidence: &Evidence<'_>) -> Option<Edit> {
    let is_silent = |at: &usize| {
        !evidence.cases[*at].expected_tools().is_empty()
            && evidence.observed(*at).any(|seen| seen.fails() && seen.calls.is_empty())
    };
    let aims_at = Vec::from_iter((0..evidence.cases.len()).filter(is_silent));
    let system = Some(
        "When a tool can do what the user asks, call it at once with the values that they gave. Do not ask back.",
    );
    let label = "a system prompt that asks for calls".to_owned();
    (aims_at.len() >= FEWEST_SILENT).then_some(Edit { label, system, aims_at, ..Edit::default() })
}

/// The failing cases that want words and no call.
fn wanting_words(evidence: &Evidence<'_>) -> Vec<usize> {
    let wants_words = |at: &usize| {
        let case = &evidence.cases[*at];
        let allows_none =
            !case.is_task() && case.expectations().all(|expect| expect.allow.is_empty());
        case.expected_tools().is_empty() && allows_none && evidence.fails(*at)
    };
    (0..evidence.cases.len()).filter(wants_words).collect()
}

/// For the tools that were called where words were wanted.
pub fn no_tool(evidence: &Evidence<'_>) -> Option<Edit> {
    let aims_at = wanting_words(evidence);
    let calls = aims_at.iter().flat_map(|&at| evidence.observed(at)).flat_map(|seen| &seen.calls);
    let called: HashSet<&String> = calls.map(|call| &call.name).collect();
    let limit = "help with small talk or with what you can answer yourself; then call no tool";
    let changes = Vec::from_iter(
        (evidence.base.toolbox.specs().iter().filter(|spec| called.contains(&spec.name)))
            .map(|spec| (spec.name.clone(), Change::DoesNot(limit.to_owned()))),
    );
    let label = "when to call no tool".to_owned();
    (!changes.is_empty()).then_some(Edit { label, changes, aims_at, ..Edit::default() })
}
