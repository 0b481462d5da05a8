//! Proves each task's solution before any model is asked, and keeps what it came to. Start from
//! [`prove`].

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;
use tokio::time::{Instant, sleep_until};

use super::{Database, OpenScenario, SetupError};
use crate::agent::ToolResult;
use crate::grade::{Expectation, Items, Outcome, Readings, SolutionCall, Solved, State};
use crate::model::Call;
use crate::scenario::{Case, Place};
use crate::text;
use crate::tools::fixture::PROJECT;
use crate::tools::{Caller, Fit, Target, Tool, Toolbox};

/// Between the two replays of a solution, so that a time in seconds shows as unstable.
const APART: Duration = Duration::from_millis(1010);
/// What no search should find.
const NONSENSE: &str = "qzxjvkwqzxjv";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FlawKind {
    SolutionFails,
    UnobservedWrite,
    EmptyResult,
    UnstableState,
}

impl fmt::Display for FlawKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Why a task could not be graded.
pub struct Flaw {
    pub kind: FlawKind,
    pub case: String,
    pub place: Place,
    pub message: String,
}

type Observed = (State, Readings);

/// Why a replay ended early.
enum Stop {
    Flaw(FlawKind, usize, String),
    Setup(SetupError),
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Self {
        Self::Setup(SetupError::Server(error))
    }
}

/// What the steps of each sound task came to, and the flaws of the others.
pub async fn prove(
    open: &OpenScenario,
    tasks: &[&Case],
) -> Result<(HashMap<String, Vec<Solved>>, Vec<Flaw>), SetupError> {
    let (mut solved, mut flaws, mut shared) = (HashMap::new(), Vec::new(), HashSet::new());
    let mut queue = std::collections::VecDeque::from_iter(tasks.iter().map(|&case| (case, None)));
    while let Some((case, first)) = queue.pop_front() {
        if let Some((_, ended)) = &first {
            sleep_until(*ended + APART).await;
        }
        let replayed = replay(
            open,
            case,
            first.as_ref().map(|(steps, _): &(Vec<Solved>, Instant)| &steps[..]),
        )
        .await;
        open.servers.reset().await.map_err(SetupError::Server)?;
        match (replayed, first) {
            (Ok(mut steps), None) => {
                steps.iter_mut().for_each(|step| step.state.share(&mut shared));
                queue.push_back((case, Some((steps, Instant::now()))));
            }
            (Ok(_), Some((steps, _))) => _ = solved.insert(case.id.clone(), steps),
            (Err(Stop::Setup(error)), _) => return Err(error),
            (Err(Stop::Flaw(kind, step, why)), _) => {
                let of_step = if case.steps.len() > 1 {
                    format!(", step {}", step + 1)
                } else {
                    String::new()
                };
                let message =
                    open.servers.secrets().redacted(format!("`{}`{of_step}: {why}", case.id));
                let place = case.step_place(step).key("solution");
                flaws.push(Flaw {
                    kind,
                    case: case.id.clone(),
                    place,
                    message: text::line(&message, 400),
                });
            }
        }
    }
    flaws.sort_by_cached_key(|flaw| tasks.iter().position(|case| case.id == flaw.case));
    Ok((solved, flaws))
}

/// With `first`, what an earlier replay came to, it is held against that.
async fn replay(
    open: &OpenScenario,
    case: &Case,
    first: Option<&[Solved]>,
) -> Result<Vec<Solved>, Stop> {
    open.servers.use_fixture(&open.scenario.fixture_of(Some(case))).await;
    let toolbox =
        &open.catalog.unchanged(case).map_err(|e| Stop::Setup(SetupError::Scenario(e)))?;
    let replay = Replay { open, toolbox, caller: open.servers.caller() };
    let unreadable = |error| {
        Stop::Setup(SetupError::Scenario(
            open.scenario.place.key("observe").key_error(format_args!("{error:#}")),
        ))
    };
    let observe = async || {
        let readings = open.observe().await?;
        anyhow::Ok((State::of(&readings, &open.references.masks), readings))
    };
    open.servers.be_ready().await?;
    let mut before = observe().await.map_err(unreadable)?;
    let mut steps = Vec::new();
    for (at, step) in case.steps.iter().enumerate() {
        let Expectation::Outcome(outcome) = &step.expect else {
            steps.push(Solved::default());
            continue;
        };
        let flaw = |(kind, why)| Stop::Flaw(kind, at, why);
        let last =
            replay.make_calls(outcome).await.map_err(|why| flaw((FlawKind::SolutionFails, why)))?;
        let after = observe().await.map_err(|error| {
            flaw((FlawKind::SolutionFails, format!("after the solution, {error:#}")))
        })?;
        let changes = after.0 != before.0;
        if changes && !open.servers.were_written().await {
            open.servers.suspect_write().await?;
        }
        let solved = Solved { state: after.0.clone(), changes, result: last.filter(|_| !changes) };
        match first {
            None => replay.check(outcome, &solved, [&before, &after]).await.map_err(flaw)?,
            Some(first) => replay
                .check_same(outcome, [&first[at], &solved], &after)
                .map_err(|why| flaw((FlawKind::UnstableState, why)))?,
        }
        steps.push(solved);
        before = after;
    }
    Ok(steps)
}

struct Replay<'a> {
    open: &'a OpenScenario,
    toolbox: &'a Toolbox,
    caller: Caller<'a>,
}

