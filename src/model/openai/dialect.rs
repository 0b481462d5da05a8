//! The request as one server takes it. Servers refuse fields that others need, so a [`Dialect`]
//! begins with all of them and gives way.

use std::borrow::Cow;

use serde_json::{Map, Value, json};

use super::server::Server;
use crate::hash;
use crate::model::refusal::Refusal;
use crate::model::{Call, Message, Reply, Request, Think, ToolSpec};

const SWITCHES: [&str; 2] = ["chat_template_kwargs", "reasoning_effort"];
const LONGEST_NAME: usize = 64;

#[derive(Clone)]
pub struct Dialect {
    server: Server,
    model: String,
    /// What a run records. Null leaves a field out.
    options: Map<String, Value>,
    /// `options` are recorded, and can no longer change.
    is_settled: bool,
    /// Refused fields that decide no reply, each with the thinking that it was refused for.
    refused: Vec<(&'static str, Think)>,
    /// Tools go by names that OpenAI takes.
    plain_names: bool,
}

impl Dialect {
    pub fn new(server: Server, model: &str, options: Map<String, Value>) -> Self {
        let model = model.to_owned();
        Self { server, model, options, is_settled: false, refused: Vec::new(), plain_names: false }
    }

    /// Fixes the options in force, and returns them.
    pub fn settle(&mut self) -> Map<String, Value> {
        self.is_settled = true;
        self.options.sort_keys();
        self.options.clone()
    }

    fn takes(&self, field: &str, request: &Request<'_>) -> bool {
        let applies = |think| think == request.think || field != "reasoning_effort";
        !self.refused.iter().any(|&(refused, think)| refused == field && applies(think))
    }

    pub fn body(&self, request: &Request<'_>) -> Value {
        let mut body = json!({"model": self.model, "stream": false, "seed": request.seed});
        let cap =
            if self.takes("max_tokens", request) { "max_tokens" } else { "max_completion_tokens" };
        body[cap] = request.max_tokens.into();
        body["messages"] = request.messages.iter().map(|m| self.message(m, request)).collect();
        if !request.tools.is_empty() {
            let tool = |tool: &ToolSpec| {
                let mut wire = json!({"type": "function", "function": tool});
                wire["function"]["name"] = self.name(&tool.name).into();
                wire
            };
            body["tools"] = request.tools.iter().map(tool).collect();
            body["parallel_tool_calls"] = true.into();
        }
        // Each server has its own switch for thinking. One that is not recognized gets both.
        let by_template = matches!(self.server, Server::Llama | Server::Vllm);
        if by_template || self.server == Server::Unknown {
            body["chat_template_kwargs"] = json!({"enable_thinking": request.think.is_on()});
        }
        match request.think {
            Think::Off | Think::On if by_template => {}
            Think::Off => body["reasoning_effort"] = "none".into(),
            Think::On => body["reasoning_effort"] = "medium".into(),
            level => body["reasoning_effort"] = json!(level),
        }
        if let Value::Object(fields) = &mut body {
            fields.retain(|field, _| self.takes(field, request));
            fields.extend(self.options.clone());
            fields.retain(|_, value| !value.is_null());
        }
        body
    }

    fn message(&self, message: &Message, request: &Request<'_>) -> Value {
        let mut wire = json!({"role": message.role, "content": message.content});
        if !message.thinking.is_empty() {
            if self.takes("reasoning_content", request) {
                wire["reasoning_content"] = message.thinking.as_str().into();
            }
            if self.server == Server::Vllm {
                wire["reasoning"] = message.thinking.as_str().into();
            }
        }
        if !message.calls.is_empty() {
            let call = |call: &Call| {
                let arguments = json!(call.arguments).to_string();
                let function = json!({"name": self.name(&call.name), "arguments": arguments});
                json!({"id": call.id, "type": "function", "function": function})
            };
            wire["tool_calls"] = message.calls.iter().map(call).collect();
        }
        if let Some(call) = &message.answers {
            wire["tool_call_id"] = call.id.as_str().into();
            if self.takes("name", request) {
                wire["name"] = self.name(&call.name).into();
            }
        }
        wire
    }

    fn name<'a>(&self, name: &'a str) -> Cow<'a, str> {
        if self.plain_names { plain(name) } else { name.into() }
    }

    pub fn restore_names(&self, reply: &mut Reply, tools: &[ToolSpec]) {
        for call in reply.calls.iter_mut().filter(|_| self.plain_names) {
            if let Some(tool) = tools.iter().find(|tool| plain(&tool.name) == call.name) {
                call.name.clone_from(&tool.name);
            }
        }
    }

    /// Leaves out one field of `body` that `refusal` names, or else gives the refusal back.
    pub fn give_way(
        &mut self,
        mut refusal: Refusal,
        request: &Request<'_>,
        body: &Value,
    ) -> Result<(), Refusal> {
        let tools = request.tools;
        if !self.plain_names
            && (refusal.names("name") || tools.iter().any(|tool| refusal.text.contains(&tool.name)))
            && refusal.is_about_the_request()
            && let Some(odd) = tools.iter().find(|tool| plain(&tool.name) != tool.name)
        {
            let is_twin =
                |a: &ToolSpec, b: &ToolSpec| a.name != b.name && plain(&a.name) == plain(&b.name);
            if tools.iter().any(|a| tools.iter().any(|b| is_twin(a, b))) {
                refusal.text += &format!("; give `{}` another `name` in a variant", odd.name);
                return Err(refusal);
            }
            self.plain_names = true;
            return Ok(());
        }
        let messages = body["messages"].as_array().into_iter().flatten();
        let is_sent = |field: &str| {
            body.get(field).is_some() || messages.clone().any(|sent| sent.get(field).is_some())
        };
        let is_refused = |field: &&str| refusal.names(field) && is_sent(field);
        // Without its last switch, a model that was asked to think might not.
        let is_needed = |field: &str| {
            request.think.is_on()
                && SWITCHES.contains(&field)
                && !SWITCHES.iter().any(|other| *other != field && is_sent(other))
        };
        let incidental = ["max_tokens", "parallel_tool_calls", "reasoning_content", "name"];
        if let Some(field) = (SWITCHES.into_iter().chain(incidental).filter(is_refused))
            .find(|field| !self.options.contains_key(*field) && !is_needed(field))
        {
            self.refused.push((field, request.think));
            return Ok(());
        }
        let recorded = self.options.keys().map(String::as_str).chain(["seed"]).find(is_refused);
        match recorded.map(str::to_owned) {
            Some(field) if !self.is_settled => {
                self.options.insert(field, Value::Null);
                return Ok(());
            }
            Some(field) if !refusal.text.contains("tool's schema") => {
                refusal.text += &format!("; `--option {field}=null` leaves it out");
            }
            _ => {}
        }
        Err(refusal)
    }
}

/// OpenAI takes 64 letters, digits, `_` and `-`, where MCP allows more, and dots.
fn plain(name: &str) -> Cow<'_, str> {
    let is_odd = |c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-';
    if name.len() <= LONGEST_NAME && !name.contains(is_odd) {
        return name.into();
    }
    let mut plain = name.replace(is_odd, "_");
    if plain.len() > LONGEST_NAME {
        plain.replace_range(LONGEST_NAME - 6.., &hash::hex(&name)[..6]);
    }
    plain.into()
}
