//! The Ollama backend. Start from [`connect`].

mod dropped;
mod host;
mod library;
mod wire;

use std::time::{Duration, Instant};

use anyhow::Result;
use async_trait::async_trait;
use reqwest::{StatusCode, Url};
use serde_json::{Map, Value, json};

use super::name::{public, short};
use super::post::{failure, lost, message, retrying, split_thinking, unreadable};
use super::{
    Access, Backend, DEFAULT_CONTEXT, Model, ModelError, ModelInfo, Rendered, Reply, Request,
    SchemaChange, ToolSpec, Tuning, schema,
};
pub use host::parse_host;
use library::Library;
pub use library::tool_callers;

/// Ollama ignores any other option without a word.
const OPTIONS: &[&str] = &[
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
/// A large model on a slow disk takes this long, whatever `--timeout` allows a reply.
const LOAD_TIMEOUT: Duration = Duration::from_secs(600);

struct Ollama {
    http: reqwest::Client,
    chat: Url,
    name: String,
    /// What every request carries. The model's own parameters apply beneath them.
    options: Map<String, Value>,
    timeout: Duration,
    hangs_after_broken_call: bool,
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
    for key in tuning.options.keys().filter(|key| !OPTIONS.contains(&key.as_str())) {
        let hint = crate::text::suggest(key, OPTIONS.iter().copied());
        (access.warn)(&format!("Ollama may ignore --option {key}; {hint}"));
    }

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
    in_force.extend(options.clone());
    in_force.retain(|key, _| key != "seed" && key != "num_predict");
    in_force.sort_keys();

    let numbers: Vec<u32> = version.split(['.', '-']).map_while(|part| part.parse().ok()).collect();
    Ok(Box::new(Ollama {
        chat: library.url.join("api/chat")?,
        name: name.to_owned(),
        options,
        timeout: tuning.timeout,
        hangs_after_broken_call: numbers.as_slice() < SURVIVES_BROKEN_CALLS.as_slice(),
        gemma4: architecture == "gemma4",
        calls_tools: can("tools") != Some(false),
        info: ModelInfo {
            label: short(name).to_owned(),
            name: short(name).to_owned(),
            url: Some(public(&library.url)),
            backend: Backend::Ollama,
            backend_version: format!("Ollama {version}"),
            digest: installed.digest,
            size_bytes: installed.size,
            quantization: installed.details["quantization_level"].as_str().map(str::to_owned),
            context: Some(context),
            thinks: can("thinking"),
            options: in_force,
        },
        http: library.http,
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
        retrying(LOAD_TIMEOUT, || async {
            let response =
                self.http.post(self.chat.clone()).json(body).send().await.map_err(lost)?;
            let (status, body) = (response.status(), response.bytes().await.map_err(lost)?);
            match status {
                StatusCode::OK => Ok(serde_json::from_slice(&body).unwrap_or_default()),
                status => Err(refusal(status, &message(&body))),
            }
        })
        .await
    }

    async fn attempt(
        &self,
        body: &wire::Body<'_>,
        request: &Request<'_>,
        is_retry: bool,
    ) -> Result<Reply, ModelError> {
        let post = self.http.post(self.chat.clone()).json(body);
        let started = Instant::now();
        let mut response = post.send().await.map_err(lost)?;
        let (status, mut unread) = (response.status(), Vec::new());
        if !status.is_success() {
            let message = message(&response.bytes().await.map_err(lost)?);
            return refused(
                status,
                message,
                Reply { latency: started.elapsed(), ..Reply::default() },
            );
        }
        let (mut reply, mut loading) = (Reply::default(), None);
        loop {
            let bytes = response.chunk().await.map_err(lost)?;
            reply.latency = started.elapsed();
            unread.extend_from_slice(bytes.as_deref().unwrap_or_default());
            let whole = match &bytes {
                None => unread.len(),
                Some(_) if request.stream.is_none() => continue,
                Some(_) => unread.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1),
            };
            for chunk in serde_json::Deserializer::from_slice(&unread[..whole]).into_iter() {
                match chunk {
                    Ok(wire::Chunk { error: Some(message), .. }) => {
                        return refused(StatusCode::INTERNAL_SERVER_ERROR, message, reply);
                    }
                    Ok(chunk @ wire::Chunk { message: Some(_), .. }) => {
                        loading = Some(Duration::from_nanos(chunk.load_duration));
                        chunk.add_to(&mut reply, request.stream);
                    }
                    _ => return Err(unreadable(&unread)),
                }
            }
            if bytes.is_none() {
                break;
            }
            unread.drain(..whole);
        }
        let loading = loading.ok_or_else(|| unreadable(&unread))?;
        if is_retry {
            // The runner died, so this attempt also waited for the model to load.
            reply.latency = reply.latency.saturating_sub(loading);
        }
        Ok(reply)
    }
}

fn refused(status: StatusCode, message: String, reply: Reply) -> Result<Reply, ModelError> {
    if status.is_server_error() && wire::blames_the_call(&message) {
        return Ok(Reply { unparsed: Some(message), cut_off: false, ..reply });
    }
    Err(refusal(status, &message))
}

fn refusal(status: StatusCode, message: &str) -> ModelError {
    if message.contains("exceeds the context length") {
        ModelError::Overflow
    } else {
        failure(status, message)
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
        let body =
            json!({"model": self.name, "messages": [], "stream": false, "options": self.options});
        self.command(&body).await?;
        Ok(Some(started.elapsed()))
    }

    async fn chat(&self, request: Request<'_>) -> Result<Reply, ModelError> {
        let body = wire::request(&self.name, &self.options, &request);
        let mut is_retry = false;
        let attempt = || self.attempt(&body, &request, std::mem::replace(&mut is_retry, true));
        let mut reply = retrying(self.timeout, attempt).await?;
        if reply.unparsed.is_some() && self.hangs_after_broken_call {
            // The reply stands even if this fails; the next request then reports the backend.
            let unload =
                json!({"model": self.name, "messages": [], "stream": false, "keep_alive": 0});
            if self.command(&unload).await.is_ok() {
                let _ = self.load().await;
            }
        }
        if reply.ran_out_of(self.info.context, request.max_tokens) {
            return Err(ModelError::Overflow);
        }
        split_thinking(&mut reply);
        Ok(reply)
    }

    async fn render(&self, request: Request<'_>) -> Result<Rendered, ModelError> {
        let request = Request { max_tokens: 1, stream: None, ..request };
        let mut body = json!(wire::request(&self.name, &self.options, &request));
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
}
