//! `ask_ollama`: any request, passed on as it is.

use serde::Deserialize;
use serde_json::json;

use super::{Choice, MAX_INPUT_CHARS, Task};
use crate::server::{Tool, schema};

/// How much of each end of a long prompt goes with every piece: that is where its question is.
const END_BYTES: usize = 400;

#[derive(Deserialize)]
pub struct Arguments {
    prompt: String,
    #[serde(default)]
    model: String,
    system: Option<String>,
}

pub fn tool() -> Tool {
    let properties = json!({
        "prompt": schema::text("The whole request, with any text that it is about", MAX_INPUT_CHARS),
        "model": {"type": "string", "description": "Only if the user names one: an installed model"},
        "system": {"type": "string", "description": "A system prompt for the local model"},
    });
    Tool {
        name: "ask_ollama".into(),
        description: "Hand a question or a writing task to a local model, and return its answer.\n\
            Example prompt: Reword this politely: send the figures now\n\
            The model sees only the prompt. It does not open files; to review code use \
            analyze_code_local, and to summarize use summarize_large_file."
            .into(),
        schema: schema::object(properties, &["prompt"]),
        read_only: true,
    }
}

pub fn task(Arguments { prompt, model, system }: Arguments) -> (Choice, Task) {
    let start = &prompt[..prompt.floor_char_boundary(END_BYTES)];
    let end = &prompt[prompt.ceil_char_boundary(prompt.len().saturating_sub(END_BYTES))..];
    let request = format!("The text is a request that starts {start:?} and ends {end:?}.");
    let task = Task {
        system: system.filter(|system| !system.trim().is_empty()),
        instruction: String::new(),
        notes: format!("{request} Note what in this piece helps to answer the request."),
        conclusion: format!("{request} Answer the request from the notes."),
        text: prompt,
    };
    match model.trim() {
        "" => (Choice::Usual, task),
        name => (Choice::Named(name.to_owned()), task),
    }
}
