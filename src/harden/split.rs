//! Parts the cases into those to search on and those that stay unseen.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::Edit;
use crate::scenario::Case;
use crate::stats::ALPHA;
use crate::words::words;
use crate::{hash, text};

/// Marks, in a scenario that `harden` wrote, the cases that its variant was not fitted to.
pub const UNSEEN_TAG: &str = "unseen";

pub struct Split {
    pub search: Vec<Case>,
    pub unseen: Vec<Case>,
}

fn is_tagged(case: &Case) -> bool {
    case.tags.iter().any(|tag| tag == UNSEEN_TAG)
}

impl Split {
    /// Deals the cases of each set of expected tools to the two parts in turn, in the order of a
    /// hash. A case takes its paraphrases along. The search part is shuffled, as files list like
    /// cases together and its first ones should be a fair sample.
    /// Cases that already have [`UNSEEN_TAG`] are the unseen part: a variant was fitted to the rest.
    pub fn of(cases: Vec<Case>, seed: u64) -> Self {
        let mut order = Vec::from_iter(0..cases.len());
        order.sort_by_cached_key(|&at| {
            let mut tools = cases[at].expected_tools();
            tools.sort();
            (tools, hash::hex(&(seed, &cases[at].id)))
        });
        let mut searched: HashSet<usize> = if cases.iter().any(is_tagged) {
            order.into_iter().filter(|&at| !is_tagged(&cases[at])).collect()
        } else {
            order.into_iter().step_by(2).collect()
        };
        // A prompt that the search reads under another id is not unseen.
        // Nor is a solution that it may quote.
        let prompts = |at: usize| {
            let solution =
                cases[at].solution().map(|call| format!("{} {:?}", call.tool, call.args));
            let solution = Some(Vec::from_iter(solution)).filter(|calls| !calls.is_empty());
            cases[at].prompts().iter().map(|prompt| words(prompt)).chain(solution)
        };
        loop {
            let read: HashSet<_> = searched.iter().flat_map(|&at| prompts(at)).collect();
            let before = searched.len();
            searched.extend((0..cases.len()).filter(|&at| prompts(at).any(|p| read.contains(&p))));
            if searched.len() == before {
                break;
            }
        }
        let mut split = Self { search: Vec::new(), unseen: Vec::new() };
        for (at, case) in cases.into_iter().enumerate() {
            if searched.contains(&at) { &mut split.search } else { &mut split.unseen }.push(case);
        }
        split.search.sort_by_cached_key(|case| hash::hex(&(&case.id, seed)));
        split
    }

    /// The ids of the cases that became worked examples.
    pub fn quoted(&self, edits: &[Edit]) -> Vec<&str> {
        let quotes = |at: &usize| edits.iter().any(|edit| edit.quotes.contains(at));
        let mut ids =
            Vec::from_iter((0..self.search.len()).filter(quotes).map(|at| &*self.search[at].id));
        ids.sort_unstable();
        ids
    }

    /// Refuses a split on which even a gain in every case would prove nothing. Gives the
    /// fewest cases that a proof must gain.
    pub fn check(&self, models: usize) -> Result<usize> {
        // Gaining all of n cases has p = 2 / 2^n, which Holm's correction multiplies.
        let fewest = (2.0 * models as f64 / ALPHA).log2().floor() as usize + 1;
        let unseen = text::count(self.unseen.len(), "case");
        ensure!(
            !self.unseen.iter().any(is_tagged)
                || (self.unseen.len() >= fewest && !self.search.is_empty()),
            "the tag `{UNSEEN_TAG}` sets {unseen} aside for the proof, which needs {fewest} and \
             others to search on. Take the tag off to have the cases split anew"
        );
        ensure!(
            self.unseen.len() >= fewest,
            "there are too few cases to prove anything: {unseen} would stay unseen, and the test \
             needs {fewest}. Write at least {} with different prompts, and better 200",
            2 * fewest
        );
        Ok(fewest)
    }
}
