//! `--trace` and `--trace-file`.

use regex::Regex;
use serde_json::{Value, json};

use super::secrets::TRACED;
use super::{Rig, read};
use crate::support::Ran;

/// For a run of one call on a server that speaks an older protocol.
#[track_caller]
pub fn assert_whole_exchange(rig: &Rig, ran: &Ran) {
    let frames = rig.json_lines("trace.jsonl");
    let step = |frame: &Value| {
        assert!(humantime::parse_rfc3339(frame["time"].as_str().unwrap()).is_ok());
        assert_eq!(frame["duration_ms"].is_number(), frame["direction"] == "received");
        let method = frame["message"]["method"].as_str().unwrap_or("reply");
        format!("{} {method}", frame["direction"].as_str().unwrap())
    };
    assert_eq!(
        frames.iter().map(step).collect::<Vec<_>>().join(", "),
        "sent server/discover, received reply, sent initialize, received reply, \
         sent notifications/initialized, sent tools/list, received reply, \
         sent tools/call, received reply"
    );
    let call = r"(?s)\d\.\d{3}s → fake tools/call #3\n.*\d\.\d{3}s ← fake result #3  \d+\.\d ms\n";
    assert!(Regex::new(call).unwrap().is_match(&ran.stderr), "{}", ran.stderr);
}

#[test]
fn stdio_is_traced_folded_on_stderr_and_whole_in_the_file() {
    let rig = Rig::stdio(json!({}), vec![read("long")]);
    let ran = rig.run(&format!("{TRACED} --format json")).exits(0).says("…(+407)");
    assert_whole_exchange(&rig, &ran);
    assert!(ran.stderr.lines().all(|line| line.chars().count() <= 80), "{}", ran.stderr);
    assert_eq!(ran.json()["results"][0]["passed"], 1);
    assert!(rig.project.read("trace.jsonl").contains(&format!("{}end", "0".repeat(500))));
}

#[test]
fn a_trace_file_alone_keeps_stderr_quiet() {
    let rig = Rig::stdio(json!({}), vec![read("a")]);
    assert!(!rig.run("--trace-file trace.jsonl").exits(0).stderr.contains("tools/call"));
    assert_eq!(rig.lines("trace.jsonl").len(), 9);
}

#[test]
fn directions_and_errors_have_their_colours() {
    let rig = Rig::stdio(json!({}), vec![read("a")]);
    let output = rig.command("--trace").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output();
    let ran = Ran::from(output.unwrap()).exits(0);
    ran.says("\x1b[36m→ fake tools/call")
        .says("\x1b[32m← fake result")
        .says("\x1b[31m← fake error");
}

#[test]
fn a_trace_file_that_cannot_be_written_is_refused_before_any_server_starts() {
    let rig = Rig::stdio(json!({}), vec![read("a")]);
    rig.run("--trace-file fake.sh/trace.jsonl").exits(2).says("cannot write fake.sh/trace.jsonl");
    assert!(rig.lines("starts").is_empty());
}
