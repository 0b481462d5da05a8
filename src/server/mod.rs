//! The bundled MCP server: named sets of tools, one file per tool, over a [`Registry`].
//! Start from [`build`].

mod conference;
mod registry;

use std::path::PathBuf;

use anyhow::{Result, bail};

pub use registry::Registry;

use crate::text;

/// The tool sets. The first is the default.
pub const SETS: &[&str] = &["conference"];

/// The `_meta` key that marks an error result as none of the caller's doing.
pub const UNAVAILABLE: &str = "callgauge/unavailable";

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub network: Network,
    /// A folder of Markdown to search in place of the bundled notes.
    pub notes: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Network {
    /// Tools answer from fixed data and contact nothing.
    #[default]
    Offline,
    Live,
}

/// A server with the tools of `sets`, ready for any transport.
pub fn build(sets: &[impl AsRef<str>], options: &Options) -> Result<Registry> {
    let mut registry = Registry::default();
    for set in sets {
        match set.as_ref() {
            "conference" => conference::register(&mut registry, options)?,
            other => {
                bail!("no tool set `{other}`; {}", text::suggest(other, SETS.iter().copied()))
            }
        }
    }
    Ok(registry)
}
