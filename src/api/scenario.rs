//! `callgauge run` as a type.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::{Audience, Error, Model, OpenScenario, Run, Tools, Warnings};
use crate::record::{Destination, Settings};
use crate::runner::{self, Plan, Progress, Selection, StoredReplies};
use crate::scenario::{self, ServerEntry, Source};
use crate::tools::{Observer, Purpose, ServerConfig};

const MOST_REPEATS: u32 = 100_000;

/// A scenario, and what of it to run. Its bundled servers run in this process.
///
/// ```no_run
/// # async fn example() -> Result<(), callgauge::Error> {
/// let scenario = callgauge::Scenario::load("quickstart")?.variants(["hardened"]);
/// let run = scenario.run("granite4:350m").await?;
/// println!("{}", run.summary()?);
/// # Ok(()) }
/// ```
#[derive(Clone)]
#[must_use]
pub struct Scenario {
    inner: scenario::Scenario,
    selection: Selection,
    repeats: Option<u32>,
    out: Option<PathBuf>,
}

enum Replies {
    Live(Vec<Model>),
    Recorded(PathBuf),
}

fn names(names: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    names.into_iter().map(Into::into).collect()
}

impl Scenario {
    /// Reads a YAML file, or a bundled scenario such as `conference`. It starts no server yet.
    pub fn load(name: impl AsRef<Path>) -> Result<Self, Error> {
        Self::of(scenario::load_single(name.as_ref()))
    }

    /// Reads YAML text, in which relative paths start from the current folder.
    pub fn from_yaml(text: &str) -> Result<Self, Error> {
        let source = Source::new("scenario", None, crate::text::decode_lossy(text.as_bytes()));
        Self::of(scenario::Scenario::read(source))
    }

    fn of(read: anyhow::Result<scenario::Scenario>) -> Result<Self, Error> {
        let inner = read.map_err(Error::invalid)?;
        Ok(Self { inner, selection: Selection::default(), repeats: None, out: None })
    }

    /// Adds all of `tools`, whatever their audience, as the server `name`. It takes the place of
    /// a server of that name, so one file can serve both the command and a test.
    ///
    /// A call to a tool that is not read-only is graded and not run, since nothing would undo it.
    pub fn tools(self, name: &str, tools: &Tools) -> Self {
        self.with_server(ServerConfig::in_memory(name, tools.registry(Audience::Both)))
    }

    /// As [`Self::tools`], but writes run. `reset` undoes them after each trial that made one. It is
    /// `disposable` if the server whose place it takes is.
    pub fn tools_with_reset(
        self,
        name: &str,
        tools: &Tools,
        reset: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let config = ServerConfig::in_memory(name, tools.registry(Audience::Both));
        let disposable =
            self.inner.servers.iter().any(|it| it.config.name == name && it.config.disposable);
        self.with_server(ServerConfig { on_reset: Some(Arc::new(reset)), disposable, ..config })
    }

    fn with_server(mut self, config: ServerConfig) -> Self {
        let name = config.name.clone();
        let entry = ServerEntry {
            config,
            place: self.inner.place.key("servers"),
            stored: json!({"in_process": true}),
            own_fixture: None,
        };
        match self.inner.servers.iter_mut().find(|entry| entry.config.name == name) {
            Some(old) => *old = entry,
            None => self.inner.servers.push(entry),
        }
        self
    }

    /// Only these variants.
    pub fn variants(mut self, variants: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.selection.variants = names(variants);
        self
    }

    /// Only the cases with these ids.
    pub fn cases(mut self, ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.selection.cases = names(ids);
        self
    }

    /// Only the cases with one of these tags.
    pub fn tags(mut self, tags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.selection.tags = names(tags);
        self
    }

    /// How often to run each prompt. The default is 1, or in a replay the recording's.
    pub fn repeats(self, repeats: u32) -> Self {
        Self { repeats: Some(repeats), ..self }
    }

    /// Saves the run in this file, which must be new. The default is a temporary one.
    pub fn out(self, path: impl AsRef<Path>) -> Self {
        Self { out: Some(path.as_ref().into()), ..self }
    }

    /// Runs the trials. A low pass rate is no error, nor is a trial that could not be measured:
    /// see [`Run::summary`]. Dropping the future stops the run, and closes its servers.
    pub async fn run(&self, model: impl Into<Model>) -> Result<Run, Error> {
        self.run_models([model]).await
    }

