//! What a tool gave back, as its server said it.

use std::time::Duration;

use rmcp::model::{CallToolResult, ContentBlock, ResourceContents};
use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Output {
    pub result: CallToolResult,
    /// Of the call alone, without the wait for its turn or for a restart.
    pub duration: Duration,
}

impl Output {
    /// What a model reads.
    pub fn text(&self) -> String {
        let text = Vec::from_iter(self.result.content.iter().map(text_of)).join("\n");
        self.data().filter(|_| text.is_empty()).map_or(text, Value::to_string)
    }

    /// Its `structuredContent`.
    pub fn data(&self) -> Option<&Value> {
        self.result.structured_content.as_ref()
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
        ContentBlock::ResourceLink(link) => format!("[resource: {}]", link.uri),
        ContentBlock::Resource(embedded) => match &embedded.resource {
            ResourceContents::TextResourceContents { text, .. } => text.clone(),
            _ => "[binary resource]".to_owned(),
        },
        _ => "[unknown content]".to_owned(),
    }
}
