//! Runs one trial: the chat loop, under the policy of a trial.

use async_trait::async_trait;

use super::policy::TrialPolicy;
use super::{OpenScenario, Until};
use crate::agent::{Agent, Event, FollowUp, Respond, Transcript};
use crate::grade::{Failure, Verdict};
use crate::model::{Message, ModelError, Reply, Request, Think};
use crate::record::{Settings, Trial};
use crate::scenario::{Case, Variant};
use crate::tools::{Effect, Secrets, Toolbox};
use crate::{hash, text};

/// A detail can quote a whole answer, which the transcript has anyway.
const DETAIL_COLUMNS: usize = 300;
const ERROR_COLUMNS: usize = 2000;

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
            tool.effect() == Effect::Undone && (case.expects(&tool.name) || case.allows(&tool.name))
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
            model: &RoomToThink { model, max_tokens: settings.max_tokens_for(Think::On) },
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
        shorten(&mut verdict);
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

/// Gives a model that thinks unasked the cap of one that was asked to.
struct RoomToThink<'a> {
    model: &'a dyn Respond,
    max_tokens: u32,
}

#[async_trait]
impl Respond for RoomToThink<'_> {
    async fn respond(&self, request: Request<'_>, key: &str) -> Result<Reply, ModelError> {
        let reply = self.model.respond(request, key).await?;
        let had_room = request.max_tokens >= self.max_tokens
            || reply.reply_tokens.is_some_and(|tokens| tokens >= self.max_tokens);
        if reply.cut_off && !reply.thinking.is_empty() && !had_room {
            return self
                .model
                .respond(Request { max_tokens: self.max_tokens, ..request }, key)
                .await;
        }
        Ok(reply)
    }
}

fn shorten(verdict: &mut Verdict) {
    let (detail, columns) = match verdict {
        Verdict::Pass { .. } => return,
        Verdict::Fail(Failure { detail, .. }) => (detail, DETAIL_COLUMNS),
        Verdict::Error { detail } => (detail, ERROR_COLUMNS),
    };
    // Before the cut, which could leave a part of a secret that nothing knows again.
    *detail = text::line(&Secrets::of_process().redacted(&*detail), columns);
}
