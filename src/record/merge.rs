//! Lays several run files side by side as rows, one for each scenario, model and variant.
//! Reports and the gate both start from [`Table`].

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use anyhow::{Result, bail};
use indexmap::IndexMap;
use serde_json::Value;

use super::header::first_difference;
use super::{CaseRecord, Run, Settings, Stop, Transcript, Trial, VariantRecord};
use crate::model::ModelInfo;

pub struct Table<'a> {
    pub runs: &'a [Run],
    /// In the order in which they were planned.
    pub rows: Vec<Row<'a>>,
    /// What keeps these runs from being whole: unfinished files and missing shards, in words.
    pub gaps: Vec<String>,
}

pub struct Row<'a> {
    pub scenario: &'a str,
    pub servers: &'a IndexMap<String, Value>,
    pub model: &'a ModelInfo,
    pub variant: &'a VariantRecord,
    pub settings: &'a Settings,
    /// Of a run with `--until-sure`: how many comparisons could have stopped it.
    pub until_sure: Option<usize>,
    pub stop: Option<&'a Stop>,
    /// Every planned case by id, those with no trial yet too.
    pub cases: IndexMap<&'a str, CaseTrials<'a>>,
}

pub struct CaseTrials<'a> {
    pub case: &'a CaseRecord,
    pub trials: Vec<Entry<'a>>,
}

/// A trial, and the way to its transcript.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub trial: &'a Trial,
    pub run: &'a Run,
    offset: u64,
}

impl Entry<'_> {
    /// Whether its latency was taken with `--jobs`, in this run or in one that it reused.
    pub fn under_load(&self) -> bool {
        self.trial.usage.reused_under_load.unwrap_or(self.run.header.settings.jobs > 1)
    }

    /// The first reply's latency, unless it includes waiting for other trials.
    pub fn latency(&self) -> Option<Duration> {
        self.trial.usage.latency.filter(|_| !self.under_load())
    }

    pub fn transcript(&self) -> Result<Transcript> {
        self.run.transcript(self.offset)
    }
}

impl<'a> Row<'a> {
    pub fn name(&self) -> String {
        format!("{} / {} / {}", self.scenario, self.model.label, self.variant.name)
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'a>> {
        self.cases.values().flat_map(|case| case.trials.iter().copied())
    }

    /// The one in force. A temperature among the options is the one that the backend applied.
    pub fn temperature(&self) -> Option<f64> {
        let given = [&self.settings.options, &self.model.options].map(|all| all.get("temperature"));
        let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
        match given {
            [Some(Value::Null), _] | [_, Some(Value::Null)] => None,
            [Some(option), _] => number(option),
            [None, own] => Some(self.settings.temperature.max(own.and_then(number).unwrap_or(0.0))),
        }
    }

    /// A backend that took no temperature chose its own, which is above 0.
    pub fn is_sampled(&self) -> bool {
        self.temperature() != Some(0.0)
    }

