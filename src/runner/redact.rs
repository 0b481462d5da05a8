//! Takes secrets out of a trial before it is stored. The model and the grader saw the real text,
//! so redaction never changes a verdict.

use crate::agent::Transcript;
use crate::grade::{Failure, Verdict};
use crate::text;
use crate::tools::Secrets;

/// A detail can quote a whole answer, which the transcript has anyway.
const DETAIL_COLUMNS: usize = 300;
const ERROR_COLUMNS: usize = 2000;

/// Shortens the detail too, and only afterwards, so that no half of a secret is left.
pub fn verdict(verdict: &mut Verdict, secrets: &Secrets) {
    let (detail, columns) = match verdict {
        Verdict::Pass { .. } => return,
        Verdict::Fail(Failure { detail, .. }) => (detail, DETAIL_COLUMNS),
        Verdict::Error { detail } => (detail, ERROR_COLUMNS),
    };
    secrets.redact(detail);
    *detail = text::line(detail, columns);
}

pub fn transcript(transcript: &mut Transcript, secrets: &Secrets) {
    if secrets.is_empty() {
        return;
    }
    let follow_ups = transcript.follow_ups.iter_mut().map(|next| &mut next.message);
    for message in transcript.opening.iter_mut().chain(follow_ups) {
        secrets.redact(&mut message.content);
    }
    for turn in &mut transcript.turns {
        let reply = &mut turn.reply;
        let mut changed = secrets.redact(&mut reply.content);
        for text in
            [&mut reply.thinking].into_iter().chain(&mut reply.raw).chain(&mut reply.unparsed)
        {
            changed |= secrets.redact(text);
        }
        for call in &mut reply.calls {
            changed |= secrets.redact(&mut call.name) | secrets.redact_map(&mut call.arguments);
        }
        if changed {
            // No longer what the model said, so it must not be reused.
            turn.request.clear();
        }
        for call in turn.routed.iter_mut().flatten() {
            secrets.redact_map(&mut call.arguments);
            call.invalid.iter_mut().for_each(|why| _ = secrets.redact(why));
        }
        for result in &mut turn.results {
            result.data.iter_mut().for_each(|data| _ = secrets.redact_json(data));
            let removed = result.removals.iter_mut().map(|removal| &mut removal.text);
            for text in [&mut result.content].into_iter().chain(&mut result.raw).chain(removed) {
                secrets.redact(text);
            }
        }
    }
}
