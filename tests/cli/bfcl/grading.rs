//! `grading: bfcl`, from the reply to the run file and the commands that read it.

use serde_json::{Value, json};

use super::{answer, function, import, question, run, verdicts};
use crate::backend::{Backend, call, calls, prompt, words};
use crate::support::Project;

/// Gives the question `…_N` the Nth reply.
fn in_order(replies: Vec<Value>) -> Backend {
    Backend::new(move |request| {
        replies[prompt(request).rsplit('_').next().unwrap().parse::<usize>().unwrap()].clone()
    })
}

/// Asks one question once for each reply, and checks each verdict and a part of its detail.
fn grade(category: &str, tools: &[Value], truth: Option<Value>, rows: &[(Value, &str, &str)]) {
    let ids = (0..rows.len()).map(|at| format!("{category}_{at:02}"));
    let questions = Vec::from_iter(ids.clone().map(|id| question(&id, tools)));
    let answers = Vec::from_iter(ids.filter_map(|id| Some(answer(&id, truth.clone()?))));
    let (project, backend) = (Project::new(), in_order(rows.iter().map(|r| r.0.clone()).collect()));
    import(&project, &questions, &answers).exits(0);
    let trials = run(&project, &backend, "--out r.jsonl");
    assert_eq!(verdicts(&trials), Vec::from_iter(rows.iter().map(|row| row.1)));
    for (trial, (_, _, detail)) in trials.iter().zip(rows) {
        assert!(trial["detail"].as_str().unwrap_or_default().contains(detail), "{trial}");
    }
    assert_eq!(backend.chats().len(), rows.len(), "one request a question");
    assert!(!project.read("r.jsonl").contains("\"results\":["), "no call is executed");
}

fn cut_off(mut reply: Value) -> Value {
    reply["done_reason"] = "length".into();
    reply
}

#[test]
fn one_reply_decides_and_a_failure_says_what_to_mend() {
    let mut f = function("f", "integer");
    for name in ["unit", "note", "spare"] {
        f["parameters"]["properties"][name] = json!({"type": "string", "enum": ["other"]});
    }
    f["parameters"]["required"] = json!(["x"]);
    let tools = [f, function("g", "integer"), function("f", "string")];
    let truth = json!([{"f": {"x": [5], "unit": ["km/h"], "note": [""], "stray": ["", 1]}}]);
    let right = json!({"x": 5, "unit": "KM H"});
    let with = |name: &str, value: Value| {
        let mut arguments = right.clone();
        arguments[name] = value;
        call("f", arguments)
    };
    let rows = [
        (call("f", right.clone()), "pass", ""),
        (cut_off(call("f", right.clone())), "pass", ""),
        (with("x", json!(5.0)), "invalid_args", "f: expected x to be an integer, got 5.0"),
        (with("x", json!(6)), "wrong_args", "f: expected x to be 5, got 6"),
        (with("note", json!("a")), "wrong_args", "expected note to be left out"),
        (with("spare", json!("a")), "wrong_args", "spare is not expected"),
        (with("stray", json!(1)), "invalid_args", "there is no argument stray"),
        (call("f", json!({"unit": "kmh"})), "invalid_args", "x is required"),
        (call("f", json!({"x": 5})), "wrong_args", "unit to be \"km/h\", but it is missing"),
        (call("g", right.clone()), "wrong_tool", "called g in place of f"),
        (call("h", right.clone()), "unknown_tool", "there is no tool h"),
        (calls(&[("f", right.clone()), ("f", right.clone())]), "unwanted_call", "expected 1 call"),
        (words("Five."), "no_call", "answered without calling f: Five."),
        (words("f(x=5, unit='km/h')"), "malformed_call", "written as text"),
        (cut_off(words("Well")), "cut_off", "--max-tokens"),
    ];
    grade("multiple", &tools, Some(truth), &rows);
}

#[test]
fn each_answer_takes_the_first_call_that_fits_and_never_gives_it_back() {
    let truth = json!([{"f": {"x": [1, 2]}}, {"f": {"x": [1]}}, {"g": {"x": [3]}}]);
    let reply = |made: &[(&str, u8)]| {
        calls(&Vec::from_iter(made.iter().map(|(name, x)| (*name, json!({"x": x})))))
    };
    let rows = [
        (reply(&[("g", 3), ("f", 2), ("f", 1)]), "pass", ""),
        (reply(&[("f", 1), ("f", 2), ("g", 3)]), "wrong_args", "an earlier answer took the call"),
        (reply(&[("g", 3), ("f", 2), ("f", 9)]), "wrong_args", "to be 1, got 9"),
        (reply(&[("f", 2), ("f", 1)]), "missing_call", "expected 3 calls, but it called f, f"),
    ];
    let tools = [function("f", "integer"), function("g", "integer")];
    grade("parallel_multiple", &tools, Some(truth), &rows);
}

