//! Keeps one server alive: starts it on demand, and again after a crash, a hang or a reset.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use anyhow::{Result, anyhow};
use humantime::format_duration;
use rmcp::model::ProgressToken;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{Peer, RoleClient};
use serde_json::{Map, Value};
use tokio::sync::{Mutex, RwLock};
use tokio::time::timeout;

use super::bundle::Start;
use super::child::{Child, Role};
use super::connection::{self, CallError, Handshake, List, Session};
use super::reset::{self, Mark};
use super::trace::{Reporter, Traced};
use super::{Effect, FixtureFolder, Launch, Output, Purpose, ServerConfig, memory, remote};
use crate::server::UNAVAILABLE;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
/// rmcp waits ten seconds for an answer to its probe before it tries `initialize`.
const PROBE_TIME: Duration = Duration::from_secs(11);

pub struct Server {
    pub config: ServerConfig,
    /// Its entry with no path of the fixture, which is the same in every run.
    written: ServerConfig,
    pub fixture: Option<Arc<FixtureFolder>>,
    purpose: Purpose,
    reporter: Reporter,
    timeout: Duration,
    state: Mutex<State>,
    /// Held for a trial's whole call, so that under `--jobs` a crash takes no other trial with it.
    turn: Mutex<()>,
    /// Shared by calls that run side by side, so that none has its session ended under it.
    in_flight: RwLock<()>,
    warned_of_stdout: Arc<AtomicBool>,
}

struct State {
    running: Option<(Session, Option<Child>)>,
    handshake: Handshake,
    /// How many were opened, which numbers the one that is running.
    sessions: u64,
    /// A trial ran a tool that is not read-only since the last reset.
    was_written: bool,
    marks: Vec<Mark>,
}

/// Why a call has no result.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Its arguments cannot be the cause.
    #[error("{0:#}")]
    Outage(#[from] anyhow::Error),
    /// The server got the call, and then crashed, hung or gave an answer that cannot be read.
    #[error("{error:#}")]
    During { what: String, error: anyhow::Error },
}

enum Attempt {
    Done(Result<Output, Failure>),
    /// The tool did not run, and a new session may do better.
    Renew,
    /// The session must end.
    Failed(String),
}

impl State {
    /// Ends the session, so that the next request starts a new one. Returns how the child ended.
    async fn stop(&mut self) -> String {
        let Some((mut session, process)) = self.running.take() else { return String::new() };
        let _ = session.close_with_timeout(Duration::from_secs(1)).await;
        stop(process).await
    }
}

/// A server over HTTP or in this process has no child.
async fn stop(child: Option<Child>) -> String {
    let Some(child) = child else { return String::new() };
    child.stop().await
}

impl Server {
    /// `limit` is the run's own timeout, which shortens the default.
    pub fn new(
        written: ServerConfig,
        fixture: Option<&Arc<FixtureFolder>>,
        purpose: Purpose,
        reporter: Reporter,
        limit: Duration,
    ) -> Self {
        let fixture = fixture.filter(|_| written.uses_fixture).cloned();
        let config = fixture.as_ref().map_or(written.clone(), |it| written.in_fixture(it.path()));
        let state = State {
            running: None,
            handshake: Handshake::Probe,
            sessions: 0,
            was_written: false,
            marks: Vec::new(),
        };
        Self {
            timeout: config.timeout.unwrap_or(DEFAULT_TIMEOUT.min(limit)),
            config,
            written,
            fixture,
            purpose,
            reporter,
            state: Mutex::new(state),
            turn: Mutex::default(),
            in_flight: RwLock::default(),
            warned_of_stdout: Arc::default(),
        }
    }

    pub fn fault(&self, what: impl Display) -> anyhow::Error {
        anyhow!(self.reporter.about(self.hide_path(what)))
    }

    fn hide_path(&self, what: impl Display) -> String {
        let text = what.to_string();
        self.fixture.as_ref().map(|fixture| fixture.hide_path(&text)).unwrap_or(text)
    }

    fn restore_fixture(&self) -> Result<()> {
        self.fixture.as_ref().map_or(Ok(()), |fixture| fixture.restore())
    }

    async fn open(&self, handshake: Handshake, process: &mut Option<Child>) -> Result<Session> {
        let reporter = self.reporter.clone();
        let in_memory =
            |tools| connection::open(memory::transport(tools, self.reporter.clone()), handshake);
        let child = match &self.config.launch {
            Launch::Http { url, headers } => {
                return remote::open(url, headers, reporter, handshake).await;
            }
            Launch::InMemory(tools) => return in_memory(Arc::clone(tools)).await,
            Launch::Command { program, args } => {
                Child::start(program, args, self.config.surroundings(), Role::Server)
            }
            Launch::Bundled(bundle) => {
                match bundle.start(&self.config.env, self.fixture.is_some())? {
                    Start::InMemory(tools) => return in_memory(Arc::new(tools)).await,
                    Start::Program(program, args) => Child::start(
                        &program.to_string_lossy(),
                        &args,
                        self.config.surroundings(),
                        Role::Server,
                    ),
                }
            }
        };
        let warned = Arc::clone(&self.warned_of_stdout);
        let (stdout, stdin) = process.insert(child?).pipes(reporter.clone(), warned)?;
        connection::open(
            Traced::new(AsyncRwTransport::new_client(stdout, stdin), reporter),
            handshake,
        )
        .await
    }

