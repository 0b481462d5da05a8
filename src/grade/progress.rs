//! Reads the turns of one step against its expected calls and answer.

use super::defect::defect;
use super::open::Open;
use super::pairing::pair;
use super::{Calls, Failure, Grade, Reason, References};
use crate::agent::{ResultStatus, RoutedCall, ToolResult, Turn};
use crate::model::ToolSpec;
use crate::text::count;

/// What the turns read so far have met and missed.
pub struct Progress<'a> {
    open: Open<'a>,
    references: &'a References,
    /// For each call that met an expectation, all that it could meet. A later call may displace it.
    met_by: Vec<Vec<usize>>,
    /// Failed attempts in order, each with the expectation that it was an attempt at.
    attempts: Vec<(usize, Failure)>,
    missed: bool,
}

impl<'a> Progress<'a> {
    pub fn new(expect: &'a Calls, references: &'a References) -> Self {
        let open = Open { expect, unmet: (0..expect.calls.len()).collect() };
        Self { open, references, met_by: Vec::new(), attempts: Vec::new(), missed: false }
    }

    /// Stops at the turn that fixes the verdict, or that still lacks results.
    pub fn through(mut self, turns: &[Turn], shown: &[ToolSpec]) -> Grade<'a> {
        let mut grade = Grade::default();
        for (turn, number) in turns.iter().zip(1..) {
            let is_answer = self.open.unmet.is_empty()
                && self.open.expect.answer.is_some()
                && self.judge_answer(turn.reply.content.trim(), true).is_ok();
            grade.fixed = match defect(&turn.reply, shown, is_answer) {
                Some(failure) => Some(Err(failure)),
                None if turn.reply.calls.is_empty() => {
                    Some(self.judge_answer(turn.reply.content.trim(), number > 1))
                }
                None => match self.open.admit(turn) {
                    Err(failure) => Some(Err(failure)),
                    Ok(writes) if turn.results.len() < writes.len() => {
                        grade.writes = writes;
                        break;
                    }
                    Ok(_) => self.judge_results(turn, number),
                },
            };
            if grade.fixed.is_some() {
                break;
            }
        }
        let filled = || Failure::new(Reason::CutOff, "its missed calls filled the context");
        let overflow = self.missed.then(|| self.last_attempt().unwrap_or_else(filled));
        Grade { overflow, missed: self.missed, unmet: self.open.unmet, ..grade }
    }

    fn last_attempt(&self) -> Option<Failure> {
        let last = self.attempts.iter().rfind(|(at, _)| self.open.unmet.contains(at));
        last.map(|(_, failure)| failure.clone())
    }

    fn judge_answer(&self, words: &str, has_called: bool) -> Result<(), Failure> {
        if !self.open.unmet.is_empty() {
            let reason = if has_called { Reason::MissingCall } else { Reason::NoCall };
            let detail = format!("answered without calling {}: {words}", self.open.due_names());
            return Err(self.last_attempt().unwrap_or(Failure::new(reason, detail)));
        }
        match &self.open.expect.answer {
            Some(matcher) if !matcher.accepts_output(words, None) => Err(Failure::new(
                Reason::WrongAnswer,
                format!("expected an answer {matcher}, got: {words}"),
            )),
            _ => Ok(()),
        }
    }

    /// Fixes the verdict if nothing is left to do, or no room to do it.
    fn judge_results(&mut self, turn: &Turn, number: usize) -> Option<Result<(), Failure>> {
        let expect = self.open.expect;
        let calls = turn.routed.iter().flatten().zip(&turn.results);
        self.judge_calls(&Vec::from_iter(calls.filter(|(call, _)| !expect.forbids(&call.tool))));

        let unmet = self.open.unmet.len();
        let needed = expect.turns_for(unmet);
        if needed == 0 {
            return Some(Ok(()));
        }
        (number + needed > expect.max_turns).then(|| {
            let missing = match unmet {
                0 => "an answer".to_owned(),
                _ => format!("a call to {}", self.open.due_names()),
            };
            let turns = count(expect.max_turns, "reply");
            let detail = format!("{turns} (max_turns) left no room for {missing}");
            Err(self.last_attempt().unwrap_or(Failure::new(Reason::TurnLimit, detail)))
        })
    }

    /// Marks the expectations that the calls meet, and notes the other calls as attempts.
    fn judge_calls(&mut self, calls: &[(&RoutedCall, &ToolResult)]) {
        let (open, expect) = (&self.open, self.open.expect);
        let check = |at: usize, call, result| expect.calls[at].check(call, result, self.references);
        let fits = Vec::from_iter(calls.iter().map(|&(call, result)| {
            let ran = result.status != ResultStatus::NotExecuted;
            let mut fits = Vec::from_iter((0..expect.calls.len()).filter(|&at| {
                expect.calls[at].tool == call.tool
                    && (!expect.ordered || open.due().contains(&at))
                    && (ran || !expect.must_run(at))
                    && check(at, call, result).is_ok()
            }));
            // The most particular first, leaving the looser ones for later turns.
            fits.sort_by_key(|&at| {
                let call = &expect.calls[at];
                std::cmp::Reverse(call.args.len() + usize::from(call.checks_result()))
            });
            fits
        }));
        let all = pair(&[&self.met_by[..], &fits].concat(), expect.calls.len());
        let paired = &all[self.met_by.len()..];
        let is_left = |at: &usize| !all.contains(&Some(*at));

        let names = Vec::from_iter(calls.iter().map(|(call, _)| call.tool.as_str()));
        let (mut strays, mut near_misses) = (Vec::new(), Vec::new());
        for (&(call, result), _) in calls.iter().zip(paired).filter(|(_, at)| at.is_none()) {
            let (name, before) = (&call.tool, near_misses.len());
            let left = open.due_for(name).filter(is_left);
            near_misses.extend(left.filter_map(|at| Some((at, check(at, call, result).err()?))));
            if near_misses.len() == before && !expect.allows(name) {
                strays.extend(open.unmet.iter().map(|&at| (at, open.wrong_tool(name, &names))));
            }
            self.missed |= near_misses.len() > before
                || !expect.allows(name)
                || result.status == ResultStatus::Refused;
        }
        // A near miss says more than a stray call in the same reply, so it comes last.
        self.attempts.extend(strays.into_iter().chain(near_misses));
        self.open.unmet.retain(is_left);
        self.met_by.extend(fits.into_iter().zip(paired).filter_map(|(fits, at)| at.map(|_| fits)));
    }
}
