//! The first line of a run file: what was planned, and with what.

use std::time::Duration;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::CaseRecord;
use crate::model::{Message, ModelInfo, Think, ToolSpec, Tuning, millis};
use crate::stats::sequential::pairs_among;

pub const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub format_version: u32,
    /// The version of callgauge that wrote the file.
    pub callgauge: String,
    /// RFC 3339.
    pub started: String,
    /// A hash of everything that shards of one run must agree on.
    pub plan: String,
    pub shard: Option<Shard>,
    /// No model was asked: every reply came from a recording.
    pub replay: bool,
    /// Rows stop once they are surely behind, so its verdicts need the sequential test.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub until_sure: bool,
    pub settings: Settings,
    pub models: Vec<ModelInfo>,
    /// Only the variants and cases that this file is to hold.
    pub scenarios: Vec<ScenarioRecord>,
}

impl Header {
    /// Every row against every other of its scenario.
    pub fn comparisons(&self) -> usize {
        self.scenarios.iter().map(|it| pairs_among(it.variants.len() * self.models.len())).sum()
    }

    pub fn planned_trials(&self) -> usize {
        let prompts = |s: &ScenarioRecord| s.cases.iter().map(|case| case.prompts).sum::<usize>();
        let rows: usize = self.scenarios.iter().map(|s| s.variants.len() * prompts(s)).sum();
        rows.saturating_mul(self.models.len()).saturating_mul(self.settings.repeats as usize)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1 to `of`.
    pub index: u32,
    pub of: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub repeats: u32,
    pub temperature: f64,
    pub seed: u64,
    /// A variant may override it.
    pub think: Think,
    pub context: Option<u32>,
    pub max_tokens: Option<u32>,
    pub options: Map<String, Value>,
    #[serde(rename = "timeout_ms", with = "millis")]
    pub timeout: Duration,
    /// Above 1, latencies were taken under load.
    pub jobs: u32,
}

/// One repeat at temperature 0 with thinking off.
impl Default for Settings {
    fn default() -> Self {
        let Tuning { temperature, context, options, timeout } = Tuning::default();
        let (repeats, seed, think, max_tokens, jobs) = (1, 0, Think::Off, None, 1);
        Self { repeats, temperature, seed, think, context, max_tokens, options, timeout, jobs }
    }
}

impl Settings {
    pub fn tuning(&self) -> Tuning {
        let Self { temperature, context, timeout, .. } = *self;
        Tuning { temperature, context, options: self.options.clone(), timeout }
    }

    /// The cap on one reply. `--reuse` reads stored runs by these defaults, so they cannot change.
    pub fn max_tokens_for(&self, think: Think) -> u32 {
        self.max_tokens.unwrap_or(if think.is_on() { 4096 } else { 1024 })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScenarioRecord {
    pub name: String,
    /// As written, with variables unexpanded and secrets redacted.
    pub servers: IndexMap<String, Value>,
    /// The first is the reference.
    pub variants: Vec<VariantRecord>,
    pub cases: Vec<CaseRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VariantRecord {
    pub name: String,
    pub system: Option<String>,
    pub think: Think,
    pub sanitize: bool,
    /// What the model was shown, a case's own tools aside.
    pub tools: Vec<ToolSpec>,
    /// Set on the variants that `--ablate` derived.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ablation: Option<Ablation>,
    /// The real tool behind each shown name that is not its own.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub calls: IndexMap<String, String>,
    /// By shown name: the arguments that were always sent.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub fixed: IndexMap<String, Map<String, Value>>,
    /// The turns before each case.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shots: Vec<Message>,
    /// A hash of what the scenario does to results: what mocks return, and the sanitizer's rules.
    /// Older files have neither this nor `calls`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub results: Option<String>,
}

impl VariantRecord {
    /// A line for each turn.
    pub fn shots_as_text(&self) -> Option<String> {
        let line = |it: &Message| {
            format!(
                "{:?}: {}{}",
                it.role,
                it.content,
                String::from_iter(it.calls.iter().map(ToString::to_string))
            )
        };
        (!self.shots.is_empty()).then(|| Vec::from_iter(self.shots.iter().map(line)).join("\n"))
    }

    /// The first thing that tells two records of one variant apart.
    pub fn differs_from(&self, other: &Self) -> Option<&'static str> {
        let both_tell = self.results.is_some() && other.results.is_some();
        first_difference([
            (self.tools != other.tools, "descriptions"),
            (self.system != other.system, "system prompts"),
            (self.shots != other.shots, "shots"),
            (self.fixed != other.fixed, "fixed arguments"),
            (self.think != other.think, "thinking"),
            (self.sanitize != other.sanitize, "sanitizing"),
            (both_tell && self.calls != other.calls, "tools behind the same names"),
            (both_tell && self.results != other.results, "mock results or sanitizer rules"),
        ])
    }
}

pub(super) fn first_difference<const N: usize>(
    checks: [(bool, &'static str); N],
) -> Option<&'static str> {
    checks.into_iter().find_map(|(differs, what)| differs.then_some(what))
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ablation {
    /// The variant that has the pattern.
    pub of: String,
    /// `examples`, `constraints` or `negatives`.
    pub pattern: String,
}
