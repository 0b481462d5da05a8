//! The `web` tools, on a loopback mock of Ollama's web API.

use serde_json::{Value, json};
use wiremock::{Mock, MockServer, ResponseTemplate, matchers};

use super::{Server, text};
use crate::backend::status;
use crate::support::Project;

/// The result of one call, and the request that the API got.
fn call(tool: &str, arguments: Value, answer: ResponseTemplate) -> (Value, wiremock::Request) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let api = runtime.block_on(MockServer::builder().start());
    runtime.block_on(Mock::given(matchers::any()).respond_with(answer).mount(&api));
    let project = Project::new();
    let mut command = project.command("serve web");
    command.env("OFFLINE_MODE", "0").env("CALLGAUGE_WEB_URL", api.uri());
    command.env("CALLGAUGE_WEB_KEY", "s3cret").env("OLLAMA_API_KEY", "for-another-host");
    let result = Server::start(&mut command).call(tool, arguments);
    (result, runtime.block_on(api.received_requests()).unwrap().remove(0))
}

fn data(result: &Value) -> Value {
    serde_json::from_str(text(result)).unwrap()
}

#[test]
fn a_search_sends_its_own_key_and_shortens_long_results() {
    let page = json!({"title": "T", "url": "https://a.test", "content": "é".repeat(5000)});
    let answer = status(200, json!({"results": [page]}));
    let (result, sent) = call("web_search", json!({"query": "tea"}), answer);
    assert_eq!(sent.url.path(), "/api/web_search");
    assert_eq!(sent.headers["authorization"], "Bearer s3cret");
    assert_eq!(sent.body_json::<Value>().unwrap(), json!({"query": "tea", "max_results": 5}));
    let short = json!({"title": "T", "url": "https://a.test", "content": "é".repeat(1500), "truncated": true});
    assert_eq!(data(&result)["results"], json!([short]));
}

#[test]
fn a_long_page_comes_in_parts() {
    let page = || status(200, json!({"title": "T", "content": "é".repeat(9000), "links": []}));
    let (first, sent) = call("web_fetch", json!({"url": "a.test"}), page());
    assert_eq!((sent.url.path(), &data(&first)["next_offset"]), ("/api/web_fetch", &json!(8000)));
    let (last, _) = call("web_fetch", json!({"url": "a.test", "offset": 8000}), page());
    assert_eq!(data(&last), json!({"title": "T", "content": "é".repeat(1000), "links": []}));
}

#[test]
fn only_a_refused_request_is_the_callers_doing_and_no_error_holds_the_key() {
    for (code, is_unavailable) in [(400, false), (401, true), (429, true), (200, true)] {
        let answer = status(code, json!({"error": "no to s3cret"}));
        let (result, _) = call("web_search", json!({"query": "tea"}), answer);
        assert_eq!(result["_meta"]["callgauge/unavailable"] == true, is_unavailable, "{result}");
        assert!(result["isError"] == true && text(&result).contains("no to [redacted]"));
    }
}
