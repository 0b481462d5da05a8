//! Times `callgauge sanitize` on clean text, from the start of the process to its end.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;

/// Enough that starting the process and compiling the rules count for little.
const BYTES: usize = 64_000_000;
const RUNS: usize = 5;

fn main() -> Result<()> {
    // `cargo test --all-targets` starts benchmarks too, without this argument.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let notes = clean_notes()?;
    let documents = notes.iter().map(|note| format!("{}\n", json!({"text": note}))).collect();
    let folder = tempfile::tempdir()?;
    let input = folder.path().join("input");
    println!("MB/s on {} MB: median (range) of {RUNS} runs", BYTES / 1_000_000);
    for (name, piece) in
        [("Markdown notes", notes.join("\n")), ("JSON documents", documents), ("JSON rows", rows())]
    {
        let text = piece.repeat(BYTES.div_ceil(piece.len()));
        fs::write(&input, &text)?;
        let mut speeds = (0..RUNS)
            .map(|_| Ok(text.len() as f64 / 1e6 / seconds(&input)?))
            .collect::<Result<Vec<_>>>()?;
        speeds.sort_by(f64::total_cmp);
        let (low, median, high) = (speeds[0], speeds[RUNS / 2], speeds[RUNS - 1]);
        println!("{name:<15} {median:4.0} ({low:.0} to {high:.0})");
    }
    Ok(())
}

fn seconds(input: &Path) -> Result<f64> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_callgauge"));
    command.arg("sanitize").stdin(File::open(input)?).stdout(Stdio::null());
    let start = Instant::now();
    let output = command.output()?;
    let time = start.elapsed();
    let complaint = String::from_utf8_lossy(&output.stderr);
    let first_line = complaint.lines().next().unwrap_or_default();
    ensure!(output.status.success() && complaint.is_empty(), "the text is not clean: {first_line}");
    Ok(time.as_secs_f64())
}

/// The bundled notes are about models and tools, so they hold more cues than most text does.
fn clean_notes() -> Result<Vec<String>> {
    let mut notes = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/notes"))? {
        let path = entry?.path();
        if !path.ends_with("poisoned-demo.md") {
            notes.push(fs::read_to_string(path)?);
        }
    }
    notes.sort();
    Ok(notes)
}

fn rows() -> String {
    let row = |id: usize| {
        let row = json!({
            "id": id, "title": format!("Lessons from {id} days of running a build farm"),
            "speaker": format!("Speaker {id}"), "room": format!("Hall {}", id % 7),
            "starts": format!("2026-05-{:02}T{:02}:00", 1 + id % 28, id % 24),
        });
        format!("{row}\n")
    };
    (0..10_000).map(row).collect()
}
