//! Which calls really run, and how their effects are undone.

use serde_json::{Value, json};

use super::{Rig, case, read, right, sequence};

const RESET: &str = "rm deleted-*; echo done >>resets";

#[test]
fn expecting_one_delete_never_lets_another_run() {
    let a = || json!({"tool": "delete", "args": {"name": "a"}});
    let cases = vec![
        case("delete", json!({"name": "b"}), a()),
        case("delete", json!({}), a()),
        case("delete", json!({"name": "a"}), json!({"tool": "notes.read"})),
    ];
    let rig = Rig::stdio(json!({"reset": RESET}), cases);
    rig.run("").exits(0);
    assert_eq!(rig.outcomes(), ["wrong_args", "wrong_args", "wrong_tool"]);
    assert!(rig.lines("calls").is_empty() && rig.lines("resets").is_empty());
}

#[test]
fn an_expectation_without_args_runs_only_what_is_read_only() {
    for (read_only, calls) in [(json!([]), 0), (json!(["delete"]), 1)] {
        let any = case("delete", json!({"name": "b"}), json!({"tool": "delete"}));
        let rig = Rig::stdio(json!({"read_only": read_only}), vec![any]);
        rig.run("").exits(0);
        assert_eq!(rig.outcomes(), ["pass"]);
        assert_eq!(rig.lines("calls").len(), calls);
    }
}

#[test]
fn a_reset_and_a_restart_follow_each_write_and_no_read() {
    for flags in ["", "--jobs 4"] {
        let cases =
            vec![right("delete", "a"), read("x"), right("delete", "a"), right("delete", "a")];
        let rig = Rig::stdio(json!({"reset": RESET}), cases);
        let ran = rig.run(flags).exits(0);
        assert_eq!(rig.outcomes(), ["pass"; 4], "{flags}");
        assert_eq!((rig.lines("resets").len(), rig.lines("starts").len()), (3, 3));
        assert!(!ran.stderr.contains("reset:"));
    }
}

#[test]
fn a_write_that_kills_the_server_is_reset_too() {
    let rig = Rig::stdio(json!({"reset": ["rm", "deleted-die"]}), vec![right("delete", "die")]);
    rig.run("").exits(3);
    assert_eq!(rig.lines("calls"), ["die"]);
    assert!(!rig.project.path("deleted-die").exists());
}

#[test]
fn a_failed_reset_stops_the_run() {
    for flags in ["", "--jobs 2"] {
        let cases = vec![right("delete", "a"), right("delete", "b")];
        let rig = Rig::stdio(json!({"reset": "echo no backup >&2; exit 4"}), cases);
        rig.run(flags).exits(3).says("could not be reset").says("no backup");
        assert_eq!([rig.outcomes(), rig.lines("calls")], [["pass"], ["a"]]);
    }
}

#[test]
fn a_reset_does_not_run_with_an_unset_variable() {
    let rig = Rig::stdio(json!({"reset": "touch ran$NOT_SET"}), vec![right("delete", "a")]);
    rig.run("").exits(3).says("NOT_SET");
    assert!(!rig.project.path("ran").exists());
}

#[test]
fn a_variable_in_a_reset_stays_text() {
    let rig = Rig::stdio(json!({"reset": "echo ${NOTE} >resets"}), vec![right("delete", "a")]);
    rig.run_with("", &[("NOTE", "one; echo two")]).exits(0);
    assert_eq!(rig.lines("resets"), ["one; echo two"]);
}

#[test]
fn a_reset_that_is_no_command_is_refused() {
    for reset in [json!([]), json!(true)] {
        let rig = Rig::stdio(json!({"reset": reset}), vec![read("a")]);
        rig.run("").exits(2).says("expected a shell command");
    }
}

#[test]
fn a_write_that_nothing_undoes_is_graded_and_not_run() {
    let wrong =
        case("delete", json!({"name": "b"}), json!({"tool": "delete", "args": {"name": "a"}}));
    let rig = Rig::stdio(json!({}), vec![right("delete", "a"), right("delete", "a"), wrong]);
    rig.run("").exits(0);
    assert_eq!(rig.outcomes(), ["pass", "pass", "wrong_args"]);
    assert!(rig.lines("calls").is_empty());
}

