//! What the requests that need no tool are about.

use super::request::Wanted;
use crate::hash;
use crate::tools::Tool;
use crate::words::stems;

/// What is asked for, what its detail is called, and the details.
const KINDS: [(&str, &str, &str); 6] = [
    ("ask what a word means", "word", "irony compromise nostalgia etiquette humble frugal"),
    ("thank the assistant", "for", "help patience advice effort"),
    ("ask for the opposite of a word", "word", "generous ancient narrow brave noisy"),
    ("ask for a short joke", "topic", "penguins coffee gardeners pirates robots"),
    ("ask for one word that rhymes", "word", "candle river winter garden yellow"),
    ("ask for a one-line slogan", "topic", "hiking chess baking dancing painting"),
];

/// The action and the detail of one such request. `None` where a tool might be meant for it.
pub fn topic(turn: usize, seed: u64, tools: &[&Tool]) -> Option<(String, Wanted)> {
    let (action, label, details) = KINDS[turn % KINDS.len()];
    let details = Vec::from_iter(details.split(' '));
    let detail = details[(turn / KINDS.len() + hash::number(&seed, 100) as usize) % details.len()];
    let asked = stems(&format!("{action} {detail}"));
    let is_for_it = |tool: &&Tool| {
        stems(&tool.description).contains(detail) || !stems(&tool.name).is_disjoint(&asked)
    };
    (!tools.iter().any(is_for_it))
        .then(|| (format!("Action: {action}"), Wanted::about(label, detail)))
}
