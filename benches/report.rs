//! Times `callgauge report` on runs of 100,000 trials, and takes its peak memory (on Linux).

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const MAX_TIME: Duration = Duration::from_secs(5);
const MAX_MIB: u64 = 200;
const FORMATS: [&str; 6] = ["table", "markdown", "json", "csv", "junit", "html"];
const VARIANTS: [(&str, f64); 2] = [("naive", 0.45), ("hardened", 0.75)];
/// Cases and repeats.
const SHAPES: [(usize, usize); 2] = [(50_000, 1), (100, 500)];

fn main() -> Result<ExitCode> {
    // `cargo test --all-targets` starts benchmarks too, without this argument.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(ExitCode::SUCCESS);
    }
    let folder = tempfile::tempdir()?;
    let (run, out) = (folder.path().join("run.jsonl"), folder.path().join("report"));
    let mut exit = ExitCode::SUCCESS;
    println!("limits: {} s and {MAX_MIB} MiB", MAX_TIME.as_secs());
    for (cases, repeats) in SHAPES {
        write_run(&run, cases, repeats)?;
        println!("\n{cases} cases x 2 variants x {repeats}, {} MiB", run.metadata()?.len() >> 20);
        for format in FORMATS {
            let (time, peak) = measure(&run, format, &out)?;
            let within = time < MAX_TIME && peak.is_none_or(|peak| peak < MAX_MIB);
            if !within {
                exit = ExitCode::FAILURE;
            }
            println!(
                "{format:<9} {:5.2} s {:>4} MiB peak {:>6} KiB written{}",
                time.as_secs_f64(),
                peak.map_or("?".to_owned(), |peak| peak.to_string()),
                out.metadata()?.len() >> 10,
                if within { "" } else { "  OVER THE LIMIT" },
            );
        }
    }
    Ok(exit)
}

fn measure(run: &Path, format: &str, out: &Path) -> Result<(Duration, Option<u64>)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_callgauge"));
    command.arg("report").arg(run).args(["--format", format]).stdout(File::create(out)?);
    let (start, mut child, mut peak) = (Instant::now(), command.spawn()?, None);
    loop {
        peak = peak_mib(child.id()).or(peak);
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "the {format} report failed");
            return Ok((start.elapsed(), peak));
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// The kernel's high-water mark, which is gone once the process has ended.
fn peak_mib(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kib.trim().strip_suffix(" kB")?.parse::<u64>().ok()?.div_ceil(1024))
}

fn write_run(path: &Path, cases: usize, repeats: usize) -> Result<()> {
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
