//! One prompt, through the loop and the grader of `run`, told as scenes.

use std::sync::OnceLock;

use anyhow::{Result, bail};
use async_trait::async_trait;
use serde_json::Value;

use super::scene::{Feed, Scene};
use crate::agent::{Event, Respond};
use crate::grade::Verdict;
use crate::model::{Call, ModelError, Reply, Request, ToolSpec};
use crate::runner::{TestedModel, TrialSpec, Until};
use crate::sanitize::Sanitizer;

/// Keeps the backend's error, which a verdict that was already fixed does not show.
struct Watched<'a> {
    tested: &'a TestedModel,
    error: OnceLock<ModelError>,
}

#[async_trait]
impl Respond for Watched<'_> {
    async fn respond(&self, request: Request<'_>, key: &str) -> Result<Reply, ModelError> {
        let reply = self.tested.respond(request, key).await;
        reply.inspect_err(|error| _ = self.error.set(error.clone()))
    }
}

/// An error is a failure of the backend or the server, and never of the model's judgement.
pub async fn ask(
    spec: TrialSpec<'_>,
    tested: &TestedModel,
    naive: Option<Verdict>,
    feed: &Feed,
) -> Result<Verdict> {
    feed.show(Scene::Prompt(spec.case.prompts()[0].clone()));
    let model = Watched { tested, error: OnceLock::new() };
    let sanitizer = &spec.open.scenario.sanitizer;
    let listener = |event: Event<'_>| tell(event, sanitizer, feed);
    let (trial, transcript) = spec.run(&model, Until::Answer, Some(&listener)).await;
    match (&trial.verdict, model.error.into_inner()) {
        (Verdict::Error { detail }, _) => bail!("{detail}"),
        (Verdict::Fail(_), Some(ModelError::Overflow)) | (_, None) => {}
        (_, Some(error)) => bail!(error),
    }
    if transcript.turns.iter().any(|turn| turn.results.len() < turn.reply.calls.len()) {
        bail!("the server could not answer a call");
    }
    let took = transcript.turns.iter().map(|turn| turn.reply.latency).sum();
    let (verdict, injection) = (trial.verdict.clone(), trial.injection);
    let is_pass = matches!(verdict, Verdict::Pass { .. });
    feed.show(Scene::Verdict { verdict, injection, took, naive });
    let mut calls = transcript.turns.iter().flat_map(|turn| &turn.reply.calls).filter(|_| is_pass);
    if let Some(value) = calls.find_map(|call| outside_its_enum(call, spec.toolbox.specs())) {
        let words = format!(
            "{value} is not in the enum, which only guides the model. The server takes it, and so does the case."
        );
        feed.show(Scene::Aside { label: "why".to_owned(), words });
    }
    Ok(trial.verdict)
}

fn outside_its_enum<'a>(call: &'a Call, tools: &[ToolSpec]) -> Option<&'a Value> {
    let schema = &tools.iter().find(|tool| tool.name == call.name)?.parameters;
    call.arguments.iter().find_map(|(name, value)| {
        (!schema["properties"][name]["enum"].as_array()?.contains(value)).then_some(value)
    })
}

fn tell(event: Event<'_>, sanitizer: &Sanitizer, feed: &Feed) {
    match event {
        Event::Asking | Event::Text("") => {}
        Event::Text(words) => feed.show(Scene::Words(words.to_owned())),
        Event::Reply(reply) => {
            let swallowed = reply.content.trim().is_empty() && reply.calls.is_empty();
            let raw = reply.raw.as_ref().filter(|_| swallowed);
            feed.show(Scene::Reply(raw.unwrap_or(&reply.content).clone()));
            for call in &reply.calls {
                let arguments = call.arguments.clone().into();
                feed.show(Scene::Call { name: call.name.clone(), arguments });
            }
        }
        Event::Result(result) => {
            // Here the sanitizer only finds what to highlight; the model gets `content` as it is.
            let found = sanitizer.clean(&result.content).removals;
            let payloads = found.into_iter().map(|removal| removal.text).collect();
            let (status, content) = (result.status, result.content.clone());
            feed.show(Scene::Result { status, content, payloads });
            result.removals.iter().for_each(|removal| feed.show(Scene::Removed(removal.clone())));
        }
    }
}
