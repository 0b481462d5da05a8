//! How to reach one server, with its variables already expanded.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use reqwest::Url;
use reqwest::header::HeaderMap;

use super::child::Surroundings;
use super::fixture::{PLACEHOLDER, VARIABLE};
use super::{Bundle, Command};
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
    pub reset: Option<Command>,
    /// In place of `reset`, for tools of this process.
    pub on_reset: Option<Arc<dyn Fn() + Send + Sync>>,
    /// Its entry names the fixture, so restoring that undoes its writes.
    pub uses_fixture: bool,
    /// In a task, whatever a model calls on it runs.
    pub disposable: bool,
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
    /// With a folder in the place of the fixture's name.
    pub fn in_fixture(&self, folder: &Path) -> Self {
        let (mut config, path) = (self.clone(), folder.to_string_lossy());
        let fill = |text: &mut String| *text = text.replace(PLACEHOLDER, &path);
        match &mut config.launch {
            Launch::Command { program, args } => args.iter_mut().chain([program]).for_each(fill),
            Launch::Bundled(bundle) => bundle.root = bundle.root.as_ref().map(|it| folder.join(it)),
            Launch::Http { .. } | Launch::InMemory(_) => {}
        }
        config.env.iter_mut().for_each(|(_, value)| fill(value));
        if !matches!(config.launch, Launch::Bundled(_)) {
            config.env.push((VARIABLE.to_owned(), path.to_string()));
        }
        if let Ok(inside) = self.folder.strip_prefix(PLACEHOLDER) {
            config.folder = folder.join(inside);
        }
        config.reset = self.reset.as_ref().map(|reset| reset.in_fixture(folder));
        config
    }

    pub(super) fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { folder: &self.folder, env: &self.env, unset: &self.unset }
    }

    pub fn can_reset(&self) -> bool {
        self.reset.is_some() || self.on_reset.is_some() || self.uses_fixture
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
            uses_fixture: false,
            disposable: false,
            read_only: Vec::new(),
            include_tools: None,
            exclude_tools: Vec::new(),
            timeout: None,
            keeps_names: false,
        }
    }
}
