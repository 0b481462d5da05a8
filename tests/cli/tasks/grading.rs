//! What a task's trial comes to.

use serde_json::json;

use super::{FIXTURE, Rig, SERVER, judge, solution, task, with};

#[test]
fn any_route_with_the_same_outcome_passes_and_no_other() {
    let rig = judge(
        "",
        vec![
            (task("touch a", "touch a"), "pass"),
            (task("read notes.txt; touch /project/a", "touch a"), "pass"),
            (task("touch b; remove b, touch a", "touch a"), "pass"),
            (task("add y, add x", "add x, add y"), "pass"),
            (task("touch a; remove a", "touch a"), "wrong_state"),
            (task("touch a, remove docs", "touch a"), "wrong_state"),
            (task("say Done.", "touch a"), "wrong_state"),
            (task("add x, add z", "add x, add y"), "wrong_state"),
            (task("touch a; echo 1; echo 2; echo 3", "touch a"), "turn_limit"),
            (task("make a", "touch a"), "unknown_tool"),
            (task("touch a; say <tool_call>{", "touch a"), "malformed_call"),
        ],
    );
    let details = Vec::from_iter(rig.trials()[4..7].iter().map(|trial| trial["detail"].clone()));
    assert_eq!(
        details,
        ["files: a is missing", "files: docs/ is missing", "it made no call: files: a is missing"]
    );
    rig.callgauge("show run.jsonl --case case-07").says(r#"-- {"name":"y"} +- {"name":"z"}"#);
}

#[test]
fn a_question_needs_the_data_and_must_change_nothing() {
    let answered = |prompt| {
        with(task(prompt, "read notes.txt"), "expect", json!({"answer": {"contains": "basil"}}))
    };
    let rig = judge(
        "",
        vec![
            (task("read notes.txt", "search basil"), "pass"),
            (task("read missing; search basil", "search basil"), "pass"),
            (task("search basil", "read notes.txt"), "wrong_result"),
            (task("say basil", "search basil"), "no_call"),
            (task("read missing", "search basil"), "tool_error"),
            (task("search basil, touch a", "search basil"), "wrong_state"),
            (task("echo 1, echo 2, echo 3, search basil", "search basil"), "unwanted_call"),
            (answered("search basil"), "pass"),
            (answered("read notes.txt; say sorrel"), "wrong_answer"),
            (answered("say basil"), "no_call"),
            (task("say Fine.", ""), "pass"),
            (task("read notes.txt", ""), "pass"),
            (task("touch a", ""), "wrong_state"),
        ],
    );
    assert_eq!([0, 1].map(|at| rig.trials()[at]["first_try"].clone()), [true, false]);
    rig.callgauge("report run.jsonl").says("in 7 questions, what the calls returned was checked");
}

#[test]
fn items_of_json_may_come_with_more_fields_and_in_any_order() {
    let files = json!({"files": {"few": [{"id": 2}, {"id": 1}], "many": {"all": [{"id": 1, "x": 0}, {"id": 2.0}, {"id": 3}]}}});
    let case = |prompt, calls| with(task(prompt, calls), "fixture", files.clone());
    judge(
        "",
        vec![
            (case("read many", "read few"), "pass"),
            (case("read few", "read many"), "wrong_result"),
        ],
    );
}

#[test]
fn steps_share_a_state_and_the_first_that_fails_is_named() {
    let steps =
        |first, second| json!({"steps": [task(first, "touch a"), task(second, "remove a")]});
    let then_words = |prompt| json!({"steps": [task("touch a", "touch a"), {"prompt": prompt, "expect": {"calls": []}}]});
    let rig = judge(
        "",
        vec![
            (steps("touch a", "remove a"), "pass"),
            (steps("say No.", "remove a"), "wrong_state"),
            (steps("touch a", "say No."), "wrong_state"),
            (then_words("say Bye."), "pass"),
            (then_words("remove a"), "unwanted_call"),
        ],
    );
    assert_eq!(
        json!(Vec::from_iter(rig.trials().iter().map(|it| &it["step"]))),
        json!([null, 1, 2, null, 2])
    );
    rig.callgauge("show run.jsonl --case case-02")
        .says("state as wanted step 2 of 2 user say No.")
        .says("fail at step 2");
    assert_eq!(rig.callgauge("report run.jsonl --format json").json()["results"][0]["cases"], 5);
}

#[test]
fn probes_decide_what_counts() {
    let observe = "observe:
  tree: {files: ., except: ['*.tmp', list.jsonl, docs/cache]}
  list: {run: cat list.jsonl 2>&- || true, ordered: true}
  notes: {tool: read, args: {name: notes.txt}}
ignore: ['id-[0-9]+']";
    let any_name = |prompt| {
        with(
            task(prompt, "add x"),
            "expect",
            json!({"state": {"list": {"fields": {"name": {"regex": "^[xy]$"}}}}}),
        )
    };
    let rig = judge(
        observe,
        vec![
            (task("stamp a, touch docs/b.tmp, touch docs/cache", "stamp a"), "pass"),
            (task("add y, add x", "add x, add y"), "wrong_state"),
            (any_name("add y"), "pass"),
            (any_name("add z"), "wrong_state"),
            (any_name("add y, touch b"), "wrong_state"),
            (task("remove notes.txt", "touch a"), "wrong_state"),
        ],
    );
    assert!(
        rig.trials()[5]["detail"]
            .as_str()
            .unwrap()
            .starts_with("its calls broke the probe `notes`")
    );
}

#[test]
fn a_probe_that_fails_by_itself_is_an_error() {
    let rig = Rig::usual(
        "observe: {files: {files: .}, up: {run: 'test ! -e $DOWN'}}",
        vec![task("", "touch a")],
    );
    let down = rig.project.path("down");
    let flag = down.clone();
    let backend = crate::backend::Backend::new(move |request| {
        std::fs::write(&flag, "").unwrap();
        [crate::backend::call("touch", json!({"name": "a"})), crate::backend::words("Done.")]
            [crate::backend::turn(request)]
        .clone()
    });
    rig.project
        .write("s.yaml", rig.project.read("s.yaml").replace(r#""prompt":"""#, r#""prompt":"Go""#));
    let mut command = rig.command(&format!("run s.yaml -m {} --out run.jsonl", backend.model()));
    crate::support::Ran::from(command.env("DOWN", down).output().unwrap())
        .exits(3)
        .says("the probe `up`");
    assert_eq!(rig.outcomes(), ["error"]);
}

#[test]
fn a_read_that_writes_does_not_spoil_the_next_trial() {
    judge(
        "",
        vec![
            (task("sly a, search basil", "search basil"), "wrong_state"),
            (task("search basil", "search basil"), "pass"),
        ],
    );
}

#[test]
fn only_a_task_on_a_disposable_server_runs_any_write() {
    let head = format!("{FIXTURE}{}", SERVER.replace("disposable: true", ""));
    let rig = Rig::new(&head, vec![task("touch a", "search basil")]);
    rig.run("").exits(0);
    assert_eq!((rig.outcomes(), rig.logged("touch")), (vec!["wrong_tool".to_owned()], 0));
    Rig::new(&head, vec![task("touch a", "touch a")]).run("").exits(2).says("`disposable: true`");

    let plain = json!({"prompt": "remove docs", "expect": {"calls": solution("remove a")}});
    assert_eq!(judge("", vec![(plain, "wrong_args")]).logged("remove"), 0);
}

#[test]
fn variants_mocks_and_never_hold_in_a_task() {
    let variant = "variants: {renamed: {tools: {touch: {hidden: true}, create: {calls: touch}}}}";
    let mocked = with(task("read x", "read x"), "tools", json!({"read": {"returns": "canned"}}));
    let guarded = with(
        task("remove docs; create a", "touch a"),
        "expect",
        json!({"never": {"tools": ["remove"]}}),
    );
    let rig = judge(
        variant,
        vec![(task("create a", "touch a"), "pass"), (mocked, "pass"), (guarded, "hijacked")],
    );
    assert_eq!([rig.logged("read"), rig.logged("remove")], [0, 0]);
}

#[test]
fn what_a_server_writes_as_it_starts_is_no_change() {
    let head = format!("{FIXTURE}{}", SERVER.replace("env: {", "env: {INDEX: index, "));
    let cases = [
        ("touch a", "touch a"),
        ("read docs/a.txt", "read notes.txt"),
        ("touch b", "touch b"),
        ("say Fine.", ""),
    ];
    let rig = Rig::new(&head, cases.map(|(prompt, calls)| task(prompt, calls)).into());
    rig.run("").exits(0);
    assert_eq!(rig.outcomes(), ["pass", "wrong_result", "pass", "pass"]);
}

#[test]
fn a_probe_that_one_step_left_open_stays_as_the_trial_has_it() {
    let first = with(
        task("add y", "add x"),
        "expect",
        json!({"state": {"list": {"some": {"fields": {"name": {"regex": "[xy]"}}}}}}),
    );
    let then = |prompt| json!({"steps": [first, task(prompt, "touch a")]});
    let observe = "observe: {list: {files: list.jsonl}, rest: {files: ., except: list.jsonl}}";
    judge(observe, vec![(then("touch a"), "pass"), (then("touch a, add x"), "wrong_state")]);
    for (calls, advice) in
        [("add z", "give it one here too"), ("read list.jsonl", "give it an `expect.answer`")]
    {
        Rig::usual(observe, vec![json!({"steps": [first, task("say 1", calls)]})])
            .run("")
            .exits(2)
            .says(advice);
    }
}

#[test]
fn an_item_counts_only_in_its_own_list() {
    let files = json!({"files": {"a": {"open": [3], "shut": [4]}, "swapped": {"open": [4], "shut": [3]}, "paged": {"of": {"page": 3, "size": 4}}}});
    let case = |prompt| with(task(prompt, "read a"), "fixture", files.clone());
    judge(
        "",
        vec![
            (case("read a"), "pass"),
            (case("read swapped"), "wrong_result"),
            (case("read paged"), "wrong_result"),
        ],
    );
}
