//! Ctrl-C, and the signals by which a CI system or a closed terminal ends a job.

use tokio::signal::unix::{Signal, SignalKind, signal};

use super::{Exit, Outcome};

/// While one exists these signals no longer end the process, so that servers can be closed.
pub struct Interrupt([Signal; 3]);

impl Interrupt {
    pub fn catch() -> std::io::Result<Self> {
        Ok(Self([
            signal(SignalKind::interrupt())?,
            signal(SignalKind::terminate())?,
            signal(SignalKind::hangup())?,
        ]))
    }

    /// Runs `work` to its end, or drops it at a signal and gives `None`.
    pub async fn or<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        let [interrupt, terminate, hangup] = &mut self.0;
        tokio::select! {
            biased;
            _ = interrupt.recv() => None,
            _ = terminate.recv() => None,
            _ = hangup.recv() => None,
            result = work => Some(result),
        }
    }

    pub async fn or_exit(&mut self, work: impl Future<Output = Outcome>) -> Outcome {
        self.or(work).await.unwrap_or(Ok(Exit::Interrupted))
    }
}
