//! `callgauge ask`: calls on stderr, the answer on stdout.

mod args;
mod confirm;
mod prompt;
mod steps;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use serde_json::{Map, Value, json};

use super::interrupt::Interrupt;
use super::setup::{no_model, setup_failed};
use super::status::Status;
use super::{Exit, Outcome, Stop, output};
use crate::ask::{self, AskTools, CaseSaver, Ending, Exchange, Question};
use crate::model::Think;
use crate::outfile::folder_of;
use crate::record::Settings;
use crate::sanitize::Sanitizer;
use crate::scenario::{self, Entries, Scenario, Variant};
use crate::server::{self, SETS};
use crate::text;
use crate::tools::{Observer, Target};
pub use args::Args;
use prompt::Prompt;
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
    let prompt = Prompt::read(args.prompt.as_deref(), args.wait.is_some())?;
    let writes = confirm::writes(args.sets.allow_write);

    let (standard, variant) = (Sanitizer::standard(), measured.map(|(_, variant)| variant));
    let sanitizer = scenario.as_ref().map_or(&standard, |scenario| &scenario.sanitizer);
    let question = Question {
        prompt: &prompt.text,
        system: args.system.as_deref(),
        max_turns: args.max_turns,
        think: think.or(variant.and_then(|variant| variant.think)).unwrap_or(Think::Off),
        max_tokens: args.max_tokens,
        seed: args.seed,
        sanitizer: (!args.no_sanitize).then_some(sanitizer),
        writes: &writes,
    };
    let status = Status::new(args.trace.open()?);
    let job = Job { args: &args, sets, measured, prompt: &prompt, question, status };
    Interrupt::catch()?.or_exit(job.work()).await
}

struct Job<'a> {
    args: &'a Args,
    sets: Vec<&'a str>,
    measured: Option<(&'a Scenario, &'a Variant)>,
    prompt: &'a Prompt,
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
        let mut exchange = exchange.map_err(Stop::not_measured)?;
        if let Ending::NoAnswer(why) = &mut exchange.ending {
            *why = steps.secrets.redacted(&**why);
        }
        self.prompt.check_was_whole()?;
        let outcome = conclude(&exchange);
        ask_tools.servers.close().await;
        if let Some((saver, path)) = saver {
            if let Some(why) = ask::why_unfit(&exchange) {
                status.note(format_args!("The case was not saved: {why}."));
                return outcome.map(|_| Exit::Failed);
            }
            let id = saver.save(question, &exchange, &model.info().label, ask_tools)?;
            let saved = format!("Saved as `{id}` in {}. Check what it expects.", path.display());
            status.note(text::printable(&saved));
        }
        outcome
    }

    async fn ask_tools(&self) -> Result<AskTools, Stop> {
        let (args, observer) = (self.args, Arc::clone(&self.status) as Arc<dyn Observer>);
        let Some((scenario, variant)) = self.measured else {
            let mut options = args.sets.options(&args.models)?;
            options.allow_write &= self.sets.contains(&"workspace");
            let local = server::build(&self.sets, &options)?;
            let mut outside = Entries::default();
            if let Some(config) = &args.config {
                outside = Entries::from_config(config, &[], outside.file, None)?;
                if outside.servers.is_empty() {
                    return Err(anyhow!("{config} has no server that is enabled").into());
                }
            }
            let ask_tools = AskTools::open(local, &outside, observer, args.models.timeout);
            let ask_tools = ask_tools.await.map_err(setup_failed)?;
            for (name, value) in &options.shell_env {
                ask_tools.servers.secrets().add_named(name, &value.to_string_lossy());
            }
            return Ok(ask_tools);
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
            servers.extend(Entries::from_config(config, &[], path.into(), None)?.servers);
        }
        if self.sets.contains(&SETS[0]) {
            servers.entry(SETS[0]).or_insert(json!("bundled"));
        }
        Ok(servers)
    }
}

fn conclude(Exchange { words, ending, turns, .. }: &Exchange) -> Outcome {
    if !words.is_empty() {
        output::emit(None, |out| Ok(writeln!(out, "{}", text::printable(words))?))?;
    }
    let error = match ending {
        Ending::Answer => return Ok(Exit::Done),
        Ending::TurnLimit => anyhow!(
            "no final answer within the limit of {}; raise --max-turns",
            text::count(*turns, "turn")
        ),
        Ending::NoAnswer(why) => anyhow!("no final answer: {why}"),
    };
    Err(Stop { exit: Exit::Failed, error })
}
