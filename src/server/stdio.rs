//! Serves a [`Registry`] on stdin and stdout.

use anyhow::{Result, bail};
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use super::Registry;

/// Ends when the client closes stdin.
pub async fn serve(registry: Registry) -> Result<()> {
    match registry.serve(rmcp::transport::io::stdio_pipes()).await {
        Ok(session) => drop(session.waiting().await?),
        // A client may leave after discovery, or without a word.
        Err(ServerInitializeError::ConnectionClosed(_)) => {}
        Err(error) => bail!("cannot start an MCP session: {error}"),
    }
    Ok(())
}
