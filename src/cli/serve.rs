//! `callgauge serve`: the bundled MCP server, or the proxy for a scenario's, on stdin and stdout, or over HTTP.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::PossibleValuesParser;

use super::interrupt::Interrupt;
use super::sets::SetArgs;
use super::setup::ModelArgs;
use super::status::Status;
use super::{Exit, Outcome, listen, output, variant};
use crate::proxy::{Notifications, Proxy};
use crate::server::http::Served;
use crate::server::{self, SETS};

/// Serve the bundled tools, or a scenario's as a variant shows them, to any MCP client
#[derive(clap::Args)]
pub struct Args {
    /// The tool sets to serve
    #[arg(value_name = "SET", default_value = SETS[0])]
    #[arg(value_parser = PossibleValuesParser::new(SETS))]
    sets: Vec<String>,

    /// Stand in front of this scenario's servers, on their real data, and show a variant's tools
    #[arg(long, value_name = "FILE", conflicts_with_all = ["sets", "notes", "models"])]
    scenario: Option<PathBuf>,
    /// The variant of --scenario [default: the only one]
    #[arg(long, value_name = "NAME", requires = "scenario")]
    variant: Option<String>,
    #[command(flatten)]
    tools: SetArgs,

    #[command(flatten)]
    model: ModelArgs,

    #[command(flatten)]
    listen: listen::Args,
}

pub async fn run(args: Args) -> Outcome {
    let Some(path) = &args.scenario else {
        let registry = server::build(&args.sets, &args.tools.options(&args.model)?)?;
        return serve(&args, Arc::new(registry)).await;
    };
    let loaded = variant::load(path, args.variant.as_deref(), &args.tools)?;
    let notifications = Notifications::new(Status::new(None));
    let open = variant::open(loaded, Arc::clone(&notifications) as _, args.model.timeout);
    let Some(open) = Interrupt::catch()?.or(open).await.transpose()? else {
        return Ok(Exit::Interrupted);
    };
    let proxy = Arc::new(Proxy::new(open, notifications).await?);
    let outcome = serve(&args, Arc::clone(&proxy)).await;
    proxy.open.close().await;
    outcome
}

async fn serve(args: &Args, tools: Arc<impl Served>) -> Outcome {
    if let Some(address) = args.listen.http {
        return args.listen.serve(address, tools).await;
    }
    if std::io::stdin().is_terminal() {
        output::note("Waiting for an MCP client's messages on stdin. Ctrl-D stops.");
    }
    Interrupt::catch()?.or(server::stdio::serve(tools)).await.transpose()?;
    Ok(Exit::Done)
}
