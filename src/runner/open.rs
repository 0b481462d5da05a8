//! A scenario ready to run: all that a trial or a conversation needs but a model.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::{Selection, measurable, references};
use crate::grade::References;
use crate::scenario::{Case, Catalog, Scenario, Variant};
use crate::tools::{Observer, Purpose, Servers, Toolbox};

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
    pub references: References,
}

impl OpenScenario {
    /// Starts the servers, checks the scenario's names against their tools, and narrows it to
    /// `selection`. For trials it also runs the reference calls.
    pub async fn open(
        mut scenario: Scenario,
        selection: &Selection,
        purpose: Purpose,
        observer: Arc<dyn Observer>,
        timeout: Duration,
    ) -> Result<Self, SetupError> {
        let configs = scenario.servers.iter().map(|entry| entry.config.clone()).collect();
        let servers = Servers::new(configs, purpose, scenario.secrets.clone(), observer, timeout);
        let tools = servers.tools().await.map_err(SetupError::Server)?;
        scenario.check_read_only(&tools, servers.skipped()).map_err(SetupError::Scenario)?;
        scenario.leave_out(servers.skipped()).map_err(SetupError::Scenario)?;
        // Before the selection, since a mock's first declaration may be in any variant.
        let catalog = Catalog::new(&scenario, tools).map_err(SetupError::Scenario)?;
        let warn = |message: &str| servers.warn(message);
        selection.apply(&mut scenario, &catalog, &warn).map_err(SetupError::Scenario)?;
        catalog.retype(&mut scenario).map_err(SetupError::Scenario)?;
        let mut open = Self { scenario, servers, catalog, references: References::default() };
        if purpose == Purpose::Trials {
            measurable::check(&open).map_err(SetupError::Scenario)?;
            open.references = references::fetch(&open).await?;
        }
        Ok(open)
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