    /// What tells two rows' models apart, though they have one name.
    pub fn other_model(&self, other: &Row<'_>) -> Option<&'static str> {
        let (a, b) = (self.model, other.model);
        let weights = (&a.digest, a.size_bytes, &a.quantization)
            != (&b.digest, b.size_bytes, &b.quantization);
        first_difference([
            (weights || a.backend != b.backend, "models of that name"),
            (a.backend_version != b.backend_version, "versions of the backend"),
            (self.temperature() != other.temperature(), "temperatures"),
            (a.options != b.options || a.context != b.context, "settings"),
        ])
    }

    /// What differs between two rows apart from the model and the variant, and can move a rate.
    pub fn other_settings(&self, other: &Row<'_>) -> Option<&'static str> {
        let (a, b) = (self.settings, other.settings);
        first_difference([
            (self.temperature() != other.temperature(), "temperatures"),
            (a.max_tokens != b.max_tokens || a.context != b.context, "limits on tokens"),
            (a.options != b.options, "options"),
            (self.servers != other.servers, "servers"),
        ])
    }
}

impl<'a> Table<'a> {
    /// The gaps, and each run that stopped early: a gate needs every case.
    pub fn short_of_whole(&self) -> Vec<String> {
        let stopped = self.runs.iter().filter(|run| !run.stops.is_empty()).map(|run| {
            let (path, done, of) = (run.path.display(), run.trials.len(), run.header.planned_trials());
            format!("{path} stopped early, with {done} of {of} trials; complete it with --reuse, and without --until-sure")
        });
        self.gaps.iter().cloned().chain(stopped).collect()
    }

    /// Refuses overlaps, shards of different plans, and one row measured in two different ways.
    pub fn merge(runs: &'a [Run]) -> Result<Self> {
        let mut gaps = missing_shards(runs)?;
        let mut rows: IndexMap<(&str, &str, &str), (Row<'a>, &Run)> = IndexMap::new();
        for run in runs {
            let header = &run.header;
            if !run.is_finished() {
                let (path, done) = (run.path.display(), run.trials.len());
                gaps.push(format!(
                    "{path} is unfinished: {done} of {} trials",
                    header.planned_trials()
                ));
            }
            let mut planned = HashSet::new();
            for scenario in &header.scenarios {
                for model in &header.models {
                    for variant in &scenario.variants {
                        let key = (&*scenario.name, &*model.label, &*variant.name);
                        let (settings, cases) = (&header.settings, IndexMap::new());
                        let servers = &scenario.servers;
                        let until_sure = header.until_sure.then(|| header.comparisons());
                        let stop = run
                            .stops
                            .iter()
                            .find(|it| (&*it.scenario, &*it.row.model, &*it.row.variant) == key);
                        let new = Row {
                            scenario: key.0,
                            servers,
                            model,
                            variant,
                            settings,
                            until_sure,
                            stop,
                            cases,
                        };
                        if let Some((row, first)) = rows.get(&key) {
                            check_same(row, first, &new, run)?;
                        }
                        let (row, first) = rows.entry(key).or_insert((new, run));
                        for case in &scenario.cases {
                            let trials = CaseTrials { case, trials: Vec::new() };
                            if row.cases.insert(&case.id, trials).is_some() {
                                bail!(
                                    "{} and {} overlap: both hold the case `{}` of {}. To compare two \
                                     runs of the same cases, use `callgauge gate --baseline`",
                                    first.path.display(),
                                    run.path.display(),
                                    case.id,
                                    row.name(),
                                );
                            }
                        }
                        planned.insert(key);
                    }
                }
            }
            for stored in &run.trials {
                let trial = &stored.trial;
                let key = (&*trial.scenario, &*trial.model, &*trial.variant);
                let row = rows.get_mut(&key).filter(|_| planned.contains(&key));
                let case = row.and_then(|(row, _)| row.cases.get_mut(&*trial.case));
                let is_planned = |of: &&mut CaseTrials<'_>| {
                    trial.repeat < header.settings.repeats
                        && (trial.paraphrase as usize) < of.case.prompts
                };
                let Some(case) = case.filter(is_planned) else {
                    bail!(
                        "{} holds a trial of `{}` that it did not plan",
                        run.path.display(),
                        trial.case
                    );
                };
                case.trials.reserve_exact(usize::from(case.trials.is_empty()));
                case.trials.push(Entry { trial, run, offset: stored.offset });
            }
        }
        let mut rows: Vec<Row<'a>> = rows.into_values().map(|(row, _)| row).collect();
        for case in rows.iter_mut().flat_map(|row| row.cases.values_mut()) {
            let place = |entry: &Entry<'_>| (entry.trial.paraphrase, entry.trial.repeat);
            case.trials.sort_by_key(place);
            if let Some(twice) = case.trials.windows(2).find(|two| place(&two[0]) == place(&two[1]))
            {
                bail!("{} holds a trial of `{}` twice", twice[1].run.path.display(), case.case.id);
            }
        }
        Ok(Self { runs, rows, gaps })
    }
}

/// One rate must not mix trials that were measured differently.
fn check_same(row: &Row<'_>, first: &Run, other: &Row<'_>, run: &Run) -> Result<()> {
    let repeats = (row.settings.repeats != other.settings.repeats).then_some("repeats");
    let stopping = row.until_sure.or(other.until_sure).map(|_| "stopping points (--until-sure)");
    let conditions = row.other_model(other).or(row.other_settings(other)).or(repeats).or(stopping);
    let Some(differs) = row.variant.differs_from(other.variant).or(conditions) else {
        return Ok(());
    };
    let (first, second) = (first.path.display(), run.path.display());
    bail!("{first} and {second} cannot be merged: they ran {} with different {differs}", row.name())
}

fn missing_shards(runs: &[Run]) -> Result<Vec<String>> {
    let mut seen = HashMap::new();
    let mut first: Option<(&Run, u32)> = None;
    for run in runs {
        let Some(shard) = run.header.shard else { continue };
        let (other, of) = *first.get_or_insert((run, shard.of));
        let path = run.path.display();
        if other.header.plan != run.header.plan || of != shard.of {
            bail!(
                "{} and {path} are shards of different plans; every shard needs the same scenarios, \
                 models, settings and number of shards",
                other.path.display()
            );
        }
        if let Some(twin) = seen.insert(shard.index, run) {
            bail!(
                "{} and {path} overlap: both are shard {}/{of}",
                twin.path.display(),
                shard.index
            );
        }
    }
    let Some((_, of)) = first else { return Ok(Vec::new()) };
    let missing: BTreeSet<u32> = (1..=of).filter(|i| !seen.contains_key(i)).take(20).collect();
    Ok(missing.into_iter().map(|index| format!("shard {index}/{of} is missing")).collect())
}
