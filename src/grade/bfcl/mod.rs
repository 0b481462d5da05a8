//! Grades one reply as the Berkeley Function Calling Leaderboard does.
//!
//! There must be as many calls as answers. The answers go in order, and each keeps the first free
//! call that fits it: one that names its tool, gives what the schema requires and nothing that the
//! schema or the answer lacks, and leaves out only arguments that allow `""`. [`value`] then checks
//! each argument. A broken call counts as none, and `enum` and bounds do not count.
//!
//! Two differences from the official checker remain: where a value's shape makes it raise an
//! exception, this gives a verdict, and integers past 64 bits are compared as floats.

mod value;

use indexmap::IndexMap;
use serde_json::Value;

use super::defect::defect;
use super::{Confusion, Failure, Reason};
use crate::model::Reply;
use crate::text::count;
use crate::tools::{Routed, Toolbox};

/// One reply is graded, and nothing runs.
#[derive(Clone, Debug)]
pub struct BfclExpectation {
    pub calls: Vec<BfclCall>,
    /// In place of `calls`: any call will do.
    pub any_call: bool,
}

#[derive(Clone, Debug)]
pub struct BfclCall {
    pub tool: String,
    /// The values that each argument may have.
    pub allowed: IndexMap<String, Vec<Value>>,
}

/// Only parsed calls decide. The rest of a reply merely explains a failure.
pub fn judge(expect: &BfclExpectation, toolbox: &Toolbox, reply: &Reply) -> Result<(), Failure> {
    let calls = &Vec::from_iter(reply.calls.iter().map(|call| toolbox.route(call)));
    let shown = toolbox.specs();
    if calls.is_empty() && (expect.any_call || !expect.calls.is_empty()) {
        let wanted = Vec::from_iter(expect.calls.iter().map(|call| call.tool.as_str()));
        let wanted = if expect.any_call { "any tool".to_owned() } else { wanted.join(" and ") };
        let detail = format!("answered without calling {wanted}: {}", reply.content.trim());
        return Err(
            defect(reply, shown, false).unwrap_or_else(|| Failure::new(Reason::NoCall, detail))
        );
    }
    if expect.any_call {
        return Ok(());
    }
    if calls.len() == expect.calls.len() {
        return take_in_turn(&expect.calls, reply, calls);
    }
    let wanted = match expect.calls.len() {
        0 => "no call".to_owned(),
        number => count(number, "call"),
    };
    let names = Vec::from_iter(reply.calls.iter().map(|call| call.name.as_str()));
    let detail = format!("expected {wanted}, but it called {}", names.join(", "));
    Err(if calls.len() > expect.calls.len() {
        Failure::new(Reason::UnwantedCall, detail)
    } else {
        defect(reply, shown, false).unwrap_or_else(|| Failure::new(Reason::MissingCall, detail))
    })
}

/// Each answer takes the first call that fits it, even one that a later answer needs.
fn take_in_turn(
    answers: &[BfclCall],
    reply: &Reply,
    calls: &[Option<Routed<'_>>],
) -> Result<(), Failure> {
    let faults_of = |answer: &BfclCall, at: usize| {
        let call = calls[at].as_ref().filter(|call| call.tool().name == answer.tool)?;
        Some(faults(answer, call))
    };
    let fits = |answer, at| faults_of(answer, at).is_some_and(|faults| faults.is_empty());
    let mut left: Vec<usize> = (0..calls.len()).collect();
    for (turn, answer) in answers.iter().enumerate() {
        if let Some(taken) = left.iter().position(|&at| fits(answer, at)) {
            left.remove(taken);
            continue;
        }
        // The call to blame is one that no later answer wants, and of those the nearest.
        let distance = |&at: &usize| {
            let is_wanted = answers[turn + 1..].iter().any(|later| fits(later, at));
            (is_wanted, faults_of(answer, at).map_or(usize::MAX, |faults| faults.len()))
        };
        let at = left.iter().copied().min_by_key(distance).expect("a call for each answer");
        let fault = faults_of(answer, at).and_then(|faults| faults.into_iter().next());
        let mut failure = fault.unwrap_or_else(|| match &calls[at] {
            Some(call) => {
                Confusion { expected: answer.tool.clone(), called: call.tool().name.clone() }.into()
            }
            None => Failure::new(
                Reason::UnknownTool,
                format!("there is no tool {}", reply.calls[at].name),
            ),
        });
        if (0..calls.len()).any(|at| fits(answer, at)) {
            failure.detail += " (an earlier answer took the call that fits this one)";
        }
        return Err(failure);
    }
    Ok(())
}

/// All that keeps a call of the answer's tool from fitting it.
fn faults(answer: &BfclCall, call: &Routed<'_>) -> Vec<Failure> {
    let (schema, given) = (&call.tool().schema, &call.arguments);
    let mut faults = Vec::new();
    let required = schema["required"].as_array().into_iter().flatten();
    for name in required.filter_map(|name| name.as_str()) {
        if !given.contains_key(name) {
            faults.push((Reason::InvalidArgs, format!("{name} is required, but it is missing")));
        }
    }
    for (name, value) in given {
        faults.push(match (schema["properties"].get(name), answer.allowed.get(name)) {
            (None, _) => (Reason::InvalidArgs, format!("there is no argument {name}")),
            (_, None) => (Reason::WrongArgs, format!("{name} is not expected")),
            (Some(schema), Some(allowed)) => match value::check(value, schema, allowed) {
                Ok(()) => continue,
                Err(value::Miss::Type(kind)) => {
                    (Reason::InvalidArgs, format!("expected {name} to be {kind}, got {value}"))
                }
                Err(value::Miss::Value) => {
                    let wanted = value::in_words(allowed);
                    (Reason::WrongArgs, format!("expected {name} {wanted}, got {value}"))
                }
            },
        });
    }
    for (name, allowed) in &answer.allowed {
        if !given.contains_key(name) && !value::may_be_left_out(allowed) {
            let wanted = value::in_words(allowed);
            faults
                .push((Reason::WrongArgs, format!("expected {name} {wanted}, but it is missing")));
        }
    }
    let failure = |(reason, what)| Failure::new(reason, format!("{}: {what}", answer.tool));
    faults.into_iter().map(failure).collect()
}
