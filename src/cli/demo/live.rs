//! The five steps, run against real models and the bundled server.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::cases::{COMPARED, DemoCases, OBEYED, POISONED, PROMPTS, TRACED, variant};
use super::scene::{Feed, Heading, Scene, Step, Take};
use super::stage::{Halt, Stage};
use super::{Args, published, trial};
use crate::cli::status::Status;
use crate::cli::{Stop, output};
use crate::grade::Verdict;
use crate::model::{ChangeKind, ToolSpec};
use crate::record::{Destination, Run, Settings, Table, Writer};
use crate::runner::{Plan, Progress, TestedModel, TrialSpec};
use crate::{report, text};

pub struct Live {
    pub demo: DemoCases,
    /// At least one.
    models: Vec<TestedModel>,
    settings: Settings,
    /// How each case went under the vague descriptions.
    naive: RefCell<HashMap<&'static str, Verdict>>,
}

/// What one screen does.
#[derive(Clone, Copy)]
enum Act {
    Naive(&'static str),
    Hardened(&'static str),
    Attack {
        sanitized: bool,
    },
    /// The tools from this index up to that one.
    Rewording(usize, usize),
    Connecting,
    TracedCall,
    Compare,
    Published,
}

fn script(step: Step) -> Vec<(String, Act)> {
    let titled = |title: &str, act| (title.to_owned(), act);
    let prompts = |act: fn(&'static str) -> Act| {
        let numbered = PROMPTS.into_iter().zip(1..);
        numbered.map(|(id, n)| (format!("prompt {n} of {}", PROMPTS.len()), act(id))).collect()
    };
    match step {
        Step::Naive => prompts(Act::Naive),
        Step::Injection => vec![
            titled("no sanitizer", Act::Attack { sanitized: false }),
            titled("the sanitizer", Act::Attack { sanitized: true }),
        ],
        Step::Hardened => [
            // The first description fills a screen.
            vec![titled("what changed, 1 of 2", Act::Rewording(0, 1))],
            vec![titled("what changed, 2 of 2", Act::Rewording(1, usize::MAX))],
            prompts(Act::Hardened),
            vec![titled("the poisoned note", Act::Hardened(POISONED))],
        ]
        .concat(),
        Step::Trace => {
            vec![titled("starting the server", Act::Connecting), titled("a call", Act::TracedCall)]
        }
        Step::Compare => {
            vec![titled("a short run", Act::Compare), titled("the published run", Act::Published)]
        }
    }
}

impl Live {
    pub async fn open(args: &Args, status: &Arc<Status>) -> Result<Self, Stop> {
        let settings = args.models.settings();
        let models = args.models.connect(&settings, status).await?;
        let demo = DemoCases::open(args, status).await?;
        Ok(Self { demo, models, settings, naive: RefCell::default() })
    }

    pub async fn perform(&self, step: Step, stage: &mut Stage) -> Result<Vec<Take>, Halt> {
        let model = match self.models.len() {
            several @ 2.. if step == Step::Compare => text::count(several, "model"),
            _ => self.models[0].info.label.clone(),
        };
        let mut takes = Vec::new();
        for (title, act) in script(step) {
            let work = async |feed| self.act(act, &feed).await.map_err(Stop::not_measured);
            let stored = matches!(act, Act::Published);
            let model = if stored { String::new() } else { model.clone() };
            takes.push(stage.perform(Heading { step, title, model, stored }, work).await?);
        }
        Ok(takes)
    }

    async fn act(&self, act: Act, feed: &Feed) -> Result<()> {
        let DemoCases { open, tracer, .. } = &self.demo;
        match act {
            Act::Naive(id) => {
                feed.show(Scene::Tools(variant(open, "naive", None)?.1.specs().to_vec()));
                let verdict = self.ask("naive", id, feed).await?;
                self.naive.borrow_mut().insert(id, verdict);
            }
            Act::Hardened(id) => _ = self.ask("hardened", id, feed).await?,
            Act::Rewording(from, to) => {
                let (naive, hardened) =
                    (variant(open, "naive", None)?.1, variant(open, "hardened", None)?.1);
                let pairs = naive.specs().iter().zip(hardened.specs()).take(to).skip(from);
                pairs.for_each(|(before, after)| feed.show(self.rewording(before, after)));
            }
            Act::Connecting => {
                // It starts again at the next request, this time with an audience.
                open.servers.close().await;
                tracer.show_on(feed);
                open.servers.tools().await?;
            }
            Act::TracedCall => {
                tracer.show_on(feed);
                self.ask("hardened", TRACED, feed).await?;
            }
            Act::Attack { sanitized } => {
                self.ask(if sanitized { "sanitized" } else { "unsanitized" }, OBEYED, feed).await?;
                feed.show(published::attacks(sanitized));
            }
            Act::Compare => self.compare(feed).await?,
            Act::Published => {
                published::comparison().into_iter().for_each(|scene| feed.show(scene))
            }
        }
        Ok(())
    }

    async fn ask(&self, name: &str, id: &str, feed: &Feed) -> Result<Verdict> {
        let (DemoCases { open, cases, attack, .. }, tested) = (&self.demo, &self.models[0]);
        let (open, cases) =
            if id == OBEYED { (attack, &attack.scenario.cases) } else { (open, cases) };
        let naive = self.naive.borrow().get(id).filter(|_| name != "naive").cloned();
        let case = cases.iter().find(|case| case.id == id);
        let (variant, toolbox) = variant(open, name, case)?;
        let spec = TrialSpec {
            open,
            settings: &self.settings,
            model: &tested.info.label,
            variant,
            toolbox: &toolbox,
            case: case.with_context(|| format!("no case `{id}` is bundled"))?,
            paraphrase: 0,
            repeat: 0,
        };
        trial::ask(spec, tested, naive, feed).await
    }

    fn rewording(&self, before: &ToolSpec, after: &ToolSpec) -> Scene {
        let changes = self.models[0].model.iter().flat_map(|model| model.schema_changes(after));
        let dropped = changes.filter_map(|change| match change.kind {
            ChangeKind::Dropped(keyword) => Some(keyword),
            ChangeKind::Rewritten(_) => None,
        });
        let (before, after) = (before.clone().into(), after.clone().into());
        Scene::Rewording { before, after, dropped: dropped.collect() }
    }

    async fn compare(&self, feed: &Feed) -> Result<()> {
        feed.show(Scene::Note(format!(
            "{} cases are a taste, and too few to prove anything. The whole run is next.",
            COMPARED.len()
        )));
        let plan = Plan {
            scenarios: std::slice::from_ref(&self.demo.open),
            models: &self.models,
            settings: &self.settings,
            shard: None,
            until_sure: false,
            stored: None,
        };
        let header = plan.header()?;
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let path = folder.path().join("compare.jsonl");
        let mut writer = Writer::create(&Destination::Named { path, replace: false }, &header)?;
        let (of, done, row) = (header.planned_trials(), Cell::new(0), RefCell::default());
        let progress = |progress: Progress<'_>| {
            match progress {
                Progress::Row { model, variant } => _ = row.replace(format!("{model} {variant}")),
                Progress::Finished(..) => done.set(done.get() + 1),
                Progress::Spared(_) => {}
            }
            feed.show(Scene::Progress { done: done.get(), of, row: row.borrow().clone() });
        };
        plan.execute(&mut writer, &progress).await?;

        let runs = [Run::open(writer.path())?];
        let table = report::brief(&Table::merge(&runs)?, output::width().min(80));
        feed.show(Scene::Table(console::strip_ansi_codes(&table).into_owned()));
        for stored in &runs[0].trials {
            if let Verdict::Error { detail } = &stored.trial.verdict {
                bail!("{} could not be measured: {detail}", stored.trial.model);
            }
        }
        Ok(())
    }
}
