//! Runs the cases in blocks across the rows, and ends each row once it is surely behind.

use std::cell::RefCell;
use std::collections::HashMap;

use anyhow::Result;

use super::{OpenScenario, Plan, Progress, TestedModel};
use crate::grade::Verdict;
use crate::hash;
use crate::record::{RowName, Stop, Writer};
use crate::scenario::Variant;
use crate::stats::{Tally, sequential};

struct Running<'a> {
    tested: &'a TestedModel,
    variant: &'a Variant,
    /// Of the cases so far, in their order.
    tallies: Vec<Tally>,
}

impl Running<'_> {
    fn name(&self) -> RowName {
        RowName { model: self.tested.info.label.clone(), variant: self.variant.name.clone() }
    }
}

impl Plan<'_> {
    pub(super) async fn execute_until_sure(
        &self,
        writer: &mut Writer,
        progress: &dyn Fn(Progress<'_>),
    ) -> Result<()> {
        let comparisons = self.header()?.comparisons();
        for open in self.scenarios {
            self.execute_blocks(open, comparisons, writer, progress).await?;
        }
        Ok(())
    }

    async fn execute_blocks(
        &self,
        open: &OpenScenario,
        comparisons: usize,
        writer: &mut Writer,
        progress: &dyn Fn(Progress<'_>),
    ) -> Result<()> {
        let mut cases = Vec::from_iter(&open.scenario.cases);
        cases.sort_by_cached_key(|case| hash::hex(&("order", self.settings.seed, &case.id)));
        let mut rows = Vec::from_iter(self.models.iter().flat_map(|tested| {
            let variants = open.scenario.variants.iter();
            variants.map(move |variant| Running { tested, variant, tallies: Vec::new() })
        }));
        let mut done = 0;
        while !rows.is_empty() {
            let end = sequential::block_end(done, cases.len());
            let block = &cases[done..end];
            for row in &mut rows {
                let verdicts: RefCell<HashMap<String, Vec<Verdict>>> = RefCell::default();
                let keep = |event: Progress<'_>| {
                    if let Progress::Finished(trial, _) = event {
                        let mut verdicts = verdicts.borrow_mut();
                        verdicts.entry(trial.case.clone()).or_default().push(trial.verdict.clone());
                    }
                    progress(event);
                };
                self.execute_row((row.tested, row.variant), open, block, writer, &keep).await?;
                let verdicts = verdicts.into_inner();
                row.tallies.extend(block.iter().map(|case| Tally::from_iter(&verdicts[&case.id])));
            }
            done = end;
            if done == cases.len() {
                break;
            }
            let tallies = Vec::from_iter(rows.iter().map(|row| &row.tallies[..]));
            let behind = HashMap::<_, _>::from_iter(sequential::behind(&tallies, comparisons));
            let is_decided = !behind.is_empty() && behind.len() + 1 == rows.len();
            let mut stops = (0..rows.len()).map(|at| is_decided || behind.contains_key(&at));
            let prompts: usize = cases[done..].iter().map(|case| case.prompts().len()).sum();
            let trials_left = prompts * self.settings.repeats as usize;
            for (at, _) in stops.clone().enumerate().filter(|(_, stops)| *stops) {
                let (scenario, row) = (open.scenario.name.clone(), rows[at].name());
                let behind = behind.get(&at).map(|&leader| rows[leader].name());
                writer.stop(&Stop { scenario, row, cases: done, trials_left, behind })?;
                progress(Progress::Spared(trials_left));
            }
            rows.retain(|_| stops.next() == Some(false));
            // The next block starts with the model that is loaded.
            rows.reverse();
        }
        Ok(())
    }
}
