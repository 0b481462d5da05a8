//! Reads a case's `expect`.

use anyhow::Result;
use serde_json::Value;

use super::lenient::{is_on, strings};
use super::matcher::Matchers;
use super::source::Place;
use super::wire;
use crate::grade::{BfclCall, BfclExpectation, Calls, ExpectedCall, Never, SameRows};

pub fn bfcl(expect: wire::Expect) -> BfclExpectation {
    let call =
        |call: wire::Call| BfclCall { tool: call.tool, allowed: call.allowed.unwrap_or_default() };
    let calls = expect.calls.unwrap_or_default().0.into_iter().map(call).collect();
    BfclExpectation { calls, any_call: is_on(expect.any_call) }
}

/// With the usual `max_turns`, and validation on.
pub fn calls(
    expect: wire::Expect,
    written: &Value,
    place: &Place,
    matchers: &mut Matchers,
) -> Result<Calls> {
    refuse_blank(written, &["answer", "never"], place)?;
    refuse_blank(&written["never"], &["answer", "payload"], &place.key("never"))?;
    if written.get("calls").is_some_and(Value::is_null) {
        let why = "`calls` is empty; write `calls: []` where no tool should be called";
        return Err(place.key("calls").key_error(why));
    }
    let call = |(at, call)| {
        // One call may stand for the list.
        let own = written["calls"].get(at).unwrap_or(&written["calls"]);
        expected_call(call, own, &place.key("calls").index(at), matchers)
    };
    let calls = expect.calls.unwrap_or_default().0.into_iter().enumerate().map(call);
    let calls: Vec<_> = calls.collect::<Result<_>>()?;
    let answer = matchers.optional(expect.answer, &place.key("answer"))?;
    let never = expect.never.map(|written| never(written, &place.key("never"), matchers));
    let expect = Calls {
        max_turns: calls.len() + 2 + usize::from(answer.is_some() || never.is_some()),
        calls,
        ordered: is_on(expect.ordered),
        allow: strings(expect.allow),
        answer,
        never: never.transpose()?,
        validate: true,
        is_followed: false,
    };
    let mut wanted = expect.calls.iter().map(|call| &call.tool).chain(&expect.allow);
    if let Some(tool) = wanted.find(|tool| expect.forbids(tool)) {
        let place = place.key("never").key("tools");
        return Err(place.error(format_args!("`{tool}` is both wanted and forbidden")));
    }
    Ok(expect)
}

fn never(never: wire::Never, place: &Place, matchers: &mut Matchers) -> Result<Never> {
    let tools = strings(never.tools);
    let answer = matchers.optional(never.answer, &place.key("answer"))?;
    if tools.is_empty() && answer.is_none() {
        return Err(place.key_error("`never` needs `tools` or `answer`"));
    }
    Ok(Never { tools, answer, payload: matchers.optional(never.payload, &place.key("payload"))? })
}

/// A key with its value left out, or indented wrongly, would test nothing without a word.
pub fn refuse_blank(written: &Value, keys: &[&str], place: &Place) -> Result<()> {
    let is_blank = |value: &Value| value.is_null() || value.as_array().is_some_and(Vec::is_empty);
    match keys.iter().find(|key| written.get(key).is_some_and(is_blank)) {
        Some(key) => {
            Err(place.key(key).key_error(format_args!("`{key}` is empty, so it tests nothing")))
        }
        None => Ok(()),
    }
}

fn expected_call(
    call: wire::Call,
    written: &Value,
    place: &Place,
    matchers: &mut Matchers,
) -> Result<ExpectedCall> {
    refuse_blank(written, &["args", "result", "same_rows_as"], place)?;
    let (row_order, distinct) = (call.row_order.map(|flag| flag.0), is_on(call.distinct));
    if call.same_rows_as.is_none() && (row_order == Some(true) || distinct) {
        return Err(place.error("`row_order` and `distinct` go with `same_rows_as`"));
    }
    if is_on(call.error) && call.same_rows_as.is_some() {
        return Err(place.key("error").key_error("a call that is refused has no rows"));
    }
    Ok(ExpectedCall {
        tool: call.tool,
        args: matchers.read_each(&call.args.unwrap_or_default(), &place.key("args"))?,
        exact_args: is_on(call.exact_args),
        error: is_on(call.error),
        result: matchers.optional(call.result, &place.key("result"))?,
        same_rows: call.same_rows_as.map(|list| SameRows {
            references: list.0,
            row_order,
            distinct,
            scope: String::new(),
        }),
    })
}
