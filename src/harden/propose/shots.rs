//! Turns search cases into shots. A model takes those for real history, so each value that the
//! request gives is replaced by one that names no record.

use std::cell::RefCell;

use indexmap::IndexMap;
use regex::{Captures, Regex};
use serde_json::{Value, json};

use super::examples::right_call;
use super::{Change, Edit, Evidence, Focus, routing};
use crate::model::Call;
use crate::tools::fixture::{PROJECT, change_texts};

pub const LABEL: &str = "shots";
const MOST: usize = 12;
const MADE_UP: [&str; 12] = [
    "lantern", "meadow", "quartz", "willow", "copper", "saffron", "juniper", "marble", "falcon",
    "tundra", "velvet", "cobalt",
];

/// Requests that need no tool, with their answers.
const CHATS: [(&str, &str); 3] = [
    ("Which colour do blue and yellow make?", "Green."),
    ("I need a name for my goldfish.", "How about Bubbles?"),
    ("Can you put \"good morning\" into Spanish?", "Buenos días."),
];

/// Of the same form: a path keeps its extension, a name its capital, and a hash its digits.
fn made_up(real: &str, turn: usize) -> String {
    let word = |more: usize| MADE_UP[(turn + more) % MADE_UP.len()];
    let extension = real
        .rsplit_once('.')
        .map(|it| it.1)
        .filter(|it| (1..5).contains(&it.len()) && it.chars().all(char::is_alphabetic));
    let made = match extension {
        _ if real.len() > 6 && real.chars().all(|c| c.is_ascii_hexdigit()) => {
            crate::hash::hex(&turn)[..7].to_owned()
        }
        _ if real.contains(' ') => format!("{} and {}", word(0), word(5)),
        _ if real.contains('*') || !real.contains(char::is_alphabetic) => return real.to_owned(),
        Some(extension) if real.contains('/') => format!("{}/{}.{extension}", word(5), word(0)),
        Some(extension) => format!("{}.{extension}", word(0)),
        None if real.contains('/') => format!("{}/{}", word(5), word(0)),
        None => word(0).to_owned(),
    };
    if real.starts_with(char::is_uppercase) { made[..1].to_uppercase() + &made[1..] } else { made }
}

/// A value as a request would spell it.
pub fn as_said(text: &str) -> &str {
    text.strip_prefix(PROJECT).map_or(text, |rest| rest.trim_start_matches('/'))
}

/// Replaces each text of `args`, there and in the request. `None` if the request does not spell one
/// out. Those that stand in `known` stay.
fn disguise(request: &str, args: &mut Value, known: &Value, turn: usize) -> Option<String> {
    let (schema, new) = (known.to_string(), RefCell::new(IndexMap::new()));
    change_texts(args, false, &|text| {
        let said = as_said(text);
        if !said.contains(char::is_alphabetic)
            || schema.contains(&format!("\"{said}\""))
            || schema.contains(&format!("'{said}'"))
        {
            return text.to_owned();
        }
        let (mut new, lead) = (new.borrow_mut(), &text[..text.len() - said.len()]);
        let made = made_up(said, turn + new.len());
        format!("{lead}{}", new.entry(said.to_owned()).or_insert(made))
    });
    let mut new = new.take();
    new.sort_by_cached_key(|real, _| std::cmp::Reverse(real.len()));
    let any = Vec::from_iter(new.keys().map(|real| regex::escape(real))).join("|");
    let any = Regex::new(&format!(r"\b{{start-half}}({any})\b{{end-half}}")).ok()?;
    let said = Vec::from_iter(any.find_iter(request).map(|it| it.as_str()));
    let swap = |found: &Captures<'_>| new.get(&found[0]).cloned().unwrap_or_default();
    new.keys()
        .all(|real| said.contains(&real.as_str()))
        .then(|| any.replace_all(request, swap).into_owned())
}

/// The case's request and its call, as the server takes it, with made-up values.
fn disguised(focus: &Focus<'_>, case: usize, turn: usize) -> Option<(String, Value)> {
    let Evidence { cases, toolbox, base, .. } = focus.evidence;
    let system = base.variant.system.iter().flat_map(|it| it.split_whitespace());
    let said = Vec::from_iter(system.map(|word| word.trim_end_matches('.')));
    let (name, arguments) = (focus.spec.name.clone(), right_call(focus, case)?);
    let mut args = toolbox.route(&Call { id: String::new(), name, arguments })?.arguments.into();
    let known = json!([focus.tool.schema, said]);
    Some((disguise(&cases[case].prompts()[0], &mut args, &known, 3 * turn)?, args))
}

