//! What a report makes of failed tasks.

use serde_json::json;

use super::{judge, task, with};

#[test]
fn a_wrong_answer_is_laid_to_the_wrong_tool_or_else_to_the_answer() {
    let asked = |prompt, calls| {
        with(task(prompt, calls), "expect", json!({"answer": {"contains": "basil"}}))
    };
    let any_read = json!({"tool": "read", "result": {"contains": "basil"}});
    let rig = judge(
        "",
        vec![
            (asked("echo notes.txt", "read notes.txt"), "wrong_answer"),
            (asked("echo notes.txt; say None.", "read notes.txt"), "wrong_answer"),
            (task("echo a", "touch a"), "wrong_state"),
            (asked("search basil; say sorrel", "read notes.txt"), "wrong_answer"),
            (asked("read docs/a.txt", "read notes.txt"), "wrong_answer"),
            (json!({"prompt": "read docs/a.txt", "expect": {"calls": [any_read]}}), "wrong_result"),
            (task("make a", "touch a"), "unknown_tool"),
        ],
    );
    let report = rig.callgauge("report run.jsonl --format json").json();
    let found = report["diagnosis"].as_array().unwrap().iter();
    assert_eq!(
        json!(Vec::from_iter(found.map(|it| [&it["kind"], &it["trials"]]))),
        json!([
            ["wrong_tool", 3],
            ["wrong_value", 1],
            ["unknown_tool", 1],
            ["wrong_result", 1],
            ["wrong_answer", 1]
        ])
    );
    rig.callgauge("report run.jsonl")
        .says("3 called echo in place of other tools: read in 2")
        .says("does not exist, such as make");
}
