//! Finds many phrases among the tokens of a sentence.

use std::ops::Range;
use std::sync::OnceLock;

use super::Cues;
use super::automaton::{Automaton, MOST_PLACES};
use super::phrase::Phrase;
use super::prefilter::Prefilter;
use crate::sanitize::words::{Token, Vocabulary};

struct Entry {
    cue: u8,
    phrase: Phrase,
    /// Most phrases never pass the prefilter in a run, so each is built when it first does.
    automaton: OnceLock<Automaton>,
}

pub struct Matcher {
    entries: Vec<Entry>,
    symbols: usize,
    prefilter: Prefilter,
}

impl Matcher {
    /// Each phrase comes with the cue to report for it.
    pub fn new(mut pending: Vec<(u8, Phrase)>, vocabulary: &Vocabulary) -> Self {
        // The prefilter tells more about each alternative than about them all.
        let mut entries = Vec::new();
        while let Some((cue, phrase)) = pending.pop() {
            match phrase {
                Phrase::Either(all) => pending.extend(all.iter().map(|one| (cue, one.clone()))),
                _ if phrase.places() > MOST_PLACES
                    && let Some(halves) = phrase.halves() =>
                {
                    pending.extend(halves.map(|half| (cue, half)));
                }
                _ => entries.push(Entry { cue, phrase, automaton: OnceLock::new() }),
            }
        }
        let prefilter = Prefilter::new(entries.iter().map(|entry| &entry.phrase), vocabulary);
        Self { entries, symbols: vocabulary.size(), prefilter }
    }

    fn automaton(&self, index: usize) -> &Automaton {
        let entry = &self.entries[index];
        entry.automaton.get_or_init(|| Automaton::new(&entry.phrase, self.symbols))
    }

    /// Calls `found` with the cue and the offsets of the first and last token of each match.
    pub fn run(&self, tokens: &[Token], mut found: impl FnMut(u8, Range<usize>)) {
        self.prefilter.candidates(tokens, |index| {
            let automaton = self.automaton(index);
            if automaton.is_match(tokens) {
                automaton.find(tokens, |span| found(self.entries[index].cue, span));
            }
        });
    }

    /// The cues that have a match. The other phrases of a cue that was found are not tried.
    pub fn cues(&self, tokens: &[Token]) -> Cues {
        let mut cues = 0;
        self.prefilter.candidates(tokens, |index| {
            let cue = 1 << self.entries[index].cue;
            if cues & cue == 0 && self.automaton(index).is_match(tokens) {
                cues |= cue;
            }
        });
        cues
    }
}

#[cfg(test)]
mod tests {
    use crate::sanitize::rules::RULES;

    #[test]
    fn every_phrase_fits_its_automaton_and_needs_a_token() {
        for scale in [&RULES.triggers, &RULES.context, &RULES.traits] {
            for index in 0..scale.matcher.entries.len() {
                assert!(!scale.matcher.automaton(index).is_match(&[]));
            }
        }
    }
}
