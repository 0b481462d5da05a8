//! The flags of `ask`, and its prompt.

use std::io::{IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use crate::ask::{DEFAULT_MAX_TOKENS, DEFAULT_MAX_TURNS};
use crate::cli::run::temperature;
use crate::cli::sets::SetArgs;
use crate::cli::setup::ModelArgs;
use crate::cli::trace::TraceArgs;
use crate::model::Think;
use crate::server::SETS;
use crate::text;

/// Far more than any context holds.
const LONGEST_PROMPT: u64 = 16 << 20;

/// Put a question to a model that has tools, and print its answer
#[derive(clap::Args)]
#[command(mut_arg("models", |arg| arg.help(
    "NAME (Ollama at OLLAMA_HOST), NAME@URL (another Ollama, or an OpenAI-compatible server if URL \
     ends in /v1) or builtin"
)))]
#[command(after_help = "\
Examples:
  callgauge ask 'What is in README.md?' -m granite4:350m --tools workspace
  callgauge ask 'List my open tickets' -m granite4:350m --config .mcp.json
  callgauge ask 'Who speaks first?' -m granite4:350m --scenario conference --variant hardened

Exits 0 with an answer, 1 without one, 2 on bad input, 3 if a model or server is missing.")]
pub struct Args {
    /// The question [default: read from stdin]
    prompt: Option<String>,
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

    pub fn prompt(&self) -> Result<String> {
        let prompt = match self.prompt.as_deref() {
            None if std::io::stdin().is_terminal() => String::new(),
            None | Some("-") => read_stdin()?,
            Some(prompt) => prompt.to_owned(),
        };
        ensure!(!prompt.trim().is_empty(), "give a prompt, as an argument or on stdin");
        Ok(prompt.trim().to_owned())
    }
}

fn read_stdin() -> Result<String> {
    let mut bytes = Vec::new();
    let read = std::io::stdin().take(LONGEST_PROMPT + 1).read_to_end(&mut bytes);
    let length = read.context("cannot read the prompt from stdin")? as u64;
    ensure!(length <= LONGEST_PROMPT, "the prompt is over {} MiB", LONGEST_PROMPT >> 20);
    let text = crate::text::decode(&bytes).ok().filter(|text| !text.contains('\0'));
    Ok(text.context("the prompt on stdin is not UTF-8 text")?.replace("\r\n", "\n"))
}
