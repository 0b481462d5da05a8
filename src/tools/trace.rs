//! Shows each MCP message to an [`Observer`] as it passes, whatever the transport.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rmcp::RoleClient;
use rmcp::model::{ClientRequest, GetMeta, JsonRpcMessage, ServerNotification};
use rmcp::service::{RxJsonRpcMessage, TxJsonRpcMessage};
use rmcp::transport::Transport;
use serde::Serialize;
use serde_json::Value;

use super::Secrets;
use crate::text;

const LONGEST_LINE: usize = 400;

pub trait Observer: Send + Sync {
    fn warn(&self, message: &str);

    /// Frames cost a copy of each message, so they are only made for an observer that wants them.
    fn wants_frames(&self) -> bool {
        false
    }

    fn frame(&self, _frame: Frame) {}

    /// Whether to subscribe to changes, where a protocol sends none unasked.
    fn wants_changes(&self) -> bool {
        false
    }

    /// A server has a new session, and so perhaps other tools.
    fn restarted(&self) {}

    fn notified(&self, _notification: &ServerNotification) {}
}

/// One JSON-RPC message, with secrets redacted.
#[derive(Clone, Debug)]
pub struct Frame {
    pub server: String,
    pub direction: Direction,
    /// For a response, the time since its request.
    pub took: Option<Duration>,
    pub message: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Sent,
    Received,
}

/// Who hears about one server.
#[derive(Clone)]
pub struct Reporter {
    pub server: String,
    pub secrets: Arc<Secrets>,
    pub observer: Arc<dyn Observer>,
}

impl Reporter {
    /// A sentence about the server that is fit to show. It may quote what the server wrote, so
    /// lines are shortened, but only after redaction: no half of a secret is left.
    pub fn about(&self, what: impl Display) -> String {
        let said = self.secrets.redacted(format!("server `{}` {what}", self.server));
        said.lines().map(|line| text::line(line, LONGEST_LINE)).collect::<Vec<_>>().join("\n")
    }

    pub fn warn(&self, message: &str) {
        self.observer.warn(&self.about(message));
    }
}

pub struct Traced<T> {
    inner: T,
    reporter: Reporter,
    /// Each side numbers its own requests.
    asked: HashMap<(Direction, String), Instant>,
}

impl<T> Traced<T> {
    pub fn new(inner: T, reporter: Reporter) -> Self {
        Self { inner, reporter, asked: HashMap::new() }
    }

    fn show(&mut self, direction: Direction, message: &impl Serialize) {
        if !self.reporter.observer.wants_frames() {
            return;
        }
        let now = Instant::now();
        let mut message = serde_json::to_value(message).unwrap_or_default();
        let id = message.get("id").map(Value::to_string);
        let request = id.clone().filter(|_| message.get("method").is_some());
        let other =
            if direction == Direction::Sent { Direction::Received } else { Direction::Sent };
        let asked = id.filter(|_| request.is_none()).and_then(|id| self.asked.remove(&(other, id)));
        self.reporter.secrets.redact_json(&mut message);
        let (server, took) = (self.reporter.server.clone(), asked.map(|asked| now - asked));
        self.reporter.observer.frame(Frame { server, direction, took, message });
        // Timed from here, so that printing the request is not in its duration.
        self.asked.extend(request.map(|id| ((direction, id), Instant::now())));
    }
}

impl<T: Transport<RoleClient>> Transport<RoleClient> for Traced<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        mut item: TxJsonRpcMessage<RoleClient>,
    ) -> impl Future<Output = Result<(), T::Error>> + Send + 'static {
        // rmcp gives each request a progress token of its own, in place of the one that a call asked for.
        if let JsonRpcMessage::Request(sent) = &mut item
            && let ClientRequest::CallToolRequest(call) = &mut sent.request
            && let Some(token) = call.params.meta.take().and_then(|meta| meta.get_progress_token())
        {
            sent.request.get_meta_mut().set_progress_token(token);
        }
        self.show(Direction::Sent, &item);
        self.inner.send(item)
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleClient>> {
        let item = self.inner.receive().await?;
        self.show(Direction::Received, &item);
        if let JsonRpcMessage::Notification(sent) = &item {
            self.reporter.observer.notified(&sent.notification);
        }
        Some(item)
    }

    fn close(&mut self) -> impl Future<Output = Result<(), T::Error>> + Send {
        self.inner.close()
    }
}
