//! One MCP session: the handshake, the list of tools and a call.

use std::collections::HashSet;
use std::time::Instant;

use anyhow::{Result, bail};
use rmcp::model::{
    CallToolRequestParams, ClientCapabilities, ClientConfig, ErrorCode, Implementation,
    PaginatedRequestParams, ProgressToken, ProtocolVersion, ReadResourceRequestParams,
    ResourceContents, SubscriptionFilter,
};
use rmcp::service::{
    ClientCacheConfig, ClientInitializeError, ClientLifecycleMode, ClientServiceExt, RunningService,
};
use rmcp::transport::Transport;
use rmcp::{Peer, RoleClient, ServiceError};
use serde_json::{Map, Value};

use super::message::{self, Skipped};
use super::oauth::Denial;
use super::output::error_result;
use super::{Launch, Output, remote};

const MAX_PAGES: usize = 1000;
const MAX_RESOURCES: usize = 20;

pub type Session = RunningService<RoleClient, ClientConfig>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handshake {
    /// Probe for the current protocol, and fall back.
    Probe,
    /// The `initialize` of the protocols before 2026-07-28.
    Initialize,
}

pub async fn open(
    transport: impl Transport<RoleClient> + 'static,
    handshake: Handshake,
) -> Result<Session> {
    let legacy = ProtocolVersion::LATEST_WITH_INITIALIZE;
    let us = Implementation::new("callgauge", env!("CARGO_PKG_VERSION"));
    let client =
        ClientConfig::new(ClientCapabilities::default(), us).with_protocol_version(legacy.clone());
    let mode = match handshake {
        Handshake::Initialize => ClientLifecycleMode::Initialize,
        Handshake::Probe => ClientLifecycleMode::Auto {
            preferred_versions: vec![ProtocolVersion::LATEST],
            legacy_version: Some(legacy),
        },
    };
    let session = client.serve_with_lifecycle(transport, mode).await?;
    session.set_response_cache_config(ClientCacheConfig::disabled()).await;
    Ok(session)
}

/// The handshake that a restart should use, so that a silent probe costs its ten seconds once.
pub fn handshake_of(session: &Session) -> Handshake {
    match session.peer_info() {
        Some(info) if info.protocol_version < ProtocolVersion::NO_INITIALIZE => {
            Handshake::Initialize
        }
        _ => Handshake::Probe,
    }
}

/// Has a server of the current protocol say when its lists change, until the session ends.
pub async fn subscribe(peer: Peer<RoleClient>) {
    let mut lists = SubscriptionFilter::default();
    (lists.tools_list_changed, lists.prompts_list_changed, lists.resources_list_changed) =
        (Some(true), Some(true), Some(true));
    if let Ok(mut subscription) = peer.listen(lists).await {
        while let Ok(Some(_)) = subscription.next().await {}
    }
}

#[derive(Default)]
pub struct List {
    pub tools: Vec<rmcp::model::Tool>,
    /// Those that cannot be read.
    pub skipped: Vec<Skipped>,
}

pub async fn list(peer: &Peer<RoleClient>) -> Result<List> {
    let (mut list, mut seen, mut cursor) = (List::default(), HashSet::new(), None);
    loop {
        let page =
            peer.list_tools(Some(PaginatedRequestParams::default().with_cursor(cursor))).await?;
        let is_gone = |skipped: &Skipped| page.tools.iter().all(|tool| tool.name != skipped.name);
        list.skipped.extend(message::skipped(&page).into_iter().filter(is_gone));
        list.tools.extend(page.tools);
        // An empty cursor is a cursor.
        let Some(next) = page.next_cursor else { return Ok(list) };
        if !seen.insert(next.clone()) || seen.len() > MAX_PAGES {
            bail!(
                "its list of tools never ends: the cursor {next:?} repeats, or there are over {MAX_PAGES} pages"
            );
        }
        cursor = Some(next);
    }
}

