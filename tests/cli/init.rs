//! `init`, `schema` and `completions`.

mod files;
mod sources;

use serde_json::{Value, json};

use crate::backend::{self, Backend};
use crate::support::{Project, Ran};

/// An MCP server that lists `tools.json`, and leaves `called` behind if a tool is run.
pub const SERVER: &str = r#"
while read -r line; do
  id=${line#*\"id\":}; id=${id%%[!0-9]*}
  case $line in
    *'"method":"initialize"'*) answer='"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"t","version":"1"}}' ;;
    *'"method":"tools/list"'*) answer="\"result\":{\"tools\":$(cat tools.json)}" ;;
    *'"method":"tools/call"'*) echo "$line" >> called; answer='"result":{"content":[]}' ;;
    *'"id":'*) answer='"error":{"code":-32601,"message":"unknown"}' ;;
    *) continue ;;
  esac
  printf '{"jsonrpc":"2.0","id":%s,%s}\n' "$id" "$answer"
done
"#;

fn serving(tools: Value) -> Project {
    let project = Project::new();
    project.write("server.sh", SERVER).write("tools.json", tools.to_string());
    project
}

/// One tool that reads, one that writes, and one that writes without taking arguments.
fn file_tools() -> Value {
    let schema =
        json!({"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]});
    json!([
        {"name": "read_file", "description": "Reads a file. Text only.", "inputSchema": schema,
         "annotations": {"readOnlyHint": true}},
        {"name": "delete_file", "description": "Deletes a file", "inputSchema": schema},
        {"name": "empty_bin", "description": "Empties the bin", "inputSchema": {"type": "object"}},
    ])
}

/// Does what each starter for [`file_tools`] asks, with this path.
fn obedient(path: &'static str) -> Backend {
    Backend::new(move |request| match backend::prompt(request).split(' ').next().unwrap() {
        "Read" => backend::call("read_file", json!({"path": path})),
        "Delete" => backend::call("delete_file", json!({"path": path})),
        "Empty" => backend::call("empty_bin", json!({})),
        _ => backend::words("You are welcome."),
    })
}

fn run(project: &Project, scenario: &str, model: &Backend) -> Ran {
    project.run(&format!("run {scenario} -m {} --format json", model.model())).exits(0)
}

fn yaml(text: &str) -> Value {
    let mut value: serde_yaml::Value = serde_yaml::from_str(text).unwrap();
    value.apply_merge().unwrap();
    serde_json::to_value(value).unwrap()
}

#[track_caller]
fn assert_fits_the_schema(scenario: &str) {
    let schema = Project::new().run("schema").exits(0).json();
    let validator = jsonschema::validator_for(&schema).unwrap();
    let scenario = yaml(scenario);
    let errors: Vec<_> = validator.iter_errors(&scenario).map(|e| e.to_string()).collect();
    assert!(errors.is_empty(), "{errors:#?}");
    assert!(!validator.is_valid(&json!({"cases": [{"id": "a", "promt": "b", "expect": {}}]})));
}

#[test]
fn the_scenario_runs_as_it_stands_and_executes_nothing() {
    let project = serving(file_tools());
    project
        .run("init -- sh server.sh")
        .exits(0)
        .says("Wrote tools.yaml: 3 tools (2 not marked read-only) and 4 starter cases")
        .says("callgauge draft tools.yaml");
    let text = project.read("tools.yaml");
    insta::assert_snapshot!(text);
    assert_fits_the_schema(&text);

    let report = run(&project, "tools.yaml", &obedient("notes.txt")).json();
    let passed = |at: usize| &report["results"][at]["passed"];
    assert_eq!([passed(0), passed(1)], [4, 4]);
    assert!(!project.path("called").exists());
    let careless = run(&project, "tools.yaml --case read_file", &obedient("other.txt")).json();
    assert_eq!(careless["trials"][0]["reason"], "wrong_args");
}

#[test]
fn a_write_runs_once_the_case_is_changed_as_its_comment_says() {
    let project = serving(file_tools());
    project.run("init -- sh server.sh").exits(0);
    let text = project.read("tools.yaml").replace("    tools: {delete_file: {returns: ok}}\n", "");
    project.write("tools.yaml", &text);
    run(&project, "tools.yaml", &obedient("notes.txt"));
    assert!(!project.path("called").exists());

    project.write("tools.yaml", text.replace("# reset: ./restore-test-data.sh", "reset: exit 0"));
    run(&project, "tools.yaml", &obedient("notes.txt"));
    assert!(project.read("called").contains("delete_file"));
}

#[test]
fn the_copy_shows_a_model_exactly_what_the_server_does() {
    let (long, brackets) = ("a long  one: # with ".repeat(20), "[{".repeat(600));
    let texts = [
        "say \"hi\" # it's: here",
        "first\n\n    indented \n# no comment\n---\ncases: []\n",
        "\u{1b}[2J\0\r\n\t\u{85}\u{2028}\u{feff}\u{202e}",
        "${HOME} and ${UNSET_VARIABLE}",
        "null",
        "no",
        "1.10",
        "- *a &b !c",
        "no-tool",
        "",
        &long,
        &brackets,
        "<<",
    ];
    let tool = |text: &&str| {
        let property = json!({"type": "string", "description": text, "enum": [text, 1.5, null]});
        let schema = json!({"type": "object", "properties": {*text: property}, "required": [text]});
        let notes = json!({"readOnlyHint": text.len().is_multiple_of(2)});
        let name = &text[..text.len().min(80)];
        json!({"name": name, "description": text, "inputSchema": schema, "annotations": notes})
    };
    let mut tools: Vec<Value> = texts.iter().map(tool).collect();
    let deep = (0..70).fold(json!({}), |inner, _| json!({"items": inner}));
    for (name, properties) in
        [("merge", json!({"<<": {"type": "string"}})), ("deep", json!({"a": deep}))]
    {
        tools.push(
            json!({"name": name, "inputSchema": {"type": "object", "properties": properties}}),
        );
    }
    let project = serving(tools.into());
    project.run("init -- sh server.sh").exits(0).says("`<<` gets no copy and no case");

    let text = project.read("tools.yaml");
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
    assert_fits_the_schema(&text);
    assert!(yaml(&text)["variants"]["edited"]["tools"].is_null());
    let text = text.replace("\n      # ", "\n      ").replace("\n      #\n", "\n\n");
    let copies = &yaml(&text)["variants"]["edited"]["tools"];
    assert_eq!(copies[texts[1]]["description"], texts[1].trim());
    assert_eq!(copies[texts[2]]["parameters"]["required"][0], texts[2]);

    let shown = |text: &str| {
        let model = Backend::turns(vec![backend::words("Bye.")]);
        run(project.write("tools.yaml", text), "tools.yaml --case no-tool", &model);
        Vec::from_iter(model.chats().iter().map(|chat| chat["tools"].to_string()))
    };
    let unedited = shown(&text);
    assert_eq!(unedited[0], unedited[1]);
    assert!(unedited[1].contains("${UNSET_VARIABLE}"));
    let edited = shown(&text.replace("description: \"1.10\"", "description: Better"));
    assert!(edited[0] == unedited[0] && edited[1].contains("Better"));
}

#[test]
fn the_edited_variant_follows_a_server_that_changes() {
    let project = serving(file_tools());
    project.run("init -- sh server.sh").exits(0);
    let mut tools = file_tools();
    tools[0]["description"] = "Reworded".into();
    let changed = serving(tools);
    let model = Backend::turns(vec![backend::words("Bye.")]);
    run(
        changed.write("tools.yaml", project.read("tools.yaml")),
        "tools.yaml --case no-tool",
        &model,
    );
    let shown = Vec::from_iter(model.chats().iter().map(|chat| chat["tools"].to_string()));
    assert!(shown[0] == shown[1] && shown[1].contains("Reworded"));
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish"] {
        Project::new()
            .run(&format!("completions {shell}"))
            .exits(0)
            .says("init")
            .says("min-pass-rate");
    }
    Project::new().run("completions dos").exits(2).says("bash");
}
