//! Chat-completions requests and replies, and where the servers that speak them differ.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::model::{Call, Message, Reply, Request, Think, ToolSpec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Server {
    Llama,
    Vllm,
    LmStudio,
    Ollama,
    Unknown,
}

impl Server {
    /// From a model's `owned_by`.
    pub fn of(owner: &str) -> Self {
        match owner {
            "llamacpp" => Self::Llama,
            "vllm" => Self::Vllm,
            "organization_owner" => Self::LmStudio,
            "library" => Self::Ollama,
            _ => Self::Unknown,
        }
    }
}

pub fn request(
    server: Server,
    model: &str,
    options: &Map<String, Value>,
    request: &Request<'_>,
) -> Value {
    let mut body = json!({"model": model, "stream": false, "seed": request.seed, "max_tokens": request.max_tokens});
    body["messages"] = request.messages.iter().map(message).collect();
    if !request.tools.is_empty() {
        let tool = |tool: &ToolSpec| json!({"type": "function", "function": tool});
        body["tools"] = request.tools.iter().map(tool).collect();
        body["parallel_tool_calls"] = true.into();
    }
    // Each server has its own switch for thinking. One that is not recognized gets both.
    let by_template = matches!(server, Server::Llama | Server::Vllm);
    if by_template || server == Server::Unknown {
        body["chat_template_kwargs"] = json!({"enable_thinking": request.think.is_on()});
    }
    match request.think {
        Think::Off | Think::On if by_template => {}
        Think::Off => body["reasoning_effort"] = "none".into(),
        Think::On => body["reasoning_effort"] = "medium".into(),
        level => body["reasoning_effort"] = json!(level),
    }
    for (key, value) in options {
        body[key] = value.clone();
    }
    body
}

fn message(message: &Message) -> Value {
    let mut wire = json!({"role": message.role, "content": message.content});
    if !message.calls.is_empty() {
        let call = |call: &Call| {
            let function =
                json!({"name": call.name, "arguments": json!(call.arguments).to_string()});
            json!({"id": call.id, "type": "function", "function": function})
        };
        wire["tool_calls"] = message.calls.iter().map(call).collect();
    }
    if let Some(call) = &message.answers {
        wire["tool_call_id"] = call.id.as_str().into();
        wire["name"] = call.name.as_str().into();
    }
    wire
}

#[derive(Deserialize)]
pub struct Completion {
    choices: Vec<Choice>,
    #[serde(default)]
    usage: Value,
    /// llama-server's.
    #[serde(default)]
    timings: Value,
}

#[derive(Deserialize)]
struct Choice {
    message: Said,
    finish_reason: Option<String>,
}

#[derive(Deserialize)]
struct Said {
    content: Option<String>,
    reasoning_content: Option<String>,
    reasoning: Option<String>,
    tool_calls: Option<Vec<WireCall>>,
}

#[derive(Deserialize)]
struct WireCall {
    id: Option<String>,
    function: Function,
}

#[derive(Deserialize)]
struct Function {
    name: String,
    /// JSON text, which may be invalid, or an object.
    #[serde(default)]
    arguments: Value,
}

impl Completion {
    pub fn into_reply(self) -> Option<Reply> {
        let Choice { message, finish_reason } = self.choices.into_iter().next()?;
        let tokens = |key: &str| self.usage[key].as_u64().and_then(|n| u32::try_from(n).ok());
        let generation = self.timings["predicted_ms"].as_f64();
        let mut reply = Reply {
            content: message.content.unwrap_or_default(),
            thinking: message.reasoning_content.or(message.reasoning).unwrap_or_default(),
            cut_off: finish_reason.as_deref() == Some("length"),
            prompt_tokens: tokens("prompt_tokens"),
            reply_tokens: tokens("completion_tokens"),
            generation: generation.and_then(|ms| Duration::try_from_secs_f64(ms / 1000.0).ok()),
            ..Reply::default()
        };
        for WireCall { id, function: Function { name, arguments } } in
            message.tool_calls.into_iter().flatten()
        {
            let parsed = match &arguments {
                Value::Null => Some(Map::new()),
                Value::String(text) if text.trim().is_empty() => Some(Map::new()),
                Value::String(text) => serde_json::from_str(text).ok(),
                other => other.as_object().cloned(),
            };
            match parsed {
                Some(arguments) => {
                    reply.calls.push(Call { id: id.unwrap_or_default(), name, arguments })
                }
                // Kept out of `calls`: sent back in the history, it would fail every later turn.
                None => {
                    reply.unparsed =
                        Some(format!("the arguments of {name} are not a JSON object: {arguments}"))
                }
            }
        }
        Some(reply)
    }
}
