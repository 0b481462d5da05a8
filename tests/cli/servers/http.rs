//! Servers over streamable HTTP.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::runtime::{Builder, Runtime};
use wiremock::{Mock, MockServer, Request, ResponseTemplate, matchers};

use super::secrets::{TRACED, assert_no_secret};
use super::trace::assert_whole_exchange;
use super::{Rig, read, right, sequence};
use crate::backend::status;

/// How a server answers a request of a session that it does not know, given the request's id.
type Refusal = fn(&Value) -> ResponseTemplate;

pub struct Remote {
    pub server: MockServer,
    runtime: Runtime,
}

fn error(id: &Value, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": -32000, "message": message}})
}

pub fn not_found(_: &Value) -> ResponseTemplate {
    ResponseTemplate::new(404)
}

impl Remote {
    fn raw(respond: impl Fn(&Request) -> ResponseTemplate + Send + Sync + 'static) -> Self {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let server = runtime.block_on(MockServer::builder().start());
        runtime.block_on(Mock::given(matchers::any()).respond_with(respond).mount(&server));
        Self { server, runtime }
    }

    /// The argument of its one tool says what it does. After `restart` it knows no session.
    pub fn new(refuse: Refusal) -> Self {
        let life = AtomicUsize::new(0);
        Self::raw(move |request| {
            let Ok(body) = request.body_json::<Value>() else { return ResponseTemplate::new(405) };
            let header = |name| request.headers.get(name).map(|value| value.to_str().unwrap());
            let (id, session) = (&body["id"], life.load(Relaxed).to_string());
            let message = |result: Value| json!({"jsonrpc": "2.0", "id": id, "result": result});
            let name = body["params"]["arguments"]["name"].as_str();
            match (body["method"].as_str().unwrap(), name) {
                ("initialize", _) => {
                    let result = json!({"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                                        "serverInfo": {"name": "fake", "version": "1"}});
                    status(200, message(result)).insert_header("mcp-session-id", session)
                }
                ("server/discover", _) => status(400, error(&Value::Null, "not initialized")),
                _ if header("mcp-session-id") != Some(&session) => refuse(id),
                ("tools/list", _) => {
                    let tool = json!({"name": "notes.read", "inputSchema": {"type": "object"},
                                      "annotations": {"readOnlyHint": true}});
                    status(200, message(json!({"tools": [tool]})))
                }
                (_, None) => ResponseTemplate::new(202),
                (_, Some("hang")) => ResponseTemplate::new(200).set_delay(Duration::from_secs(60)),
                (_, Some("gateway")) => ResponseTemplate::new(502),
                (_, Some("cut")) => {
                    ResponseTemplate::new(200).set_body_raw("", "text/event-stream")
                }
                (_, Some("missing")) => status(200, error(id, "no such note")),
                (_, Some(name @ ("json-half" | "events-half" | "json-huge" | "events-huge"))) => {
                    let text =
                        if name.ends_with("huge") { "x".repeat(17 << 20) } else { "HALF".into() };
                    let answer = message(json!({"content": [{"type": "text", "text": text}]}));
                    let answer = answer.to_string().replace("HALF", r"party \ud83c");
                    match name.starts_with("json") {
                        true => ResponseTemplate::new(200).set_body_raw(answer, "application/json"),
                        false => (ResponseTemplate::new(200))
                            .set_body_raw(format!("data: {answer}\r\n\r\n"), "text/event-stream"),
                    }
                }
                (_, Some(name)) => {
                    life.fetch_add(usize::from(name == "restart"), Relaxed);
                    let text = format!("{} {}", request.url, header("authorization").unwrap());
                    let event = message(json!({"content": [{"type": "text", "text": text}]}));
                    ResponseTemplate::new(200)
                        .set_body_raw(format!("data: {event}\n\n"), "text/event-stream")
                }
            }
        })
    }

    fn rig(&self, names: &[&str]) -> Rig {
        let url = format!("{}/s3cret-0123456789abcdef/mcp?api_key=s3cret-2", self.server.uri());
        let entry =
            json!({"url": url, "headers": {"Authorization": "Bearer s3cret-1"}, "timeout": "5s"});
        Rig::new(json!({"fake": entry}), names.iter().copied().map(read).collect())
    }

    fn count(&self, method: &str) -> usize {
        let requests = self.runtime.block_on(self.server.received_requests()).unwrap();
        let bodies = requests.iter().filter_map(|request| request.body_json::<Value>().ok());
        bodies.filter(|body| body["method"] == method).count()
    }
}

#[test]
fn http_is_traced_like_stdio_and_shows_no_secret() {
    let remote = Remote::new(not_found);
    let rig = remote.rig(&["a"]);
    let ran = rig.run(TRACED).exits(0);
    assert_whole_exchange(&rig, &ran);
    assert_no_secret(&rig, &ran);
    assert!(rig.result(0).as_str().unwrap().ends_with("/mcp?api_key=[redacted] [redacted]"));
}

#[test]
fn a_restart_between_calls_costs_nothing_however_the_old_session_is_refused() {
    let refusals: [Refusal; 4] = [
        not_found,
        |id| status(400, error(id, "no valid session")),
        |_| status(400, error(&Value::Null, "no valid session")),
        |_| ResponseTemplate::new(400).set_body_string("no valid session"),
    ];
    for refuse in refusals {
        let remote = Remote::new(refuse);
        let rig = remote.rig(&["restart", "a", "b"]);
        rig.run("--trace-file trace.jsonl").exits(0);
        assert_eq!(rig.outcomes(), ["pass"; 3]);
        assert_eq!(rig.project.read("trace.jsonl").matches(r#""initialize""#).count(), 2);
    }
}

#[test]
fn a_tools_own_protocol_error_costs_one_error_and_is_not_sent_again() {
    let remote = Remote::new(not_found);
    let rig = remote.rig(&["missing"]);
    rig.run("").exits(3);
    assert_eq!(rig.outcomes(), ["error"]);
    assert_eq!((remote.count("tools/call"), remote.count("initialize")), (1, 1));
}

#[test]
fn a_hang_a_bad_gateway_and_a_cut_stream_each_cost_one_error() {
    let remote = Remote::new(not_found);
    let rig = remote.rig(&["hang", "a", "gateway", "b", "cut", "c"]);
    assert_no_secret(&rig, &rig.run(TRACED).exits(3));
    assert_eq!(rig.outcomes(), ["error", "pass", "error", "pass", "error", "pass"]);
    assert_eq!(remote.count("tools/call"), 6);
}

#[test]
fn a_refused_login_is_named_and_its_token_is_not() {
    let challenge = ResponseTemplate::new(401).insert_header("www-authenticate", "Bearer");
    let plain = ResponseTemplate::new(403).set_body_string("s3cret-1 has expired");
    for (answer, why) in [(challenge, "it wants a login"), (plain, "[redacted] has expired")] {
        let remote = Remote::raw(move |_| answer.clone());
        let rig = remote.rig(&["a"]);
        assert_no_secret(&rig, &rig.run(TRACED).exits(3).says(&remote.server.uri()).says(why));
    }
}

#[test]
fn half_a_character_is_read_and_an_answer_past_the_limit_is_named() {
    let remote = Remote::new(not_found);
    for form in ["json", "events"] {
        let cases = ["huge", "half"].map(|what| read(&format!("{form}-{what}")));
        let rig = Rig::new(json!({"fake": {"url": remote.server.uri()}}), cases.into());
        rig.run("").exits(3);
        assert_eq!(rig.outcomes(), ["error", "pass"]);
        assert!(rig.detail(0).contains("over the limit of 16 MiB"), "{}", rig.detail(0));
        assert_eq!(rig.result(1), "party \u{fffd}");
    }
}

#[test]
fn a_session_that_is_lost_within_a_trial_is_an_error() {
    let remote = Remote::new(not_found);
    let calls = [("notes.read", "restart"), ("notes.read", "a")];
    let entry = json!({"url": remote.server.uri(), "headers": {"Authorization": "none"}});
    let rig = Rig::new(json!({"fake": entry}), vec![sequence(&calls, &calls), read("b")]);
    rig.run("").exits(3);
    assert_eq!(rig.outcomes(), ["error", "pass"]);
}

#[test]
fn a_redirect_names_the_new_place_and_is_not_followed() {
    let moved = ResponseTemplate::new(307).insert_header("location", "/mcp/?key=unknown-token");
    let remote = Remote::raw(move |request| {
        assert_eq!(request.url.path(), "/mcp");
        moved.clone()
    });
    let url = remote.server.uri() + "/mcp";
    let rig = Rig::new(json!({"fake": {"url": url}}), vec![read("a")]);
    let ran = rig.run("").exits(3).says(&format!("to {url}/;"));
    assert!(!ran.stderr.contains("unknown-token"));
}

#[test]
fn a_parameter_still_goes_into_its_header_after_a_reset() {
    let remote = Remote::raw(|request| {
        let body: Value = request.body_json().unwrap();
        let tool = |name, header| {
            let properties = json!({"name": {"type": "string", "x-mcp-header": header}});
            json!({"name": name, "inputSchema": {"type": "object", "properties": properties}})
        };
        let mut result = match body["method"].as_str().unwrap() {
            "server/discover" => {
                json!({"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}})
            }
            "tools/list" => json!({"tools": [tool("delete", "Name"), tool("odd", "a b")]}),
            _ => json!({"content": [], "isError": !request.headers.contains_key("mcp-param-name")}),
        };
        result["resultType"] = "complete".into();
        (result["ttlMs"], result["cacheScope"]) = (0.into(), "private".into());
        status(200, json!({"jsonrpc": "2.0", "id": body["id"], "result": result}))
    });
    let entry = json!({"url": remote.server.uri(), "reset": "exit 0"});
    let rig = Rig::new(json!({"fake": entry}), vec![right("delete", "a"), right("delete", "b")]);
    rig.run("").exits(0).says("`odd` of server `fake` is skipped: its `x-mcp-header`");
    assert_eq!(rig.outcomes(), ["pass", "pass"]);
}
