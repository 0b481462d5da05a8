//! `run_shell_command`: one `sh` command, limited in time and output and in nothing else.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use humantime::format_duration;
use rmcp::transport::child_process::process_wrap::tokio::{
    ChildWrapper, CommandWrap, ProcessGroup,
};
use serde::Deserialize;
use serde_json::json;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::{Child, Command};
use tokio::time::timeout;

use crate::server::{Failure, Options, Registry, Reply, Tool, schema};
use crate::tools;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// How long to wait for pipes that a process outside the group still holds.
const DRAIN_TIME: Duration = Duration::from_secs(1);
/// Kept from the start of a stream, and again from its end.
pub const KEPT_BYTES: usize = 4000;
const MAX_COMMAND_CHARS: usize = 30_000;

#[derive(Deserialize)]
struct Arguments {
    command: String,
}

struct Shell {
    folder: PathBuf,
    limit: Duration,
    /// Beside what every program that we start gets.
    env: Vec<(String, OsString)>,
}

pub fn register(registry: &mut Registry, folder: &Path, options: &Options) -> Result<()> {
    let limit = options.shell_timeout.unwrap_or(DEFAULT_TIMEOUT);
    let shell = Arc::new(Shell { folder: folder.into(), limit, env: options.shell_env.clone() });
    let command = schema::text("One command line for sh", MAX_COMMAND_CHARS);
    let tool = Tool {
        name: "run_shell_command".into(),
        description: format!(
            "Run a shell command in the workspace, and return its exit code and output.\n\
             Example command: cargo build\n\
             It takes no input, and is stopped after {}. Do not use it for what a file tool does.",
            format_duration(limit)
        ),
        schema: schema::object(json!({"command": command}), &["command"]),
        read_only: false,
    };
    registry.add(tool, move |Arguments { command }| run(Arc::clone(&shell), command))
}

/// Ends the shell and all that it started when dropped, as it is when a call is cancelled.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        let _already_gone = self.0.start_kill();
    }
}

/// The group's leader only waits on a pipe from us, and ends the group when that closes. So no
/// command outlives this process, even if it is killed.
fn start(shell: &Shell, line: &str) -> io::Result<(Group, Child)> {
    let mut leader = CommandWrap::with_new("sh", |leader| {
        leader.args(["-c", "trap '' HUP INT TERM; read _; kill -KILL 0"]);
        leader.env_clear().envs(tools::inherited());
        leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    });
    let group = Group(leader.wrap(ProcessGroup::leader()).spawn()?);
    let id = group.0.id().ok_or(io::ErrorKind::NotFound)?;
    let mut command = Command::new("sh");
    command.args(["-c", line]).current_dir(&shell.folder).process_group(id.cast_signed());
    // A model can print these, and the address of a proxy or an index may hold a login.
    let has_login = |value: &OsString| {
        value
            .to_str()
            .and_then(|it| it.split_once("://"))
            .is_some_and(|(_, rest)| rest.contains('@'))
    };
    command
        .env_clear()
        .envs(tools::inherited().filter(|(_, value)| !has_login(value)))
        .envs(shell.env.iter().cloned());
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Ok((group, command.kill_on_drop(true).spawn()?))
}

async fn run(shell: Arc<Shell>, line: String) -> Reply {
    let limit = shell.limit;
    if line.contains('\0') {
        return Err(Failure::Refused("a command cannot hold a NUL character".into()));
    }
    let (group, mut command) = start(&shell, &line)
        .map_err(|error| Failure::Unavailable(format!("cannot start sh: {error}")))?;
    let (mut stdout, mut stderr) = (Capture::default(), Capture::default());
    let exit = {
        let pipes = (command.stdout.take(), command.stderr.take());
        let reading = futures::future::join(stdout.read(pipes.0), stderr.read(pipes.1));
        let mut reading = std::pin::pin!(futures::future::maybe_done(reading));
        let exit = tokio::select! {
            exit = timeout(limit, command.wait()) => exit,
            never = async { reading.as_mut().await; std::future::pending().await } => never,
        };
        drop(group);
        let _still_held = timeout(DRAIN_TIME, reading).await;
        exit
    };
    let (stdout, stderr) = (stdout.text(), stderr.text());
    let Ok(status) = exit else {
        let output = json!({"stdout": stdout, "stderr": stderr});
        return Err(Failure::Refused(format!(
            "stopped after {}: {output}",
            format_duration(limit)
        )));
    };
    let status = status.map_err(Failure::unavailable)?;
    let code = status.code().or(status.signal().map(|signal| 128 + signal));
    Ok(json!({"exit_code": code, "stdout": stdout, "stderr": stderr}))
}

/// The start and the end of a stream: errors tend to be at one or the other.
#[derive(Default)]
struct Capture {
    start: Vec<u8>,
    end: VecDeque<u8>,
    left_out: usize,
}

impl Capture {
    async fn read(&mut self, pipe: Option<impl AsyncRead + Unpin>) {
        let Some(mut pipe) = pipe else { return };
        let mut buffer = vec![0; 1 << 16];
        while let Ok(count @ 1..) = pipe.read(&mut buffer).await {
            let (start, rest) = buffer[..count].split_at(count.min(KEPT_BYTES - self.start.len()));
            self.start.extend(start);
            self.end.extend(rest);
            self.left_out += self.end.drain(..self.end.len().saturating_sub(KEPT_BYTES)).len();
        }
    }

    fn text(mut self) -> String {
        if self.left_out > 0 {
            self.start.extend(format!("\n[{} bytes left out]\n", self.left_out).bytes());
        }
        self.start.extend(self.end);
        crate::text::decode_lossy(&self.start).into_owned()
    }
}
