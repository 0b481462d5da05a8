//! A case as a run file keeps it: as it was written, in any of the forms that a scenario takes.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseRecord {
    pub id: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub required: bool,
    /// The prompt and its paraphrases.
    pub prompts: usize,
    /// The case's `prompt`, `paraphrases`, `messages` and `tools` as written. Kept as JSON text,
    /// like `expect`, because 100,000 parsed cases would take far more memory.
    pub input: Box<RawValue>,
    /// The case's `expect` as written, with the `max_turns` in force.
    pub expect: Box<RawValue>,
}

/// Where a scenario may have one item in place of a list.
const LISTS: [&str; 5] = ["/paraphrases", "/calls", "/solution", "/allow", "/never/tools"];

fn read(written: &RawValue) -> Value {
    let mut value: Value = serde_json::from_str(written.get()).unwrap_or_default();
    value.get_mut("steps").and_then(Value::as_array_mut).into_iter().flatten().for_each(make_lists);
    make_lists(&mut value);
    value
}

fn make_lists(value: &mut Value) {
    for place in LISTS {
        if let Some(one) = value.pointer_mut(place).filter(|it| !it.is_array() && !it.is_null()) {
            *one = vec![one.take()].into();
        }
    }
}

fn same(a: &RawValue, b: &RawValue) -> bool {
    a.get() == b.get() || read(a) == read(b)
}

impl CaseRecord {
    pub fn read_input(&self) -> Value {
        read(&self.input)
    }

    pub fn read_expect(&self) -> Value {
        read(&self.expect)
    }

    /// What each of its steps expects.
    pub fn read_steps(&self) -> Vec<Value> {
        let expect = self.read_expect();
        expect["steps"].as_array().cloned().unwrap_or_else(|| vec![expect])
    }

    pub fn asks_as(&self, other: &Self) -> bool {
        same(&self.input, &other.input)
    }

    pub fn expects_as(&self, other: &Self) -> bool {
        same(&self.expect, &other.expect)
    }

    /// A case that was edited between two runs is another case, whatever its id.
    pub fn is_same(&self, other: &Self) -> bool {
        self.asks_as(other) && self.expects_as(other)
    }

    /// What the user says: the prompt, a paraphrase, or the last message from the user.
    pub fn prompt(&self, paraphrase: u32) -> String {
        let input = self.read_input();
        let last_message = || {
            let mut messages = input["messages"].as_array()?.iter();
            messages.rfind(|message| message["role"] == "user")?.get("content")
        };
        let written = match (paraphrase as usize).checked_sub(1) {
            Some(at) => input["paraphrases"].get(at),
            None => input.get("prompt").filter(|prompt| !prompt.is_null()).or_else(last_message),
        };
        // A prompt such as `42` is text too.
        written.map(crate::text::of_value).unwrap_or_default()
    }

    /// The tools that it expects a call to or that its solution calls, each once, in the server's names.
    pub fn tools(&self) -> Vec<String> {
        let steps = self.read_steps();
        let calls = steps
            .iter()
            .filter_map(|it| it["calls"].as_array().or(it["solution"].as_array()))
            .flatten();
        let mut tools = Vec::from_iter(calls.filter_map(|call| call["tool"].as_str()));
        tools.sort_unstable();
        tools.dedup();
        tools.into_iter().map(str::to_owned).collect()
    }

    /// Whether it shows a model tools or wording of its own, which no variant's record holds.
    pub fn describes_tools(&self) -> bool {
        let input = self.read_input();
        let tools = input["tools"].as_object().into_iter().flat_map(|tools| tools.values());
        tools.filter_map(Value::as_object).flatten().any(|(key, _)| key != "returns")
    }
}
