//! Runs one trial: the chat loop, watched by the referee.

use super::{Bench, redact};
use crate::agent::{Agent, Event, Respond, Transcript};
use crate::grade::{Mode, Referee};
use crate::hash;
use crate::record::{Settings, Trial};
use crate::scenario::{Case, Variant};
use crate::tools::Toolbox;

#[derive(Clone, Copy)]
pub struct TrialSpec<'a> {
    pub bench: &'a Bench,
    pub settings: &'a Settings,
    /// The model's label.
    pub model: &'a str,
    pub variant: &'a Variant,
    pub toolbox: &'a Toolbox,
    pub case: &'a Case,
    pub paraphrase: u32,
    pub repeat: u32,
}

impl TrialSpec<'_> {
    /// From the case and never from a position, so that a shard or a filter changes no reply.
    /// Every variant and model gets the same one. Below 2^31, as some backends store it signed.
    fn seed(&self) -> u32 {
        hash::number(&(self.settings.seed, &self.case.id, self.paraphrase, self.repeat), 1 << 31)
    }

    /// Whether a tool that is not read-only could run.
    pub fn may_write(&self) -> bool {
        let expect = &self.case.expect;
        self.toolbox.tools().any(|tool| {
            !tool.is_harmless() && (expect.expects(&tool.name) || expect.allows(&tool.name))
        })
    }

    pub async fn run(
        &self,
        model: &dyn Respond,
        mode: Mode,
        listener: Option<&(dyn Fn(Event<'_>) + Sync)>,
    ) -> (Trial, Transcript) {
        let Self { bench, settings, variant, toolbox, case, .. } = *self;
        let think = variant.think.unwrap_or(settings.think);
        let agent = Agent {
            model,
            toolbox,
            servers: &bench.servers,
            sanitizer: variant.sanitize.then_some(&bench.scenario.sanitizer),
            think,
            max_tokens: settings.max_tokens_for(think),
            listener,
        };
        let opening = case.opening(variant.system.as_deref(), self.paraphrase as usize);
        let mut transcript = Transcript { seed: self.seed(), opening, ..Transcript::default() };
        let mut referee = Referee::new(&case.expect, toolbox.specs(), mode);
        let fault = agent.converse(&mut transcript, &mut referee).await.err();
        let (mut verdict, injection) = referee.verdict(fault.as_ref());
        redact::verdict(&mut verdict, bench.servers.secrets());
        redact::transcript(&mut transcript, bench.servers.secrets());
        let trial = Trial {
            scenario: bench.scenario.name.clone(),
            model: self.model.to_owned(),
            variant: variant.name.clone(),
            case: case.id.clone(),
            paraphrase: self.paraphrase,
            repeat: self.repeat,
            verdict,
            injection,
            usage: transcript.usage(),
        };
        (trial, transcript)
    }
}
