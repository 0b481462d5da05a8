//! A scripted model behind a loopback server that speaks Ollama's API and, under /v1, OpenAI's.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use wiremock::{Mock, MockServer, Request, ResponseTemplate, matchers};

pub struct Backend {
    server: MockServer,
    runtime: tokio::runtime::Runtime,
    /// What the lookups answer, by path. Tests may change it.
    facts: Arc<Mutex<Value>>,
}

pub fn status(code: u16, body: Value) -> ResponseTemplate {
    ResponseTemplate::new(code).set_body_json(body)
}

/// An Ollama reply with this message.
pub fn reply(message: Value) -> Value {
    json!({"message": message, "done": true, "done_reason": "stop",
           "prompt_eval_count": 100, "eval_count": 10, "eval_duration": 200_000_000})
}

pub fn words(text: &str) -> Value {
    reply(json!({"role": "assistant", "content": text}))
}

pub fn calls(calls: &[(&str, Value)]) -> Value {
    let call = |(name, arguments): &(&str, Value)| json!({"function": {"name": name, "arguments": arguments}});
    reply(
        json!({"role": "assistant", "content": "", "tool_calls": calls.iter().map(call).collect::<Value>()}),
    )
}

pub fn call(name: &str, arguments: Value) -> Value {
    calls(&[(name, arguments)])
}

/// How many replies the conversation in a chat request has had.
pub fn turn(request: &Value) -> usize {
    request["messages"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|message| message["role"] == "assistant")
        .count()
}

/// The user's last message in a chat request.
pub fn prompt(request: &Value) -> &str {
    let messages = request["messages"].as_array().unwrap();
    messages.iter().rfind(|message| message["role"] == "user").unwrap()["content"].as_str().unwrap()
}

impl Backend {
    /// `script` answers each chat request that has messages. The models are `m` and `n`.
    pub fn raw(script: impl Fn(&Value) -> ResponseTemplate + Send + Sync + 'static) -> Self {
        let model = |name: &str| json!({"name": format!("{name}:latest"), "digest": format!("digest-{name}"), "size": 1000});
        let facts = Arc::new(Mutex::new(json!({
            "/api/version": {"version": "0.24.0"},
            "/api/tags": {"models": [model("m"), model("n")]},
            "/api/show": {"capabilities": ["completion", "tools", "thinking"]},
            "/v1/models": {"data": [{"id": "m", "owned_by": "llamacpp"}]},
        })));
        let known = Arc::clone(&facts);
        let respond = move |request: &Request| {
            let body: Value = request.body_json().unwrap_or_default();
            let fact = known.lock().unwrap().get(request.url.path()).cloned();
            match (fact, body["messages"].as_array()) {
                (Some(fact), _) => status(200, fact),
                (None, Some(messages)) if messages.is_empty() => status(200, json!({"done": true})),
                (None, Some(_)) => script(&body),
                (None, None) => status(404, json!({"error": "not found"})),
            }
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let server = runtime.block_on(MockServer::builder().start());
        runtime.block_on(Mock::given(matchers::any()).respond_with(respond).mount(&server));
        Self { server, runtime, facts }
    }

    pub fn new(script: impl Fn(&Value) -> Value + Send + Sync + 'static) -> Self {
        Self::raw(move |request| status(200, script(request)))
    }

    /// Gives every conversation these replies in turn, and the last one ever after.
    pub fn turns(replies: Vec<Value>) -> Self {
        Self::new(move |request| replies[turn(request).min(replies.len() - 1)].clone())
    }

    /// What the lookups answer, for a script that changes it.
    pub fn facts(&self) -> Arc<Mutex<Value>> {
        Arc::clone(&self.facts)
    }

    pub fn set(&self, path: &str, fact: Value) {
        self.facts.lock().unwrap()[path] = fact;
    }

    pub fn url(&self) -> String {
        self.server.uri()
    }

    /// For `-m`.
    pub fn model(&self) -> String {
        format!("m@{}", self.url())
    }

    pub fn requests(&self) -> Vec<Request> {
        self.runtime.block_on(self.server.received_requests()).unwrap()
    }

    /// The bodies of the chat requests that had messages.
    pub fn chats(&self) -> Vec<Value> {
        let bodies =
            self.requests().into_iter().filter_map(|request| request.body_json::<Value>().ok());
        bodies
            .filter(|body| body["messages"].as_array().is_some_and(|messages| !messages.is_empty()))
            .collect()
    }
}
