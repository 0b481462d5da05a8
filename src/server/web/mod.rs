//! The `web` tool set: search and fetch through Ollama's web API.

mod api;
mod web_fetch;
mod web_search;

use anyhow::Result;

use super::{Network, Registry};

pub fn register(registry: &mut Registry, network: Network) -> Result<()> {
    let api = api::Api::new(network)?;
    registry.private_if(matches!(api, api::Api::Live { key: Some(_), .. }), |registry| {
        web_search::register(registry, api.clone())?;
        web_fetch::register(registry, api)
    })
}
