//! Where OpenAI-compatible servers differ in what they take and give.

use serde_json::{Value, json};
use wiremock::ResponseTemplate;

use super::openai::{completion, right, run};
use super::{MOCKS, lines, many_cases, one_case, project, stored, verdicts};
use crate::backend::{Backend, status, turn};

fn host(script: impl Fn(&Value) -> ResponseTemplate + Send + Sync + 'static) -> Backend {
    let backend = Backend::raw(script);
    backend.set("/v1/models", json!({"data": [{"id": "m", "owned_by": "system"}]}));
    backend
}

fn refuses(fields: &'static [&str]) -> Backend {
    host(move |request| match fields.iter().find(|field| request.get(field).is_some()) {
        Some(field) => {
            status(400, json!([{"error": {"message": format!("Unknown name \"{field}\"")}}]))
        }
        None => status(200, right()),
    })
}

fn said(message: Value, finish: &str) -> Value {
    json!({"choices": [{"message": message, "finish_reason": finish}]})
}

#[test]
fn refused_fields_are_dropped_and_the_run_records_what_was_in_force() {
    let backend =
        refuses(&["chat_template_kwargs", "reasoning_effort", "max_tokens", "temperature", "seed"]);
    let project = many_cases(2);
    run(&project, &backend, "--option top_p=0.5").exits(0).says("refuses `temperature`");
    let chats = backend.chats();
    assert_eq!((verdicts(&project), chats.len()), (vec!["pass".into(); 2], 6 + 2));
    assert_eq!(chats[7]["max_completion_tokens"], 1024);
    assert_eq!(
        lines(&project, "r.jsonl")[0]["models"][0]["options"],
        json!({"seed": null, "temperature": null, "top_p": 0.5})
    );
    let report = project.run("report r.jsonl").exits(0).says("backend's own temperature");
    assert!(!report.stdout.contains("temperature 0"));
}

#[test]
fn a_null_option_leaves_its_field_out() {
    let backend = Backend::turns(vec![right()]);
    let fields = ["temperature", "seed", "max_tokens", "chat_template_kwargs"];
    let flags = fields.map(|field| format!("--option {field}=null")).join(" ");
    run(&one_case(), &backend, &flags).exits(0);
    assert!(fields.iter().all(|field| backend.chats()[0].get(field).is_none()));
}

#[test]
fn nothing_is_dropped_that_would_change_the_run_unrecorded() {
    let backend = refuses(&["chat_template_kwargs", "reasoning_effort"]);
    run(&one_case(), &backend, "--think").exits(3).says("reasoning_effort");
    let late = host(|request| match request["tools"][0]["function"]["name"].as_str() {
        Some("light") if request.get("temperature").is_some() => {
            status(400, json!({"error": "no temperature here"}))
        }
        _ => status(200, right()),
    });
    run(&one_case(), &late, "").exits(3).says("--option temperature=null");
}

#[test]
fn settings_that_would_not_be_in_force_are_refused() {
    let backend = Backend::turns(vec![right()]);
    backend.set("/props", json!({"default_generation_settings": {"n_ctx": 4096}}));
    for (flags, words) in [
        ("--option top-k=5", "did you mean `top_k`?"),
        ("--option repetition_penalty=1.1", "write repeat_penalty"),
        ("--option max_completion_tokens=5", "use --max-tokens"),
        ("--context 512", "4096 tokens now"),
    ] {
        run(&one_case(), &backend, flags).exits(2).says(words);
    }
    run(&one_case(), &backend, "--context 4096 --option dry_multiplier=0.8").exits(0);
}

#[test]
fn a_name_that_the_host_refuses_is_sent_plain_and_graded_as_it_was() {
    let long = "x".repeat(70);
    let project = project(format!(
        "tools: {{home.light: &any {{parameters: {{}}}}, {long}: *any}}\ncases: [{{id: a, prompt: Go, expect: {{calls: [{{tool: home.light}}, {{tool: {long}}}]}}}}]"
    ));
    let backend = host(|request| {
        let names = request["tools"].as_array().unwrap().iter().map(|t| &t["function"]["name"]);
        let is_odd = |name: &str| name.contains('.') || name.len() > 64;
        if names.clone().any(|name| is_odd(name.as_str().unwrap())) {
            return status(
                400,
                json!({"error": {"message": "Invalid 'tools[0].function.name': string does not match pattern."}}),
            );
        }
        let calls: Value = names.map(|name| json!({"function": {"name": name}})).collect();
        status(200, said(json!({"tool_calls": calls}), "tool_calls"))
    });
    run(&project, &backend, "").exits(0);
    assert_eq!(verdicts(&project), ["pass"]);
}

