//! Tasks: cases that are graded by what happened. `store.sh` is the server.

mod answers;
mod diagnosis;
mod fixtures;
mod grading;
mod messages;
mod proofs;
mod stored;

use std::process::Command;

use serde_json::{Value, json};

use crate::backend::{self, Backend};
use crate::support::{Project, Ran};

const FIXTURE: &str = r#"fixture: {files: {notes.txt: "basil\nfennel\n", docs/a.txt: sorrel}}"#;
const SERVER: &str = r#"
servers:
  store:
    command: sh
    args: ["${workspaceFolder}/store.sh", "${FIXTURE}"]
    env: {LOG: "${workspaceFolder}/log"}
    disposable: true
"#;

struct Rig {
    project: Project,
    backend: Backend,
}

/// `touch a, read b` as a solution.
fn solution(calls: &str) -> Value {
    let call = |(tool, name)| json!({"tool": tool, "args": {"name": name}});
    calls.split(", ").filter_map(|call| call.split_once(' ')).map(call).collect()
}

/// The prompt is what the model does: see [`Rig::new`].
fn task(prompt: &str, calls: &str) -> Value {
    json!({"prompt": prompt, "solution": solution(calls)})
}

fn with(mut case: Value, key: &str, value: Value) -> Value {
    case[key] = value;
    case
}

impl Rig {
    /// The model reads a prompt as its replies, parted by `; `. Each is calls, as for [`solution`],
    /// or `say WORDS`. After the last it repeats the latest result.
    fn new(head: &str, cases: Vec<Value>) -> Self {
        let project = Project::new();
        let case =
            |(at, case)| format!("  - {}\n", with(case, "id", json!(format!("case-{at:02}"))));
        let cases = String::from_iter(cases.into_iter().enumerate().map(case));
        project.write("store.sh", include_str!("tasks/store.sh")).write("tmp/.keep", "");
        project.write("s.yaml", format!("{head}\ncases:\n{cases}"));
        let backend = Backend::new(|request| {
            let messages = request["messages"].as_array().unwrap();
            let step = messages.iter().rev().take_while(|message| message["role"] != "user");
            let replies = step.filter(|message| message["role"] == "assistant").count();
            match backend::prompt(request).split("; ").nth(replies) {
                None => backend::words(messages.last().unwrap()["content"].as_str().unwrap()),
                Some(reply) if reply.starts_with("say ") => backend::words(&reply[4..]),
                Some(reply) => {
                    let calls = reply.split(", ").filter_map(|call| call.split_once(' '));
                    backend::calls(&Vec::from_iter(
                        calls.map(|(tool, name)| (tool, json!({"name": name}))),
                    ))
                }
            }
        });
        Self { project, backend }
    }

    /// With the usual fixture and server, and `more` keys.
    fn usual(more: &str, cases: Vec<Value>) -> Self {
        Self::new(&format!("{FIXTURE}{SERVER}{more}"), cases)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = self.project.command(line);
        command.env("TMPDIR", self.project.path("tmp"));
        command
    }

    fn callgauge(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    fn run(&self, flags: &str) -> Ran {
        self.callgauge(&format!(
            "run s.yaml -m {} --out run.jsonl --force {flags}",
            self.backend.model()
        ))
    }

    fn trials(&self) -> Vec<Value> {
        let report = self.callgauge("report run.jsonl --format json").exits(0).json();
        report["trials"].as_array().unwrap().clone()
    }

    /// `pass`, `error` or a fail's reason, in the order of the cases.
    fn outcomes(&self) -> Vec<String> {
        let outcome = |trial: &Value| {
            trial["reason"].as_str().or(trial["outcome"].as_str()).unwrap().to_owned()
        };
        self.trials().iter().map(outcome).collect()
    }

    fn logged(&self, start: &str) -> usize {
        self.project.read("log").lines().filter(|line| line.starts_with(start)).count()
    }

    fn has_copies(&self) -> bool {
        self.project.path("tmp").read_dir().unwrap().count() > 1
    }
}

/// Each row is a case and what its trial comes to.
#[track_caller]
fn judge(more: &str, rows: Vec<(Value, &str)>) -> Rig {
    let (cases, wanted): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    let rig = Rig::usual(more, cases);
    rig.run("").exits(0);
    assert_eq!(rig.outcomes(), wanted, "{:#?}", rig.trials());
    rig
}
