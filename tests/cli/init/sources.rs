//! The ways to name a server, and what becomes of their secrets.

use serde_json::{Value, json};
use wiremock::{Mock, MockServer, Request, ResponseTemplate, matchers};

use super::{file_tools, obedient, run, serving, yaml};
use crate::support::{Project, Ran};

const TOKEN: &str = "open-sesame";

fn with_token(project: &Project, line: &str) -> Ran {
    Ran::from(project.command(line).env("TOKEN", TOKEN).output().unwrap()).exits(0)
}

#[test]
fn a_config_is_referred_to_and_its_secrets_stay_in_it() {
    let project = serving(file_tools());
    let entry = json!({"command": "sh", "args": ["server.sh"], "env": {"KEY": TOKEN}});
    let off = json!({"command": "false", "disabled": true});
    project
        .write(".mcp.json", json!({"mcpServers": {"a": entry, "b": entry, "c": off}}).to_string());

    let all = project.run("init --config .mcp.json --out -").exits(0);
    assert!(!all.stdout.contains(TOKEN) && all.stderr.is_empty(), "{}", all.stderr);
    let scenario = yaml(&all.stdout);
    assert_eq!(
        scenario["servers"],
        json!({"a": {"config": ".mcp.json"}, "b": {"config": ".mcp.json"}})
    );
    assert_eq!(scenario["cases"][3]["expect"]["calls"][0]["tool"], "b__read_file");

    project.run("init --config .mcp.json --server b --out evals/b.yaml").exits(0);
    assert_eq!(
        yaml(&project.read("evals/b.yaml"))["servers"],
        json!({"b": {"config": "../.mcp.json"}})
    );
    let report = run(&project, "evals/b.yaml", &obedient("notes.txt")).json();
    assert_eq!(report["results"][0]["passed"], 4);
}

#[test]
fn a_header_is_sent_expanded_and_written_unexpanded() {
    let respond = |request: &Request| {
        let body: Value = request.body_json().unwrap();
        let (key, answer) = match body["method"].as_str().unwrap() {
            _ if body["id"].is_null() => return ResponseTemplate::new(202),
            "initialize" => (
                "result",
                json!({"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                       "serverInfo": {"name": "t", "version": "1"}}),
            ),
            "tools/list" => ("result", json!({"tools": file_tools()})),
            _ => ("error", json!({"code": -32601, "message": "unknown"})),
        };
        ResponseTemplate::new(200)
            .set_body_json(json!({"jsonrpc": "2.0", "id": body["id"], key: answer}))
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let server = runtime.block_on(MockServer::builder().start());
    let mock = Mock::given(matchers::method("POST")).and(matchers::bearer_token(TOKEN));
    runtime.block_on(mock.respond_with(respond).mount(&server));

    let line =
        format!("init -o - --url {} --header 'Authorization: Bearer ${{TOKEN}}'", server.uri());
    let ran = with_token(&Project::new(), &line);
    assert_eq!(
        yaml(&ran.stdout)["servers"]["main"],
        json!({"url": server.uri(), "headers": {"Authorization": "Bearer ${TOKEN}"}})
    );
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_variable_is_passed_on_without_its_value_being_written() {
    let project = serving(file_tools());
    project.write("start.sh", "echo $TOKEN $MODE > seen; exec sh server.sh");
    let ran = with_token(&project, "init -o - --env TOKEN --env MODE=007 -- sh start.sh");
    assert_eq!(project.read("seen"), format!("{TOKEN} 007\n"));
    assert_eq!(
        yaml(&ran.stdout)["servers"]["main"]["env"],
        json!({"TOKEN": "${TOKEN}", "MODE": "007"})
    );
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_literal_secret_becomes_a_variable() {
    let project = serving(file_tools());
    for flags in [
        "--env KEY=open-sesame -- sh server.sh",
        "-- sh server.sh --api-key open-sesame",
        "-- sh server.sh postgres://me:open-sesame@db/x",
        "-- sh server.sh sk-4fT9qL2mXc81ZpR7vB0aKd55",
    ] {
        let ran =
            project.run(&format!("init --force {flags}")).exits(0).says("left out of the scenario");
        let secret = flags
            .split([' ', '=', ':', '@'])
            .find(|word| word.contains('-') && word.len() > 10)
            .unwrap();
        assert!(
            ![ran.stdout, ran.stderr, project.read("tools.yaml")].concat().contains(secret),
            "{flags}"
        );
    }
    let echo = json!([{"name": "a", "description": format!("Uses {TOKEN}"), "inputSchema": {}}]);
    let project = serving(echo);
    with_token(&project, "init --env TOKEN -- sh server.sh").exits(0);
    assert!(!project.read("tools.yaml").contains(TOKEN));
}
