//! Server entries taken from an .mcp.json.

use serde_json::json;

use super::{Rig, fake, read, right};

fn with_file(path: &str, content: &str) -> Rig {
    let rig = Rig::new(json!(path), vec![read("env")]);
    rig.project.write(path, content);
    rig
}

#[test]
fn variables_and_defaults_are_expanded() {
    let file = r#"{"mcpServers": {"fake": {
        "command": "sh", "args": ["fake.sh", "${ONE}", "${TWO:-2}", "${EMPTY:-3}", "$BARE"],
        "env": {"REGION": "${ONE:-unused}"}, "autoApprove": [], "timeout": 60000}}}"#;
    let rig = with_file(".mcp.json", file);
    rig.run_with("", &[("ONE", "1"), ("EMPTY", ""), ("BARE", "4")]).exits(0);
    assert_eq!(rig.result(0), "key= region=1 other= args=1 2 3 $BARE");
}

#[test]
fn an_editors_file_may_have_comments_and_disabled_entries() {
    let file = "\u{feff}{\r\n// Ours.\r\n\"inputs\": [], \"servers\": {
        \"off\": {\"command\": \"${NOT_SET}\", \"disabled\": true},
        \"old\": {\"type\": \"sse\", \"enabled\": false},
        /* The one. */
        \"fake\": {\"type\": \"stdio\", \"command\": \"sh\",
                   \"args\": [\"${workspaceFolder}/fake.sh\", \"${env:ONE}\", \"${userHome}\",],},
    }}";
    let rig = with_file(".vscode/mcp.json", file);
    rig.run_with("", &[("ONE", "1"), ("HOME", "/home/me")]).exits(0);
    assert_eq!(rig.result(0), "key= region= other= args=1 /home/me");
    assert_eq!(rig.lines("calls"), ["env"]);
}

#[test]
fn one_entry_can_be_picked_and_given_a_reset() {
    let servers = json!({"fake": {"config": ".mcp.json", "reset": "rm deleted-a"}});
    let rig = Rig::new(servers, vec![right("delete", "a"), right("delete", "a")]);
    let entries = json!({"fake": fake(json!({})), "other": {"type": "sse"}});
    rig.project.write(".mcp.json", json!({"mcpServers": entries}).to_string());
    rig.run("").exits(0);
    assert_eq!(rig.outcomes(), ["pass", "pass"]);
}

#[test]
fn a_bad_file_names_its_cause_and_shows_no_token() {
    let entry = |keys: &str| {
        format!(r#"{{"mcpServers": {{"s": {{"env": {{"KEY": "sk-12345"}}, {keys}}}}}}}"#)
    };
    for (file, cause) in [
        (
            entry(r#""type": "sse", "url": "http://127.0.0.1/sse""#),
            "HTTP+SSE transport is deprecated",
        ),
        (entry(r#""command": "${NOT_SET}""#), "the variable NOT_SET is not set"),
        (entry(r#""command": "${input:path}""#), "asks an editor for input"),
        (entry(r#""url": "127.0.0.1/mcp""#), "starts with http://"),
        (entry(r#""args": []"#), "exactly one of"),
        (entry(r#""command": "sh", "envFile": "none.env""#), "none.env"),
        (entry(r#""command": "${config:python.path}""#), "asks an editor"),
        (entry("oops"), "is not JSON"),
        ("{}".to_owned(), "neither `mcpServers` nor `servers`"),
    ] {
        let ran = with_file(".mcp.json", &file).run("").exits(2).says(".mcp.json").says(cause);
        assert!(!ran.stderr.contains("sk-12345"), "{}", ran.stderr);
    }
}

#[test]
fn a_clients_server_starts_in_the_projects_folder() {
    let entry = json!({"command": "sh", "args": "${workspaceFolder}${/}fake.sh"});
    let file = json!({"mcpServers": {"fake": entry}}).to_string();
    for path in [".cursor/mcp.json", ".kiro/settings/mcp.json", ".new-client/mcp.json", "mcp.json"]
    {
        let rig = with_file(path, &file);
        rig.run("").exits(0);
        assert_eq!(rig.lines("calls"), ["env"], "{path}");
    }
    let rig = with_file("home/.cursor/mcp.json", &file);
    rig.run_with("", &[("HOME", rig.project.path("home").to_str().unwrap())]).exits(0);
    assert_eq!(rig.lines("calls"), ["env"]);
}

#[test]
fn each_clients_shape_is_read() {
    let env = json!({"REGION": "eu", "OTHER": null});
    let entry = fake(json!({"env": env, "url": null}));
    let zed = json!({"command": {"path": "sh", "args": ["fake.sh"], "env": env}});
    let opencode = json!({"type": "local", "command": ["sh", "fake.sh"], "environment": {"REGION": "{env:AREA}"}});
    for file in [
        json!({"$schema": "mcp.json", "fake": entry}),
        json!({"mcp": entry}),
        json!({"editor.tabSize": 2, "mcp": {"servers": {"fake": entry}}}),
        json!({"context_servers": {"fake": zed}}),
        json!({"mcp": {"fake": opencode}}),
    ] {
        let rig = with_file("client.json", &file.to_string());
        rig.run_with("", &[("AREA", "eu")]).exits(0);
        assert_eq!(rig.result(0), "key= region=eu other= args=", "{file}");
    }
    for key in ["httpUrl", "serverUrl"] {
        let file = json!({"mcpServers": {"fake": {key: "nowhere"}}}).to_string();
        with_file("client.json", &file).run("").exits(2).says("expected a URL");
    }
}

#[test]
fn a_file_of_variables_lies_under_env_and_its_secrets_are_redacted() {
    let env = json!({"REGION": "eu", "OTHER": null});
    let entry = fake(json!({"envFile": "${workspaceFolder}/.env", "env": env}));
    let rig = with_file(".vscode/mcp.json", &json!({"servers": {"fake": entry}}).to_string());
    rig.project.write(".env", "\u{feff}API_KEY=s3cret$1\r\nREGION=us\r\nOTHER=x\r\n");
    rig.run("").exits(0);
    assert_eq!(rig.result(0), "key=[redacted] region=eu other= args=");
}

#[test]
fn tools_that_the_client_leaves_out_are_not_shown() {
    for keys in
        [json!({"disabledTools": ["plot", "delete"]}), json!({"includeTools": "notes.read"})]
    {
        let rig = with_file(".mcp.json", &json!({"mcpServers": {"fake": fake(keys)}}).to_string());
        rig.run("").exits(0);
        assert_eq!(rig.shown(), ["notes.read"]);
    }
}
