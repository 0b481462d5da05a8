//! What servers differ in: protocol versions, lists, names, schemas and results.

use serde_json::json;

use super::{Rig, case, fake, read, right};

#[test]
fn old_and_current_protocols_work() {
    for protocol in ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "current"] {
        let rig = Rig::stdio(json!({"env": {"PROTOCOL": protocol}}), vec![read("a")]);
        rig.run("").exits(0);
        assert_eq!((rig.result(0), rig.lines("starts").len()), (json!("did a"), 1), "{protocol}");
    }
}

#[test]
fn a_server_that_exits_on_the_probe_is_probed_once() {
    let rig = Rig::stdio(json!({"env": {"PROTOCOL": "touchy"}}), vec![read("die"), read("a")]);
    rig.run("").exits(3);
    assert_eq!(rig.outcomes(), ["error", "pass"]);
    assert_eq!(rig.lines("starts").len(), 3);
}

#[test]
fn a_paged_list_goes_on_past_an_empty_cursor_and_an_empty_page() {
    let rig = Rig::stdio(json!({"env": {"LIST": "paged"}}), vec![read("a")]);
    rig.run("").exits(0);
    assert_eq!(rig.shown(), ["notes.read", "plot", "delete"]);
}

#[test]
fn an_endless_list_names_its_server() {
    let rig = Rig::stdio(json!({"env": {"LIST": "endless"}}), vec![read("a")]);
    rig.run("").exits(3).says("server `fake` did not list its tools").says("never ends");
}

#[test]
fn a_structured_only_result_reaches_the_grader_and_the_model() {
    let mut case = read("structured");
    case["expect"]["calls"][0]["result"] = json!({"fields": {"total": 42}});
    case["expect"]["answer"] = json!({"contains": 42});
    let rig = Rig::stdio(json!({}), vec![case]);
    rig.run("").exits(0);
    assert_eq!(rig.outcomes(), ["pass"]);
}

#[test]
fn with_several_servers_a_call_goes_to_the_one_in_its_name() {
    let servers =
        json!({"a": fake(json!({})), "b": fake(json!({"args": ["../fake.sh"], "cwd": "b"}))});
    let rig = Rig::new(servers, vec![right("b__notes.read", "x"), right("a__notes.read", "y")]);
    rig.project.write("b/calls", "");
    rig.run("").exits(0);
    assert_eq!(rig.shown().len(), 6);
    assert_eq!([rig.lines("calls"), rig.lines("b/calls")], [["y"], ["x"]]);
}

#[test]
fn arguments_are_validated_through_a_ref() {
    let plot = |x| case("plot", json!({"at": {"x": x}}), json!({"tool": "plot"}));
    let rig = Rig::stdio(json!({}), vec![plot(json!(1)), plot(json!("one"))]);
    rig.run("").exits(0);
    assert_eq!(rig.outcomes(), ["pass", "invalid_args"]);
    assert_eq!(rig.lines("calls").len(), 1);
}

#[test]
fn noise_on_stdout_gets_one_warning_across_restarts() {
    let entry = json!({"env": {"NOISE": "1"}, "reset": "exit 0"});
    let rig = Rig::stdio(entry, vec![right("delete", "a"), read("b")]);
    let ran = rig.run("").exits(0).says("they are skipped: Listening...");
    assert_eq!(ran.stderr.matches("JSON-RPC").count(), 1);
    assert_eq!(rig.outcomes(), ["pass", "pass"]);
}
