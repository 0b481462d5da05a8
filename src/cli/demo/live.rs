//! The five steps, run against real models and the bundled server.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::cases::{COMPARED, DemoCases, POISONED, PROMPTS, TRACED};
use super::scene::{Feed, Heading, Scene, Step, Take};
use super::stage::{Halt, Stage};
use super::{Args, trial};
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
    /// The tools from this index up to that one.
    Rewording(usize, usize),
    Connecting,
    TracedCall,
    Compare,
}

fn script(step: Step) -> Vec<(String, Act)> {
    let titled = |title: &str, act| (title.to_owned(), act);
    let prompts = |act: fn(&'static str) -> Act| {
        let numbered = PROMPTS.into_iter().zip(1..);
        numbered.map(|(id, n)| (format!("prompt {n} of {}", PROMPTS.len()), act(id))).collect()
    };
    match step {
        Step::Naive => prompts(Act::Naive),
        Step::Injection => vec![titled("no sanitizer", Act::Naive(POISONED))],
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
        Step::Compare => vec![titled("a short run", Act::Compare)],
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
            takes.push(stage.perform(Heading { step, title, model: model.clone() }, work).await?);
        }
        Ok(takes)
    }

    async fn act(&self, act: Act, feed: &Feed) -> Result<()> {
        let DemoCases { open, tracer, .. } = &self.demo;
        match act {
            Act::Naive(id) => {
                if id != POISONED {
                    feed.show(Scene::Tools(self.demo.variant("naive")?.1.specs().to_vec()));
                }
                let verdict = self.ask("naive", id, feed).await?;
                self.naive.borrow_mut().insert(id, verdict);
            }
            Act::Hardened(id) => _ = self.ask("hardened", id, feed).await?,
            Act::Rewording(from, to) => {
                let (naive, hardened) =
                    (self.demo.variant("naive")?.1, self.demo.variant("hardened")?.1);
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
            Act::Compare => self.compare(feed).await?,
        }
        Ok(())
    }

    async fn ask(&self, variant: &str, id: &str, feed: &Feed) -> Result<Verdict> {
        let (DemoCases { open, cases, .. }, tested) = (&self.demo, &self.models[0]);
        let naive = self.naive.borrow().get(id).filter(|_| variant != "naive").cloned();
        let (variant, toolbox) = self.demo.variant(variant)?;
        let case = cases.iter().find(|case| case.id == id);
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
            "{} cases are a taste. For figures to act on: callgauge run conference -m MODEL",
            COMPARED.len()
        )));
        let plan = Plan {
            scenarios: std::slice::from_ref(&self.demo.open),
            models: &self.models,
            settings: &self.settings,
            shard: None,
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
