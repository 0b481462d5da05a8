//! Keeps one server alive: starts it on demand, and again after a crash, a hang or a reset.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::{Peer, RoleClient};
use serde_json::{Map, Value};
use tokio::sync::Mutex;
use tokio::time::timeout;

use super::child::{Child, Job};
use super::connection::{self, CallError, Handshake, Output, Session};
use super::tap::{Audience, Tap};
use super::{Launch, ServerConfig};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
/// rmcp waits ten seconds for an answer to its probe before it tries `initialize`.
const PROBE_TIME: Duration = Duration::from_secs(11);
const RESET_TIMEOUT: Duration = Duration::from_secs(120);

pub struct Server {
    pub config: ServerConfig,
    audience: Audience,
    timeout: Duration,
    state: Mutex<State>,
    /// A tool that is not read-only ran since the last reset.
    dirty: AtomicBool,
    warned_of_stdout: Arc<AtomicBool>,
    warned_of_writes: AtomicBool,
}

struct State {
    live: Option<Live>,
    handshake: Handshake,
    /// Tells a caller whether the session that failed it is still the current one.
    starts: u64,
}

struct Live {
    session: Session,
    child: Option<Child>,
}

impl Live {
    /// Returns the child's last words.
    async fn stop(mut self) -> String {
        let _ = self.session.close_with_timeout(Duration::from_secs(1)).await;
        last_words(self.child).await
    }
}

async fn last_words(child: Option<Child>) -> String {
    match child {
        Some(child) => child.stop().await,
        None => String::new(),
    }
}

impl Server {
    /// `limit` is the run's own timeout, which shortens the default.
    pub fn new(config: ServerConfig, audience: Audience, limit: Duration) -> Self {
        Self {
            timeout: config.timeout.unwrap_or(DEFAULT_TIMEOUT.min(limit)),
            config,
            audience,
            state: Mutex::new(State { live: None, handshake: Handshake::Probe, starts: 0 }),
            dirty: AtomicBool::new(false),
            warned_of_stdout: Arc::default(),
            warned_of_writes: AtomicBool::new(false),
        }
    }

    fn fault(&self, what: impl std::fmt::Display) -> anyhow::Error {
        anyhow!(self.audience.secrets.redacted(format!("server `{}` {what}", self.config.name)))
    }

    async fn open(&self, handshake: Handshake, child: &mut Option<Child>) -> Result<Session> {
        let audience = self.audience.clone();
        let (program, args) = match &self.config.launch {
            Launch::Http { url, headers } => {
                let headers = headers.iter().map(|(name, value)| (name.clone(), value.clone()));
                let config = StreamableHttpClientTransportConfig::with_uri(url.as_str())
                    .custom_headers(headers.collect());
                let transport = StreamableHttpClientTransport::with_client(
                    crate::http::client(url).build()?,
                    config,
                );
                return connection::open(Tap::new(transport, audience), handshake).await;
            }
            Launch::Command { program, args } => (program.clone(), args.clone()),
            Launch::Bundled { set, live } => {
                let mut args = vec!["serve".to_owned(), set.clone()];
                args.extend((!live).then(|| "--offline".to_owned()));
                (std::env::current_exe()?.to_string_lossy().into_owned(), args)
            }
        };
        let child = child.insert(Child::start(&program, &args, &self.config, Job::Serve)?);
        let (stdout, stdin) = child.pipes(audience.clone(), Arc::clone(&self.warned_of_stdout))?;
        connection::open(Tap::new(AsyncRwTransport::new_client(stdout, stdin), audience), handshake)
            .await
    }

    async fn start(&self, mut handshake: Handshake) -> Result<Live> {
        loop {
            let mut child = None;
            let limit = self.timeout + PROBE_TIME;
            let error = match timeout(limit, self.open(handshake, &mut child)).await {
                Ok(Ok(session)) => return Ok(Live { session, child }),
                // Some servers exit on a method that they do not know.
                Ok(Err(_)) if handshake == Handshake::Probe => {
                    last_words(child).await;
                    handshake = Handshake::Initialize;
                    continue;
                }
                Ok(Err(error)) => explain(&error),
                Err(_) => format!("no answer within {}", humantime::format_duration(limit)),
            };
            return Err(
                self.fault(format_args!("did not start: {error}{}", last_words(child).await))
            );
        }
    }

