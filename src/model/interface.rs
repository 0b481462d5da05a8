//! The [`Model`] trait, and what a backend says about itself.

use std::time::Duration;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Reply, Request, ToolSpec};

#[async_trait]
pub trait Model: Send + Sync {
    fn info(&self) -> &ModelInfo;

    /// False where the backend says that it cannot.
    fn calls_tools(&self) -> bool {
        true
    }

    /// Brings the model into memory, so that no trial pays for it. Returns how long that took,
    /// or `None` where the backend does not load on demand.
    async fn load(&self) -> Result<Option<Duration>, ModelError>;

    /// The bytes that the loaded model takes, where the backend tells.
    async fn memory(&self) -> Option<u64> {
        None
    }

    async fn chat(&self, request: Request<'_>) -> Result<Reply, ModelError>;

    /// The prompt that `request` becomes, as far as the backend tells.
    async fn render(&self, request: Request<'_>) -> Result<Rendered, ModelError>;

    /// What happens to a tool's schema on its way to the model.
    fn schema_changes(&self, _tool: &ToolSpec) -> Vec<SchemaChange> {
        Vec::new()
    }

    /// Asks the backend whether the name still stands for the model of [`Model::info`].
    async fn identity(&self) -> Identity {
        Identity::Same
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Identity {
    Same,
    /// The backend did not answer.
    Unknown,
    /// With what differs.
    Changed(String),
}

/// A setting that would not be in force. It is the user's to mend.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadSetting(pub String);

/// What holds for every request to one model.
#[derive(Clone, Debug)]
pub struct Tuning {
    pub temperature: f64,
    /// In tokens; `None` is [`DEFAULT_CONTEXT`], or the model's whole context if that is smaller.
    pub context: Option<u32>,
    /// From `--option`.
    pub options: Map<String, Value>,
    /// For one reply.
    pub timeout: Duration,
}

impl Default for Tuning {
    fn default() -> Self {
        let timeout = Duration::from_secs(600);
        Self { temperature: 0.0, context: None, options: Map::new(), timeout }
    }
}

pub const DEFAULT_CONTEXT: u32 = 8192;

/// Follows a download.
pub type Download<'a> = &'a (dyn Fn(DownloadStep<'_>) + Sync);

pub struct DownloadStep<'a> {
    pub what: &'a str,
    pub done_bytes: u64,
    pub total_bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Backend {
    Ollama,
    Openai,
    Builtin,
}

/// Which model answered, exactly. Stored in run files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelInfo {
    /// What trials and tables call it: `name`, or `name@url` where one run has a name twice.
    pub label: String,
    /// Without `:latest`.
    pub name: String,
    /// Without credentials.
    pub url: Option<String>,
    pub backend: Backend,
    /// Such as `Ollama 0.24.0`.
    pub backend_version: String,
    pub digest: Option<String>,
    /// The folder or repository that the backend loaded, where it tells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    pub size_bytes: Option<u64>,
    pub quantization: Option<String>,
    /// In tokens, where known.
    pub context: Option<u32>,
    /// Whether the model can think, where known.
    pub thinks: Option<bool>,
    /// The sampling options in force. One that is null was left to the backend.
    pub options: Map<String, Value>,
}

impl ModelInfo {
    /// Whether the backend's word identifies the weights. llama-server's digest is our hash of
    /// their path and shape, which a fine-tune saved in the same place shares.
    pub fn has_true_digest(&self) -> bool {
        self.digest.is_some() && self.backend != Backend::Openai
    }

    /// By all that the backend tells of the weights and of itself.
    pub fn compare(&self, now: &Self) -> Identity {
        let facts = |info: &Self| {
            [
                ("digest", info.digest.clone()),
                ("source", info.source.clone()),
                ("quantization", info.quantization.clone()),
                ("backend", Some(info.backend_version.clone())),
                ("context", info.context.map(|tokens| tokens.to_string())),
            ]
        };
        let changed =
            facts(self).into_iter().zip(facts(now)).find_map(|((what, old), (_, new))| {
                let (old, new) = old.zip(new).filter(|(old, new)| old != new)?;
                Some(format!("its {what} was {old}, and is now {new}"))
            });
        changed.map_or(Identity::Same, Identity::Changed)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Rendered {
    pub prompt: Option<String>,
    pub tokens: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchemaChange {
    /// A dotted path such as `filter.city`; empty for the schema's root.
    pub parameter: String,
    pub kind: ChangeKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    /// The backend discards this keyword.
    Dropped(String),
    /// callgauge sends an equivalent that the backend accepts; the text says which.
    Rewritten(String),
}

/// Why there is no reply. None of these is the model's doing.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ModelError {
    #[error(
        "the conversation does not fit the context; raise --context, or the server's own limit"
    )]
    Overflow,
    #[error("no reply within {}; raise --timeout", humantime::format_duration(*.0))]
    Timeout(Duration),
    /// The backend cannot be reached, or keeps failing.
    #[error("{0}")]
    Unavailable(String),
    /// The backend will not take this request; others may still work.
    #[error("{0}")]
    Refused(String),
}
