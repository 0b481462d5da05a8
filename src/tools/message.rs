//! Mends a server's JSON-RPC message before rmcp reads it. rmcp drops a message, or refuses a whole
//! list or result, for one flaw that other clients read past. Start from [`read`].

use std::fmt::Display;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use rmcp::model::{ContentBlock, ErrorCode, ErrorData, ListToolsResult, Tool};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use serde_path_to_error::Segment;

use crate::json_text;
use crate::text::of_value;

pub const MAX_BYTES: usize = 16 << 20;
/// Of the error that stands in for an answer which came and cannot be read. No server's code.
pub const UNREADABLE: ErrorCode = ErrorCode(i32::MIN);
const SKIPPED: &str = "callgauge/skipped";

/// A tool that its server lists and no model is shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Skipped {
    pub name: String,
    pub why: String,
}

/// `None` for text that is no JSON-RPC message.
pub fn read(text: &str) -> Option<Value> {
    #[derive(Deserialize)]
    struct Envelope {
        #[serde(rename = "jsonrpc")]
        _version: IgnoredAny,
        id: Value,
        method: Option<IgnoredAny>,
    }
    if !text.trim_ascii_start().starts_with('{') {
        return None;
    }
    let parsed = serde_json::from_str(text).or_else(|_| serde_json::from_str(&strict_json(text)));
    let mut message: Map<String, Value> = match parsed {
        Ok(message) => message,
        Err(error) => {
            let envelope: Envelope = serde_json::from_str(&strict_json(text)).ok()?;
            let why = format_args!("its answer cannot be read: {error}");
            return envelope.method.is_none().then(|| unreadable(&envelope.id, why));
        }
    };
    message.get("jsonrpc")?;
    if message.get("error").is_some_and(Value::is_null) {
        message.shift_remove("error");
    }
    if let Some(error) = message.get_mut("error") {
        mend_error(error);
        message.shift_remove("result");
    } else if let Some(Value::Object(result)) = message.get_mut("result") {
        mend_tools(result);
        mend_content(result);
    }
    Some(message.into())
}

pub fn unreadable(id: &Value, why: impl Display) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": UNREADABLE, "message": why.to_string()}})
}

pub fn too_large() -> String {
    format!("its answer is over the limit of {} MiB", MAX_BYTES >> 20)
}

/// The tools that [`read`] took out of a list, or that rmcp may have.
pub fn skipped(page: &ListToolsResult) -> Vec<Skipped> {
    let noted = page.meta.as_ref().and_then(|meta| meta.get(SKIPPED));
    noted.and_then(|noted| Vec::deserialize(noted).ok()).unwrap_or_default()
}

/// JavaScript writes half a character where it cut a string, and Python writes `NaN`.
fn strict_json(text: &str) -> String {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?s)("(?:[^"\\]|\\.)*")|-?Infinity|NaN"#).expect("a fixed pattern")
    });
    let escape = |c: char| if c < ' ' { format!("\\u{:04x}", c as u8) } else { c.to_string() };
    let strict = |found: &Captures<'_>| match found.get(1) {
        Some(string) => string.as_str().chars().map(escape).collect(),
        None => "null".to_owned(),
    };
    TOKEN.replace_all(&json_text::mend(text.as_bytes()), strict).into_owned()
}

fn mend_error(error: &mut Value) {
    if ErrorData::deserialize(&*error).is_err() {
        let words = of_value(error.get("message").unwrap_or(error));
        *error = json!({"code": ErrorCode::INTERNAL_ERROR, "message": words});
    }
}

fn mend_tools(result: &mut Map<String, Value>) {
    let Some(Value::Array(tools)) = result.get_mut("tools") else { return };
    let mut skipped = Vec::new();
    tools.retain_mut(|tool| {
        let name = tool["name"].as_str().unwrap_or("a tool without a name").to_owned();
        let flaw = mend_tool(tool).err();
        let is_kept = flaw.is_none();
        // Over HTTP rmcp takes such a tool out, in silence, if it cannot make the header.
        let header = || {
            let has_header = tool["inputSchema"].to_string().contains("\"x-mcp-header\"");
            has_header.then(|| "its `x-mcp-header` is not valid".to_owned())
        };
        skipped.extend(flaw.or_else(header).map(|why| Skipped { name, why }));
        is_kept
    });
    if !skipped.is_empty() {
        result.insert("_meta".to_owned(), json!({SKIPPED: skipped}));
    }
}

