//! A model under test, as trials see it: recorded replies first, and loaded only when needed.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use super::replies::{StoredReplies, TrialId};
use crate::agent::Respond;
use crate::model::{Model, ModelError, ModelInfo, Reply, Request};

/// After this many requests in a row have failed, retries and all, the backend is taken for dead.
const PATIENCE: u32 = 8;

pub struct TestedModel {
    pub info: ModelInfo,
    /// `None` in a replay.
    pub model: Option<Box<dyn Model>>,
    loaded: OnceCell<Result<(), ModelError>>,
    /// Until the run file has it.
    load_time: Mutex<Option<Duration>>,
    failures_in_a_row: AtomicU32,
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
        }
    }

    pub fn take_load_time(&self) -> Option<Duration> {
        self.load_time.lock().take()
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
        if self.failures_in_a_row.load(Ordering::Relaxed) >= PATIENCE {
            return Err(ModelError::Unavailable(format!(
                "not asked, since the backend failed {PATIENCE} times in a row"
            )));
        }
        let reply = model.chat(request).await;
        match reply {
            Err(ModelError::Unavailable(_)) => {
                _ = self.failures_in_a_row.fetch_add(1, Ordering::Relaxed)
            }
            _ => self.failures_in_a_row.store(0, Ordering::Relaxed),
        }
        reply
    }
}

/// Answers from stored replies where it can.
pub struct Reusing<'a> {
    pub tested: &'a TestedModel,
    pub stored: Option<&'a StoredReplies>,
    pub asking: TrialId<'a>,
}

#[async_trait]
impl Respond for Reusing<'_> {
    async fn respond(&self, request: Request<'_>, key: &str) -> Result<Reply, ModelError> {
        match self.stored.map(|stored| stored.find(self.asking, &request, key)) {
            Some(Ok(Some(recorded))) => recorded,
            Some(Err(error)) => Err(ModelError::Refused(format!("{error:#}"))),
            Some(Ok(None)) | None => self.tested.respond(request, key).await,
        }
    }
}
