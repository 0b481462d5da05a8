//! A command that a scenario gives: a `reset`, a fixture's `setup` or a probe.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use humantime::format_duration;
use tokio::io::AsyncReadExt;
use tokio::time::timeout;

use super::child::{Child, Role, Surroundings};
use super::fixture::{PLACEHOLDER, VARIABLE};
use super::message::MAX_BYTES;
use crate::text;

const LONGEST: Duration = Duration::from_secs(120);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Command {
    /// A program and its arguments.
    pub words: Vec<String>,
    /// Beside the few that every program gets.
    pub env: Vec<(String, String)>,
    pub unset: Vec<String>,
    /// The last word is a line for a shell, which expands its variables itself.
    pub is_shell: bool,
}

impl Command {
    pub fn in_fixture(&self, folder: &Path) -> Self {
        let (mut command, folder) = (self.clone(), folder.to_string_lossy());
        let words = command.words.iter_mut().filter(|_| !self.is_shell);
        for text in words.chain(command.env.iter_mut().map(|(_, value)| value)) {
            *text = text.replace(PLACEHOLDER, &folder);
        }
        command.env.push((VARIABLE.to_owned(), folder.into_owned()));
        command
    }

    /// An error completes a sentence about it. It has two minutes, or `limit` if that is less.
    pub async fn run(&self, folder: &Path, limit: Duration) -> Result<()> {
        finish(self.start(folder, Role::Quiet)?, limit).await
    }

    /// As [`Self::run`], for what it prints.
    pub async fn output(&self, folder: &Path, limit: Duration) -> Result<String> {
        let mut child = self.start(folder, Role::Read)?;
        let (mut stdout, mut bytes) = (child.stdout()?.take(MAX_BYTES as u64), Vec::new());
        let read = async {
            // A program that left the group may keep the pipe open.
            let _ = timeout(limit.min(LONGEST), stdout.read_to_end(&mut bytes)).await;
            drop(stdout);
        };
        let (done, ()) = tokio::join!(finish(child, limit), read);
        ensure!(bytes.len() < MAX_BYTES, "printed more than {} MiB", MAX_BYTES >> 20);
        done.map(|()| text::decode_lossy(&bytes).into_owned())
    }

    fn start(&self, folder: &Path, role: Role) -> Result<Child> {
        let Some((program, args)) = self.words.split_first() else { bail!("is empty") };
        let around = Surroundings { folder, env: &self.env, unset: &self.unset };
        Child::start(program, args, around, role).or_else(|error| bail!("did not start: {error}"))
    }
}

async fn finish(mut child: Child, limit: Duration) -> Result<()> {
    let limit = limit.min(LONGEST);
    let what = match timeout(limit, child.wait()).await {
        Ok(Ok(status)) if status.success() => return Ok(()),
        Ok(_) => "failed".to_owned(),
        Err(_) => format!("did not end within {}", format_duration(limit)),
    };
    bail!("{what}{}", child.stop().await)
}
