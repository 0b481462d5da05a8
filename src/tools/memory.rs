//! MCP within one process, for a program that cannot start itself as a server.

use std::sync::Arc;

use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{RoleClient, ServiceExt};

use super::trace::{Reporter, Traced};
use crate::server::Registry;

const BUFFER_BYTES: usize = 1 << 16;

/// The server is a task, which ends when the transport is closed or dropped.
pub fn transport(tools: Arc<Registry>, reporter: Reporter) -> impl Transport<RoleClient> {
    let (ours, theirs) = tokio::io::duplex(BUFFER_BYTES);
    tokio::spawn(async move {
        // The client's side reports a failed handshake.
        if let Ok(session) = tools.serve(theirs).await {
            let _ = session.waiting().await;
        }
    });
    let (read, write) = tokio::io::split(ours);
    Traced::new(AsyncRwTransport::new_client(read, write), reporter)
}
