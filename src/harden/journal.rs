//! The folder in which a hardening keeps its runs, so that the same command carries on from them.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::grade::Verdict;
use crate::outfile;
use crate::record::{Destination, Header, Run, Trial, Writer};
use crate::runner::StoredReplies;

const PROOF: &str = "proof";

pub struct Journal {
    pub folder: PathBuf,
    pub stored: StoredReplies,
}

impl Journal {
    /// `reuse` are further runs to take replies from.
    pub fn open(scenario: &str, reuse: &[PathBuf]) -> Result<Self> {
        let folder = outfile::own_folder("harden", scenario)?;
        let files = folder.read_dir().and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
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
        let path = outfile::claim(&self.folder, |number| format!("{kind}-{number:03}.jsonl"))?;
        Writer::create(&Destination::Named { path, replace: false }, header)
    }

    /// How many other proofs tried one of this header's cases on one of its models, before this
    /// one was first begun.
    pub fn earlier_proofs(&self, header: &Header) -> usize {
        let is_proof = |run: &&Run| {
            let name = run.path.strip_prefix(&self.folder);
            name.is_ok_and(|name| name.to_string_lossy().starts_with(PROOF))
        };
        let cases = header.scenarios.iter().flat_map(|scenario| &scenario.cases);
        let cases: HashSet<&String> = cases.map(|case| &case.id).collect();
        let is_shared = |trial: &Trial| {
            cases.contains(&trial.case)
                && header.models.iter().any(|model| model.label == trial.model)
                && !matches!(trial.verdict, Verdict::Error { .. })
        };
        let proofs = self.stored.runs.iter().filter(is_proof);
        let earlier = proofs.take_while(|run| run.header.plan != header.plan);
        let earlier =
            earlier.filter(|run| run.trials.iter().any(|stored| is_shared(&stored.trial)));
        earlier.map(|run| &run.header.plan).collect::<HashSet<_>>().len()
    }
}
