//! Runs a scenario's probes. Start from [`OpenScenario::observe`].

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use globset::GlobSet;
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use super::{OpenScenario, sqlite_file};
use crate::agent::{ObservedState, ToolResult};
use crate::grade::{Content, Outcome, Reading, Readings, Solved, State};
use crate::scenario::{Probe, Reads};
use crate::text;
use crate::tools::FixtureFolder;
use crate::tools::fixture::PROJECT;

/// A larger file is compared by its hash.
const LONGEST_TEXT: usize = 16 << 20;
const MAX_FILES: usize = 100_000;
/// What a transcript keeps of a difference.
const KEPT_LINES: usize = 40;
const KEPT_COLUMNS: usize = 300;

impl OpenScenario {
    pub async fn observe(&self) -> Result<Readings> {
        self.servers.be_ready().await?;
        let mut readings = Readings::new();
        for (name, Probe { reads, ordered, .. }) in &self.scenario.probes {
            let content = self.read(reads).await.with_context(|| format!("the probe `{name}`"))?;
            readings.insert(name.clone(), Reading { content, ordered: *ordered });
        }
        Ok(readings)
    }

    async fn read(&self, reads: &Reads) -> Result<Content> {
        match (reads, self.servers.fixture()) {
            (Reads::Tool { name, args }, _) => {
                let tool = self.catalog.known(name).context("its tool has gone")?;
                let output = self.servers.probe(tool, args.clone()).await?;
                ensure!(!output.is_error(), "failed: {}", output.text());
                let result = ToolResult::from(&output);
                Ok(Content::Text(output.text(), result.data.filter(|_| result.ends_in_data)))
            }
            (Reads::Command(command), None) => {
                let folder = self.scenario.place.source.folder();
                Ok(Content::Text(command.output(folder, self.timeout).await?, None))
            }
            (Reads::Command(command), Some(fixture)) => {
                match command.in_fixture(fixture.path()).output(fixture.path(), self.timeout).await
                {
                    Ok(printed) => Ok(Content::Text(fixture.hide_path(&printed), None)),
                    Err(error) if command.words.iter().any(|word| word.contains(PROJECT)) => {
                        bail!(
                            "{}\nA command runs inside the fixture: write paths without {PROJECT}/",
                            fixture.hide_path(&error.to_string())
                        )
                    }
                    Err(error) => bail!(fixture.hide_path(&error.to_string())),
                }
            }
            (Reads::Files { path, except }, Some(fixture)) => {
                let files = files(fixture, &fixture.path().join(path), except);
                files
                    .map(Content::Files)
                    .or_else(|error| bail!(fixture.hide_path(&error.to_string())))
            }
            (Reads::Files { .. }, None) => bail!("there is no fixture"),
        }
    }

    /// How the state differs from the one that a step's solution left. A probe that fails is an
    /// error, unless it works again once the trial's writes are undone. `own` holds the state that the
    /// trial's last step left, and then this one's.
    pub(super) async fn compare(
        &self,
        step: usize,
        outcome: &Outcome,
        solved: &Solved,
        own: &mut State,
    ) -> Result<ObservedState> {
        let mut difference = match self.observe().await {
            Ok(readings) => {
                let (wanted, masks) =
                    (solved.state.with(&outcome.left_open, own), &self.references.masks);
                *own = State::of(&readings, masks);
                wanted.difference(own, &readings, &outcome.state)
            }
            Err(error) if self.servers.were_written().await => {
                self.servers.reset().await?;
                self.observe().await?;
                vec![format!("its calls broke {error:#}")]
            }
            Err(error) => return Err(error),
        };
        if !difference.is_empty() && !self.servers.were_written().await {
            self.servers.suspect_write().await?;
        }
        if difference.len() > KEPT_LINES {
            let more = difference.drain(KEPT_LINES..).count();
            difference.push(format!("… and {}", text::count(more, "more line")));
        }
        let cut = |line: &String| {
            let line = self.servers.secrets().redacted(line);
            console::truncate_str(&text::printable(&line), KEPT_COLUMNS, "…").into_owned()
        };
        Ok(ObservedState { step, difference: difference.iter().map(cut).collect() })
    }
}

/// By their paths from `top`; a `top` that is a file has the empty path, and one that is gone has
/// no files. Links are not followed.
fn files(
    fixture: &FixtureFolder,
    top: &Path,
    except: &GlobSet,
) -> Result<BTreeMap<String, String>> {
    let is_kept = |entry: &DirEntry| {
        let is_excepted =
            |from: &Path| entry.path().strip_prefix(from).is_ok_and(|path| except.is_match(path));
        // Even a read rewrites git's index.
        entry.depth() == 0
            || !(entry.file_name() == ".git" || is_excepted(top) || is_excepted(fixture.path()))
    };
    let (mut files, mut databases) = (BTreeMap::new(), Vec::new());
    if top.symlink_metadata().is_err() {
        return Ok(files);
    }
    for entry in WalkDir::new(top).follow_root_links(false).into_iter().filter_entry(is_kept) {
        let entry = entry?;
        let (path, kind) = (entry.path(), entry.file_type());
        let name = path.strip_prefix(top)?.to_string_lossy().into_owned();
        ensure!(files.len() < MAX_FILES, "found over {MAX_FILES} files");
        let (name, content) = if kind.is_dir() {
            (name + "/", String::new())
        } else if kind.is_symlink() {
            (name, format!("a link to {}", path.read_link()?.display()))
        } else if kind.is_file() {
            let bytes = std::fs::read(path)?;
            if let Some(rows) = sqlite_file::lines(path, &bytes) {
                files.insert(name.clone(), fixture.hide_path(&rows));
                databases.push(name);
                continue;
            }
            let read = (bytes.len() <= LONGEST_TEXT).then(|| text::decode(&bytes).ok()).flatten();
            let sum = || {
                format!(
                    "{} bytes, {}",
                    bytes.len(),
                    crate::hash::hex(&Sha256::digest(&bytes).as_slice())
                )
            };
            (name, read.map_or_else(sum, String::from))
        } else {
            continue;
        };
        files.insert(name, fixture.hide_path(&content));
    }
    for name in databases {
        for ending in sqlite_file::COMPANIONS {
            files.remove(&format!("{name}{ending}"));
        }
    }
    files.remove("/");
    Ok(files)
}
