//! A program that a scenario starts: its environment, its pipes and its end.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use futures::stream;
use parking_lot::Mutex;
use rmcp::transport::child_process::process_wrap::tokio::{
    ChildWrapper, CommandWrap, ProcessGroup,
};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_util::bytes::Bytes;
use tokio_util::io::StreamReader;

use super::leftover::{Leftover, Noted};
use super::message;
use super::trace::Reporter;
use crate::text;

/// All that a program gets of our environment, beside its entry's `env`. The rest may hold
/// secrets, which a tool could hand to a model and so to a run file.
const INHERITED: &[&str] = &[
    "HOME",
    "PATH",
    "USER",
    "LOGNAME",
    "SHELL",
    "TERM",
    "TMPDIR",
    "TZ",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "XDG_CACHE_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_RUNTIME_DIR",
    "VIRTUAL_ENV",
    "DOCKER_HOST",
    "NPM_CONFIG_REGISTRY",
    "npm_config_registry",
    "PIP_INDEX_URL",
    "UV_DEFAULT_INDEX",
    "UV_INDEX_URL",
    "SSL_CERT_FILE",
    "SSL_CERT_DIR",
    "NODE_EXTRA_CA_CERTS",
    "REQUESTS_CA_BUNDLE",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "NO_PROXY",
    "http_proxy",
    "https_proxy",
    "no_proxy",
];
/// Node prints an error's message above a stack of ten frames and its properties.
const TAIL_LINES: usize = 20;
const MAX_STDERR_LINE_BYTES: u64 = 1 << 16;
const GRACE: Duration = Duration::from_secs(1);
const SIGTERM: i32 = 15;

pub fn inherited() -> impl Iterator<Item = (&'static str, std::ffi::OsString)> {
    INHERITED.iter().filter_map(|&name| Some((name, std::env::var_os(name)?)))
}

/// Leads a process group, so that what it starts ends with it. Dropping it ends the group.
pub struct Child {
    process: Box<dyn ChildWrapper>,
    tail: Arc<Mutex<VecDeque<String>>>,
    drain: JoinHandle<()>,
    _group: Option<Noted>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Server,
    /// What it prints is read.
    Read,
    Quiet,
}

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub folder: &'a Path,
    pub env: &'a [(String, String)],
    /// The variables of ours that it does not inherit.
    pub unset: &'a [String],
}

impl Child {
    pub fn start(
        program: &str,
        args: &[impl AsRef<OsStr>],
        Surroundings { folder, env, unset }: Surroundings<'_>,
        role: Role,
    ) -> Result<Self> {
        let pipe = |is_used| if is_used { Stdio::piped() } else { Stdio::null() };
        // Whether a relative program is found from the old folder or the new one differs by system.
        let path = if program.contains('/') { folder.join(program) } else { program.into() };
        let mut command = CommandWrap::with_new(path, |command| {
            command.args(args).current_dir(folder);
            command.env_clear();
            command.envs(inherited().filter(|(name, _)| !unset.iter().any(|own| own == name)));
            command.envs(env.iter().cloned());
            command.stdin(pipe(role == Role::Server)).stdout(pipe(role != Role::Quiet));
            command.stderr(Stdio::piped());
        });
        let started = command.wrap(ProcessGroup::leader()).spawn();
        let mut process = started.map_err(|error| {
            let hint = match error.kind() {
                io::ErrorKind::NotFound if program.contains(' ') => {
                    "; `command` is the program alone, and the rest goes in `args`"
                }
                io::ErrorKind::NotFound if !program.contains('/') => {
                    "; is it installed and on PATH?"
                }
                _ => "",
            };
            anyhow!("cannot run `{program}` in {}: {error}{hint}", folder.display())
        })?;
        let tail = Arc::new(Mutex::new(VecDeque::new()));
        let stderr = process.stderr().take().context("no stderr pipe")?;
        let drain = tokio::spawn(keep_tail(stderr, Arc::clone(&tail)));
        let group = process.id().map(|id| Leftover::ProcessGroup(id).note());
        Ok(Self { process, tail, drain, _group: group })
    }

    pub fn stdout(&mut self) -> Result<ChildStdout> {
        self.process.stdout().take().context("no stdout pipe")
    }