    /// As [`Self::run`], for several models that differ in name, host or key alone.
    pub async fn run_models(
        &self,
        models: impl IntoIterator<Item = impl Into<Model>>,
    ) -> Result<Run, Error> {
        self.apart(Replies::Live(models.into_iter().map(Into::into).collect())).await
    }

    /// Starts its servers, to run one trial or one tool call at a time.
    pub async fn open(&self) -> Result<OpenScenario, Error> {
        let warnings = Arc::default();
        let inner = self.start(&warnings, Settings::default().timeout).await?;
        Ok(OpenScenario { inner, warnings })
    }

    async fn start(
        &self,
        warnings: &Arc<Warnings>,
        timeout: Duration,
    ) -> Result<runner::OpenScenario, Error> {
        let (mut scenarios, observer) = (vec![self.inner.clone()], Arc::clone(warnings));
        self.selection.check(&mut scenarios).map_err(Error::invalid)?;
        let scenario = scenarios.remove(0);
        let open = runner::OpenScenario::open(
            scenario,
            &self.selection,
            Purpose::Trials,
            observer,
            timeout,
        );
        open.await.map_err(Error::of_setup)
    }

    /// Takes every reply from a run file, and asks no model. Tools run, and grading is fresh. A
    /// trial whose prompt or tools changed since the recording ends in an error.
    pub async fn replay(&self, recording: impl AsRef<Path>) -> Result<Run, Error> {
        self.apart(Replies::Recorded(recording.as_ref().into())).await
    }

    /// A run writes files as it goes, and must reset its servers even when it is abandoned. On a
    /// thread of its own it can do both.
    async fn apart(&self, replies: Replies) -> Result<Run, Error> {
        let (scenario, abandoned) = (self.clone(), CancellationToken::new());
        let _on_drop = abandoned.clone().drop_guard();
        // The caller's runtime may no longer be driven by then.
        let work = move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.map_err(Error::unavailable)?.block_on(scenario.measure(&replies, &abandoned))
        };
        tokio::task::spawn_blocking(work).await.map_err(Error::unavailable)?
    }

    async fn measure(self, replies: &Replies, abandoned: &CancellationToken) -> Result<Run, Error> {
        let repeats = self.repeats;
        if repeats.is_some_and(|repeats| !(1..=MOST_REPEATS).contains(&repeats)) {
            return Err(Error::Invalid(format!("`repeats` runs from 1 to {MOST_REPEATS}")));
        }
        self.selection.check(&mut vec![self.inner.clone()]).map_err(Error::invalid)?;
        let (path, scratch) = match self.out.clone() {
            Some(path) => (path, None),
            None => {
                let scratch = tempfile::tempdir().map_err(Error::unavailable)?;
                (scratch.path().join("run.jsonl"), Some(scratch))
            }
        };
        if path.is_file() {
            return Err(Error::Invalid(format!("{} exists; name a new file", path.display())));
        }
        let destination = Destination::Named { path: path.clone(), replace: false };
        destination.check().map_err(Error::invalid)?;

        let warnings = Arc::new(Warnings::default());
        let (stored, settings, models) = match replies {
            Replies::Live(models) => {
                let (settings, models) = Model::connect_all(models, &warnings).await?;
                (None, settings, models)
            }
            Replies::Recorded(path) => {
                let stored = StoredReplies::open(std::slice::from_ref(path), true)
                    .map_err(Error::invalid)?;
                let settings = stored.settings().map_err(Error::invalid)?.clone();
                let models = stored.replayed(&[]).map_err(Error::invalid)?;
                (Some(stored), settings, models)
            }
        };
        let settings = Settings { repeats: repeats.unwrap_or(settings.repeats), ..settings };
        let work = async {
            let scenarios = &[self.start(&warnings, settings.timeout).await?];
            let (models, stored) = (&models, stored.as_ref());
            let plan = Plan {
                scenarios,
                models,
                settings: &settings,
                shard: None,
                until_sure: false,
                stored,
            };
            let (warn, follow) = (|text: &str| warnings.warn(text), |_| |_: Progress<'_>| {});
            plan.run(&destination, &mut None, &warn, follow).await.map_err(Error::of_setup)
        };
        abandoned.run_until_cancelled(work).await.transpose()?;
        Run::made(&path, warnings.take(), scratch)
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenario").field("name", &self.inner.name).finish_non_exhaustive()
    }
}
