//! Runs candidates as ordinary trials, saves them, and keeps count of the budget.

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use indexmap::IndexMap;

use super::answers::Answers;
use super::search::{Best, Candidates, Harm, Observed};
use super::{Base, Edit, Journal, Proposer};
use crate::agent::Transcript;
use crate::grade::Verdict;
use crate::record::{Settings, Trial, Writer};
use crate::runner::{OpenScenario, Plan, Progress, TestedModel};
use crate::scenario::Case;

/// This many errors in a row stop the search, which would otherwise blame the candidates.
const PATIENCE: usize = 3;
/// More characters than any edit saves.
const A_LOSS: usize = 1_000_000;

/// Reused replies count as they did when they were new, so that a resumed search takes the same
/// path and stops at the same place.
#[derive(Clone, Copy, Debug)]
pub enum Budget {
    Trials(u64),
    /// Spent in the models' replies, and in trials that end in an error.
    Time(Duration),
}

#[derive(Clone, Copy, Default)]
pub struct Spent {
    pub trials: u64,
    pub time: Duration,
}

impl Spent {
    pub fn share_of(self, budget: Budget) -> f64 {
        match budget {
            Budget::Trials(all) => self.trials as f64 / all as f64,
            Budget::Time(all) => self.time.div_duration_f64(all),
        }
    }
}

pub enum Step<'a> {
    Trying {
        label: &'a str,
        budget_used: f64,
    },
    /// `lead` is in cases, after `trials` of this candidate.
    Ended {
        label: &'a str,
        kept: bool,
        lead: f64,
        harm: Option<Harm>,
        trials: usize,
    },
}

pub struct CandidateRunner<'a> {
    /// Its variants and cases are set anew for each step.
    pub open: &'a mut OpenScenario,
    pub base: &'a Base,
    pub proposer: Proposer<'a>,
    pub models: &'a [TestedModel],
    pub settings: &'a Settings,
    pub journal: &'a Journal,
    pub budget: Budget,
    pub follow: &'a dyn Fn(Step<'_>),
    pub state: State,
}

#[derive(Default)]
pub struct State {
    pub spent: Spent,
    /// The edits that the budget did not reach.
    pub unreached: Vec<String>,
    /// What was left of the budget could not have judged one.
    pub is_short: bool,
    /// How many of the search cases the budget allowed for.
    pub searched: usize,
    observed_cases: usize,
    label: String,
    /// The candidate's new names, by the old.
    names: IndexMap<String, String>,
    writer: Option<Writer>,
    errors_in_a_row: usize,
}

impl CandidateRunner<'_> {
    fn plan<'s>(&'s self, models: &'s [TestedModel]) -> Plan<'s> {
        let (scenarios, stored) = (std::slice::from_ref(&*self.open), Some(&self.journal.stored));
        Plan { scenarios, models, settings: self.settings, shard: None, until_sure: false, stored }
    }

    pub fn is_spent(&self) -> bool {
        self.budget_used() >= 1.0
    }

    /// Runs the starting variant and the winner on `unseen`. Gives the run's file, and the number
    /// of other winners that were tested before. `follow` is as for a job.
    pub async fn prove<F: Fn(Progress<'_>)>(
        &mut self,
        edits: &[Edit],
        unseen: Vec<Case>,
        follow: impl FnOnce(usize) -> F,
    ) -> Result<(PathBuf, usize)> {
        self.open.scenario.variants = vec![self.base.variant.clone(), self.base.edited(edits)?];
        self.open.scenario.cases = unseen;
        let plan = self.plan(self.models);
        let header = plan.header()?;
        let mut writer = self.journal.start_proof(&header)?;
        plan.execute(&mut writer, &follow(header.planned_trials())).await?;
        Ok((writer.path().into(), self.journal.earlier_proofs(&header)))
    }

    fn count(&mut self, verdict: &Verdict, transcript: &Transcript) -> Result<()> {
        let State { spent, errors_in_a_row, .. } = &mut self.state;
        spent.trials += 1;
        spent.time += transcript.turns.iter().map(|turn| turn.reply.latency).sum();
        let is_edited = self.open.scenario.variants[0].name == self.base.new_name;
        match verdict {
            // Descriptions that are too long for the context only lose their race.
            Verdict::Error { detail } if !(is_edited && transcript.overflowed.is_some()) => {
                *errors_in_a_row += 1;
                if *errors_in_a_row >= PATIENCE {
                    bail!("{PATIENCE} trials in a row could not be measured: {detail}");
                }
            }
            _ => *errors_in_a_row = 0,
        }
        Ok(())
    }
}

