//! `callgauge run`, with scripted models, mock tools and the real bundled server.

mod dialects;
mod identity;
mod input;
mod new_ollama;
mod ollama;
mod openai;
mod outages;
mod refusals;
mod released;
mod reuse;
mod rows;
mod rules;
mod until_sure;
mod values;
mod variants;

use serde_json::{Value, json};

use crate::backend::{Backend, call};
use crate::support::{Project, Ran};

/// Two mock tools, and the key that cases follow.
const MOCKS: &str = "
tools:
  light: {parameters: {type: object, properties: {room: {type: string}, level: {type: integer, maximum: 9}}, required: [room]}}
  lock: {parameters: {type: object, properties: {}}, returns: locked}
cases:
";
const ONE_CASE: &str =
    "  - {id: a, prompt: Light the hall, expect: {calls: [{tool: light, args: {room: hall}}]}}\n";

fn project(scenario: impl AsRef<[u8]>) -> Project {
    let project = Project::new();
    project.write("s.yaml", scenario);
    project
}

fn one_case() -> Project {
    project(format!("{MOCKS}{ONE_CASE}"))
}

/// Cases whose prompts are `0`, `1` and so on, all of which want [`right_call`].
fn many_cases(count: usize) -> Project {
    let case =
        |n| ONE_CASE.replace("id: a, prompt: Light the hall", &format!("id: c{n}, prompt: '{n}'"));
    project(format!("{MOCKS}{}", (0..count).map(case).collect::<String>()))
}

fn right_call() -> Value {
    call("light", json!({"room": "hall"}))
}

/// Runs s.yaml into r.jsonl, with JSON on stdout.
fn run(project: &Project, backend: &Backend, flags: &str) -> Ran {
    project.run(&format!(
        "run s.yaml -m {} --format json --out r.jsonl --force {flags}",
        backend.model()
    ))
}

fn lines(project: &Project, file: &str) -> Vec<Value> {
    project.read(file).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The stored lines that hold a trial and its transcript.
fn stored(project: &Project) -> Vec<Value> {
    lines(project, "r.jsonl").into_iter().filter(|line| line.get("trial").is_some()).collect()
}

fn verdicts(project: &Project) -> Vec<String> {
    stored(project).iter().map(|line| verdict(line).to_owned()).collect()
}

/// `pass`, `pass later`, `error` or the reason of a failure.
fn verdict(line: &Value) -> &str {
    let trial = &line["trial"];
    match trial["outcome"].as_str().unwrap() {
        "pass" if trial["first_try"] == false => "pass later",
        "fail" => trial["reason"].as_str().unwrap(),
        other => other,
    }
}
