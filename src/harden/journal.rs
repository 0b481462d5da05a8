//! The folder in which a hardening keeps its runs, so that the same command carries on from them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::model::Reply;
use crate::record::{Destination, Header, Run, Writer};
use crate::runner::StoredReplies;
use crate::{hash, text};

const PROOF: &str = "proof";

pub struct Journal {
    pub folder: PathBuf,
    pub stored: StoredReplies,
}

impl Journal {
    /// `reuse` are further runs to take replies from.
    pub fn open(scenario: &str, reuse: &[PathBuf]) -> Result<Self> {
        let name = text::line(scenario, 60).replace(|c: char| !c.is_alphanumeric(), "-");
        let folder = Path::new(".callgauge/harden").join(name);
        let files = std::fs::create_dir_all(&folder)
            .and_then(|()| folder.read_dir()?.map(|entry| Ok(entry?.path())).collect());
        let mut runs: Vec<PathBuf> =
            files.with_context(|| format!("cannot keep runs in {}", folder.display()))?;
        // A file that was cut off in its first line holds nothing.
        runs.retain(|path| path.extension() == Some("jsonl".as_ref()) && Run::open(path).is_ok());
        runs.sort();
        Ok(Self { stored: StoredReplies::open(&[reuse, &runs].concat(), false)?, folder })
    }

    pub fn start_candidate(&self, header: &Header) -> Result<Writer> {
        self.start("search", header)
    }

    pub fn start_proof(&self, header: &Header) -> Result<Writer> {
        self.start(PROOF, header)
    }

    fn start(&self, kind: &str, header: &Header) -> Result<Writer> {
        let mut paths = (1..).map(|number| self.folder.join(format!("{kind}-{number:03}.jsonl")));
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        Writer::create(&Destination::Named { path, replace: false }, header)
    }

    /// How many proofs other than the one with this header were begun here.
    pub fn other_proofs(&self, header: &Header) -> usize {
        let is_proof = |run: &&Run| {
            let name = run.path.strip_prefix(&self.folder);
            name.is_ok_and(|name| name.to_string_lossy().starts_with(PROOF))
        };
        let plans = self.stored.runs.iter().filter(is_proof).map(|run| &run.header.plan);
        plans.filter(|plan| **plan != header.plan).collect::<HashSet<_>>().len()
    }

    /// The writer's earlier reply to `request`, or else a new one from `ask`, which is kept.
    pub async fn remembered(
        &self,
        request: &impl serde::Serialize,
        ask: impl Future<Output = Result<Reply>>,
    ) -> Result<Reply> {
        let path = self.folder.join(format!("writer-{}.json", hash::hex(request)));
        if let Some(reply) = std::fs::read(&path).ok().and_then(|b| serde_json::from_slice(&b).ok())
        {
            return Ok(reply);
        }
        let reply = ask.await?;
        std::fs::write(&path, serde_json::to_vec(&reply)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(reply)
    }
}
