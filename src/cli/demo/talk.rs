//! A live talk: step after step, with the recording on offer whenever one fails. Once the speaker
//! takes it, the talk stays on it until they ask for live.

use std::sync::Arc;

use anyhow::anyhow;

use super::Args;
use super::keys::Key;
use super::live::Live;
use super::recording::{self, Recording};
use super::scene::{Heading, Step, Take};
use super::stage::{Halt, Stage};
use crate::cli::status::Status;
use crate::cli::{Exit, Outcome, Stop, output};

/// Await [`Talk::close`] on every path.
pub struct Talk<'a> {
    args: &'a Args,
    status: Arc<Status>,
    fallback: &'a Recording,
    stage: Stage,
    /// `None` after a failure, so that the next try starts afresh.
    live: Option<Live>,
    /// [`Exit::NotMeasured`] once a step has failed for good.
    exit: Exit,
    saved: bool,
}

impl<'a> Talk<'a> {
    pub fn new(args: &'a Args, status: Arc<Status>, fallback: &'a Recording) -> Self {
        let stage = Stage::open(&args.trace);
        Self { args, status, fallback, stage, live: None, exit: Exit::Done, saved: false }
    }

    pub async fn give(&mut self) -> Outcome {
        match self.all_steps().await {
            Err(Halt::Failed(stop)) => Err(stop),
            _ => Ok(self.exit),
        }
    }

    /// Returns whether a recording was saved.
    pub async fn close(mut self) -> bool {
        self.hang_up().await;
        self.saved
    }

    async fn hang_up(&mut self) {
        if let Some(live) = self.live.take() {
            live.demo.close().await;
        }
    }

    async fn all_steps(&mut self) -> Result<(), Halt> {
        let mut takes = Vec::new();
        for &step in self.args.steps() {
            takes.extend(self.step(step).await?);
        }
        if let Some(path) = self.args.record.as_ref().filter(|_| self.exit == Exit::Done) {
            recording::save(path, self.args.steps(), takes).map_err(Stop::from)?;
            self.saved = true;
        }
        self.stage.finish().await
    }

    /// Gives no takes for a step that came from the recording.
    async fn step(&mut self, step: Step) -> Result<Vec<Take>, Halt> {
        let mut before = self.exit;
        loop {
            if self.stage.is_standing_in {
                let built_in = Recording::open(None).map_err(Stop::from)?;
                let recording = if self.fallback.has(step) { self.fallback } else { &built_in };
                match self.stage.play(recording, step).await {
                    Err(Halt::Live) => (self.stage.is_standing_in, before) = (false, self.exit),
                    played => return played.map(|()| Vec::new()),
                }
            }
            self.exit = before;
            let error = match self.attempt(step).await {
                Err(Halt::Failed(Stop { exit: Exit::NotMeasured, error })) => Some(error),
                Err(Halt::Recording) => None,
                done => return done,
            };
            self.exit = Exit::NotMeasured;
            self.hang_up().await;
            self.stage.is_standing_in = match error {
                Some(error) => self.offer(step, error).await? == Key::Recording,
                None => true,
            };
        }
    }

    async fn attempt(&mut self, step: Step) -> Result<Vec<Take>, Halt> {
        let live = match &mut self.live {
            Some(live) => live,
            none => {
                self.stage.pause().await?;
                self.stage.clear()?;
                if self.stage.has_speaker() {
                    output::note("Looking for the models, and starting the server.");
                }
                none.insert(Live::open(self.args, &self.status).await?)
            }
        };
        live.perform(step, &mut self.stage).await
    }

    async fn offer(&mut self, step: Step, error: anyhow::Error) -> Result<Key, Halt> {
        if self.stage.has_speaker() {
            let heading = Heading {
                step,
                title: "this step failed".into(),
                model: String::new(),
                stored: false,
            };
            return self.stage.offer(heading, format!("{error:#}")).await;
        }
        let file = self.args.fallback.iter().filter(|_| self.fallback.has(step));
        let file: Vec<_> = file.map(|path| path.to_string_lossy()).collect();
        let name = step.to_string();
        let words = ["callgauge", "demo", &name, "--replay"];
        let command = shlex::try_join(words.into_iter().chain(file.iter().map(AsRef::as_ref)));
        let command = command.map_err(Stop::from)?;
        let error = anyhow!("`{step}` failed: {error:#}\nTo play its recording:\n  {command}");
        Err(Stop::not_measured(error).into())
    }
}
