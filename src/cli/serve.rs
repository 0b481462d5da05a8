//! `callgauge serve`: the bundled MCP server on stdin and stdout, or over HTTP.

use std::io::IsTerminal;

use clap::builder::PossibleValuesParser;

use super::interrupt::Interrupt;
use super::sets::SetArgs;
use super::setup::ModelArgs;
use super::{Exit, Outcome, listen, output};
use crate::server::{self, SETS};

/// Run the bundled MCP server over stdio or HTTP, for any MCP client
#[derive(clap::Args)]
pub struct Args {
    /// The tool sets to serve
    #[arg(value_name = "SET", default_value = SETS[0])]
    #[arg(value_parser = PossibleValuesParser::new(SETS))]
    sets: Vec<String>,

    #[command(flatten)]
    tools: SetArgs,

    #[command(flatten)]
    model: ModelArgs,

    #[command(flatten)]
    listen: listen::Args,
}

pub async fn run(args: Args) -> Outcome {
    let options = args.tools.options(&args.model)?;
    let registry = server::build(&args.sets, &options)?;
    if let Some(address) = args.listen.http {
        return args.listen.serve(address, registry).await;
    }
    if std::io::stdin().is_terminal() {
        output::note("Waiting for an MCP client's messages on stdin. Ctrl-D stops.");
    }
    Interrupt::catch()?.or(server::stdio::serve(registry)).await.transpose()?;
    Ok(Exit::Done)
}