/// What cannot be read, or is not text, is left out.
pub async fn resources(peer: &Peer<RoleClient>) -> Vec<String> {
    let mut texts = Vec::new();
    if peer.peer_info().is_none_or(|info| info.capabilities.resources.is_none()) {
        return texts;
    }
    let listed = peer.list_resources(None).await.map(|page| page.resources);
    for resource in listed.into_iter().flatten().take(MAX_RESOURCES) {
        let read = peer.read_resource(ReadResourceRequestParams::new(resource.uri)).await;
        for content in read.into_iter().flat_map(|read| read.contents) {
            if let ResourceContents::TextResourceContents { text, .. } = content {
                texts.push(format!("{}: {text}", resource.name));
            }
        }
    }
    texts
}

pub enum CallError {
    /// The session is of no more use.
    Broken(anyhow::Error),
    /// An answer came, and the session can go on.
    Unreadable(anyhow::Error),
    /// The server no longer knows the session, so the tool did not run.
    SessionLost(anyhow::Error),
}

pub async fn call(
    peer: &Peer<RoleClient>,
    name: &str,
    arguments: Map<String, Value>,
    launch: &Launch,
    progress: Option<&ProgressToken>,
) -> Result<Output, CallError> {
    let mut request = CallToolRequestParams::new(name.to_owned()).with_arguments(arguments);
    if let Some(token) = progress {
        request.meta.get_or_insert_default().set_progress_token(token.clone());
    }
    let started = Instant::now();
    let answer = peer.call_tool(request).await;
    let duration = started.elapsed();
    let error = match answer {
        Ok(result) => return Ok(Output { result, code: None, duration }),
        Err(error) => error,
    };
    match &error {
        ServiceError::ResponseTooLarge { .. } => Err(CallError::Unreadable(error.into())),
        ServiceError::McpError(refusal) if refusal.code == message::UNREADABLE => {
            Err(CallError::Unreadable(error.into()))
        }
        ServiceError::McpError(refusal) => {
            // Servers refuse a lost session with any code, so it shows in the next request failing.
            let is_lost = matches!(launch, Launch::Http { .. })
                && refusal.code != ErrorCode::INVALID_PARAMS
                && peer.list_tools(None).await.is_err();
            if !is_lost {
                // Many servers turn bad arguments into a protocol error, which a model can learn from.
                let mut result = error_result(refusal.message.clone());
                result.structured_content = refusal.data.clone();
                Ok(Output { result, code: Some(refusal.code), duration })
            } else if refusal.code == ErrorCode::INTERNAL_ERROR {
                // The tool may have run, so it must not be called again.
                Err(CallError::Broken(error.into()))
            } else {
                Err(CallError::SessionLost(error.into()))
            }
        }
        ServiceError::TransportSend(cause) if remote::is_session_lost(cause) => {
            Err(CallError::SessionLost(error.into()))
        }
        _ => Err(CallError::Broken(error.into())),
    }
}

/// Whether an HTTP server wants a login, or a wider one.
pub fn denial(error: &anyhow::Error) -> Option<Denial> {
    let mut start = error.downcast_ref();
    while let Some(ClientInitializeError::LegacyFallbackFailed { fallback, .. }) = start {
        start = Some(fallback);
    }
    match (start, error.downcast_ref()) {
        (Some(ClientInitializeError::TransportError { error, .. }), _)
        | (_, Some(ServiceError::TransportSend(error))) => remote::denial(error),
        _ => None,
    }
}

/// rmcp's outer errors spell out Rust types, and repeat their causes.
pub fn explain(error: &anyhow::Error) -> String {
    use ClientInitializeError as Start;
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(Start::TransportError { error, .. }), _)
        | (_, Some(ServiceError::TransportSend(error))) => remote::explain(error),
        (Some(Start::ConnectionClosed(_)), _) | (_, Some(ServiceError::TransportClosed)) => {
            "it closed the connection".to_owned()
        }
        (Some(Start::JsonRpcError(error)), _) | (_, Some(ServiceError::McpError(error))) => {
            match error.code {
                message::UNREADABLE => error.message.to_string(),
                ErrorCode(code) => format!("{} (error {code})", error.message),
            }
        }
        (Some(Start::ResponseTooLarge { .. }), _)
        | (_, Some(ServiceError::ResponseTooLarge { .. })) => message::too_large(),
        (_, Some(ServiceError::UnexpectedResponse)) => "its answer is of another kind".to_owned(),
        _ => format!("{error:#}"),
    }
}
