//! The flags of `run`, and the settings that they add up to.

use std::path::PathBuf;

use crate::cli::setup::ModelArgs;
use crate::cli::trace::TraceArgs;
use crate::model::Think;
use crate::record::{Destination, Settings, Shard};
use crate::report::Format;
use crate::runner::Selection;

/// Run scenarios against models, and print pass rates and latency
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  callgauge run quickstart -m builtin
  callgauge run conference -m granite4:350m -m smollm2:1.7b --tag sql
  callgauge run conference -m granite4:350m -m smollm2:1.7b --until-sure
  callgauge run tools.yaml -m granite4:350m@http://127.0.0.1:8080/v1

Exits 0 whatever the pass rate, 2 on bad input, 3 if something could not be measured.")]
pub struct Args {
    /// A YAML file, a folder of them, or a bundled name such as quickstart, conference or
    /// injection [default: quickstart]
    #[arg(value_name = "SCENARIO")]
    pub scenarios: Vec<PathBuf>,
    /// The format of the results on stdout
    #[arg(long, value_name = "FORMAT", default_value = "table")]
    pub format: Format,
    #[command(flatten)]
    pub trace: TraceArgs,
    #[command(flatten)]
    pub models: ModelArgs,
    /// The sampling temperature [default: 0]
    #[arg(long, value_name = "T", value_parser = temperature, allow_negative_numbers = true)]
    temperature: Option<f64>,
    /// What each trial's seed derives from [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Let the model think; it is off by default
    #[arg(long, value_name = "LEVEL", num_args = 0..=1, default_missing_value = "on")]
    think: Option<Think>,
    /// The cap on one reply [default: 1024, or 4096 with thinking]
    #[arg(long, value_name = "TOKENS", value_parser = clap::value_parser!(u32).range(1..))]
    max_tokens: Option<u32>,

    /// Only this variant. May be repeated
    #[arg(long = "variant", value_name = "NAME", help_heading = "What to run")]
    variants: Vec<String>,
    /// Only this case. May be repeated
    #[arg(long = "case", value_name = "ID", help_heading = "What to run")]
    cases: Vec<String>,
    /// Only cases with this tag. May be repeated
    #[arg(long = "tag", value_name = "TAG", help_heading = "What to run")]
    tags: Vec<String>,
    /// Run VARIANT beside copies without its examples, its constraints and its negatives
    #[arg(long, value_name = "VARIANT", help_heading = "What to run")]
    ablate: Option<String>,
    /// How often to run each prompt [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000), help_heading = "What to run")]
    repeats: Option<u32>,
    /// Only the I-th of N parts of the cases; `report` and `gate` merge the parts
    #[arg(long, value_name = "I/N", value_parser = shard, help_heading = "What to run")]
    pub shard: Option<Shard>,
    /// Ask less: stop each model and variant once it is surely behind another
    #[arg(long, conflicts_with = "shard", help_heading = "What to run")]
    pub until_sure: bool,
    /// Trials to run side by side, for a backend with several slots. Latencies are then under load
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1024), help_heading = "What to run")]
    jobs: u32,

    /// Where to save the run [default: a new file in .callgauge/runs]
    #[arg(short, long, value_name = "RUN", help_heading = "Run files")]
    pub out: Option<PathBuf>,
    /// Let --out replace an existing file
    #[arg(long, help_heading = "Run files")]
    force: bool,
    /// Take replies from RUN where model, settings and request are identical. May be repeated
    #[arg(long, value_name = "RUN", conflicts_with = "replay", help_heading = "Run files")]
    pub reuse: Vec<PathBuf>,
    /// Take every reply from RUN, and ask no model. Tools run and grading is fresh. May be repeated
    #[arg(long, value_name = "RUN", help_heading = "Run files")]
    pub replay: Vec<PathBuf>,
}

pub fn temperature(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|value| (0.0..=100.0).contains(value))
        .map(f64::abs)
        .ok_or("expected a number from 0 up, such as 0.7")
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers =
        text.split_once('/').and_then(|(index, of)| index.parse().ok().zip(of.parse().ok()));
    let shard = numbers
        .map(|(index, of)| Shard { index, of })
        .filter(|shard| (1..=shard.of).contains(&shard.index));
    shard.ok_or("write I/N with I from 1 to N, such as 1/4")
}

impl Args {
    pub fn selection(&self) -> Selection {
        Selection {
            variants: self.variants.clone(),
            cases: self.cases.clone(),
            tags: self.tags.clone(),
            ablate: self.ablate.clone(),
            shard: self.shard,
            lists_flaws: false,
        }
    }

    pub fn destination(&self) -> Destination {
        self.out
            .clone()
            .map_or(Destination::Default, |path| Destination::Named { path, replace: self.force })
    }

    pub fn settings(&self) -> Settings {
        let usual = self.models.settings();
        Settings {
            repeats: self.repeats.unwrap_or(usual.repeats),
            temperature: self.temperature.unwrap_or(usual.temperature),
            seed: self.seed.unwrap_or(usual.seed),
            think: self.think.unwrap_or(usual.think),
            max_tokens: self.max_tokens,
            jobs: self.jobs,
            ..usual
        }
    }

    /// A replay's replies were sampled and timed as the recording says, whatever the flags say.
    pub fn replay_settings(&self, recorded: &Settings) -> Settings {
        Settings {
            repeats: self.repeats.unwrap_or(recorded.repeats),
            think: self.think.unwrap_or(recorded.think),
            ..recorded.clone()
        }
    }

    /// Whether a flag asks for other sampling than `settings` has.
    pub fn differs_from(&self, settings: &Settings) -> bool {
        let asked = self.models.settings();
        self.temperature.is_some_and(|value| value != settings.temperature)
            || self.seed.is_some_and(|value| value != settings.seed)
            || (self.max_tokens.is_some() && self.max_tokens != settings.max_tokens)
            || (asked.context.is_some() && asked.context != settings.context)
            || (!asked.options.is_empty() && asked.options != settings.options)
    }
}