#[test]
fn relevance_asks_only_whether_a_call_was_parsed() {
    let rows = [
        (call("f", json!({"x": "wrong"})), "unwanted_call", "pass"),
        (calls(&[("h", json!({})), ("f", json!({}))]), "unwanted_call", "pass"),
        (words("No."), "pass", "no_call"),
        (words("<tool_call>{\"name\": "), "pass", "malformed_call"),
        (words(""), "pass", "malformed_call"),
        (cut_off(words("Well")), "pass", "cut_off"),
    ];
    let tools = [function("f", "integer")];
    grade("irrelevance", &tools, None, &rows.clone().map(|(reply, is, _)| (reply, is, "")));
    grade("live_relevance", &tools, None, &rows.map(|(reply, _, is)| (reply, is, "")));
}

#[test]
fn values_keep_their_type_through_the_scenario_the_run_file_and_a_replay() {
    // A type, the one allowed value, a value given, and the verdict.
    let rows = [
        ("integer", json!(5), json!(5.0), "invalid_args"),
        ("integer", json!(5.0), json!(5.0), "pass"),
        ("integer", json!(u64::MAX), json!(u64::MAX), "pass"),
        ("integer", json!(i64::MIN + 1), json!(i64::MIN + 2), "wrong_args"),
        ("float", json!(6.02e23), json!(6.02e23), "pass"),
        ("float", json!(1e-9), json!(1e-9), "pass"),
        ("string", json!("no"), json!("No"), "pass"),
        ("string", json!("null"), json!(null), "invalid_args"),
        ("any", json!("1.10"), json!("1.10"), "pass"),
        ("any", json!("1.10"), json!("1.1"), "wrong_args"),
    ];
    let (mut questions, mut answers) = (Vec::new(), Vec::new());
    for (at, (kind, allowed, ..)) in rows.iter().enumerate() {
        questions.push(question(&format!("simple_{at}"), &[function("f", kind)]));
        answers.push(answer(&format!("simple_{at}"), json!([{"f": {"x": [allowed]}}])));
    }
    let backend = in_order(rows.iter().map(|row| call("f", json!({"x": row.2}))).collect());
    let project = Project::new();
    import(&project, &questions, &answers).exits(0);
    for flags in ["--out r.jsonl", "--reuse r.jsonl", "--replay r.jsonl"] {
        assert_eq!(verdicts(&run(&project, &backend, flags)), rows.clone().map(|row| row.3));
    }
    assert_eq!(backend.chats().len(), rows.len());
    (project.run("show r.jsonl --case simple_0").exits(0))
        .says(r#"f allowed: {"x":[5]}"#)
        .says(r#"grading: "bfcl""#)
        .says(r#"call f {"x":5.0}"#);

    answers[0] = answer("simple_0", json!([{"f": {"x": [5.0]}}]));
    import(&project, &questions, &answers).exits(0);
    assert_eq!(verdicts(&run(&project, &backend, "--replay r.jsonl --out new.jsonl"))[0], "pass");
    let gate = project.run("gate new.jsonl --baseline r.jsonl");
    gate.says("1 case with a changed expectation: simple_0");
}

#[test]
fn a_key_that_the_grading_would_ignore_is_refused() {
    let project = Project::new();
    for (top, expect, why) in [
        ("", "{any_call: true}", "`any_call` needs `grading: bfcl`"),
        ("", "{calls: {tool: f, allowed: {x: [1]}}}", "`allowed` needs `grading: bfcl`"),
        ("grading: bfcl", "{calls: [{tool: f, args: {x: 1}}]}", "`args` does not go with"),
        ("grading: bfcl", "{answer: hello}", "`answer` does not go with"),
        ("grading: bfcl", "{calls: [], any_call: true}", "give one of them"),
        ("grading: bfcl\nmax_turns: 2", "{calls: []}", "`max_turns` does not go with"),
        ("grading: bcfl", "{calls: []}", "did you mean `bfcl`?"),
    ] {
        project.write("s.yaml", format!("{top}\ncases: [{{id: a, prompt: b, expect: {expect}}}]"));
        project.run("check s.yaml").exits(2).says(why);
    }
}
