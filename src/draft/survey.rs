//! Reads a server's data, and on a disposable one finds out which tools only read and which probes
//! see the others. Start from [`survey`].

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;
use indexmap::IndexMap;
use serde_json::json;

use super::Parameter;
use super::attempts::{Attempts, Use};
use super::observation::{Evidence, Observation};
use super::parameter::Parameters;
use super::samples::Samples;
use super::search::{Means, Search, Solution};
use super::values::{self, Argument, Source, is_root};
use crate::grade::{Readings, SolutionCall};
use crate::runner::{Database, OpenScenario};
use crate::scenario::{Probe, Reads};
use crate::tools::fixture::PROJECT;
use crate::tools::{Target, Tool, Toolbox};
use crate::words::{name_words, words};

/// The first results give the values for further calls.
const ROUNDS: usize = 3;
const RESULTS_A_ROUND: usize = 12;
/// So that a time in seconds differs.
const APART: Duration = Duration::from_millis(1010);
const READING: &str = "get list read search show find query describe view open fetch status return retrieve count look lookup calculate compare diff log info inspect browse peek";
const WRITING: &str = "insert update delete write execute run modify create remove add set send post save clear reset pop mark move edit archive";

#[derive(Default)]
pub struct Survey {
    /// The tools that only read, though their servers do not say so.
    pub read_only: Vec<String>,
    pub observation: Observation,
    /// Writing tools that took a call, of which no probe saw anything.
    pub unobserved: Vec<String>,
    /// Tools that are marked read-only, and changed the state.
    pub mismarked: Vec<String>,
}

impl Survey {
    pub fn not_executed(&self) -> Vec<String> {
        [&self.unobserved[..], &self.mismarked].concat()
    }
}

/// By tool.
#[derive(Default)]
pub struct Reading {
    /// One call that worked.
    pub examples: IndexMap<String, Solution>,
    /// The state after the calls of a tool that changed it.
    changes: IndexMap<String, Readings>,
}

/// `read_only` lets a tool run on real data too, so a trial alone does not earn it: a write may
/// change nothing here, or nothing that can be seen.
fn sounds_like_a_read(tool: &Tool) -> bool {
    let is_in = |list: &str, word: &String| {
        list.split(' ').any(|it| it == word || word.strip_suffix('s') == Some(it))
    };
    let is_denied = matches!(&tool.target, Target::Server { listed, .. } if listed.annotations.as_ref().is_some_and(|it| it.read_only_hint == Some(false)));
    let (name, mut said) = (name_words(&tool.name), words(&tool.description));
    // To execute a SELECT is to read.
    if Database::argument(tool).is_some() && tool.description.contains("SELECT") {
        said.retain(|word| !is_in("execute run", word));
        said.insert(0, "read".to_owned());
    }
    !is_denied
        && if said.is_empty() { &name[..] } else { &said[..said.len().min(4)] }
            .iter()
            .any(|word| is_in(READING, word))
        && !name.iter().chain(&said).any(|word| is_in(WRITING, word))
}

/// The call of a tool that needs no value from the data.
pub fn plain_call(tool: &Tool) -> Option<SolutionCall> {
    let of = |parameter: Parameter| {
        let (source, value) = if is_root(&parameter) {
            (Source::Project, PROJECT.into())
        } else {
            (Source::Stated, parameter.stated.last().filter(|_| parameter.is_text())?.clone())
        };
        Some(Argument { parameter, source, is_optional: false, values: vec![value] })
    };
    let arguments: Vec<_> =
        Parameters::of(tool).required.into_iter().map(of).collect::<Option<_>>()?;
    Some(values::call(tool, &arguments, false))
}

/// Adds what `tools` return to `samples`.
pub async fn read(
    tools: &[&Tool],
    attempts: &mut Attempts<'_>,
    samples: &mut Samples,
    seed: u64,
) -> Result<Reading> {
    let mut reading = Reading::default();
    for round in 0..ROUNDS {
        for tool in tools {
            let (mut search, mut found) =
                (Search::new(tool, Use::Question, seed + round as u64), Vec::new());
            let means = &mut Means { attempts, samples, writer: None };
            while found.len() < RESULTS_A_ROUND
                && let Some(solution) = search.next(means).await?
            {
                found.push(solution);
            }
            if let Some(state) = attempts.undo_stray_writes().await? {
                reading.changes.entry(tool.name.clone()).or_insert(state);
            }
            for solution in found {
                solution
                    .worked
                    .result
                    .iter()
                    .for_each(|result| samples.add_result(&tool.name, &solution.call.args, result));
                reading.examples.entry(tool.name.clone()).or_insert(solution);
            }
        }
    }
    Ok(reading)
}

/// Makes `first`, and gives the samples that the data then has.
pub async fn samples_after(
    first: &SolutionCall,
    readers: &[&Tool],
    attempts: &mut Attempts<'_>,
    before: &Samples,
) -> Result<Samples> {
    let mut samples = before.clone();
    let result = attempts.start_after(Some(first.clone())).await?;
    samples.add_data(&json!(first.args), "", &first.tool, &HashSet::new());
    result.iter().for_each(|result| samples.add_result(&first.tool, &first.args, result));
    for call in readers.iter().filter_map(|tool| plain_call(tool)) {
        attempts
            .call(&call)
            .await?
            .iter()
            .for_each(|result| samples.add_result(&call.tool, &call.args, result));
    }
    Ok(samples)
}

