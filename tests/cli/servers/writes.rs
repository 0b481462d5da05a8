//! Which calls really run, and how their effects are undone.

use serde_json::json;

use super::{Rig, case, read, right};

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
