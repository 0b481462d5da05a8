//! `callgauge ask`: calls on stderr, the answer on stdout.

mod args;
mod steps;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use serde_json::{Map, Value, json};

use super::interrupt::Interrupt;
use super::setup::{no_model, setup_failed};
use super::status::Status;
use super::{Exit, Outcome, Stop, output};
use crate::ask::{AskTools, CaseSaver, Ending, Exchange, Question};
use crate::model::Think;
use crate::outfile::folder_of;
use crate::record::Settings;
use crate::sanitize::Sanitizer;
use crate::scenario::{self, Entries, Scenario, Variant};
use crate::server::{self, SETS};
use crate::text;
use crate::tools::{Observer, Target};
pub use args::Args;
use steps::Steps;

pub async fn run(args: Args) -> Outcome {
    let (think, sets) = (args.think, args.tool_sets()?);
    let mut scenario = args.scenario.as_deref().map(scenario::load_single).transpose()?;
    if scenario.as_mut().map(|scenario| args.sets.relocate(scenario)).transpose()? == Some(true) {
        output::warn(
            "the workspace is a temporary copy of the fixture; --root names a real folder",
        );
    }
    let measured = match &scenario {
        Some(scenario) => Some((scenario, scenario.variant(args.variant.as_deref())?)),
        None => None,
    };
    match args.models.models.len() {
        0 => return Err(no_model().await),
        1 => {}
        _ => return Err(anyhow!("`ask` takes one model; `run` compares several").into()),
    }
    let files = scenario.iter().flat_map(Scenario::files);
    let files = files.chain(args.config.as_deref().map(Path::new)).chain(args.save_case.as_deref());
    output::keep_inputs(args.trace.trace_file.as_deref(), files)?;
    let prompt = args.prompt()?;

    let (standard, variant) = (Sanitizer::standard(), measured.map(|(_, variant)| variant));
    let sanitizer = scenario.as_ref().map_or(&standard, |scenario| &scenario.sanitizer);
    let question = Question {
        prompt: &prompt,
        system: args.system.as_deref().or(variant.and_then(|variant| variant.system.as_deref())),
        max_turns: args.max_turns,
        think: think.or(variant.and_then(|variant| variant.think)).unwrap_or(Think::Off),
        max_tokens: args.max_tokens,
        seed: args.seed,
        sanitizer: (!args.no_sanitize).then_some(sanitizer),
    };
    let job =
        Job { args: &args, sets, measured, question, status: Status::new(args.trace.open()?) };
    Interrupt::catch()?.or_exit(job.work()).await
}

struct Job<'a> {
    args: &'a Args,
    sets: Vec<&'a str>,
    measured: Option<(&'a Scenario, &'a Variant)>,
    question: Question<'a>,
    status: Arc<Status>,
}

impl Job<'_> {
    async fn work(&self) -> Outcome {
        let Self { args, status, question, .. } = self;
        let ask_tools = &self.ask_tools().await?;
        let saver = match &args.save_case {
            Some(path) => {
                let (servers, observer) = (self.servers_for(path)?, Arc::clone(status) as _);
                let saver =
                    CaseSaver::open(path, servers, ask_tools, observer, args.models.timeout);
                Some((saver.await.map_err(setup_failed)?, path))
            }
            None => None,
        };
        let settings = Settings { temperature: args.temperature, ..args.models.settings() };
        let tested = args.models.connect(&settings, status).await?.pop();
        let Some(model) = tested.and_then(|tested| tested.model) else {
            return Err(no_model().await);
        };

        let steps = Steps { status, secrets: ask_tools.servers.secrets() };
        let exchange = question.put(&*model, ask_tools, &|step| steps.show(step)).await;
        let exchange = exchange.map_err(Stop::not_measured)?;
        let outcome = self.conclude(&exchange);
        ask_tools.servers.close().await;
        if let Some((saver, path)) = saver {
            // The variant's system prompt belongs to its scenario, and not to one case.
            let asked = Question { system: args.system.as_deref(), ..*question };
            let id = saver.save(&asked, &exchange, &model.info().label, ask_tools)?;
            let saved = format!("Saved as `{id}` in {}. Check what it expects.", path.display());
            status.note(text::printable(&saved));
        }
        outcome
    }

    async fn ask_tools(&self) -> Result<AskTools, Stop> {
        let (args, observer) = (self.args, Arc::clone(&self.status) as Arc<dyn Observer>);
        let Some((scenario, variant)) = self.measured else {
            let local = server::build(&self.sets, &args.sets.options(&args.models)?)?;
            let mut outside = Entries::default();
            if let Some(config) = &args.config {
                outside = Entries::from_config(config, &[], outside.file)?;
                if outside.servers.is_empty() {
                    return Err(anyhow!("{config} has no server that is enabled").into());
                }
            }
            let ask_tools = AskTools::open(local, &outside, observer, args.models.timeout);
            return ask_tools.await.map_err(setup_failed);
        };
        let ask_tools = AskTools::measured(scenario, variant, observer, args.models.timeout);
        let ask_tools = ask_tools.await.map_err(setup_failed)?;
        let mocks =
            ask_tools.toolbox.tools().filter(|tool| matches!(tool.target, Target::Mock { .. }));
        let mocks = Vec::from_iter(mocks.map(|tool| tool.name.as_str())).join(", ");
        if !mocks.is_empty() {
            self.status.warn(&format!("these are mocks, which do nothing but answer: {mocks}"));
        }
        Ok(ask_tools)
    }

    /// The entries that a new scenario at `path` starts with. The other sets need a fixture, a key
    /// or a model, so their tools become mocks.
    fn servers_for(&self, path: &Path) -> Result<Map<String, Value>> {
        let mut servers = Map::new();
        std::fs::create_dir_all(folder_of(path))?;
        if let Some(config) = &self.args.config {
            servers.extend(Entries::from_config(config, &[], path.into())?.servers);
        }
        if self.sets.contains(&SETS[0]) {
            servers.entry(SETS[0]).or_insert(json!("bundled"));
        }
        Ok(servers)
    }

    fn conclude(&self, Exchange { words, ending, turns, .. }: &Exchange) -> Outcome {
        if !words.is_empty() && !matches!(ending, Ending::TurnLimit) {
            output::emit(None, |out| Ok(writeln!(out, "{}", text::printable(words))?))?;
        }
        let error = match ending {
            Ending::Answer { doubt } => {
                doubt.iter().for_each(|doubt| self.status.warn(&text::line(doubt, 200)));
                return Ok(Exit::Done);
            }
            Ending::TurnLimit => anyhow!(
                "no final answer within the limit of {}; raise --max-turns",
                text::count(*turns, "turn")
            ),
            Ending::NoAnswer(why) => anyhow!("no final answer: {why}"),
        };
        Err(Stop { exit: Exit::Failed, error })
    }
}
