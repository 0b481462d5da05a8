//! `callgauge export`: a variant for an application, or the entry that starts the proxy.

use std::path::{PathBuf, absolute};
use std::time::Duration;

use serde_json::{Value, json};

use super::interrupt::Interrupt;
use super::sets::SetArgs;
use super::status::Status;
use super::{Exit, Outcome, output, variant};
use crate::proxy;
use crate::scenario::{Scenario, ServerEntry};
use crate::tools::Launch;

/// Print a variant's tools and messages for an application, or a client's entry for the proxy
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  callgauge export better.yaml --variant improved --root ~/repo
  callgauge export better.yaml --variant improved --root ~/repo --format mcp-json")]
pub struct Args {
    /// A YAML file or a bundled name. Its servers are started, and no tool is called
    scenario: PathBuf,
    /// The variant [default: the only one]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// The real folder, where the scenario has a fixture
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    #[arg(long, value_name = "FORMAT", default_value = "openai")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// `tools` and `messages` in OpenAI's shape, and the `fixed` arguments
    Openai,
    /// An .mcp.json that starts `callgauge serve --scenario`
    McpJson,
}

pub async fn run(args: Args) -> Outcome {
    let sets = SetArgs::for_listing(args.root.clone());
    let loaded = variant::load(&args.scenario, args.variant.as_deref(), &sets)?;
    let work = async {
        let open = variant::open(loaded, Status::new(None), Duration::from_secs(600)).await?;
        open.close().await;
        let exported = if args.format == Format::McpJson {
            if open.scenario.servers.is_empty() {
                let why = "the scenario has only mocks, which the proxy does not serve; use --format openai";
                return Err(anyhow::anyhow!(why).into());
            }
            entry(&args, &open.scenario)?
        } else {
            proxy::export(&open)?
        };
        output::emit(None, |out| Ok(writeln!(out, "{exported:#}")?))?;
        Ok(Exit::Done)
    };
    Interrupt::catch()?.or_exit(work).await
}

fn entry(args: &Args, scenario: &Scenario) -> anyhow::Result<Value> {
    let file = scenario.place.source.path.as_deref().map_or(Ok(args.scenario.clone()), absolute)?;
    let mut words = Vec::from(
        ["serve", "--scenario", &file.to_string_lossy(), "--variant", &scenario.variants[0].name]
            .map(str::to_owned),
    );
    if let Some(root) = &args.root {
        words.extend(["--root".to_owned(), absolute(root)?.to_string_lossy().into_owned()]);
    }
    let needs_a_flag = |entry: &ServerEntry| matches!(&entry.config.launch, Launch::Bundled(it) if it.allow_write || it.allow_shell);
    if scenario.servers.iter().any(needs_a_flag) {
        output::warn(
            "its tools write to the folder, so the proxy starts only once you add --allow-write or --allow-shell",
        );
    }
    let command = std::env::current_exe()?;
    Ok(
        json!({"mcpServers": {&scenario.name: {"command": command.to_string_lossy(), "args": words}}}),
    )
}
