//! Ollama 0.30 and later, which runs models through llama-server and passes its errors on.

use serde_json::{Value, json};

use super::{many_cases, one_case, right_call, run, stored, verdicts};
use crate::backend::{Backend, call, prompt, status, turn};

fn ollama(
    script: impl Fn(&Value) -> wiremock::ResponseTemplate + Send + Sync + 'static,
) -> Backend {
    let backend = Backend::raw(script);
    backend.set("/api/version", json!({"version": "0.33.0"}));
    backend
}

fn passed_on(code: u16, message: &str) -> Value {
    json!({"error": json!({"error": {"code": code, "message": message}}).to_string()})
}

#[test]
fn logprobs_are_left_out_once_they_are_refused() {
    // In a stream, the error comes under a 200.
    for code in [400, 500, 200] {
        let refusal = passed_on(400, "logprobs is not supported with tools + stream");
        let backend = ollama(move |request| match request["logprobs"].as_bool() {
            Some(true) => status(code, refusal.clone()),
            _ => status(200, right_call()),
        });
        let project = many_cases(3);
        run(&project, &backend, "").exits(0);
        assert_eq!((verdicts(&project), backend.chats().len()), (vec!["pass".into(); 3], 4));
    }
}

#[test]
fn overflow_is_known_by_its_new_words() {
    let full = "request (9000 tokens) exceeds the available context size (8192 tokens)";
    let (project, backend) = (one_case(), ollama(move |_| status(400, passed_on(400, full))));
    run(&project, &backend, "").exits(3).says("raise --context");
    assert!(stored(&project)[0]["transcript"]["overflowed"].is_string());
}

#[test]
fn a_broken_call_is_the_models_failure_in_any_of_the_parsers_words() {
    const WORDS: [&str; 7] = [
        "The model produced output that does not match the expected peg-native format",
        "failed to parse JSON: unexpected end",
        "invalid character ']' after object key:value pair",
        "EOF",
        "empty function name",
        "incomplete GLM tool call",
        "llama-server returned invalid tool call arguments for \"light\"",
    ];
    let backend = ollama(|request| {
        let at: usize = prompt(request).parse().unwrap();
        let words = WORDS[at / 2];
        status(
            500,
            if at.is_multiple_of(2) { json!({"error": words}) } else { passed_on(500, words) },
        )
    });
    let project = many_cases(14);
    run(&project, &backend, "").exits(0);
    assert_eq!(
        (verdicts(&project), backend.chats().len()),
        (vec!["malformed_call".into(); 14], 14)
    );
}

#[test]
fn an_unknown_failure_is_the_models_where_only_its_reply_brings_it_about() {
    let backend = ollama(|request| match (prompt(request), &request["options"]["num_predict"]) {
        ("0", cap) if cap != 1 => status(500, json!({"error": "words of tomorrow"})),
        ("1", _) => status(500, json!({"error": "the template failed"})),
        _ => status(200, right_call()),
    });
    let project = many_cases(3);
    run(&project, &backend, "--jobs 3").exits(3);
    let mut found = verdicts(&project);
    found.sort();
    assert_eq!(found, ["error", "malformed_call", "pass"]);
    project.run("show r.jsonl --case c0").exits(0).says("words of tomorrow");
}

#[test]
fn thinking_is_sent_back_and_is_part_of_the_request() {
    let thinker = |thought: &'static str| {
        ollama(move |request| {
            let mut reply = if turn(request) == 0 {
                call("light", json!({"room": "attic"}))
            } else {
                right_call()
            };
            reply["message"]["thinking"] = thought.into();
            status(200, reply)
        })
    };
    let second_key = |thought| {
        let (project, backend) = (one_case(), thinker(thought));
        run(&project, &backend, "--think").exits(0);
        let sent = backend.chats()[1]["messages"][1]["thinking"].clone();
        assert_eq!(sent.as_str().unwrap_or_default(), thought);
        project.run("run s.yaml --replay r.jsonl").exits(0);
        stored(&project)[0]["transcript"]["turns"][1]["request"].clone()
    };
    assert_ne!(second_key("Hm."), second_key(""));
}

#[test]
fn a_model_that_thinks_unasked_gets_the_cap_of_one_that_is_asked() {
    let backend = ollama(|request| match request["options"]["num_predict"].as_u64() {
        Some(4096) => status(200, right_call()),
        cap => {
            let message = json!({"thinking": "On and on"});
            status(
                200,
                json!({"message": message, "done": true, "done_reason": "length", "eval_count": cap}),
            )
        }
    });
    let project = one_case();
    for (flags, wanted) in [("", "pass"), ("--max-tokens 1024", "cut_off")] {
        run(&project, &backend, flags).exits(0);
        assert_eq!(verdicts(&project), [wanted]);
    }
}

#[test]
fn an_option_that_would_be_ignored_is_refused() {
    let (project, backend) = (one_case(), ollama(|_| status(200, right_call())));
    run(&project, &backend, "--option top-k=5").exits(2).says("did you mean `top_k`?");
    run(&project, &backend, "--option mirostat=1").exits(2).says("would ignore");
    run(&project, &backend, "--option top_k=many").exits(2).says("takes a number");
    run(&project, &backend, "--option repeat_penalty=null --option seed=null").exits(0);
    assert_eq!(
        backend.chats()[0]["options"],
        json!({"temperature": 0.0, "num_ctx": 8192, "num_predict": 1024})
    );
    project.run("run s.yaml --replay r.jsonl --temperature 1").exits(2).says("a replay");
}

#[test]
fn ollama_is_asked_by_its_own_api_whatever_the_address() {
    let (project, backend) = (one_case(), ollama(|_| status(200, right_call())));
    backend.set("/v1/models", json!({"data": [{"id": "m:latest", "owned_by": "library"}]}));
    super::openai::run(&project, &backend, "--context 4096").exits(0);
    assert_eq!(
        (verdicts(&project), &backend.chats()[0]["truncate"]),
        (vec!["pass".into()], &json!(false))
    );
}