/// Takes out each optional field that cannot be read, such as an icon or one annotation.
fn mend_tool(tool: &mut Value) -> Result<(), String> {
    if !tool["inputSchema"].is_object() {
        return Err("its `inputSchema` is missing or no object".to_owned());
    }
    while let Err(error) = serde_path_to_error::deserialize::<_, Tool>(&*tool) {
        let keys: Vec<&str> = (error.path().iter())
            .map_while(|segment| match segment {
                Segment::Map { key } => Some(key.as_str()),
                _ => None,
            })
            .collect();
        let removed = keys.split_last().and_then(|(last, parents)| {
            let parent = parents.iter().try_fold(&mut *tool, |value, key| value.get_mut(key))?;
            parent.as_object_mut()?.shift_remove(*last)
        });
        removed.ok_or_else(|| error.to_string())?;
    }
    Ok(())
}

fn mend_content(result: &mut Map<String, Value>) {
    if let Some(flag) = result.get_mut("isError").filter(|flag| !flag.is_boolean()) {
        *flag = (*flag == "true" || *flag == 1).into();
    }
    let Some(content) = result.get_mut("content").filter(|content| !content.is_null()) else {
        return;
    };
    if !content.is_array() {
        *content = json!([content.take()]);
    }
    let is_readable = |block: &Value| ContentBlock::deserialize(block).is_ok();
    for block in content.as_array_mut().into_iter().flatten().filter(|block| !is_readable(block)) {
        if let Some(fields) = block.as_object_mut() {
            fields.retain(|key, _| key != "annotations" && key != "_meta");
        }
        if !is_readable(block) {
            *block = json!({"type": "text", "text": text_of_block(block)});
        }
    }
}

/// Of a block of no known kind: its text or JSON, or else a placeholder, as for an image.
fn text_of_block(block: &Value) -> String {
    let held = ["/text", "/resource/text", "/json"].iter().find_map(|key| block.pointer(key));
    match (held, block["type"].as_str()) {
        (None, Some(kind)) => format!("[{kind}]"),
        _ => of_value(held.unwrap_or(block)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn response(rest: &str) -> Value {
        read(&format!(r#"{{"jsonrpc": "2.0", "id": 7, {rest}}}"#)).unwrap()
    }

    #[test]
    fn what_javascript_and_python_write_is_read() {
        for (written, meant) in [
            (r#""a\ud83c""#, json!("a\u{fffd}")),
            (
                r#"["\uDF89\ud83c\udf89\ud83c", "\\ud83c"]"#,
                json!(["\u{fffd}🎉\u{fffd}", r"\ud83c"]),
            ),
            (r#"[NaN, -Infinity, "NaN \" NaN"]"#, json!([null, null, "NaN \" NaN"])),
            ("\"a\tb\"", json!("a\tb")),
        ] {
            assert_eq!(response(&format!(r#""result": {written}"#))["result"], meant, "{written}");
        }
    }

    #[test]
    fn an_answer_that_cannot_be_read_becomes_an_error_for_its_request() {
        for result in ["1e999".to_owned(), "[".repeat(200) + &"]".repeat(200)] {
            let message = response(&format!(r#""result": {result}"#));
            assert_eq!((&message["id"], &message["error"]["code"]), (&json!(7), &json!(i32::MIN)));
        }
    }

    #[test]
    fn an_error_is_read_in_any_shape() {
        for error in [r#""down""#, r#"{"message": "down"}"#, r#"{"code": "E", "message": "down"}"#]
        {
            let message = response(&format!(r#""result": null, "error": {error}"#));
            assert_eq!(message["error"], json!({"code": -32603, "message": "down"}));
        }
        assert_eq!(response(r#""result": {}, "error": null"#), response(r#""result": {}"#));
    }

    #[test]
    fn a_tool_loses_only_the_field_that_is_wrong() {
        let annotations = json!({"readOnlyHint": true, "title": 5});
        let mut tool =
            json!({"name": "a", "inputSchema": {}, "icons": [{}], "annotations": annotations});
        assert_eq!(mend_tool(&mut tool), Ok(()));
        assert_eq!(
            tool,
            json!({"name": "a", "inputSchema": {}, "annotations": {"readOnlyHint": true}})
        );
        for mut tool in [json!({"name": 1, "inputSchema": {}}), json!({"name": "a"}), json!("a")] {
            assert!(mend_tool(&mut tool).is_err());
        }
    }

    #[test]
    fn the_text_of_an_odd_block_is_kept() {
        for (content, text) in [
            (json!([{"type": "text", "text": "a", "annotations": {"audience": ["bot"]}}]), "a"),
            (json!([{"type": "markdown", "text": "a"}]), "a"),
            (json!([{"type": "json", "json": {"a": 1}}]), r#"{"a":1}"#),
            (json!([{"type": "text", "text": 4}]), "4"),
            (json!([{"type": "video", "data": "AAAA"}]), "[video]"),
            (json!("a"), "a"),
        ] {
            let message = response(&format!(r#""result": {{"content": {content}}}"#));
            assert_eq!(message["result"]["content"], json!([{"type": "text", "text": text}]));
        }
    }
}
