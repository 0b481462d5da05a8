//! Keeps one server alive: starts it on demand, and again after a crash, a hang or a reset.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use humantime::format_duration;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{Peer, RoleClient};
use serde_json::{Map, Value};
use tokio::sync::{Mutex, RwLock};
use tokio::time::timeout;

use super::bundle::Start;
use super::child::{Child, Job};
use super::connection::{self, CallError, Handshake, Output, Session};
use super::tap::{Audience, Tap};
use super::{Launch, ServerConfig, memory, remote};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
/// rmcp waits ten seconds for an answer to its probe before it tries `initialize`.
const PROBE_TIME: Duration = Duration::from_secs(11);
const RESET_TIMEOUT: Duration = Duration::from_secs(120);

pub struct Server {
    pub config: ServerConfig,
    audience: Audience,
    timeout: Duration,
    /// Held for a whole request, so that under `--jobs` a crash takes no other trial with it.
    state: Mutex<State>,
    /// Shared by calls that run side by side, so that none has its session ended under it.
    in_flight: RwLock<()>,
    warned_of_stdout: Arc<AtomicBool>,
}

struct State {
    live: Option<Live>,
    handshake: Handshake,
    /// A tool that is not read-only ran since the last reset.
    dirty: bool,
}

struct Live {
    session: Session,
    held: Held,
}

/// What lasts as long as a session.
#[derive(Default)]
struct Held {
    child: Option<Child>,
    /// Of a workspace's fixture.
    copy: Option<tempfile::TempDir>,
}

enum Attempt {
    Done(Result<Output>),
    /// The tool did not run, and a new session may do better.
    Renew,
    /// The session must end.
    Failed(String),
}

impl State {
    /// Ends the session, so that the next request starts a new one. Returns the child's last words.
    async fn stop(&mut self) -> String {
        let Some(mut live) = self.live.take() else { return String::new() };
        let _ = live.session.close_with_timeout(Duration::from_secs(1)).await;
        last_words(live.held).await
    }
}

