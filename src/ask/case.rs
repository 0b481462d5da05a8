//! Turns an exchange into a case that is safe to run: nothing in it writes.

use serde_json::{Map, Value, json};

use super::{Ending, Exchange, Kit, Made, Question};
use crate::agent::ResultStatus;
use crate::model::ToolSpec;
use crate::scenario::writing;
use crate::text;
use crate::tools::{Target, Tool};

const LONGEST_ID: usize = 40;
/// A scenario is no place for whole files or pages.
const LONGEST_RETURNS: usize = 2000;
const STAND_IN: &str = "`returns` answers in the tool's place. For the tool to really run, \
    remove that, and have its server under `servers`.";

pub struct Draft {
    /// For the person who is to check it.
    note: String,
    /// All but the id.
    keys: Map<String, Value>,
    stem: String,
}

impl Draft {
    /// One that fits any scenario, to try a file before the slow work.
    pub fn trial() -> Self {
        let keys = [("prompt", json!("trial")), ("expect", json!({"calls": []}))];
        let keys = keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        Self { note: String::new(), keys, stem: "trial".to_owned() }
    }

    /// `known` are the tools of the scenario that is to hold it.
    pub fn of(
        question: &Question<'_>,
        exchange: &Exchange,
        model: &str,
        kit: &Kit,
        known: &[Tool],
    ) -> Self {
        let redacted = |text: &str| kit.servers.secrets().redacted(text);
        let (mut calls, mut tools) = (Vec::new(), Map::new());
        for made in worth_expecting(&exchange.calls) {
            let shown = kit.toolbox.specs().iter().find(|spec| spec.name == made.call.name);
            let Some(((tool, arguments), shown)) = made.real.as_ref().zip(shown) else { continue };
            let theirs = counterpart(tool, known);
            let mut call = match theirs {
                Some(theirs) => expected(theirs, arguments),
                None => expected(&mock(shown), &made.call.arguments),
            };
            kit.servers.secrets().redact_json(&mut call["args"]);
            call.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, v| *v != json!({})));
            if calls.contains(&call) {
                continue;
            }
            calls.push(call);
            // A local set read live data, where a scenario's reads a fixture.
            let runs = tool.is_harmless() && !kit.is_local(tool);
            let entry = match theirs {
                Some(theirs) if runs && theirs.is_harmless() => continue,
                Some(theirs) => tools.entry(&theirs.name).or_insert_with(|| json!({})),
                None => tools.entry(&shown.name).or_insert_with(|| declaration(shown, kit)),
            };
            let returned = redacted(&made.result.content);
            let all = entry["returns"]
                .as_str()
                .map_or(returned.clone(), |so_far| format!("{so_far}\n{returned}"));
            entry["returns"] = all[..all.floor_char_boundary(LONGEST_RETURNS)].into();
        }

        let prompt = redacted(question.prompt);
        let mut keys = Map::new();
        match question.system.filter(|system| !system.trim().is_empty()) {
            None => keys.insert("prompt".into(), prompt.as_str().into()),
            Some(system) => keys.insert(
                "messages".into(),
                json!([{"role": "system", "content": redacted(system)}, {"role": "user", "content": prompt}]),
            ),
        };
        keys.insert("tags".into(), json!(["draft"]));
        keys.extend((!tools.is_empty()).then(|| ("tools".to_owned(), tools.into())));
        keys.insert("expect".into(), json!({"calls": calls}));
        let outcome = match exchange.ending {
            Ending::Answer { .. } => {
                format!("It answered: {}", text::line(&redacted(&exchange.words), 200))
            }
            _ => "It gave no final answer.".to_owned(),
        };
        let model = text::line(model, 60);
        let note = format!("Model-labelled: `expect` is what {model} did, so check it. {outcome}");
        Self { note, keys, stem: stem(&prompt) }
    }

    /// The case, under an id that `is_taken` does not know.
    pub fn value(&self, is_taken: impl Fn(&str) -> bool) -> Value {
        let numbered = (2..).map(|number| format!("{}-{number}", self.stem));
        let id = std::iter::once(self.stem.clone()).chain(numbered).find(|id| !is_taken(id));
        let keys = self.keys.iter().map(|(key, value)| (key.as_str(), value.clone()));
        std::iter::once(("id", json!(id))).chain(keys).collect()
    }

    /// `case` as an item of a block list whose dashes stand at `indent`.
    pub fn block(&self, case: &Value, indent: usize) -> String {
        // YAML takes these for line breaks, which would end the comment.
        let note = self.note.replace(['\u{2028}', '\u{2029}'], " ");
        let mut text = textwrap::indent(&writing::comment(0, &note), &" ".repeat(indent));
        let pad = " ".repeat(indent);
        text += &format!("{pad}- id: {}\n", writing::flow(&case["id"]));
        for (key, value) in &self.keys {
            if key == "tools" {
                text += &textwrap::indent(&writing::comment(2, STAND_IN), &pad);
            }
            text += &match value["calls"].as_array().filter(|calls| !calls.is_empty()) {
                Some(calls) if key == "expect" => {
                    let items: String = calls.iter().map(|call| item(call, indent + 6)).collect();
                    format!("{pad}  expect:\n{pad}    calls:\n{items}")
                }
                _ => writing::entry(indent + 2, key, value),
            };
        }
        text
    }
}

