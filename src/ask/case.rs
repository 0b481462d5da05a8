//! Turns an exchange into a case that is safe to run: nothing in it writes.

use serde_json::{Map, Value, json};

use super::{AskTools, CompletedCall, Ending, Exchange, Question};
use crate::agent::ResultStatus;
use crate::model::ToolSpec;
use crate::scenario::writing;
use crate::text;
use crate::tools::{Target, Tool};

/// A scenario is no place for whole files or pages.
const LONGEST_RETURNS: usize = 2000;
const STAND_IN: &str = "`returns` answers in the tool's place. For the tool to really run, \
    remove that, and have its server under `servers`.";

pub struct NewCase {
    /// For the person who is to check it.
    note: String,
    case: Value,
    /// Its id, unless that is taken.
    pub stem: String,
}

impl NewCase {
    /// One that fits any scenario, to try a file before the slow work.
    pub fn placeholder() -> Self {
        let case = json!({"id": null, "prompt": "new", "expect": {"calls": []}});
        Self { note: String::new(), case, stem: "new".to_owned() }
    }

    /// `known` are the tools of the scenario that is to hold it.
    pub fn of(
        question: &Question<'_>,
        exchange: &Exchange,
        model: &str,
        ask_tools: &AskTools,
        known: &[Tool],
    ) -> Self {
        for made in &exchange.calls {
            ask_tools.servers.secrets().add_exported(&made.result.content);
        }
        let redacted = |text: &str| ask_tools.servers.secrets().redacted(text);
        let (mut calls, mut tools) = (Vec::new(), Map::new());
        for made in worth_expecting(&exchange.calls) {
            let shown = ask_tools.toolbox.specs().iter().find(|spec| spec.name == made.call.name);
            let Some(((tool, arguments), shown)) = made.real.as_ref().zip(shown) else { continue };
            let theirs = counterpart(tool, known);
            let mut call = match theirs {
                Some(theirs) => expected(theirs, arguments),
                None => expected(&mock(shown), &made.call.arguments),
            };
            ask_tools.servers.secrets().redact_json(&mut call["args"]);
            call.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, v| *v != json!({})));
            if calls.contains(&call) {
                continue;
            }
            calls.push(call);
            // A local set read live data, where a scenario's reads a fixture.
            let runs = tool.is_harmless() && !ask_tools.is_local(tool);
            let entry = match theirs {
                Some(theirs) if runs && theirs.is_harmless() => continue,
                Some(theirs) => tools.entry(&theirs.name).or_insert_with(|| json!({})),
                None => tools.entry(&shown.name).or_insert_with(|| declaration(shown, ask_tools)),
            };
            let returned = redacted(&made.result.content);
            let all = entry["returns"]
                .as_str()
                .map_or(returned.clone(), |so_far| format!("{so_far}\n{returned}"));
            entry["returns"] = all[..all.floor_char_boundary(LONGEST_RETURNS)].into();
        }

        let prompt = redacted(question.prompt);
        let mut keys = Map::from_iter([("id".to_owned(), Value::Null)]);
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
            Ending::Answer => {
                format!("It answered: {}", text::line(&redacted(&exchange.words), 200))
            }
            _ => "It gave no final answer.".to_owned(),
        };
        let model = text::line(model, 60);
        let note = format!("Model-labelled: `expect` is what {model} did, so check it. {outcome}");
        Self { note, case: keys.into(), stem: writing::id_from_prompt(&prompt) }
    }

    /// As an item of a list whose dashes stand at `indent`.
    pub fn lines(&self, id: &str, indent: usize) -> String {
        let mut case = self.case.clone();
        case["id"] = id.into();
        writing::case(indent, &case, &[("id", &self.note), ("tools", STAND_IN)])
    }
}

/// Why no case can be made of an exchange: it would not expect what the model meant to do.
pub fn why_unfit(exchange: &Exchange) -> Option<&'static str> {
    let calls = &exchange.calls;
    if matches!(exchange.ending, Ending::NoAnswer(_)) {
        Some("the last reply was neither a call nor an answer")
    } else if calls.iter().any(|made| made.result.status == ResultStatus::NotExecuted) {
        Some("a call was not allowed to run")
    } else {
        (!calls.is_empty() && worth_expecting(calls).is_empty())
            .then_some("the model called a tool that does not exist, or with invalid arguments")
    }
}

/// The calls that worked. Where none did, the last that ran: `calls: []` would forbid any.
fn worth_expecting(calls: &[CompletedCall]) -> Vec<&CompletedCall> {
    let with = |status| calls.iter().filter(move |made| made.result.status == status);
    match Vec::from_iter(with(ResultStatus::Ok)) {
        worked if worked.is_empty() => Vec::from_iter(with(ResultStatus::Error).next_back()),
        worked => worked,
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

pub fn declaration(shown: &ToolSpec, ask_tools: &AskTools) -> Value {
    let mut tool = json!({"description": shown.description, "parameters": shown.parameters});
    ask_tools.servers.secrets().redact_json(&mut tool);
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
