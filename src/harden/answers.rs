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
}

impl EmptyAnswers {
    pub fn count(pairs: impl Iterator<Item = (Option<bool>, Option<bool>)>) -> Self {
        pairs.filter_map(|(old, new)| old.zip(new)).fold(Self::default(), |sum, (old, new)| Self {
            old: sum.old + usize::from(old),
            new: sum.new + usize::from(new),
        })
    }

    /// Whether the challenger adds as many of them as the cases that it leads by.
    pub fn outweigh(self, lead: f64) -> bool {
        self.new > self.old && (self.new - self.old) as f64 >= lead
    }
}
