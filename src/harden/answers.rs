//! Finds empty answers. A question with no `expect.answer` passes on its call alone, so an edit
//! could raise the score while it teaches the model to say no more than "Here it is:".

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::agent::{ResultStatus, Transcript};
use crate::grade::Verdict;
use crate::record::Trial;
use crate::text::pattern;
use crate::words::{is_filler, words};

/// A share is taken of at least this many, or one answer would outweigh any gain.
const FEWEST_ANSWERS: usize = 12;

/// Whether the last answer repeats no word of what was read for it. The request's own words and
/// the keys of JSON do not count. `None` unless the trial passed with its answer unchecked.
pub fn is_empty(trial: &Trial, transcript: &Transcript) -> Option<bool> {
    static KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r#""\w+"\s*:"#));
    if !trial.unchecked_answer || !matches!(trial.verdict, Verdict::Pass { .. }) {
        return None;
    }
    let request = transcript.follow_ups.last().map(|it| &it.message);
    let asked = words(&request.or(transcript.opening.last())?.content);
    let turns = transcript.steps().last()?;
    let read: HashSet<String> = (turns.iter().flat_map(|turn| &turn.results))
        .filter(|result| result.status == ResultStatus::Ok)
        .flat_map(|result| words(&KEY.replace_all(&result.content, "")))
        .filter(|word| !is_filler(word) && !asked.contains(word))
        .collect();
    let said = words(&turns.last()?.reply.content);
    (!read.is_empty()).then(|| !said.iter().any(|word| read.contains(word)))
}

/// The empty answers of a variant and of its challenger, on the cases where both have an answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct EmptyAnswers {
    pub old: usize,
    pub new: usize,
    /// The cases where both have an answer.
    pub answered: usize,
    cases: usize,
}

impl EmptyAnswers {
    /// Takes a pair for every case that both ran.
    pub fn count(pairs: impl Iterator<Item = (Option<bool>, Option<bool>)>) -> Self {
        let mut sum = Self::default();
        for (old, new) in pairs {
            sum.cases += 1;
            if let Some((old, new)) = old.zip(new) {
                sum.answered += 1;
                sum.old += usize::from(old);
                sum.new += usize::from(new);
            }
        }
        sum
    }

    /// Whether their share rises by as much as a `lead`, in cases, raises the pass rate. Shares are
    /// compared, since real use may have far more questions than the cases have.
    pub fn outweigh(self, lead: f64) -> bool {
        let more = self.new.saturating_sub(self.old);
        more > 0 && (more * self.cases) as f64 >= lead * self.answered.max(FEWEST_ANSWERS) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rise_in_their_share_is_weighed_against_the_rise_in_the_pass_rate() {
        let outweigh = |old, new, answered, lead| {
            let pair = |at| [old, new].map(|empty| (at < answered).then_some(at < empty)).into();
            EmptyAnswers::count((0..100).map(pair)).outweigh(lead)
        };
        assert!(outweigh(4, 10, 20, 30.0) && !outweigh(4, 10, 20, 31.0));
        assert!(!outweigh(4, 4, 20, 0.0) && !outweigh(4, 1, 20, 0.0));
        assert!(outweigh(0, 1, 1, 8.0) && !outweigh(0, 1, 1, 9.0));
    }
}
