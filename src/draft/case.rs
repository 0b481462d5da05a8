//! A drafted case, and how it is written.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value, json};

use super::attempts::Use;
use super::samples::{gives_secrets, is_usable, short, without_marks};
use super::search::Solution;
use crate::grade::{SolutionCall, read_data};
use crate::text::{self, pattern};
use crate::tools::Tool;
use crate::words::{is_filler, phrase, words};

pub const TAG: &str = "draft";
pub const NO_TOOL: &str = "no-tool";

#[derive(Clone)]
pub struct Case {
    pub id: String,
    /// Its prompt, and then its paraphrases.
    pub prompts: Vec<String>,
    /// `None` where it needs no tool.
    pub solution: Option<Solution>,
    /// The request and the write that come before it.
    pub first: Option<(String, SolutionCall)>,
    pub answer: Option<String>,
    /// Its tool is a server's, and a mock has to answer for it.
    pub is_mocked: bool,
}

impl Case {
    pub fn tool(&self) -> Option<&str> {
        self.solution.as_ref().map(|solution| &*solution.call.tool)
    }

    pub fn value(&self) -> Value {
        let solution = |SolutionCall { tool, args }: &SolutionCall| match args.is_empty() {
            true => json!([{"tool": tool}]),
            false => json!([{"tool": tool, "args": args}]),
        };
        let mut step = json!({"prompt": self.prompts[0]});
        if self.prompts.len() > 1 {
            step["paraphrases"] = self.prompts[1..].into();
        }
        let kind = match &self.solution {
            None => {
                step["expect"] = json!({"calls": []});
                NO_TOOL
            }
            Some(Solution { call, how: Use::Arguments, .. }) => {
                if self.is_mocked {
                    step["tools"] = json!({&call.tool: {"returns": "ok"}});
                }
                let args = Map::from_iter(
                    call.args.iter().map(|(name, value)| (name.clone(), matcher(value))),
                );
                let call = if args.is_empty() {
                    json!({"tool": call.tool})
                } else {
                    json!({"tool": call.tool, "args": args})
                };
                step["expect"] = json!({"calls": [call]});
                "arguments"
            }
            Some(Solution { call, how, .. }) => {
                step["solution"] = solution(call);
                if *how == Use::Write { "write" } else { "question" }
            }
        };
        if let Some(answer) = &self.answer {
            step["expect"] = json!({"answer": {"contains": answer}});
        }
        if let Some((prompt, call)) = &self.first {
            step = json!({"steps": [{"prompt": prompt, "solution": solution(call)}, step]});
        }
        let mut case = Map::from_iter([
            ("id".to_owned(), json!(self.id)),
            ("tags".to_owned(), json!([TAG, kind])),
        ]);
        case.extend(step.as_object().cloned().unwrap_or_default());
        case.into()
    }
}

/// Fields that a call adds to an object do no harm, and a path may start from the fixture's folder.
fn matcher(value: &Value) -> Value {
    match value {
        Value::String(path) if short(path) != path => json!({"one_of": [path, short(path)]}),
        Value::Object(fields) => {
            json!({"fields": Map::from_iter(fields.iter().map(|(name, it)| (name.clone(), matcher(it))))})
        }
        Value::Array(items) if items.len() == 1 && matcher(&items[0]) != items[0] => {
            json!({"every": matcher(&items[0])})
        }
        Value::Array(items) if items.iter().any(|item| matcher(item) != *item) => {
            let shortened =
                items.iter().map(|it| it.as_str().map_or(it.clone(), |path| short(path).into()));
            json!({"one_of": [{"equals": items}, {"equals": Value::from_iter(shortened)}]})
        }
        plain => plain.clone(),
    }
}

/// Whether a model could take an answer from what it reads before it calls.
pub fn is_told(answer: &str, told: &str) -> bool {
    phrase(&words(told)).contains(&phrase(&words(answer)))
}

/// The one name or number that a result holds, which any answer would repeat. `told` is all that a
/// model reads before it calls.
pub fn plain_fact(result: &str, tool: &Tool, told: &str) -> Option<String> {
    static FACT: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?:[\w ]+: )?(?:\S*/)?(\w[\w.@-]*\w|[0-9])$"));
    let mut data = read_data(result).unwrap_or(result.into());
    loop {
        data = match data {
            Value::Array(mut items) if items.len() == 1 => items.remove(0),
            Value::Object(fields) if fields.len() == 1 => fields.into_values().next()?,
            Value::String(_) | Value::Number(_) => break,
            _ => return None,
        }
    }
    let text = text::of_value(&data);
    let lines = Vec::from_iter(
        text.lines().map(without_marks).filter(|it| !it.is_empty() && !it.ends_with(':')),
    );
    let fact = FACT.captures(lines.first().filter(|_| lines.len() == 1)?)?[1].to_owned();
    // An answer rounds a long number, and says yes for true.
    let is_reworded = fact.len() > 7 && fact.parse::<f64>().is_ok()
        || ["true", "false", "ok"].contains(&&*fact.to_lowercase());
    (!gives_secrets(&tool.name)
        && is_usable(lines[0], &fact)
        && !is_told(&fact, &format!("{told} {}", tool.description))
        && !is_reworded
        && !is_filler(&fact))
    .then_some(fact)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::parameter::tests::tool;

    #[test]
    fn only_a_lone_name_or_number_is_an_answer() {
        for (result, wanted) in [
            ("412", Some("412")),
            (r#"{"rows": [{"city": "Porto"}]}"#, Some("Porto")),
            ("Found:\n* /project/docs/plan.md", Some("plan.md")),
            ("Stock: 96", Some("96")),
            ("Orders ship on Tuesdays.", None),
            ("ash\nelm", None),
            ("basil", None),
            ("0.33333333", None),
            ("password: plumtree", None),
        ] {
            let found = plain_fact(result, &tool("t", "", json!({})), "How much basil is left?");
            assert_eq!(found.as_deref(), wanted, "{result}");
        }
    }
}
