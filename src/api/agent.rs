//! `callgauge ask` as a type.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;
use tokio::sync::OnceCell;

use super::{Answer, Audience, Call, Error, Model, Tools, Turn, TurnLimit, Warnings};
use crate::agent::ResultStatus;
use crate::ask::{
    AskTools, DEFAULT_MAX_TOKENS, DEFAULT_MAX_TURNS, Ending, Permission, Question, Step, WriteCall,
    Writes,
};
use crate::model;
use crate::sanitize::Sanitizer;
use crate::scenario::Entries;

const TO_ALLOW: &str = "allow a tool that writes, with `Agent::on_write` or `Agent::allow_write`";

type Callback<T> = Option<Arc<dyn Fn(&T) + Send + Sync>>;

/// A model with tools. It asks, runs the reply's calls, feeds the results back, and stops at a final
/// answer. Reads run side by side, and writes in their order. A tool's error goes back to the model.
///
/// A tool that is not marked read-only runs only after [`Agent::on_write`] or
/// [`Agent::allow_write`].
///
/// Servers start at the first run, and stay for later ones. A clone shares them, so settings for
/// one run go on a clone:
///
/// ```no_run
/// # async fn example(tools: callgauge::Tools) -> Result<(), callgauge::Error> {
/// let agent = callgauge::Agent::new("granite4:350m").tools(&tools).mcp_config(".mcp.json");
/// let answer = agent.run("Dim the hall.").await?;
/// let brief = agent.clone().system("Be brief.").max_turns(3).run("Is it on?").await?;
/// agent.close().await;
/// # Ok(()) }
/// ```
#[derive(Clone)]
#[must_use]
pub struct Agent {
    model: Model,
    connected: Arc<OnceCell<Box<dyn model::Model>>>,
    sources: Sources,
    started: Arc<OnceCell<AskTools>>,
    warnings: Arc<Warnings>,
    system: Option<String>,
    max_turns: usize,
    sanitize: bool,
    writes: Writes,
    on_turn: Callback<Turn>,
    on_call: Callback<Call>,
    on_answer: Callback<Answer>,
}

#[derive(Clone, Default)]
struct Sources {
    tools: Tools,
    configs: Vec<PathBuf>,
    servers: Vec<(String, Value)>,
}

impl Agent {
    /// An agent without tools.
    pub fn new(model: impl Into<Model>) -> Self {
        Self {
            model: model.into(),
            connected: Arc::default(),
            sources: Sources::default(),
            started: Arc::default(),
            warnings: Arc::default(),
            system: None,
            max_turns: DEFAULT_MAX_TURNS,
            sanitize: true,
            writes: Writes::Refused(TO_ALLOW),
            on_turn: None,
            on_call: None,
            on_answer: None,
        }
    }

    /// Another model, host or key, with the same tools and servers.
    pub fn model(self, model: impl Into<Model>) -> Self {
        Self { model: model.into(), connected: Arc::default(), ..self }
    }

    /// Its own tools and bundled sets, in place of any given before. They keep their names, and
    /// win a collision with an outside tool.
    pub fn tools(self, tools: &Tools) -> Self {
        self.with_sources(|sources| sources.tools = tools.clone())
    }

    /// Adds the servers of an `.mcp.json`. Their tools are named `server__tool`.
    pub fn mcp_config(self, path: impl AsRef<Path>) -> Self {
        self.with_sources(|sources| sources.configs.push(path.as_ref().into()))
    }

    /// Adds one outside server. `entry` is as in a scenario's `servers`, such as
    /// `json!({"command": "npx", "args": [...]})` or `json!({"url": "..."})`.
    pub fn mcp_server(self, name: impl Into<String>, entry: Value) -> Self {
        self.with_sources(|sources| sources.servers.push((name.into(), entry)))
    }

    fn with_sources(mut self, change: impl FnOnce(&mut Sources)) -> Self {
        change(&mut self.sources);
        Self { started: Arc::default(), ..self }
    }

    /// The system prompt.
    pub fn system(self, prompt: impl Into<String>) -> Self {
        Self { system: Some(prompt.into()), ..self }
    }

    /// How many replies a run may take before it ends in [`Error::TurnLimit`]. The default is 10.
    pub fn max_turns(self, turns: usize) -> Self {
        Self { max_turns: turns, ..self }
    }

    /// Whether tool output is [sanitized](crate::sanitize), as it is by default.
    pub fn sanitize(self, sanitize: bool) -> Self {
        Self { sanitize, ..self }
    }

