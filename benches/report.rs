//! Times `callgauge report` on runs of 100,000 trials, and takes its peak memory (on Linux).

mod synthetic;

use std::fs::File;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

const MAX_TIME: Duration = Duration::from_secs(5);
const MAX_MIB: u64 = 200;
const FORMATS: [&str; 6] = ["table", "markdown", "json", "csv", "junit", "html"];
/// Cases and repeats.
const SHAPES: [(usize, usize); 2] = [(50_000, 1), (100, 500)];
/// Enough for `cargo test` to see that the benchmark works.
const SMALL: [(usize, usize); 1] = [(10, 2)];

fn main() -> Result<ExitCode> {
    let timed = std::env::args().any(|argument| argument == "--bench");
    let folder = tempfile::tempdir()?;
    let (run, out) = (folder.path().join("run.jsonl"), folder.path().join("report"));
    let mut exit = ExitCode::SUCCESS;
    println!("limits: {} s and {MAX_MIB} MiB", MAX_TIME.as_secs());
    for &(cases, repeats) in if timed { &SHAPES[..] } else { &SMALL[..] } {
        synthetic::write_run(&run, cases, repeats)?;
        println!("\n{cases} cases x 2 variants x {repeats}, {} MiB", run.metadata()?.len() >> 20);
        for format in FORMATS {
            let (time, peak) = measure(&run, format, &out)?;
            let within = time < MAX_TIME && peak.is_none_or(|peak| peak < MAX_MIB);
            if timed && !within {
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
