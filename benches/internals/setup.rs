//! The bundled `conference` scenario with its server, and a model to run it on.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use callgauge::bench::{
    Access, Bench, Observer, Scenario, Settings, Source, Subject, Think, Tuning, bundled, connect,
};
use serde_json::{Map, json};

pub const BINARY: &str = env!("CARGO_BIN_EXE_callgauge");
pub const VARIANTS: [&str; 2] = ["naive", "hardened"];
const TIMEOUT: Duration = Duration::from_secs(600);

struct Stderr;

impl Observer for Stderr {
    fn warn(&self, message: &str) {
        eprintln!("warning: {message}");
    }
}

pub fn scenario(name: &str, text: &str) -> Result<Scenario> {
    Scenario::read(Source::new(name, None, text))
}

pub async fn conference() -> Result<Bench> {
    let (name, text) = bundled().find(|(name, _)| *name == "conference").context("no scenario")?;
    // `bundled` would start this executable, which is the benchmark.
    let server = json!({"command": BINARY, "args": ["serve", name, "--offline"]});
    let text = text.replace("conference: bundled", &format!("conference: {server}"));
    let mut bench = Bench::open(scenario(name, &text)?, Arc::new(Stderr), TIMEOUT).await?;
    bench.fetch_references().await?;
    Ok(bench)
}

/// What `callgauge run` uses without flags.
pub fn settings() -> Settings {
    Settings {
        repeats: 1,
        temperature: 0.0,
        seed: 0,
        think: Think::Off,
        context: None,
        max_tokens: None,
        options: Map::new(),
        timeout: TIMEOUT,
        jobs: 1,
    }
}

/// `name` is written as after `-m`.
pub async fn subject(name: &str) -> Result<Subject> {
    let Settings { temperature, context, options, timeout, .. } = settings();
    let tuning = Tuning { temperature, context, options, timeout };
    let access =
        Access { pull: false, key: None, download: &|_| {}, warn: &|text| Stderr.warn(text) };
    let name = name.parse().map_err(|why| anyhow!("cannot use the model `{name}`: {why}"))?;
    Ok(Subject::live(connect(&name, &tuning, &access).await?))
}
