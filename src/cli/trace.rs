//! `--trace` and `--trace-file`: MCP messages for a person, and whole as JSON Lines.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use console::style;
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::output;
use crate::model::millis;
use crate::outfile::{Kind, OutFile};
use crate::text;
use crate::tools::{Direction, Frame};

const LONGEST_TEXT: usize = 96;
const LONGEST_LIST: usize = 3;
const MOST_LINES: usize = 4;

#[derive(clap::Args)]
pub struct TraceArgs {
    /// Show every MCP message on stderr, with long values folded
    #[arg(long)]
    pub trace: bool,
    /// Write every MCP message whole to FILE, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub trace_file: Option<PathBuf>,
}

pub struct Trace {
    started: Instant,
    shown: bool,
    /// Closed after a failed write, so that a full disk is reported once.
    file: Mutex<Option<File>>,
}

impl TraceArgs {
    pub fn open(&self) -> Result<Option<Trace>> {
        let create = |path: &PathBuf| {
            let is_other = path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0)
                && Kind::of(path) != Some(Kind::Trace);
            ensure!(!is_other, "{} exists and is not a trace; name another file", path.display());
            OutFile::new(path, true).open()
        };
        let file = self.trace_file.as_ref().map(create).transpose()?;
        Ok((self.trace || file.is_some()).then(|| Trace {
            started: Instant::now(),
            shown: self.trace,
            file: Mutex::new(file),
        }))
    }
}

impl Trace {
    pub fn lines(&self, frame: &Frame) -> Option<String> {
        self.shown.then(|| render(frame, self.started.elapsed(), output::width()))
    }

    pub fn save(&self, frame: &Frame) -> Result<()> {
        let mut file = self.file.lock();
        let Some(mut open) = file.take() else { return Ok(()) };
        let line = json!({
            "time": humantime::format_rfc3339_micros(SystemTime::now()).to_string(),
            "server": frame.server,
            "direction": frame.direction,
            "duration_ms": frame.took.map(millis::of),
            "message": frame.message,
        });
        open.write_all(format!("{line}\n").as_bytes()).context("the trace file ends here")?;
        *file = Some(open);
        Ok(())
    }
}

/// A heading with the time since the start, then the message's folded body.
pub fn render(frame: &Frame, at: Duration, width: usize) -> String {
    let message = &frame.message;
    let (kind, body) = match (message["method"].as_str(), message.get("error")) {
        (Some(method), _) => (method, &message["params"]),
        (None, Some(error)) => ("error", error),
        (None, None) => ("result", &message["result"]),
    };
    let id = message.get("id").map(|id| format!(" #{id}")).unwrap_or_default();
    let arrow = if frame.direction == Direction::Sent { '→' } else { '←' };
    let heading = style(text::line(
        &format!("{arrow} {} {kind}{id}", frame.server),
        width.saturating_sub(24),
    ))
    .for_stderr();
    let heading = match frame.direction {
        _ if kind == "error" || body["isError"] == true => heading.red(),
        Direction::Sent => heading.cyan(),
        Direction::Received => heading.green(),
    };
    let took = frame.took.map(|took| format!("  {:.1} ms", millis::of(took))).unwrap_or_default();
    let mut lines = format!(
        "{} {heading}{took}",
        style(format!("{:8.3}s", at.as_secs_f64())).dim().for_stderr()
    );
    if !body.is_null() {
        let body = text::wrap(&" ".repeat(12), &fold(body), width.saturating_sub(2));
        lines.extend(body.lines().take(MOST_LINES).flat_map(|line| ["\n", line]));
        lines.extend(body.lines().nth(MOST_LINES).map(|_| " …"));
    }
    lines
}

fn fold(value: &Value) -> String {
    match value {
        Value::String(text) if text.chars().count() > LONGEST_TEXT => {
            let start: String = text.chars().take(LONGEST_TEXT).collect();
            format!("{}…(+{})", Value::from(start), text.chars().count() - LONGEST_TEXT)
        }
        Value::Array(items) => {
            let more =
                (items.len() > LONGEST_LIST).then(|| format!("…(+{})", items.len() - LONGEST_LIST));
            format!(
                "[{}]",
                items
                    .iter()
                    .take(LONGEST_LIST)
                    .map(fold)
                    .chain(more)
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
        Value::Object(entries) => {
            // The current protocol repeats who is asking in every request's `_meta`.
            let entry = |(key, value): (&String, _)| {
                format!("{key}: {}", if key == "_meta" { "{…}".to_owned() } else { fold(value) })
            };
            format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}
