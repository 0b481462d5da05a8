//! Keeps the login to one server, in a file that only its owner can read.

use std::fs::{DirBuilder, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use async_trait::async_trait;
use etcetera::BaseStrategy;
use reqwest::Url;
use rmcp::transport::auth::{
    AuthError, CredentialRefreshGuard, CredentialStore, StoredCredentials,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::tools::Secrets;
use crate::{hash, text};

const FORMAT_VERSION: u64 = 1;

/// The file. Every later release must open it, so it holds none of rmcp's types.
#[derive(Default, Serialize, Deserialize)]
pub struct Stored {
    format_version: u64,
    /// For a person who looks into the folder.
    server: String,
    /// The `WWW-Authenticate` header that led to the issuer.
    pub challenge: Option<String>,
    pub issuer: String,
    pub client_id: String,
    pub client_secret: Option<String>,
    pub scopes: Vec<String>,
    access_token: String,
    refresh_token: Option<String>,
    /// In seconds since 1970.
    received_at: Option<u64>,
    /// In seconds since `received_at`.
    expires_in: Option<u64>,
}

impl Stored {
    pub fn new(url: &Url, challenge: Option<String>, client_secret: Option<String>) -> Self {
        let server = url.origin().ascii_serialization() + url.path();
        Self { format_version: FORMAT_VERSION, server, challenge, client_secret, ..Self::default() }
    }

    pub fn with(self, credentials: StoredCredentials) -> Result<Self> {
        // Its accessors belong to a trait that rmcp does not export.
        let tokens = serde_json::to_value(credentials.token_response)?;
        let token = |name: &str| tokens[name].as_str().map(str::to_owned);
        Ok(Self {
            issuer: credentials.issuer.context("the login has no issuer")?,
            client_id: credentials.client_id,
            scopes: credentials.granted_scopes,
            access_token: token("access_token").context("the login has no token")?,
            refresh_token: token("refresh_token"),
            received_at: credentials.token_received_at,
            expires_in: tokens["expires_in"].as_u64(),
            ..self
        })
    }

    fn credentials(self) -> Result<StoredCredentials> {
        let tokens = serde_json::from_value(json!({
            "token_type": "bearer",
            "access_token": self.access_token,
            "refresh_token": self.refresh_token,
            "expires_in": self.expires_in,
        }))?;
        Ok(StoredCredentials::new(self.client_id, Some(tokens), self.scopes, self.received_at)
            .with_issuer(Some(self.issuer)))
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let value: Value = serde_json::from_str(&text::decode_lossy(bytes))?;
        let is_known = value["format_version"].as_u64() <= Some(FORMAT_VERSION);
        ensure!(is_known, "a newer callgauge wrote it");
        // serde's own message would quote the value.
        serde_json::from_value(value).ok().context("a field is missing or wrong")
    }
}

pub struct Store {
    folder: PathBuf,
    pub path: PathBuf,
    /// Told of every token before it is used.
    secrets: Arc<Secrets>,
}

impl Store {
    /// The whole URL picks the file, so a token goes to no other port, path or tenant.
    pub fn of(url: &Url, secrets: Arc<Secrets>) -> Result<Self> {
        let home = etcetera::choose_base_strategy().context("cannot find your config folder")?;
        let folder = home.config_dir().join("callgauge/logins");
        let path = folder.join(format!("{}.json", hash::hex(&url.as_str())));
        Ok(Self { folder, path, secrets })
    }

    pub(super) fn read(&self) -> Result<Option<Stored>> {
        // A folder that cannot be entered is somebody else's, as in a container with a foreign HOME.
        if !self.path.exists() {
            return Ok(None);
        }
        let bytes = std::fs::read(&self.path).map_err(Into::into);
        let stored = bytes.and_then(|bytes| Stored::parse(&bytes)).with_context(|| {
            format!("cannot read {}, which `callgauge login` would replace", self.path.display())
        })?;
        self.learn(&stored);
        Ok(Some(stored))
    }

    fn learn(&self, stored: &Stored) {
        let optional = stored.refresh_token.iter().chain(&stored.client_secret);
        optional.chain([&stored.access_token]).for_each(|secret| self.secrets.add(secret));
    }

    /// Call it under [`Store::lock`].
    pub(super) fn write(&self, stored: &Stored) -> Result<()> {
        self.learn(stored);
        let write = || -> Result<()> {
            // A temporary file has mode 0600 from the start.
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            writeln!(file, "{}", serde_json::to_string_pretty(stored)?)?;
            file.as_file().sync_all()?;
            file.persist(&self.path)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Makes the folder, and holds it until the result is dropped. A refresh token may work only
    /// once, so runs side by side must take turns.
    pub(super) async fn lock(&self) -> Result<File> {
        hold(self.folder.clone()).await
    }

    /// A second lock, to hold around a call that may take [`Store::lock`].
    pub(super) async fn outer_lock(&self) -> Result<File> {
        hold(self.folder.with_file_name("")).await
    }

    /// Returns whether there was a login.
    pub async fn remove(&self) -> Result<bool> {
        let _turn = self.lock().await?;
        match std::fs::remove_file(&self.path) {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            Err(error) => Err(error).context(format!("cannot remove {}", self.path.display())),
        }
    }
}

async fn hold(folder: PathBuf) -> Result<File> {
    let failure = format!("cannot use {}", folder.display());
    let lock = move || -> io::Result<File> {
        DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
        let folder = File::open(folder)?;
        folder.lock()?;
        Ok(folder)
    };
    tokio::task::spawn_blocking(lock).await?.context(failure)
}

fn fault(error: anyhow::Error) -> AuthError {
    AuthError::CredentialStoreError(format!("{error:#}"))
}

#[async_trait]
impl CredentialStore for Store {
    async fn load(&self) -> Result<Option<StoredCredentials>, AuthError> {
        self.read().and_then(|stored| stored.map(Stored::credentials).transpose()).map_err(fault)
    }

    async fn save(&self, credentials: StoredCredentials) -> Result<(), AuthError> {
        let stored = self.read().map_err(fault)?.ok_or(AuthError::AuthorizationRequired)?;
        stored.with(credentials).and_then(|stored| self.write(&stored)).map_err(fault)
    }

    async fn clear(&self) -> Result<(), AuthError> {
        self.remove().await.map(drop).map_err(fault)
    }

    async fn acquire_refresh_guard(&self) -> Result<Option<CredentialRefreshGuard>, AuthError> {
        Ok(Some(CredentialRefreshGuard::new(self.lock().await.map_err(fault)?)))
    }
}
