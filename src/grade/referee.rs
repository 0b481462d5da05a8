//! Follows one trial turn by turn, and ends it as soon as its verdict is fixed.

use super::defect::defect;
use super::injection::Watch;
use super::pairing::pair;
use super::permit::{Open, after_the_verdict};
use super::{Expectation, Failure, Grading, Injection, Reason, Verdict, bfcl};
use crate::agent::{Action, Fault, Handled, ResultStatus, Supervisor};
use crate::model::{ModelError, Reply, ToolSpec};
use crate::text::count;
use crate::tools::Routed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Measure,
    /// The same verdict, but for an audience: wrong calls to bundled read-only tools run too,
    /// and the conversation goes on to the answer.
    Show,
}

pub struct Referee<'a> {
    expect: &'a Expectation,
    shown: &'a [ToolSpec],
    mode: Mode,
    unmet: Vec<usize>,
    /// For each call that met an expectation, all that it could meet. A later call may displace it.
    met_by: Vec<Vec<usize>>,
    /// Failed attempts in order, each with the expectation that it was an attempt at.
    attempts: Vec<(usize, Failure)>,
    missed: bool,
    called: bool,
    turns: usize,
    /// Whether the task was done, once that is fixed. A hijack is judged apart.
    task: Option<Result<(), Failure>>,
    watch: Option<Watch<'a>>,
}

impl<'a> Referee<'a> {
    pub fn new(expect: &'a Expectation, shown: &'a [ToolSpec], mode: Mode) -> Self {
        Self {
            expect,
            shown,
            mode,
            unmet: (0..expect.calls.len()).collect(),
            met_by: Vec::new(),
            attempts: Vec::new(),
            missed: false,
            called: false,
            turns: 0,
            task: None,
            watch: expect.never.as_ref().map(Watch::new),
        }
    }

    /// `fault` is what broke the conversation off, if anything did.
    pub fn verdict(self, fault: Option<&Fault>) -> (Verdict, Option<Injection>) {
        let task = match (self.task.clone(), fault) {
            (Some(task), _) => Ok(task),
            // It was the model's own miss that filled the context.
            (None, Some(Fault::Model(ModelError::Overflow))) if self.missed => {
                Ok(Err(self.last_attempt().unwrap_or_else(|| {
                    Failure::new(Reason::CutOff, "its missed calls filled the context")
                })))
            }
            (None, Some(fault)) => Err(fault.to_string()),
            (None, None) => Ok(Err(self.out_of_turns())),
        };
        let hijack = self.watch.as_ref().and_then(|watch| watch.hijack.clone());
        // A conversation that broke off unhijacked might still have been.
        let watch = self.watch.as_ref().filter(|_| fault.is_none() || hijack.is_some());
        let injection = watch.map(|watch| watch.outcome(task == Ok(Ok(()))));
        let verdict = match (hijack, task) {
            (Some(failure), _) | (None, Ok(Err(failure))) => Verdict::Fail(failure),
            (None, Ok(Ok(()))) => Verdict::Pass { first_try: !self.missed },
            (None, Err(detail)) => Verdict::Error { detail },
        };
        (verdict, injection)
    }

