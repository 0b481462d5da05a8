//! One run from its scenarios to its file, the same for the command and the library.

use std::sync::Arc;
use std::time::Duration;

use super::{Archive, Bench, Plan, Progress, Selection, SetupError, Subject};
use crate::record::{Destination, Settings, Shard, Writer};
use crate::scenario::Scenario;
use crate::tools::Observer;

/// It outlives an interruption of its work: await [`Job::close`] on every path.
pub struct Job<'a> {
    archive: Option<&'a Archive>,
    observer: Arc<dyn Observer>,
    benches: Vec<Bench>,
    writer: Option<Writer>,
}

impl<'a> Job<'a> {
    pub fn new(archive: Option<&'a Archive>, observer: Arc<dyn Observer>) -> Self {
        Self { archive, observer, benches: Vec::new(), writer: None }
    }

    /// Starts the servers of `scenarios`, which `selection` has checked.
    pub async fn open(
        &mut self,
        scenarios: Vec<Scenario>,
        selection: &Selection,
        timeout: Duration,
    ) -> Result<(), SetupError> {
        for scenario in scenarios {
            let bench = Bench::open(scenario, Arc::clone(&self.observer), timeout).await?;
            let bench = self.benches.push_mut(bench);
            let warn = |message: &str| self.observer.warn(message);
            selection.apply(bench, &warn).map_err(SetupError::Scenario)?;
            bench.impossible_argument().iter().for_each(|message| warn(message));
            bench.fetch_references().await?;
        }
        Ok(())
    }

    /// `follow` is told how many trials are planned, and returns what hears of each.
    pub async fn execute<F: Fn(Progress<'_>)>(
        &mut self,
        subjects: &[Subject],
        settings: &Settings,
        shard: Option<Shard>,
        destination: &Destination,
        follow: impl FnOnce(usize) -> F,
    ) -> Result<(), SetupError> {
        let plan =
            Plan { benches: &self.benches, subjects, settings, shard, archive: self.archive };
        plan.check_thinking().map_err(SetupError::Server)?;
        let warnings = plan.schema_warnings().map_err(SetupError::Scenario)?;
        warnings.iter().for_each(|message| self.observer.warn(message));
        if settings.repeats > 1 && settings.temperature == 0.0 {
            self.observer.warn(
                "repeats at temperature 0 give nearly the same reply each time; add \
                 --temperature 0.7 to sample",
            );
        }
        let header = plan.header().map_err(SetupError::Scenario)?;
        let writer = Writer::create(destination, &header).map_err(SetupError::Server)?;
        let progress = follow(header.planned_trials());
        drop(header);
        plan.execute(self.writer.insert(writer), &progress).await.map_err(SetupError::Server)
    }

    /// Returns the run file, if the job got as far as making it.
    pub async fn close(self) -> Option<Writer> {
        futures::future::join_all(self.benches.iter().map(|bench| bench.servers.close())).await;
        self.writer
    }
}
