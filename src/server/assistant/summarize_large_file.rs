//! `summarize_large_file`: a summary of text of any length.

use serde::Deserialize;
use serde_json::json;

use super::{Choice, MAX_INPUT_CHARS, Task};
use crate::server::{Tool, schema};

#[derive(Deserialize)]
pub struct Arguments {
    content: String,
    #[serde(default)]
    summary_length: Length,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Length {
    #[default]
    Brief,
    Detailed,
    Technical,
}

pub fn tool() -> Tool {
    let properties = json!({
        "content": schema::text("The text itself, and not a path", MAX_INPUT_CHARS),
        "summary_length": {
            "type": "string",
            "description": "brief (default): a few sentences. detailed: every main point. \
                technical: exact names, figures and errors",
            "enum": ["brief", "detailed", "technical"],
        },
    });
    Tool {
        name: "summarize_large_file".into(),
        description: "Have a local model summarize a text of any length, for example a log or \
            a report.\nIt does not open files, and does not review code; use analyze_code_local \
            for that."
            .into(),
        schema: schema::object(properties, &["content"]),
        read_only: true,
    }
}

pub fn task(Arguments { content, summary_length }: Arguments) -> (Choice, Task) {
    let manner = match summary_length {
        Length::Brief => "in two or three sentences",
        Length::Detailed => "in detail, with every main point in order",
        Length::Technical => "for an engineer, with its exact names, figures and errors",
    };
    let task = Task {
        system: None,
        text: content.replace("\r\n", "\n"),
        instruction: format!("Summarize this text {manner}."),
        notes: "Summarize it, and keep its key facts, names and figures.".into(),
        conclusion: format!("Summarize the whole text {manner}."),
    };
    (Choice::Usual, task)
}
