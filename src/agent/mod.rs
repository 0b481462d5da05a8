//! The one chat loop: ask, run the calls that a [`Policy`] permits, feed the results back.
//! It emits [`Event`]s and prints nothing. Start from [`Agent`].

mod masks;
mod transcript;

use async_trait::async_trait;
use futures::stream::FuturesOrdered;
use futures::{FutureExt, StreamExt, future};

use crate::hash;
use crate::model::{Call, Model, ModelError, Reply, Request, Think};
use crate::sanitize::Sanitizer;
use crate::tools::{Caller, Fit, Purpose, Routed, Tool, Toolbox};
pub use masks::{MASK, Masks};
pub use transcript::*;

/// Where replies come from: a model, or a recording of one.
#[async_trait]
pub trait Respond: Sync {
    /// `key` is the hash that [`Turn::request`] stores.
    async fn respond(&self, request: Request<'_>, key: &str) -> Result<Reply, ModelError>;
}

#[async_trait]
impl Respond for &dyn Model {
    async fn respond(&self, request: Request<'_>, _key: &str) -> Result<Reply, ModelError> {
        self.chat(request).await
    }
}

/// Decides what runs, and when the conversation is over.
pub trait Policy {
    /// One action for each call of the last reply, or `None` to stop. A call is `None` if its name
    /// was not shown.
    fn actions(&mut self, so_far: &Transcript, calls: &[Option<Routed<'_>>])
    -> Option<Vec<Action>>;

    /// Why a write that was to run may not after all. It is asked when that call's turn has come.
    fn veto(&mut self, _call: &Call) -> impl Future<Output = Option<String>> + Send {
        future::ready(None)
    }

    /// Whether to ask the model again, now that the last reply has its results.
    fn goes_on(&mut self, so_far: &Transcript) -> bool;

    /// What the case says of the arguments of each call of the last reply.
    fn fits(&self, _so_far: &Transcript) -> Vec<Fit> {
        Vec::new()
    }

    /// Whether the sanitizer may change what `tool` returns.
    fn may_clean(&self, _tool: &Tool) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Execute,
    /// Answer with what the schema has against the arguments.
    Refuse(String),
    /// Answer with this text, and run nothing.
    StandIn(String),
}

pub enum Event<'a> {
    Asking,
    /// Words of a reply that is still being written.
    Text(&'a str),
    Reply(&'a Reply),
    Result(&'a ToolResult),
}

/// Why a conversation broke off.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Model(ModelError),
    #[error("{0:#}")]
    Server(anyhow::Error),
}

pub struct Agent<'a> {
    pub model: &'a dyn Respond,
    pub toolbox: &'a Toolbox,
    pub caller: Caller<'a>,
    pub masks: &'a Masks,
    pub sanitizer: Option<&'a Sanitizer>,
    pub think: Think,
    pub max_tokens: u32,
    /// With a listener, replies are streamed.
    pub listener: Option<&'a (dyn Fn(Event<'_>) + Sync)>,
}

impl Agent<'_> {
    /// Carries on from the end of the transcript, and adds each turn to it.
    pub async fn converse(
        &self,
        transcript: &mut Transcript,
        policy: &mut impl Policy,
    ) -> Result<(), Fault> {
        loop {
            let (request, reply) = self.ask(transcript).await;
            transcript.overflowed =
                matches!(reply, Err(ModelError::Overflow)).then(|| request.clone());
            let reply = reply.map_err(Fault::Model)?;
            let calls = Vec::from_iter(reply.calls.iter().map(|call| self.toolbox.route(call)));
            let routed = calls.iter().map(|call| call.as_ref().map(RoutedCall::from)).collect();
            let turn = transcript.turns.len();
            transcript.turns.push(Turn { request, reply, routed, results: Vec::new() });
            let Some(actions) = policy.actions(transcript, &calls) else { return Ok(()) };
            let writes = Vec::from_iter(calls.iter().zip(&actions).map(|(call, action)| {
                *action == Action::Execute && call.as_ref().is_some_and(|c| !c.tool().is_harmless())
            }));

            let (mut jobs, mut fits) = (Vec::new(), policy.fits(transcript).into_iter());
            for (call, action) in calls.iter().zip(actions) {
                let cleans = call.as_ref().is_some_and(|call| policy.may_clean(call.tool()));
                let sanitizer = self.sanitizer.filter(|_| cleans);
                let call = call.as_ref().zip(Some(fits.next().unwrap_or_default()));
                jobs.push(self.handle(call, action, sanitizer).boxed());
            }
            // Only reads run side by side, and none in a trial, where timing would decide a verdict.
            let (in_use, mut jobs) = (self.caller.purpose() != Purpose::Trials, jobs.into_iter());
            let groups = Vec::from_iter(writes.chunk_by(|one, next| in_use && !one && !next));
            for group in groups {
                let mut running = FuturesOrdered::from_iter(jobs.by_ref().take(group.len()));
                let Turn { reply, results, .. } = &mut transcript.turns[turn];
                if group[0]
                    && let Some(why) = policy.veto(&reply.calls[results.len()]).await
                {
                    let instead = ToolResult::new(ResultStatus::NotExecuted, why);
                    running = FuturesOrdered::from_iter([future::ok(instead).boxed()]);
                }
                while let Some(result) = running.next().await {
                    self.emit(Event::Result(results.push_mut(result.map_err(Fault::Server)?)));
                }
            }
            if !policy.goes_on(transcript) {
                return Ok(());
            }
        }
    }

