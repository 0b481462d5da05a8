//! What any case may have: earlier calls in `messages`, `error`, and the matchers of lists.

use serde_json::{Value, json};

use super::{Rig, judge};

fn history(messages: Value) -> Value {
    json!({"messages": messages, "expect": {"calls": []}})
}

#[test]
fn earlier_calls_are_sent_under_the_names_that_the_variant_shows() {
    let call = json!({"id": "c1", "type": "function", "function": {"name": "read", "arguments": "{\"name\": \"a\"}"}});
    let case = history(json!([
        {"role": "user", "content": "Read a."},
        {"role": "assistant", "content": null, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c1", "content": {"lines": 2}},
        {"role": "user", "content": "say Two."},
    ]));
    let variant =
        "variants: {v: {tools: {read: {hidden: true}, open: {calls: read, rename: {file: name}}}}}";
    let rig = judge(variant, vec![(case, "pass")]);
    let sent = rig.backend.chats().remove(0)["messages"].take();
    let function = &sent[1]["tool_calls"][0]["function"];
    assert_eq!(
        (&function["name"], &function["arguments"]),
        (&json!("open"), &json!({"file": "a"}))
    );
    assert_eq!([&sent[2]["tool_name"], &sent[2]["content"]], ["open", "{\"lines\":2}"]);
}

#[test]
fn a_call_and_its_result_go_together() {
    let (user, result) =
        (json!({"role": "user", "content": "Go"}), json!({"role": "tool", "content": "1"}));
    let calling = json!({"role": "assistant", "tool_calls": [{"function": {"name": "read"}}]});
    for (messages, why) in [
        (json!([user, calling, user]), "has no message with `role: tool`"),
        (json!([user, result, user]), "no call before it awaits this result"),
    ] {
        Rig::usual("", vec![history(messages)]).run("").exits(2).says(why);
    }
}

#[test]
fn error_wants_the_tool_to_refuse() {
    let refused = |prompt| json!({"prompt": prompt, "expect": {"calls": [{"tool": "read", "error": true, "result": {"contains": "no file"}}]}});
    judge("", vec![(refused("read missing"), "pass"), (refused("read notes.txt"), "wrong_result")]);
}

#[test]
fn some_and_every_test_the_items_of_a_list() {
    let listing = |list: &str, matcher| json!({"prompt": format!("say {list}"), "expect": {"answer": matcher}});
    judge(
        "",
        vec![
            (listing("[1,7]", json!({"some": {"min": 5}})), "pass"),
            (listing("[1,7]", json!({"every": {"min": 5}})), "wrong_answer"),
            (listing(r#"[{"a":"X"},{"a":"x"}]"#, json!({"every": {"fields": {"a": "x"}}})), "pass"),
            (listing("[ ]", json!({"every": {"min": 5}})), "wrong_answer"),
            (listing("7", json!({"some": {"min": 5}})), "wrong_answer"),
        ],
    );
}
