//! OpenAI-compatible servers.

use serde_json::{Value, json};

use super::{one_case, right_call, stored, verdict};
use crate::backend::{Backend, status, turn};
use crate::support::{Project, Ran};

pub fn completion(arguments: Value) -> Value {
    let call = json!({"id": "c1", "function": {"name": "light", "arguments": arguments}});
    json!({"choices": [{"message": {"content": null, "tool_calls": [call]}, "finish_reason": "tool_calls"}]})
}

pub fn right() -> Value {
    completion(r#"{"room": "hall"}"#.into())
}

pub fn run(project: &Project, backend: &Backend, flags: &str) -> Ran {
    let line =
        format!("run s.yaml -m {}/v1 --format json --out r.jsonl --force {flags}", backend.model());
    project.command(&line).env("MY_KEY", "sk-very-secret").output().unwrap().into()
}

#[test]
fn each_server_gets_its_own_switch_for_thinking() {
    let off = json!({"enable_thinking": false});
    for (owner, by_template, by_effort) in [
        ("llamacpp", &off, Value::Null),
        ("vllm", &off, Value::Null),
        ("organization_owner", &Value::Null, "none".into()),
        ("someone", &off, "none".into()),
    ] {
        let backend = Backend::turns(vec![right()]);
        backend.set("/v1/models", json!({"data": [{"id": "m", "owned_by": owner}]}));
        run(&one_case(), &backend, "").exits(0);
        let chat = backend.chats().pop().unwrap();
        assert_eq!(
            (&chat["chat_template_kwargs"], &chat["reasoning_effort"]),
            (by_template, &by_effort),
            "{owner}"
        );
        assert_eq!(
            (&chat["parallel_tool_calls"], &chat["tool_choice"]),
            (&json!(true), &Value::Null)
        );
    }
}

#[test]
fn arguments_may_be_text_an_object_or_broken() {
    let project = one_case();
    for (arguments, wanted) in [
        (json!({"room": "hall"}), "pass"),
        (json!(r#"{"room": "hall"}"#), "pass"),
        (json!(r#"{"room": "ha"#), "malformed_call"),
    ] {
        let backend = Backend::turns(vec![completion(arguments)]);
        run(&project, &backend, "").exits(0);
        assert_eq!((verdict(&stored(&project)[0]), backend.chats().len()), (wanted, 1));
    }
}

#[test]
fn history_goes_back_with_ids_and_arguments_as_text() {
    let backend = Backend::new(|request| {
        if turn(request) == 0 { completion(json!({"room": "attic"})) } else { right() }
    });
    run(&one_case(), &backend, "").exits(0);
    let messages = &backend.chats()[1]["messages"];
    assert_eq!(messages[1]["tool_calls"][0]["function"]["arguments"], r#"{"room":"attic"}"#);
    assert_eq!(messages[2]["tool_call_id"], "c1");
}

#[test]
fn a_refused_schema_is_an_error_and_no_score() {
    let message = "JSON schema conversion failed: Pattern must start with '^' and end with '$'";
    let backend = Backend::raw(move |_| status(400, json!({"error": {"message": message}})));
    let ran = run(&one_case(), &backend, "").exits(3).says("cannot use a tool's schema");
    assert_eq!(ran.json()["results"][0]["pass_rate"], Value::Null);
}

#[test]
fn a_name_that_the_server_does_not_serve_is_refused() {
    let backend = Backend::turns(vec![right()]);
    backend.set("/v1/models", json!({"data": [{"id": "other"}]}));
    run(&one_case(), &backend, "").exits(3).says("does not serve `m`; known: other");
}

#[test]
fn one_model_on_two_backends_keeps_its_urls_and_the_key_goes_to_one() {
    let (project, openai, ollama) =
        (one_case(), Backend::turns(vec![right()]), Backend::turns(vec![right_call()]));
    let ran =
        run(&project, &openai, &format!("-m {} --api-key-env MY_KEY", ollama.model())).exits(0);
    let results = &ran.json()["results"];
    assert_eq!(
        [&results[0]["model"], &results[1]["model"]],
        [&json!(format!("{}/v1", openai.model())), &json!(ollama.model())]
    );
    assert!(
        openai
            .requests()
            .iter()
            .all(|request| request.headers["authorization"] == "Bearer sk-very-secret")
    );
    assert!(ollama.requests().iter().all(|request| !request.headers.contains_key("authorization")));
    assert!(!project.read("r.jsonl").contains("sk-very"));
    run(&project, &openai, "--api-key-env UNSET_KEY").exits(2).says("is not set");
}

#[test]
fn a_key_that_the_server_repeats_in_an_error_is_not_stored() {
    let (project, backend) =
        (one_case(), Backend::raw(|_| status(401, json!({"error": "bad key sk-very-secret"}))));
    run(&project, &backend, "--api-key-env MY_KEY").exits(3).says("bad key [redacted]");
    assert!(!project.read("r.jsonl").contains("sk-very"));
}