#[test]
fn reasoning_goes_back_to_a_host_that_takes_it() {
    for is_wanted in [true, false] {
        let backend = host(move |request| match turn(request) {
            0 => {
                let mut reply = completion(json!({"room": "attic"}));
                reply["choices"][0]["message"]["reasoning"] = "Hm.".into();
                status(200, reply)
            }
            _ if (request["messages"][1]["reasoning_content"] == "Hm.") == is_wanted => {
                status(200, right())
            }
            _ => status(400, json!({"error": "mind reasoning_content"})),
        });
        let project = one_case();
        run(&project, &backend, "--think").exits(0);
        assert_eq!(verdicts(&project), ["pass later"]);
    }
}

#[test]
fn replies_are_read_in_every_shape_and_a_swallowed_call_fails() {
    let project = project(format!(
        "{MOCKS}  - {{id: a, prompt: Hi, expect: {{calls: [], answer: {{contains: Sure}}}}}}"
    ));
    let text = |text: &str| json!({"type": "text", "text": text});
    let parts =
        json!([{"type": "thinking", "thinking": [text("light()")]}, text("Su"), text("re")]);
    let groq =
        json!({"error": {"message": "Failed to call a function.", "code": "tool_use_failed"}});
    for (code, body, wanted) in [
        (200, said(json!({"content": parts}), "stop"), "pass"),
        (200, said(json!({"content": "Sure", "tool_calls": []}), "stop"), "pass"),
        (200, said(json!({"content": "Sure", "tool_calls": []}), "tool_calls"), "malformed_call"),
        (200, said(json!({"content": "Sure"}), "tool_calls"), "malformed_call"),
        (
            200,
            said(json!({"content": "Sure", "tool_calls": [{"function": {}}]}), "stop"),
            "malformed_call",
        ),
        (400, groq, "malformed_call"),
    ] {
        let answer = status(code, body.clone());
        run(&project, &Backend::raw(move |_| answer.clone()), "").exits(0);
        assert_eq!(verdicts(&project), [wanted], "{body}");
    }
}

#[test]
fn an_answer_that_looks_like_a_call_passes_where_the_case_wants_it() {
    for answer in ["[]", r#"{"name": "Pip", "parameters": {"size": "2B"}}"#] {
        let expect = json!({"calls": [], "answer": {"contains": answer}});
        let project = project(format!("{MOCKS}  - {{id: a, prompt: Hi, expect: {expect}}}"));
        run(&project, &Backend::turns(vec![said(json!({"content": answer}), "stop")]), "").exits(0);
        assert_eq!(verdicts(&project), ["pass"]);
    }
}

#[test]
fn half_a_character_in_a_reply_is_read() {
    let halved = |reply: Value, half: &str| {
        let body = reply.to_string().replace("HALF", half);
        Backend::raw(move |_| ResponseTemplate::new(200).set_body_string(body.clone()))
    };
    let project = project(format!(
        "{MOCKS}  - {{id: a, prompt: Go, expect: {{calls: [{{tool: light, args: {{room: \"a\\uFFFD\"}}}}]}}}}"
    ));
    for half in [r"\ud83c", r"\\ud83c"] {
        run(&project, &halved(completion(r#"{"room": "aHALF"}"#.into()), half), "").exits(0);
        assert_eq!(verdicts(&project), ["pass"]);
    }
    let ollama = halved(crate::backend::call("light", json!({"room": "aHALF"})), r"\udf89");
    super::run(&project, &ollama, "").exits(0);
    assert_eq!(verdicts(&project), ["pass"]);
}

#[test]
fn tokens_are_counted_without_timings_and_give_no_speed() {
    let mut reply = right();
    reply["usage"] = json!({"prompt_tokens": 50, "completion_tokens": 7});
    let report = run(&one_case(), &Backend::turns(vec![reply]), "").exits(0).json();
    assert_eq!(report["trials"][0]["reply_tokens"], 7);
    assert_eq!(report["results"][0].get("tokens_per_second"), Some(&Value::Null));
}

#[test]
fn a_router_loads_its_model_before_it_is_described() {
    let facts = std::sync::Arc::new(std::sync::OnceLock::new());
    let of_backend = std::sync::Arc::clone(&facts);
    let backend = Backend::raw(move |_| {
        let facts: &std::sync::Arc<std::sync::Mutex<Value>> = of_backend.get().unwrap();
        let mut facts = facts.lock().unwrap();
        facts["/v1/models"]["data"][0]["status"]["value"] = "loaded".into();
        facts["/v1/models"]["data"][0]["meta"] = json!({"size": 9});
        facts["/props"]["default_generation_settings"]["n_ctx"] = 2048.into();
        status(200, right())
    });
    facts.set(backend.facts()).unwrap();
    backend.set(
        "/v1/models",
        json!({"data": [{"id": "m", "owned_by": "llamacpp", "status": {"value": "unloaded"}}]}),
    );
    backend.set("/props", json!({"default_generation_settings": {"n_ctx": 0}}));
    let project = one_case();
    run(&project, &backend, "").exits(0);
    let model = &lines(&project, "r.jsonl")[0]["models"][0];
    assert!(model["context"] == 2048 && model["digest"].is_string() && stored(&project).len() == 1);
}
