//! How to reach one server, with its variables already expanded.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use reqwest::Url;
use reqwest::header::HeaderMap;

use super::Bundle;
use crate::server::Registry;

#[derive(Clone)]
pub struct ServerConfig {
    pub name: String,
    pub launch: Launch,
    /// Where the server's command and `reset` run.
    pub folder: PathBuf,
    pub env: Vec<(String, String)>,
    /// The variables that `env` sets to null, which its programs do not inherit.
    pub unset: Vec<String>,
    /// A program and its arguments.
    pub reset: Option<Vec<String>>,
    /// In place of `reset`, for tools of this process.
    pub on_reset: Option<Arc<dyn Fn() + Send + Sync>>,
    /// The variables that a shell command in `reset` names.
    pub reset_env: Vec<(String, String)>,
    /// Tools that are read-only though the server does not say so.
    pub read_only: Vec<String>,
    /// Where it is given, a model is shown only these tools.
    pub include_tools: Option<Vec<String>>,
    pub exclude_tools: Vec<String>,
    pub timeout: Option<Duration>,
    /// Its tools go without `server__` beside other servers too, and win a collision of names.
    pub keeps_names: bool,
}

#[derive(Clone)]
pub enum Launch {
    Bundled(Bundle),
    Command {
        program: String,
        args: Vec<String>,
    },
    Http {
        url: Url,
        headers: HeaderMap,
    },
    /// Tools of this process, which still speak MCP.
    InMemory(Arc<Registry>),
}

impl ServerConfig {
    /// Whether a restart undoes its writes, with no `reset`.
    pub fn starts_afresh(&self) -> bool {
        matches!(&self.launch, Launch::Bundled(bundle) if bundle.starts_afresh())
    }

    pub fn can_reset(&self) -> bool {
        self.reset.is_some() || self.on_reset.is_some() || self.starts_afresh()
    }

    pub fn in_memory(name: &str, tools: Registry) -> Self {
        Self {
            name: name.to_owned(),
            launch: Launch::InMemory(Arc::new(tools)),
            folder: ".".into(),
            env: Vec::new(),
            unset: Vec::new(),
            reset: None,
            on_reset: None,
            reset_env: Vec::new(),
            read_only: Vec::new(),
            include_tools: None,
            exclude_tools: Vec::new(),
            timeout: None,
            keeps_names: false,
        }
    }
}
