//! The flags of `ask`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::ask::{DEFAULT_MAX_TOKENS, DEFAULT_MAX_TURNS};
use crate::cli::run::temperature;
use crate::cli::sets::SetArgs;
use crate::cli::setup::ModelArgs;
use crate::cli::trace::TraceArgs;
use crate::model::Think;
use crate::server::SETS;
use crate::text;

/// Put a question to a model that has tools, and print its answer
#[derive(clap::Args)]
#[command(mut_arg("models", |arg| arg.help(
    "NAME (Ollama at OLLAMA_HOST), NAME@URL (another Ollama, or an OpenAI-compatible server if URL \
     ends in /v1) or builtin"
)))]
#[command(mut_arg("allow_write", |arg| arg.help(
    "Run calls that may write without asking, on every server; workspace: add write_file and edit_file"
)))]
#[command(after_help = "\
Examples:
  callgauge ask 'What is in README.md?' -m granite4:350m --tools workspace
  git diff | callgauge ask 'Summarize this' -m granite4:350m
  callgauge ask 'List my open tickets' -m granite4:350m --config .mcp.json
  callgauge ask 'Who speaks first?' -m granite4:350m --scenario conference --variant hardened

Exits 0 with an answer, 1 without one, 2 on bad input, 3 if a model or server is missing.")]
pub struct Args {
    /// The question. Text that is piped in follows it, or stands for it
    pub prompt: Option<String>,
    /// Wait for the text on stdin, however long it takes to begin
    #[arg(value_name = "-", value_parser = ["-"], hide_possible_values = true)]
    pub wait: Option<String>,
    /// The system prompt [default: the variant's, with --scenario]
    #[arg(long, value_name = "TEXT")]
    pub system: Option<String>,
    /// Give up after this many replies
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_TURNS)]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..))]
    pub max_turns: usize,
    /// Give the model tool output as it is, with any instructions in it
    #[arg(long)]
    pub no_sanitize: bool,
    /// Append the exchange to this scenario, as a case for you to check
    #[arg(long, value_name = "FILE")]
    pub save_case: Option<PathBuf>,
    #[command(flatten)]
    pub trace: TraceArgs,

    #[command(flatten)]
    pub models: ModelArgs,
    /// The sampling temperature
    #[arg(long, value_name = "T", default_value_t = 0.0, value_parser = temperature)]
    #[arg(allow_negative_numbers = true)]
    pub temperature: f64,
    /// The seed for sampling [default: a new one each time]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..1 << 31))]
    pub seed: Option<u32>,
    /// Let the model think: on, off, low, medium or high [default: off, or the variant's]
    #[arg(long, value_name = "LEVEL", num_args = 0..=1, default_missing_value = "on")]
    #[arg(hide_possible_values = true)]
    pub think: Option<Think>,
    /// The cap on one reply
    #[arg(long, value_name = "TOKENS", default_value_t = DEFAULT_MAX_TOKENS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub max_tokens: u32,

    #[arg(long, value_name = "SET", num_args = 1.., help_heading = "Tools")]
    #[arg(help = format!("Bundled tool sets: {}", SETS.join(", ")))]
    tools: Vec<String>,
    /// The servers of an .mcp.json; their tools are named server__tool
    #[arg(long, value_name = "FILE", help_heading = "Tools")]
    pub config: Option<String>,
    /// The tools of a scenario, just as its trials show them
    #[arg(long, value_name = "FILE", help_heading = "Tools")]
    #[arg(conflicts_with_all = ["tools", "config", "notes", "shell_timeout", "code_model"])]
    pub scenario: Option<PathBuf>,
    /// The scenario's variant, where it has several
    #[arg(long, value_name = "NAME", requires = "scenario", help_heading = "Tools")]
    pub variant: Option<String>,
    #[command(flatten)]
    pub sets: SetArgs,
}

impl Args {
    pub fn tool_sets(&self) -> Result<Vec<&str>> {
        let mut sets = Vec::new();
        for set in self.tools.iter().flat_map(|list| list.split(',')) {
            if set.contains(' ') {
                bail!("no tool set `{set}`; a prompt goes before --tools");
            } else if !SETS.contains(&set) {
                bail!("no tool set `{set}`; {}", text::suggest(set, SETS.iter().copied()));
            } else if !sets.contains(&set) {
                sets.push(set);
            }
        }
        Ok(sets)
    }
}