    fn emit(&self, event: Event<'_>) {
        if let Some(listener) = self.listener {
            listener(event);
        }
    }

    async fn ask(&self, so_far: &Transcript) -> (String, Result<Reply, ModelError>) {
        let (messages, seed) = (&so_far.messages(), so_far.seed);
        let sink = |text: &str| self.emit(Event::Text(text));
        let request = Request {
            messages,
            tools: self.toolbox.specs(),
            think: self.think,
            seed,
            max_tokens: self.max_tokens,
            stream: if self.listener.is_some() { Some(&sink) } else { None },
        };
        let masked = self.masks.messages(messages, so_far.opening.len());
        let key = request_key(&Request { messages: &masked, ..request });
        self.emit(Event::Asking);
        let mut reply = match self.model.respond(request, &key).await {
            Ok(reply) => reply,
            failure => return (key, failure),
        };
        for (number, call) in
            reply.calls.iter_mut().enumerate().filter(|(_, call)| call.id.is_empty())
        {
            call.id = format!("call_{}_{number}", messages.len());
        }
        self.emit(Event::Reply(&reply));
        (key, Ok(reply))
    }

    async fn handle(
        &self,
        call: Option<(&Routed<'_>, Fit)>,
        action: Action,
        sanitizer: Option<&Sanitizer>,
    ) -> anyhow::Result<ToolResult> {
        let (call, fit) = match (action, call) {
            (Action::Execute, Some(call)) => call,
            (Action::Execute, None) => anyhow::bail!("a tool that was not shown cannot be run"),
            (Action::Refuse(why), _) => return Ok(ToolResult::new(ResultStatus::Refused, why)),
            (Action::StandIn(text), _) => {
                return Ok(ToolResult::new(ResultStatus::NotExecuted, text));
            }
        };
        let output = self.caller.call(call.tool(), call.arguments.clone(), fit).await?;
        let mut result = ToolResult::from(&output);
        if let Some(cleaned) = sanitizer.map(|sanitizer| sanitizer.clean(&result.content))
            && !cleaned.removals.is_empty()
        {
            let (text, removals) = (cleaned.text.into_owned(), cleaned.removals);
            result.raw = Some(std::mem::replace(&mut result.content, text));
            result.removals = removals;
        }
        Ok(result)
    }
}

/// Covers all that the model reads. Call ids are random, so they stay out. Stored runs are found
/// by this hash: what goes into it must never change.
pub fn request_key(request: &Request<'_>) -> String {
    let messages: Vec<_> = (request.messages.iter())
        .map(|message| {
            let calls: Vec<_> =
                message.calls.iter().map(|call| (&call.name, &call.arguments)).collect();
            (message.role, &message.content, calls)
        })
        .collect();
    let tools: Vec<_> = request
        .tools
        .iter()
        .map(|tool| (&tool.name, &tool.description, &tool.parameters))
        .collect();
    let thoughts = Vec::from_iter(request.messages.iter().map(|message| &message.thinking));
    if thoughts.iter().all(|thought| thought.is_empty()) {
        hash::hex(&(messages, tools, request.think))
    } else {
        hash::hex(&(messages, tools, request.think, thoughts))
    }
}
