//! Finds replies in earlier runs: the one mechanism behind resume, cache and replay.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::TestedModel;
use super::recheck::{Found, Rechecks};
use crate::agent::Turn;
use crate::grade::Verdict;
use crate::model::{Identity, ModelError, ModelInfo, ModelName, Reply, Request};
use crate::record::{Run, Settings, Trial, restored};
use crate::text;

/// Holds an index; the replies themselves stay on disk.
pub struct StoredReplies {
    pub runs: Vec<Run>,
    /// No model may be asked, so a reply need only be the same model's to the same request.
    pub replay: bool,
    pub(super) rechecks: Rechecks,
    /// By key and repeat, since one reply must never stand for two repeats. Sorted by case.
    by_request: HashMap<(String, u32), Vec<Recorded>>,
}

struct Recorded {
    run: usize,
    trial: usize,
    /// One past the last for a request that overflowed.
    turn: usize,
    seed: u32,
}

/// Which trial is asking.
#[derive(Clone, Copy)]
pub struct TrialId<'a> {
    pub model: &'a ModelInfo,
    pub scenario: &'a str,
    pub variant: &'a str,
    pub case: &'a str,
    pub repeat: u32,
}

impl StoredReplies {
    pub fn open(paths: &[PathBuf], replay: bool) -> Result<Self> {
        let runs: Vec<Run> = paths.iter().map(|path| Run::open(path)).collect::<Result<_>>()?;
        let mut by_request: HashMap<_, Vec<Recorded>> = HashMap::new();
        for (run_index, run) in runs.iter().enumerate() {
            for (trial, stored) in run.trials.iter().enumerate() {
                let transcript = run.transcript(stored.offset)?;
                let answered = transcript.turns.into_iter().map(|turn| turn.request);
                let requests = answered.chain(transcript.overflowed.filter(|_| replay));
                for (turn, request) in requests.enumerate() {
                    let place = Recorded { run: run_index, trial, turn, seed: transcript.seed };
                    by_request.entry((request, stored.trial.repeat)).or_default().push(place);
                }
            }
        }
        for places in by_request.values_mut() {
            places.sort_by_key(|place| &runs[place.run].trials[place.trial].trial.case);
        }
        Ok(Self { runs, replay, rechecks: Rechecks::default(), by_request })
    }

    pub fn models(&self) -> impl Iterator<Item = &ModelInfo> {
        self.runs.iter().flat_map(|run| &run.header.models)
    }

    /// How the recorded replies were sampled.
    pub fn settings(&self) -> Result<&Settings> {
        let mut all = self.runs.iter().map(|run| &run.header.settings);
        let first = all.next().context("there is no run to replay")?;
        if all.any(|other| other.temperature != first.temperature) {
            bail!(
                "the runs to replay were sampled at different temperatures; replay them one by one"
            );
        }
        Ok(first)
    }

    /// The recorded models that were named, or all of them.
    pub fn replayed(&self, names: &[ModelName]) -> Result<Vec<TestedModel>> {
        let mut chosen: Vec<&ModelInfo> =
            if names.is_empty() { self.models().collect() } else { Vec::new() };
        for name in names {
            let by_name: Vec<_> =
                self.models().filter(|model| model.name == name.short()).collect();
            let by_url: Vec<_> =
                by_name.iter().copied().filter(|model| model.url == name.public_url()).collect();
            if by_name.is_empty() {
                let hint =
                    text::suggest(name.short(), self.models().map(|model| model.name.as_str()));
                bail!("the replay has no model `{}`; {hint}", name.short());
            }
            chosen.extend(if by_url.is_empty() { by_name } else { by_url });
        }
        let mut labels = std::collections::HashSet::new();
        Ok(chosen
            .into_iter()
            .filter(|model| labels.insert(&model.label))
            .cloned()
            .map(TestedModel::recorded)
            .collect())
    }

    /// `Err` inside is a request that overflowed. Runs in `but` are left out.
    pub(super) fn find(
        &self,
        asking: TrialId<'_>,
        request: &Request<'_>,
        key: &str,
        but: &[usize],
    ) -> Result<Option<Result<Found<'_>, ModelError>>> {
        let trial =
            |found: &Recorded| -> &Trial { &self.runs[found.run].trials[found.trial].trial };
        let fits = |found: &&Recorded| {
            let (header, trial) = (&self.runs[found.run].header, trial(found));
            let Some(model) = header.models.iter().find(|model| model.label == trial.model) else {
                return false;
            };
            !but.contains(&found.run)
                && if self.replay {
                    model.label == asking.model.label
                } else {
                    found.seed == request.seed
                        && same_model(model, asking.model)
                        && header.settings.max_tokens_for(request.think) == request.max_tokens
                }
        };
        // Two variants can send the same request and get different replies; each gets its own back.
        let closeness = |found: &&Recorded| {
            let trial = trial(found);
            let same = (
                trial.scenario == asking.scenario,
                trial.variant == asking.variant,
                trial.model == asking.model.label,
            );
            (
                trial.case == asking.case,
                found.seed == request.seed,
                same,
                !matches!(trial.verdict, Verdict::Error { .. }),
            )
        };
        let Some(places) = self.by_request.get(&(key.to_owned(), asking.repeat)) else {
            return Ok(None);
        };
        let own = &places[places.partition_point(|found| *trial(found).case < *asking.case)..];
        let own = &own[..own.partition_point(|found| trial(found).case == asking.case)];
        let best = |places| <[Recorded]>::iter(places).filter(fits).max_by_key(closeness);
        let Some(found) = best(own).or_else(|| best(places)) else { return Ok(None) };
        let run = &self.runs[found.run];
        let mut transcript = run.transcript(run.trials[found.trial].offset)?;
        let turn = transcript.turns.drain(found.turn.min(transcript.turns.len())..).next();
        let turn = match turn.map(restored) {
            Some(None) => return Ok(None),
            turn => turn.flatten(),
        };
        let reused = |Turn { reply, .. }| {
            let under_load = reply.under_load || (!reply.reused && run.header.settings.jobs > 1);
            let reply = Reply { reused: true, under_load, ..reply };
            Found {
                run,
                messages: transcript.messages(),
                run_index: found.run,
                label: &run.trials[found.trial].trial.model,
                reply,
            }
        };
        Ok(Some(turn.map(reused).ok_or(ModelError::Overflow)))
    }
}

/// Without a digest, only the same name at the same address is taken for the same model.
fn same_model(a: &ModelInfo, b: &ModelInfo) -> bool {
    (&a.name, &a.digest, a.backend, &a.backend_version, &a.options, a.context)
        == (&b.name, &b.digest, b.backend, &b.backend_version, &b.options, b.context)
        && a.compare(b) == Identity::Same
        && (a.digest.is_some() || a.url == b.url)
}