fn item(call: &Value, indent: usize) -> String {
    let args = call.get("args").map(|args| writing::entry(indent + 2, "args", args));
    format!("{:indent$}- tool: {}\n{}", "", writing::flow(&call["tool"]), args.unwrap_or_default())
}

/// The calls that worked. Where none did, the last attempt: `calls: []` would forbid any.
fn worth_expecting(calls: &[Made]) -> Vec<&Made> {
    let worked: Vec<_> =
        calls.iter().filter(|made| made.result.status == ResultStatus::Ok).collect();
    if worked.is_empty() {
        Vec::from_iter(calls.iter().rfind(|made| made.real.is_some()))
    } else {
        worked
    }
}

/// A scenario has `server__tool` only where it has several servers.
pub fn counterpart<'a>(tool: &Tool, known: &'a [Tool]) -> Option<&'a Tool> {
    fn remote(tool: &Tool) -> &str {
        match &tool.target {
            Target::Server { listed, .. } => &listed.name,
            Target::Mock { .. } => &tool.name,
        }
    }
    let by_name = known.iter().find(|theirs| theirs.name == tool.name);
    by_name.or_else(|| known.iter().find(|theirs| remote(theirs) == remote(tool)))
}

fn mock(shown: &ToolSpec) -> Tool {
    let target = Target::Mock { returns: String::new() };
    Tool::new(shown.name.clone(), String::new(), shown.parameters.clone(), target)
}

pub fn declaration(shown: &ToolSpec, kit: &Kit) -> Value {
    let mut tool = json!({"description": shown.description, "parameters": shown.parameters});
    kit.servers.secrets().redact_json(&mut tool);
    tool
}

fn expected(tool: &Tool, arguments: &Map<String, Value>) -> Value {
    let is_real = |name: &str| tool.arguments().is_none_or(|known| known.contains_key(name));
    let matcher = |(name, value): (&String, &Value)| {
        // A bare mapping would be read as a matcher's keys.
        let matcher = if value.is_object() { json!({"equals": value}) } else { value.clone() };
        (is_real(name) && !value.is_null()).then(|| (name.clone(), matcher))
    };
    json!({"tool": tool.name, "args": Map::from_iter(arguments.iter().filter_map(matcher))})
}

/// The prompt's first words, in a form that needs no quotes after `--case`.
fn stem(prompt: &str) -> String {
    let mut stem = String::new();
    for word in prompt.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        if stem.len() + word.len() > LONGEST_ID {
            break;
        }
        stem += &(word.to_lowercase() + "-");
    }
    stem.strip_suffix('-').unwrap_or("case").to_owned()
}
