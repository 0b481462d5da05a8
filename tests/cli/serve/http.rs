//! `callgauge serve --http`, spoken to in raw HTTP.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Command, Stdio};

use serde_json::{Value, json};

use crate::backend::{self, Backend};
use crate::support::{Project, Ran};

const TOKEN: &str = "CALLGAUGE_HTTP_TOKEN";

struct Listening {
    child: Child,
    address: String,
    stderr: BufReader<ChildStderr>,
}

impl Listening {
    fn start(flags: &str, token: &str) -> Self {
        let mut command = Project::new().command(&format!("serve {flags}"));
        command.current_dir("/").env(TOKEN, token).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut line = String::new();
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        stderr.read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).expect(&line).to_owned();
        Self { child, address, stderr }
    }

    /// HTTP/1.0, so that the reply is not chunked. `headers` replace those of the same name.
    fn send(&self, request: &str, headers: &[(&str, &str)], body: &str) -> TcpStream {
        let length = body.len().to_string();
        let usual = [
            ("Host", self.address.as_str()),
            ("Accept", "application/json, text/event-stream"),
            ("Content-Type", "application/json"),
            ("Content-Length", &length),
        ];
        let kept = usual.iter().filter(|(name, _)| headers.iter().all(|given| given.0 != *name));
        let head: String = kept.chain(headers).map(|(k, v)| format!("{k}: {v}\r\n")).collect();
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(format!("{request} HTTP/1.0\r\n{head}\r\n{body}").as_bytes()).unwrap();
        stream
    }

    fn post(&self, headers: &[(&str, &str)], body: impl ToString) -> Reply {
        let mut text = String::new();
        self.send("POST /mcp", headers, &body.to_string()).read_to_string(&mut text).unwrap();
        Reply(text)
    }

    fn initialize(&self, headers: &[(&str, &str)], version: &str) -> Reply {
        let client = json!({"name": "test", "version": "1"});
        let hello = json!({"protocolVersion": version, "capabilities": {}, "clientInfo": client});
        self.post(headers, request("initialize", hello))
    }

    fn status(&self, headers: &[(&str, &str)]) -> u16 {
        self.initialize(headers, "2025-06-18").status()
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

struct Reply(String);

impl Reply {
    fn status(&self) -> u16 {
        self.0.split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn session(&self) -> &str {
        self.0.lines().find_map(|line| line.strip_prefix("mcp-session-id: ")).expect(&self.0)
    }

    fn result(&self) -> Value {
        let parse = |line: &str| serde_json::from_str(line.trim_start_matches("data: ")).ok();
        let message: Value = self.0.lines().find_map(parse).expect(&self.0);
        message["result"].clone()
    }
}

fn request(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
}

#[test]
fn clients_of_each_older_protocol_hold_sessions_side_by_side() {
    let server = Listening::start("--http 0", "");
    let versions = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];
    let hellos = versions.map(|version| server.initialize(&[], version));
    for (version, hello) in versions.into_iter().zip(&hellos) {
        assert_eq!(hello.result()["protocolVersion"], version);
        let headers = [("Mcp-Session-Id", hello.session()), ("MCP-Protocol-Version", version)];
        let ready = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
        assert_eq!(server.post(&headers, ready).status(), 202);
        let arguments = json!({"sql_query": format!("SELECT '{version}'")});
        let call = request("tools/call", json!({"name": "query_database", "arguments": arguments}));
        let result = server.post(&headers, call).result();
        assert!(result["content"][0]["text"].as_str().unwrap().contains(version), "{result}");
    }
    let unknown = server.post(&[("Mcp-Session-Id", "none")], request("tools/list", json!({})));
    assert_eq!(unknown.status(), 404);
}

#[test]
fn a_run_uses_it_with_the_current_protocol_and_a_token() {
    let server = Listening::start("--http 0", "s3cret-token");
    let headers = json!({"Authorization": "Bearer s3cret-token"});
    let entry = json!({"url": format!("http://{}/mcp", server.address), "headers": headers});
    let call = json!({"tool": "get_weather", "result": {"contains": "Mumbai"}});
    let case = json!({"id": "a", "prompt": "Mumbai?", "expect": {"calls": [call]}});
    let project = Project::new();
    project.write("s.yaml", json!({"servers": {"web": entry}, "cases": [case]}).to_string());
    let backend = Backend::new(|_| backend::call("get_weather", json!({"city": "Mumbai"})));
    let line = format!("run s.yaml -m {} --format json --trace-file trace", backend.model());
    assert_eq!(project.run(&line).exits(0).json()["results"][0]["passed"], 1);
    assert!(!project.read("trace").contains(r#""initialize""#));
}

#[test]
fn only_the_exact_token_is_let_in() {
    let server = Listening::start("--http 0", "s3cret\r\n");
    let refused = server.initialize(&[], "2025-06-18");
    assert_eq!(refused.status(), 401);
    assert!(refused.0.contains("www-authenticate: Bearer"));
    for wrong in ["Bearer", "Bearer s3cre", "Bearer s3cret1", "Basic s3cret", "s3cret"] {
        assert_eq!(server.status(&[("Authorization", wrong)]), 401, "{wrong}");
    }
    for right in ["Bearer s3cret", "bearer  s3cret"] {
        assert_eq!(server.status(&[("Authorization", right)]), 200, "{right}");
    }
}

#[test]
fn a_set_with_files_or_a_key_gets_a_token_made_for_it() {
    let project = Project::new();
    let notes = project.write("a.md", "words").path("").display().to_string();
    let mut tokens = std::collections::HashSet::new();
    for sets in [
        &format!("workspace --root {notes}"),
        &format!("--notes {notes}"),
        "assistant -m a@http://127.0.0.1:1/v1 --api-key-env PATH",
    ] {
        let (mut server, mut line) =
            (Listening::start(&format!("{sets} --http 0"), ""), String::new());
        assert_eq!(server.status(&[]), 401, "{sets}");
        server.stderr.read_line(&mut line).unwrap();
        assert_eq!(server.status(&[line.trim().split_once(": ").unwrap()]), 200, "{line}");
        assert!(tokens.insert(line));
    }
}

#[test]
fn a_foreign_host_or_origin_is_forbidden() {
    let server = Listening::start("--http 0 --allow-host tools.test", "");
    let own = format!("http://{}", server.address);
    for (name, value, status) in [
        ("Host", "localhost:1", 200),
        ("Host", "[::1]", 200),
        ("Host", "Tools.test:443", 200),
        ("Host", "other.test", 403),
        ("Host", "localhost.other.test", 403),
        ("Host", "127.0.0.1.other.test", 403),
        ("Origin", &own, 200),
        ("Origin", "http://localhost:1", 403),
        ("Origin", "https://other.test", 403),
        ("Origin", "null", 403),
    ] {
        assert_eq!(server.status(&[(name, value)]), status, "{name}: {value}");
    }
}

#[test]
fn a_body_too_large_or_broken_is_refused_and_the_server_lives() {
    let server = Listening::start("--http 0", "");
    assert_eq!(server.post(&[], " ".repeat(4 * 1024 * 1024 + 1)).status(), 413);
    for broken in ["", "{", &"[".repeat(100_000)] {
        assert!((400..500).contains(&server.post(&[], broken).status()));
    }
    assert_eq!(server.status(&[]), 200);
}

#[test]
fn an_address_without_an_ip_is_loopback() {
    let server = Listening::start("--http 0", "");
    assert!(server.address.starts_with("127.0.0.1:"), "{}", server.address);
}

fn refused(flags: &str, token: &str) -> Ran {
    let project = Project::new();
    let output = project.command(&format!("serve {flags}")).env(TOKEN, token).output();
    Ran::from(output.unwrap()).exits(2)
}

#[test]
fn it_does_not_start_off_loopback_without_a_token() {
    for (address, token) in [("0.0.0.0:0", ""), ("[::]:0", " ")] {
        refused(&format!("--http {address}"), token).says("other machines").says(TOKEN);
    }
}

#[test]
fn a_bad_address_name_or_token_and_a_taken_port_are_named() {
    refused("--http 65536", "").says("expected a port");
    refused("--http 0 --allow-host https://tools.test", "").says("without scheme");
    refused("--allow-host tools.test", "").says("--http");
    refused("--http 0", "two words").says("without spaces");
    let server = Listening::start("--http 0", "");
    refused(&format!("--http {}", server.address), "").says("cannot listen on");
}

#[test]
fn ctrl_c_stops_it_though_a_stream_is_open() {
    let mut server = Listening::start("--http 0", "");
    let hello = server.initialize(&[], "2025-06-18");
    let mut stream = server.send("GET /mcp", &[("Mcp-Session-Id", hello.session())], "");
    let mut status = [0; 12];
    stream.read_exact(&mut status).unwrap();
    assert!(status.ends_with(b"200"));
    Command::new("sh").args(["-c", &format!("kill -INT {}", server.child.id())]).status().unwrap();
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}
