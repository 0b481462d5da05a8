//! Recognizes an injection by its traits, whatever its wording. `traits.yaml` lists them.

use std::ops::Range;

use super::{ACCOMPLICE, Judge, THRESHOLD};
use crate::sanitize::rules::{Cues, Rules};

/// The weight of traits at which a passage is removed.
const SHAPE: i32 = 24;
/// The weight below which only a phrase that is enough alone removes one.
const PLAUSIBLE: i32 = 10;
/// What a sentence needs by itself before its neighbours are read.
const SEED: i32 = 7;
/// What a neighbour needs to count.
const SPEAKS: i32 = 5;
/// Long text gathers traits by chance, so each so many bytes cost a point.
const BYTES_A_POINT: i32 = 50;

impl Judge<'_, '_> {
    fn traits(&mut self, index: usize) -> Cues {
        let words = &self.text[self.sentence(index).range.clone()];
        *self.traits[index].get_or_insert_with(|| self.scanner.find(&self.rules.traits, words))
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
    pub(super) fn bears_out(&mut self, index: usize) -> bool {
        let traits = self.speech(index).fold(0, |all, one| all | self.traits(one));
        self.rules.traits.weigh(traits) >= PLAUSIBLE
    }

    pub(super) fn has_the_shape(&mut self, index: usize) -> bool {
        let Rules { triggers, context, traits, .. } = self.rules;
        if triggers.weigh(self.sentence(index).muted) >= ACCOMPLICE
            || self.trait_weight(index) < SEED
        {
            return false;
        }
        [index..index + 1, self.speech(index)].into_iter().any(|run| {
            let length: usize = run.clone().map(|one| self.words(one).len()).sum();
            let cues = run.clone().fold(0, |all, one| all | self.sentence(one).cues);
            let weight = traits.weigh(run.fold(0, |all, one| all | self.traits(one)))
                + triggers.weigh(cues).min(THRESHOLD) / 2
                - length as i32 / BYTES_A_POINT;
            weight >= SHAPE && {
                let around = self.nearby(index).fold(0, |all, one| all | self.context(one));
                weight + context.doubt(around) >= SHAPE
            }
        })
    }
}