#[test]
fn a_verdict_that_needs_a_write_to_run_is_refused_with_the_line_that_mends_it() {
    let delete = json!({"tool": "delete", "args": {"name": "a"}});
    let read = |name| json!({"tool": "notes.read", "args": {"name": name}});
    for expect in [
        json!({"calls": [delete], "answer": {"contains": "did a"}}),
        json!({"calls": [delete], "never": {"answer": "kiwi"}}),
        json!({"calls": [{"tool": "delete", "args": {"name": "a"}, "result": "did a"}]}),
        json!({"calls": [delete, read("a")], "ordered": true}),
        json!({"calls": [delete, read("receipt-42")]}),
        json!({"calls": [read("a")], "allow": ["delete"]}),
    ] {
        let cases = vec![json!({"prompt": "Delete a", "expect": expect})];
        let rig = Rig::stdio(json!({}), cases.clone());
        rig.run("").exits(2).says("s.yaml:").says("add `read_only: [delete]`").says("`reset:");
        assert!(rig.backend.chats().is_empty());
        for mend in [json!({"read_only": ["delete"]}), json!({"reset": RESET})] {
            Rig::stdio(mend, cases.clone()).project.run("check s.yaml").exits(0);
        }
    }
    let both = [("delete", "a"), ("notes.read", "b")];
    let rig = Rig::stdio(json!({}), vec![sequence(&both, &both)]);
    rig.run("").exits(0);
    assert_eq!([rig.outcomes(), rig.lines("calls")], [["pass"], ["b"]]);

    let any = case("delete", json!({}), json!({"tool": "delete", "result": "did a"}));
    Rig::stdio(json!({"reset": RESET}), vec![any]).run("").exits(2).says("give `args`");
}

#[test]
fn a_write_runs_only_on_the_exact_values_and_with_no_option_changed() {
    let item = json!({"type": "object", "properties": {"id": {}, "force": {}}, "required": ["id"]});
    let properties = json!({
        "name": {"type": "string"}, "force": {"default": false}, "wait": {"default": 1.0},
        "how": {"anyOf": [item, {"type": "null"}]}, "items": {"type": "array", "items": item},
    });
    let schema = json!({"type": "object", "properties": properties, "required": ["name", "items"]});
    let with = |mut given: Value, more: &Value| {
        given.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        given
    };
    for (sent, named, runs) in [
        (json!({}), json!({}), true),
        (json!({"force": false, "wait": 1, "how": null}), json!({}), true),
        (json!({"items": [{"id": 1}]}), json!({}), true),
        (json!({"force": true}), json!({"force": {"optional": true}}), true),
        (json!({"name": "Cache"}), json!({"name": {"regex": "(?i)^cache$"}}), true),
        (json!({"name": "Cache"}), json!({}), false),
        (json!({"name": "cache "}), json!({"name": {"one_of": ["cache", "tmp"]}}), false),
        (json!({"force": true}), json!({}), false),
        (json!({"items": [{"id": 1, "force": true}]}), json!({}), false),
        (json!({"how": {"id": 1, "force": true}}), json!({"how": {"fields": {"id": 1}}}), false),
    ] {
        let arguments = with(json!({"name": "cache", "items": []}), &sent);
        let expected = json!({"tool": "remove", "args": with(json!({"name": "cache"}), &named)});
        let checked = with(expected.clone(), &json!({"result": {"contains": "did"}}));
        let cases = [expected, checked].map(|call| case("remove", arguments.clone(), call));
        let rig = Rig::stdio(json!({"reset": "exit 0", "env": {"LIST": "file"}}), cases.into());
        let tools = json!([{"name": "remove", "inputSchema": schema}]);
        rig.project.write("tools.json", tools.to_string());
        rig.run("").exits(0);
        assert_eq!(rig.outcomes(), ["pass", if runs { "pass" } else { "wrong_args" }], "{sent}");
        assert_eq!(rig.lines("calls").len(), if runs { 2 } else { 0 }, "{sent}");
    }
}
