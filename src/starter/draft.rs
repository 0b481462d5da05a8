//! Has a model draft a tool's case. A small model cannot fill in a form, so it gets two easy
//! jobs: to write a request after examples, and then to answer it with the one tool on offer.
//! Its call is only read, and never run.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};

use super::case::purpose;
use super::{Author, Case, sample};
use crate::agent::Respond;
use crate::grade::{Matcher, Test};
use crate::model::{Message, Reply, Request, Role, Think, ToolSpec, schema};
use crate::runner::TestedModel;
use crate::text;
use crate::tools::{Route, Tool, Toolbox};
use crate::words::name_words;

const MAX_TOKENS: u32 = 200;
const LONGEST_PROMPT: usize = 300;
const TASK: &str = "You write test messages. For each task, write one short message that a user \
    would send to an assistant to get it done. Invent a concrete value for each detail. \
    Reply with the message only.";
const EXAMPLES: [(&str, &str, &str); 3] = [
    ("Returns the forecast for a place", "city", "Will it rain in Porto tomorrow?"),
    ("Lists all alarms that are set", "none", "Which alarms do I have?"),
    (
        "Adds a song to a playlist",
        "song, playlist name",
        "Put \"Blue Train\" on my playlist \"Jazz\".",
    ),
];

/// `earlier` are the cases so far, whose prompts it may not repeat. An error says why the draft
/// is of no use.
pub async fn draft<'a>(
    model: &TestedModel,
    tool: &'a Tool,
    earlier: &[Case<'_>],
) -> Result<Case<'a>> {
    let schema = schema::plain(&tool.schema).0;
    let prompt = write_prompt(model, tool, &schema).await?;
    let mut taken = earlier.iter().map(|case| &*case.prompt).chain(EXAMPLES.map(|shown| shown.2));
    ensure!(!taken.any(|other| other.starts_with(&prompt)), "its prompt repeats another");
    let arguments = answer(model, tool, &prompt).await?;

    let author = Author::Model(model.info.name.clone());
    let mut case = Case { tool, prompt, args: Map::new(), author };
    let mut unstated = Vec::new();
    for (name, value) in
        arguments.iter().filter(|(name, _)| schema["properties"].get(name).is_some())
    {
        if is_stated(value, &case.prompt) {
            case.expect(name, value.clone());
        } else if sample::required(&schema).any(|(known, _)| known == name) && is_a_name(value) {
            unstated.push((name, Some(value.clone())));
        }
    }
    case.state(unstated);
    Ok(case)
}

async fn ask(model: &TestedModel, messages: &[Message], tools: &[ToolSpec]) -> Result<Reply> {
    let request = Request {
        messages,
        tools,
        think: Think::Off,
        seed: 0,
        max_tokens: MAX_TOKENS,
        stream: None,
    };
    let reply = model.respond(request, "").await?;
    ensure!(!reply.cut_off, "its reply was cut off");
    Ok(reply)
}

async fn write_prompt(model: &TestedModel, tool: &Tool, schema: &Value) -> Result<String> {
    let task = |what: &str, details: &str| {
        Message::new(Role::User, format!("Task: {what}\nDetails: {details}"))
    };
    let mut messages = vec![Message::new(Role::System, TASK)];
    for (what, details, message) in EXAMPLES {
        messages.extend([task(what, details), Message::new(Role::Assistant, message)]);
    }
    let details = sample::required(schema).map(|(name, _)| name_words(name).join(" "));
    let details = Vec::from_iter(details).join(", ");
    messages.push(task(&purpose(tool), if details.is_empty() { "none" } else { &details }));

    let reply = ask(model, &messages, &[]).await?;
    let written = reply.content.trim();
    let unquoted = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let prompt = unquoted.filter(|inside| !inside.contains('"')).unwrap_or(written);
    let is_a_sentence = prompt.contains(' ')
        && prompt.len() <= LONGEST_PROMPT
        && !prompt.contains('\n')
        && !prompt.starts_with(['{', '[', '<', '`']);
    ensure!(is_a_sentence, "it wrote no short request");
    // A name such as `search` is also a plain word.
    let gives_it_away = name_words(&tool.name).len() > 1 && prompt.contains(&tool.name);
    ensure!(!gives_it_away, "its prompt names the tool");
    let stop = if prompt.ends_with(['.', '?', '!']) { "" } else { "." };
    Ok(format!("{}{stop}", text::printable(prompt)))
}

/// The arguments of the model's call, if the server's schema accepts them.
async fn answer(model: &TestedModel, tool: &Tool, prompt: &str) -> Result<Map<String, Value>> {
    let spec = ToolSpec {
        name: tool.name.clone(),
        description: tool.description.clone(),
        parameters: tool.schema.clone(),
    };
    let mut toolbox = Toolbox::default();
    toolbox.add(spec, Route { tool: Arc::new(tool.clone()), rename: None });
    let reply = ask(model, &[Message::new(Role::User, prompt)], toolbox.specs()).await?;
    let call = reply.calls.first().and_then(|call| toolbox.route(call));
    let call = call.context("it did not call the tool for its own prompt")?;
    match call.refusal() {
        Some(why) => Err(anyhow::anyhow!("its call had {why}")),
        None => Ok(call.arguments),
    }
}

/// A value that the prompt does not give could not fairly be expected of another model.
fn is_stated(value: &Value, prompt: &str) -> bool {
    let is_mentioned = || {
        Matcher { tests: vec![Test::Contains(value.clone())], optional: false }
            .accepts_output(prompt, None)
    };
    match value {
        Value::String(text) => text.contains(char::is_alphanumeric) && is_mentioned(),
        Value::Number(_) => is_mentioned(),
        Value::Array(items) => {
            !items.is_empty() && items.iter().all(|item| is_stated(item, prompt))
        }
        _ => false,
    }
}

/// A path or an id, which the user has to give, unlike a query, which is the model's to write.
fn is_a_name(value: &Value) -> bool {
    match value {
        Value::String(text) => !text.is_empty() && !text.contains(char::is_whitespace),
        Value::Array(items) => !items.is_empty() && items.iter().all(is_a_name),
        other => other.is_number(),
    }
}