async fn last_words(held: Held) -> String {
    match held.child {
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
            state: Mutex::new(State { live: None, handshake: Handshake::Probe, dirty: false }),
            in_flight: RwLock::default(),
            warned_of_stdout: Arc::default(),
        }
    }

    fn fault(&self, what: impl Display) -> anyhow::Error {
        anyhow!(self.audience.about(what))
    }

    async fn open(&self, handshake: Handshake, held: &mut Held) -> Result<Session> {
        let audience = self.audience.clone();
        let in_memory =
            |tools| connection::open(memory::transport(tools, self.audience.clone()), handshake);
        let child = match &self.config.launch {
            Launch::Http { url, headers } => {
                return remote::open(url, headers, audience, handshake).await;
            }
            Launch::InMemory(tools) => return in_memory(Arc::clone(tools)).await,
            Launch::Command { program, args } => {
                Child::start(program, args, &self.config, Job::Serve)
            }
            Launch::Bundled(bundle) => match bundle.start(&mut held.copy)? {
                Start::InMemory(tools) => return in_memory(Arc::new(tools)).await,
                Start::Program(program, args) => {
                    Child::start(&program.to_string_lossy(), &args, &self.config, Job::Serve)
                }
            },
        };
        let warned = Arc::clone(&self.warned_of_stdout);
        let (stdout, stdin) = held.child.insert(child?).pipes(audience.clone(), warned)?;
        connection::open(Tap::new(AsyncRwTransport::new_client(stdout, stdin), audience), handshake)
            .await
    }

    fn explain(&self, error: &anyhow::Error) -> String {
        match (&self.config.launch, connection::denial(error)) {
            (Launch::Http { url, headers }, Some(denial)) => {
                denial.advice(url, headers, &self.audience)
            }
            _ => connection::explain(error),
        }
    }

    async fn start(&self, mut handshake: Handshake) -> Result<Live> {
        loop {
            let mut held = Held::default();
            let limit = self.timeout + PROBE_TIME;
            let error = match timeout(limit, self.open(handshake, &mut held)).await {
                Ok(Ok(session)) => return Ok(Live { session, held }),
                // Some servers exit on a method that they do not know.
                Ok(Err(_)) if handshake == Handshake::Probe => {
                    last_words(held).await;
                    handshake = Handshake::Initialize;
                    continue;
                }
                Ok(Err(error)) => self.explain(&error),
                Err(_) => format!(
                    "no answer within {} (its `timeout:` gives it longer)",
                    format_duration(limit)
                ),
            };
            let failed = match &self.config.launch {
                Launch::Http { url, .. } => {
                    format!("at {} cannot be used", url.origin().ascii_serialization())
                }
                _ => "did not start".to_owned(),
            };
            return Err(self.fault(format!("{failed}: {error}{}", last_words(held).await)));
        }
    }

    async fn peer(&self, state: &mut State) -> Result<Peer<RoleClient>> {
        // One that ended between two calls is no trial's fault.
        if state.live.as_ref().is_some_and(|live| live.session.is_transport_closed()) {
            self.audience.warn(&format!("ended and is started again{}", state.stop().await));
        }
        let live = match state.live.take() {
            Some(live) => live,
            None => self.start(state.handshake).await?,
        };
        state.handshake = connection::handshake_of(&live.session);
        Ok(state.live.insert(live).session.peer().clone())
    }

    fn hung(&self, on: &str) -> String {
        format!("did not answer {on} within {}", format_duration(self.timeout))
    }

    pub async fn list(&self) -> Result<Vec<rmcp::model::Tool>> {
        let mut state = self.state.lock().await;
        let peer = self.peer(&mut state).await?;
        let what = match timeout(self.timeout, connection::list(&peer)).await {
            Ok(Ok(tools)) => return Ok(tools),
            Ok(Err(error)) => format!("did not list its tools: {}", self.explain(&error)),
            Err(_) => self.hung("tools/list"),
        };
        Err(self.fault(what + &state.stop().await))
    }

    /// None where the server is slow to give them.
    pub async fn resources(&self) -> Result<Vec<String>> {
        let peer = self.peer(&mut *self.state.lock().await).await?;
        Ok(timeout(self.timeout, connection::resources(&peer)).await.unwrap_or_default())
    }

    pub async fn call(
        &self,
        tool: &str,
        arguments: Map<String, Value>,
        writes: bool,
    ) -> Result<Output> {
        let mut state = self.state.lock().await;
        let mut renewed = false;
        let what = loop {
            let peer = self.peer(&mut state).await?;
            if writes && !std::mem::replace(&mut state.dirty, true) && !self.can_reset() {
                self.audience.warn(&format!(
                    "ran {tool}, which is not marked read-only, and has no `reset:` command, so \
                     one trial may decide the next. Add `reset:`, or list the tool under \
                     `read_only:`"
                ));
            }
            match self.attempt(&peer, tool, &arguments, &mut renewed).await {
                Attempt::Done(result) => return result,
                Attempt::Renew => drop(state.stop().await),
                Attempt::Failed(what) => break what,
            }
        };
        Err(self.fault(what + &state.stop().await))
    }

    /// A call that need not wait for others, and whose writes are meant to stay.
    pub async fn call_in_use(&self, tool: &str, arguments: Map<String, Value>) -> Result<Output> {
        let mut renewed = false;
        loop {
            let shared = self.in_flight.read().await;
            let peer = self.peer(&mut *self.state.lock().await).await?;
            let failure = match self.attempt(&peer, tool, &arguments, &mut renewed).await {
                Attempt::Done(result) => return result,
                Attempt::Renew => None,
                Attempt::Failed(what) => Some(what),
            };
            drop(shared);
            let _alone = self.in_flight.write().await;
            let last_words = self.state.lock().await.stop().await;
            if let Some(what) = failure {
                return Err(self.fault(what + &last_words));
            }
        }
    }

    async fn attempt(
        &self,
        peer: &Peer<RoleClient>,
        tool: &str,
        arguments: &Map<String, Value>,
        renewed: &mut bool,
    ) -> Attempt {
        let call = connection::call(peer, tool, arguments.clone(), &self.config.launch);
        match timeout(self.timeout, call).await {
            Ok(Ok(output)) => Attempt::Done(Ok(output)),
            Ok(Err(CallError::Unavailable(why))) => {
                Attempt::Done(Err(self.fault(format_args!("could not serve {tool}: {why}"))))
            }
            Ok(Err(CallError::TurnedAway(_))) if !std::mem::replace(renewed, true) => {
                Attempt::Renew
            }
            Ok(Err(CallError::TurnedAway(error) | CallError::Broken(error))) => {
                Attempt::Failed(format!("failed during {tool}: {}", self.explain(&error)))
            }
            Err(_) => Attempt::Failed(self.hung(tool)),
        }
    }

    fn can_reset(&self) -> bool {
        self.config.reset.is_some() || self.config.starts_afresh()
    }

    /// Undoes writes, if there were any and the entry says how. The next call starts the server.
    pub async fn reset(&self) -> Result<()> {
        if !self.can_reset() {
            return Ok(());
        }
        let mut state = self.state.lock().await;
        if !state.dirty {
            return Ok(());
        }
        state.stop().await;
        let result = self.run_reset().await;
        // Only now, so that a reset which Ctrl-C cut short runs again.
        state.dirty = false;
        result.map_err(|error| self.fault(format_args!("could not be reset: {error:#}")))
    }

    async fn run_reset(&self) -> Result<()> {
        let Some([program, args @ ..]) = self.config.reset.as_deref() else { return Ok(()) };
        let mut child = Child::start(program, args, &self.config, Job::Reset)?;
        let what = match timeout(RESET_TIMEOUT, child.wait()).await {
            Ok(Ok(status)) if status.success() => return Ok(()),
            Ok(_) => "failed".to_owned(),
            Err(_) => format!("did not end within {}", format_duration(RESET_TIMEOUT)),
        };
        bail!("its `reset:` command {what}{}", child.stop().await)
    }

    pub async fn stop(&self) {
        self.state.lock().await.stop().await;
    }
}
