//! A scenario with its servers running, for one trial or one tool call at a time.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value};

use super::{Error, LoadedModel, Transcript, Trial, Warnings};
use crate::grade::{ExpectedCall, SolutionCall};
use crate::runner::{self, TrialSpec, Until};
use crate::tools::{Effect, Fit, Fixture, Target, Tool};

/// What [`Scenario::open`](crate::Scenario::open) gives. It times the model and the tools alone:
/// starting a server and undoing a write happen between the timings. Dropping it ends its servers.
pub struct OpenScenario {
    pub(super) inner: runner::OpenScenario,
    pub(super) warnings: Arc<Warnings>,
}

/// One wording of a case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prompt {
    /// The case's id.
    pub case: String,
    /// 0 is the case's own prompt.
    pub paraphrase: u32,
}

/// A call that a case expects of a server, or that a solution makes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ToolCall {
    /// The name that expectations use.
    pub tool: String,
    /// In the server's own names.
    pub arguments: Map<String, Value>,
    fixture: Fixture,
    /// The calls of a solution that lead up to it, and are not timed.
    before: Vec<SolutionCall>,
}

impl OpenScenario {
    /// The names of the selected variants.
    pub fn variants(&self) -> Vec<String> {
        self.inner.scenario.variants.iter().map(|variant| variant.name.clone()).collect()
    }

    /// Every wording of the selected cases, in the order of a run.
    pub fn prompts(&self) -> Vec<Prompt> {
        let wordings = self.inner.scenario.cases.iter().flat_map(|case| {
            let numbers = 0..case.prompts().len() as u32;
            numbers.map(|paraphrase| Prompt { case: case.id.clone(), paraphrase })
        });
        wordings.collect()
    }

    /// Runs and grades one trial, as `callgauge run` does, and undoes its writes.
    pub async fn trial(
        &mut self,
        model: &LoadedModel,
        variant: &str,
        prompt: &Prompt,
    ) -> Result<(Trial, Transcript), Error> {
        let (open, paraphrase) = (&self.inner, prompt.paraphrase);
        let variant = open.scenario.variant(Some(variant)).map_err(Error::invalid)?;
        let mut cases = open.scenario.cases.iter();
        let case = cases
            .find(|case| case.id == prompt.case && (paraphrase as usize) < case.prompts().len());
        let case = case.ok_or(Error::invalid("the prompt is not of this scenario"))?;
        let toolbox = &open.catalog.toolbox(variant, Some(case)).map_err(Error::invalid)?;
        let (settings, label) = (&model.settings, &model.inner.info.label);
        let spec = TrialSpec {
            open,
            settings,
            model: label,
            variant,
            toolbox,
            case,
            paraphrase,
            repeat: 0,
        };
        let (trial, transcript) = spec.run(&model.inner, Until::Verdict, None).await;
        open.servers.reset().await.map_err(Error::unavailable)?;
        Ok((Trial::of(trial, None), Transcript::of(&transcript)))
    }

    /// Each call of a solution, and a call for each one that the cases expect,
    /// with the arguments of its reference or the values
    /// that it names. A read that leaves a required text open gets a word of its prompt. Mocks are
    /// left out, and so are writes that nothing undoes.
    pub fn tool_calls(&self) -> Result<Vec<ToolCall>, Error> {
        let runner::OpenScenario { scenario, catalog, .. } = &self.inner;
        let mut calls = Vec::new();
        for case in &scenario.cases {
            let toolbox =
                catalog.toolbox(&scenario.variants[0], Some(case)).map_err(Error::invalid)?;
            let fixture = scenario.fixture_of(Some(case));
            let is_served = |call: &&SolutionCall| {
                toolbox.tools().all(|it| it.name != call.tool || it.server().is_some())
            };
            let solution = Vec::from_iter(case.solution().filter(is_served).cloned());
            for (at, SolutionCall { tool, args: arguments }) in solution.iter().cloned().enumerate()
            {
                calls.push(ToolCall {
                    tool,
                    arguments,
                    fixture: fixture.clone(),
                    before: solution[..at].to_vec(),
                });
            }
            for expected in case.expected_calls() {
                let tool = toolbox.tools().find(|tool| tool.name == expected.tool);
                let arguments = tool.and_then(|tool| arguments(expected, tool, &case.prompts()[0]));
                calls.extend(arguments.map(|arguments| ToolCall {
                    tool: expected.tool.clone(),
                    arguments,
                    fixture: fixture.clone(),
                    before: Vec::new(),
                }));
            }
        }
        Ok(calls)
    }

    /// Times one of [`Self::tool_calls`], and undoes it if it writes. A call that the tool refuses
    /// is an error.
    pub async fn call(&mut self, call: &ToolCall) -> Result<Duration, Error> {
        let runner::OpenScenario { servers, catalog, .. } = &self.inner;
        let tool = |name: &str| {
            let tool =
                catalog.served().find(|tool| tool.name == name && tool.effect() != Effect::Lasting);
            tool.ok_or(Error::invalid("the call is not of this scenario"))
        };
        servers.use_fixture(&call.fixture).await;
        let caller = servers.caller();
        for earlier in &call.before {
            // A failure shows in the call that is timed.
            let _ = caller.call(tool(&earlier.tool)?, earlier.args.clone(), Fit::Open).await;
        }
        let output = caller.call(tool(&call.tool)?, call.arguments.clone(), Fit::Open).await;
        servers.reset().await.map_err(Error::unavailable)?;
        match output.map_err(Error::unavailable)? {
            output if output.is_error() => {
                Err(Error::invalid(servers.secrets().redacted(output.text())))
            }
            output => Ok(output.duration),
        }
    }

    /// What the command would have warned of since this was last asked.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.take()
    }

    /// Lets its servers end in good order.
    pub async fn close(self) {
        self.inner.close().await;
    }
}

fn arguments(expected: &ExpectedCall, tool: &Tool, prompt: &str) -> Option<Map<String, Value>> {
    let reads = match tool.target {
        Target::Server { effect: Effect::Reads, .. } => true,
        Target::Server { effect: Effect::Undone, .. } => false,
        _ => return None,
    };
    if let Some(same) = &expected.same_rows {
        return same.references.first().cloned();
    }
    let mut words = Vec::from_iter(
        prompt.split(|c: char| !c.is_alphanumeric()).filter(|word| reads && !word.is_empty()),
    );
    words.sort_by_key(|word| std::cmp::Reverse(word.len()));
    let required =
        tool.schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let mut arguments = Map::new();
    for (name, matcher) in &expected.args {
        let values = matcher.examples().into_iter().chain(words.iter().map(|&word| word.into()));
        match values.into_iter().find(|value| matcher.accepts(Some(value))) {
            Some(value) => _ = arguments.insert(name.clone(), value),
            None if matcher.accepts(None) => {}
            None => return None,
        }
    }
    for name in required {
        if !arguments.contains_key(name) {
            arguments.insert(name.to_owned(), (*words.first()?).into());
        }
    }
    Some(arguments)
}
