//! The flags of `harden`, and what can be checked of them before any work.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cli::output;
use crate::cli::setup::ModelArgs;
use crate::harden::{Budget, Reach};
use crate::model::ModelName;
use crate::outfile::OutFile;
use crate::scenario::{Scenario, Variant, writing};
use crate::text;

/// Find a better way to show the tools, and prove it on cases that the search never saw
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  callgauge harden conference -m granite4:350m --out better.yaml
  callgauge harden tools.yaml -m granite4:350m --writer qwen3:8b --budget 1h --out better.yaml

The same command carries on after an interruption. Exits 0 with a proven improvement, 1 without
one, 2 on bad input, 3 if something could not be measured.")]
pub struct Args {
    /// A YAML file or a bundled name. It is never changed
    pub scenario: PathBuf,
    /// Where to write the scenario with the new variant, if that is proven better
    #[arg(short, long, value_name = "FILE", required_unless_present = "search_only")]
    out: Option<PathBuf>,
    /// Let --out replace an existing file
    #[arg(long)]
    force: bool,
    /// The variant to start from [default: the first]
    #[arg(long, value_name = "VARIANT")]
    from: Option<String>,
    /// For the search: a number of trials, or the models' time, such as 30m. The proof is extra
    #[arg(long, value_name = "TRIALS|TIME", default_value = "30m", value_parser = budget)]
    pub budget: Budget,
    /// Who is to apply the repair, which decides what it may change
    #[arg(long = "for", value_name = "WHO", default_value = "server")]
    pub reach: Reach,
    /// A model that also rewrites descriptions, after reading the failures
    #[arg(long, value_name = "MODEL")]
    writer: Option<ModelName>,
    /// Decides which cases stay unseen
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Show the winner and stop, so that the unseen cases stay unseen. Nothing is written
    #[arg(long)]
    search_only: bool,
    /// Also take replies from RUN. May be repeated
    #[arg(long, value_name = "RUN")]
    pub reuse: Vec<PathBuf>,
    #[command(flatten)]
    pub models: ModelArgs,
}

fn budget(text: &str) -> Result<Budget, String> {
    match text.parse() {
        Ok(0) => Err("a budget must be above 0".to_owned()),
        Ok(trials) => Ok(Budget::Trials(trials)),
        Err(_) => text::duration(text).map(Budget::Time),
    }
}

impl Args {
    /// `None` under `--search-only`.
    pub fn out(&self) -> Option<OutFile> {
        self.out.as_ref().filter(|_| !self.search_only).map(|path| OutFile::new(path, self.force))
    }

    pub fn check(&self, scenario: &Scenario) -> Result<()> {
        let Some(out) = self.out() else { return Ok(()) };
        let inputs = scenario.files().chain(self.reuse.iter().map(PathBuf::as_path));
        output::keep_inputs(Some(&out.path), inputs)?;
        out.check()
    }

    /// The variant to start from, and a name for the new one.
    pub fn variants(&self, scenario: &Scenario) -> Result<(Variant, String)> {
        let names = || scenario.variants.iter().map(|variant| variant.name.as_str());
        let from = self.from.as_deref().or(names().next()).unwrap_or_default();
        let variant = scenario.variants.iter().find(|variant| variant.name == from);
        let variant = variant.with_context(|| {
            format!("there is no variant `{from}`; {}", text::suggest(from, names()))
        })?;
        let name = writing::new_id("improved", |new| names().any(|name| name == new));
        Ok((variant.clone(), name))
    }

    /// Names the writer, or no model. It gets a key only on a server that a model shares.
    pub fn writer(&self) -> ModelArgs {
        let models = Vec::from_iter(self.writer.clone());
        let mut writer = ModelArgs { models, options: Vec::new(), ..self.models.clone() };
        let url = |name: &ModelName| name.public_url();
        if !self.models.models.iter().any(|model| Some(url(model)) == self.writer.as_ref().map(url))
        {
            writer.api_key_env.clear();
        }
        writer
    }
}
