//! How to reach one server, with its variables already expanded.

use std::path::PathBuf;
use std::time::Duration;

use reqwest::Url;
use reqwest::header::HeaderMap;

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
}

#[derive(Clone)]
pub enum Launch {
    Bundled { set: String, live: bool },
    Command { program: String, args: Vec<String> },
    Http { url: Url, headers: HeaderMap },
}
