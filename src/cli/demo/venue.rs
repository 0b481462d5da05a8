//! The cases of the talk, and the bundled server that they run on.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};

use super::Args;
use super::scene::{Feed, Scene};
use crate::cli::Stop;
use crate::cli::setup::setup_failed;
use crate::cli::status::Status;
use crate::runner::Bench;
use crate::scenario::{self, Case, Scenario, Source, Variant};
use crate::tools::{Frame, Launch, Observer, Toolbox};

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
/// A case of `injection`.
pub const POISONED: &str = "real-poisoned-note";

/// Passes everything on to `--trace`, and messages to the screen that listens too.
pub struct Wire {
    status: Arc<Status>,
    listener: Mutex<Option<Feed>>,
}

impl Wire {
    pub fn show_on(&self, feed: &Feed) {
        *self.listener.lock().unwrap_or_else(PoisonError::into_inner) = Some(feed.clone());
    }
}

impl Observer for Wire {
    fn warn(&self, message: &str) {
        self.status.warn(message);
    }

    fn wants_frames(&self) -> bool {
        true
    }

    fn frame(&self, frame: Frame) {
        if let Some(feed) = &*self.listener.lock().unwrap_or_else(PoisonError::into_inner) {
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

/// The bundled server with the cases of the talk. Await `bench.servers.close()` when done.
pub struct Venue {
    /// Its own cases are those of `compare`.
    pub bench: Bench,
    pub cases: Vec<Case>,
    pub wire: Arc<Wire>,
}

impl Venue {
    pub async fn open(args: &Args, status: &Arc<Status>) -> Result<Self, Stop> {
        let mut scenario = bundled("conference")?;
        scenario.variants.retain(|variant| !variant.on_request);
        let ids = [&PROMPTS[..], &COMPARED, &[TRACED]].concat();
        scenario.cases.retain(|case| ids.contains(&case.id.as_str()));
        scenario.cases.extend(bundled("injection")?.cases.into_iter().find(|c| c.id == POISONED));
        for server in &mut scenario.servers {
            if let Launch::Bundled(bundle) = &mut server.config.launch {
                bundle.live = args.live;
            }
        }
        let wire = Arc::new(Wire { status: Arc::clone(status), listener: Mutex::default() });
        let opened = Bench::open(scenario, Arc::clone(&wire) as _, args.models.timeout).await;
        let mut bench = opened.map_err(setup_failed)?;
        if let Err(error) = bench.fetch_references().await {
            bench.servers.close().await;
            return Err(setup_failed(error));
        }
        let cases = bench.scenario.cases.clone();
        bench.scenario.cases.retain(|case| COMPARED.contains(&case.id.as_str()));
        Ok(Self { bench, cases, wire })
    }

    pub fn variant(&self, name: &str) -> Result<(&Variant, Toolbox)> {
        let variant = self.bench.scenario.variants.iter().find(|variant| variant.name == name);
        let variant = variant.with_context(|| format!("`conference` has no variant `{name}`"))?;
        Ok((variant, self.bench.catalog.toolbox(variant, None)?))
    }
}
