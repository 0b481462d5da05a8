//! A model under test, as trials see it: recorded replies first, and loaded only when needed.

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

use anyhow::Context;
use async_trait::async_trait;
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use super::replies::{StoredReplies, TrialId};
use crate::agent::{Masks, Respond, request_key};
use crate::hash;
use crate::model::{Identity, Message, Model, ModelError, ModelInfo, Reply, Request, Role};
use crate::outfile::OutFile;
use crate::record::Load;
use crate::tools::Secrets;

/// After this many requests in a row have failed, retries and all, the backend may be dead.
const PATIENCE: u32 = 3;

pub struct TestedModel {
    pub info: ModelInfo,
    /// `None` in a replay.
    pub model: Option<Box<dyn Model>>,
    loaded: OnceCell<Result<(), ModelError>>,
    /// Until the run file has it.
    load_time: Mutex<Option<Duration>>,
    failures_in_a_row: AtomicU32,
    /// Why the model is no longer asked.
    given_up: OnceLock<ModelError>,
    /// It has replied since its identity was last confirmed.
    is_unconfirmed: AtomicBool,
}

impl TestedModel {
    pub fn live(model: Box<dyn Model>) -> Self {
        let info = model.info().clone();
        Self { model: Some(model), ..Self::recorded(info) }
    }

    /// Those that share a name are labelled with their addresses.
    pub fn all(models: Vec<Box<dyn Model>>) -> anyhow::Result<Vec<Self>> {
        let names = Vec::from_iter(models.iter().map(|model| model.info().name.clone()));
        let mut all: Vec<Self> = Vec::new();
        for mut model in models.into_iter().map(Self::live) {
            let info = &mut model.info;
            if names.iter().filter(|name| **name == info.name).count() > 1 {
                info.label = format!("{}@{}", info.name, info.url.as_deref().unwrap_or_default());
            }
            let is_new = all.iter().all(|other| other.info.label != info.label);
            anyhow::ensure!(is_new, "the model {} is named twice", info.name);
            all.push(model);
        }
        Ok(all)
    }

    pub fn recorded(info: ModelInfo) -> Self {
        Self {
            info,
            model: None,
            loaded: OnceCell::new(),
            load_time: Mutex::default(),
            failures_in_a_row: AtomicU32::new(0),
            given_up: OnceLock::new(),
            is_unconfirmed: AtomicBool::new(false),
        }
    }

    pub fn take_load_time(&self) -> Option<Duration> {
        self.load_time.lock().take()
    }

    pub(super) async fn take_load(&self) -> Option<Load> {
        let duration = self.take_load_time()?;
        let memory_bytes = self.model.as_ref()?.memory().await;
        Some(Load { model: self.info.label.clone(), duration, memory_bytes })
    }

    /// Whether the replies since the last call came from the model of `info`.
    pub(super) async fn identity(&self) -> Identity {
        let Some(model) = self.model.as_ref() else { return Identity::Same };
        if !self.is_unconfirmed.swap(false, Ordering::Relaxed) {
            return Identity::Same;
        }
        let identity = model.identity().await;
        self.is_unconfirmed.fetch_or(identity != Identity::Same, Ordering::Relaxed);
        identity
    }

    /// A writer's reply that `folder` keeps for this request, or else a new one, which is kept there.
    pub async fn remembered(&self, request: Request<'_>, folder: &Path) -> anyhow::Result<Reply> {
        let key = match request.seed {
            0 => hash::hex(&(&self.info, request.messages)),
            seed => hash::hex(&(&self.info, request.messages, seed)),
        };
        let path = folder.join(format!("writer-{key}.json"));
        if let Some(reply) =
            std::fs::read(&path).ok().and_then(|it| serde_json::from_slice(&it).ok())
        {
            return Ok(reply);
        }
        let mut reply = self.respond(request, "").await.context("the writer did not answer")?;
        Secrets::of_process().redact(&mut reply.content);
        let json = Secrets::of_process().redacted(serde_json::to_string(&reply)?);
        OutFile::new(&path, true).write(|file| Ok(file.write_all(json.as_bytes())?))?;
        Ok(reply)
    }

