//! Runs a plan's trials in order, and saves each as it ends.

use anyhow::Result;
use futures::{StreamExt, stream};
use tokio::sync::RwLock;

use super::archive::Asker;
use super::select::in_shard;
use super::subject::Reusing;
use super::trial::TrialSpec;
use super::{Bench, Plan, Subject};
use crate::grade::Mode;
use crate::record::{Load, Transcript, Trial, Writer};
use crate::scenario::Variant;

pub enum Progress<'a> {
    Row { model: &'a str, variant: &'a str },
    Finished(&'a Trial, &'a Transcript),
}

impl Plan<'_> {
    /// Model by model and variant by variant, so that a model loads once and its prompt cache
    /// stays warm. An error means that the run cannot go on; what was finished is saved.
    pub async fn execute(
        &self,
        writer: &mut Writer,
        progress: &dyn Fn(Progress<'_>),
    ) -> Result<()> {
        for subject in self.subjects {
            for bench in self.benches {
                for variant in &bench.scenario.variants {
                    progress(Progress::Row { model: &subject.info.label, variant: &variant.name });
                    self.execute_row(subject, bench, variant, writer, progress).await?;
                }
            }
        }
        Ok(())
    }

    async fn execute_row(
        &self,
        subject: &Subject,
        bench: &Bench,
        variant: &Variant,
        writer: &mut Writer,
        progress: &dyn Fn(Progress<'_>),
    ) -> Result<()> {
        let (settings, model) = (self.settings, subject.info.label.as_str());
        let shared = bench.catalog.toolbox(variant, None)?;
        // A trial that may write has the servers to itself until they are reset.
        let turn = RwLock::new(());
        let writer = std::cell::RefCell::new(writer);
        let cases = || bench.scenario.cases.iter().filter(|case| in_shard(case, self.shard));
        // Repeats are outermost: the same prompt twice running would be timed from the cache.
        let trials = (0..settings.repeats).flat_map(|repeat| {
            cases().flat_map(move |case| {
                (0..case.prompts.len() as u32).map(move |paraphrase| (case, paraphrase, repeat))
            })
        });
        let run = async |(case, paraphrase, repeat)| -> Result<()> {
            let toolbox = bench.toolbox(variant, &shared, case)?;
            let spec = TrialSpec {
                bench,
                settings,
                model,
                variant,
                toolbox: &toolbox,
                case,
                paraphrase,
                repeat,
            };
            let _turn = if spec.may_write() {
                (None, Some(turn.write().await))
            } else {
                (Some(turn.read().await), None)
            };
            let asker = Asker {
                model: &subject.info,
                scenario: &bench.scenario.name,
                variant: &variant.name,
                case: &case.id,
                repeat,
            };
            let (trial, transcript) = spec
                .run(&Reusing { subject, archive: self.archive, asker }, Mode::Measure, None)
                .await;
            if let Some(duration) = subject.take_load_time() {
                writer.borrow_mut().load(&Load { model: model.to_owned(), duration })?;
            }
            writer.borrow_mut().trial(&trial, &transcript)?;
            progress(Progress::Finished(&trial, &transcript));
            bench.servers.reset().await
        };
        let mut running =
            stream::iter(trials).map(|trial| run(trial)).buffer_unordered(settings.jobs as usize);
        while let Some(result) = running.next().await {
            result?;
            // A replay on mock tools never waits for anything, and would not notice Ctrl-C.
            tokio::task::coop::consume_budget().await;
        }
        Ok(())
    }
}
