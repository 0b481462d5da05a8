//! The Ollama backend. Start from [`connect`].

mod dropped;
mod host;
mod library;
mod wire;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use async_trait::async_trait;
use reqwest::Url;
use serde_json::{Map, Value, json};

use super::name::{public, short};
use super::post::{Api, LOAD_TIMEOUT};
use super::refusal::Refusal;
use super::{
    Access, Backend, DEFAULT_CONTEXT, Identity, Model, ModelError, ModelInfo, Rendered, Reply,
    Request, SchemaChange, ToolSpec, Tuning, options, schema,
};
use crate::json_text;
pub use dropped::as_ollama_reads;
pub use host::parse_host;
pub use library::tool_callers;
use library::{Installed, Library};

/// Ollama ignores any other option without a word. A later version may know more.
const OPTIONS_ARE_KNOWN_BEFORE: [u32; 2] = [0, 34];
const OPTIONS: &[&str] = &[
    "temperature",
    "seed",
    "draft_num_predict",
    "top_k",
    "top_p",
    "min_p",
    "typical_p",
    "repeat_last_n",
    "repeat_penalty",
    "presence_penalty",
    "frequency_penalty",
    "stop",
    "num_keep",
    "num_batch",
    "num_gpu",
    "main_gpu",
    "use_mmap",
    "num_thread",
];
/// Before this version, a call that breaks the parser can leave later requests hanging.
const SURVIVES_BROKEN_CALLS: [u32; 3] = [0, 32, 15];

struct Ollama {
    api: Api,
    name: String,
    /// What every request carries. The model's own parameters apply beneath them.
    options: Map<String, Value>,
    timeout: Duration,
    hangs_after_broken_call: bool,
    /// Since 0.30, a model on its GGUF's own template refuses `logprobs` beside tools.
    gives_logprobs: AtomicBool,
    gemma4: bool,
    calls_tools: bool,
    info: ModelInfo,
}

pub async fn connect(
    name: &str,
    url: Option<Url>,
    tuning: &Tuning,
    access: &Access<'_>,
) -> Result<Box<dyn Model>> {
    let library = Library::at(url, access.key.as_deref())?;
    let installed = library.find(name, access.pull.then_some(access.download)).await?;
    let (shown, version) = tokio::join!(library.show(name), library.version());
    let shown = shown?;
    // Old versions list no capabilities at all.
    let can = |what: &str| {
        (!shown.capabilities.is_empty()).then(|| shown.capabilities.iter().any(|c| c == what))
    };
    let numbers: Vec<u32> = version.split(['.', '-']).map_while(|part| part.parse().ok()).collect();
    let only = (numbers.as_slice() < OPTIONS_ARE_KNOWN_BEFORE.as_slice()).then_some(OPTIONS);
    options::check(&tuning.options, "Ollama", only)?;

    let mut in_force = own_parameters(&shown.parameters);
    let architecture =
        shown.model_info.get("general.architecture").and_then(Value::as_str).unwrap_or_default();
    let tokens =
        |value: Option<&Value>| value.and_then(Value::as_u64).and_then(|n| u32::try_from(n).ok());
    let longest =
        tokens(shown.model_info.get(&format!("{architecture}.context_length"))).unwrap_or(u32::MAX);
    let usual = tokens(in_force.get("num_ctx")).unwrap_or(0).max(DEFAULT_CONTEXT);
    let context = tuning.context.unwrap_or(usual).min(longest);
    if tuning.context.is_some_and(|asked| asked > context) {
        (access.warn)(&format!("{name} has a context of {context} tokens at most"));
    }

    let mut options = Map::new();
    options.insert("temperature".into(), tuning.temperature.into());
    options.insert("num_ctx".into(), context.into());
    // Ollama's old default of 1.1 makes models drop arguments that repeat the prompt's words.
    if !in_force.contains_key("repeat_penalty") {
        options.insert("repeat_penalty".into(), json!(1.0));
    }
    options.extend(tuning.options.clone());
    in_force.retain(|key, _| key != "seed" && key != "num_predict");
    for (key, value) in &options {
        if !value.is_null() || !in_force.contains_key(key) {
            in_force.insert(key.clone(), value.clone());
        }
    }
    in_force.sort_keys();

    Ok(Box::new(Ollama {
        name: name.to_owned(),
        options,
        timeout: tuning.timeout,
        hangs_after_broken_call: numbers.as_slice() < SURVIVES_BROKEN_CALLS.as_slice(),
        gives_logprobs: AtomicBool::new(true),
        gemma4: architecture == "gemma4",
        calls_tools: can("tools") != Some(false),
        info: ModelInfo {
            label: short(name).to_owned(),
            name: short(name).to_owned(),
            url: Some(public(&library.api.url)),
            backend: Backend::Ollama,
            backend_version: format!("Ollama {version}"),
            digest: installed.digest,
            source: None,
            size_bytes: installed.size,
            quantization: installed.details["quantization_level"].as_str().map(str::to_owned),
            context: Some(context),
            thinks: can("thinking"),
            options: in_force,
        },
        api: library.api,
    }))
}

/// A Modelfile's parameters, from lines of `name value`; `stop` may come many times.
fn own_parameters(lines: &str) -> Map<String, Value> {
    let mut parameters = Map::new();
    for (name, value) in
        lines.lines().filter_map(|line| line.trim().split_once(char::is_whitespace))
    {
        let value = serde_json::from_str(value).unwrap_or_else(|_| Value::from(value.trim()));
        match parameters
            .entry(name)
            .or_insert_with(|| if name == "stop" { json!([]) } else { Value::Null })
        {
            Value::Array(values) => values.push(value),
            single => *single = value,
        }
    }
    parameters
}