/// Leaves `open` with probes and masks of its own, so it is to be opened anew.
pub async fn survey(open: &mut OpenScenario, toolbox: &Toolbox, seed: u64) -> Result<Survey> {
    let (mut survey, mut evidence) = (Survey::default(), Evidence::default());
    let mut attempts = Attempts::new(open, toolbox, Vec::new()).await?;
    let names = |tools: Vec<&Tool>| Vec::from_iter(tools.into_iter().map(|tool| tool.name.clone()));
    let (marked, others) =
        (names(attempts.tools_for(Use::Question)), names(attempts.tools_for(Use::Write)));
    let is_a_reader = |tool: &&Tool| {
        marked.contains(&tool.name) || others.contains(&tool.name) && sounds_like_a_read(tool)
    };
    let mut readers = Vec::from_iter(toolbox.tools().filter(is_a_reader));
    let (mut samples, start) = (Samples::new(open), open.observe().await?);
    let Reading { examples, changes } = read(&readers, &mut attempts, &mut samples, seed).await?;

    // What every read changes, such as a log, is noise. So is what differs between two starts.
    if changes.len() > 1 && examples.keys().all(|tool| changes.contains_key(tool)) {
        evidence.logged.extend(changes.into_values().map(|after| (start.clone(), after)));
    } else {
        readers.retain(|tool| !changes.contains_key(&tool.name));
        survey.mismarked.extend(changes.into_keys().filter(|tool| marked.contains(tool)));
    }
    tokio::time::sleep(APART).await;
    open.servers.suspect_write().await?;
    attempts.start_after(None).await?;
    evidence.alike.push((start, open.observe().await?));
    let mut plain = Vec::new();
    for tool in &readers {
        if let Some(Solution { call, worked, .. }) = examples.get(&tool.name) {
            let again = attempts.call(call).await?;
            evidence
                .results
                .extend(worked.result.clone().zip(again).map(|(a, b)| (a.content, b.content)));
        }
        if let Some(call) = plain_call(tool) {
            plain.extend(attempts.call(&call).await?.map(|_| call));
        }
    }
    survey.observation.steady(&evidence, &open.references.masks)?;
    survey.observation.apply(open)?;
    if others.is_empty() {
        return Ok(survey);
    }

    // Each plain read is a probe for now, and stays one where a write needs it.
    let own = Vec::from_iter(open.scenario.probes.keys().cloned());
    for SolutionCall { tool, args } in plain.iter().filter(|call| !own.contains(&call.tool)) {
        let reads = Reads::Tool { name: tool.clone(), args: args.clone() };
        open.scenario.probes.insert(
            tool.clone(),
            Probe { reads, ordered: false, place: open.scenario.place.clone() },
        );
    }
    let (once, twice) = (open.observe().await?, open.observe().await?);
    let restless = Observation::differing(&once, &twice, &open.references.masks);
    open.scenario.probes.retain(|name, _| own.contains(name) || !restless.contains(name));
    let attempts = Attempts::new(open, toolbox, Vec::new()).await?;
    try_others(attempts, &readers, &samples, seed, &mut survey, &mut evidence).await?;
    survey.observation.steady(&evidence, &open.references.masks)?;
    plain.retain(|call| marked.contains(&call.tool) || survey.read_only.contains(&call.tool));
    survey.observation.add_probes(&evidence, &own, &plain, &open.references.masks)?;
    Ok(survey)
}

/// Tries each tool that may write: on the fixture as it is, and then after each write that worked there.
async fn try_others(
    mut attempts: Attempts<'_>,
    readers: &[&Tool],
    samples: &Samples,
    seed: u64,
    survey: &mut Survey,
    evidence: &mut Evidence,
) -> Result<()> {
    let (mut waiting, mut accepted, mut firsts) =
        (attempts.tools_for(Use::Write), HashSet::new(), vec![None]);
    while let Some(first) = firsts.pop().filter(|_| !waiting.is_empty()) {
        let samples = match &first {
            Some(first) => &samples_after(first, readers, &mut attempts, samples).await?,
            None => samples,
        };
        for tool in std::mem::take(&mut waiting) {
            let how = if readers.iter().any(|it| it.name == tool.name) {
                Use::Question
            } else {
                Use::Write
            };
            let (before, count) = (attempts.open.observe().await?, attempts.accepted);
            let found = Search::new(tool, how, seed)
                .any(&mut Means { attempts: &mut attempts, samples, writer: None })
                .await?;
            let mut took_a_call = attempts.accepted > count;
            if let Some(argument) = Database::argument(tool).filter(|_| how == Use::Question) {
                let read = Database::read(&attempts.open.servers, tool, argument).await;
                took_a_call |= matches!(read, Ok(Some(_)));
            }
            accepted.extend(took_a_call.then_some(&tool.name));
            match (how, found) {
                (Use::Write, Some(Solution { call, .. })) => {
                    let after = std::mem::take(&mut attempts.after);
                    tokio::time::sleep(APART).await;
                    if attempts.attempt(&call, how).await?.is_some() {
                        evidence.alike.push((after.clone(), std::mem::take(&mut attempts.after)));
                    }
                    evidence.writes.push((before, after));
                    if first.is_none() {
                        firsts.insert(0, Some(call));
                    }
                }
                (Use::Question, _) if attempts.undo_stray_writes().await?.is_some() => {}
                (Use::Question, _) if took_a_call => survey.read_only.push(tool.name.clone()),
                _ => waiting.push(tool),
            }
        }
    }
    survey
        .unobserved
        .extend(waiting.iter().map(|tool| &tool.name).filter(|it| accepted.contains(it)).cloned());
    Ok(())
}