impl Candidates for CandidateRunner<'_> {
    fn shape(&self) -> (usize, usize) {
        (self.models.len(), self.proposer.cases.len())
    }

    fn budget_used(&self) -> f64 {
        self.state.spent.share_of(self.budget)
    }

    async fn propose(&mut self, best: &Best) -> Result<Option<Edit>> {
        self.state.searched = best.observed[0].len();
        let used = self.budget_used();
        let needed = used * best.needed_to_judge() as f64 / self.state.observed_cases.max(1) as f64;
        self.state.unreached = self.proposer.waiting(best, self.open)?;
        if self.is_spent() || used + needed > 1.0 + f64::EPSILON {
            self.state.is_short = true;
            return Ok(None);
        }
        self.state.unreached.drain(..self.state.unreached.len().min(1));
        self.proposer.next(best, self.open, self.journal, &mut self.state.spent.time).await
    }

    fn begin(&mut self, label: &str, edits: &[Edit]) -> Result<usize> {
        let variant =
            if edits.is_empty() { self.base.variant.clone() } else { self.base.edited(edits)? };
        let toolbox = self.open.catalog.toolbox(&variant, None)?;
        let size =
            serde_json::to_vec(&(toolbox.specs(), variant.shots(&toolbox), &variant.system))?.len();
        // What the tools can no longer do is paid for by a gain, and not by a shorter prompt.
        let size = size
            + A_LOSS
                * edits
                    .iter()
                    .flat_map(|edit| &edit.changes)
                    .filter(|(_, change)| change.is_a_loss())
                    .count();
        self.open.scenario.variants = vec![variant];
        self.state.writer = None;
        self.state.label = label.to_owned();
        self.state.names = Edit::names(edits);
        Ok(size)
    }

    async fn observe(&mut self, model: usize, case: usize) -> Result<Option<Observed>> {
        if self.is_spent() {
            return Ok(None);
        }
        (self.follow)(Step::Trying { label: &self.state.label, budget_used: self.budget_used() });
        let mut writer = match self.state.writer.take() {
            Some(writer) => writer,
            None => {
                self.open.scenario.cases = self.proposer.cases.to_vec();
                self.journal.start_candidate(&self.plan(self.models).header()?)?
            }
        };
        self.open.scenario.cases = vec![self.proposer.cases[case].clone()];
        let trials = RefCell::new(Vec::new());
        let keep = |progress: Progress<'_>| {
            if let Progress::Finished(trial, transcript) = progress {
                trials.borrow_mut().push((trial.clone(), transcript.clone()));
            }
        };
        let (started, spent_before) = (Instant::now(), self.state.spent.time);
        self.plan(&self.models[model..=model]).execute(&mut writer, &keep).await?;
        self.state.writer = Some(writer);

        let (trials, mut observed, mut passed) = (trials.take(), Observed::default(), 0.0);
        for (Trial { verdict, .. }, transcript) in &trials {
            self.count(verdict, transcript)?;
            match verdict {
                Verdict::Pass { .. } => passed += 1.0,
                Verdict::Fail(failure) => {
                    observed.failure.get_or_insert(failure.clone());
                    observed.wrong_writes +=
                        f64::from(transcript.tries_to_write()) / trials.len() as f64;
                }
                Verdict::Error { .. } => observed.errors += 1.0 / trials.len() as f64,
            }
        }
        // A request that timed out has no reply, and so no latency.
        if observed.errors > 0.0 {
            self.state.spent.time = self.state.spent.time.max(spent_before + started.elapsed());
        }
        self.state.observed_cases += 1;
        observed.share = passed / trials.len() as f64;
        observed.answers = trials.iter().map(|it| Answers::of(&it.0, &it.1)).sum();
        let turns = trials.into_iter().take(1).flat_map(|(_, transcript)| transcript.turns);
        observed.calls = turns.flat_map(|turn| turn.reply.calls).collect();
        for call in &mut observed.calls {
            if let Some((old, _)) = self.state.names.iter().find(|(_, new)| **new == call.name) {
                call.name.clone_from(old);
            }
        }
        Ok(Some(observed))
    }

    fn end(&mut self, kept: bool, lead: f64, harm: Option<Harm>) {
        let trials = self.state.writer.as_ref().map_or(0, |writer| writer.trials);
        (self.follow)(Step::Ended { label: &self.state.label, kept, lead, harm, trials });
    }
}
