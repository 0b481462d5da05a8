//! Whose fault a failed call is: the server's gives an `error`, and the model's a `fail`.

use serde_json::{Value, json};

use super::{Rig, case, read, right, sequence};

const READ: &str = "notes.read";

fn outcomes(cases: Vec<Value>) -> Vec<String> {
    let rig = Rig::stdio(json!({"reset": "rm -f deleted-*"}), cases);
    rig.run("");
    rig.outcomes()
}

/// The case leaves the arguments to the model.
fn free(name: &str) -> Value {
    case(READ, json!({"name": name}), json!({"tool": READ}))
}

#[test]
fn a_protocol_error_for_the_expected_call_is_the_servers() {
    let cases = vec![read("internal"), read("gone"), right("delete", "internal"), read("a")];
    assert_eq!(outcomes(cases), ["error", "error", "error", "pass"]);
}

#[test]
fn a_tool_that_is_down_from_the_start_fails_no_call_that_meets_its_case() {
    let met = |name| {
        case(READ, json!({"name": "internal"}), json!({"tool": READ, "args": {"name": name}}))
    };
    assert_eq!(
        outcomes(vec![met(json!("INTERNAL")), met(json!({"contains": "inter"}))]),
        ["error"; 2]
    );
}

#[test]
fn what_the_models_own_arguments_provoke_is_its_failure() {
    let instead = |name| sequence(&[(READ, name)], &[(READ, "a")]);
    let expected = |name: Value| json!({"tool": READ, "args": {"name": name}});
    let cases = vec![
        read("a"),
        instead("internal"),
        instead("die"),
        free("internal"),
        case(READ, json!({"name": "internal"}), expected(json!("INTERNAL"))),
        case(READ, json!({"name": "internal"}), expected(json!({"contains": "internal"}))),
        case(READ, json!({"more": 1, "name": "internal"}), expected(json!("internal"))),
    ];
    assert_eq!(outcomes(cases)[1..], [["wrong_args"; 2].as_slice(), &["tool_error"; 4]].concat());
}

#[test]
fn a_model_may_mend_a_call_that_crashed_the_server() {
    assert_eq!(outcomes(vec![sequence(&[(READ, "die"), (READ, "a")], &[(READ, "a")])]), ["pass"]);
}

#[test]
fn a_call_that_comes_before_the_write_it_needs_is_the_models_failure() {
    let early = sequence(&[(READ, "internal")], &[("delete", "a"), (READ, "internal")]);
    assert_eq!(outcomes(vec![early]), ["tool_error"]);
}

#[test]
fn a_server_that_fails_what_it_has_answered_is_down() {
    assert_eq!(outcomes(vec![read("then-internal"), free("b")]), ["pass", "error"]);
    let cases = vec![read("a"), read("then-refused"), read("a"), read("b")];
    assert_eq!(outcomes(cases), ["pass", "pass", "error", "tool_error"]);
}

#[test]
fn a_server_that_ends_between_two_calls_of_a_trial_is_an_error() {
    let calls = [("delete", "quit"), (READ, "a")];
    assert_eq!(outcomes(vec![sequence(&calls, &calls), read("b")]), ["error", "pass"]);
}
