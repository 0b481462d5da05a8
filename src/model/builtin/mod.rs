//! The in-process model: granite-4.0-350m on candle, on the processor. Start from [`connect`].

mod attention;
mod download;
mod engine;
mod linear;
mod network;
mod prompt;
mod reply;
mod sampling;
#[cfg(test)]
mod tiny;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use async_trait::async_trait;
use candle_core::safetensors::BufferedSafetensors;
use tokio::sync::{Mutex, OwnedMutexGuard, mpsc};
use tokio::task::spawn_blocking;

use self::download::Files;
use self::engine::{End, Engine, Job};
use self::network::{Config, Network};
use self::prompt::Prompter;
use self::sampling::{Sampler, Sampling};
use super::{
    Backend, BadSetting, DEFAULT_CONTEXT, Download, Message, Model, ModelError, ModelInfo,
    Rendered, Reply, Request, ToolSpec, Tuning,
};

const NAME: &str = "builtin";
const CANDLE_VERSION: &str = "0.11.1";

/// Downloads the model's files unless they are cached. The weights are read by [`Model::load`].
pub async fn connect(tuning: &Tuning, download: Download<'_>) -> anyhow::Result<Box<dyn Model>> {
    let sampling = sampling::from_tuning(tuning).map_err(|why| BadSetting(why.to_string()))?;
    let files = download::fetch(download).await?;
    let tuning = tuning.clone();
    Ok(Box::new(spawn_blocking(move || Builtin::open(files, &tuning, sampling)).await??))
}

struct Builtin {
    info: ModelInfo,
    sampling: Sampling,
    timeout: Duration,
    parts: Arc<Parts>,
    /// Empty until loaded. The lock is the queue that concurrent requests wait in.
    engine: Arc<Mutex<Option<Engine>>>,
}

/// What the blocking threads share.
struct Parts {
    files: Files,
    config: Config,
    context: usize,
    prompter: Prompter,
}

impl Builtin {
    fn open(files: Files, tuning: &Tuning, sampling: Sampling) -> anyhow::Result<Self> {
        let config: Config = files.read(&download::CONFIG, |b| Ok(serde_json::from_slice(&b)?))?;
        let template = files.read(&download::TEMPLATE, |bytes| Ok(String::from_utf8(bytes)?))?;
        let prompter = files.read(&download::TOKENIZER, |bytes| Prompter::new(template, &bytes))?;
        let context =
            tuning.context.unwrap_or(DEFAULT_CONTEXT).min(config.max_position_embeddings as u32);
        let info = ModelInfo {
            label: NAME.to_owned(),
            name: NAME.to_owned(),
            url: None,
            backend: Backend::Builtin,
            backend_version: format!("candle {CANDLE_VERSION}"),
            digest: Some(download::REVISION.to_owned()),
            source: None,
            size_bytes: Some(download::WEIGHTS.bytes),
            quantization: Some("BF16".to_owned()),
            context: Some(context),
            thinks: Some(false),
            options: sampling::in_force(tuning),
        };
        let parts = Arc::new(Parts { files, config, context: context as usize, prompter });
        Ok(Self { info, sampling, timeout: tuning.timeout, parts, engine: Arc::default() })
    }

    /// Waits for its turn at the engine, and loads it if nobody has.
    async fn turn(&self) -> Result<OwnedMutexGuard<Option<Engine>>, ModelError> {
        let mut slot = Arc::clone(&self.engine).lock_owned().await;
        if slot.is_some() {
            return Ok(slot);
        }
        let parts = Arc::clone(&self.parts);
        blocking(move || {
            let network = parts.files.read(&download::WEIGHTS, |bytes| {
                Ok(Network::load(&parts.config, &BufferedSafetensors::new(bytes)?, parts.context)?)
            })?;
            *slot = Some(Engine::new(network, parts.prompter.markers()));
            Ok(slot)
        })
        .await
    }
}

#[async_trait]
impl Model for Builtin {
    fn info(&self) -> &ModelInfo {
        &self.info
    }

