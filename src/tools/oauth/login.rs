//! The authorization code flow with PKCE: [`Login::begin`] gives the page that a person must
//! visit, and [`Login::finish`] waits for them.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use reqwest::header::{ACCEPT, HeaderMap, WWW_AUTHENTICATE};
use reqwest::{StatusCode, Url};
use rmcp::transport::auth::{
    AuthorizationManager, CredentialStore, InMemoryCredentialStore, OAuthClientConfig,
};
use serde_json::json;

use super::callback::Callback;
use super::explain;
use super::store::{Store, Stored};
use crate::http;

const PROBE_TIMEOUT: Duration = Duration::from_secs(30);

/// How callgauge presents itself.
pub struct Client {
    /// From a registration made beforehand. Without one, callgauge registers itself.
    pub id: Option<String>,
    pub secret: Option<String>,
    /// Wanted besides those that the server asks for.
    pub scopes: Vec<String>,
    /// Of the callback; 0 picks a free one.
    pub port: u16,
}

pub struct Login<'a> {
    pub page: Url,
    manager: AuthorizationManager,
    /// rmcp's store, so that an earlier login stays until this one has worked.
    received: InMemoryCredentialStore,
    callback: Callback,
    stored: Stored,
    store: &'a Store,
}

impl<'a> Login<'a> {
    /// `headers` go to the server at `url` alone.
    pub async fn begin(
        url: &Url,
        headers: HeaderMap,
        client: Client,
        store: &'a Store,
    ) -> Result<Self> {
        // A folder that cannot be made should show before a person has signed in.
        drop(store.lock().await?);
        let callback = Callback::listen(client.port).await?;
        let (status, challenge) = probe(url, headers).await?;
        let mut manager = AuthorizationManager::new(url.clone()).await?;
        let found = manager.resolve_metadata_from_challenge(challenge.as_deref()).await;
        let found = found.map_err(|error| anyhow!(explain(&error)))?;
        let (is_published, metadata) = (found.source.is_discovered(), found.metadata);
        ensure!(
            is_published || status == StatusCode::UNAUTHORIZED,
            "it asks for no login (it answers {status}), and publishes no OAuth metadata"
        );
        let endpoints = [&metadata.authorization_endpoint, &metadata.token_endpoint];
        for endpoint in endpoints.into_iter().chain(&metadata.registration_endpoint) {
            let is_safe = Url::parse(endpoint).is_ok_and(|url| Self::is_safe(&url));
            ensure!(is_safe, "its OAuth metadata names {endpoint}, which is not https");
        }
        let earlier = store.read().ok().flatten();
        let earlier = earlier.filter(|earlier| metadata.issuer.as_ref() == Some(&earlier.issuer));
        let received = InMemoryCredentialStore::new();
        manager.set_credential_store(received.clone());
        manager.set_metadata(metadata);

        let mut scopes = manager.select_initial_scopes(&[]).await;
        // A server names one missing scope at a time, so those granted before must stay.
        let kept = earlier.filter(|_| !client.scopes.is_empty()).map(|earlier| earlier.scopes);
        scopes.extend(kept.into_iter().flatten().chain(client.scopes));
        scopes.sort();
        scopes.dedup();
        let scopes: Vec<&str> = scopes.iter().map(String::as_str).collect();

        let config = match client.id {
            Some(id) => {
                let mut config = OAuthClientConfig::new(id, &callback.url);
                config.client_secret = client.secret;
                config
            }
            None => (manager.register_client("callgauge", &callback.url, &scopes).await).context(
                if is_published {
                    "callgauge cannot register itself; register it with the provider, and pass \
                     --client-id"
                } else {
                    "it publishes no OAuth metadata; if it takes a fixed token, put that in the \
                     Authorization header of its entry, or give `init` a --header"
                },
            )?,
        };
        let stored = Stored::new(url, challenge, config.client_secret.clone());
        manager.configure_client(config)?;
        let page = manager.get_authorization_url(&scopes).await?.parse()?;
        Ok(Self { page, manager, received, callback, stored, store })
    }

    /// Whether a token may be sent there, and a browser too.
    pub fn is_safe(url: &Url) -> bool {
        url.scheme() == "https" || (url.scheme() == "http" && http::is_loopback(url))
    }

    pub async fn finish(self) -> Result<()> {
        let state = self.page.query_pairs().filter(|(name, _)| name == "state").last();
        let state = state.context("the login has no state")?.1.into_owned();
        let grant = self.callback.wait(state.clone()).await?;
        let issuer = grant.issuer.as_deref();
        self.manager.exchange_code_for_token_with_issuer(&grant.code, &state, issuer).await?;
        let credentials = self.received.load().await?.context("no token came")?;
        let _turn = self.store.lock().await?;
        self.store.write(&self.stored.with(credentials)?)
    }
}

/// rmcp would ask with a GET, which many servers refuse before they look for a token.
async fn probe(url: &Url, headers: HeaderMap) -> Result<(StatusCode, Option<String>)> {
    let request = (http::client(url).timeout(PROBE_TIMEOUT).build()?.post(url.clone()))
        .header(ACCEPT, "application/json, text/event-stream")
        .headers(headers)
        .json(&json!({"jsonrpc": "2.0", "id": 0, "method": "tools/list"}));
    let response = request.send().await.map_err(|error| anyhow!(http::cause(&error)))?;
    let challenge = response.headers().get(WWW_AUTHENTICATE).and_then(|value| value.to_str().ok());
    Ok((response.status(), challenge.map(str::to_owned)))
}
