//! Which server answers at a URL, and all that it tells of a model. Start from [`Listed`].

use anyhow::{Context, Result, anyhow, bail};
use reqwest::StatusCode;
use serde_json::Value;

use crate::model::name::{public, short};
use crate::model::post::Api;
use crate::model::{Backend, ModelInfo};
use crate::{hash, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Server {
    Llama,
    Vllm,
    LmStudio,
    Unknown,
}

impl Server {
    pub fn title(self) -> &'static str {
        match self {
            Self::Llama => "llama-server",
            Self::Vllm => "vLLM",
            Self::LmStudio => "LM Studio",
            Self::Unknown => "OpenAI-compatible",
        }
    }

    /// An option of other servers that this one ignores, and its own name for it.
    pub fn own_spelling(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::Llama | Self::LmStudio => Some(("repetition_penalty", "repeat_penalty")),
            Self::Vllm => Some(("repeat_penalty", "repetition_penalty")),
            Self::Unknown => None,
        }
    }
}

/// A model's entry in `/v1/models`.
pub struct Listed(Value);

/// Gemini lists `models/NAME`, and answers to `NAME`.
fn is_named(model: &Value, name: &str) -> bool {
    let id = short(model["id"].as_str().unwrap_or_default());
    id == short(name) || id.strip_prefix("models/") == Some(name)
}

impl Listed {
    pub fn among(models: &[Value], name: &str) -> Option<Self> {
        models.iter().find(|model| is_named(model, name)).cloned().map(Self)
    }

    pub async fn find(api: &Api, name: &str) -> Result<Self> {
        let at = public(&api.url);
        let (status, list) = (api.look_up("models", None).await).map_err(|why| {
            anyhow!("cannot reach {at} ({why}); start the server, or mend the URL")
        })?;
        if matches!(status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) {
            bail!(
                "{at} answered {status}; name the variable that holds its key with --api-key-env"
            );
        }
        let models = list["data"]
            .as_array()
            .with_context(|| format!("{at} gives no list of models ({status})"))?;
        // llama-server answers to any name, so a wrong one would put a false label on the results.
        Self::among(models, name).with_context(|| {
            let ids = models.iter().filter_map(|model| model["id"].as_str());
            format!("{at} does not serve `{name}`; {}", text::suggest(name, ids))
        })
    }

    pub fn id(&self) -> &str {
        self.0["id"].as_str().unwrap_or_default()
    }

    pub fn owner(&self) -> &str {
        self.0["owned_by"].as_str().unwrap_or_default()
    }

    pub fn server(&self) -> Server {
        match self.owner() {
            "llamacpp" => Server::Llama,
            "vllm" => Server::Vllm,
            "organization_owner" => Server::LmStudio,
            _ => Server::Unknown,
        }
    }

    /// llama-server's router starts a model on its first request.
    pub fn is_routed(&self) -> bool {
        self.server() == Server::Llama && !self.0["status"].is_null()
    }

    /// A router tells nothing of a model that it has put away.
    pub fn is_put_away(&self) -> bool {
        self.is_routed() && self.0["status"]["value"].as_str().is_some_and(|now| now != "loaded")
    }

    /// Without its options.
    pub async fn describe(&self, api: &Api, name: &str) -> ModelInfo {
        use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
        let (model, server) = (&self.0, self.server());
        let id = utf8_percent_encode(self.id(), NON_ALPHANUMERIC).to_string();
        let about = match server {
            Server::Llama if self.is_routed() => {
                api.glance(&format!("../props?model={id}"), None).await
            }
            Server::Llama => api.glance("../props", None).await,
            Server::Vllm => api.glance("../version", None).await,
            Server::LmStudio => api.glance(&format!("../api/v0/models/{id}"), None).await,
            Server::Unknown => Value::Null,
        };
        let version = about["build_info"].as_str().or(about["version"].as_str());
        // llama-server gives no digest, but these change with the file or the template.
        let fingerprint = (&model["meta"], &about["model_path"], &about["chat_template"]);
        let context = [&about["default_generation_settings"]["n_ctx"], &model["max_model_len"]]
            .into_iter()
            .find_map(|tokens| u32::try_from(tokens.as_u64()?).ok().filter(|tokens| *tokens > 0));
        ModelInfo {
            label: short(name).to_owned(),
            name: short(name).to_owned(),
            url: Some(public(&api.url)),
            backend: Backend::Openai,
            backend_version: format!("{} {}", server.title(), version.unwrap_or_default())
                .trim()
                .to_owned(),
            digest: model["meta"].is_object().then(|| hash::hex(&fingerprint)),
            source: model["root"].as_str().map(str::to_owned),
            size_bytes: model["meta"]["size"].as_u64(),
            quantization: about["quantization"].as_str().map(str::to_owned),
            context,
            thinks: None,
            options: serde_json::Map::new(),
        }
    }
}