    fn explain(&self, error: &anyhow::Error) -> String {
        match (&self.config.launch, connection::denial(error)) {
            (Launch::Http { url, headers }, Some(denial)) => {
                denial.advice(url, headers, &self.reporter)
            }
            _ => connection::explain(error),
        }
    }

    async fn start(&self, mut handshake: Handshake) -> Result<(Session, Option<Child>)> {
        loop {
            let mut process = None;
            let limit = self.timeout + PROBE_TIME;
            let error = match timeout(limit, self.open(handshake, &mut process)).await {
                Ok(Ok(session)) => return Ok((session, process)),
                // Some servers exit on a method that they do not know.
                Ok(Err(_)) if handshake == Handshake::Probe => {
                    stop(process).await;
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
            return Err(self.fault(format!("{failed}: {error}{}", stop(process).await)));
        }
    }

    async fn peer(&self, state: &mut State) -> Result<Peer<RoleClient>> {
        // One that ended between two calls is no trial's fault.
        if state.running.as_ref().is_some_and(|(session, _)| session.is_transport_closed()) {
            self.reporter.warn(&format!("ended and is started again{}", state.stop().await));
        }
        if let Some((session, _)) = &state.running {
            return Ok(session.peer().clone());
        }
        self.restore_fixture()?;
        if state.sessions == 0 && self.purpose == Purpose::Trials && self.config.reset.is_some() {
            self.make_up_for_a_reset(state).await?;
        }
        let (session, _) = state.running.insert(self.start(state.handshake).await?);
        let peer = session.peer().clone();
        state.handshake = connection::handshake_of(session);
        state.sessions += 1;
        if state.handshake == Handshake::Probe && self.reporter.observer.wants_changes() {
            tokio::spawn(connection::subscribe(peer.clone()));
        }
        if state.sessions > 1 {
            self.reporter.observer.restarted();
        }
        // A session learns from the list which parameters also go into headers.
        if state.sessions > 1 && matches!(self.config.launch, Launch::Http { .. }) {
            self.list_in(&peer, state).await?;
        }
        Ok(peer)
    }

    fn hung(&self, on: &str) -> String {
        format!("did not answer {on} within {}", format_duration(self.timeout))
    }

    pub async fn list(&self) -> Result<List> {
        let mut state = self.state.lock().await;
        let peer = self.peer(&mut state).await?;
        self.list_in(&peer, &mut state).await
    }

    pub async fn connected(&self) -> Result<Peer<RoleClient>> {
        self.peer(&mut *self.state.lock().await).await
    }

    /// Whether it answers, after a restart if need be.
    pub async fn works(&self) -> bool {
        let _turn = self.turn.lock().await;
        self.list().await.is_ok()
    }

    async fn list_in(&self, peer: &Peer<RoleClient>, state: &mut State) -> Result<List> {
        let what = match timeout(self.timeout, connection::list(peer)).await {
            Ok(Ok(mut list)) => {
                if let Some(fixture) = &self.fixture {
                    list.tools = fixture.hide_path_in(list.tools);
                }
                return Ok(list);
            }
            Ok(Err(error)) => format!("did not list its tools: {}", self.explain(&error)),
            Err(_) => self.hung("tools/list"),
        };
        Err(self.fault(what + &state.stop().await))
    }

    /// None where the server is slow to give them.
    pub async fn resources(&self) -> Result<Vec<String>> {
        let peer = self.connected().await?;
        let texts = timeout(self.timeout, connection::resources(&peer)).await.unwrap_or_default();
        Ok(texts.into_iter().map(|text| self.hide_path(text)).collect())
    }

    /// `session` numbers the one that served the conversation's earlier calls, or is 0. A call
    /// with `progress` has a client that can cancel it, and so no default time limit.
    pub async fn call(
        &self,
        tool: &str,
        arguments: &Map<String, Value>,
        effect: Effect,
        session: &AtomicU64,
        progress: Option<&ProgressToken>,
    ) -> Result<Output, Failure> {
        let is_trial = self.purpose == Purpose::Trials;
        let _turn = if is_trial { Some(self.turn.lock().await) } else { None };
        let (earlier, mut renewed) = (session.load(Relaxed), false);
        loop {
            let shared = self.in_flight.read().await;
            let mut state = self.state.lock().await;
            let peer = self.peer(&mut state).await?;
            if is_trial && earlier != 0 && earlier != state.sessions {
                let what = "ended between two calls of the trial, and may have lost its state";
                return Err(self.fault(what).into());
            }
            session.store(state.sessions, Relaxed);
            if is_trial && effect != Effect::Reads && !state.was_written {
                self.note_write(&mut state)?;
            }
            drop(state);
            let failure = match self.attempt(&peer, tool, arguments, progress, &mut renewed).await {
                Attempt::Done(result) => return result,
                Attempt::Renew => None,
                Attempt::Failed(what) => Some(what),
            };
            drop(shared);
            let _alone = self.in_flight.write().await;
            let ending = self.state.lock().await.stop().await;
            if let Some(what) = failure {
                return Err(self.during(what, &ending));
            }
        }
    }

    fn during(&self, what: String, ending: &str) -> Failure {
        let error = self.fault(format_args!("{what}{ending}"));
        Failure::During { what: self.reporter.secrets.redacted(self.hide_path(what)), error }
    }

    async fn attempt(
        &self,
        peer: &Peer<RoleClient>,
        tool: &str,
        arguments: &Map<String, Value>,
        progress: Option<&ProgressToken>,
        renewed: &mut bool,
    ) -> Attempt {
        let mut arguments = arguments.clone();
        if let Some(fixture) = &self.fixture {
            arguments.values_mut().for_each(|value| fixture.reveal_path(value));
        }
        let call = connection::call(peer, tool, arguments, &self.config.launch, progress);
        let limit = if progress.is_some() {
            self.config.timeout.unwrap_or(Duration::MAX)
        } else {
            self.timeout
        };
        let failed = |error| format!("failed during {tool}: {}", self.explain(&error));
        match timeout(limit, call).await {
            Ok(Ok(mut output)) => {
                if let Some(fixture) = &self.fixture {
                    output.result = fixture.hide_path_in(output.result);
                }
                let meta = output.result.meta.as_ref();
                Attempt::Done(match meta.and_then(|meta| meta.get(UNAVAILABLE)) {
                    Some(Value::Bool(true)) => Err(self
                        .fault(format_args!("could not serve {tool}: {}", output.text()))
                        .into()),
                    _ => Ok(output),
                })
            }
            Ok(Err(CallError::SessionLost(_))) if !std::mem::replace(renewed, true) => {
                Attempt::Renew
            }
            Ok(Err(CallError::SessionLost(error) | CallError::Broken(error))) => {
                Attempt::Failed(failed(error))
            }
            Ok(Err(CallError::Unreadable(error))) => {
                Attempt::Done(Err(self.during(failed(error), "")))
            }
            Err(_) => Attempt::Failed(self.hung(tool)),
        }
    }

    fn note_write(&self, state: &mut State) -> Result<()> {
        if self.config.reset.is_some() {
            let mark = Mark::set(&self.written, &self.reporter.secrets);
            let failed = |error| self.fault(format_args!("cannot be marked as written: {error}"));
            state.marks.push(mark.map_err(failed)?);
        }
        state.was_written = true;
        Ok(())
    }

    pub async fn was_written(&self) -> bool {
        self.state.lock().await.was_written
    }

    /// For a change that a probe saw, and that no call owned up to.
    pub async fn suspect_write(&self) -> Result<()> {
        let mut state = self.state.lock().await;
        if state.was_written { Ok(()) } else { self.note_write(&mut state) }
    }

    /// Undoes writes, if there were any and the entry says how. The next call starts the server.
    pub async fn reset(&self) -> Result<()> {
        let mut state = self.state.lock().await;
        if !(state.was_written && self.config.can_reset()) {
            return Ok(());
        }
        self.reset_now(&mut state).await
    }

    async fn reset_now(&self, state: &mut State) -> Result<()> {
        state.stop().await;
        if self.config.reset.is_some() {
            self.restore_fixture()?;
        }
        let result = reset::run(&self.config).await;
        // Only now, so that a reset which Ctrl-C cut short runs again.
        state.was_written = false;
        let marks = std::mem::take(&mut state.marks);
        result.map_err(|error| self.fault(format_args!("could not be reset: {error:#}")))?;
        marks.into_iter().for_each(Mark::clear);
        Ok(())
    }

    async fn make_up_for_a_reset(&self, state: &mut State) -> Result<()> {
        state.marks = Mark::left(&self.written, &self.reporter.secrets);
        if state.marks.is_empty() {
            return Ok(());
        }
        state.was_written = true;
        self.reporter.warn("is reset first, since an earlier run ended before it undid a write");
        let paths = Vec::from_iter(state.marks.iter().map(|mark| mark.path.to_string_lossy()));
        let advice = format!("If its data is as it should be, delete {}", paths.join(" and "));
        self.reset_now(state).await.map_err(|error| anyhow!("{error}\n{advice}"))
    }

    pub async fn stop(&self) {
        self.state.lock().await.stop().await;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let state = self.state.get_mut();
        state.running = None;
        if !state.was_written || (self.config.reset.is_none() && self.config.on_reset.is_none()) {
            return;
        }
        // A runtime cannot be entered on a thread that drives another.
        let reset = || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            if let Err(error) =
                runtime.map(|runtime| runtime.block_on(self.reset())).map_err(Into::into).flatten()
            {
                self.reporter.observer.warn(&error.to_string());
            }
        };
        std::thread::scope(|scope| drop(scope.spawn(reset)));
    }
}
