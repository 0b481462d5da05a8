//! Runs a plan's trials in order, and saves each as it ends.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Result, bail};
use futures::{StreamExt, stream};
use tokio::sync::RwLock;

use super::model::Reusing;
use super::replies::TrialId;
use super::select::in_shard;
use super::trial::TrialSpec;
use super::{OpenScenario, Plan, SetupError, TestedModel, Until};
use crate::model::Identity;
use crate::record::{Destination, Transcript, Trial, Writer};
use crate::scenario::{Case, Variant};

/// Between two checks of a model's identity, trials run this many times as long as a check takes.
const WORK_PER_CHECK: u32 = 10;

pub enum Progress<'a> {
    Row {
        model: &'a str,
        variant: &'a str,
    },
    Finished(&'a Trial, &'a Transcript),
    /// So many planned trials will not be run.
    Spared(usize),
}

impl Plan<'_> {
    /// A whole run, from its checks to closing its servers. `file` outlives an interruption.
    /// `follow` is told how many trials are planned, and returns what hears of each.
    pub async fn run<F: Fn(Progress<'_>)>(
        &self,
        destination: &Destination,
        file: &mut Option<Writer>,
        warn: &dyn Fn(&str),
        follow: impl FnOnce(usize) -> F,
    ) -> Result<(), SetupError> {
        self.check_thinking().map_err(SetupError::Server)?;
        let warnings = self.schema_warnings().map_err(SetupError::Scenario)?;
        warnings.iter().for_each(|message| warn(message));
        if self.settings.repeats > 1
            && self.models.iter().all(|model| {
                model.info.options.get("temperature").and_then(|t| t.as_f64()) == Some(0.0)
            })
        {
            warn(
                "repeats at temperature 0 give nearly the same reply each time; add \
                 --temperature 0.7 to sample",
            );
        }
        let header = self.header().map_err(SetupError::Scenario)?;
        let writer = file.insert(Writer::create(destination, &header).map_err(SetupError::Server)?);
        let progress = follow(header.planned_trials());
        drop(header);
        let outcome = self.execute(writer, &progress).await;
        OpenScenario::close_all(self.scenarios).await;
        outcome.map_err(SetupError::Server)
    }

    /// Model by model and variant by variant, so that a model loads once and its prompt cache
    /// stays warm. An error means that the run cannot go on; what was finished is saved.
    pub async fn execute(
        &self,
        writer: &mut Writer,
        progress: &dyn Fn(Progress<'_>),
    ) -> Result<()> {
        if self.until_sure {
            return self.execute_until_sure(writer, progress).await;
        }
        for tested in self.models {
            for open in self.scenarios {
                let cases = Vec::from_iter(
                    open.scenario.cases.iter().filter(|case| in_shard(case, self.shard)),
                );
                for variant in &open.scenario.variants {
                    self.execute_row((tested, variant), open, &cases, writer, progress).await?;
                }
            }
        }
        Ok(())
    }

    pub(super) async fn execute_row(
        &self,
        (tested, variant): (&TestedModel, &Variant),
        open: &OpenScenario,
        cases: &[&Case],
        writer: &mut Writer,
        progress: &dyn Fn(Progress<'_>),
    ) -> Result<()> {
        let (settings, model) = (self.settings, tested.info.label.as_str());
        progress(Progress::Row { model, variant: &variant.name });
        let shared = open.catalog.toolbox(variant, None)?;
        let is_cold = &AtomicBool::new(self.until_sure);
        // A trial that may write has the servers to itself until they are reset.
        let turn = RwLock::new(());
        let has_own_fixtures = open.scenario.cases.iter().any(|case| case.fixture.is_some());
        let writer = std::cell::RefCell::new(writer);
        // Repeats are outermost: the same prompt twice running would be timed from the cache.
        let trials = (0..settings.repeats).flat_map(|repeat| {
            cases.iter().flat_map(move |&case| {
                (0..case.prompts().len() as u32).map(move |paraphrase| (case, paraphrase, repeat))
            })
        });
        let run = async |(case, paraphrase, repeat)| -> Result<()> {
            let toolbox = open.toolbox(variant, &shared, case)?;
            let spec = TrialSpec {
                open,
                settings,
                model,
                variant,
                toolbox: &toolbox,
                case,
                paraphrase,
                repeat,
            };
            let _turn = if has_own_fixtures || spec.runs_alone() {
                (None, Some(turn.write().await))
            } else {
                (Some(turn.read().await), None)
            };
            let asking = TrialId {
                model: &tested.info,
                scenario: &open.scenario.name,
                variant: &variant.name,
                case: &case.id,
                repeat,
            };
            let warn = &|message: &str| open.servers.warn(message);
            let (trial, transcript) = spec
                .run(
                    &Reusing {
                        tested,
                        stored: self.stored,
                        asking,
                        warn,
                        masks: &open.scenario.masks,
                        is_cold,
                    },
                    Until::Verdict,
                    None,
                )
                .await;
            if let Some(load) = tested.take_load().await {
                writer.borrow_mut().load(&load)?;
            }
            writer.borrow_mut().trial(&trial, &transcript)?;
            progress(Progress::Finished(&trial, &transcript));
            open.servers.reset().await
        };
        let mut running =
            stream::iter(trials).map(|trial| run(trial)).buffer_unordered(settings.jobs as usize);
        let (mut confirmed, mut next_check) = (writer.borrow().end(), Instant::now());
        loop {
            let is_over = running.next().await.transpose()?.is_none();
            let now = Instant::now();
            if is_over || now >= next_check {
                match tested.identity().await {
                    Identity::Same => confirmed = writer.borrow().end(),
                    Identity::Unknown => {}
                    Identity::Changed(how) => {
                        writer.borrow_mut().take_back_to(confirmed)?;
                        bail!(
                            "{model} changed during the run: {how}. Only the trials from before are kept"
                        );
                    }
                }
                next_check = Instant::now() + now.elapsed() * WORK_PER_CHECK;
            }
            if is_over {
                return Ok(());
            }
            // A replay on mock tools never waits for anything, and would not notice Ctrl-C.
            tokio::task::coop::consume_budget().await;
        }
    }
}
