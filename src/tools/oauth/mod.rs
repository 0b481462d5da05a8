//! OAuth for HTTP servers. A [`Login`] signs in once and fills a [`Store`]; [`client`] then uses
//! and renews what is stored, and never asks a person.

mod callback;
mod denial;
mod login;
mod store;

use std::sync::Arc;

use anyhow::{Result, anyhow};
use reqwest::Url;
use reqwest::header::{AUTHORIZATION, HeaderMap};
use rmcp::transport::auth::{AuthClient, AuthError, AuthorizationManager, OAuthClientConfig};

pub use denial::Denial;
pub use login::{Client, Login};
pub use store::Store;

use super::Secrets;
use crate::http;

/// `plain` with the stored login for `url`, if there is one and the entry has no token of its own.
pub async fn client<C: Clone>(
    plain: &C,
    url: &Url,
    headers: &HeaderMap,
    secrets: &Arc<Secrets>,
) -> Result<Option<AuthClient<C>>> {
    // A user without a home folder has no logins.
    let store = Store::of(url, Arc::clone(secrets)).ok();
    let Some(store) = store.filter(|_| !headers.contains_key(AUTHORIZATION)) else {
        return Ok(None);
    };
    let Some(stored) = store.read()? else { return Ok(None) };
    let mut manager = AuthorizationManager::new(url.clone()).await?;
    // rmcp sends the refresh token only if this finds the issuer that is stored beside it.
    let found = manager.resolve_metadata_from_challenge(stored.challenge.as_deref()).await;
    manager.set_metadata(found.map_err(|error| anyhow!(explain(&error)))?.metadata);
    let mut config = OAuthClientConfig::new(stored.client_id, url.as_str());
    config.client_secret = stored.client_secret;
    manager.configure_client(config)?;
    // rmcp decides to renew before it takes its lock, so commands that start together would each
    // renew, and void one another's tokens. The first request reports a failure of this.
    let _turn = store.outer_lock().await?;
    manager.set_credential_store(store);
    manager.get_access_token().await.ok();
    Ok(Some(AuthClient::new(plain.clone(), manager)))
}

fn explain(error: &AuthError) -> String {
    match error {
        AuthError::DiscoveryRequestFailed { url, .. } => format!(
            "cannot read the OAuth metadata at {}: {}",
            url.origin().ascii_serialization(),
            http::cause(error)
        ),
        _ => error.to_string(),
    }
}
