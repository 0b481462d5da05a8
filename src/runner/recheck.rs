//! Where a backend gives no digest, one name can come to stand for other weights. So before a
//! run's replies are reused, a few of its requests are asked again. Start from [`Rechecks`].

use std::collections::HashMap;

use tokio::sync::Mutex;

use crate::agent::{Respond, Transcript, request_key};
use crate::grade::Verdict;
use crate::model::{Message, ModelError, Reply, Request};
use crate::record::{Run, Trial};

/// A run is trusted once this many replies came back the same.
const ENOUGH: usize = 4;
/// Long prose drifts even on the same weights.
const CHARACTERS_COMPARED: usize = 40;

/// By a run's place and a model's label: how many replies agreed, or `None` once one did not.
#[derive(Default)]
pub struct Rechecks(Mutex<HashMap<(usize, String), Option<usize>>>);

/// A stored reply that is about to be reused.
pub struct Found<'a> {
    pub run: &'a Run,
    pub run_index: usize,
    /// The model's label in that run.
    pub label: &'a str,
    pub reply: Reply,
    /// What it answered.
    pub messages: Vec<Message>,
}

impl Rechecks {
    pub async fn trusts(
        &self,
        found: &Found<'_>,
        request: Request<'_>,
        model: &dyn Respond,
        warn: &(dyn Fn(&str) + Sync),
    ) -> Result<bool, ModelError> {
        let mut all = self.0.lock().await;
        let state = all.entry((found.run_index, found.label.to_owned())).or_insert(Some(0));
        let Some(agreed) = state.filter(|agreed| *agreed < ENOUGH) else {
            return Ok(state.is_some());
        };
        let mut agrees = comes_back(&found.reply, request, model).await?;
        let mut asked = 1;
        if agreed == 0 {
            for (trial, transcript) in samples(found, &request) {
                let Some(again) = rebuilt(found.run, trial, &transcript) else { continue };
                if agrees {
                    agrees = comes_back(&transcript.turns[0].reply, again, model).await?;
                    asked += 1;
                }
            }
        }
        *state = agrees.then_some(agreed + asked);
        if !agrees {
            warn(&format!(
                "{} now answers a stored request differently, and its backend gives no digest to \
                 tell whether the weights are the same; nothing is reused from {}",
                found.label,
                found.run.path.display()
            ));
        }
        Ok(agrees)
    }
}

/// Failures before passes, since any two good models make the same right call.
fn samples<'a>(found: &Found<'a>, request: &Request<'_>) -> Vec<(&'a Trial, Transcript)> {
    let (passed, failed) = (found.run.trials.iter().map(|stored| (&stored.trial, stored.offset)))
        .filter(|(trial, _)| trial.model == found.label && trial.usage.replies > 0)
        .partition::<Vec<_>, _>(|(trial, _)| matches!(trial.verdict, Verdict::Pass { .. }));
    let from_failed = failed.len().min(ENOUGH - 2);
    let spread = |trials: Vec<(&'a Trial, u64)>, count: usize| {
        let count = count.min(trials.len());
        (1..=count).map(move |n| trials[n * trials.len() / count - 1])
    };
    let key = request_key(request);
    (spread(failed, from_failed).chain(spread(passed, ENOUGH - 1 - from_failed)))
        .filter_map(|(trial, offset)| Some((trial, found.run.transcript(offset).ok()?)))
        .filter(|(_, transcript)| transcript.turns.first().is_some_and(|turn| turn.request != key))
        .collect()
}

/// A trial's first request. The key tells whether the file holds all of it: it lacks a case's own
/// tools, and whatever was redacted.
fn rebuilt<'a>(run: &'a Run, trial: &Trial, transcript: &'a Transcript) -> Option<Request<'a>> {
    let scenario = run.header.scenarios.iter().find(|scenario| scenario.name == trial.scenario)?;
    let variant = scenario.variants.iter().find(|variant| variant.name == trial.variant)?;
    let request = Request {
        messages: &transcript.opening,
        tools: &variant.tools,
        think: variant.think,
        seed: transcript.seed,
        max_tokens: run.header.settings.max_tokens_for(variant.think),
        stream: None,
    };
    (request_key(&request) == transcript.turns.first()?.request).then_some(request)
}

async fn comes_back(
    stored: &Reply,
    request: Request<'_>,
    model: &dyn Respond,
) -> Result<bool, ModelError> {
    // A model that thought unasked had a higher cap.
    let max_tokens = request.max_tokens.max(stored.reply_tokens.unwrap_or(0));
    let now = model.respond(Request { max_tokens, stream: None, ..request }, "").await?;
    let gist = |reply: &Reply| {
        let calls =
            Vec::from_iter(reply.calls.iter().map(|c| (c.name.clone(), c.arguments.clone())));
        let length = if calls.is_empty() { CHARACTERS_COMPARED } else { 0 };
        (calls, String::from_iter(reply.content.chars().take(length)), reply.prompt_tokens)
    };
    Ok(gist(stored) == gist(&now))
}