impl Replay<'_> {
    fn tool(&self, call: &SolutionCall) -> Option<&Tool> {
        self.toolbox.tools().find(|tool| tool.name == call.tool)
    }

    /// What the last call returned.
    async fn make_calls(&self, outcome: &Outcome) -> Result<Option<Items>, String> {
        let mut last = None;
        for SolutionCall { tool, args } in &outcome.solution {
            let call = Call { id: String::new(), name: tool.clone(), arguments: args.clone() };
            let routed = self.toolbox.route(&call).ok_or(format!("no model is shown `{tool}`"))?;
            if let Some(why) = routed.refusal().filter(|_| outcome.validate) {
                return Err(format!("`{tool}` has {why}"));
            }
            let output = self.caller.call(routed.tool(), routed.arguments.clone(), Fit::Open).await;
            match output.map_err(|error| format!("{error:#}"))? {
                output if output.is_error() => {
                    return Err(format!("`{tool}` fails: {}", output.text()));
                }
                output => {
                    last = Some(Items::of(&ToolResult::from(&output), &self.open.references.masks))
                }
            }
        }
        Ok(last)
    }

    async fn check(
        &self,
        outcome: &Outcome,
        solved: &Solved,
        [before, after]: [&Observed; 2],
    ) -> Result<(), (FlawKind, String)> {
        let difference =
            |(state, readings): &Observed| solved.state.difference(state, readings, &outcome.state);
        if let Some(unmet) = difference(after).first() {
            return Err((
                FlawKind::SolutionFails,
                format!("it does not meet `expect.state`: {unmet}"),
            ));
        }
        let tools = outcome.solution.iter().filter_map(|call| self.tool(call));
        let may_write = |call: &SolutionCall| {
            self.tool(call).filter(|it| !it.is_harmless() && !Database::is_a_select(it, &call.args))
        };
        if let Some(writer) =
            outcome.solution.iter().find_map(may_write).filter(|_| !solved.changes)
        {
            return Err((FlawKind::UnobservedWrite, self.unobserved(writer)));
        }
        if solved.changes && tools.clone().all(Tool::is_harmless) {
            let change = before.0.difference(&after.0, &after.1, &Default::default()).remove(0);
            return Err((
                FlawKind::UnstableState,
                format!("it only reads, and yet the state changes: {change}"),
            ));
        }
        if let Some(probe) =
            outcome.left_open.iter().find(|probe| after.0.differs_in(&before.0, probe))
        {
            let why = format!(
                "an earlier step left `{probe}` to a matcher, and this one changes it; give it one here too"
            );
            return Err((FlawKind::UnstableState, why));
        }
        if solved.result.is_some() && outcome.answer.is_none() && !outcome.left_open.is_empty() {
            let why = "an earlier step left the state to a matcher, so this result may differ; give it an `expect.answer`";
            return Err((FlawKind::UnstableState, why.to_owned()));
        }
        if solved.changes && difference(before).is_empty() {
            let why =
                "doing nothing would pass, since the state before it meets `expect.state` too";
            return Err((FlawKind::UnobservedWrite, why.to_owned()));
        }
        let question = solved.result.as_ref().zip(outcome.solution.last());
        match question.filter(|_| outcome.answer.is_none()) {
            Some((result, call))
                if result.count() == 0 || self.finds_nothing(call, result).await =>
            {
                Err((
                    FlawKind::EmptyResult,
                    format!("`{}` returns only what a wrong call would too", call.tool),
                ))
            }
            _ => Ok(()),
        }
    }

    fn unobserved(&self, writer: &Tool) -> String {
        let (name, server) = (&writer.name, writer.server());
        let marks_none =
            !self.open.catalog.served().any(|it| it.server() == server && it.is_harmless());
        let hint = match &writer.target {
            Target::Server { listed, .. } if marks_none => format!(
                ". Its server marks no tool as read-only: if this one only reads, add `read_only: [{}]`",
                listed.name
            ),
            _ => String::new(),
        };
        format!("`{name}` may write, and no probe under `observe` sees a change{hint}")
    }

    /// A server says "no match" in words of its own, which a search for nonsense shows.
    async fn finds_nothing(&self, call: &SolutionCall, result: &Items) -> bool {
        let Some(tool) = self.tool(call).filter(|it| it.server().is_some() && result.count() == 1)
        else {
            return false;
        };
        let mut args = call.args.clone();
        for name in
            tool.schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
        {
            let is_free = tool.schema["properties"][name].get("enum").is_none();
            let is_a_search = |value: &&mut Value| {
                is_free
                    && value.as_str().is_some_and(|text| !text.starts_with(PROJECT) && text != ".")
            };
            args.get_mut(name)
                .filter(is_a_search)
                .into_iter()
                .for_each(|value| *value = NONSENSE.into());
        }
        if args == call.args {
            return false;
        }
        self.open.servers.probe(tool, args).await.is_ok_and(|output| {
            !output.is_error()
                && Items::of(&ToolResult::from(&output), &self.open.references.masks) == *result
        })
    }

    fn check_same(
        &self,
        outcome: &Outcome,
        [first, second]: [&Solved; 2],
        (state, readings): &Observed,
    ) -> Result<(), String> {
        if let Some(other) = first.state.difference(state, readings, &outcome.state).first() {
            return Err(format!("a second replay leaves another state: {other}"));
        }
        let results =
            first.result.as_ref().zip(second.result.as_ref()).filter(|_| outcome.answer.is_none());
        match results.and_then(|(first, second)| first.missing_from(second)) {
            Some(item) => Err(format!("a second replay returns another result, without `{item}`")),
            None => Ok(()),
        }
    }
}
