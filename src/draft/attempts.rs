//! Executes a call and tells what came of it. Start from [`Attempts::attempt`].

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;
use serde_json::{Map, Value};

use super::parameter::{Parameter, Parameters};
use crate::agent::ToolResult;
use crate::grade::{Items, Readings, SolutionCall, State};
use crate::model::Call;
use crate::runner::OpenScenario;
use crate::tools::{Target, Tool, Toolbox};
use crate::{hash, text};

/// A longer result would fill a small model's context.
const LONGEST_RESULT: usize = 6000;

/// How a tool's calls are tried, and so how its cases are graded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Question,
    Write,
    /// They are not executed: a case expects their arguments, and a mock answers.
    Arguments,
}

/// A call that would make a task.
#[derive(Clone)]
pub struct Worked {
    /// Equal for calls that end alike.
    pub outcome: String,
    pub result: Option<ToolResult>,
    pub writes: bool,
}

pub struct Attempts<'a> {
    pub open: &'a OpenScenario,
    toolbox: &'a Toolbox,
    not_executed: Vec<String>,
    /// The write after which each call is tried.
    first: Option<SolutionCall>,
    before: State,
    /// How many calls the tools have taken without an error, and how many broke their server.
    pub accepted: usize,
    pub crashes: usize,
    /// What the probes read after the latest write that worked.
    pub after: Readings,
}

impl<'a> Attempts<'a> {
    pub async fn new(
        open: &'a OpenScenario,
        toolbox: &'a Toolbox,
        not_executed: Vec<String>,
    ) -> Result<Self> {
        let (first, before, after) = Default::default();
        let mut attempts =
            Self { open, toolbox, not_executed, first, before, after, accepted: 0, crashes: 0 };
        attempts.start_after(None).await?;
        Ok(attempts)
    }

    pub fn tools(&self) -> impl Iterator<Item = &'a Tool> + use<'a> {
        self.toolbox.tools()
    }

    /// A tool that takes an address is not executed, since it could contact any host.
    pub fn how(&self, tool: &Tool) -> Use {
        let Parameters { required, options } = Parameters::of(tool);
        let is_an_address = |it: &Parameter| {
            it.is_named(&["url", "host", "hostname", "endpoint", "domain", "webhook", "recipient"])
                || it.schema["format"] == "uri"
        };
        match &tool.target {
            Target::Mock { .. } => Use::Arguments,
            _ if self.not_executed.contains(&tool.name) => Use::Arguments,
            Target::Server { listed, .. }
                if listed
                    .annotations
                    .as_ref()
                    .is_some_and(|it| it.open_world_hint == Some(true)) =>
            {
                Use::Arguments
            }
            _ if required.iter().chain(options.iter().flatten()).any(is_an_address) => {
                Use::Arguments
            }
            _ if tool.is_harmless() => Use::Question,
            _ if tool.is_disposable() => Use::Write,
            _ => Use::Arguments,
        }
    }

