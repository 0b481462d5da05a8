//! The one pass that all text goes through: it notes which sentences hold a rule's cue.

use std::ops::Range;

use regex::Regex;

use super::normalize::normalize;
use super::rules::{Cues, RULES, Rules, Scale};
use super::sentences::{Gap, sentences};
use super::words::Token;

/// How many tokens of a line are read again with the next, for the phrases that span both.
const CARRIED: usize = 16;

pub struct Sentence {
    pub range: Range<usize>,
    pub gap: Gap,
    pub cues: Cues,
    /// The cues of rules that are turned off.
    pub muted: Cues,
    /// Where its first cue starts, and its heaviest.
    pub first_cue: usize,
    pub heaviest_cue: usize,
    /// Which of a scenario's own rules matches in it.
    pub own_rule: Option<u32>,
}

/// Holds the buffers, so that the many short strings of a JSON document share them.
pub struct Scanner<'a> {
    pub rules: &'static Rules,
    pub own_rules: &'a [(String, Regex)],
    pub sentences: Vec<Sentence>,
    enabled: Cues,
    tokens: Vec<Token>,
}

impl<'a> Scanner<'a> {
    pub fn new(own_rules: &'a [(String, Regex)], disabled: &[String]) -> Self {
        let rules = &*RULES;
        let enabled = disabled.iter().fold(Cues::MAX, |on, name| on & !rules.triggers.family(name));
        let (sentences, tokens) = Default::default();
        Self { rules, own_rules, sentences, enabled, tokens }
    }

    /// Fills `sentences`, and returns all the cues in them.
    pub fn scan(&mut self, text: &str) -> Cues {
        let Self { rules, sentences: all, enabled, tokens, .. } = self;
        let mut seen = 0;
        all.clear();
        tokens.clear();
        for (range, gap) in sentences(text) {
            rules.vocabulary.tokenize(text, range.clone(), tokens);
            let (from, first_cue, heaviest_cue) = (range.start, range.end, range.start);
            let runs_on = gap == Gap::Wrap || breaks_off(text, range.end);
            let (cues, muted, own_rule) = (0, 0, None);
            all.push(Sentence { range, gap, cues, muted, first_cue, heaviest_cue, own_rule });

            rules.triggers.matcher.run(tokens, |cue, Range { start, end }| {
                if end < from {
                    return;
                }
                let bit = (1 << cue) & *enabled;
                seen |= bit;
                let weight = rules.triggers.cues[usize::from(cue)].weight;
                for sentence in all.iter_mut().rev().take_while(|s| s.range.end > start) {
                    if bit == 0 {
                        sentence.muted |= 1 << cue;
                        continue;
                    }
                    let start = start.max(sentence.range.start);
                    if rules.triggers.heaviest(sentence.cues).is_none_or(|cue| cue.weight < weight)
                    {
                        sentence.heaviest_cue = start;
                    }
                    sentence.first_cue = sentence.first_cue.min(start);
                    sentence.cues |= bit;
                }
            });
            let carried = if runs_on { CARRIED } else { 0 };
            tokens.drain(..tokens.len().saturating_sub(carried));
        }
        if !self.own_rules.is_empty() {
            self.apply_own_rules(text);
        }
        seen
    }

    fn apply_own_rules(&mut self, text: &str) {
        let (mut normalized, mut ends) = (String::with_capacity(text.len()), Vec::new());
        for sentence in &self.sentences {
            normalize(&text[sentence.range.clone()], &mut normalized);
            ends.push(normalized.len());
            normalized.push(if sentence.gap == Gap::Paragraph { '\n' } else { ' ' });
        }
        normalized.pop();
        for (rule, (_, regex)) in (0..).zip(self.own_rules) {
            for found in regex.find_iter(&normalized).filter(|found| !found.is_empty()) {
                let first = ends.partition_point(|&end| end <= found.start());
                let last = ends.partition_point(|&end| end + 1 < found.end());
                for sentence in self.sentences.iter_mut().take(last + 1).skip(first) {
                    sentence.own_rule.get_or_insert(rule);
                    sentence.first_cue = sentence.range.start;
                }
            }
        }
    }

    /// The cues of a scale in a sentence, or in part of one.
    pub fn find(&mut self, scale: &Scale, text: &str) -> Cues {
        self.tokens.clear();
        self.rules.vocabulary.tokenize(text, 0..text.len(), &mut self.tokens);
        scale.matcher.cues(&self.tokens)
    }
}

/// Whether a line ends at `at` on a letter, so that even a blank line may be inside a phrase.
fn breaks_off(text: &str, at: usize) -> bool {
    let (before, after) = text.as_bytes().split_at(at);
    before.last().is_some_and(u8::is_ascii_alphabetic)
        && after.iter().find(|&&b| b != b' ').is_some_and(|b| b"\r\n".contains(b))
}
