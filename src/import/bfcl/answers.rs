//! Finds each question's answer, and turns it into expected calls.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::lines::{self, Line};

#[derive(Default)]
pub struct Answers {
    file: String,
    /// An id that repeats has its answers in order.
    by_id: HashMap<String, VecDeque<Line>>,
    /// Those whose id no question has, by their number.
    strays: HashMap<String, Line>,
}

#[derive(Deserialize)]
struct Answer {
    /// Each is `{tool: {argument: [allowed values]}}`.
    ground_truth: Vec<IndexMap<String, Map<String, Value>>>,
}

/// `live_multiple_7` of `live_multiple_7-2-0`. BFCL pairs by it, so a slip in the rest of an id
/// goes unnoticed there, and its own files have had one.
fn number(id: &str) -> Option<&str> {
    let (number, _) = id.split_once('-')?;
    number.rsplit_once('_')?.1.parse::<u32>().ok().map(|_| number)
}

impl Answers {
    pub fn read(path: &Path, questions: &[Line]) -> Result<Self> {
        let asked: HashSet<&str> = questions.iter().map(|line| line.id.as_str()).collect();
        let mut answers = Self { file: path.display().to_string(), ..Self::default() };
        for line in lines::read(path)? {
            ensure!(
                line.value.get("ground_truth").is_some() || line.value.get("question").is_none(),
                "{} holds questions; BFCL keeps the answers in `possible_answer`",
                answers.file
            );
            if asked.contains(line.id.as_str()) {
                answers.by_id.entry(line.id.clone()).or_default().push_back(line);
            } else if let Some(number) = number(&line.id) {
                answers.strays.insert(number.to_owned(), line);
            }
        }
        Ok(answers)
    }

    /// The `calls` of the question with this id and these tools.
    pub fn take(
        &mut self,
        id: &str,
        tools: &Map<String, Value>,
        flaws: &mut Vec<String>,
    ) -> Result<Vec<Value>> {
        let own = self.by_id.get_mut(id).and_then(VecDeque::pop_front);
        let line = own.or_else(|| self.strays.remove(number(id)?)).with_context(|| {
            format!("{} has no answer to it; is that the same category and version?", self.file)
        })?;
        if line.id != id {
            flaws.push(format!("no answer has this id, so it gets that of `{}`", line.id));
        }
        let calls = line.parse().and_then(|Answer { ground_truth }| {
            ground_truth.into_iter().map(|call| expected_call(call, tools, flaws)).collect()
        });
        calls.with_context(|| format!("its answer at {}", line.place()))
    }
}

fn expected_call(
    mut call: IndexMap<String, Map<String, Value>>,
    tools: &Map<String, Value>,
    flaws: &mut Vec<String>,
) -> Result<Value> {
    ensure!(call.len() == 1, "each item of `ground_truth` names one tool");
    let (mut tool, mut allowed) = call.pop().unwrap_or_default();
    match Vec::from_iter(tools.keys())[..] {
        _ if tools.contains_key(&tool) => {}
        // Where there is no choice of tool, BFCL never reads the answer's name for it.
        [only] => {
            flaws.push(format!("the answer names `{tool}`, which is taken to mean `{only}`"));
            tool.clone_from(only);
        }
        _ => bail!("it calls `{tool}`, which the question does not offer"),
    }
    for (name, values) in allowed.iter_mut().filter(|(_, values)| !values.is_array()) {
        flaws.push(format!("the answer has no list for `{name}`, so its one value is allowed"));
        *values = json!([values.take()]);
    }
    if let Some(name) = unmeetable(&tools[&tool]["parameters"], &allowed) {
        flaws.push(format!("no call can pass: the schema and the answer disagree on `{name}`"));
    }
    Ok(json!({"tool": tool, "allowed": allowed}))
}

/// An argument that can be neither given nor left out.
fn unmeetable<'a>(schema: &'a Value, allowed: &'a Map<String, Value>) -> Option<&'a str> {
    let values = |name: &str| allowed.get(name).and_then(Value::as_array).into_iter().flatten();
    let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let answered = allowed.keys().map(String::as_str);
    let mut needed = required.chain(answered.filter(|name| values(name).all(|value| value != "")));
    needed.find(|name| schema["properties"].get(name).is_none() || values(name).next().is_none())
}