impl Ollama {
    /// Posts a request that generates nothing.
    async fn command(&self, body: &Value) -> Result<Value, ModelError> {
        let attempt = |_| async { self.api.post("api/chat", body).await?.text().await };
        let answer = self.api.retrying(LOAD_TIMEOUT, attempt).await?;
        Ok(serde_json::from_str(&answer).unwrap_or_default())
    }

    async fn attempt(&self, request: Request<'_>, is_retry: bool) -> Result<Reply, Refusal> {
        let mut body = wire::request(&self.name, &self.options, &request);
        body.logprobs = request.tools.is_empty() || self.gives_logprobs.load(Ordering::Relaxed);
        match self.read(&body, request, is_retry).await {
            Err(refusal) if body.logprobs && refusal.names("logprobs") => {
                self.gives_logprobs.store(false, Ordering::Relaxed);
                body.logprobs = false;
                self.read(&body, request, is_retry).await
            }
            reply => reply,
        }
    }

    async fn read(
        &self,
        body: &wire::Body<'_>,
        request: Request<'_>,
        is_retry: bool,
    ) -> Result<Reply, Refusal> {
        let started = Instant::now();
        let mut answer = self.api.post("api/chat", body).await?;
        let (mut reply, mut loading, mut unread) = (Reply::default(), None, Vec::new());
        loop {
            let bytes = answer.chunk().await?;
            reply.latency = started.elapsed();
            let before = unread.len();
            unread.extend_from_slice(bytes.as_ref().map_or(&[], AsRef::as_ref));
            let line_end = || unread[before..].iter().rposition(|&byte| byte == b'\n');
            let whole = match &bytes {
                None => unread.len(),
                Some(_) if request.stream.is_none() => continue,
                Some(_) => line_end().map_or(0, |at| before + at + 1),
            };
            let text = json_text::mend(&unread[..whole]);
            for chunk in serde_json::Deserializer::from_str(&text).into_iter() {
                match chunk {
                    Ok(wire::Chunk { error: Some(error), .. }) => {
                        return Err(Refusal::within(&error));
                    }
                    Ok(chunk @ wire::Chunk { message: Some(_), .. }) => {
                        loading = Some(Duration::from_nanos(chunk.load_duration));
                        chunk.add_to(&mut reply, request.stream);
                    }
                    _ => return Err(Refusal::unreadable(&text)),
                }
            }
            if bytes.is_none() {
                break;
            }
            unread.drain(..whole);
        }
        let loading = loading.ok_or_else(|| Refusal::unreadable("it is empty"))?;
        if is_retry {
            // The runner died, so this attempt also waited for the model to load.
            reply.latency = reply.latency.saturating_sub(loading);
        }
        Ok(reply)
    }
}

#[async_trait]
impl Model for Ollama {
    fn info(&self) -> &ModelInfo {
        &self.info
    }

    fn calls_tools(&self) -> bool {
        self.calls_tools
    }

    async fn load(&self) -> Result<Option<Duration>, ModelError> {
        let started = Instant::now();
        // With the run's own options, since another `num_ctx` would load the model again.
        let mut options = self.options.clone();
        options.retain(|_, value| !value.is_null());
        let body = json!({"model": self.name, "messages": [], "stream": false, "options": options});
        self.command(&body).await?;
        Ok(Some(started.elapsed()))
    }

    async fn memory(&self) -> Option<u64> {
        let loaded = self.api.glance("api/ps", None).await["models"].clone();
        let loaded: Vec<Installed> = serde_json::from_value(loaded).ok()?;
        loaded.into_iter().find(|model| model.is_named(&self.name))?.size
    }

    async fn chat(&self, request: Request<'_>) -> Result<Reply, ModelError> {
        let attempt = |request, is_retry| self.attempt(request, is_retry);
        let reply = self.api.chat(request, self.info.context, self.timeout, attempt).await?;
        if reply.unparsed.is_some() && self.hangs_after_broken_call {
            // The reply stands even if this fails; the next request then reports the backend.
            let unload =
                json!({"model": self.name, "messages": [], "stream": false, "keep_alive": 0});
            if self.command(&unload).await.is_ok() {
                let _ = self.load().await;
            }
        }
        Ok(reply)
    }

    async fn render(&self, request: Request<'_>) -> Result<Rendered, ModelError> {
        let request = Request { max_tokens: 1, stream: None, ..request };
        let mut body = json!(wire::request(&self.name, &self.options, &request));
        body["logprobs"] = false.into();
        body["_debug_render_only"] = true.into();
        let rendered = self.command(&body).await?;
        let prompt = rendered["_debug_info"]["rendered_template"].as_str().map(str::to_owned);
        Ok(Rendered { prompt, tokens: self.chat(request).await?.prompt_tokens })
    }

    fn schema_changes(&self, tool: &ToolSpec) -> Vec<SchemaChange> {
        let (plain, mut changes) = schema::plain(&tool.parameters);
        changes.extend(dropped::dropped(&plain, self.gemma4));
        changes
    }

    async fn identity(&self) -> Identity {
        let mut tags = self.api.glance("api/tags", None).await;
        let version = self.api.glance("api/version", None).await;
        let models = tags.get_mut("models").map(Value::take);
        let Some(Ok(models)) = models.map(serde_json::from_value::<Vec<Installed>>) else {
            return Identity::Unknown;
        };
        let Some(model) = models.into_iter().find(|model| model.is_named(&self.name)) else {
            return Identity::Changed("it is no longer installed".to_owned());
        };
        let mut now = ModelInfo { digest: model.digest, ..self.info.clone() };
        if let Some(version) = version["version"].as_str() {
            now.backend_version = format!("Ollama {version}");
        }
        self.info.compare(&now)
    }
}
