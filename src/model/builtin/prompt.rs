//! From a conversation to tokens and back, through the model's own chat template and tokenizer.

use std::io::{self, Write};

use anyhow::{Context, Error};
use minijinja::{Environment, ErrorKind};
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use serde_json::{Value, json};
use tokenizers::Tokenizer;

use super::engine::Markers;
use crate::model::{Message, ModelError, ToolSpec};

/// Tells that a huge prompt cannot fit, without the time that tokenizing it takes.
pub const LONGEST_TOKEN_BYTES: usize = 128;

pub struct Prompter {
    template: Template,
    tokenizer: Tokenizer,
    markers: Markers,
}

impl Prompter {
    pub fn new(template: String, tokenizer: &[u8]) -> anyhow::Result<Self> {
        let tokenizer = Tokenizer::from_bytes(tokenizer).map_err(Error::from_boxed)?;
        let id = |token| tokenizer.token_to_id(token).with_context(|| format!("no token {token}"));
        let markers =
            Markers { end_of_role: id("<|end_of_role|>")?, end_of_text: id("<|end_of_text|>")? };
        Ok(Self { template: Template::new(template)?, tokenizer, markers })
    }

    pub fn markers(&self) -> Markers {
        self.markers
    }

    pub fn render(&self, messages: &[Message], tools: &[ToolSpec]) -> anyhow::Result<String> {
        let refused = |why| ModelError::Refused(format!("cannot apply the chat template: {why}"));
        Ok(self.template.render(messages, tools).map_err(refused)?)
    }

    pub fn encode(&self, text: &str) -> anyhow::Result<Vec<u32>> {
        Ok(self.tokenizer.encode_fast(text, false).map_err(Error::from_boxed)?.get_ids().to_vec())
    }

    pub fn decode(&self, tokens: &[u32]) -> anyhow::Result<String> {
        self.tokenizer.decode(tokens, false).map_err(Error::from_boxed)
    }

    /// Decodes token by token, giving nothing for a token that ends inside a character.
    pub fn speller(&self) -> impl FnMut(u32) -> Option<String> {
        let mut stream = self.tokenizer.decode_stream(false);
        move |token| stream.step(token).ok().flatten()
    }
}

/// A chat template, set up as Python's transformers does it.
struct Template(Environment<'static>);

impl Template {
    const NAME: &str = "chat";

    fn new(source: String) -> Result<Self, minijinja::Error> {
        let mut jinja = Environment::new();
        jinja.set_trim_blocks(true);
        jinja.set_lstrip_blocks(true);
        jinja.add_filter("tojson", |value: minijinja::Value| {
            python_json(&value)
                .map_err(|why| minijinja::Error::new(ErrorKind::BadSerialization, why.to_string()))
        });
        jinja.add_template_owned(Self::NAME, source)?;
        Ok(Self(jinja))
    }

    fn render(&self, messages: &[Message], tools: &[ToolSpec]) -> Result<String, minijinja::Error> {
        let function = |body: Value| json!({"type": "function", "function": body});
        let message = |message: &Message| {
            let calls = message.calls.iter();
            let calls = calls.map(|c| function(json!({"name": c.name, "arguments": c.arguments})));
            let calls: Value = calls.collect();
            json!({"role": message.role, "content": message.content, "tool_calls": calls})
        };
        self.0.get_template(Self::NAME)?.render(json!({
            "messages": messages.iter().map(message).collect::<Value>(),
            "tools": tools.iter().map(|tool| function(json!(tool))).collect::<Value>(),
            "add_generation_prompt": true,
        }))
    }
}

/// What `json.dumps(value, ensure_ascii=False)` writes, since the model was trained on that.
fn python_json(value: &impl Serialize) -> anyhow::Result<String> {
    let mut json = Vec::new();
    value.serialize(&mut Serializer::with_formatter(&mut json, Python))?;
    Ok(String::from_utf8(json)?)
}

struct Python;

impl Formatter for Python {
    fn begin_array_value<W: ?Sized + Write>(&mut self, to: &mut W, first: bool) -> io::Result<()> {
        to.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, to: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(to, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, to: &mut W) -> io::Result<()> {
        to.write_all(b": ")
    }

    /// `{:?}` turns to an exponent where Python does, but gives it no sign or second digit.
    fn write_f64<W: ?Sized + Write>(&mut self, to: &mut W, number: f64) -> io::Result<()> {
        let text = format!("{number:?}");
        match text.split_once('e').map(|(digits, exponent)| (digits, exponent.parse::<i32>())) {
            Some((digits, Ok(exponent))) => write!(to, "{digits}e{exponent:+03}"),
            _ => to.write_all(text.as_bytes()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Call, Role};

    #[test]
    fn json_is_written_as_python_writes_it() {
        let value = json!({"z": [1, 2.0, 1e-5, 0.0001, 1.5e16], "a": {"<é>": "'&\n"}, "e": {}});
        let python = r#"{"z": [1, 2.0, 1e-05, 0.0001, 1.5e+16], "a": {"<é>": "'&\n"}, "e": {}}"#;
        assert_eq!(python_json(&value).unwrap(), python);
    }

    #[test]
    fn a_template_gets_tools_calls_and_results_in_the_usual_shape() {
        let source = "{{ tools | tojson }}
  {% for m in messages %}
{{ m.role }}:{{ m.content }}{% for c in m.tool_calls %}{{ c.function | tojson }}{% endfor %};
  {% endfor %}";
        let parameters = json!({"type": "object", "properties": {}});
        let tool = ToolSpec { name: "t".into(), description: "a < b".into(), parameters };
        let arguments = serde_json::from_value(json!({"y": 1, "x": 2})).unwrap();
        let call = Call { id: "1".into(), name: "t".into(), arguments };
        let result = Message::result(&call, "ok");
        let calling = Message { calls: vec![call], ..Message::new(Role::Assistant, "") };
        let prompt = Template::new(source.into()).unwrap().render(&[calling, result], &[tool]);
        assert_eq!(
            prompt.unwrap(),
            r#"[{"type": "function", "function": {"name": "t", "description": "a < b", "parameters": {"type": "object", "properties": {}}}}]
assistant:{"name": "t", "arguments": {"y": 1, "x": 2}};
tool:ok;
"#
        );
    }
}
