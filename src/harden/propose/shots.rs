//! Turns search cases into shots, with made-up values.

use serde_json::{Map, Value, json};

use super::examples::right_call;
use super::made_up::{self, disguise};
use super::{Change, Edit, Evidence, Focus, names};
use crate::model::Call;
use crate::tools::Tool;

const LABEL: &str = "shots";
const MOST: usize = 16;

/// With fewer a model answers questions in words, and with more it meets small talk with a call.
const CALLS_A_CHAT: usize = 3;
/// Requests that need no tool, with their answers. Only one asks for a fact, as questions for a tool do.
const CHATS: [(&str, &str); 5] = [
    ("Which colour do blue and yellow make?", "Green."),
    ("Thanks, that helps!", "You're welcome."),
    ("I need a name for my goldfish.", "How about Bubbles?"),
    ("Can you put \"good morning\" into Spanish?", "Buenos días."),
    ("Write a line of verse about rain.", "Soft rain taps on the glass."),
];

fn call_of(focus: &Focus<'_>, arguments: Map<String, Value>) -> Call {
    Call { id: String::new(), name: focus.spec.name.clone(), arguments }
}

fn as_shown(focus: &Focus<'_>, args: &Value) -> Option<Call> {
    let (name, arguments) = (focus.tool.name.clone(), args.as_object()?.clone());
    Some(focus.evidence.toolbox.as_shown(&Call { id: String::new(), name, arguments }))
}

/// The case's request and its call, as the server takes it, with made-up values that its schema allows.
fn disguised(focus: &Focus<'_>, case: usize, turn: usize) -> Option<(String, Value)> {
    let Evidence { cases, toolbox, base, .. } = focus.evidence;
    let mut args = toolbox.route(&call_of(focus, right_call(focus, case)?))?.arguments.into();
    let told = (focus.tool, base.variant.system.as_deref().unwrap_or_default());
    let request = disguise(&cases[case].prompts()[0], &mut args, told, 3 * turn)?;
    toolbox.route(&as_shown(focus, &args)?)?.refusal().is_none().then_some((request, args))
}

/// The same, with the call as the model is to write it.
pub fn disguised_as_shown(focus: &Focus<'_>, case: usize, turn: usize) -> Option<(String, Value)> {
    let (prompt, args) = disguised(focus, case, turn)?;
    Some((prompt, as_shown(focus, &args)?.arguments.into()))
}

/// The cases that can be quoted for a tool, with the number of their arguments: failing ones first,
/// then the simplest. None has an argument that the model is not shown.
fn quotable(focus: &Focus<'_>) -> Vec<(usize, usize)> {
    let cases = focus.evidence.cases;
    let usable = |at: usize| {
        let arguments = right_call(focus, at)?;
        let shown = focus.spec.parameters["properties"].as_object();
        (focus.evidence.can_go(at)
            && cases[at].opening(None, 0).len() == 1
            && shown.is_none_or(|shown| arguments.keys().all(|name| shown.contains_key(name)))
            && disguised(focus, at, 0).is_some())
        .then_some((at, arguments.len()))
    };
    let mut found = Vec::from_iter((0..cases.len()).filter_map(usable));
    found.sort_by_key(|(at, arguments)| {
        (!focus.failing.contains(at), *arguments, cases[*at].prompts()[0].len())
    });
    found
}

/// A tool that needs no argument needs no case: its description is the request.
fn described(focus: &Focus<'_>) -> Option<(String, Value)> {
    let needs_nothing = focus.spec.parameters["required"].as_array().is_none_or(Vec::is_empty);
    let said = names::command(&focus.tool.description).filter(|_| needs_nothing)?.join(" ");
    Some((
        format!("Please {said}."),
        focus.evidence.toolbox.route(&call_of(focus, Map::new()))?.arguments.into(),
    ))
}

/// The cases that a tool's shots quote, and a request from its description if that is simpler.
/// A model always sets a shot's options, so the simplest comes last. A tool that writes has one with
/// options too, or the model never would.
fn sources(focus: &Focus<'_>) -> (Vec<usize>, Option<(String, Value)>) {
    let quotable = quotable(focus);
    let simplest = quotable.iter().min_by_key(|(_, arguments)| arguments);
    let fewest = simplest.map(|(_, arguments)| *arguments);
    let fuller = quotable.iter().find(|(_, arguments)| Some(*arguments) > fewest);
    let fuller = fuller.filter(|_| !focus.tool.is_harmless());
    let described = described(focus).filter(|_| fewest != Some(0));
    let cases = fuller.into_iter().chain(simplest.filter(|_| described.is_none()));
    (cases.map(|(case, _)| *case).collect(), described)
}

fn shot(tool: &Tool, (prompt, args): (String, Value), turn: usize) -> Value {
    let found = [turn, turn + 7].map(made_up::word).join(", ");
    let (returns, answer) = match tool.is_harmless() {
        true => (found.clone(), format!("Here it is: {found}.")),
        false => ("ok".to_owned(), "Done.".to_owned()),
    };
    let call = json!({"tool": tool.name, "args": args, "returns": returns});
    json!({"prompt": prompt, "calls": [call], "answer": answer})
}

/// Spreads them evenly. Without one, every request before the real one was met with a call.
fn with_chats(mut shots: Vec<Value>) -> Vec<Value> {
    let calls = shots.len();
    let chats = calls.div_ceil(CALLS_A_CHAT).min(CHATS.len());
    for (at, (prompt, answer)) in CHATS[..chats].iter().enumerate().rev() {
        shots.insert(calls * (at + 1) / (chats + 1), json!({"prompt": prompt, "answer": answer}));
    }
    shots
}

/// One for each tool, since a model neglects those that have none.
pub fn propose(evidence: &Evidence<'_>, foci: &[Focus<'_>]) -> Option<Edit> {
    let mut foci = Vec::from_iter(foci.iter().take(MOST));
    // In doubt a model does as in the last shots, so those only read.
    let place = |focus: &Focus<'_>| evidence.toolbox.specs().iter().position(|it| it == focus.spec);
    foci.sort_by_key(|focus| (focus.tool.is_harmless(), place(focus)));
    let (mut shots, mut quotes) = (Vec::new(), Vec::new());
    for focus in foci {
        let (cases, described) = sources(focus);
        let quoted = cases.iter().zip(shots.len()..);
        for request in quoted.filter_map(|(&at, turn)| disguised(focus, at, turn)).chain(described)
        {
            shots.push(shot(focus.tool, request, shots.len()));
        }
        quotes.extend(cases);
    }
    let (label, shots, aims_at) = (LABEL.to_owned(), with_chats(shots), evidence.failing());
    (!shots.is_empty() && !aims_at.is_empty()).then(|| Edit {
        label,
        shots,
        aims_at,
        quotes,
        ..Edit::default()
    })
}

/// For a server, which cannot send turns: an example in the description of each tool that fails.
pub fn in_descriptions<'a>(foci: &'a [Focus<'a>]) -> impl Iterator<Item = Edit> {
    let failing = foci.iter().filter(|focus| !focus.failing.is_empty()).take(MOST);
    let quoted = failing.filter_map(|focus| Some((focus, quotable(focus).first()?.0)));
    quoted.enumerate().filter_map(|(turn, (focus, case))| {
        let (prompt, call) = disguised_as_shown(focus, case, turn)?;
        let example = format!("\"{prompt}\" -> {call}");
        Some(Edit { quotes: vec![case], ..focus.edit(LABEL, [Change::Example(example)])? })
    })
}
