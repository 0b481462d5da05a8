//! Server entries taken from an .mcp.json.

use serde_json::json;

use super::{Rig, read, right};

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
    let entries = json!({"fake": super::fake(json!({})), "other": {"type": "sse"}});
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
        (entry("oops"), "is not JSON"),
        ("{}".to_owned(), "neither `mcpServers` nor `servers`"),
    ] {
        let ran = with_file(".mcp.json", &file).run("").exits(2).says(".mcp.json").says(cause);
        assert!(!ran.stderr.contains("sk-12345"), "{}", ran.stderr);
    }
}
