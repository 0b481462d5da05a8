//! The ways in which Ollama could corrupt a result without a sound.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

use super::{MOCKS, ONE_CASE, lines, one_case, project, right_call, run, stored, verdict};
use crate::backend::{Backend, call, status, words};

fn with(mut reply: Value, more: Value) -> Value {
    reply.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    reply
}

fn raw(reply: Value, text: &str) -> Value {
    with(reply, json!({"logprobs": [{"token": text}]}))
}

#[test]
fn every_request_switches_the_silent_defaults_off() {
    let (project, backend) =
        (one_case(), Backend::turns(vec![call("light", json!({"room": "attic"})), words("Done.")]));
    run(&project, &backend, "--option top_k=5").exits(0);
    let chats = backend.chats();
    for chat in &chats {
        assert_eq!([&chat["think"], &chat["truncate"], &chat["shift"]], [false; 3]);
        let options = json!({"temperature": 0.0, "num_ctx": 8192, "repeat_penalty": 1.0, "top_k": 5, "num_predict": 1024});
        assert_eq!(chat["options"], with(options, json!({"seed": chat["options"]["seed"]})));
        assert_eq!(chat["tools"].as_array().unwrap().len(), 2);
    }
    let messages = &chats[1]["messages"];
    assert_eq!(messages[2]["tool_name"], "light");
    assert_eq!(messages[2]["tool_call_id"].as_str().unwrap(), messages[1]["tool_calls"][0]["id"]);
    let bodies: Vec<Value> =
        backend.requests().iter().filter_map(|request| request.body_json().ok()).collect();
    let warm_up = bodies.iter().find(|body| body["messages"] == json!([])).unwrap();
    assert_eq!(warm_up["options"]["num_ctx"], 8192);
}

#[test]
fn a_models_own_repeat_penalty_stands_and_is_recorded() {
    let (project, backend) = (one_case(), Backend::turns(vec![right_call()]));
    backend.set("/api/show", json!({"capabilities": ["tools"], "parameters": "repeat_penalty   1.2\nstop \"a\"\nstop \"b\""}));
    run(&project, &backend, "").exits(0);
    assert_eq!(backend.chats()[0]["options"]["repeat_penalty"], Value::Null);
    let options = &lines(&project, "r.jsonl")[0]["models"][0]["options"];
    assert_eq!([&options["repeat_penalty"], &options["stop"]], [&json!(1.2), &json!(["a", "b"])]);
}

