//! `callgauge gate`, on run files that are written out here one row at a time.

mod action;
mod baseline;
mod evidence;
mod formats;
mod limits;
mod nothing_measured;
mod pull_request;
mod tools;

use serde_json::{Value, json};

use crate::support::{Project, Ran};

/// A run of one scenario, model and variant.
#[derive(Clone)]
struct Row {
    header: Value,
    trials: Vec<Value>,
}

/// A word for each case, `c0` onwards, and a letter for each repeat: `P`ass, `F`ail, `E`rror, or
/// `-` for a trial that is yet to run. `P*3` stands for `P P P`.
fn row(outcomes: &str) -> Row {
    let words: Vec<&str> = (outcomes.split(' '))
        .flat_map(|word| {
            let (word, times) = word.split_once('*').unwrap_or((word, "1"));
            vec![word; times.parse().unwrap()]
        })
        .collect();
    let (mut cases, mut trials) = (Vec::new(), Vec::new());
    for (at, word) in words.iter().enumerate() {
        let id = format!("c{at}");
        cases.push(json!({"id": id, "required": false, "prompts": 1,
            "input": {"prompt": "Rain?"}, "expect": {"calls": []}}));
        for (repeat, letter) in word.chars().enumerate() {
            let mut trial = match letter {
                'P' => json!({"outcome": "pass", "first_try": true}),
                'F' => json!({"outcome": "fail", "reason": "no_call", "detail": "it only talked"}),
                'E' => json!({"outcome": "error", "detail": "no reply within 1m"}),
                _ => continue,
            };
            trial["usage"] = json!({"latency_ms": (letter != 'E').then_some(100), "reused": 0});
            (trial["case"], trial["paraphrase"], trial["repeat"]) =
                (json!(id), json!(0), json!(repeat));
            trials.push(trial);
        }
    }
    let header = json!({
        "format_version": 1, "callgauge": "0.1.0", "started": "", "plan": "p", "shard": null, "replay": false,
        "settings": {"repeats": words[0].len(), "temperature": 0, "seed": 0, "think": "off",
            "options": {}, "timeout_ms": 60000, "jobs": 1},
        "models": [{"label": "tiny", "name": "tiny", "url": "http://a", "backend": "ollama",
            "backend_version": "Ollama 0.24.0", "digest": "aaa", "options": {}}],
        "scenarios": [{"name": "s", "servers": {}, "cases": cases, "variants": [{
            "name": "hardened", "system": null, "think": "off", "sanitize": true,
            "tools": [{"name": "weather", "description": "Get the weather.\nNo forecasts.",
                "parameters": {"type": "object", "required": ["city"]}}]}]}],
    });
    Row { header, trials }
}

impl Row {
    /// Replaces the part of the header that a JSON pointer names.
    fn with(mut self, pointer: &str, value: impl Into<Value>) -> Self {
        *self.header.pointer_mut(pointer).unwrap() = value.into();
        self
    }

    fn shown(self, pointer: &str, value: impl Into<Value>) -> Self {
        self.with(&format!("/scenarios/0/variants/0/{pointer}"), value)
    }

    fn case(self, at: usize, key: &str, value: impl Into<Value>) -> Self {
        self.with(&format!("/scenarios/0/cases/{at}/{key}"), value)
    }

    fn trial(mut self, at: usize, pointer: &str, value: impl Into<Value>) -> Self {
        *self.trials[at].pointer_mut(pointer).unwrap() = value.into();
        self
    }

    /// Shows a tool `t0` onwards for every `each` cases, which expect it.
    fn tools(mut self, each: usize) -> Self {
        let cases = self.header["scenarios"][0]["cases"].as_array().unwrap().len();
        let name = |case: usize| format!("t{}", case / each);
        for at in 0..cases {
            self = self.case(at, "expect", json!({"calls": [{"tool": name(at)}]}));
        }
        let tool = |at| json!({"name": name(at), "description": "As it was", "parameters": {}});
        self.shown("tools", Vec::from_iter((0..cases).step_by(each).map(tool)))
    }

    fn reworded(self, tool: usize) -> Self {
        self.shown(&format!("tools/{tool}/description"), "Reworded")
    }

    fn variant(self, name: &str) -> Self {
        self.shown("name", name)
    }

    fn sampled(self) -> Self {
        self.with("/settings/temperature", 0.7)
    }

    /// Keeps only these cases.
    fn only(mut self, kept: std::ops::Range<usize>) -> Self {
        let cases = self.header["scenarios"][0]["cases"].as_array().unwrap()[kept].to_vec();
        self.trials.retain(|trial| cases.iter().any(|case| case["id"] == trial["case"]));
        self.with("/scenarios/0/cases", cases)
    }

    fn shard(self, index: u32, of: u32) -> Self {
        self.with("/shard", json!({"index": index, "of": of}))
    }

    fn save(&self, project: &Project, name: &str) {
        let Self { header, mut trials } = self.clone().with("/started", name);
        let mut file = format!("{header}\n");
        for trial in &mut trials {
            trial["scenario"] = header["scenarios"][0]["name"].clone();
            trial["model"] = header["models"][0]["label"].clone();
            trial["variant"] = header["scenarios"][0]["variants"][0]["name"].clone();
            let transcript = json!({"seed": 0, "opening": [], "turns": []});
            file += &format!("{}\n", json!({"trial": trial, "transcript": transcript}));
        }
        project.write(name, file);
    }
}

/// Saves each row as a file and gates them, with a baseline unless `old` is empty.
fn gate(old: &[Row], new: &[Row], flags: &str) -> Ran {
    let project = Project::new();
    let files = |side: &str, rows: &[Row]| {
        let names: Vec<String> = (0..rows.len()).map(|at| format!("{side}{at}.jsonl")).collect();
        rows.iter().zip(&names).for_each(|(row, name)| row.save(&project, name));
        names.join(" ")
    };
    let option = if old.is_empty() { "" } else { "--baseline" };
    project.run(&format!("gate {} {option} {} {flags}", files("new", new), files("old", old)))
}

fn compare(old: &str, new: &str, flags: &str) -> Ran {
    gate(&[row(old)], &[row(new)], flags)
}

fn alone(new: Row, flags: &str) -> Ran {
    gate(&[], &[new], flags)
}