/// The same, with the call as the model is to write it.
pub fn disguised_as_shown(focus: &Focus<'_>, case: usize, turn: usize) -> Option<(String, Value)> {
    let (prompt, args) = disguised(focus, case, turn)?;
    let (name, arguments) = (focus.tool.name.clone(), args.as_object()?.clone());
    let shown = focus.evidence.toolbox.as_shown(&Call { id: String::new(), name, arguments });
    Some((prompt, shown.arguments.into()))
}

/// A search case, with made-up values.
struct Example<'a> {
    focus: &'a Focus<'a>,
    case: usize,
    prompt: String,
    /// As the server takes them.
    args: Value,
}

/// One for each tool that fails, from its failing case with the fewest arguments.
fn examples<'a>(foci: &'a [Focus<'a>]) -> impl Iterator<Item = Example<'a>> {
    let failing = foci.iter().filter(|focus| !focus.failing.is_empty()).take(MOST);
    failing.enumerate().filter_map(|(turn, focus)| {
        let cases = focus.evidence.cases;
        let is_usable =
            |&at: &usize| focus.evidence.can_go(at) && cases[at].opening(None, 0).len() == 1;
        let mut calls = Vec::from_iter(
            (0..cases.len()).filter(is_usable).filter_map(|at| Some((at, right_call(focus, at)?))),
        );
        calls.sort_by_key(|(at, arguments)| {
            (!focus.failing.contains(at), arguments.len(), cases[*at].prompts()[0].len())
        });
        calls.into_iter().find_map(|(case, _)| {
            let (prompt, args) = disguised(focus, case, turn)?;
            Some(Example { focus, case, prompt, args })
        })
    })
}

pub fn propose(evidence: &Evidence<'_>, foci: &[Focus<'_>]) -> Option<Edit> {
    let mut edit = Edit { label: LABEL.to_owned(), ..Edit::default() };
    for Example { focus, case, prompt, args } in examples(foci) {
        let found = [case, case + 7].map(|at| MADE_UP[at % MADE_UP.len()]).join(", ");
        let (returns, answer) = match focus.tool.is_harmless() {
            true => (found.clone(), format!("Here it is: {found}.")),
            false => ("ok".to_owned(), "Done.".to_owned()),
        };
        let call = json!({"tool": focus.tool.name, "args": args, "returns": returns});
        edit.shots.push(json!({"prompt": prompt, "calls": [call], "answer": answer}));
        edit.aims_at.extend(&focus.failing);
        edit.quotes.push(case);
    }
    edit.shots.reverse();
    // Without one, every request before the real one was met with a call.
    let eager = routing::wanting_words(evidence);
    let (calls, chats) = (edit.shots.len(), eager.len().clamp(1, CHATS.len()));
    for (at, (prompt, answer)) in CHATS[..chats].iter().enumerate().rev() {
        let chat = json!({"prompt": prompt, "answer": answer});
        edit.shots.insert(calls * (at + 1) / (chats + 1), chat);
    }
    edit.aims_at.extend(eager);
    (!edit.quotes.is_empty()).then_some(edit)
}

/// The same examples, for a server, which cannot send turns.
pub fn in_descriptions<'a>(foci: &'a [Focus<'a>]) -> impl Iterator<Item = Edit> {
    examples(foci).enumerate().filter_map(|(turn, Example { focus, case, .. })| {
        let (prompt, call) = disguised_as_shown(focus, case, turn)?;
        let example = format!("\"{prompt}\" -> {call}");
        Some(Edit { quotes: vec![case], ..focus.edit(LABEL, [Change::Example(example)])? })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_is_replaced_alike_in_the_request_and_the_call() {
        let mut args = json!({"from": "/project/2-a.txt", "to": "old/2-a.txt", "dir": "/project"});
        let request = disguise("Move 2-a.txt to old/2-a.txt.", &mut args, &json!({}), 0).unwrap();
        assert_eq!(request, "Move lantern.txt to juniper/meadow.txt.");
        assert_eq!(
            args,
            json!({"from": "/project/lantern.txt", "to": "juniper/meadow.txt", "dir": "/project"})
        );
        assert_eq!(disguise("Remove it.", &mut json!({"name": "ash"}), &json!({}), 0), None);
    }
}
