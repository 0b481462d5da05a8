//! `callgauge check`.

use super::Outcome;

#[derive(clap::Args)]
pub struct Args {}

pub async fn run(_args: Args) -> Outcome {
    Err(anyhow::anyhow!("not built yet").into())
}
