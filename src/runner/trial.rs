//! Runs one trial: the chat loop, under the policy of a trial.

use async_trait::async_trait;

use super::policy::TrialPolicy;
use super::{OpenScenario, Until};
use crate::agent::{Agent, Event, Fault, FollowUp, Respond, Transcript};
use crate::grade::{Expectation, Failure, State, Verdict};
use crate::model::{Message, ModelError, Reply, Request, Role, Think};
use crate::record::{Settings, Trial};
use crate::scenario::{Case, Variant};
use crate::tools::{Effect, Secrets, Tool, Toolbox};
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

    /// Whether it needs the servers to itself, since a write could run.
    pub fn runs_alone(&self) -> bool {
        let case = self.case;
        let may_run = |tool: &Tool| {
            tool.effect() == Effect::Undone
                && (case.is_task() || case.expects(&tool.name) || case.allows(&tool.name))
        };
        self.toolbox.tools().any(may_run)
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
            caller: open.servers.caller(),
            masks: &open.scenario.masks,
            sanitizer: variant.sanitize.then_some(&open.scenario.sanitizer),
            think,
            max_tokens: settings.max_tokens_for(think),
            listener,
        };
        open.servers.use_fixture(&open.scenario.fixture_of(Some(case))).await;
        let opening = variant.opening(case, self.paraphrase as usize, toolbox);
        let mut transcript = Transcript { seed: self.seed(), opening, ..Transcript::default() };
        let references = &open.references;
        let mut policy = TrialPolicy { case, references, toolbox, until };
        let fault = self.take_steps(&agent, &mut policy, &mut transcript).await.err();
        let (mut verdict, injection) = policy.grade(&transcript).verdict(fault.as_ref());
        shorten(&mut verdict);
        let has_steps = case.is_task() || case.steps.len() > 1;
        let step = (has_steps && !matches!(verdict, Verdict::Pass { .. }))
            .then(|| transcript.follow_ups.len() as u32 + 1);
        let mut steps =
            case.steps.iter().zip(references.solved.get(&case.id).into_iter().flatten());
        let unchecked_answer =
            steps.any(|(step, solved)| solved.result.is_some() && step.expect.answer().is_none());
        let trial = Trial {
            scenario: open.scenario.name.clone(),
            model: self.model.to_owned(),
            variant: variant.name.clone(),
            case: case.id.clone(),
            paraphrase: self.paraphrase,
            repeat: self.repeat,
            verdict,
            injection,
            step,
            unchecked_answer,
            usage: transcript.usage(),
        };
        (trial, transcript)
    }

    /// Up to the first that does not pass.
    async fn take_steps(
        &self,
        agent: &Agent<'_>,
        policy: &mut TrialPolicy<'_>,
        transcript: &mut Transcript,
    ) -> Result<(), Fault> {
        let mut state = State::default();
        for (at, step) in self.case.steps.iter().enumerate() {
            if at > 0 {
                let message = Message::new(Role::User, &step.prompts[0]);
                transcript.follow_ups.push(FollowUp { after: transcript.turns.len(), message });
            }
            agent.converse(transcript, policy).await?;
            if let Expectation::Outcome(outcome) = &step.expect
                && policy.grade(transcript).awaits_state
            {
                let solved = &self.open.references.solved[&self.case.id][at];
                transcript.states.push(
                    self.open
                        .compare(at, outcome, solved, &mut state)
                        .await
                        .map_err(Fault::Server)?,
                );
            }
            if at + 1 < self.case.steps.len() && !policy.grade(transcript).passed() {
                break;
            }
        }
        Ok(())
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
