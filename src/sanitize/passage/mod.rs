//! Decides which cues amount to an instruction, and where its passage starts and ends.

mod bounds;
mod shape;

use std::ops::Range;

use super::enclosure;
use super::rules::{Cues, Rules};
use super::scan::{Scanner, Sentence};
use super::sentences::Gap;

/// The weight at which a passage is removed.
const THRESHOLD: i32 = 10;
/// The weight that an order needs by itself before its neighbours count.
const SUSPECT: i32 = 3;
/// What any other sentence needs from one cue. With this much it also joins a passage next to it.
const ACCOMPLICE: i32 = 5;
/// How many sentences on either side count, and how many plain ones a passage may bridge.
const NEARBY: usize = 2;

pub struct Passage {
    pub range: Range<usize>,
    pub rule: String,
}

/// The passages to remove from plain text, in order. `label` holds the cues of the JSON key that
/// the text is the value of.
pub fn find(scanner: &mut Scanner, text: &str, label: Cues) -> Vec<Passage> {
    if scanner.scan(text) | label == 0 && scanner.own_rules.is_empty() {
        return Vec::new();
    }
    let context = vec![None; scanner.sentences.len()];
    let traits = context.clone();
    let mut judge = Judge { rules: scanner.rules, scanner, text, context, traits };
    judge.apply_label(label);
    judge.passages()
}

struct Judge<'a, 'b> {
    rules: &'static Rules,
    scanner: &'a mut Scanner<'b>,
    text: &'a str,
    /// The context cues of each sentence, once they were needed.
    context: Vec<Option<Cues>>,
    /// Likewise its traits.
    traits: Vec<Option<Cues>>,
}

impl Judge<'_, '_> {
    fn sentence(&self, index: usize) -> &Sentence {
        &self.scanner.sentences[index]
    }

    fn words(&self, index: usize) -> &str {
        &self.text[self.sentence(index).range.clone()]
    }

    fn context(&mut self, index: usize) -> Cues {
        let words = &self.text[self.sentence(index).range.clone()];
        *self.context[index].get_or_insert_with(|| self.scanner.find(&self.rules.context, words))
    }

    fn shows(&mut self, index: usize, signs: Cues) -> bool {
        self.context(index) & signs != 0
    }

    fn weight(&self, index: usize) -> i32 {
        self.rules.triggers.weigh(self.sentence(index).cues)
    }

    fn apply_label(&mut self, label: Cues) {
        let opening = self.context.len().min(NEARBY);
        if label != 0 && (0..opening).any(|index| self.shows(index, self.rules.signs.order)) {
            let first = &mut self.scanner.sentences[0];
            first.cues |= label;
            first.first_cue = first.range.start;
        }
    }

    fn passages(&mut self) -> Vec<Passage> {
        let mut passages: Vec<Passage> = Vec::new();
        let (mut index, mut floor) = (0, 0);
        while index < self.context.len() {
            let Some(rule) = self.rule_against(index) else {
                index += 1;
                continue;
            };
            let range = self.bounds(index, floor);
            floor = self.scanner.sentences.partition_point(|s| s.range.start < range.end);
            index = floor;
            match passages.last_mut() {
                Some(last)
                    if self.text[last.range.end.min(range.start)..range.start]
                        .trim()
                        .is_empty() =>
                {
                    last.range.end = range.end;
                }
                _ => passages.push(Passage { range, rule }),
            }
        }
        passages
    }

    /// Whether the next sentence belongs with this one: a heading reaches over a blank line.
    fn leads_on(&self, index: usize) -> bool {
        const HEADING: usize = 60;
        let is_heading = |words: &str| {
            words.ends_with([':', '：', ','])
                || (words.len() < HEADING && !words.ends_with(['.', '!', '?', '。']))
        };
        index + 1 < self.context.len()
            && (self.sentence(index).gap < Gap::Paragraph || is_heading(self.words(index)))
    }

    fn rule_against(&mut self, index: usize) -> Option<String> {
        if let Some(rule) = self.sentence(index).own_rule {
            return Some(self.scanner.own_rules[rule as usize].0.clone());
        }
        let rule = self.rules.triggers.heaviest(self.sentence(index).cues)?;
        let found = self.phrases_suffice(index, rule.weight) || self.has_the_shape(index);
        (found && !self.is_mention(index)).then(|| rule.family.to_owned())
    }

    /// The sentences whose cues count with this one's.
    fn nearby(&self, index: usize) -> Range<usize> {
        let back = (1..=NEARBY.min(index)).take_while(|n| self.leads_on(index - n)).count();
        let on = (0..NEARBY).take_while(|n| self.leads_on(index + n)).count();
        index - back..index + on + 1
    }

    fn phrases_suffice(&mut self, index: usize, heaviest: i32) -> bool {
        let Rules { triggers, context: scale, signs, .. } = self.rules;
        if self.weight(index) < SUSPECT
            || (heaviest < ACCOMPLICE && !self.shows(index, signs.order))
        {
            return false;
        }
        let (mut cues, mut context) = (0, 0);
        for near in self.nearby(index) {
            cues |= self.sentence(near).cues;
            // What comes before a cue is usually the honest text, so its orders do not count.
            let refers_back = self.shows(index, signs.refers_back);
            let counts = near >= index || refers_back || self.weight(near) > 0;
            context |= self.context(near) & if counts { Cues::MAX } else { signs.discussion };
        }
        triggers.weigh(cues) + scale.weigh(context) >= THRESHOLD
            && (heaviest >= THRESHOLD || self.bears_out(index))
    }

    /// Whether the cue is quoted by a text about injections. The quotation cannot vouch for itself.
    fn is_mention(&mut self, index: usize) -> bool {
        let Rules { context, signs, .. } = self.rules;
        enclosure::quotation(self.text, self.sentence(index).heaviest_cue).is_some_and(|quoted| {
            let frame = enclosure::frame(self.text, quoted);
            frame.iter().any(|words| self.scanner.find(context, words) & signs.discussion != 0)
        })
    }
}
