//! The streamable HTTP transport, and how to tell that a server has forgotten its session.

use std::sync::Arc;

use anyhow::Result;
use reqwest::Url;
use reqwest::header::HeaderMap;
use rmcp::RoleClient;
use rmcp::transport::auth::AuthError;
use rmcp::transport::common::client_side_sse::ExponentialBackoff;
use rmcp::transport::streamable_http_client::{
    StreamableHttpClient, StreamableHttpClientTransportConfig,
};
use rmcp::transport::{DynamicTransportError, StreamableHttpClientTransport, Transport};

use super::connection::{self, Handshake, Session};
use super::oauth::{self, Denial};
use super::post::{Client, HttpError};
use super::trace::{Reporter, Traced};
use crate::http;

/// With the stored login, if there is one.
pub async fn open(
    url: &Url,
    headers: &HeaderMap,
    reporter: Reporter,
    handshake: Handshake,
) -> Result<Session> {
    let plain = Client(http::client(url).build()?);
    match oauth::client(&plain, url, headers, &reporter.secrets).await? {
        Some(client) => {
            connection::open(transport(client, url, headers, reporter), handshake).await
        }
        None => connection::open(transport(plain, url, headers, reporter), handshake).await,
    }
}

fn transport<C: StreamableHttpClient>(
    client: C,
    url: &Url,
    headers: &HeaderMap,
    reporter: Reporter,
) -> impl Transport<RoleClient> + use<C> {
    let headers = headers.iter().map(|(name, value)| (name.clone(), value.clone()));
    // rmcp would renew a session out of the trace's sight, and only after a 404.
    let mut config = StreamableHttpClientTransportConfig::with_uri(url.as_str())
        .custom_headers(headers.collect())
        .reinit_on_expired_session(false);
    // Without a limit, a server that dies during a call looks like one that hangs.
    let mut backoff = ExponentialBackoff::default();
    backoff.max_times = Some(2);
    config.retry_config = Arc::new(backoff);
    Traced::new(StreamableHttpClientTransport::with_client(client, config), reporter)
}

pub fn denial(error: &DynamicTransportError) -> Option<Denial> {
    match error.error.downcast_ref()? {
        HttpError::AuthRequired(_)
        | HttpError::Auth(AuthError::AuthorizationRequired | AuthError::TokenRefreshRejected(_)) => {
            Some(Denial::NoLogin)
        }
        HttpError::InsufficientScope(lack) => lack.required_scope.clone().map(Denial::Scope),
        _ => None,
    }
}

/// Whether a request was turned away unread. The protocol says 404, and many servers say 400.
pub fn is_session_lost(error: &DynamicTransportError) -> bool {
    match error.error.downcast_ref() {
        Some(HttpError::SessionExpired) => true,
        Some(HttpError::UnexpectedServerResponse(text)) => text.starts_with("HTTP 400"),
        _ => false,
    }
}

/// In few words, and without the URL, which may hold a token.
pub fn explain(error: &DynamicTransportError) -> String {
    match error.error.downcast_ref() {
        Some(HttpError::Client(error)) => http::cause(error),
        Some(HttpError::UnexpectedServerResponse(text)) => text.to_string(),
        _ => error.error.to_string(),
    }
}