#[test]
fn a_broken_reply_never_passes_a_no_tool_case() {
    let project = project(format!("{MOCKS}  - {{id: a, prompt: Thanks, expect: {{calls: []}}}}"));
    let unknown = r#"<tool_call>{"name": "lamp", "arguments": {}}</tool_call>"#;
    for (reply, wanted) in [
        (words(""), "malformed_call"),
        (raw(words(""), r#"<tool_call>{"name": "light", "arguments": {"#), "malformed_call"),
        (raw(words(""), unknown), "unknown_tool"),
        (raw(words("Sure."), &format!("Sure.{unknown}")), "unknown_tool"),
        (words(r#"{"name": "light", "parameters": {"room": "hall"}}"#), "malformed_call"),
        (words("<tool_call>light</tool_call>"), "malformed_call"),
        (words("light(room='hall')"), "malformed_call"),
        (with(words("and on"), json!({"done_reason": "length"})), "cut_off"),
        (json!({"message": {"content": "a a a"}, "done": false}), "cut_off"),
        (words(r#"A record looks like {"name": "Ada"}; the light (in the hall) is on."#), "pass"),
        (
            raw(
                words(&format!("<think>{unknown}</think>Bye.")),
                &format!("<think>{unknown}</think>Bye."),
            ),
            "pass",
        ),
    ] {
        run(&project, &Backend::turns(vec![reply.clone()]), "").exits(0);
        assert_eq!(verdict(&stored(&project)[0]), wanted, "{reply}");
    }
}

#[test]
fn a_call_that_the_parser_dropped_beside_a_right_one_fails_the_reply() {
    let text = r#"<tool_call>{"name": "light", "arguments": {"room": "hall"}}</tool_call>"#;
    let project = one_case();
    for (text, wanted) in [
        (text.to_owned(), "pass"),
        (format!("{text}{}", text.replace("light", "lamp")), "unknown_tool"),
    ] {
        run(&project, &Backend::turns(vec![raw(right_call(), &text)]), "").exits(0);
        assert_eq!(verdict(&stored(&project)[0]), wanted);
    }
}

#[test]
fn a_name_that_the_parser_changed_shows_in_the_transcript() {
    let project = one_case();
    run(
        &project,
        &Backend::turns(vec![raw(
            right_call(),
            r#"{"name": "light_all", "arguments": {"room": "hall"}}"#,
        )]),
        "",
    )
    .exits(0);
    project.run("show r.jsonl").exits(0).says("light_all");
}

#[test]
fn a_call_that_breaks_the_parser_is_the_models_failure_and_reloads_an_old_ollama() {
    for (error, version, wanted, unloads) in [
        ("XML syntax error on line 3", "0.24.0", "malformed_call", 1),
        ("error parsing tool call: raw='{'", "0.32.15", "malformed_call", 0),
        ("tool 'lamp' not found", "0.100.0", "unknown_tool", 0),
    ] {
        let (project, backend) =
            (one_case(), Backend::raw(move |_| status(500, json!({"error": error}))));
        backend.set("/api/version", json!({"version": version}));
        run(&project, &backend, "").exits(0);
        let unloaded = backend
            .requests()
            .iter()
            .filter(|r| r.body_json::<Value>().is_ok_and(|body| body["keep_alive"] == 0))
            .count();
        assert_eq!(
            (verdict(&stored(&project)[0]), backend.chats().len(), unloaded),
            (wanted, 1, unloads)
        );
    }
}

#[test]
fn a_busy_backend_is_retried_and_a_dead_one_is_an_error_outside_the_rate() {
    let asked = AtomicUsize::new(0);
    let flaky = Backend::raw(move |_| match asked.fetch_add(1, Ordering::Relaxed) {
        0 => status(429, json!({"error": "busy"})),
        _ => status(200, right_call()),
    });
    assert_eq!(run(&one_case(), &flaky, "").exits(0).json()["results"][0]["passed"], 1);

    let dead = Backend::raw(|_| status(500, json!({"error": "runner died"})));
    let ran = run(&one_case(), &dead, "--timeout 3s")
        .exits(3)
        .says("runner died")
        .says("--reuse r.jsonl");
    let result = &ran.json()["results"][0];
    assert_eq!(
        [&result["errors"], &result["failed"], &result["pass_rate"]],
        [&json!(1), &json!(0), &Value::Null]
    );
    assert!(dead.chats().len() > 4);
}

#[test]
fn a_timeout_and_a_full_context_are_errors_that_name_their_flag() {
    let slow = Backend::raw(|_| status(200, right_call()).set_delay(Duration::from_secs(30)));
    run(&one_case(), &slow, "--timeout 200ms").exits(3).says("raise --timeout");
    let full = with(
        words("and"),
        json!({"done_reason": "length", "prompt_eval_count": 500, "eval_count": 12}),
    );
    run(&one_case(), &Backend::turns(vec![full]), "--context 512").exits(3).says("raise --context");
}

#[test]
fn thinking_is_asked_for_only_by_flag_or_variant_and_noticed_when_it_leaks() {
    let project = project(format!(
        "variants: {{plain: , deep: {{think: high, system: Ponder.}}}}{MOCKS}{ONE_CASE}"
    ));
    let mut reply = right_call();
    reply["message"]["thinking"] = "Hm.".into();
    let backend = Backend::turns(vec![reply]);
    run(&project, &backend, "").exits(0);
    project.run("report r.jsonl").exits(0).says("thinking was off");
    run(&project, &backend, "--think --variant plain").exits(0);
    let chats = backend.chats();
    assert_eq!(
        chats.iter().map(|chat| chat["think"].clone()).collect::<Value>(),
        json!([false, "high", true])
    );
    assert_eq!(chats[1]["messages"][0], json!({"role": "system", "content": "Ponder."}));
    backend.set("/api/show", json!({"capabilities": ["tools"]}));
    run(&project, &backend, "").exits(3).says("cannot think");
}

#[test]
fn schemas_are_made_plain_and_dropped_keywords_are_said_once() {
    let tool = "{parameters: {type: object, properties: {room: {$ref: '#/$defs/R'}}, $defs: {R: {type: string, pattern: '^[a-z]+$'}}}}";
    let project = project(format!("tools: {{light: {tool}}}\ncases:\n{ONE_CASE}"));
    let backend = Backend::turns(vec![call("light", json!({"room": "HALL"})), words("Done.")]);
    let ran = run(&project, &backend, "--repeats 2").exits(0).says("is rewritten");
    assert_eq!(ran.stderr.matches("pattern").count(), 1, "{}", ran.stderr);
    assert_eq!(
        backend.chats()[0]["tools"][0]["function"]["parameters"]["properties"]["room"]["type"],
        "string"
    );
    assert_eq!(verdict(&stored(&project)[0]), "invalid_args");
}

#[test]
fn models_are_checked_before_any_trial() {
    let (project, backend) = (one_case(), Backend::turns(vec![right_call()]));
    run(&project, &backend, &format!("-m absent@{}", backend.url()))
        .exits(3)
        .says("run `ollama pull absent` or pass --pull");
    run(&project, &backend, &format!("-m m:latest@{}", backend.url())).exits(2).says("named twice");
    backend.set("/api/show", json!({"capabilities": ["completion"]}));
    run(&project, &backend, "").exits(3).says("does not support tools");
    assert!(backend.chats().is_empty() && !project.path("r.jsonl").exists());

    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    project.run(&format!("run s.yaml -m m@{closed}")).exits(3).says("`ollama serve`");
}

#[test]
fn pull_fetches_a_missing_model() {
    use wiremock::{Mock, MockServer, ResponseTemplate, matchers::path};
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let server = runtime.block_on(MockServer::builder().start());
    let steps = "{\"status\":\"pulling\",\"total\":10,\"completed\":5}\n{\"status\":\"success\"}\n";
    for mock in [
        Mock::given(path("/api/tags"))
            .respond_with(status(200, json!({"models": []})))
            .up_to_n_times(1),
        Mock::given(path("/api/tags"))
            .respond_with(status(200, json!({"models": [{"name": "m:latest"}]}))),
        Mock::given(path("/api/pull"))
            .respond_with(ResponseTemplate::new(200).set_body_string(steps)),
        Mock::given(path("/api/show")).respond_with(status(200, json!({}))),
        Mock::given(path("/api/chat")).respond_with(status(200, right_call())),
    ] {
        runtime.block_on(mock.mount(&server));
    }
    one_case()
        .run(&format!("run s.yaml --pull -m m@{}", server.uri()))
        .exits(0)
        .says("downloading m")
        .says("100%");
}

#[test]
fn ollama_host_is_used_and_the_cloud_key_is_not_sent_there() {
    let (project, backend) = (one_case(), Backend::turns(vec![right_call()]));
    let with_host = |line: &str| -> crate::support::Ran {
        let mut command = project.command(line);
        command
            .env("OLLAMA_HOST", backend.url().trim_start_matches("http://"))
            .env("OLLAMA_API_KEY", "cloud-key");
        command.output().unwrap().into()
    };
    with_host("run s.yaml").exits(2).says("m:latest n:latest").says("-m builtin");
    let ran =
        with_host("run s.yaml -m m -m n --format json").exits(0).says("Saved in .callgauge/runs/");
    assert_eq!(
        [&ran.json()["results"][0]["model"], &ran.json()["results"][1]["model"]],
        ["m", "n"]
    );
    assert!(
        backend.requests().iter().all(|request| !request.headers.contains_key("authorization"))
    );
}
