//! OpenAI-compatible servers: llama-server, vLLM and LM Studio. Start from [`connect`].

mod wire;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use async_trait::async_trait;
use reqwest::{StatusCode, Url};
use serde_json::{Map, Value, json};

use super::name::{public, short};
use super::post::{failure, headers, look_up, lost, message, retrying, split_thinking, unreadable};
use super::{Access, Backend, Model, ModelError, ModelInfo, Rendered, Reply, Request, Tuning};
use crate::{hash, http, text};
use wire::Server;

struct OpenAi {
    api: Api,
    server: Server,
    id: String,
    /// Some servers repeat a wrong key in their error.
    key: Option<String>,
    timeout: Duration,
    info: ModelInfo,
}

struct Api {
    http: reqwest::Client,
    url: Url,
}

impl Api {
    /// An answer that only some servers give; null where this one does not.
    async fn extra(&self, path: &str, body: Option<&Value>) -> Value {
        let Ok(url) = self.url.join(path) else { return Value::Null };
        match look_up(&self.http, url, body).await {
            Ok((StatusCode::OK, answer)) => answer,
            _ => Value::Null,
        }
    }

    async fn find(&self, name: &str) -> Result<Value> {
        let at = public(&self.url);
        let list = look_up(&self.http, self.url.join("models")?, None).await;
        let (status, list) = list.map_err(|why| {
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
        let ids = || models.iter().map(|model| model["id"].as_str().unwrap_or_default());
        // llama-server answers to any name, so a wrong one would put a false label on the results.
        match ids().position(|id| short(id) == short(name)) {
            Some(at) => Ok(models[at].clone()),
            None => bail!("{at} does not serve `{name}`; {}", text::suggest(name, ids())),
        }
    }
}

pub async fn connect(
    name: &str,
    url: &Url,
    tuning: &Tuning,
    access: &Access<'_>,
) -> Result<Box<dyn Model>> {
    let headers = headers(access.key.as_deref())?;
    let api = Api { http: http::client(url).default_headers(headers).build()?, url: url.clone() };
    let model = api.find(name).await?;
    let server = Server::of(model["owned_by"].as_str().unwrap_or_default());
    let (title, about) = match server {
        Server::Llama => ("llama-server", api.extra("../props", None).await),
        Server::Vllm => ("vLLM", api.extra("../version", None).await),
        Server::Ollama => ("Ollama /v1", api.extra("../api/version", None).await),
        Server::LmStudio => ("LM Studio", Value::Null),
        Server::Unknown => ("OpenAI-compatible", Value::Null),
    };
    let version = about["build_info"].as_str().or(about["version"].as_str()).unwrap_or_default();
    if server == Server::Ollama {
        (access.warn)(
            "through /v1, Ollama cuts overlong conversations and applies its own repeat penalty \
             without a word; leave /v1 off the URL for exact results",
        );
    }
    if tuning.context.is_some() {
        (access.warn)(&format!(
            "--context cannot be sent to {}; set it on the server",
            public(url)
        ));
    }
    // llama-server gives no digest, but these change with the file or the template.
    let fingerprint = (&model["meta"], &about["model_path"], &about["chat_template"]);
    let context =
        about["default_generation_settings"]["n_ctx"].as_u64().or(model["max_model_len"].as_u64());
    let mut options = Map::from_iter([("temperature".to_owned(), json!(tuning.temperature))]);
    options.extend(tuning.options.clone());
    options.sort_keys();
    let info = ModelInfo {
        label: short(name).to_owned(),
        name: short(name).to_owned(),
        url: Some(public(url)),
        backend: Backend::Openai,
        backend_version: format!("{title} {version}").trim().to_owned(),
        digest: model["meta"].is_object().then(|| hash::hex(&fingerprint)),
        size_bytes: model["meta"]["size"].as_u64(),
        quantization: None,
        context: context.and_then(|tokens| u32::try_from(tokens).ok()),
        thinks: None,
        options,
    };
    let id = model["id"].as_str().unwrap_or(name).to_owned();
    Ok(Box::new(OpenAi { api, server, id, key: access.key.clone(), timeout: tuning.timeout, info }))
}

impl OpenAi {
    async fn attempt(&self, body: &Value) -> Result<Reply, ModelError> {
        let post = self.api.http.post(format!("{}chat/completions", self.api.url)).json(body);
        let started = Instant::now();
        let response = post.send().await.map_err(lost)?;
        let (status, body) = (response.status(), response.bytes().await.map_err(lost)?);
        let latency = started.elapsed();
        if !status.is_success() {
            let mut message = message(&body);
            if let Some(key) = &self.key {
                message = message.replace(key, "[redacted]");
            }
            return refusal(status, message).map(|why| Reply {
                unparsed: Some(why),
                latency,
                ..Reply::default()
            });
        }
        let reply = serde_json::from_slice(&body).ok().and_then(wire::Completion::into_reply);
        Ok(Reply { latency, ..reply.ok_or_else(|| unreadable(&body))? })
    }
}

/// `Ok` where it was the model's own call that the server could not parse.
fn refusal(status: StatusCode, message: String) -> Result<String, ModelError> {
    let lower = message.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| lower.contains(word));
    if status.is_server_error()
        && has(&["failed to parse input", "failed to parse tool call", "error parsing tool call"])
    {
        Ok(message)
    } else if has(&["context size", "context length", "context window"]) {
        Err(ModelError::Overflow)
    } else if has(&["schema", "grammar", "pattern"]) {
        Err(ModelError::Refused(format!("the backend cannot use a tool's schema: {message}")))
    } else {
        Err(failure(status, &message))
    }
}

#[async_trait]
impl Model for OpenAi {
    fn info(&self) -> &ModelInfo {
        &self.info
    }

    async fn load(&self) -> Result<Option<Duration>, ModelError> {
        if !matches!(self.server, Server::LmStudio | Server::Ollama) {
            return Ok(None);
        }
        // These two load a model on its first request.
        let body = json!({"model": self.id, "max_tokens": 1, "messages": [{"role": "user", "content": "Hello"}]});
        Ok(Some(retrying(self.timeout, || self.attempt(&body)).await?.latency))
    }

    async fn chat(&self, request: Request<'_>) -> Result<Reply, ModelError> {
        let body = wire::request(self.server, &self.id, &self.info.options, &request);
        let mut reply = retrying(self.timeout, || self.attempt(&body)).await?;
        if reply.ran_out_of(self.info.context, request.max_tokens) {
            return Err(ModelError::Overflow);
        }
        split_thinking(&mut reply);
        Ok(reply)
    }

    async fn render(&self, request: Request<'_>) -> Result<Rendered, ModelError> {
        let request = Request { max_tokens: 1, ..request };
        let mut prompt = None;
        if self.server == Server::Llama {
            let body = wire::request(self.server, &self.id, &self.info.options, &request);
            prompt = self.api.extra("../apply-template", Some(&body)).await["prompt"]
                .as_str()
                .map(str::to_owned);
        }
        Ok(Rendered { prompt, tokens: self.chat(request).await?.prompt_tokens })
    }
}
