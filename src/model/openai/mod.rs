//! OpenAI-compatible servers: llama-server, vLLM, LM Studio and hosts. Start from [`connect`].

mod dialect;
mod server;
mod wire;

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use async_trait::async_trait;
use parking_lot::Mutex;
use reqwest::Url;
use serde_json::{Map, Value, json};

use super::name::public;
use super::post::{Api, LOAD_TIMEOUT};
use super::refusal::Refusal;
use super::{
    Access, BadSetting, Identity, Message, Model, ModelError, ModelInfo, Rendered, Reply, Request,
    Role, Think, ToolSpec, Tuning, ollama, options,
};
use dialect::Dialect;
use server::{Listed, Server};

struct OpenAi {
    api: Api,
    listed: Listed,
    /// Replaced whenever the server takes a request only after a change.
    dialect: Mutex<Dialect>,
    timeout: Duration,
    /// What [`connect`] waited for the model.
    loading: Duration,
    info: ModelInfo,
}

pub async fn connect(
    name: &str,
    url: &Url,
    tuning: &Tuning,
    access: &Access<'_>,
) -> Result<Box<dyn Model>> {
    let api = Api::new(url.clone(), access.key.as_deref())?;
    let listed = Listed::find(&api, name).await?;
    let (server, at) = (listed.server(), public(url));
    // Through /v1, Ollama cuts overlong conversations without a word. It gives a model's
    // namespace as its owner.
    let namespace = listed.id().rsplit('/').nth(1).unwrap_or("library");
    if server == Server::Unknown && listed.owner() == namespace {
        if api.glance("../api/version", None).await["version"].is_string() {
            return ollama::connect(name, Some(url.join("..")?), tuning, access).await;
        } else if namespace == "library" {
            bail!(
                "{at} is Ollama's, which cuts long prompts in silence there; let /api through too"
            );
        }
    }
    options::check(&tuning.options, &at, None)?;
    if let Some((other, own)) =
        server.own_spelling().filter(|(other, _)| tuning.options.contains_key(*other))
    {
        bail!(BadSetting(format!("{} would ignore --option {other}; write {own}", server.title())));
    }

    let mut options = Map::from_iter([("temperature".to_owned(), json!(tuning.temperature))]);
    options.extend(tuning.options.clone());
    let mut model = OpenAi {
        dialect: Mutex::new(Dialect::new(server, listed.id(), options.clone())),
        timeout: tuning.timeout,
        loading: Duration::ZERO,
        info: listed.describe(&api, name).await,
        api,
        listed,
    };
    // What a run records must be known first: a router's model, and the settings that a host
    // refuses. Any other failure is left for the trials to report.
    if model.listed.is_routed() {
        model.loading = model.greet(LOAD_TIMEOUT).await?;
        model.listed = Listed::find(&model.api, name).await?;
        model.info = model.listed.describe(&model.api, name).await;
    } else if matches!(server, Server::Vllm | Server::Unknown) {
        let _reported_by_trials = model.greet(tuning.timeout).await;
    }
    model.info.options = model.dialect.get_mut().settle();
    for key in
        model.info.options.keys().filter(|key| options.get(*key) != model.info.options.get(*key))
    {
        (access.warn)(&format!("{at} refuses `{key}`; the run goes without it, and records that"));
    }
    if tuning.context.is_some() && tuning.context != model.info.context {
        let has = model.info.context.map(|tokens| format!(" ({tokens} tokens now)"));
        bail!(BadSetting(format!(
            "--context cannot be sent to {at}; leave it out, and set the context on the server{}",
            has.unwrap_or_default()
        )));
    }
    Ok(Box::new(model))
}

impl OpenAi {
    fn dialect(&self) -> Dialect {
        self.dialect.lock().clone()
    }

    /// A short request with every field that a trial's has. Returns how long it took.
    async fn greet(&self, timeout: Duration) -> Result<Duration, ModelError> {
        let parameters = json!({"type": "object", "properties": {}});
        let request = Request {
            messages: &[Message::new(Role::User, "Hello")],
            tools: &[ToolSpec { name: "wait".into(), description: "Waits.".into(), parameters }],
            think: Think::Off,
            seed: 0,
            // A host's reasoning model may answer 400 to a cap that it reaches.
            max_tokens: if self.listed.server() == Server::Unknown { 512 } else { 1 },
            stream: None,
        };
        let started = Instant::now();
        self.api.chat(request, None, timeout, |request, _| self.attempt(request)).await?;
        Ok(started.elapsed())
    }

    /// Leaves out what a refusal names, and asks again. A change is kept only if it helps, as
    /// the refusal may have meant a tool's parameter of the same name.
    async fn attempt(&self, request: Request<'_>) -> Result<Reply, Refusal> {
        let (mut dialect, mut is_changed) = (self.dialect(), false);
        loop {
            let body = dialect.body(&request);
            let started = Instant::now();
            match self.api.post("chat/completions", &body).await {
                Ok(answer) => {
                    let text = answer.text().await?;
                    let mut reply = Reply { latency: started.elapsed(), ..wire::reply(&text)? };
                    dialect.restore_names(&mut reply, request.tools);
                    if is_changed {
                        *self.dialect.lock() = dialect;
                    }
                    return Ok(reply);
                }
                Err(refusal) => dialect.give_way(refusal, &request, &body)?,
            }
            is_changed = true;
        }
    }
}

#[async_trait]
impl Model for OpenAi {
    fn info(&self) -> &ModelInfo {
        &self.info
    }

    async fn load(&self) -> Result<Option<Duration>, ModelError> {
        if self.listed.server() != Server::LmStudio && !self.listed.is_routed() {
            return Ok(None);
        }
        Ok(Some(self.greet(LOAD_TIMEOUT).await?.max(self.loading)))
    }

    async fn chat(&self, request: Request<'_>) -> Result<Reply, ModelError> {
        let attempt = |request, _| self.attempt(request);
        self.api.chat(request, self.info.context, self.timeout, attempt).await
    }

    async fn render(&self, request: Request<'_>) -> Result<Rendered, ModelError> {
        let request = Request { max_tokens: 1, ..request };
        let mut rendered = Value::Null;
        if self.listed.server() == Server::Llama {
            rendered =
                self.api.glance("../apply-template", Some(&self.dialect().body(&request))).await;
        }
        let prompt = rendered["prompt"].as_str().map(str::to_owned);
        Ok(Rendered { prompt, tokens: self.chat(request).await?.prompt_tokens })
    }

    async fn identity(&self) -> Identity {
        let list = self.api.glance("models", None).await;
        let Some(models) = list["data"].as_array() else { return Identity::Unknown };
        match Listed::among(models, &self.info.name) {
            None => Identity::Changed("the server no longer lists it".to_owned()),
            Some(listed) if listed.is_put_away() => Identity::Unknown,
            Some(listed) => {
                let now = listed.describe(&self.api, &self.info.name).await;
                // A version is missing where the second lookup failed.
                let is_blank = |info: &ModelInfo| info.backend_version == listed.server().title();
                if is_blank(&now) != is_blank(&self.info) {
                    return Identity::Unknown;
                }
                self.info.compare(&now)
            }
        }
    }
}