    /// Its stdout, less the lines that are not JSON-RPC, and its stdin. `warned` outlives restarts.
    pub fn pipes(
        &mut self,
        reporter: Reporter,
        warned: Arc<AtomicBool>,
    ) -> Result<(impl AsyncRead + Send + Unpin + use<>, ChildStdin)> {
        let (stdout, stdin) =
            self.process.stdout().take().zip(self.process.stdin().take()).context("no pipes")?;
        let on_noise = move |line: &str| {
            if !line.trim_ascii().is_empty() && !warned.swap(true, Ordering::Relaxed) {
                let sample = text::line(&reporter.secrets.redacted(line), 60);
                reporter.warn(&format!(
                    "writes lines that are not JSON-RPC to stdout; they are skipped: {sample}"
                ));
            }
        };
        Ok((messages(stdout, on_noise), stdin))
    }

    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        // The leader alone: the wrapper's `wait` would also wait for what it left running.
        self.process.inner_mut().wait().await
    }

    /// Gives it a moment to end by itself, then asks, then kills. Returns its exit status
    /// and the end of its stderr, to follow a message.
    pub async fn stop(mut self) -> String {
        let exit = timeout(GRACE, self.wait()).await;
        if exit.is_err() && self.process.signal(SIGTERM).is_ok() {
            let _ = timeout(GRACE, self.wait()).await;
        }
        let _ = self.process.start_kill();
        let _ = timeout(GRACE, &mut self.drain).await;
        let mut words = match exit {
            Ok(Ok(status)) if !status.success() => format!(" ({status})"),
            _ => String::new(),
        };
        let mut tail = self.tail.lock();
        if !tail.is_empty() {
            words += &format!("; its stderr ends:\n{}", tail.make_contiguous().join("\n"));
        }
        words
    }
}

impl Drop for Child {
    /// One that still runs gets a moment to clean up after itself.
    fn drop(&mut self) {
        let asked = Instant::now();
        let _already_gone = self.process.signal(SIGTERM);
        while matches!(self.process.inner_mut().try_wait(), Ok(None)) && asked.elapsed() < GRACE {
            std::thread::sleep(Duration::from_millis(10));
        }
        let _already_gone = self.process.start_kill();
    }
}

/// Each line that is a message, mended. One past the limit goes on as it is, in pieces: rmcp finds
/// the request that it answers, and fails only that.
fn messages(
    stdout: impl AsyncRead + Send + Unpin,
    on_noise: impl Fn(&str) + Send,
) -> impl AsyncRead + Send + Unpin {
    let start = (BufReader::new(stdout), on_noise, false);
    let pieces = stream::try_unfold(start, |(mut stdout, on_noise, was_cut)| async move {
        let mut piece = Vec::new();
        (&mut stdout).take(message::MAX_BYTES as u64).read_until(b'\n', &mut piece).await?;
        if piece.is_empty() {
            return io::Result::Ok(None);
        }
        let is_cut = piece.len() == message::MAX_BYTES && !piece.ends_with(b"\n");
        if !(is_cut || was_cut) {
            let line = text::decode_lossy(&piece);
            let message = message::read(&line).map(|message| message.to_string() + "\n");
            piece = message.ok_or_else(|| on_noise(&line)).unwrap_or_default().into_bytes();
        }
        Ok(Some((Bytes::from(piece), (stdout, on_noise, is_cut))))
    });
    StreamReader::new(Box::pin(pieces))
}

async fn keep_tail(stderr: impl AsyncRead + Unpin, tail: Arc<Mutex<VecDeque<String>>>) {
    let mut stderr = BufReader::new(stderr);
    let mut line = Vec::new();
    while (&mut stderr)
        .take(MAX_STDERR_LINE_BYTES)
        .read_until(b'\n', &mut line)
        .await
        .is_ok_and(|n| n > 0)
    {
        let mut tail = tail.lock();
        if !line.trim_ascii().is_empty() {
            tail.push_back(text::decode_lossy(line.trim_ascii_end()).into_owned());
        }
        if tail.len() > TAIL_LINES {
            tail.pop_front();
        }
        line.clear();
    }
}
