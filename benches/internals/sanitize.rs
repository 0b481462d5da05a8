//! The sanitizer on three kinds of clean text, from 1 KB to 10 MB.

use std::fs;

use anyhow::{Result, ensure};
use callgauge::bench::Sanitizer;
use criterion::{Criterion, SamplingMode, Throughput};
use serde_json::json;

const SIZES: [(&str, usize); 3] = [("1KB", 1_000), ("100KB", 100_000), ("10MB", 10_000_000)];

pub fn sizes(criterion: &mut Criterion) -> Result<()> {
    let (sanitizer, notes) = (Sanitizer::standard(), clean_notes()?);
    let documents = notes.iter().map(|note| format!("{}\n", json!({"text": note}))).collect();
    let mut group = criterion.benchmark_group("sanitize");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (kind, piece) in [("notes", notes.join("\n")), ("documents", documents), ("rows", rows())] {
        ensure!(sanitizer.clean(&piece).removals.is_empty(), "the {kind} are not clean");
        for (size, bytes) in SIZES {
            // Whole lines, since JSON that is cut short would be read as prose.
            let (mut text, mut lines) = (String::new(), piece.split_inclusive('\n').cycle());
            while text.len() < bytes {
                text.extend(lines.next());
            }
            group.throughput(Throughput::BytesDecimal(text.len() as u64));
            group.bench_function(format!("{kind}/{size}"), |b| b.iter(|| sanitizer.clean(&text)));
        }
    }
    group.finish();
    Ok(())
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
    (0..1_000).map(row).collect()
}
