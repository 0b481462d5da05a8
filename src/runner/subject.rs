//! A model under test, as trials see it: recorded replies first, and loaded only when needed.

use std::sync::Mutex;
use std::sync::PoisonError;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::OnceCell;

use super::archive::{Archive, Asker};
use crate::agent::Respond;
use crate::model::{Model, ModelError, ModelInfo, Reply, Request};

/// After this many requests in a row have failed, retries and all, the backend is taken for dead.
const PATIENCE: u32 = 8;

pub struct Subject {
    pub info: ModelInfo,
    /// `None` in a replay.
    pub model: Option<Box<dyn Model>>,
    loaded: OnceCell<Result<(), ModelError>>,
    /// Until the run file has it.
    load_time: Mutex<Option<Duration>>,
    failures_in_a_row: AtomicU32,
}

impl Subject {
    pub fn live(model: Box<dyn Model>) -> Self {
        let info = model.info().clone();
        Self { model: Some(model), ..Self::recorded(info) }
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

    pub(super) fn take_load_time(&self) -> Option<Duration> {
        self.load_time.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

#[async_trait]
impl Respond for Subject {
    async fn respond(&self, request: Request<'_>, _key: &str) -> Result<Reply, ModelError> {
        let Some(model) = &self.model else {
            return Err(ModelError::Refused("the replay has no reply to this request".to_owned()));
        };
        let load = || async {
            let failed =
                |error| ModelError::Refused(format!("cannot load {}: {error}", self.info.label));
            let time = model.load().await.map_err(failed)?;
            *self.load_time.lock().unwrap_or_else(PoisonError::into_inner) = time;
            Ok(())
        };
        self.loaded.get_or_init(load).await.clone()?;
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

/// Answers from the archive where it can.
pub struct Reusing<'a> {
    pub subject: &'a Subject,
    pub archive: Option<&'a Archive>,
    pub asker: Asker<'a>,
}

#[async_trait]
impl Respond for Reusing<'_> {
    async fn respond(&self, request: Request<'_>, key: &str) -> Result<Reply, ModelError> {
        match self.archive.map(|archive| archive.find(self.asker, &request, key)) {
            Some(Ok(Some(recorded))) => recorded,
            Some(Err(error)) => Err(ModelError::Refused(format!("{error:#}"))),
            Some(Ok(None)) | None => self.subject.respond(request, key).await,
        }
    }
}
