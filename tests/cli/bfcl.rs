//! `callgauge import bfcl`, and the grading that it selects.

mod agreement;
mod files;
mod grading;

use serde_json::{Value, json};

use crate::backend::Backend;
use crate::support::{Project, Ran};

/// `kind` is BFCL's name for the type of the one argument, `x`.
fn function(name: &str, kind: &str) -> Value {
    let parameters = json!({"type": "dict", "properties": {"x": {"type": kind}}, "required": []});
    json!({"name": name, "description": "Does it.", "parameters": parameters})
}

/// Its prompt is its id.
fn question(id: &str, functions: &[Value]) -> Value {
    json!({"id": id, "question": [[{"role": "user", "content": id}]], "function": functions})
}

fn answer(id: &str, calls: Value) -> Value {
    json!({"id": id, "ground_truth": calls})
}

fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

/// Imports q.json, and a.json if there are answers, into s.yaml.
fn import(project: &Project, questions: &[Value], answers: &[Value]) -> Ran {
    project.write("q.json", lines(questions)).write("a.json", lines(answers));
    let answers = if answers.is_empty() { "" } else { "a.json" };
    project.run(&format!("import bfcl q.json {answers} --out s.yaml --force"))
}

/// Runs s.yaml, and returns its trials.
fn run(project: &Project, backend: &Backend, flags: &str) -> Vec<Value> {
    let line = format!("run s.yaml -m {} --format json {flags}", backend.model());
    project.run(&line).exits(0).json()["trials"].as_array().unwrap().clone()
}

/// `pass`, or the reason of a failure.
fn verdicts(trials: &[Value]) -> Vec<&str> {
    let verdicts =
        trials.iter().map(|trial| trial["reason"].as_str().or(trial["outcome"].as_str()));
    verdicts.map(Option::unwrap).collect()
}
