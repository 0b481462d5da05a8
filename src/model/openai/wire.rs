//! A chat completion, in the shapes that servers give it.

use std::time::Duration;

use serde_json::{Map, Value};

use crate::json_text;
use crate::model::refusal::{Cause, Refusal};
use crate::model::{Call, Reply};

pub fn reply(body: &str) -> Result<Reply, Refusal> {
    let json: Value = serde_json::from_str(body).unwrap_or_default();
    let choice = &json["choices"][0];
    let (said, finish) = (&choice["message"], choice["finish_reason"].as_str().unwrap_or_default());
    if let Some(error) = [&json["error"], &choice["error"]].into_iter().find(|e| !e.is_null()) {
        return Err(Refusal::within(error));
    } else if matches!(finish, "error" | "abort") {
        return Err(Refusal::new(Cause::Lost, format!("the backend ended the reply: {finish}")));
    } else if !said.is_object() {
        return Err(Refusal::unreadable(body));
    }
    let tokens = |key: &str| u32::try_from(json["usage"][key].as_u64()?).ok();
    let thinking = [("reasoning_content", "text"), ("reasoning", "text"), ("content", "thinking")]
        .into_iter()
        .map(|(field, key)| parts(&said[field], key))
        .find(|text| !text.is_empty());
    let mut reply = Reply {
        content: parts(&said["content"], "text") + said["refusal"].as_str().unwrap_or_default(),
        thinking: thinking.unwrap_or_default(),
        cut_off: finish == "length",
        prompt_tokens: tokens("prompt_tokens"),
        reply_tokens: tokens("completion_tokens"),
        // llama-server's.
        generation: (json["timings"]["predicted_ms"].as_f64())
            .and_then(|ms| Duration::try_from_secs_f64(ms / 1000.0).ok()),
        ..Reply::default()
    };
    let listed = said["tool_calls"].as_array().filter(|calls| !calls.is_empty());
    // The API's earlier form of one call.
    let single = (listed.is_none() && said["function_call"].is_object())
        .then(|| serde_json::json!({"function": said["function_call"]}));
    for written in listed.into_iter().flatten().chain(&single) {
        match call(written) {
            Ok(call) => reply.calls.push(call),
            // Kept out of `calls`: sent back in the history, it would fail every later turn.
            Err(why) => reply.unparsed = Some(why),
        }
    }
    let has_called = matches!(finish, "tool_calls" | "function_call")
        || finish.to_lowercase().contains("malformed_function_call");
    if has_called && reply.calls.is_empty() {
        reply
            .unparsed
            .get_or_insert(format!("the backend reported a call ({finish}) and gave none"));
    }
    Ok(reply)
}

/// Text, or what a list of parts holds under `key`.
fn parts(content: &Value, key: &str) -> String {
    match content {
        Value::String(text) if key == "text" => text.clone(),
        Value::Array(list) => list.iter().map(|part| parts(&part[key], "text")).collect(),
        _ => String::new(),
    }
}

fn call(written: &Value) -> Result<Call, String> {
    let function = &written["function"];
    let name = function["name"].as_str().filter(|name| !name.is_empty());
    let name = name.ok_or_else(|| format!("a call has no name: {function}"))?;
    let arguments = match &function["arguments"] {
        Value::Null => Some(Map::new()),
        Value::String(text) if text.trim().is_empty() => Some(Map::new()),
        Value::String(text) => serde_json::from_str(&json_text::mend(text.as_bytes())).ok(),
        other => other.as_object().cloned(),
    };
    let arguments = arguments.ok_or_else(|| {
        format!("the arguments of {name} are not a JSON object: {}", function["arguments"])
    })?;
    let id = written["id"].as_str().unwrap_or_default().to_owned();
    Ok(Call { id, name: name.to_owned(), arguments })
}
