//! The `conference` tool set: a made-up conference's database, notes on tool calling, and weather.

mod get_weather;
mod notes;
mod query_database;
mod search_notes;
mod sql_functions;
mod wttr;

use anyhow::Result;

use super::{Options, Registry};

pub fn register(registry: &mut Registry, options: &Options) -> Result<()> {
    query_database::register(registry)?;
    let notes = options.notes.as_deref();
    registry.private_if(notes.is_some(), |registry| search_notes::register(registry, notes))?;
    get_weather::register(registry, options.network)
}
