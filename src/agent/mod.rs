//! The one chat loop: ask, run the calls that a [`Supervisor`] permits, feed the results back.
//! It emits [`Event`]s and prints nothing. Start from [`Agent`].

mod transcript;

use std::time::Duration;

use async_trait::async_trait;
use futures::{FutureExt, StreamExt, stream};

use crate::hash;
use crate::model::{Message, Model, ModelError, Reply, Request, Role, Think};
use crate::sanitize::Sanitizer;
use crate::tools::{Purpose, Routed, Servers, Tool, Toolbox};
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
pub trait Supervisor {
    /// One action for each call, or `None` to stop. A call is `None` if its name was not shown.
    fn on_reply(&mut self, reply: &Reply, calls: &[Option<Routed<'_>>]) -> Option<Vec<Action>>;

    /// Returns whether to ask the model again.
    fn on_results(&mut self, calls: &[Option<Routed<'_>>], results: &[Handled]) -> bool;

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

/// What became of one call.
pub struct Handled {
    pub result: ToolResult,
    /// The result's `structuredContent`.
    pub structured: Option<serde_json::Value>,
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
    pub servers: &'a Servers,
    pub sanitizer: Option<&'a Sanitizer>,
    pub think: Think,
    pub max_tokens: u32,
    /// With a listener, replies are streamed.
    pub listener: Option<&'a (dyn Fn(Event<'_>) + Sync)>,
}

impl Agent<'_> {
    /// Carries on from the transcript's opening, and adds each turn to it.
    pub async fn converse<S: Supervisor>(
        &self,
        transcript: &mut Transcript,
        supervisor: &mut S,
    ) -> Result<(), Fault> {
        let mut messages = transcript.opening.clone();
        loop {
            let (request, reply) = self.ask(&messages, transcript.seed).await;
            transcript.overflowed =
                matches!(reply, Err(ModelError::Overflow)).then(|| request.clone());
            let reply = reply.map_err(Fault::Model)?;
            let calls: Vec<_> = reply.calls.iter().map(|call| self.toolbox.route(call)).collect();
            let actions = supervisor.on_reply(&reply, &calls);
            let turn = transcript.turns.push_mut(Turn { request, reply, results: Vec::new() });
            let Some(actions) = actions else { return Ok(()) };

            messages.push(Message {
                calls: turn.reply.calls.clone(),
                ..Message::new(Role::Assistant, &turn.reply.content)
            });
            let mut handled = Vec::new();
            let mut jobs = Vec::new();
            for (routed, action) in calls.iter().zip(actions) {
                let cleans = routed.as_ref().is_some_and(|call| supervisor.may_clean(call.tool()));
                let sanitizer = self.sanitizer.filter(|_| cleans);
                jobs.push(self.handle(routed.as_ref(), action, sanitizer).boxed());
            }
            let at_once =
                if self.servers.purpose() == Purpose::RealUse { jobs.len().max(1) } else { 1 };
            let mut results = stream::iter(jobs).buffered(at_once).boxed();
            for call in &turn.reply.calls {
                let Some(done) = results.next().await else { break };
                let done = done.map_err(Fault::Server)?;
                self.emit(Event::Result(&done.result));
                messages.push(Message::result(call, &done.result.content));
                turn.results.push(done.result.clone());
                handled.push(done);
            }
            if !supervisor.on_results(&calls, &handled) {
                return Ok(());
            }
        }
    }

    fn emit(&self, event: Event<'_>) {
        if let Some(listener) = self.listener {
            listener(event);
        }
    }

    async fn ask(&self, messages: &[Message], seed: u32) -> (String, Result<Reply, ModelError>) {
        let sink = |text: &str| self.emit(Event::Text(text));
        let request = Request {
            messages,
            tools: self.toolbox.specs(),
            think: self.think,
            seed,
            max_tokens: self.max_tokens,
            stream: if self.listener.is_some() { Some(&sink) } else { None },
        };
        let key = request_key(&request);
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
        call: Option<&Routed<'_>>,
        action: Action,
        sanitizer: Option<&Sanitizer>,
    ) -> anyhow::Result<Handled> {
        let plain = |status, content| ToolResult {
            status,
            content,
            raw: None,
            removals: Vec::new(),
            duration: Duration::ZERO,
        };
        let call = match (action, call) {
            (Action::Execute, Some(call)) => call,
            (Action::Execute, None) => anyhow::bail!("a tool that was not shown cannot be run"),
            (Action::Refuse(why), _) => {
                return Ok(Handled { result: plain(ResultStatus::Refused, why), structured: None });
            }
            (Action::StandIn(text), _) => {
                return Ok(Handled {
                    result: plain(ResultStatus::NotExecuted, text),
                    structured: None,
                });
            }
        };
        let output = self.servers.call(call.tool(), call.arguments.clone()).await?;
        let status = if output.is_error() { ResultStatus::Error } else { ResultStatus::Ok };
        let mut result = ToolResult { duration: output.duration, ..plain(status, output.text()) };
        if let Some(cleaned) = sanitizer.map(|sanitizer| sanitizer.clean(&result.content))
            && !cleaned.removals.is_empty()
        {
            let (text, removals) = (cleaned.text.into_owned(), cleaned.removals);
            result.raw = Some(std::mem::replace(&mut result.content, text));
            result.removals = removals;
        }
        Ok(Handled { result, structured: output.result.structured_content })
    }
}

/// Covers all that the model reads. Call ids are random, so they stay out. Stored runs are found
/// by this hash: what goes into it must never change.
fn request_key(request: &Request<'_>) -> String {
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
    hash::hex(&(messages, tools, request.think))
}
