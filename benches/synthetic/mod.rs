//! Run files of any size, with made-up trials, for timing reports.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const VARIANTS: [(&str, f64); 2] = [("naive", 0.45), ("hardened", 0.75)];

pub fn write_run(path: &Path, cases: usize, repeats: usize) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    writeln!(file, "{}", header(cases, repeats))?;
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for (variant, skill) in VARIANTS {
        for (case, repeat) in (0..cases).flat_map(|case| (0..repeats).map(move |r| (case, r))) {
            writeln!(file, "{}", line(variant, case, repeat, skill, &mut random))?;
        }
    }
    Ok(file.flush()?)
}

fn prompt(case: usize) -> String {
    format!("Which talks on the second day run longer than {case} minutes, and who gives them?")
}

fn sql(case: usize) -> String {
    format!("SELECT title, speaker FROM sessions WHERE day = 2 AND duration_min > {case}")
}

fn header(cases: usize, repeats: usize) -> Value {
    let case = |at: usize| {
        let call = json!({"tool": "query_database", "same_rows_as": {"sql_query": sql(at)}});
        json!({
            "id": format!("long-talks-{at}"), "tags": ["sql", format!("topic-{}", at % 8)],
            "prompts": 1, "input": {"prompt": prompt(at)},
            "expect": {"calls": [call], "max_turns": 3},
        })
    };
    let variant = |(name, _)| {
        let tool = json!({"name": "query_database", "description": name, "parameters": {}});
        json!({"name": name, "think": "off", "sanitize": false, "tools": [tool]})
    };
    json!({
        "format_version": 1, "callgauge": "0.1.0", "started": "2026-01-01T00:00:00Z",
        "plan": "benchmark", "replay": false,
        "settings": {
            "repeats": repeats, "temperature": 0.7, "seed": 0, "think": "off", "options": {},
            "timeout_ms": 60_000, "jobs": 1,
        },
        "models": [{
            "label": "synthetic:1b", "name": "synthetic:1b", "backend": "ollama",
            "backend_version": "none", "options": {},
        }],
        "scenarios": [{
            "name": "conference", "servers": {}, "variants": VARIANTS.map(variant),
            "cases": (0..cases).map(case).collect::<Vec<_>>(),
        }],
    })
}

fn line(variant: &str, case: usize, repeat: usize, skill: f64, random: &mut ChaCha8Rng) -> Value {
    let latency = random.random_range(400.0..2500.0_f64).round();
    let mut trial = match random.random::<f64>() {
        ..0.002 => json!({"outcome": "error", "detail": "no reply within 1m; raise --timeout"}),
        draw if draw < skill => json!({"outcome": "pass", "first_try": true}),
        _ => json!({
            "outcome": "fail", "reason": "wrong_result",
            "detail": format!("query_database returned 8 rows where the reference has {case}"),
        }),
    };
    trial["scenario"] = json!("conference");
    trial["model"] = json!("synthetic:1b");
    trial["variant"] = json!(variant);
    trial["case"] = json!(format!("long-talks-{case}"));
    trial["paraphrase"] = json!(0);
    trial["repeat"] = json!(repeat);
    trial["usage"] = json!({
        "latency_ms": latency, "prompt_tokens": 640, "reply_tokens": 76, "generation_ms": latency,
        "replies": 2, "reused": 0, "removals": 0, "thought": false,
    });
    let call = json!({"name": "query_database", "arguments": {"sql_query": sql(case)}, "id": "1"});
    let rows = vec![["Testing tool descriptions on small models", "A. Speaker"]; 8];
    let data = json!({"columns": ["title", "speaker"], "rows": rows, "truncated": false});
    let turn = json!({
        "request": format!("{:064x}", random.random::<u128>()),
        "reply": {
            "content": "", "raw": format!("<tool_call>\n{call}\n</tool_call>"), "calls": [call],
            "latency_ms": latency, "prompt_tokens": 640, "reply_tokens": 38,
        },
        "results": [{"status": "ok", "content": data.to_string(), "duration_ms": 0.8}],
    });
    let opening = json!([{"role": "user", "content": prompt(case)}]);
    json!({"trial": trial, "transcript": {"seed": case, "opening": opening, "turns": [turn, turn]}})
}
