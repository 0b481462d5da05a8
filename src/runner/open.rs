//! A scenario ready to run: all that a trial or a conversation needs but a model.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::select::in_shard;
use super::{Flaw, Selection, measurable, references, solutions};
use crate::grade::References;
use crate::scenario::{Case, Catalog, Scenario, Variant};
use crate::text;
use crate::tools::{FixtureFolder, Observer, Purpose, Servers, Toolbox};

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    /// The scenario is at fault.
    #[error(transparent)]
    Scenario(anyhow::Error),
    /// A server could not be used.
    #[error(transparent)]
    Server(anyhow::Error),
}

/// Dropping it ends its servers and undoes their writes; [`Self::close`] does so without blocking.
pub struct OpenScenario {
    /// With the selected variants and cases alone.
    pub scenario: Scenario,
    pub servers: Servers,
    pub catalog: Catalog,
    /// The servers' own.
    pub instructions: Option<String>,
    pub references: References,
    /// The tasks that cannot be graded, where the selection lists them.
    pub flaws: Vec<Flaw>,
    pub(super) timeout: Duration,
}

impl OpenScenario {
    /// Starts the servers, checks the scenario's names against their tools, and narrows it to
    /// `selection`. For trials it also runs the reference calls, and proves the solutions.
    pub async fn open(
        mut scenario: Scenario,
        selection: &Selection,
        purpose: Purpose,
        observer: Arc<dyn Observer>,
        timeout: Duration,
    ) -> Result<Self, SetupError> {
        let configs = scenario.servers.iter().map(|entry| entry.config.clone()).collect();
        let fixture = make_fixtures(&scenario, selection, purpose, timeout).await?;
        let servers =
            Servers::new(configs, fixture, purpose, scenario.secrets.clone(), observer, timeout);
        servers.use_fixture(&scenario.fixture_of(None)).await;
        let tools = servers.tools().await.map_err(SetupError::Server)?;
        scenario.check_read_only(&tools, servers.skipped()).map_err(SetupError::Scenario)?;
        scenario.leave_out(servers.skipped()).map_err(SetupError::Scenario)?;
        let instructions = servers.instructions().await.map_err(SetupError::Server)?;
        scenario.variants.iter_mut().for_each(|variant| variant.instruct(instructions.as_deref()));
        // Before the selection, since a mock's first declaration may be in any variant.
        let catalog = Catalog::new(&scenario, tools).map_err(SetupError::Scenario)?;
        let warn = |message: &str| servers.warn(message);
        selection.apply(&mut scenario, &catalog, &warn).map_err(SetupError::Scenario)?;
        catalog.retype(&mut scenario).map_err(SetupError::Scenario)?;
        let (references, flaws) = (References::default(), Vec::new());
        let mut open =
            Self { scenario, servers, catalog, instructions, references, flaws, timeout };
        if purpose == Purpose::Trials {
            measurable::check(&open).map_err(SetupError::Scenario)?;
            open.references = references::fetch(&open).await?;
            open.references.masks = open.scenario.masks.clone();
            open.prove(selection).await?;
        }
        Ok(open)
    }

    async fn prove(&mut self, selection: &Selection) -> Result<(), SetupError> {
        let cases = self.scenario.cases.iter();
        let tasks =
            Vec::from_iter(cases.filter(|case| case.is_task() && in_shard(case, selection.shard)));
        (self.references.solved, self.flaws) = solutions::prove(self, &tasks).await?;
        self.servers.use_fixture(&self.scenario.fixture_of(None)).await;
        match &self.flaws[..] {
            [first, others @ ..] if !selection.lists_flaws => {
                let more = match others.len() {
                    0 => "says how to mend it".to_owned(),
                    more => format!("lists {}", text::count(more, "more such task")),
                };
                let why = format!("{} ({}; `callgauge check` {more})", first.message, first.kind);
                Err(SetupError::Scenario(first.place.key_error(why)))
            }
            _ => Ok(()),
        }
    }

    /// Proves tasks that it was not opened with.
    pub async fn flaws_of(&self, tasks: &[&Case]) -> Result<Vec<Flaw>, SetupError> {
        Ok(solutions::prove(self, tasks).await?.1)
    }

    /// For trials, of scenarios that `selection` has checked.
    pub async fn open_all(
        scenarios: Vec<Scenario>,
        selection: &Selection,
        observer: Arc<dyn Observer>,
        timeout: Duration,
    ) -> Result<Vec<Self>, SetupError> {
        let mut all = Vec::new();
        for scenario in scenarios {
            let observer = Arc::clone(&observer);
            all.push(Self::open(scenario, selection, Purpose::Trials, observer, timeout).await?);
        }
        Ok(all)
    }

    pub async fn close(&self) {
        self.servers.close().await;
    }

    pub async fn close_all(all: &[Self]) {
        futures::future::join_all(all.iter().map(Self::close)).await;
    }

    /// `shared` is the variant's own toolbox, which serves every case that has no tools of its own.
    pub fn toolbox<'a>(
        &self,
        variant: &Variant,
        shared: &'a Toolbox,
        case: &Case,
    ) -> Result<Cow<'a, Toolbox>> {
        if case.tools.is_empty() {
            Ok(Cow::Borrowed(shared))
        } else {
            self.catalog.toolbox(variant, Some(case)).map(Cow::Owned)
        }
    }
}

/// Each distinct one is made once, before any server starts.
async fn make_fixtures(
    scenario: &Scenario,
    selection: &Selection,
    purpose: Purpose,
    timeout: Duration,
) -> Result<Option<FixtureFolder>, SetupError> {
    if scenario.fixture.is_none() {
        return Ok(None);
    }
    let folder = FixtureFolder::new().map_err(SetupError::Server)?;
    let has_own = |case: &&Case| {
        purpose == Purpose::Trials && case.fixture.is_some() && selection.has_case(case)
    };
    for case in std::iter::once(None).chain(scenario.cases.iter().filter(has_own).map(Some)) {
        folder.make(&scenario.fixture_of(case), timeout).await.map_err(|error| {
            let why = scenario.secrets.redacted(format!("cannot make the fixture: {error:#}"));
            SetupError::Scenario(
                case.map_or(&scenario.place, |case| &case.place).key("fixture").key_error(why),
            )
        })?;
    }
    Ok(Some(folder))
}
