//! What a handler has of the client that called it: progress out, cancellation in.

use rmcp::model::{ProgressNotificationParam, ProgressToken};
use rmcp::service::RequestContext;
use rmcp::{Peer, RoleServer};
use tokio_util::sync::CancellationToken;

#[derive(Clone)]
pub struct Caller {
    peer: Peer<RoleServer>,
    token: Option<ProgressToken>,
    cancellation: CancellationToken,
}

impl Caller {
    pub(super) fn of(request: RequestContext<RoleServer>) -> Self {
        let token = request.meta.get_progress_token();
        Self { peer: request.peer, token, cancellation: request.ct }
    }

    /// Tells a client that asked for progress. `done` must grow from one report to the next.
    pub async fn progress(&self, done: f64, total: Option<f64>, message: &str) {
        let Some(token) = self.token.clone() else { return };
        let mut report = ProgressNotificationParam::new(token, done).with_message(message);
        report.total = total;
        let _client_has_left = self.peer.notify_progress(report).await;
    }

    /// Ends once nobody waits for the result. Only work that a handler spawned needs to watch it.
    pub async fn cancelled(&self) {
        self.cancellation.cancelled().await;
    }
}
