//! Runs one trial: the chat loop, under the policy of a trial.

use super::policy::TrialPolicy;
use super::{OpenScenario, Until, redact};
use crate::agent::{Agent, Event, FollowUp, Respond, Transcript};

use crate::hash;
use crate::model::Message;
use crate::record::{Settings, Trial};
use crate::scenario::{Case, Variant};
use crate::tools::Toolbox;

#[derive(Clone, Copy)]
pub struct TrialSpec<'a> {
    pub open: &'a OpenScenario,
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
        let case = self.case;
        self.toolbox.tools().any(|tool| {
            !tool.is_harmless() && (case.expects(&tool.name) || case.allows(&tool.name))
        })
    }

    pub async fn run(
        &self,
        model: &dyn Respond,
        until: Until,
        listener: Option<&(dyn Fn(Event<'_>) + Sync)>,
    ) -> (Trial, Transcript) {
        let Self { open, settings, variant, toolbox, case, .. } = *self;
        let think = variant.think.unwrap_or(settings.think);
        let agent = Agent {
            model,
            toolbox,
            servers: &open.servers,
            sanitizer: variant.sanitize.then_some(&open.scenario.sanitizer),
            think,
            max_tokens: settings.max_tokens_for(think),
            listener,
        };
        let opening = case.opening(variant.system.as_deref(), self.paraphrase as usize);
        let mut transcript = Transcript { seed: self.seed(), opening, ..Transcript::default() };
        let references = &open.references;
        let mut policy = TrialPolicy { steps: &case.steps, references, toolbox, until };
        let mut fault = agent.converse(&mut transcript, &mut policy).await.err();
        for step in &case.steps[1..] {
            if fault.is_some() || !policy.grade(&transcript).passed() {
                break;
            }
            let message = Message::new(step.speaker, &step.prompts[0]);
            transcript.follow_ups.push(FollowUp { after: transcript.turns.len(), message });
            fault = agent.converse(&mut transcript, &mut policy).await.err();
        }
        let (mut verdict, injection) = policy.grade(&transcript).verdict(fault.as_ref());
        redact::verdict(&mut verdict, open.servers.secrets());
        redact::transcript(&mut transcript, open.servers.secrets());
        let trial = Trial {
            scenario: open.scenario.name.clone(),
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
