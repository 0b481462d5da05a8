//! The bundled MCP server: named sets of tools, one file per tool, over a [`Registry`].
//! Start from [`build`].

mod assistant;
mod caller;
mod conference;
pub mod http;
mod registry;
pub mod schema;
mod service;
pub mod stdio;
mod web;
mod workspace;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexSet;

pub use assistant::AssistantModel;
pub use caller::Caller;
pub use registry::{Failure, Registry, Reply, Tool};
pub use workspace::key_files;

use crate::model::ModelName;
use crate::text;

/// The tool sets. The first is the default.
pub const SETS: &[&str] = &["conference", "workspace", "web", "assistant"];

/// The `_meta` key that marks an error result as none of the caller's doing.
pub const UNAVAILABLE: &str = "callgauge/unavailable";

#[derive(Clone, Default)]
pub struct Options {
    pub network: Network,
    /// A folder of Markdown to search in place of the bundled notes.
    pub notes: Option<PathBuf>,
    /// The folder of `workspace`; by default the current one.
    pub root: Option<PathBuf>,
    /// It is a scenario's copy. What was read is then forgotten, or one trial could fail the next.
    pub is_copy: bool,
    pub allow_key_files: bool,
    pub allow_write: bool,
    pub allow_shell: bool,
    pub shell_timeout: Option<Duration>,
    /// The variables that the user passed to the shell by name.
    pub shell_env: Vec<(String, OsString)>,
    /// The model of `assistant`. Other sets ignore it.
    pub model: Option<AssistantModel>,
    pub code_model: Option<ModelName>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Network {
    /// Tools answer from fixed data or not at all, and contact nothing but a model that was named.
    #[default]
    Offline,
    Live,
}

/// A server with the tools of `sets`, ready for any transport.
pub fn build(sets: &[impl AsRef<str>], options: &Options) -> Result<Registry> {
    let sets: IndexSet<&str> = sets.iter().map(AsRef::as_ref).collect();
    for (given, flags, set) in [
        (options.notes.is_some(), "--notes is", "conference"),
        (options.root.is_some(), "--root is", "workspace"),
        (
            options.allow_write || options.allow_shell,
            "--allow-write and --allow-shell are",
            "workspace",
        ),
        (options.allow_key_files, "--allow-key-files is", "workspace"),
        (options.code_model.is_some(), "--code-model is", "assistant"),
    ] {
        ensure!(!given || sets.contains(set), "{flags} for the tool set `{set}`; name it too");
    }
    let mut registry = Registry::default();
    for set in sets {
        match set {
            "conference" => conference::register(&mut registry, options)?,
            "workspace" => registry.private_if(true, |into| workspace::register(into, options))?,
            "web" => web::register(&mut registry, options.network)?,
            "assistant" => assistant::register(&mut registry, options)?,
            other => {
                bail!("no tool set `{other}`; {}", text::suggest(other, SETS.iter().copied()))
            }
        }
    }
    Ok(registry)
}

/// The values of `names` in our environment, for [`Options::shell_env`].
pub fn variables(names: &[String]) -> Result<Vec<(String, OsString)>> {
    // What was given may be a value, so it is not repeated.
    let unset = "a variable that is to be passed to the shell is not set; give only its name";
    let with_value = |name: &String| Ok((name.clone(), std::env::var_os(name).context(unset)?));
    names.iter().map(with_value).collect()
}
