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
    /// A program and its arguments.
    pub reset: Option<Vec<String>>,
    /// The variables that a shell command in `reset` names.
    pub reset_env: Vec<(String, String)>,
    /// Tools that are read-only though the server does not say so.
    pub read_only: Vec<String>,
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
        self.reset.is_some() || self.starts_afresh()
    }

    pub fn in_memory(name: &str, tools: Registry) -> Self {
        Self {
            name: name.to_owned(),
            launch: Launch::InMemory(Arc::new(tools)),
            folder: ".".into(),
            env: Vec::new(),
            reset: None,
            reset_env: Vec::new(),
            read_only: Vec::new(),
            timeout: None,
            keeps_names: false,
        }
    }
}
