//! Models: one trait, [`Model`], and a backend for each kind of [`ModelName`].
//! Start from [`connect`].

#[cfg(feature = "builtin")]
mod builtin;
mod chat;
mod interface;
mod name;
mod ollama;
mod openai;
mod options;
mod post;
mod refusal;
pub mod schema;

use anyhow::Result;

pub use chat::*;
pub use interface::*;
pub use name::ModelName;
pub use ollama::{as_ollama_reads, tool_callers};

/// What [`connect`] may do on the way.
pub struct Access<'a> {
    /// Fetch a model that Ollama lacks.
    pub pull: bool,
    /// The bearer token for the model's server.
    pub key: Option<String>,
    pub download: Download<'a>,
    pub warn: &'a (dyn Fn(&str) + Sync),
}

/// Checks that the model is there and can call tools, without loading it.
pub async fn connect(
    name: &ModelName,
    tuning: &Tuning,
    access: &Access<'_>,
) -> Result<Box<dyn Model>> {
    let model = connect_for_words(name, tuning, access).await?;
    anyhow::ensure!(
        model.calls_tools(),
        "model `{}` does not support tools; `callgauge run` with no -m lists those that do",
        name.short()
    );
    Ok(model)
}

/// [`connect`], for a model that is shown no tools and so need not support them.
pub async fn connect_for_words(
    name: &ModelName,
    tuning: &Tuning,
    access: &Access<'_>,
) -> Result<Box<dyn Model>> {
    match name {
        ModelName::Ollama { name, url } => ollama::connect(name, url.clone(), tuning, access).await,
        ModelName::OpenAi { name, url } => openai::connect(name, url, tuning, access).await,
        #[cfg(feature = "builtin")]
        ModelName::Builtin => builtin::connect(tuning, access.download).await,
        #[cfg(not(feature = "builtin"))]
        ModelName::Builtin => anyhow::bail!(
            "this callgauge was built without `builtin`; build it without --no-default-features"
        ),
    }
}
