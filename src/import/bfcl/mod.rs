//! Turns files of the Berkeley Function Calling Leaderboard into a scenario. Start from [`bfcl`].

mod answers;
mod category;
mod lines;
mod tools;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Imported;
use crate::scenario::{Catalog, ScenarioFile, writing};
use answers::Answers;
use category::Wanted;
use lines::Line;

const CREDIT: &str = "Imported by `callgauge import bfcl`. The Berkeley Function Calling \
    Leaderboard is by Fanjia Yan, Huanzhi Mao, Charlie Cheng-Jie Ji, Tianjun Zhang, Shishir G. \
    Patil, Ion Stoica and Joseph E. Gonzalez (ShishirPatil/gorilla, Apache-2.0).";

#[derive(Deserialize)]
struct Question {
    /// Turns, each a list of messages.
    question: Vec<Vec<Message>>,
    function: Vec<tools::Function>,
}

#[derive(Deserialize)]
struct Message {
    role: String,
    content: String,
}

pub fn bfcl(questions: &Path, answers: Option<&Path>) -> Result<Imported> {
    let name = questions.file_stem().unwrap_or_default().to_string_lossy();
    category::check_file(&name).with_context(|| questions.display().to_string())?;
    let lines = lines::read(questions)?;
    let wanted = |line: &Line| category::wanted(&name, line).with_context(|| line.place());
    let wanted: Vec<Wanted> = lines.iter().map(wanted).collect::<Result<_>>()?;
    let mut answers = match (answers, wanted.contains(&Wanted::Answers)) {
        (Some(path), true) => Answers::read(path, &lines)?,
        (None, false) => Answers::default(),
        (Some(_), false) => bail!("{name} is a category that has no answers; leave ANSWERS out"),
        (None, true) => {
            let usual = questions.with_file_name("possible_answer");
            let usual = usual.join(questions.file_name().unwrap_or_default());
            bail!("{name} needs its answers; name that file too, usually {}", usual.display())
        }
    };

    let (mut cases, mut warnings, mut ids) = (Vec::new(), Vec::new(), HashSet::new());
    for (line, wanted) in lines.iter().zip(wanted) {
        let mut flaws = Vec::new();
        let id = unused(&line.id, |id| ids.contains(id));
        if id != line.id {
            flaws.push(format!("an earlier question has this id, so this one is `{id}`"));
        }
        let case = case(&id, line, wanted, &mut answers, &mut flaws);
        cases.push(case.with_context(|| line.place())?);
        warnings.extend(flaws.iter().map(|flaw| format!("{}: {flaw}", line.id)));
        ids.insert(id);
    }

    let number = cases.len();
    let parts = [("name", json!(name)), ("grading", json!("bfcl")), ("cases", cases.into())];
    let entries = parts.iter().map(|(key, value)| writing::entry(0, key, value));
    let text = writing::comment(0, CREDIT) + &String::from_iter(entries);
    let scenario = ScenarioFile::create(Path::new("the scenario"), text);
    let loaded = scenario.read().and_then(|read| Catalog::new(&read, Vec::new()));
    loaded.context("these files make no valid scenario")?;
    Ok(Imported { scenario, cases: number, warnings, unusable: Vec::new() })
}

/// `name`, or else `name#2`, `name#3` and so on.
fn unused(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|n| format!("{name}#{n}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

fn case(
    id: &str,
    line: &Line,
    wanted: Wanted,
    answers: &mut Answers,
    flaws: &mut Vec<String>,
) -> Result<Value> {
    let Question { question, function } = line.parse()?;
    let mut case = json!({"id": id});
    let (key, asked) = conversation(question)?;
    case[key] = asked;
    let tools: Map<String, Value> = tools::convert(function, flaws);
    let expect = match wanted {
        Wanted::NoCall => json!({"calls": []}),
        Wanted::AnyCall => json!({"any_call": true}),
        Wanted::Answers => json!({"calls": answers.take(&line.id, &tools, flaws)?}),
    };
    if !tools.is_empty() {
        case["tools"] = tools.into();
    }
    case["expect"] = expect;
    ensure!(
        writing::can_hold(&case),
        "a scenario cannot hold it: it nests too deep, or has a key that is `<<` or very long"
    );
    Ok(case)
}

/// The case's `prompt` or its `messages`.
fn conversation(turns: Vec<Vec<Message>>) -> Result<(&'static str, Value)> {
    let message = |Message { role, content }: &Message| {
        let is_known = ["system", "user", "assistant"].contains(&role.as_str());
        ensure!(is_known, "a message's role is system, user or assistant, and not `{role}`");
        Ok(json!({"role": role, "content": content}))
    };
    match &Vec::from_iter(turns.into_iter().flatten())[..] {
        [] => bail!("the question has no message"),
        [only] if only.role == "user" => Ok(("prompt", only.content.as_str().into())),
        all => Ok(("messages", all.iter().map(message).collect::<Result<_>>()?)),
    }
}
