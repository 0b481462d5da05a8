//! Holds our verdicts against those of BFCL's own checker. The data is not in the project, so these
//! tests are ignored unless asked for; CONTRIBUTING.md gives the command and the folder's layout.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde_json::{Value, json};

use super::run;
use crate::backend::{Backend, prompt, reply};
use crate::support::{Project, Ran};

fn folder() -> PathBuf {
    let folder = std::env::var_os("CALLGAUGE_BFCL").expect("CALLGAUGE_BFCL names BFCL's folder");
    std::path::absolute(folder).unwrap()
}

fn read(path: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn as_ollama_gives_it(recorded: &Value) -> Value {
    let calls = recorded["calls"].as_array().unwrap().iter().map(|call| json!({"function": call}));
    let content = recorded["content"].as_str().unwrap_or_default();
    let mut reply = reply(json!({"content": content, "tool_calls": calls.collect::<Value>()}));
    reply["done_reason"] = recorded["done_reason"].as_str().unwrap_or("stop").into();
    reply
}

/// Plays every recorded reply of a category, and returns how many there were.
fn agree(folder: &Path, kind: &str, category: &str) -> usize {
    let file = format!("BFCL_v4_{category}.json");
    let (project, questions) = (Project::new(), folder.join(&file));
    let mut import = project.command("import bfcl --out s.yaml");
    import.arg(&questions).arg(folder.join("possible_answer").join(&file));
    Ran::from(import.output().unwrap()).exits(0);

    let questions = read(&questions);
    let recorded = read(&folder.join(kind).join(format!("{category}.jsonl")));
    let mut disagreements = Vec::new();
    for round in recorded.chunks(questions.len()) {
        // Prompts repeat, so replies are served in the order of the questions.
        let script = questions.iter().zip(round).map(|(question, recorded)| {
            (question["question"][0][0]["content"].clone(), as_ollama_gives_it(recorded))
        });
        let script = Mutex::new(Vec::from_iter(script).into_iter());
        let backend = Backend::new(move |request| {
            let (asked, reply) = script.lock().unwrap().next().unwrap();
            assert_eq!(asked, prompt(request));
            reply
        });
        let trials = run(&project, &backend, "");
        assert_eq!(trials.len(), round.len());
        for recorded in round {
            let trial = trials.iter().find(|trial| trial["case"] == recorded["id"]).unwrap();
            if trial["outcome"] != if recorded["valid"] == true { "pass" } else { "fail" } {
                disagreements.push(format!("BFCL: {recorded}\nours: {trial}"));
            }
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    recorded.len()
}

#[test]
#[ignore = "needs BFCL's data in CALLGAUGE_BFCL"]
fn every_real_reply_gets_the_official_verdict() {
    let folder = folder();
    assert_eq!(agree(&folder, "replies", "simple_python"), 400);
}

#[test]
#[ignore = "needs BFCL's data in CALLGAUGE_BFCL"]
fn every_near_miss_gets_the_official_verdict() {
    let folder = folder();
    let played =
        ["simple_python", "multiple", "parallel"].map(|c| agree(&folder, "near_misses", c));
    assert_eq!(played, [1200, 600, 600]);
}
