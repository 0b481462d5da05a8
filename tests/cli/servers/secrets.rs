//! A server gets its secrets, and nothing that callgauge writes has them.

use serde_json::json;

use super::{Rig, read};
use crate::support::Ran;

/// Every secret in these tests has this in it.
pub const MARK: &str = "s3cret";
pub const TRACED: &str = "--trace --trace-file trace.jsonl";

#[track_caller]
pub fn assert_no_secret(rig: &Rig, ran: &Ran) {
    let files = ["run.jsonl", "trace.jsonl"].map(|name| rig.lines(name).join("\n"));
    for written in files.iter().chain([&ran.stdout, &ran.stderr]) {
        assert!(!written.contains(MARK), "{written}");
    }
}

#[test]
fn secrets_that_a_tool_a_model_or_a_crash_repeats_are_redacted() {
    let entry = json!({
        "args": ["fake.sh", "--header", "Authorization: Bearer s3cret-3=="],
        "env": {"API_KEY": "${KEY}", "REGION": "literal-s3cret-2"},
    });
    let mut repeated = read("env");
    repeated["expect"]["answer"] = json!("something else");
    let rig = Rig::stdio(entry, vec![repeated, read("die")]);
    let ran = rig.run_with(TRACED, &[("KEY", "s3cret-1"), ("OTHER", "s3cret-4")]).exits(3);

    assert_no_secret(&rig, &ran);
    assert_eq!(
        rig.result(0),
        "key=[redacted] region=[redacted] other= args=--header Authorization: [redacted]"
    );
    assert!(rig.detail(1).ends_with("out of memory [redacted]"));
    assert!(rig.backend.chats()[1].to_string().contains("key=s3cret-1"));
    let stored = &rig.json_lines("run.jsonl")[0]["scenarios"][0]["servers"]["fake"];
    assert_eq!(stored["env"], json!({"API_KEY": "${KEY}", "REGION": "[redacted]"}));
}

#[test]
fn a_failed_start_or_reset_shows_no_secret() {
    let complain = "echo bad key $API_KEY; echo bad key $API_KEY >&2; exit 1";
    for mut entry in [json!({"args": ["-c", complain]}), json!({"reset": complain})] {
        entry["env"] = json!({"API_KEY": "s3cret"});
        let rig = Rig::stdio(entry, vec![super::right("delete", "a")]);
        assert_no_secret(&rig, &rig.run(TRACED).exits(3).says("bad key [redacted]"));
    }
}

#[test]
fn a_run_replays_itself_whatever_was_taken_for_a_secret() {
    for (variable, word) in [("REGION", "frankfurt"), ("CITY", "frankfurt"), ("KEY", "s3cret-1")] {
        let mut repeated = read("env");
        repeated["expect"]["answer"] = json!({"contains": "key=s3cret-2"});
        let entry = json!({"env": {variable: word, "API_KEY": "s3cret-2"}});
        let rig = Rig::stdio(entry, vec![read(word), repeated]);
        let ran = rig.run("").exits(0);
        assert_no_secret(&rig, &ran);
        assert_eq!(
            rig.lines("run.jsonl")[0].contains(&format!("\"name\":\"{word}")),
            variable != "KEY"
        );
        let replay = rig.project.run("run s.yaml --replay run.jsonl --format json").exits(0).json();
        assert_eq!(replay["results"][0]["passed"], 2, "{variable}");
    }
}

#[test]
fn the_line_of_an_error_shows_all_but_its_secrets() {
    let project = crate::support::Project::new();
    for (entry, shown) in [
        ("{command: db, args: [-p, s3cret, --port, 80}", "-p, ******, --port"),
        ("\n    args:\n      - --token\n      - \"s3cret\" é", "- \"******\" é"),
        ("\n    env:\n      API_KEY: s3cret: x", "API_KEY: ******"),
    ] {
        project.write("s.yaml", format!("servers:\n  db: {entry}\ncases: []"));
        assert!(!project.run("check s.yaml").exits(2).says(shown).stderr.contains(MARK));
    }
    project.write("s.yaml", "servers: bundled\ncases: [{id: a, prompt: The key: open}");
    project.run("check s.yaml").exits(2).says("key: open");
}
