//! An Ollama server and the models that it has: list, show and pull.

use anyhow::{Context, Result, anyhow, bail};
use futures::StreamExt;
use ollama_rs::error::OllamaError;
use reqwest::Url;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::host::{is_ollama_com, parse_host};
use crate::http;
use crate::model::name::{public, short};
use crate::model::post::{Api, headers};
use crate::model::refusal::message;
use crate::model::{Download, DownloadStep};

pub struct Library {
    /// For chat, and for lookups: ollama-rs loses the digest and the status, and reads without end.
    pub api: Api,
    client: ollama_rs::Ollama,
}

#[derive(Deserialize)]
pub struct Installed {
    pub name: String,
    pub digest: Option<String>,
    pub size: Option<u64>,
    #[serde(default)]
    pub details: Value,
}

impl Installed {
    pub fn is_named(&self, name: &str) -> bool {
        short(&self.name).eq_ignore_ascii_case(short(name))
    }
}

impl Library {
    /// Without a URL, the server at `OLLAMA_HOST`.
    pub fn at(url: Option<Url>, key: Option<&str>) -> Result<Self> {
        let url = match url {
            Some(url) => url,
            None => parse_host(&std::env::var("OLLAMA_HOST").unwrap_or_default())
                .map_err(|error| anyhow!("cannot use OLLAMA_HOST: {error}"))?,
        };
        let hosted = std::env::var("OLLAMA_API_KEY").ok().filter(|_| is_ollama_com(&url));
        let key = key.or(hosted.as_deref());
        let mut older = ollama_http::Client::builder()
            .default_headers(headers(key)?)
            .connect_timeout(http::CONNECT_TIMEOUT)
            .redirect(ollama_http::redirect::Policy::none())
            .tls_built_in_native_certs(url.scheme() == "https");
        if http::is_loopback(&url) {
            older = older.no_proxy();
        }
        let client =
            ollama_rs::Ollama::builder().url(url.clone()).reqwest_client(older.build()?).build();
        Ok(Self { api: Api::new(url, key)?, client })
    }

    async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        let at = public(&self.api.url);
        let answer = self.api.look_up(path, None).await;
        let (status, answer) = answer.map_err(|why| {
            anyhow!(
                "cannot reach Ollama at {at} ({why}).\nStart it with `ollama serve`, set \
                 OLLAMA_HOST, or use `-m builtin`, which needs no server"
            )
        })?;
        serde_json::from_value(answer).ok().filter(|_| status.is_success()).with_context(|| {
            format!(
                "{at} does not answer as Ollama does ({status} for /{path}); the URL of an \
                 OpenAI-compatible server ends in /v1"
            )
        })
    }

    pub async fn version(&self) -> String {
        let answer: Value = self.get("api/version").await.unwrap_or_default();
        answer["version"].as_str().unwrap_or("unknown").to_owned()
    }

    pub async fn installed(&self) -> Result<Vec<Installed>> {
        #[derive(Deserialize)]
        struct Tags {
            models: Option<Vec<Installed>>,
        }
        Ok(self.get::<Tags>("api/tags").await?.models.unwrap_or_default())
    }

    /// The model's entry, pulling it first if that is allowed and needed.
    pub async fn find(&self, name: &str, pull: Option<Download<'_>>) -> Result<Installed> {
        let is_it = |model: &Installed| model.is_named(name);
        let mut models = self.installed().await?;
        if let Some(download) = pull.filter(|_| !models.iter().any(is_it)) {
            self.pull(name, download).await.with_context(|| format!("cannot pull {name}"))?;
            models = self.installed().await?;
        }
        if let Some(at) = models.iter().position(is_it) {
            return Ok(models.swap_remove(at));
        }
        let near = crate::text::nearest(name, models.iter().map(|model| model.name.as_str()));
        let hint = near.map(|near| format!(" (`{near}` is)")).unwrap_or_default();
        bail!("model `{name}` is not installed{hint}; run `ollama pull {name}` or pass --pull")
    }

    async fn pull(&self, name: &str, download: Download<'_>) -> Result<()> {
        let mut steps =
            self.client.pull_model_stream(name.to_owned(), false).await.map_err(explain)?;
        while let Some(step) = steps.next().await {
            let step = step.map_err(explain)?;
            if let Some(total_bytes) = step.total {
                download(DownloadStep {
                    what: name,
                    done_bytes: step.completed.unwrap_or(0),
                    total_bytes,
                });
            }
        }
        Ok(())
    }

    pub async fn show(&self, name: &str) -> Result<ollama_rs::models::ModelInfo> {
        let shown = match self.api.look_up("api/show", Some(&json!({"model": name}))).await {
            Ok((status, shown)) if status.is_success() => {
                serde_json::from_value(shown).map_err(Into::into)
            }
            Ok((_, error)) => Err(anyhow!(message(&error.to_string()))),
            Err(why) => Err(anyhow!(why)),
        };
        shown.with_context(|| format!("Ollama cannot describe {name}"))
    }
}

fn explain(error: OllamaError) -> anyhow::Error {
    anyhow!(match error {
        OllamaError::Other(body) => message(&body),
        OllamaError::InternalError(error) => error.message,
        other => http::cause(&other),
    })
}

/// The installed models that can call tools.
pub async fn tool_callers() -> Result<Vec<String>> {
    let library = Library::at(None, None)?;
    let mut names = Vec::new();
    for Installed { name, .. } in library.installed().await? {
        if library
            .show(&name)
            .await
            .is_ok_and(|shown| shown.capabilities.iter().any(|c| c == "tools"))
        {
            names.push(name);
        }
    }
    Ok(names)
}
