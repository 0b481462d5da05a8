//! Lists and results with a flaw that other clients read past.

use serde_json::{Value, json};

use super::{Rig, case, read, right};

fn tool(name: &str, more: Value) -> Value {
    let schema = json!({"type": "object", "properties": {"name": {"type": "string"}}});
    let mut tool =
        json!({"name": name, "inputSchema": schema, "annotations": {"readOnlyHint": true}});
    tool.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    tool
}

fn listing(tools: &Value, cases: Vec<Value>) -> Rig {
    let rig = Rig::stdio(json!({"env": {"LIST": "file"}}), cases);
    rig.project.write("tools.json", tools.to_string().replace("HALF", r"\ud83c"));
    rig
}

fn answering(result: &str, cases: Vec<Value>) -> Rig {
    let rig = Rig::stdio(json!({}), cases);
    rig.project.write("result.json", result);
    rig
}

#[test]
fn a_tool_that_no_model_is_shown_is_named_and_cannot_be_expected() {
    let tools = json!([
        tool("good", json!({"description": "Party HALF"})),
        {"name": "bare"},
        tool("widget", json!({"_meta": {"ui": {"visibility": ["app"]}}})),
        tool("both", json!({"_meta": {"ui": {"visibility": ["app", "model"]}}})),
        tool("both", json!({"_meta": {"ui": {"visibility": ["app", "model"]}}})),
        tool("twin", json!({})),
        tool("twin", json!({"description": "Another"})),
    ]);
    let rig = listing(&tools, vec![right("good", "a")]);
    let ran = rig.run("").exits(0).says("`bare` of server `fake` is skipped");
    assert!(!ran.stderr.contains("widget"));
    assert_eq!(rig.shown(), ["good", "both"]);
    assert_eq!(rig.backend.chats()[0]["tools"][0]["function"]["description"], "Party \u{fffd}");
    for (name, why) in [("bare", "`inputSchema`"), ("widget", "hides it"), ("twin", "two tools")] {
        let rig = listing(&tools, vec![right(name, "a")]);
        let ran = rig.run("").exits(2).says("s.yaml:");
        assert!(ran.stderr.split_once("error:").unwrap().1.contains(why), "{}", ran.stderr);
        assert!(rig.backend.chats().is_empty());
    }
}

#[test]
fn read_only_must_name_a_tool() {
    let rig = Rig::stdio(json!({"read_only": ["delet"]}), vec![read("a")]);
    rig.run("").exits(2).says("s.yaml:").says("did you mean `delete`?");
}

#[test]
fn a_schema_of_an_older_draft_is_validated() {
    let count = json!({"type": "integer", "minimum": 0, "exclusiveMinimum": true});
    let schema = json!({"type": "object", "properties": {"n": count}, "required": ["n"]});
    let cases = [json!({"n": 1}), json!({"n": 0}), json!({})]
        .map(|arguments| case("take", arguments, json!({"tool": "take"})));
    let rig = listing(&json!([tool("take", json!({"inputSchema": schema}))]), cases.to_vec());
    assert!(!rig.run("").exits(0).stderr.contains("JSON Schema"));
    assert_eq!(rig.outcomes(), ["pass", "invalid_args", "invalid_args"]);
}

#[test]
fn good_text_is_read_beside_odd_blocks() {
    let result = r#""content": [{"type": "hologram"},
        {"type": "text", "text": "cut \ud83c", "annotations": {"audience": ["robot"]}}]"#;
    let rig = answering(&result.replace('\n', ""), vec![read("file")]);
    rig.run("").exits(0);
    assert_eq!(rig.result(0), "[hologram]\ncut \u{fffd}");
}

#[test]
fn the_model_reads_data_that_the_text_lacks_and_a_matcher_still_sees_the_text() {
    let mut case = read("file");
    case["expect"]["calls"][0]["result"] = json!("2 items");
    case["expect"]["answer"] = json!({"contains": "elm"});
    let result = r#""content": [{"type": "text", "text": "2 items"}], "structuredContent": {"names": ["ash", "elm"]}"#;
    let rig = answering(result, vec![case]);
    rig.run("").exits(0);
    assert_eq!(rig.outcomes(), ["pass"]);
    assert_eq!(rig.result(0), "2 items\n{\"names\":[\"ash\",\"elm\"]}");
}

#[test]
fn an_answer_that_cannot_be_read_gives_its_cause_and_costs_no_restart() {
    let huge = format!(r#""content": [{{"type": "text", "text": "{}"}}]"#, "x".repeat(17 << 20));
    let deep = format!(r#""structuredContent": {}{}"#, "[".repeat(200), "]".repeat(200));
    for (result, cause) in [(huge, "over the limit of 16 MiB"), (deep, "recursion limit")] {
        let rig = answering(&result, vec![read("file"), read("a")]);
        rig.run("").exits(3);
        assert_eq!(rig.outcomes(), ["error", "pass"]);
        assert!(rig.detail(0).contains(cause), "{}", rig.detail(0));
        assert_eq!(rig.lines("starts").len(), 1);
    }
}

#[test]
fn one_paraphrase_is_quoted_as_one_of_a_list_is() {
    let mut case = read("a");
    case["paraphrases"] = json!(["notes.read", {"name": "other"}]).to_string().into();
    let rig = Rig::stdio(json!({}), vec![case]);
    rig.run("").exits(0);
    rig.project.run("report run.jsonl --format json").says(r#"{\"name\":\"other\"}]"#);
}
