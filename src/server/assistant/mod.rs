//! The `assistant` tool set, with which an MCP client hands private work to a local model.

mod analyze_code_local;
mod ask_ollama;
mod models;
mod summarize_large_file;
mod task;

use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::de::DeserializeOwned;

use super::{Network, Options, Registry, Tool};
pub use models::AssistantModel;
use models::{Choice, Models};
use task::Task;

const MAX_INPUT_CHARS: usize = 2_000_000;

pub fn register(registry: &mut Registry, options: &Options) -> Result<()> {
    // A scenario can measure the choice of these tools with no model behind them.
    ensure!(
        options.model.is_some() || options.network == Network::Offline,
        "the `assistant` tools need a model; name one with -m"
    );
    let models = Arc::new(Models::new(options.model.clone(), options.code_model.clone()));
    registry.private_if(options.model.as_ref().is_some_and(AssistantModel::has_key), |registry| {
        add(registry, &models, ask_ollama::tool(), ask_ollama::task)?;
        add(registry, &models, analyze_code_local::tool(), analyze_code_local::task)?;
        add(registry, &models, summarize_large_file::tool(), summarize_large_file::task)
    })
}

fn add<A: DeserializeOwned + 'static>(
    registry: &mut Registry,
    models: &Arc<Models>,
    tool: Tool,
    task: fn(A) -> (Choice, Task),
) -> Result<()> {
    let models = Arc::clone(models);
    registry.add_with_caller(tool, move |arguments, caller| {
        let (models, (choice, task)) = (Arc::clone(&models), task(arguments));
        async move { task::perform(&task, &*models.get(choice).await?, &caller).await }
    })
}