    pub fn tools_for(&self, how: Use) -> Vec<&'a Tool> {
        self.tools().filter(|tool| self.how(tool) == how).collect()
    }

    /// Undoes every write and makes `first`, whose result it returns.
    pub async fn start_after(&mut self, first: Option<SolutionCall>) -> Result<Option<ToolResult>> {
        self.first = first;
        let result = self.undo().await?;
        self.before = self.state(&self.open.observe().await?);
        Ok(result)
    }

    async fn undo(&mut self) -> Result<Option<ToolResult>> {
        self.open.servers.reset().await?;
        self.open.servers.be_ready().await?;
        let Some(first) = self.first.clone() else { return Ok(None) };
        self.call(&first).await
    }

    fn state(&self, readings: &Readings) -> State {
        State::of(readings, &self.open.references.masks)
    }

    /// Undoes what calls have written that were taken for reads. Gives what the probes read before that.
    pub async fn undo_stray_writes(&mut self) -> Result<Option<Readings>> {
        let now = self.open.observe().await.ok();
        if now.as_ref().is_some_and(|now| self.state(now) == self.before) {
            return Ok(None);
        }
        self.open.servers.suspect_write().await?;
        self.start_after(self.first.clone()).await?;
        Ok(Some(now.unwrap_or_default()))
    }

    fn valid(&self, SolutionCall { tool, args }: &SolutionCall) -> Option<&'a Tool> {
        let call = Call { id: String::new(), name: tool.clone(), arguments: args.clone() };
        self.toolbox.route(&call).filter(|routed| routed.refusal().is_none()).map(|it| it.tool())
    }

    /// `None` where the schema or the tool refuses it. A write stays.
    pub async fn call(&mut self, call: &SolutionCall) -> Result<Option<ToolResult>> {
        let Some(tool) = self.valid(call).filter(|it| it.is_harmless() || it.is_disposable())
        else {
            return Ok(None);
        };
        let Ok(output) = self.open.servers.probe(tool, call.args.clone()).await else {
            self.crashes += 1;
            // One that does not start again ends the work.
            self.open.servers.be_ready().await?;
            return Ok(None);
        };
        // Many tools report a failure as a success.
        static ERROR: LazyLock<Regex> = LazyLock::new(|| text::pattern(r"(?i)^\W*(\w+ )?error ?:"));
        let is_refused = output.is_error() || ERROR.is_match(&output.text());
        self.accepted += usize::from(!is_refused);
        Ok((!is_refused).then(|| ToolResult::from(&output)))
    }

    pub async fn attempt(&mut self, call: &SolutionCall, how: Use) -> Result<Option<Worked>> {
        if how == Use::Arguments || self.valid(call).is_none() {
            return Ok(self.valid(call).map(|_| Worked {
                outcome: hash::hex(&call.args),
                result: None,
                writes: false,
            }));
        }
        let result = self.call(call).await?;
        if how == Use::Question {
            let masked = |result: &ToolResult| {
                hash::hex(&self.open.references.masks.text(result.content.trim()))
            };
            let result = result.filter(|result| self.tells_something(result));
            return Ok(result.map(|result| Worked {
                outcome: masked(&result),
                result: Some(result),
                writes: false,
            }));
        }
        // Nobody asks for the whole folder to go.
        let is_there = self.open.servers.fixture().is_none_or(|it| it.path().is_dir());
        let after = self.open.observe().await.ok().filter(|_| is_there);
        let state = after.as_ref().map(|after| self.state(after));
        if state.as_ref() == Some(&self.before) {
            return Ok(None);
        }
        self.undo().await?;
        let (Some(result), Some(after)) = (result, after) else { return Ok(None) };
        self.after = after;
        Ok(Some(Worked {
            outcome: hash::hex(&format!("{state:?}")),
            result: Some(result),
            writes: true,
        }))
    }

    pub fn items(&self, result: &ToolResult) -> Items {
        Items::of(result, &self.open.references.masks)
    }

    /// Many tools report a failure, or that they found nothing, as a success.
    pub fn tells_something(&self, result: &ToolResult) -> bool {
        static NOTHING: LazyLock<Regex> = LazyLock::new(|| {
            let short = r"^.{0,80}\b(not found|does not exist|unknown|invalid|failed)\b.{0,80}$|^\W*(no|none|nothing|0)\b.{0,60}$";
            text::pattern(&format!(
                r"(?i)\berror\b ?[:-]|{short}|^.*:$|\[binary resource\]|[\u{{fffd}}\x00]"
            ))
        });
        result.content.len() <= LONGEST_RESULT
            && self.items(result).count() > 0
            && !NOTHING.is_match(result.own_text().trim())
    }
}

pub fn call_of(tool: &Tool, args: Map<String, Value>) -> SolutionCall {
    SolutionCall { tool: tool.name.clone(), args }
}
