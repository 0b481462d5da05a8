//! Outside MCP servers. `fake.sh` is one over stdio, and `http.rs` has one over HTTP.

mod bundles;
mod config;
mod faults;
mod http;
mod oddities;
mod outages;
mod planted;
mod protocol;
mod secrets;
mod signals;
mod trace;
mod writes;

use std::process::Command;

use serde_json::{Value, json};

use crate::backend::{self, Backend};
use crate::support::{Project, Ran};

/// A project with the fake server, and a model that makes the calls which its prompt spells out.
struct Rig {
    project: Project,
    backend: Backend,
}

/// The fake's entry, with `more` keys.
fn fake(more: Value) -> Value {
    let mut entry = json!({"command": "sh", "args": ["fake.sh"]});
    entry.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    entry
}

/// A case in which the model calls `tool` with `arguments`.
fn case(tool: &str, arguments: Value, expected: Value) -> Value {
    json!({"prompt": json!([tool, arguments]).to_string(), "expect": {"calls": [expected]}})
}

/// A case in which the model does just what is expected.
fn right(tool: &str, name: &str) -> Value {
    case(tool, json!({"name": name}), json!({"tool": tool, "args": {"name": name}}))
}

fn read(name: &str) -> Value {
    right("notes.read", name)
}

/// The model makes `made` one after another, each a tool and its `name`.
fn sequence(made: &[(&str, &str)], expected: &[(&str, &str)]) -> Value {
    let made = made.iter().flat_map(|(tool, name)| [json!(tool), json!({"name": name})]);
    let calls = expected.iter().map(|(tool, name)| json!({"tool": tool, "args": {"name": name}}));
    let calls = Value::from_iter(calls);
    json!({"prompt": Value::from_iter(made).to_string(), "expect": {"calls": calls}})
}

impl Rig {
    fn new(servers: Value, mut cases: Vec<Value>) -> Self {
        for (at, case) in cases.iter_mut().enumerate() {
            case["id"] = format!("case-{at}").into();
        }
        let project = Project::new();
        project.write("fake.sh", include_str!("servers/fake.sh"));
        project.write("s.yaml", format!("{:#}", json!({"servers": servers, "cases": cases})));
        let backend = Backend::new(|request| {
            let last = request["messages"].as_array().unwrap().last().unwrap();
            let calls: Vec<Value> = serde_json::from_str(backend::prompt(request)).unwrap();
            let messages = request["messages"].as_array().unwrap().iter();
            match calls.chunks(2).nth(messages.filter(|sent| sent["role"] == "tool").count()) {
                Some([tool, arguments]) => backend::call(tool.as_str().unwrap(), arguments.clone()),
                _ => backend::words(last["content"].as_str().unwrap()),
            }
        });
        Self { project, backend }
    }

    /// With the fake as the one server, `fake`.
    fn stdio(more: Value, cases: Vec<Value>) -> Self {
        Self::new(json!({"fake": fake(more)}), cases)
    }

    fn command(&self, flags: &str) -> Command {
        let model = self.backend.model();
        self.project.command(&format!("run s.yaml -m {model} --out run.jsonl {flags}"))
    }

    fn run(&self, flags: &str) -> Ran {
        self.run_with(flags, &[])
    }

    fn run_with(&self, flags: &str, variables: &[(&str, &str)]) -> Ran {
        self.command(flags).envs(variables.iter().copied()).output().unwrap().into()
    }

    /// None for a file that was never written.
    fn lines(&self, name: &str) -> Vec<String> {
        let text = std::fs::read_to_string(self.project.path(name)).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }

    fn json_lines(&self, name: &str) -> Vec<Value> {
        self.lines(name).iter().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The run file's trials with their transcripts, in the order of the cases.
    fn trials(&self) -> Vec<Value> {
        let mut lines = self.json_lines("run.jsonl");
        lines.retain(|line| line.get("trial").is_some());
        lines.sort_by_key(|line| line["trial"]["case"].to_string());
        lines
    }

    /// `pass`, `error` or a fail's reason, for each trial.
    fn outcomes(&self) -> Vec<String> {
        let outcome = |line: &Value| {
            let trial = &line["trial"];
            trial["reason"].as_str().or(trial["outcome"].as_str()).unwrap().to_owned()
        };
        self.trials().iter().map(outcome).collect()
    }

    fn detail(&self, trial: usize) -> String {
        self.trials()[trial]["trial"]["detail"].as_str().unwrap().to_owned()
    }

    /// What the first call of a trial gave.
    fn result(&self, trial: usize) -> Value {
        self.trials()[trial]["transcript"]["turns"][0]["results"][0]["content"].clone()
    }

    /// The tools that the model was shown.
    fn shown(&self) -> Vec<Value> {
        let tools = self.backend.chats()[0]["tools"].as_array().unwrap().clone();
        tools.iter().map(|tool| tool["function"]["name"].clone()).collect()
    }
}
