//! Ollama's chat requests and replies. ollama-rs cannot express them: it has no `truncate`,
//! `shift` or call ids, and loses `done_reason`.

use std::time::Duration;

use ollama_rs::generation::tools::{ToolFunctionInfo, ToolInfo, ToolType};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::model::{Call, Message, Reply, Request, TextSink, Think, ToolSpec, schema};

/// Serialized as it stands: a `Value` would copy every schema once more for each request.
#[derive(Serialize)]
pub struct Body<'a> {
    model: &'a str,
    stream: bool,
    /// Unset means on.
    think: Value,
    /// Unless both are off, Ollama drops the question from an overlong conversation and answers 200.
    truncate: bool,
    shift: bool,
    /// The only way to see what the model wrote before a parser touched it.
    pub logprobs: bool,
    options: Map<String, Value>,
    messages: Vec<Value>,
    tools: Vec<ToolInfo>,
}

pub fn request<'a>(
    model: &'a str,
    options: &Map<String, Value>,
    request: &Request<'_>,
) -> Body<'a> {
    let mut options = options.clone();
    options.entry("seed").or_insert(request.seed.into());
    options.insert("num_predict".into(), request.max_tokens.into());
    options.retain(|_, value| !value.is_null());
    Body {
        model,
        stream: request.stream.is_some(),
        think: match request.think {
            Think::Off => json!(false),
            Think::On => json!(true),
            level => json!(level),
        },
        truncate: false,
        shift: false,
        logprobs: true,
        options,
        messages: request.messages.iter().map(message).collect(),
        tools: request.tools.iter().map(tool).collect(),
    }
}

fn tool(tool: &ToolSpec) -> ToolInfo {
    let function = ToolFunctionInfo {
        name: tool.name.clone(),
        description: tool.description.clone(),
        parameters: schema::plain(&tool.parameters).0.try_into().unwrap_or_default(),
    };
    ToolInfo { tool_type: ToolType::Function, function }
}

fn message(message: &Message) -> Value {
    let mut wire = json!({"role": message.role, "content": message.content});
    if !message.thinking.is_empty() {
        wire["thinking"] = message.thinking.as_str().into();
    }
    if !message.calls.is_empty() {
        let call =
            |c: &Call| json!({"id": c.id, "function": {"name": c.name, "arguments": c.arguments}});
        wire["tool_calls"] = message.calls.iter().map(call).collect();
    }
    if let Some(call) = &message.answers {
        wire["tool_name"] = call.name.as_str().into();
        wire["tool_call_id"] = call.id.as_str().into();
    }
    wire
}

/// A whole reply, or one line of a streamed one. Ollama omits every zero.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Chunk {
    pub error: Option<Value>,
    pub message: Option<Said>,
    done: bool,
    done_reason: Option<String>,
    logprobs: Option<Vec<Token>>,
    prompt_eval_count: Option<u32>,
    eval_count: Option<u32>,
    eval_duration: Option<u64>,
    pub load_duration: u64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Said {
    content: String,
    thinking: String,
    tool_calls: Option<Vec<WireCall>>,
}

#[derive(Deserialize)]
struct WireCall {
    #[serde(default)]
    id: String,
    function: Function,
}

#[derive(Deserialize)]
struct Function {
    name: String,
    arguments: Option<Map<String, Value>>,
}

#[derive(Deserialize)]
struct Token {
    #[serde(default)]
    token: String,
}

impl Chunk {
    pub fn add_to(self, reply: &mut Reply, sink: Option<TextSink<'_>>) {
        let said = self.message.unwrap_or_default();
        sink.inspect(|sink| sink(&said.content));
        reply.content.push_str(&said.content);
        reply.thinking.push_str(&said.thinking);
        reply.calls.extend(said.tool_calls.into_iter().flatten().map(
            |WireCall { id, function }| Call {
                id,
                name: function.name,
                arguments: function.arguments.unwrap_or_default(),
            },
        ));
        for Token { token } in self.logprobs.into_iter().flatten() {
            reply.raw.get_or_insert_default().push_str(&token);
        }
        // A last chunk that is not `done` was stopped for looping.
        reply.cut_off = !self.done || self.done_reason.as_deref() == Some("length");
        reply.prompt_tokens = self.prompt_eval_count;
        reply.reply_tokens = self.eval_count;
        reply.generation = self.eval_duration.map(Duration::from_nanos);
    }
}
