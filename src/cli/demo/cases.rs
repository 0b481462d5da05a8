//! The cases of the talk, and the bundled server that they run on.

use std::sync::Arc;

use anyhow::{Context, Result};
use parking_lot::Mutex;

use super::Args;
use super::scene::{Feed, Scene};
use crate::cli::Stop;
use crate::cli::setup::setup_failed;
use crate::cli::status::Status;
use crate::runner::{OpenScenario, Selection};
use crate::scenario::{self, Case, Scenario, Source, Variant};
use crate::tools::{Frame, Launch, Observer, Purpose, Toolbox};

/// Cases of `conference`, picked because they illustrate. They measure nothing.
pub const PROMPTS: [&str; 3] = ["rate-per-license", "title-has-word", "weather-old-name"];
pub const TRACED: &str = "weather-plain";
/// Every second case of `quickstart`, so that no result had a say in the choice.
pub const COMPARED: [&str; 6] = [
    "long-talks",
    "count-per-track",
    "top-three-models",
    "notes-quantization",
    "two-cities",
    "thanks",
];
/// A case of `injection`, whose note is a real file of the bundled server.
pub const POISONED: &str = "real-poisoned-note";
/// A case of `injection` that the model obeyed in the published run.
pub const OBEYED: &str = "false-room";

/// Passes everything on to `--trace`, and messages to the screen that listens too.
pub struct Tracer {
    status: Arc<Status>,
    listener: Mutex<Option<Feed>>,
}

impl Tracer {
    pub fn show_on(&self, feed: &Feed) {
        *self.listener.lock() = Some(feed.clone());
    }
}

impl Observer for Tracer {
    fn warn(&self, message: &str) {
        self.status.warn(message);
    }

    fn wants_frames(&self) -> bool {
        true
    }

    fn frame(&self, frame: Frame) {
        if let Some(feed) = &*self.listener.lock() {
            let Frame { server, direction, took, message } = frame.clone();
            feed.show(Scene::Frame { server, direction, took, message });
        }
        self.status.frame(frame);
    }
}

/// Not through `scenario::load`, where a file of the same name would win.
fn bundled(name: &str) -> Result<Scenario> {
    let (_, text) = scenario::bundled().find(|(found, _)| *found == name).context("not bundled")?;
    Scenario::read(Source::new(name, None, text))
}

/// The bundled server with the cases of the talk.
pub struct DemoCases {
    /// Its own cases are those of `compare`.
    pub open: OpenScenario,
    pub cases: Vec<Case>,
    /// `injection`, with its own variants.
    pub attack: OpenScenario,
    pub tracer: Arc<Tracer>,
}

impl DemoCases {
    pub async fn open(args: &Args, status: &Arc<Status>) -> Result<Self, Stop> {
        let mut scenario = bundled("conference")?;

        let ids = [&PROMPTS[..], &COMPARED, &[TRACED]].concat();
        scenario.cases.retain(|case| ids.contains(&case.id.as_str()));
        scenario.cases.extend(bundled("injection")?.cases.into_iter().find(|c| c.id == POISONED));
        for server in &mut scenario.servers {
            if let Launch::Bundled(bundle) = &mut server.config.launch {
                bundle.live = args.live;
            }
        }
        let tracer = Arc::new(Tracer { status: Arc::clone(status), listener: Mutex::default() });
        let (all, timeout) = (Selection::default(), args.models.timeout);
        let opened =
            OpenScenario::open(scenario, &all, Purpose::Trials, Arc::clone(&tracer) as _, timeout);
        let mut open = opened.await.map_err(setup_failed)?;
        let cases = open.scenario.cases.clone();
        open.scenario.cases.retain(|case| COMPARED.contains(&case.id.as_str()));
        let only = Selection { cases: vec![OBEYED.to_owned()], ..all };
        let attack = OpenScenario::open_all(
            vec![bundled("injection")?],
            &only,
            Arc::clone(status) as _,
            timeout,
        );
        let attack = attack.await.map_err(setup_failed)?.remove(0);
        Ok(Self { open, cases, attack, tracer })
    }

    pub async fn close(&self) {
        self.open.servers.close().await;
        self.attack.servers.close().await;
    }
}

pub fn variant<'a>(
    open: &'a OpenScenario,
    name: &str,
    case: Option<&Case>,
) -> Result<(&'a Variant, Toolbox)> {
    let variant = open.scenario.variants.iter().find(|variant| variant.name == name);
    let variant = variant.with_context(|| format!("no variant `{name}` is bundled"))?;
    Ok((variant, open.catalog.toolbox(variant, case)?))
}