    /// Only the first call does the work.
    pub async fn load(&self) -> Result<&dyn Model, ModelError> {
        let Some(model) = &self.model else {
            return Err(ModelError::Refused("the replay has no reply to this request".to_owned()));
        };
        let load = || async {
            let failed =
                |error| ModelError::Refused(format!("cannot load {}: {error}", self.info.label));
            let time = model.load().await.map_err(failed)?;
            *self.load_time.lock() = time;
            Ok(())
        };
        self.loaded.get_or_init(load).await.clone().map(|()| &**model)
    }
}

#[async_trait]
impl Respond for TestedModel {
    async fn respond(&self, request: Request<'_>, _key: &str) -> Result<Reply, ModelError> {
        let model = self.load().await?;
        if let Some(why) = self.given_up.get() {
            return Err(why.clone());
        }
        let reply = model.chat(request).await;
        let is_down =
            |error: &_| matches!(error, ModelError::Unavailable(_) | ModelError::Timeout(_));
        self.is_unconfirmed.fetch_or(reply.is_ok(), Ordering::Relaxed);
        if !reply.as_ref().is_err_and(is_down) {
            self.failures_in_a_row.store(0, Ordering::Relaxed);
        } else if self.failures_in_a_row.fetch_add(1, Ordering::Relaxed) + 1 == PATIENCE {
            // A model that is only slow, or trips on some cases, can still write one token.
            let messages = &[Message::new(Role::User, "Hello")];
            match model.chat(Request { messages, max_tokens: 1, stream: None, ..request }).await {
                Err(error) if is_down(&error) => {
                    let why = format!("not asked, since the backend kept failing: {error}");
                    _ = self.given_up.set(ModelError::Unavailable(why));
                }
                _ => self.failures_in_a_row.store(0, Ordering::Relaxed),
            }
        }
        reply
    }
}

/// Answers from stored replies where it can.
pub struct Reusing<'a> {
    pub tested: &'a TestedModel,
    pub stored: Option<&'a StoredReplies>,
    pub asking: TrialId<'a>,
    pub masks: &'a Masks,
    /// The next reply that the model gives meets a cold prompt cache.
    pub is_cold: &'a AtomicBool,
    pub warn: &'a (dyn Fn(&str) + Sync),
}

#[async_trait]
impl Respond for Reusing<'_> {
    async fn respond(&self, request: Request<'_>, key: &str) -> Result<Reply, ModelError> {
        let Some(stored) = self.stored else { return self.ask(request, key).await };
        let find = |key: &str, but: &[usize]| {
            let found = stored.find(self.asking, &request, key, but);
            found.map_err(|error| ModelError::Refused(format!("{error:#}")))?.transpose()
        };
        let mut distrusted = Vec::new();
        while let Some(found) = find(key, &distrusted)? {
            // Its id is stale. A replay cannot ask again, so there the new id takes its place.
            match self.masks.renewed(&found.reply, &found.messages, request.messages) {
                Some(renewed) if stored.replay => return Ok(renewed),
                Some(_) => break,
                None => {}
            }
            if stored.replay
                || self.tested.info.has_true_digest()
                || stored.rechecks.trusts(&found, request, self.tested, self.warn).await?
            {
                return Ok(found.reply);
            }
            distrusted.push(found.run_index);
        }
        if stored.replay {
            // Version 0.1 sent no thinking back, so its keys hold none.
            let mut messages = request.messages.to_vec();
            messages.iter_mut().for_each(|message| message.thinking.clear());
            if let Some(found) =
                find(&request_key(&Request { messages: &messages, ..request }), &[])?
            {
                return Ok(found.reply);
            }
        }
        self.ask(request, key).await
    }
}

impl Reusing<'_> {
    async fn ask(&self, request: Request<'_>, key: &str) -> Result<Reply, ModelError> {
        let reply = self.tested.respond(request, key).await?;
        Ok(Reply { cold: self.is_cold.swap(false, Ordering::Relaxed), ..reply })
    }
}