    async fn peer(&self) -> Result<(Peer<RoleClient>, u64)> {
        let mut state = self.state.lock().await;
        // One that ended between two calls is no trial's fault.
        if let Some(dead) = state.live.take_if(|live| live.session.is_transport_closed()) {
            self.audience.warn(&format!("ended and is started again{}", dead.stop().await));
        }
        let live = match state.live.take() {
            Some(live) => live,
            None => {
                state.starts += 1;
                self.start(state.handshake).await?
            }
        };
        state.handshake = connection::handshake_of(&live.session);
        let peer = state.live.insert(live).session.peer().clone();
        Ok((peer, state.starts))
    }

    /// Ends the session that failed, so that the next call starts a new one.
    async fn give_up(&self, start: u64, what: &str) -> anyhow::Error {
        let mut state = self.state.lock().await;
        let is_current = state.starts == start;
        match state.live.take_if(|_| is_current) {
            Some(live) => self.fault(format_args!("{what}{}", live.stop().await)),
            None => self.fault(what),
        }
    }

    fn hung(&self, on: &str) -> String {
        format!("did not answer {on} within {}", humantime::format_duration(self.timeout))
    }

    pub async fn list(&self) -> Result<Vec<rmcp::model::Tool>> {
        let (peer, start) = self.peer().await?;
        let what = match timeout(self.timeout, connection::list(&peer)).await {
            Ok(Ok(tools)) => return Ok(tools),
            Ok(Err(error)) => format!("did not list its tools: {}", explain(&error)),
            Err(_) => self.hung("tools/list"),
        };
        Err(self.give_up(start, &what).await)
    }

    pub async fn call(
        &self,
        tool: &str,
        arguments: Map<String, Value>,
        writes: bool,
    ) -> Result<Output> {
        let (peer, start) = self.peer().await?;
        self.dirty.fetch_or(writes, Ordering::Relaxed);
        if writes
            && self.config.reset.is_none()
            && !self.warned_of_writes.swap(true, Ordering::Relaxed)
        {
            self.audience.warn(&format!(
                "ran {tool}, which is not marked read-only, and has no `reset:` command, so one \
                 trial may decide the next. Add `reset:`, or list the tool under `read_only:`"
            ));
        }
        let what = match timeout(self.timeout, connection::call(&peer, tool, arguments)).await {
            Ok(Ok(output)) => return Ok(output),
            Ok(Err(CallError::Unavailable(why))) => {
                return Err(self.fault(format_args!("could not serve {tool}: {why}")));
            }
            Ok(Err(CallError::Broken(error))) => {
                format!("failed during {tool}: {}", explain(&error))
            }
            Err(_) => self.hung(tool),
        };
        Err(self.give_up(start, &what).await)
    }

    /// Undoes writes, if there were any and the entry says how. The next call starts the server.
    pub async fn reset(&self) -> Result<()> {
        let Some([program, args @ ..]) = self.config.reset.as_deref() else { return Ok(()) };
        if !self.dirty.load(Ordering::Relaxed) {
            return Ok(());
        }
        self.stop().await;
        let reset = async {
            let mut child = Child::start(program, args, &self.config, Job::Reset)?;
            let status =
                timeout(RESET_TIMEOUT, child.wait()).await.context("it did not end in time")??;
            if !status.success() {
                bail!("its command failed{}", child.stop().await);
            }
            Ok(())
        };
        let result = reset.await;
        self.dirty.store(false, Ordering::Relaxed);
        result.map_err(|error: anyhow::Error| {
            self.fault(format_args!("could not be reset: {error:#}"))
        })
    }

    pub async fn stop(&self) {
        if let Some(live) = self.state.lock().await.live.take() {
            live.stop().await;
        }
    }
}

/// rmcp's outer errors spell out Rust types, and repeat their causes.
fn explain(error: &anyhow::Error) -> String {
    use rmcp::service::ClientInitializeError as Start;
    let transport = match (error.downcast_ref(), error.downcast_ref()) {
        (Some(start @ Start::TransportError { .. }), _) if start.is_authorization_required() => {
            return "it wants a login; give its entry an Authorization header".to_owned();
        }
        (Some(Start::TransportError { error, .. }), _)
        | (_, Some(rmcp::ServiceError::TransportSend(error))) => error,
        (Some(Start::ConnectionClosed(_)), _) | (_, Some(rmcp::ServiceError::TransportClosed)) => {
            return "it closed the connection".to_owned();
        }
        _ => return format!("{error:#}"),
    };
    type Http = rmcp::transport::streamable_http_client::StreamableHttpError<reqwest::Error>;
    match transport.error.downcast_ref() {
        Some(Http::Client(error)) => crate::http::cause(error),
        _ => transport.error.to_string(),
    }
}
