//! Makes the calls of one conversation, and tells a server's outage from a failure that the model
//! provoked. Start from [`Servers::caller`].

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::{Mutex, MutexGuard};
use rmcp::model::{CallToolResult, ContentBlock, ErrorCode, ProgressToken};
use serde_json::{Map, Value};

use super::output::error_result;
use super::server::{Failure, Server};
use super::{Effect, Output, Purpose, Servers, Target, Tool};

type Arguments = Map<String, Value>;

/// What a case says of a call's arguments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// It spells out just these, so the model cannot have provoked a failure.
    Exact,
    /// They meet what it says, so an internal error of a tool that has never worked is not theirs.
    Met,
    #[default]
    Open,
    /// It wants others, so a crash or a hang does not excuse the model.
    Wrong,
}

pub struct Caller<'a> {
    servers: &'a Servers,
    /// For each server, the session that served this conversation, or 0.
    sessions: Vec<AtomicU64>,
    has_written: AtomicBool,
    /// It made a write that its case does not spell out, which may break any later call.
    has_strayed: AtomicBool,
}

/// The reads that have succeeded on data that no trial had changed, by tool.
#[derive(Default)]
pub struct GoodCalls(Mutex<HashMap<String, (HashSet<u64>, Arguments)>>);

impl GoodCalls {
    /// The hashes of their arguments, and the latest arguments whole.
    fn by_tool(&self) -> MutexGuard<'_, HashMap<String, (HashSet<u64>, Arguments)>> {
        self.0.lock()
    }

    fn add(&self, tool: &Tool, arguments: Arguments) {
        let mut by_tool = self.by_tool();
        let (hashes, latest) = by_tool.entry(tool.name.clone()).or_default();
        hashes.insert(hashes.hasher().hash_one(&arguments));
        *latest = arguments;
    }

    pub(super) fn forget(&self) {
        self.by_tool().clear();
    }

    fn has(&self, tool: &Tool, arguments: &Arguments) -> bool {
        let by_tool = self.by_tool();
        let hashes = by_tool.get(&tool.name).map(|(hashes, _)| hashes);
        hashes.is_some_and(|hashes| hashes.contains(&hashes.hasher().hash_one(arguments)))
    }

    fn latest(&self, tool: &Tool) -> Option<Arguments> {
        self.by_tool().get(&tool.name).map(|(_, latest)| latest.clone())
    }
}

impl Servers {
    pub fn caller(&self) -> Caller<'_> {
        Caller {
            servers: self,
            sessions: self.servers.iter().map(|_| AtomicU64::default()).collect(),
            has_written: AtomicBool::default(),
            has_strayed: AtomicBool::default(),
        }
    }

    /// A probe's call, which may meet data that a trial has changed.
    pub async fn probe(&self, tool: &Tool, arguments: Arguments) -> Result<Output> {
        Caller { has_written: true.into(), ..self.caller() }.call(tool, arguments, Fit::Open).await
    }

    /// For a client of the proxy. The server's progress comes under `progress`, and dropping the
    /// call cancels it.
    pub async fn relay(
        &self,
        tool: &Tool,
        arguments: &Arguments,
        progress: &ProgressToken,
    ) -> Result<Output> {
        let Target::Server { index, listed, effect, .. } = &tool.target else {
            anyhow::bail!("`{}` is a mock", tool.name)
        };
        Ok(self.servers[*index]
            .call(&listed.name, arguments, *effect, &AtomicU64::default(), Some(progress))
            .await?)
    }

    /// A call that belongs to no conversation.
    pub async fn call(&self, tool: &Tool, arguments: Arguments) -> Result<Output> {
        self.caller().call(tool, arguments, Fit::Open).await
    }
}

impl Caller<'_> {
    pub fn purpose(&self) -> Purpose {
        self.servers.purpose()
    }

    /// An error here is not the model's doing, and comes only in trials. What the tool itself
    /// refuses is in the [`Output`].
    pub async fn call(&self, tool: &Tool, arguments: Arguments, fit: Fit) -> Result<Output> {
        let started = Instant::now();
        let plain = |result, duration| Ok(Output { result, code: None, duration });
        let (index, name, effect) = match &tool.target {
            Target::Server { index, listed, effect, .. } => (*index, &*listed.name, *effect),
            Target::Mock { returns } => {
                let result = CallToolResult::success(vec![ContentBlock::text(returns)]);
                return plain(result, Duration::ZERO);
            }
        };
        let (server, session) = (&self.servers.servers[index], &self.sessions[index]);
        let output = server.call(name, &arguments, effect, session, None).await;
        let duration = started.elapsed();
        if self.servers.purpose() == Purpose::RealUse {
            return output.or_else(|failure| plain(error_result(failure.to_string()), duration));
        }

        let is_first_write = effect != Effect::Reads && !self.has_written.load(Relaxed);
        let is_exact = fit == Fit::Exact && !self.has_strayed.load(Relaxed);
        if effect != Effect::Reads {
            self.has_written.store(true, Relaxed);
            self.has_strayed.fetch_or(fit != Fit::Exact, Relaxed);
        }
        let good_calls = Some(&self.servers.good_calls).filter(|_| !self.has_written.load(Relaxed));
        let output = match output {
            Ok(output) => output,
            Err(Failure::During { what, .. }) if fit == Fit::Wrong && server.works().await => {
                session.store(0, Relaxed);
                return plain(error_result(format!("the server {what}")), duration);
            }
            Err(failure) => return Err(failure.into()),
        };
        if !output.is_error() {
            good_calls.inspect(|good_calls| good_calls.add(tool, arguments.clone()));
            return Ok(output);
        }
        let known_good = good_calls.and_then(|good_calls| good_calls.latest(tool));
        let why = match (output.code, known_good) {
            (Some(_), _) if is_exact => "the expected call",
            (Some(ErrorCode::INTERNAL_ERROR), None)
                if fit == Fit::Met && (good_calls.is_some() || is_first_write) =>
            {
                "an expected call"
            }
            _ if good_calls.is_some_and(|good_calls| good_calls.has(tool, &arguments)) => {
                "a call that it has answered before"
            }
            (Some(code), Some(known_good))
                if code != ErrorCode::INVALID_PARAMS && fails(server, name, &known_good).await =>
            {
                "this call and one that it has answered before"
            }
            _ => return Ok(output),
        };
        let code = output.code.map(|code| format!(" (error {})", code.0)).unwrap_or_default();
        Err(server.fault(format_args!("failed {why}, to {name}: {}{code}", output.text())))
    }
}

async fn fails(server: &Server, read: &str, arguments: &Arguments) -> bool {
    let output = server.call(read, arguments, Effect::Reads, &AtomicU64::default(), None).await;
    !output.is_ok_and(|output| !output.is_error())
}
