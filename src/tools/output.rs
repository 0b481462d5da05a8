//! What a tool gave back, as its server said it.

use std::collections::HashSet;
use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;
use rmcp::model::{CallToolResult, ContentBlock, ErrorCode, ResourceContents};
use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Output {
    pub result: CallToolResult,
    /// Set where the server answered with a JSON-RPC error, whose message `result` then holds.
    pub code: Option<ErrorCode>,
    /// Of the call alone, without the wait for its turn or for a restart.
    pub duration: Duration,
}

impl Output {
    /// Its blocks as text, or its data where they hold none.
    pub fn text(&self) -> String {
        let text = Vec::from_iter(self.result.content.iter().map(text_of)).join("\n");
        self.data().filter(|_| text.is_empty()).map_or(text, Value::to_string)
    }

    /// Its `structuredContent`.
    pub fn data(&self) -> Option<&Value> {
        self.result.structured_content.as_ref()
    }

    /// The fields of its data that say something which its text does not. A model reads them after
    /// the text.
    pub fn untold(&self) -> Option<Value> {
        let mut data = self.data()?.clone();
        let text = self.text();
        if serde_json::from_str::<Value>(&text).is_ok_and(|parsed| parsed == data) {
            return None;
        }
        blocks_to_text(&mut data, &self.result.content);
        let mut told = words(&text);
        // JSON escapes what its strings hold.
        let blocks = self.result.content.iter().map(text_of);
        for parsed in blocks.filter_map(|block| serde_json::from_str(&block).ok()) {
            add_words(&parsed, &mut told);
        }
        let is_told = |value: &Value| {
            let mut wanted = HashSet::new();
            add_words(value, &mut wanted);
            wanted.is_subset(&told)
        };
        let Value::Object(fields) = &mut data else { return (!is_told(&data)).then_some(data) };
        // A name says nothing where it only wraps the result, as `result` and `content` do.
        let is_wrapper = fields.len() == 1 && !fields.values().any(Value::is_boolean);
        fields.retain(|name, value| {
            let is_named = is_wrapper || *value == text || words(name).is_subset(&told);
            !(value.is_null() || is_named && is_told(value))
        });
        (!fields.is_empty()).then_some(data)
    }

    pub fn is_error(&self) -> bool {
        self.result.is_error == Some(true)
    }
}

pub fn error_result(message: impl Into<String>) -> CallToolResult {
    CallToolResult::error(vec![ContentBlock::text(message)])
}

fn text_of(block: &ContentBlock) -> String {
    match block {
        ContentBlock::Text(block) => block.text.clone(),
        ContentBlock::Image(image) => format!("[image: {}]", image.mime_type),
        ContentBlock::Audio(audio) => format!("[audio: {}]", audio.mime_type),
        ContentBlock::ResourceLink(link) => {
            let labels = [Some(&link.name), link.title.as_ref(), link.description.as_ref()];
            let labels = labels.into_iter().flatten().filter(|label| !link.uri.contains(*label));
            labels.fold(format!("[resource: {}]", link.uri), |text, label| text + " " + label)
        }
        ContentBlock::Resource(embedded) => match &embedded.resource {
            ResourceContents::TextResourceContents { text, .. } => text.clone(),
            _ => "[binary resource]".to_owned(),
        },
        _ => "[unknown content]".to_owned(),
    }
}

/// Data often repeats the blocks, and an image's Base64 is nothing for a model to read.
fn blocks_to_text(data: &mut Value, blocks: &[ContentBlock]) {
    let block = data.get("type").and_then(|_| ContentBlock::deserialize(&*data).ok());
    if let Some(block) = block.filter(|block| blocks.contains(block)) {
        *data = text_of(&block).into();
    }
    match data {
        Value::Array(items) => items.iter_mut().for_each(|item| blocks_to_text(item, blocks)),
        Value::Object(named) => named.values_mut().for_each(|item| blocks_to_text(item, blocks)),
        _ => {}
    }
}

/// Its words, numbers and symbols, each in one spelling.
fn words(text: &str) -> HashSet<String> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"-?[0-9]+(?:\.[0-9]+)?|(?:[A-Za-z]|[^\x00-\x7f])+";
        Regex::new(pattern).expect("a fixed pattern")
    });
    let spell = |word: &str| match word.contains('.') {
        true => word.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => word.to_lowercase(),
    };
    WORD.find_iter(text).map(|word| spell(word.as_str())).collect()
}

fn add_words(value: &Value, to: &mut HashSet<String>) {
    match value {
        Value::Null => {}
        Value::String(text) => to.extend(words(text)),
        Value::Array(items) => items.iter().for_each(|item| add_words(item, to)),
        Value::Object(fields) => fields.iter().for_each(|(name, value)| {
            to.extend(words(name));
            add_words(value, to);
        }),
        scalar => to.extend(words(&scalar.to_string())),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn untold(content: &Value, data: &Value) -> Option<Value> {
        let result = json!({"content": content, "structuredContent": data});
        let result = serde_json::from_value(result).unwrap();
        Output { result, code: None, duration: Duration::ZERO }.untold()
    }

    fn text(text: &str) -> Value {
        json!([{"type": "text", "text": text}])
    }

    #[test]
    fn data_that_the_text_lacks_is_added() {
        for (said, data) in [
            ("3 items", json!({"names": ["ash", "elm", "oak"]})),
            ("Also 13 of them", json!({"name": "Al", "them": 3})),
            ("It is 5 degrees", json!({"result": -5})),
            ("21 and 25", json!({"paris": 21, "rome": 25})),
            ("Checked", json!({"in_stock": false})),
            ("Rated", json!(["👍"])),
        ] {
            assert_eq!(untold(&text(said), &data), Some(data), "{said}");
        }
        let file = json!({"content": "a\nb", "size": 3});
        assert_eq!(untold(&text("a\nb"), &file), Some(json!({"size": 3})));
    }

    #[test]
    fn data_that_the_text_holds_is_not_repeated() {
        let image = json!([{"type": "image", "data": "AAAA", "mimeType": "image/png"}]);
        for (content, data) in [
            (text("a\nb"), json!({"content": "a\nb"})),
            (text("{\n  \"a\": \"x\"\n}"), json!({"a": "x"})),
            (text(r#"[{"name": "Jos\u00e9\nRuiz"}]"#), json!({"result": [{"name": "José\nRuiz"}]})),
            (text("Total: 4.50, paid: True"), json!({"total": 4.5, "paid": true, "next": null})),
            (image.clone(), json!({"content": image})),
            (json!([]), json!({"total": 42})),
        ] {
            assert_eq!(untold(&content, &data), None, "{data}");
        }
    }
}
