//! Turns search cases into worked examples.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};

use super::{Change, Edit, Focus, shots};

use crate::model::Call;
use crate::text;
use crate::words::words;

const KIND: &str = "worked examples";
const AT_A_TIME: usize = 3;
/// In characters.
const LONGEST: usize = 300;

/// Arguments that are known to pass: a reference's, a model's own where it passed, or those that
/// the case spells out.
pub fn right_call(focus: &Focus<'_>, at: usize) -> Option<Map<String, Value>> {
    let case = &focus.evidence.cases[at];
    if case.steps.len() > 1 {
        return None;
    }
    if let [only] = Vec::from_iter(case.solution())[..] {
        let call =
            Call { id: String::new(), name: only.tool.clone(), arguments: only.args.clone() };
        let shown = focus.evidence.toolbox.as_shown(&call);
        return (shown.name == focus.spec.name).then_some(shown.arguments);
    }
    let [expected] = Vec::from_iter(case.expected_calls())[..] else {
        return None;
    };
    let reference = expected.same_rows.iter().flat_map(|same| &same.references).cloned();
    let passes = focus.evidence.observed(at).filter(|seen| seen.share == 1.0);
    let made = passes.filter_map(|seen| seen.calls.iter().rfind(|c| c.name == focus.spec.name));
    let args =
        expected.args.iter().filter_map(|(name, m)| Some((name.clone(), m.literal()?.clone())));
    let is_all_said = !expected.checks_result();
    let is_right = |arguments: &Map<String, Value>| {
        let (id, name) = (String::new(), focus.spec.name.clone());
        let routed = focus.evidence.toolbox.route(&Call { id, name, arguments: arguments.clone() });
        routed.is_some_and(|call| {
            call.tool().name == expected.tool
                && call.arguments.len() >= arguments.len()
                && call.refusal().is_none()
                && expected.check_args(&call.arguments).is_ok()
        })
    };
    (reference.chain(made.map(|call| call.arguments.clone())))
        .chain(is_all_said.then(|| args.collect()))
        .find(is_right)
}

/// A few cases that no earlier edit used. Each brings the most of what the failing cases' calls
/// need and the examples so far lack. At least half of the failing cases stay to be judged on.
pub fn propose(focus: &Focus<'_>, offered: &[Edit]) -> Option<Edit> {
    let cases = focus.evidence.cases;
    let used: HashSet<&usize> = offered.iter().flat_map(|edit| &edit.quotes).collect();
    let call_words = |at: usize| -> Option<HashSet<String>> {
        Some(words(&Value::from(right_call(focus, at)?).to_string()).into_iter().collect())
    };
    let example = |at: usize| {
        let case = &cases[at];
        // A model copies an example's values. Only a query is of no use without its real names.
        let (prompt, call) = match case.is_task() || !focus.tool.is_harmless() {
            true => shots::disguised_as_shown(focus, at, at)?,
            false => (case.prompts()[0].to_string(), right_call(focus, at)?.into()),
        };
        let example = format!("\"{}\" -> {call}", text::line(&prompt, LONGEST));
        let can_go = focus.evidence.can_go(at);
        let stands_alone = case.opening(None, 0).len() == 1;
        (can_go && stands_alone && example.len() <= LONGEST && !used.contains(&at))
            .then_some(example)
    };
    let mut needed: HashMap<String, usize> = HashMap::new();
    for word in focus.failing.iter().filter_map(|&at| call_words(at)).flatten() {
        *needed.entry(word).or_default() += 1;
    }
    let fails = |at: &usize| focus.failing.binary_search(at).is_ok();
    let shown = focus.evidence.best.edits.iter().flat_map(|edit| &edit.changes);
    for (_, change) in shown.filter(|(tool, _)| *tool == focus.spec.name) {
        if let Change::Example(example) = change {
            let has = words(example);
            needed.retain(|word, _| !has.contains(word));
        }
    }
    let mut pool =
        Vec::from_iter((0..cases.len()).filter_map(|at| Some((at, example(at)?, call_words(at)?))));
    let (mut quotes, mut changes) = (Vec::new(), Vec::new());
    let mut spare = focus.failing.len() / 2;
    while quotes.len() < AT_A_TIME {
        pool.retain(|(at, ..)| !quotes.contains(at) && (spare > 0 || !fails(at)));
        let worth = |has: &HashSet<String>| has.iter().filter_map(|w| needed.get(w)).sum::<usize>();
        let Some((at, example, has)) =
            pool.iter().min_by_key(|(_, example, has)| (Reverse(worth(has)), example.len()))
        else {
            break;
        };
        spare -= usize::from(fails(at));
        needed.retain(|word, _| !has.contains(word));
        quotes.push(*at);
        changes.push(Change::Example(example.clone()));
    }
    Some(Edit { quotes, ..focus.edit(KIND, changes)? })
}
