//! How long each tool took on its server.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use crate::model::millis;
use crate::record::{ResultStatus, Row};
use crate::stats::percentile;

/// A mock's result is stored like a server's, and only its time tells them apart: it takes a
/// microsecond at most, and a round trip to even a bundled server takes about a hundred.
const QUICKEST_SERVER: Duration = Duration::from_micros(20);

#[derive(Serialize)]
pub struct ToolTime<'a> {
    pub scenario: &'a str,
    pub tool: String,
    pub calls: usize,
    pub p50_ms: Option<f64>,
}

pub fn times<'a>(rows: &[&Row<'a>]) -> Vec<ToolTime<'a>> {
    let mut tools: BTreeMap<(&str, String), Vec<Duration>> = BTreeMap::new();
    for row in rows.iter().filter(|row| !row.servers.is_empty()) {
        for entry in row.entries().filter(|entry| entry.run.header.settings.jobs <= 1) {
            for turn in entry.transcript().into_iter().flat_map(|transcript| transcript.turns) {
                for (call, result) in turn.reply.calls.into_iter().zip(turn.results) {
                    let ran = matches!(result.status, ResultStatus::Ok | ResultStatus::Error);
                    if ran && result.duration >= QUICKEST_SERVER {
                        tools.entry((row.scenario, call.name)).or_default().push(result.duration);
                    }
                }
            }
        }
    }
    let time = |((scenario, tool), mut times): (_, Vec<Duration>)| {
        times.sort_unstable();
        let p50_ms = percentile(&times, 50).map(millis::of);
        ToolTime { scenario, tool, calls: times.len(), p50_ms }
    };
    tools.into_iter().map(time).collect()
}
