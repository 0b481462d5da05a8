//! `run_shell_command`: one `sh` command, limited in time and output and in nothing else.

use std::collections::VecDeque;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anyhow::Result;
use humantime::format_duration;
use rmcp::transport::child_process::process_wrap::tokio::{
    ChildWrapper, CommandWrap, ProcessGroup,
};
use serde::Deserialize;
use serde_json::json;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::time::timeout;

use crate::server::{Failure, Registry, Reply, Tool, schema};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// How long to wait for pipes that a process outside the group still holds.
const DRAIN_TIME: Duration = Duration::from_secs(1);
/// Kept from the start of a stream, and again from its end.
const KEPT_BYTES: usize = 4000;
const MAX_COMMAND_CHARS: usize = 30_000;

#[derive(Deserialize)]
struct Arguments {
    command: String,
}

pub fn register(registry: &mut Registry, folder: &Path, limit: Option<Duration>) -> Result<()> {
    let (folder, limit) = (folder.to_owned(), limit.unwrap_or(DEFAULT_TIMEOUT));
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
    registry.add(tool, move |Arguments { command }| run(command, folder.clone(), limit))
}

/// Ends the shell and all that it started when dropped, as it is when a call is cancelled.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        let _already_gone = self.0.start_kill();
    }
}

fn start(line: &str, folder: &Path) -> io::Result<Group> {
    let mut shell = CommandWrap::with_new("sh", |shell| {
        shell.args(["-c", line]).current_dir(folder);
        shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Our own keys, which a mere `env` would hand to the model.
        for (name, _) in std::env::vars_os() {
            if name == "OLLAMA_API_KEY" || name.as_encoded_bytes().starts_with(b"CALLGAUGE_") {
                shell.env_remove(name);
            }
        }
    });
    shell.wrap(ProcessGroup::leader()).spawn().map(Group)
}

async fn run(line: String, folder: PathBuf, limit: Duration) -> Reply {
    if line.contains('\0') {
        return Err(Failure::Refused("a command cannot hold a NUL character".into()));
    }
    let mut group = start(&line, &folder)
        .map_err(|error| Failure::Unavailable(format!("cannot start sh: {error}")))?;
    let (mut stdout, mut stderr) = (Capture::default(), Capture::default());
    let exit = {
        let pipes = (group.0.stdout().take(), group.0.stderr().take());
        let reading = futures::future::join(stdout.read(pipes.0), stderr.read(pipes.1));
        let mut reading = std::pin::pin!(futures::future::maybe_done(reading));
        let exit = tokio::select! {
            // The shell alone: the wrapper's `wait` would also wait for what it left running.
            exit = timeout(limit, group.0.inner_mut().wait()) => exit,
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