    async fn load(&self) -> Result<Option<Duration>, ModelError> {
        let started = Instant::now();
        self.turn().await?;
        Ok(Some(started.elapsed()))
    }

    async fn chat(&self, request: Request<'_>) -> Result<Reply, ModelError> {
        let mut slot = self.turn().await?;
        let parts = Arc::clone(&self.parts);
        let (messages, tools) = (request.messages.to_vec(), request.tools.to_vec());
        let sampler = Sampler::new(self.sampling, request.seed.into());
        let max_tokens = request.max_tokens as usize;
        let (sender, mut pieces) = mpsc::unbounded_channel();
        let work = blocking(move || {
            let engine = slot.as_mut().context("the weights are not loaded")?;
            parts.answer(engine, &messages, &tools, sampler, max_tokens, &sender)
        });
        // Dropping this future closes the channel, and that stops the engine.
        let relay = async move {
            let mut words = reply::Words::default();
            let show = |text: String| match request.stream {
                Some(sink) if !text.is_empty() => sink(&text),
                _ => {}
            };
            while let Some(piece) = pieces.recv().await {
                show(words.push(&piece));
            }
            show(words.finish());
        };
        let reply = tokio::time::timeout(self.timeout, async { tokio::join!(work, relay).0 });
        reply.await.map_err(|_| ModelError::Timeout(self.timeout))?
    }

    async fn render(&self, request: Request<'_>) -> Result<Rendered, ModelError> {
        let parts = Arc::clone(&self.parts);
        let (messages, tools) = (request.messages.to_vec(), request.tools.to_vec());
        blocking(move || {
            let prompt = parts.prompter.render(&messages, &tools)?;
            let tokens = parts.prompter.encode(&prompt)?.len() as u32;
            Ok(Rendered { prompt: Some(prompt), tokens: Some(tokens) })
        })
        .await
    }
}

impl Parts {
    fn answer(
        &self,
        engine: &mut Engine,
        messages: &[Message],
        tools: &[ToolSpec],
        sampler: Sampler,
        max_tokens: usize,
        pieces: &mpsc::UnboundedSender<String>,
    ) -> anyhow::Result<Reply> {
        let started = Instant::now();
        let text = self.prompter.render(messages, tools)?;
        if text.len() > self.context * prompt::LONGEST_TOKEN_BYTES {
            return Err(ModelError::Overflow.into());
        }
        let prompt = self.prompter.encode(&text)?;
        let mut spell = self.prompter.speller();
        let written = engine.write(Job {
            prompt: &prompt,
            sampler,
            max_tokens,
            abandoned: &|| pieces.is_closed(),
            on_token: &mut |token| {
                let _nobody_listens = spell(token).map(|piece| pieces.send(piece));
            },
        })?;
        if written.end == End::ContextFull {
            return Err(ModelError::Overflow.into());
        }
        Ok(Reply {
            cut_off: written.end != End::Finished,
            prompt_tokens: Some(prompt.len() as u32),
            // Like Ollama's, the count includes the token that ends the reply.
            reply_tokens: Some(
                written.tokens.len() as u32 + u32::from(written.end == End::Finished),
            ),
            generation: Some(written.time),
            latency: started.elapsed(),
            ..reply::parse(self.prompter.decode(&written.tokens)?)
        })
    }
}

/// Runs `work` off the async thread. Any error but a [`ModelError`] makes the model unavailable.
async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> Result<T, ModelError> {
    let result = spawn_blocking(work).await.unwrap_or_else(|panic| Err(panic.into()));
    result.map_err(|error| {
        error.downcast().unwrap_or_else(|error| ModelError::Unavailable(format!("{error:#}")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reported_candle_version_is_the_locked_one() {
        let entry = format!("name = \"candle-core\"\nversion = \"{CANDLE_VERSION}\"");
        assert!(include_str!("../../../Cargo.lock").contains(&entry));
    }
}
