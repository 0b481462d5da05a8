//! Hears what the servers say unasked, for the clients that it concerns.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};

use parking_lot::Mutex;
use rmcp::model::{
    GetMeta, NumberOrString, ProgressNotificationParam, ProgressToken, ServerNotification,
};
use tokio::sync::{broadcast, mpsc};

use crate::tools::Observer;

/// What a client may fall behind by, before it misses some.
const WAITING: usize = 256;

pub struct Notifications {
    warnings: Arc<dyn Observer>,
    for_all: broadcast::Sender<ServerNotification>,
    calls: Mutex<HashMap<ProgressToken, mpsc::Sender<ProgressNotificationParam>>>,
    /// Tokens count down, since those of rmcp count up.
    last_token: AtomicI64,
    tools_changed: AtomicBool,
}

/// The progress of one call, until this is dropped.
pub(super) struct Progress<'a> {
    pub token: ProgressToken,
    pub reports: mpsc::Receiver<ProgressNotificationParam>,
    of: &'a Notifications,
}

impl Notifications {
    pub fn new(warnings: Arc<dyn Observer>) -> Arc<Self> {
        let (calls, last_token, tools_changed) = Default::default();
        Arc::new(Self {
            warnings,
            for_all: broadcast::Sender::new(WAITING),
            calls,
            last_token,
            tools_changed,
        })
    }

    pub(super) fn subscribe(&self) -> broadcast::Receiver<ServerNotification> {
        self.for_all.subscribe()
    }

    pub(super) fn follow_a_call(&self) -> Progress<'_> {
        let token = ProgressToken(NumberOrString::Number(
            self.last_token.fetch_sub(1, Ordering::Relaxed) - 1,
        ));
        let (sender, reports) = mpsc::channel(WAITING);
        self.calls.lock().insert(token.clone(), sender);
        Progress { token, reports, of: self }
    }

    /// Whether a list of tools has changed since the last call.
    pub(super) fn take_change(&self) -> bool {
        self.tools_changed.swap(false, Ordering::Relaxed)
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.of.calls.lock().remove(&self.token);
    }
}

impl Observer for Notifications {
    fn warn(&self, message: &str) {
        self.warnings.warn(message);
    }

    fn wants_changes(&self) -> bool {
        true
    }

    fn restarted(&self) {
        self.tools_changed.store(true, Ordering::Relaxed);
    }

    fn notified(&self, notification: &ServerNotification) {
        use ServerNotification::*;
        match notification {
            ProgressNotification(report) => {
                let calls = self.calls.lock();
                calls
                    .get(&report.params.progress_token)
                    .into_iter()
                    .for_each(|call| drop(call.try_send(report.params.clone())));
            }
            ToolListChangedNotification(_)
            | PromptListChangedNotification(_)
            | ResourceListChangedNotification(_)
            | ResourceUpdatedNotification(_)
            | LoggingMessageNotification(_) => {
                self.tools_changed.fetch_or(
                    matches!(notification, ToolListChangedNotification(_)),
                    Ordering::Relaxed,
                );
                // It may name our own subscription.
                let mut plain = notification.clone();
                *plain.get_meta_mut() = Default::default();
                let _no_client = self.for_all.send(plain);
            }
            _ => {}
        }
    }
}
