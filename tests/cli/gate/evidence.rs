//! A change cannot pass by changing the evidence, and does not fail where nothing changed.

use super::*;

#[test]
fn a_case_that_passed_may_not_go_unless_that_is_accepted() {
    let renamed = || row("P*4").case(0, "id", "new").trial(0, "/case", "new");
    for new in [row("P*4").only(1..4), renamed()] {
        let gate = |flags| gate(&[row("P*4")], std::slice::from_ref(&new), flags);
        gate("").exits(1).says("c0 passed, and is gone").says("pass --accept-removed");
        gate("--accept-removed").exits(0).says("1 case removed: c0");
    }
    gate(&[row("F P*3")], &[renamed()], "").exits(0).says("1 case removed: c0");
    gate(&[row("E P*3")], &[renamed()], "").exits(1);
}

#[test]
fn a_required_case_may_not_go_or_lose_its_mark() {
    let old = || [row("F P*3").case(0, "required", true)];
    gate(&old(), &[row("F P*3")], "").exits(1).says("c0 is no longer required");
    gate(&old(), &[row("F P*3").only(1..4)], "").exits(1).says("c0 was required, and is gone");
}

#[test]
fn an_edited_case_is_neither_gained_nor_lost() {
    let edited =
        |cases, key, value: Value| [row(cases).case(0, key, value.clone()).case(1, key, value)];
    let loosened = edited("P P F F P*8", "expect", json!({"calls": [], "allow": "weather"}));
    gate(&[row("F F P*10")], &loosened, "").exits(1).says("(2 lost, 0 gained)");
    let harder = |cases| edited(cases, "input", json!({"prompt": "Umbrella?"}));
    (gate(&[row("P*12")], &harder("F F P*10"), "").exits(0))
        .says("on 10 shared cases (0 lost, 0 gained)")
        .says("neither gained nor lost - s: 2 cases with a changed prompt or tools: c0, c1");
    gate(&[row("P P")], &harder("P P"), "").exits(3).says("that was not edited");
}

#[test]
fn editing_the_cases_of_a_changed_tool_does_not_hide_its_loss() {
    let renamed = |cases| {
        let expect = json!({"calls": [{"tool": "t0", "args": {"new_name": 1}}]});
        [(0..4).fold(row(cases).tools(4).reworded(0), |row, at| {
            row.case(at, "expect", expect.clone())
        })]
    };
    let baseline = [row("P*12").tools(4)];
    gate(&baseline, &renamed("F*4 P*8"), "").exits(3).says("t0 changed").says("from 4 passes to 0");
    gate(&baseline, &renamed("P*12"), "").exits(0);
}

#[test]
fn a_renewed_baseline_decides_and_the_old_one_is_still_shown() {
    let project = Project::new();
    row("P*8").tools(4).save(&project, "old");
    for (name, cases) in [("renewed", "F*2 P*6"), ("run", "F*2 P*6"), ("worse", "F*4 P*4")] {
        row(cases).tools(4).reworded(0).save(&project, name);
    }
    let gate = |rest| project.run(&format!("gate {rest} --baseline renewed --old-baseline old"));
    (gate("run").exits(0).says("This change renews the baseline"))
        .says("Against the old baseline, the gate failed")
        .says("t0 went from 4 to 2")
        .says("+ Reworded");
    let found = gate("run --format json").json();
    assert_eq!([&found["verdict"], &found["old_baseline"]["verdict"]], ["passed", "failed"]);
    gate("worse").exits(1).says("t0 went from 2 to 0");
}

/// Each trial has one turn: this request, a call that depends on its outcome, and this result.
fn with_turns(project: &Project, name: &str, run: Row, request: &str, follows_outcome: bool) {
    run.save(project, name);
    let line = |line: &str| {
        let mut line: Value = serde_json::from_str(line).unwrap();
        if line["trial"].is_object() {
            let words = if follows_outcome { line["trial"]["outcome"].clone() } else { json!("") };
            line["transcript"]["turns"] =
                json!([{"request": request, "reply": {"content": words}}]);
        }
        format!("{line}\n")
    };
    project.write(name, project.read(name).lines().map(line).collect::<String>());
}

#[test]
fn a_flip_counts_only_where_something_changed() {
    let judged = |new: Row, request, reply_differs| {
        let project = Project::new();
        with_turns(&project, "old", row("P*15"), "same", reply_differs);
        with_turns(&project, "new", new, request, reply_differs);
        project.run("gate new --baseline old --max-drop 0")
    };
    let three = || row("F*3 P*12");
    judged(three(), "same", true).exits(0).says("nothing changed, so not counted: c0, c1, c2.");
    judged(three(), "other", true).exits(1);
    judged(three().with("/models/0/digest", "bbb"), "same", true).exits(1);
    judged(three().with("/models/0/backend_version", "Ollama 0.33.0"), "same", true).exits(1);
    // The same reply got another verdict, as when the server's result changes.
    judged(three(), "same", false).exits(1);
    judged(row("F*8 P*7"), "same", true).exits(3).says("make the baseline on this machine");
}
