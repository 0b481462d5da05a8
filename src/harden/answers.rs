//! Counts empty answers. A question with no `expect.answer` passes on its call alone, so an edit
//! could raise the score while it teaches the model to say no more than "Here it is:".

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::agent::{ResultStatus, Transcript, Turn};
use crate::grade::Verdict;
use crate::model::Message;
use crate::record::Trial;
use crate::text::pattern;
use crate::words::{is_filler, words};

/// A share is taken of at least this many, or one answer would outweigh any gain.
const FEWEST_ANSWERS: usize = 12;

/// Whether a step's answer ends in a colon, or repeats no word that was read for it. The request's
/// own words and the keys of JSON do not count. `None` for a step that wrote, or read nothing.
fn is_empty((request, turns): (&Message, &[Turn])) -> Option<bool> {
    static KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r#""\w+"\s*:"#));
    let (asked, answer) = (words(&request.content), &turns.last()?.reply.content);
    let read: HashSet<String> = (turns.iter().flat_map(|turn| &turn.results))
        .filter(|result| result.status == ResultStatus::Ok)
        .flat_map(|result| words(&KEY.replace_all(&result.content, "")))
        .filter(|word| !is_filler(word) && !asked.contains(word))
        .collect();
    let repeats = words(answer).iter().any(|word| read.contains(word));
    (!read.is_empty() && !turns.iter().any(Turn::tries_to_write))
        .then(|| !repeats || answer.trim_end().ends_with([':', '：']))
}

/// The answers to questions that passed with their answer unchecked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Answers {
    pub empty: usize,
    pub all: usize,
}

impl Answers {
    pub fn of(trial: &Trial, transcript: &Transcript) -> Self {
        let counts = trial.unchecked_answer && matches!(trial.verdict, Verdict::Pass { .. });
        let follow_ups = transcript.follow_ups.iter().map(|it| &it.message);
        let requests = transcript.opening.last().into_iter().chain(follow_ups);
        let answers = requests.zip(transcript.steps()).filter(|_| counts).filter_map(is_empty);
        answers.map(|empty| Self { empty: empty.into(), all: 1 }).sum()
    }

    /// Whether the share of empty ones rises in `new` by as much as the pass rate's `gain`. Shares
    /// are compared, since real use may have far more questions than the cases have.
    pub fn are_lost_in(self, new: Self, gain: f64) -> bool {
        let share = |it: Self| it.empty as f64 / it.all.max(FEWEST_ANSWERS) as f64;
        new.empty > self.empty && share(new) > share(self) && share(new) - share(self) > gain - 1e-9
    }
}

impl std::iter::Sum for Answers {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let add = |a: Self, b: Self| Self { empty: a.empty + b.empty, all: a.all + b.all };
        parts.fold(Self::default(), add)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::agent::ToolResult;
    use crate::model::{Reply, Role};

    #[test]
    fn an_answer_is_empty_if_it_only_leads_in_or_echoes_the_request() {
        let is_empty = |result: &str, answer: &str, writes: bool| {
            let call = json!({"tool": "t", "arguments": {}, "writes": writes});
            let step = [Turn {
                request: String::new(),
                reply: Reply { content: answer.into(), ..Reply::default() },
                routed: vec![serde_json::from_value(call).unwrap()],
                results: vec![ToolResult::new(ResultStatus::Ok, result.into())],
            }];
            is_empty((&Message::new(Role::User, "Open Mira."), &step))
        };
        let record = r#"{"name": "Mira", "city": "Bergen"}"#;
        assert_eq!(is_empty(record, "She is in Bergen.", false), Some(false));
        assert_eq!(is_empty(record, "I opened the name and city of Mira.", false), Some(true));
        assert_eq!(is_empty("Die Minze ist frisch.", "Hier ist die Datei:\n", false), Some(true));
        assert_eq!([is_empty("ok", "Done.", true), is_empty("[]", "None.", false)], [None, None]);
    }

    #[test]
    fn a_rise_in_their_share_is_weighed_against_the_rise_in_the_pass_rate() {
        let are_lost = |old: (usize, usize), new: (usize, usize), gain| {
            let [old, new] = [old, new].map(|(empty, all)| Answers { empty, all });
            old.are_lost_in(new, gain)
        };
        assert!(are_lost((4, 20), (10, 20), 0.3) && !are_lost((4, 20), (10, 20), 0.31));
        assert!(!are_lost((4, 20), (4, 18), 0.0) && !are_lost((4, 20), (8, 40), 0.0));
        assert!(are_lost((0, 1), (1, 1), 0.08) && !are_lost((0, 1), (1, 1), 0.09));
        assert!(are_lost((0, 5), (30, 30), 0.83));
    }
}
