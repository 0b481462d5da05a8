//! Bundled tool sets as a scenario's servers.

use serde_json::json;

use crate::backend::{Backend, call, words};
use crate::support::Project;

const EDITS: &str = "servers: {w: {bundled: workspace, fixture: start, allow_write: true}}
cases:
  - {id: a, prompt: Edit, expect: {calls: [{tool: edit_file, args: {old_string: old}}]}}
  - {id: b, prompt: Again, expect: {calls: [{tool: edit_file, args: {old_string: old}}]}}";

fn editor() -> (Project, Backend) {
    let project = Project::new();
    project.write("s.yaml", EDITS).write("start/in/a", "old").write("tmp/kept", "");
    let edit = call("edit_file", json!({"path": "in/a", "old_string": "old", "new_string": "new"}));
    (project, Backend::turns(vec![edit, words("Done")]))
}

#[test]
fn each_trial_gets_a_fresh_copy_of_the_fixture_and_none_is_left() {
    let (project, backend) = editor();
    let mut command = project.command(&format!("run s.yaml -m {} --format json", backend.model()));
    let ran =
        crate::support::Ran::from(command.env("TMPDIR", project.path("tmp")).output().unwrap());
    assert!(!ran.stderr.contains("reset"), "{}", ran.stderr);
    assert_eq!(ran.exits(0).json()["results"][0]["passed"], 2);
    assert_eq!(project.read("start/in/a"), "old");
    assert_eq!(project.path("tmp").read_dir().unwrap().count(), 1);
}

#[test]
fn ask_changes_a_real_folder_only_with_root_and_the_flag() {
    let (project, backend) = editor();
    let ask = |flags: &str| {
        project.run(&format!("ask Go --scenario s.yaml -m {} {flags}", backend.model()))
    };
    ask("").exits(0).says("a temporary copy");
    ask("--root start").exits(2).says("need --allow-write");
    assert_eq!(project.read("start/in/a"), "old");
    ask("--root start --allow-write").exits(0);
    assert_eq!(project.read("start/in/a"), "new");
}

#[test]
fn the_assistant_asks_the_model_of_its_entry() {
    let (project, helper) = (Project::new(), Backend::turns(vec![words("Ulaanbaatar")]));
    let backend = Backend::turns(vec![call("ask_ollama", json!({"prompt": "Capital?"}))]);
    let entry = json!({"bundled": "assistant", "model": helper.model()});
    let expect = json!({"calls": [{"tool": "ask_ollama", "result": "Ulaanbaatar"}]});
    let scenario =
        json!({"servers": {"a": entry}, "cases": [{"id": "a", "prompt": "Go", "expect": expect}]});
    project.write("s.yaml", scenario.to_string());
    let ran = project.run(&format!("run s.yaml -m {} --format json", backend.model())).exits(0);
    assert_eq!(ran.json()["results"][0]["passed"], 1);
}

#[test]
fn a_key_of_another_set_or_a_missing_fixture_is_refused() {
    let project = Project::new();
    for (entry, why) in [
        ("{bundled: conference, allow_shell: true}", "is for `bundled: workspace`"),
        ("{command: sh, model: m}", "is for `bundled: assistant`"),
        ("{bundled: workspace, fixture: nowhere}", "nowhere is not a folder"),
    ] {
        let cases = "cases: [{id: a, prompt: Hi, expect: {calls: []}}]";
        project.write("s.yaml", format!("servers: {{a: {entry}}}\n{cases}"));
        project.run("check s.yaml").exits(2).says(why);
    }
}
