//! Tells a trial that flipped by itself, as on another processor, from one that a change flipped.

use anyhow::Result;

use super::pair::Pair;
use crate::agent::Turn;
use crate::grade::Verdict;
use crate::record::{CaseTrials, Entry};
use crate::stats::{Tally, tally};

/// The tally of `new`, in which a trial that flipped by itself counts as it did in `old`.
pub fn caused(pair: Pair<'_>, old: &CaseTrials<'_>, new: &CaseTrials<'_>) -> Result<Tally> {
    let Pair { before, after } = pair;
    // Without a digest the weights may be others. With sampling, noise is the test's to judge.
    let same_model = after.model.digest.is_some()
        && before.other_model(after).is_none()
        && before.settings.max_tokens == after.settings.max_tokens;
    if !same_model || pair.sampled() {
        return Ok(tally(&new.trials));
    }
    let place = |entry: &Entry<'_>| (entry.trial.paraphrase, entry.trial.repeat);
    let verdicts = new.trials.iter().map(|is| {
        let Ok(at) = old.trials.binary_search_by_key(&place(is), place) else {
            return Ok(&is.trial.verdict);
        };
        let was = &old.trials[at];
        let flipped = matches!(
            (&was.trial.verdict, &is.trial.verdict),
            (Verdict::Pass { .. }, Verdict::Fail(_)) | (Verdict::Fail(_), Verdict::Pass { .. })
        );
        let by_itself =
            flipped && reply_parts_first(&was.transcript()?.turns, &is.transcript()?.turns);
        Ok(if by_itself { &was.trial.verdict } else { &is.trial.verdict })
    });
    verdicts.collect()
}

/// Whether the first thing that differs is the model's reply to the same request.
fn reply_parts_first(old: &[Turn], new: &[Turn]) -> bool {
    fn said(Turn { reply, .. }: &Turn) -> impl PartialEq {
        let calls = Vec::from_iter(reply.calls.iter().map(|call| (&call.name, &call.arguments)));
        // Words beside a call decide nothing, and must not hide a change in that call's result.
        (calls.is_empty().then_some(&reply.content), calls, reply.cut_off, &reply.unparsed)
    }
    let mut alike = old.iter().zip(new).take_while(|(old, new)| old.request == new.request);
    alike.any(|(old, new)| said(old) != said(new))
}
