//! Writes run files by hand, so that a test knows every verdict and timing in them.

use serde_json::{Value, json};

use crate::support::{Project, Ran};

#[derive(Clone)]
pub struct RunFile {
    pub header: Value,
    /// The lines after the header.
    pub lines: Vec<Value>,
}

pub const MODEL: &str = "tiny:1b";

/// Each row is a model, a variant and its outcomes: a word for each case, and in it a letter for
/// each repeat. `P` passes, `R` passes after a miss, `F` fails, `E` is an error, `-` was not run.
pub fn run_of(rows: &[(&str, &str, &str)]) -> RunFile {
    let (mut models, mut variants, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    for &(model, variant, outcomes) in rows {
        for (list, item) in [(&mut models, model_info(model)), (&mut variants, shown(variant))] {
            if !list.contains(&item) {
                list.push(item);
            }
        }
        for (case, repeats) in outcomes.split_whitespace().enumerate() {
            let letters = repeats.chars().enumerate().filter(|(_, letter)| *letter != '-');
            lines
                .extend(letters.map(|(repeat, letter)| line(model, variant, case, repeat, letter)));
        }
    }
    let words: Vec<&str> = rows[0].2.split_whitespace().collect();
    let repeats = words[0].len();
    let header = json!({
        "format_version": 1, "callgauge": "0.1.0", "started": "2026-01-01T00:00:00Z",
        "plan": "plan", "shard": null, "replay": false,
        "settings": {
            "repeats": repeats, "temperature": if repeats > 1 { 0.7 } else { 0.0 }, "seed": 0,
            "think": "off", "context": null, "max_tokens": null, "options": {},
            "timeout_ms": 60000, "jobs": 1,
        },
        "models": models,
        "scenarios": [{
            "name": "talks", "servers": {}, "variants": variants,
            "cases": (0..words.len()).map(case).collect::<Vec<_>>(),
        }],
    });
    RunFile { header, lines }
}

/// One model under `naive` and `hardened`.
pub fn two_variants(naive: &str, hardened: &str) -> RunFile {
    run_of(&[(MODEL, "naive", naive), (MODEL, "hardened", hardened)])
}

/// `"P"` three times and `"F"` once is `P P P F`.
pub fn cases(groups: &[(&str, usize)]) -> String {
    groups.iter().map(|(word, times)| format!("{word} ").repeat(*times)).collect()
}

fn model_info(name: &str) -> Value {
    json!({
        "label": name, "name": name, "url": null, "backend": "ollama",
        "backend_version": "Ollama 0.24.0", "digest": "abc123", "size_bytes": 700_000_000,
        "quantization": "Q4_K_M", "context": 8192, "thinks": false, "options": {},
    })
}

fn shown(variant: &str) -> Value {
    let description = format!("Query the database of talks, the {variant} way");
    let tool =
        json!({"name": "query", "description": description, "parameters": {"type": "object"}});
    json!({"name": variant, "system": null, "think": "off", "sanitize": false, "tools": [tool]})
}

fn prompt(case: usize) -> String {
    format!("Which talks are in room {case}?")
}

fn case(at: usize) -> Value {
    json!({
        "id": format!("case-{at:02}"), "tags": [if at % 3 == 2 { "weather" } else { "sql" }],
        "prompts": 1, "input": {"prompt": prompt(at)}, "expect": {"calls": [{"tool": "query"}]},
    })
}

fn line(model: &str, variant: &str, case: usize, repeat: usize, letter: char) -> Value {
    let latency = if letter == 'E' { 60_000 } else { 100 * (case + 1) };
    let mut trial = json!({
        "scenario": "talks", "model": model, "variant": variant, "case": format!("case-{case:02}"),
        "paraphrase": 0, "repeat": repeat,
        "usage": {
            "latency_ms": latency, "prompt_tokens": 200, "reply_tokens": 20, "generation_ms": 500,
            "replies": 1,
        },
    });
    let verdict = match letter {
        'P' | 'R' => json!({"outcome": "pass", "first_try": letter == 'P'}),
        'E' => json!({"outcome": "error", "detail": "no reply within 1m; raise --timeout"}),
        _ if case % 3 == 2 => json!({
            "outcome": "fail", "reason": "wrong_tool", "detail": "called notes, not query",
            "confusion": {"expected": "query", "called": "notes"},
        }),
        _ => json!({"outcome": "fail", "reason": "tool_error", "detail": "no such table: talks"}),
    };
    trial.as_object_mut().unwrap().extend(verdict.as_object().unwrap().clone());
    let call = json!({"id": "1", "name": "query", "arguments": {"sql": "SELECT 1"}});
    let result = json!({"status": "ok", "content": "[[1]]", "duration_ms": 1});
    let turn = json!({
        "request": "hash", "reply": {"calls": [call], "latency_ms": latency}, "results": [result],
    });
    let opening = json!([{"role": "user", "content": prompt(case)}]);
    json!({"trial": trial, "transcript": {"seed": 0, "opening": opening, "turns": [turn]}})
}

impl RunFile {
    pub fn variant(&mut self, at: usize) -> &mut Value {
        &mut self.header["scenarios"][0]["variants"][at]
    }

    pub fn trials(&mut self, variant: &str) -> impl Iterator<Item = &mut Value> {
        let trials = self.lines.iter_mut().filter_map(|line| line.get_mut("trial"));
        trials.filter(move |trial| trial["variant"] == variant)
    }

    /// The cases whose number leaves `index - 1` when divided by `of`.
    pub fn shard(&self, index: usize, of: usize) -> Self {
        let own =
            |id: &Value| id.as_str().unwrap()[5..].parse::<usize>().unwrap() % of == index - 1;
        let mut shard = self.clone();
        shard.header["shard"] = json!({"index": index, "of": of});
        shard.header["scenarios"][0]["cases"]
            .as_array_mut()
            .unwrap()
            .retain(|case| own(&case["id"]));
        shard.lines.retain(|line| own(&line["trial"]["case"]));
        shard
    }

    pub fn text(&self) -> String {
        [&self.header].into_iter().chain(&self.lines).map(|line| format!("{line}\n")).collect()
    }

    /// Runs a command line in a folder that holds this run as `run.jsonl`.
    pub fn run(&self, line: &str) -> Ran {
        Project::new().write("run.jsonl", self.text()).run(line)
    }

    pub fn report(&self, format: &str) -> Ran {
        self.run(&format!("report run.jsonl --format {format}")).exits(0)
    }

    /// Reports on this run and another together.
    pub fn beside(&self, other: &Self, format: &str) -> Ran {
        let project = Project::new();
        project.write("a.jsonl", self.text()).write("b.jsonl", other.text());
        project.run(&format!("report a.jsonl b.jsonl --format {format}"))
    }

    pub fn json(&self) -> Value {
        self.report("json").json()
    }
}
