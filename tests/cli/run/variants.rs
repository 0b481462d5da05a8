//! What each variant shows, and how its names map back.

use serde_json::{Value, json};

use super::{MOCKS, ONE_CASE, project, right_call, run, stored, verdict};
use crate::backend::{Backend, call, words};
use crate::support::Project;

const NOTES: &str = "servers: {conference: bundled}
cases: [{id: a, prompt: Go, expect: {calls: [{tool: search_notes, args: {query: stdio}, exact_args: true}]}}]
";

fn tool<'a>(chat: &'a Value, name: &str) -> &'a Value {
    let mut tools = chat["tools"].as_array().unwrap().iter().map(|tool| &tool["function"]);
    tools.find(|tool| tool["name"] == name).unwrap_or(&Value::Null)
}

#[test]
fn a_variant_replaces_only_what_it_names() {
    let project = project(format!(
        "{NOTES}variants:
  own:
  terse: {{tools: {{search_notes: {{description: Search, parameters: {{type: object}}}}, get_weather: {{hidden: true}}}}}}
  child: {{extends: terse, tools: {{search_notes: {{description: Find}}}}}}"
    ));
    let backend = Backend::turns(vec![words("No.")]);
    run(&project, &backend, "").exits(0);
    let chats = backend.chats();
    assert_eq!(
        *tool(&chats[2], "search_notes"),
        json!({"name": "search_notes", "description": "Find", "parameters": {"type": "object"}})
    );
    assert_eq!(tool(&chats[2], "query_database"), tool(&chats[0], "query_database"));
    assert!(tool(&chats[0], "get_weather").is_object() && tool(&chats[2], "get_weather").is_null());
}

#[test]
fn every_variant_faces_the_servers_own_schema() {
    let strict = "{type: object, properties: {query: {type: string, enum: [x]}}}";
    let project = project(format!(
        "{NOTES}variants:\n  loose: {{tools: {{search_notes: {{parameters: {{}}}}}}}}\n  strict: {{tools: {{search_notes: {{parameters: {strict}}}}}}}"
    ));
    for (arguments, wanted) in [(json!({"query": "stdio"}), "pass"), (json!({}), "invalid_args")] {
        run(&project, &Backend::turns(vec![call("search_notes", arguments), words("Oh.")]), "")
            .exits(0);
        assert_eq!(stored(&project).iter().map(verdict).collect::<Vec<_>>(), [wanted; 2]);
    }
}

#[test]
fn a_tool_in_disguise_is_graded_under_its_real_names() {
    let project = project(format!(
        "{NOTES}variants:\n  v: {{tools: {{find: {{calls: search_notes, rename: {{q: query}}}}, search_notes: {{hidden: true}}}}}}"
    ));
    for (name, arguments, wanted) in [
        ("find", json!({"q": "stdio"}), "pass"),
        ("find", json!({"query": "stdio"}), "invalid_args"),
        ("search_notes", json!({"query": "stdio"}), "unknown_tool"),
    ] {
        let backend = Backend::turns(vec![call(name, arguments), words("Oh.")]);
        run(&project, &backend, "").exits(0);
        assert_eq!(verdict(&stored(&project)[0]), wanted);
        let chats = backend.chats();
        assert_eq!(tool(&chats[0], "find")["parameters"]["required"], json!(["q"]));
        assert!(chats.iter().skip(1).all(|chat| chat["messages"][2]["content"]
            == "invalid arguments: \"q\" is a required property"));
    }
}

#[test]
fn a_case_brings_its_own_mocks_history_and_results() {
    let project = project(format!(
        "system: Be brief.{MOCKS}{ONE_CASE}  - id: b
    messages: [{{role: user, content: Hi}}, {{role: assistant, content: Hello}}, {{role: user, content: Go}}]
    tools: {{fan: {{parameters: {{type: object}}}}, light: {{returns: {{lit: true}}}}}}
    expect: {{calls: [{{tool: light, result: {{fields: {{lit: true}}}}}}]}}"
    ));
    let backend = Backend::turns(vec![right_call()]);
    assert_eq!(run(&project, &backend, "").exits(0).json()["results"][0]["passed"], 2);
    let chats = backend.chats();
    assert!(tool(&chats[0], "fan").is_null() && tool(&chats[1], "fan").is_object());
    let contents: Value = chats[1]["messages"]
        .as_array()
        .unwrap()
        .iter()
        .map(|message| message["content"].clone())
        .collect();
    assert_eq!(contents, json!(["Be brief.", "Hi", "Hello", "Go"]));
}

#[test]
fn an_ablation_removes_one_pattern_at_a_time() {
    let schema = "{type: object, properties: {room: {type: string, enum: [hall]}, pattern: {type: string}}, required: [room]}";
    let project = project(format!(
        "variants:\n  plain:\n  full: {{tools: {{light: {{description: Lights., examples: [room hall], does_not: dim, parameters: {schema}}}}}}}{MOCKS}{ONE_CASE}"
    ));
    let backend = Backend::turns(vec![right_call()]);
    run(&project, &backend, "--ablate full").exits(0);
    let names: Value =
        stored(&project).iter().map(|line| line["trial"]["variant"].clone()).collect();
    assert_eq!(
        names,
        json!(["full", "full-no-examples", "full-no-constraints", "full-no-negatives"])
    );
    let chats = backend.chats();
    let shown: Vec<&Value> = chats.iter().map(|chat| tool(chat, "light")).collect();
    let whole = "Lights.\nExamples:\n- room hall\nThis tool does not:\n- dim";
    let descriptions: Vec<&Value> = shown.iter().map(|tool| &tool["description"]).collect();
    assert_eq!(
        descriptions,
        [whole, "Lights.\nThis tool does not:\n- dim", whole, "Lights.\nExamples:\n- room hall"]
    );
    assert_eq!(
        shown[2]["parameters"],
        json!({"type": "object", "properties": {"room": {"type": "string"}, "pattern": {"type": "string"}}})
    );
    assert_eq!(shown[1]["parameters"], shown[0]["parameters"]);
    run(&project, &backend, "--ablate plain").exits(0).says("has no examples to remove");
}

#[test]
fn the_overlapping_tool_of_conference_runs_on_request() {
    let backend = Backend::turns(vec![call(
        "search_and_summarize",
        json!({"query": "temperature", "format": "json"}),
    )]);
    let line = format!(
        "run conference --variant overlap --case temperature-setting -m {} --format json",
        backend.model()
    );
    assert_eq!(Project::new().run(&line).exits(0).json()["results"][0]["passed"], 1);
    assert!(tool(&backend.chats()[0], "search_notes").is_object());
}

#[test]
fn a_variant_drops_only_the_arguments_that_it_showed() {
    let project = project(
        "
max_turns: 1
tools: {t: {parameters: {type: object, properties: {a: {}}, additionalProperties: false}}}
variants:
  plain: {}
  alias: {tools: {t: {hidden: true}, u: {calls: t}}}
  renamed: {tools: {t: {rename: {b: a}}}}
  wider: {tools: {t: {hidden: true}, u: {calls: t, parameters: {properties: {a: {}, extra: {}}}}}}
cases: [{id: a, prompt: Go, expect: {calls: {tool: t}}}]",
    );
    let backend = Backend::new(|request| {
        call(request["tools"][0]["function"]["name"].as_str().unwrap(), json!({"extra": 1}))
    });
    run(&project, &backend, "").exits(0);
    assert_eq!(super::verdicts(&project), ["invalid_args", "invalid_args", "invalid_args", "pass"]);
}