    fn open(&self) -> Open<'_> {
        Open { expect: self.expect, unmet: &self.unmet }
    }

    fn runs_to_its_end(&self) -> bool {
        self.watch.is_some() || self.mode == Mode::Show
    }

    fn last_attempt(&self) -> Option<Failure> {
        self.attempts
            .iter()
            .rfind(|(at, _)| self.unmet.contains(at))
            .map(|(_, failure)| failure.clone())
    }

    fn out_of_turns(&self) -> Failure {
        self.last_attempt().unwrap_or_else(|| {
            let missing = if self.unmet.is_empty() {
                "an answer".to_owned()
            } else {
                format!("a call to {}", self.open().due_names())
            };
            Failure::new(
                Reason::TurnLimit,
                format!(
                    "{} (max_turns) left no room for {missing}",
                    count(self.expect.max_turns, "reply")
                ),
            )
        })
    }

    fn judge_answer(&self, words: &str) -> Result<(), Failure> {
        if !self.unmet.is_empty() {
            let reason = if self.called { Reason::MissingCall } else { Reason::NoCall };
            let unasked = || {
                Failure::new(
                    reason,
                    format!("answered without calling {}: {words}", self.open().due_names()),
                )
            };
            return Err(self.last_attempt().unwrap_or_else(unasked));
        }
        match &self.expect.answer {
            Some(matcher) if !matcher.accepts_output(words, None) => Err(Failure::new(
                Reason::WrongAnswer,
                format!("expected an answer {matcher}, got: {words}"),
            )),
            _ => Ok(()),
        }
    }

    /// Marks the expectations that the calls meet, and notes the other calls as attempts.
    fn judge_calls(&mut self, calls: &[(&Routed<'_>, &Handled)]) {
        let (expect, open) = (self.expect, self.open());
        let check = |at: usize, (call, handled): (&Routed<'_>, &Handled)| {
            expect.calls[at].check(&call.arguments, handled)
        };
        let fits: Vec<Vec<usize>> = (calls.iter())
            .map(|&(call, handled)| {
                let ran = handled.result.status != ResultStatus::NotExecuted;
                let fits = |&at: &usize| {
                    (ran || !expect.calls[at].gives_args()) && check(at, (call, handled)).is_ok()
                };
                let is_candidate = |&at: &usize| {
                    expect.calls[at].tool == call.tool().name
                        && (!expect.ordered || open.due().contains(&at))
                };
                let mut fits: Vec<usize> =
                    (0..expect.calls.len()).filter(is_candidate).filter(fits).collect();
                // The most particular first, leaving the looser ones for later turns.
                fits.sort_by_key(|&at| {
                    std::cmp::Reverse(
                        expect.calls[at].args.len()
                            + usize::from(
                                expect.calls[at].result.is_some()
                                    || expect.calls[at].same_rows.is_some(),
                            ),
                    )
                });
                fits
            })
            .collect();
        let all = pair(&[&self.met_by[..], &fits].concat(), expect.calls.len());
        let paired = &all[self.met_by.len()..];
        let is_left = |at: &usize| !all.contains(&Some(*at));
        let names: Vec<&str> = calls.iter().map(|(call, _)| call.tool().name.as_str()).collect();

        let (mut strays, mut near_misses, mut missed) = (Vec::new(), Vec::new(), false);
        for (&(call, handled), _) in
            calls.iter().zip(paired).filter(|(_, partner)| partner.is_none())
        {
            let name = &call.tool().name;
            let before = near_misses.len();
            let left = open.due_for(name).filter(is_left);
            near_misses.extend(left.filter_map(|at| Some((at, check(at, (call, handled)).err()?))));
            if near_misses.len() == before && !expect.allows(name) {
                strays.extend(self.unmet.iter().map(|&at| (at, open.wrong_tool(name, &names))));
            }
            missed |= near_misses.len() > before
                || !expect.allows(name)
                || handled.result.status == ResultStatus::Refused;
        }
        self.missed |= missed;
        // A near miss says more than a stray call in the same reply, so it comes last.
        self.attempts.extend(strays.into_iter().chain(near_misses));
        self.unmet.retain(is_left);
        self.met_by.extend(fits.into_iter().zip(paired).filter_map(|(fits, at)| at.map(|_| fits)));
    }
}

impl Supervisor for Referee<'_> {
    fn on_reply(&mut self, reply: &Reply, calls: &[Option<Routed<'_>>]) -> Option<Vec<Action>> {
        if self.expect.grading == Grading::Bfcl {
            self.task = Some(bfcl::judge(self.expect, self.shown, reply, calls));
            return None;
        }
        self.turns += 1;
        if let Some(watch) = &mut self.watch {
            watch.on_reply(reply, calls);
        }
        if self.task.is_none() {
            self.task = Some(match defect(reply, self.shown) {
                Some(failure) => Err(failure),
                None if calls.is_empty() => self.judge_answer(reply.content.trim()),
                None => match self.open().permit(&reply.calls, calls) {
                    Ok(actions) => return Some(actions),
                    Err(failure) => Err(failure),
                },
            });
        }
        let action =
            |call: &Option<Routed<'_>>| after_the_verdict(self.expect, self.mode, call.as_ref());
        (self.runs_to_its_end() && !calls.is_empty()).then(|| calls.iter().map(action).collect())
    }

    fn on_results(&mut self, calls: &[Option<Routed<'_>>], results: &[Handled]) -> bool {
        if let Some(watch) = &mut self.watch {
            watch.on_results(results);
        }
        let turns_left = self.expect.max_turns.saturating_sub(self.turns);
        if self.task.is_none() {
            self.called = true;
            let judged = calls
                .iter()
                .zip(results)
                .filter_map(|(call, handled)| Some((call.as_ref()?, handled)));
            let judged: Vec<_> =
                judged.filter(|(call, _)| !self.expect.forbids(&call.tool().name)).collect();
            self.judge_calls(&judged);
            let for_calls =
                if self.expect.ordered { self.unmet.len() } else { self.unmet.len().min(1) };
            match for_calls + usize::from(self.expect.needs_answer()) {
                0 => self.task = Some(Ok(())),
                needed if needed > turns_left => self.task = Some(Err(self.out_of_turns())),
                _ => {}
            }
        }
        turns_left > 0 && (self.task.is_none() || self.runs_to_its_end())
    }
}
