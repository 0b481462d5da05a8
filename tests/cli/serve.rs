//! `callgauge serve`, spoken to in raw JSON-RPC as any client would.

mod assistant;
mod database;
mod http;
mod notes;
mod proxy;
mod weather;
mod web;
mod workspace;
mod writes;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::support::Project;

pub struct Server {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Server {
    fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { replies: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn start(command: &mut Command) -> Self {
        let mut server = Self::spawn(command);
        server.initialize("2025-06-18");
        server
    }

    pub fn offline() -> Self {
        Self::start(Project::new().command("serve conference --offline").current_dir("/"))
    }

    fn live(address: &str) -> Self {
        let mut command = Project::new().command("serve");
        Self::start(
            command.current_dir("/").env("OFFLINE_MODE", "0").env("CALLGAUGE_WEATHER_URL", address),
        )
    }

    fn initialize(&mut self, version: &str) -> Value {
        let client = json!({"name": "test", "version": "1"});
        let hello = json!({"protocolVersion": version, "capabilities": {}, "clientInfo": client});
        let reply = self.request("initialize", hello);
        self.write(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        reply
    }

    fn write(&mut self, message: Value) {
        let line = format!("{message}\n");
        self.child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
    }

    fn send(&mut self, id: &str, method: &str, params: Value) {
        self.write(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}));
    }

    fn receive(&mut self) -> Value {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send("only", method, params);
        self.receive()
    }

    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.request("tools/call", json!({"name": tool, "arguments": arguments}))["result"].take()
    }

    #[track_caller]
    pub fn data(&mut self, tool: &str, arguments: Value) -> Value {
        let result = self.call(tool, arguments.clone());
        assert_eq!(result["isError"], false, "{arguments}: {result}");
        serde_json::from_str(text(&result)).unwrap()
    }

    #[track_caller]
    pub fn sql(&mut self, sql: &str) -> Value {
        self.data("query_database", json!({"sql_query": sql}))
    }

    /// The message of an error that is the caller's doing.
    #[track_caller]
    fn refusal(&mut self, tool: &str, arguments: Value) -> String {
        let result = self.call(tool, arguments.clone());
        assert_eq!(result["isError"], true, "{arguments}: {result}");
        assert_eq!(result["_meta"], Value::Null, "{arguments}: {result}");
        text(&result).to_owned()
    }

    #[track_caller]
    fn bad_sql(&mut self, sql: &str) -> String {
        self.refusal("query_database", json!({"sql_query": sql}))
    }

    pub fn search(&mut self, query: &str) -> Value {
        self.data("search_notes", json!({"query": query}))["results"].take()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // `wait` closes stdin, which is how a client ends a session.
        let status = self.child.wait().unwrap();
        assert!(status.success() || std::thread::panicking(), "{status}");
    }
}

pub fn text(result: &Value) -> &str {
    result["content"][0]["text"].as_str().unwrap()
}

#[test]
fn every_handshake_version_lists_three_read_only_tools_with_plain_schemas() {
    let project = Project::new();
    for version in ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"] {
        let mut server = Server::spawn(&mut project.command("serve"));
        assert_eq!(server.initialize(version)["result"]["protocolVersion"], version);
        let listed = server.request("tools/list", json!({}));
        let tools = listed["result"]["tools"].as_array().unwrap();
        let names: Vec<_> = tools.iter().map(|tool| &tool["name"]).collect();
        assert_eq!(names, ["query_database", "search_notes", "get_weather"]);
        for tool in tools {
            assert_eq!(tool["annotations"]["readOnlyHint"], true);
            for property in tool["inputSchema"]["properties"].as_object().unwrap().values() {
                assert!(property["type"].is_string() && property["description"].is_string());
            }
        }
    }
}

#[test]
fn the_current_protocol_needs_no_handshake() {
    let project = Project::new();
    let mut server = Server::spawn(&mut project.command("serve"));
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientInfo": {"name": "test", "version": "1"},
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    let found = server.request("server/discover", json!({"_meta": meta}));
    assert!(found["result"]["supportedVersions"].to_string().contains("2026-07-28"), "{found}");
    let call = json!({"_meta": meta, "name": "get_weather", "arguments": {"city": "Delhi"}});
    assert!(text(&server.request("tools/call", call)["result"]).contains("Haze"));
}

#[test]
fn closed_stdin_ends_the_server_and_bad_settings_are_named() {
    let project = Project::new();
    assert_eq!(project.run("serve").exits(0).stdout, "");
    project.run("serve conferense").exits(2).says("conference");
    let mut live = project.command("serve");
    live.env("OFFLINE_MODE", "").env("CALLGAUGE_WEATHER_URL", "localhost:1");
    crate::support::Ran::from(live.output().unwrap()).exits(2).says("CALLGAUGE_WEATHER_URL");
}

#[test]
fn arguments_are_validated_and_a_read_ignores_extra_ones() {
    let mut server = Server::offline();
    for (arguments, message) in [
        (json!({}), "\"query\" is a required property"),
        (json!({"query": 7}), "query is not of type \"string\""),
        (json!({"query": "cache", "max_results": "2"}), "max_results is not of type \"integer\""),
        (json!({"query": "cache", "max_results": 0}), "max_results is less than the minimum of 1"),
        (json!({"query": "a".repeat(1001)}), "query is longer than 1000 characters"),
    ] {
        assert_eq!(
            server.refusal("search_notes", arguments),
            format!("invalid arguments: {message}")
        );
    }
    let found = server.data("search_notes", json!({"query": "tool", "max_results": 2.0, "x": 1}));
    assert_eq!(found["results"].as_array().unwrap().len(), 2);
    let unknown = server.request("tools/call", json!({"name": "get_wether"}));
    assert_eq!(unknown["error"]["message"], "no tool `get_wether`; did you mean `get_weather`?");
}

#[test]
fn a_request_that_cannot_be_read_gets_an_error_with_its_id() {
    let mut server = Server::offline();
    let call = |value: &[u8]| {
        let start = br#"{"jsonrpc":"2.0","method":"tools/call","params":{"id":1,"arguments":{"a":"#;
        [start, value, br#"}},"id":7}"#].concat()
    };
    let huge = format!(r#"{{"id":7,"params":"{}"}}"#, "a".repeat(33 << 20));
    for (line, id, code) in [
        (call(br#""\ud83c""#), json!(7), -32700),
        (call(b"NaN"), json!(7), -32700),
        (call(b"1e999"), json!(7), -32700),
        (call(b"\"caf\xe9\""), json!(7), -32700),
        (call(("[".repeat(200) + &"]".repeat(200)).as_bytes()), json!(7), -32700),
        (br#"{"jsonrpc":"2.0","id":"a","method":"pi"#.to_vec(), json!("a"), -32700),
        (b"hello".to_vec(), Value::Null, -32700),
        (br#"{"id":7,"method":"ping"}"#.to_vec(), json!(7), -32600),
        (br#"{"jsonrpc":"2.0","id":1.5,"method":"ping"}"#.to_vec(), Value::Null, -32600),
        (br#"[{"jsonrpc":"2.0","id":7,"method":"ping"}]"#.to_vec(), Value::Null, -32600),
        (huge.into_bytes(), json!(7), -32600),
    ] {
        server.child.stdin.as_mut().unwrap().write_all(&[&line, &b"\n\r\n"[..]].concat()).unwrap();
        let reply = server.receive();
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&id, &json!(code)), "{reply}");
        server.write(json!({"jsonrpc": "2.0", "method": "$/other", "params": [1]}));
        assert_eq!(server.request("ping", json!({}))["result"], json!({}));
    }
}
