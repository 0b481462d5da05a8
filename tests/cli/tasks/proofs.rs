//! What is refused before any model is asked.

use serde_json::json;

use super::{FIXTURE, Rig, SERVER, task, with};

#[test]
fn check_names_each_task_that_cannot_be_graded_and_run_refuses_it() {
    let loose =
        |matcher| with(task("say 1", "add x"), "expect", json!({"state": {"files": matcher}}));
    let rows = [
        (task("say 1", "read missing"), "solution-fails"),
        (loose(json!({"contains": "nowhere"})), "solution-fails"),
        (task("say 2", "touch .git"), "unobserved-write"),
        (loose(json!({"contains": "basil"})), "unobserved-write"),
        (task("say 3", "search thyme"), "empty-result"),
        (
            with(
                task("say 4", "read empty"),
                "fixture",
                json!({"files": {"empty": "{\"found\": []}"}}),
            ),
            "empty-result",
        ),
        (task("say 5", "stamp a"), "unstable-state"),
        (task("say 7", "sly a"), "unstable-state"),
    ];
    let mut cases = Vec::from_iter(rows.iter().map(|(case, _)| case.clone()));
    cases.push(task("say 6", "search basil"));
    let rig = Rig::usual("lint: {allow: [empty-result]}", cases);
    let report = rig.callgauge("check s.yaml --format json").exits(1).json();
    let findings = report["scenarios"][0]["findings"].as_array().unwrap().iter();
    let errors = Vec::from_iter(
        findings.filter(|it| it["level"] == "error").map(|it| json!([it["cases"][0], it["name"]])),
    );
    let wanted =
        rows.iter().enumerate().map(|(at, (_, name))| json!([format!("case-{at:02}"), name]));
    assert_eq!(errors, Vec::from_iter(wanted));

    rig.run("")
        .exits(2)
        .says("s.yaml:")
        .says("`case-00`: `read` fails: no file missing")
        .says("7 more such tasks");
    assert!(rig.backend.chats().is_empty());
    rig.run("--case case-08").exits(0);
}

#[test]
fn a_server_that_marks_no_tool_is_told_of_read_only() {
    let head = format!("{FIXTURE}{}", SERVER.replace("env: {", "env: {MARKS: 'false', "));
    Rig::new(&head, vec![task("say 1", "search basil")])
        .run("")
        .exits(2)
        .says("add `read_only: [search]`");
}

#[test]
fn a_time_in_seconds_is_found_unstable() {
    let rig = Rig::usual(
        "observe: {files: {files: .}, now: {run: date +%s}}",
        vec![task("say 1", "touch a")],
    );
    rig.run("").exits(2).says("unstable-state");
}

#[test]
fn a_task_that_is_written_wrongly_is_located() {
    let one = || task("say 1", "touch a");
    for (more, case, message) in [
        ("", json!({"prompt": "Go", "solution": null}), "`solution` is empty"),
        ("", json!({"prompt": "Go"}), "`expect` is missing"),
        ("", json!({"steps": []}), "there is no step"),
        ("", json!({"prompt": "Go", "steps": [one()]}), "give each step a `prompt`"),
        ("", with(one(), "expect", json!({"calls": []})), "`calls` does not go with a `solution`"),
        ("", with(one(), "expect", json!({"state": {"file": "x"}})), "did you mean `files`?"),
        ("", with(one(), "max_turns", json!(1)), "raise `max_turns`"),
        ("", task("Go", "tuoch a"), "did you mean `touch`?"),
        ("", with(one(), "fixture", json!({"files": {"../a": "x"}})), "not inside the fixture"),
        ("observe: {a: {tool: touch}}", one(), "a probe must change nothing"),
        ("observe: {a: {run: ls, files: .}}", one(), "exactly one of"),
        ("observe: {a: {run: exit 3}}", one(), "the probe `a`: failed"),
        ("ignore: ['[0-9]*']", one(), "matches an empty text"),
        ("ignore: ['(']", one(), "bad regex"),
        ("observe: {}", task("Go", ""), "nothing would see what it writes"),
    ] {
        Rig::usual(more, vec![case]).run("").exits(2).says("s.yaml:").says(message);
    }
}

#[test]
fn disposable_needs_something_that_undoes_a_write() {
    let rig = Rig::new(SERVER, vec![task("say 1", "touch a")]);
    let ran = rig.command("check s.yaml").env("FIXTURE", "/home").output().unwrap();
    crate::support::Ran::from(ran).exits(2).says("needs a `fixture`");
    let shell = "servers: {w: {bundled: workspace, allow_shell: true, disposable: true}}";
    Rig::new(shell, vec![task("say 1", "")])
        .callgauge("check s.yaml")
        .exits(2)
        .says("a shell can reach anything");
}