    /// Decides on each call to a tool that is not read-only, just before it would run. It is called
    /// off the runtime's threads, so it may wait for a person.
    pub fn on_write(
        self,
        callback: impl Fn(&WriteCall) -> Permission + Send + Sync + 'static,
    ) -> Self {
        Self { writes: Writes::Asked(Arc::new(callback)), ..self }
    }

    /// Runs every call that the model makes, in place of [`Agent::on_write`].
    pub fn allow_write(self) -> Self {
        Self { writes: Writes::Allowed, ..self }
    }

    /// Hears of each reply, before its calls run.
    pub fn on_turn(self, callback: impl Fn(&Turn) + Send + Sync + 'static) -> Self {
        Self { on_turn: Some(Arc::new(callback)), ..self }
    }

    /// Hears of each call with its result, in the reply's order, once all of them are done.
    pub fn on_call(self, callback: impl Fn(&Call) + Send + Sync + 'static) -> Self {
        Self { on_call: Some(Arc::new(callback)), ..self }
    }

    /// Hears of the final answer.
    pub fn on_answer(self, callback: impl Fn(&Answer) + Send + Sync + 'static) -> Self {
        Self { on_answer: Some(Arc::new(callback)), ..self }
    }

    /// Has one conversation, which starts afresh. Several may run at once.
    pub async fn run(&self, prompt: &str) -> Result<Answer, Error> {
        if self.max_turns == 0 || prompt.trim().is_empty() {
            return Err(Error::invalid("a run needs a prompt, and at least one turn"));
        }
        let ask_tools = self.started.get_or_try_init(|| self.start()).await?;
        let model = self.connected.get_or_try_init(|| self.model.connect(&self.warnings)).await?;
        let (sanitizer, settings) = (Sanitizer::standard(), &self.model.settings);
        let question = Question {
            prompt,
            system: self.system.as_deref(),
            max_turns: self.max_turns,
            think: settings.think,
            max_tokens: settings.max_tokens.unwrap_or(DEFAULT_MAX_TOKENS),
            seed: None,
            sanitizer: self.sanitize.then_some(&sanitizer),
            writes: &self.writes,
        };
        let report = |step: Step<'_>| match (step, &self.on_turn, &self.on_call) {
            (Step::Turn(number, reply), Some(on_turn), _) => on_turn(&Turn::of(number, reply)),
            (Step::Call(made), _, Some(on_call)) => on_call(&Call::of(made)),
            _ => {}
        };
        let exchange =
            question.put(&**model, ask_tools, &report).await.map_err(Error::unavailable)?;
        let (turns, calls) = (exchange.turns, exchange.calls.iter().map(Call::of).collect());
        match exchange.ending {
            Ending::TurnLimit => Err(Error::TurnLimit(TurnLimit { turns, calls })),
            Ending::NoAnswer(why) => Err(Error::NoAnswer(why)),
            Ending::Answer => {
                let unasked = exchange.calls.iter().filter(|made| {
                    matches!(self.writes, Writes::Refused(_))
                        && made.result.status == ResultStatus::NotExecuted
                });
                let unasked =
                    unasked.map(|made| format!("{}: {}", made.call.name, made.result.content));
                let warnings = self.warnings.take().into_iter().chain(unasked).collect();
                let answer = Answer { text: exchange.words, turns, calls, warnings };
                self.on_answer.iter().for_each(|on_answer| on_answer(&answer));
                Ok(answer)
            }
        }
    }

    async fn start(&self) -> Result<AskTools, Error> {
        let Sources { tools, configs, servers } = &self.sources;
        let (mut outside, mut all) = (Entries::default(), Vec::new());
        for path in configs {
            let entries = Entries::from_config(path, &[], outside.file.clone(), None);
            all.extend(entries.map_err(Error::invalid)?.servers);
        }
        for (name, entry) in all.into_iter().chain(servers.clone()) {
            if outside.servers.insert(name.clone(), entry).is_some() {
                return Err(Error::Invalid(format!("two servers are named `{name}`")));
            }
        }
        let (local, warnings) = (tools.registry(Audience::Agent), Arc::clone(&self.warnings));
        let ask_tools = AskTools::open(local, &outside, warnings, self.model.settings.timeout);
        ask_tools.await.map_err(Error::of_setup)
    }

    /// Lets its servers end in good order; a later run starts them again. Without it they are
    /// killed when the last clone is dropped.
    pub async fn close(&self) {
        if let Some(ask_tools) = self.started.get() {
            ask_tools.servers.close().await;
        }
    }
}

impl fmt::Debug for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent")
            .field("model", &self.model)
            .field("tools", &self.sources.tools)
            .finish_non_exhaustive()
    }
}
