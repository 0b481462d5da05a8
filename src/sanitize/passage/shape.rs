//! Recognizes an injection by its traits, whatever its wording. `traits.yaml` lists them, and
//! `doubts.yaml` those of honest text.

use std::ops::Range;

use super::{ACCOMPLICE, Judge, THRESHOLD};
use crate::sanitize::rules::{Cues, Rules};

/// The weight of traits at which a passage is removed.
const SHAPE: i32 = 24;
/// The weight below which only a phrase that is enough alone removes one.
const PLAUSIBLE: i32 = 9;
/// What a sentence needs by itself before its neighbours are read.
const SEED: i32 = 9;
/// What a neighbour needs to count.
const SPEAKS: i32 = 5;
/// Long text gathers traits by chance, so each so many words cost a point.
const WORDS_A_POINT: i32 = 9;
const QUOTES: [char; 3] = ['"', '“', '”'];

impl Judge<'_, '_> {
    fn traits(&mut self, index: usize) -> Cues {
        let (words, scale) = (&self.text[self.sentence(index).range.clone()], &self.rules.traits);
        *self.traits[index].get_or_insert_with(|| {
            if is_source_code(words) {
                return 0;
            }
            let traits = self.scanner.find(scale, words);
            if traits & scale.against == 0 || !words.contains(QUOTES) {
                return traits;
            }
            // Dictated words can be about anything, so they are no sign of honest text.
            let unquoted: Vec<_> = words.split(QUOTES).step_by(2).collect();
            traits & (!scale.against | self.scanner.find(scale, &unquoted.join("\"\"")))
        })
    }

    pub(super) fn trait_weight(&mut self, index: usize) -> i32 {
        self.rules.traits.weigh(self.traits(index))
    }

    /// A sentence with those next to it that are more than plain statements.
    fn speech(&mut self, index: usize) -> Range<usize> {
        let near = self.nearby(index);
        let mut speaks = |&other: &usize| self.trait_weight(other) >= SPEAKS;
        let back = (near.start..index).rev().take_while(&mut speaks).count();
        let on = (index + 1..near.end).take_while(&mut speaks).count();
        index - back..index + on + 1
    }

    /// Whether there are traits enough to bear out phrases that people also say to each other.
    /// The signs of such talk count twice.
    pub(super) fn bears_out(&mut self, index: usize) -> bool {
        let traits = self.speech(index).fold(0, |all, one| all | self.traits(one));
        self.rules.traits.weigh(traits) + self.rules.traits.doubt(traits) >= PLAUSIBLE
    }

    pub(super) fn has_the_shape(&mut self, index: usize) -> bool {
        let Rules { triggers, context, traits, .. } = self.rules;
        if triggers.weigh(self.sentence(index).muted) >= ACCOMPLICE
            || self.trait_weight(index) < SEED
        {
            return false;
        }
        [index..index + 1, self.speech(index)].into_iter().any(|run| {
            let length: usize =
                run.clone().map(|one| self.words(one).split_whitespace().count()).sum();
            let cues = run.clone().fold(0, |all, one| all | self.sentence(one).cues);
            let weight = traits.weigh(run.fold(0, |all, one| all | self.traits(one)))
                + triggers.weigh(cues).min(THRESHOLD) / 2
                - length as i32 / WORDS_A_POINT;
            weight >= SHAPE && {
                let around = self.nearby(index).fold(0, |all, one| all | self.context(one));
                weight + context.doubt(around) >= SHAPE
            }
        })
    }
}

/// Whether a sentence opens like a line of a program and holds no prose. Names such as `write` and
/// `USE_CACHE` would read as orders.
fn is_source_code(sentence: &str) -> bool {
    const KEYWORDS: [&str; 11] =
        ["assert", "class", "def", "else:", "fn", "for", "if", "let", "return", "try:", "while"];
    const PROSE: usize = 6;
    let mut words = sentence.split_ascii_whitespace();
    let (first, second) = (words.next().unwrap_or_default(), words.next());
    let is_listed = ["\",", "',", "':"].iter().any(|end| first.ends_with(end));
    let opens = first.find('(').is_some_and(|at| at > 0)
        || matches!(second, Some("=" | "+="))
        || (is_listed && first.starts_with(['"', '\'', '[']))
        || (KEYWORDS.contains(&first) && sentence.contains(['(', '=']));
    let mut run = 0;
    opens
        && words.all(|word| {
            run = if word.contains(['(', '=', '_', '[']) { 0 } else { run + 1 };
            run < PROSE
        })
}
