//! `init -m`.

use serde_json::{Value, json};

use super::{assert_fits_the_schema, file_tools, run, serving, yaml};
use crate::backend::{self, Backend};

/// Writes `prompt` when it is offered no tool, and otherwise gives `answer`.
fn drafter(prompt: &'static str, answer: Value) -> Backend {
    Backend::new(move |request| match request["tools"].get(0) {
        None => backend::words(prompt),
        Some(_) => answer.clone(),
    })
}

fn draft(tool: usize, model: &Backend) -> (Value, crate::support::Ran) {
    let project = serving(json!([file_tools()[tool]]));
    let ran = project.run(&format!("init -o - -m {} -- sh server.sh", model.model())).exits(0);
    assert_fits_the_schema(&ran.stdout);
    project.write("tools.yaml", &ran.stdout);
    run(&project, "tools.yaml --case no-tool", &Backend::turns(vec![backend::words("Bye.")]));
    assert!(!project.path("called").exists());
    (yaml(&ran.stdout)["cases"][0].take(), ran)
}

#[test]
fn a_draft_is_marked_and_expects_only_what_its_prompt_states() {
    let call = backend::call("read_file", json!({"path": "todo.md", "invented": "todo"}));
    let (case, ran) = draft(0, &drafter("\"What is in todo.md?\"", call.clone()));
    ran.says("# A model-labelled draft by m");
    assert_eq!([&case["prompt"], &case["tags"][0]], ["What is in todo.md?", "draft"]);
    assert_eq!(case["expect"]["calls"][0]["args"], json!({"path": "todo.md"}));

    let (case, _) = draft(0, &drafter("Open my list", call));
    assert_eq!(case["prompt"], "Open my list. Use \"todo.md\" as the path.");
}

#[test]
fn a_draft_for_a_tool_that_writes_checks_its_arguments_and_runs_nothing() {
    let call = backend::call("delete_file", json!({"path": "old.log"}));
    let (case, ran) = draft(1, &drafter("Get rid of old.log.", call));
    ran.says("# reset:");
    assert_eq!(
        case["expect"]["calls"],
        json!([{"tool": "delete_file", "args": {"path": "old.log"}}])
    );
    assert_eq!(case["tools"], json!({"delete_file": {"returns": "ok"}}));
}

#[test]
fn an_unusable_draft_gives_way_to_the_starter_and_says_why() {
    let call = |path: Value| backend::call("read_file", json!({"path": path}));
    let refuses = Backend::raw(|_| backend::status(400, json!({"error": "not today"})));
    for (model, why) in [
        (drafter("Open a.txt.", call(json!(7))), "its call had invalid arguments"),
        (drafter("Open a.txt.", backend::words("No.")), "did not call the tool"),
        (drafter("Use read_file on a.txt.", call(json!("a.txt"))), "names the tool"),
        (drafter("Sure!\nHere are ten:", call(json!("a.txt"))), "no short request"),
        (drafter("Which alarms do I have?", call(json!("a.txt"))), "repeats another"),
        (refuses, "not today"),
    ] {
        let (case, ran) = draft(0, &model);
        ran.says("no draft for read_file, which gets a plain starter").says(why);
        assert_eq!(case["prompt"], "Read a file. Use \"notes.txt\" as the path.");
        assert_eq!(case["tags"], json!(["starter"]));
    }
}
