//! Which keys go with which `grading`. One that it would ignore is refused, since it tests nothing.

use anyhow::Result;
use serde_json::Value;

use super::source::Place;

/// The rules that trials are graded by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Grading {
    /// Calls run, and the model may try again.
    #[default]
    Default,
    /// The Berkeley Function Calling Leaderboard's: one reply, and nothing runs.
    Bfcl,
}

/// Of a scenario or a case.
pub fn check_settings(grading: Grading, written: &Value, place: &Place) -> Result<()> {
    match grading {
        Grading::Default => Ok(()),
        Grading::Bfcl => {
            refuse(written, &["max_turns", "validate", "solution", "steps"], place, NOT_FOR_BFCL)
        }
    }
}

pub fn check_expect(grading: Grading, written: &Value, place: &Place) -> Result<()> {
    let (of_expect, of_call, why): (&[&str], &[&str], _) = match grading {
        Grading::Default => (&["any_call"], &["allowed"], "needs `grading: bfcl` at the top level"),
        Grading::Bfcl => (
            &["ordered", "allow", "answer", "never", "state"],
            &["args", "exact_args", "result", "same_rows_as", "error"],
            NOT_FOR_BFCL,
        ),
    };
    refuse(written, of_expect, place, why)?;
    let calls = &written["calls"];
    for (at, call) in calls.as_array().into_iter().flatten().enumerate() {
        if of_call.iter().any(|key| call.get(key).is_some()) {
            return refuse(call, of_call, &place.key("calls").index(at), why);
        }
    }
    // One call may stand for the list.
    refuse(calls, of_call, &place.key("calls"), why)?;
    if written.get("calls").is_some() {
        refuse(written, &["any_call"], place, "stands in place of `calls`; give one of them")?;
    }
    Ok(())
}

const NOT_FOR_BFCL: &str = "does not go with `grading: bfcl`, which runs nothing and holds the \
                            calls of one reply against their `allowed` values";

fn refuse(written: &Value, keys: &[&str], place: &Place, why: &str) -> Result<()> {
    match keys.iter().find(|key| written.get(key).is_some()) {
        Some(key) => Err(place.key(key).key_error(format_args!("`{key}` {why}"))),
        None => Ok(()),
    }
}
