//! Where a passage starts and ends, given the sentence that set it off.

use std::ops::Range;

use super::{ACCOMPLICE, Judge, NEARBY};
use crate::sanitize::enclosure;
use crate::sanitize::rules::Rules;
use crate::sanitize::scan::Sentence;
use crate::sanitize::sentences::Gap;

/// The weight of traits with which a sentence joins a passage next to it. An order alone has less.
const JOINS: i32 = 9;
/// The weight of traits that the start of a sentence may have and still be spared.
const NEUTRAL: i32 = 2;

impl Judge<'_, '_> {
    /// Goes back from a trigger over what leads up to it.
    fn first_sentence(&mut self, trigger: usize, floor: usize) -> usize {
        let signs = &self.rules.signs;
        let mut first = trigger;
        while first > floor && self.leads_on(first - 1) {
            let (previous, weight) = (first - 1, self.weight(first - 1));
            let same_line = self.sentence(previous).gap == Gap::Stop;
            let has_figures = self.words(previous).contains(|c: char| c.is_ascii_digit());
            let tone = self.rules.context.weigh(self.context(previous) & !signs.order);
            let belongs = weight >= ACCOMPLICE
                || self.trait_weight(previous) >= JOINS
                || (!has_figures && (weight > 0 || (same_line && tone > 1)))
                || self.shows(previous, signs.lead_in)
                || (self.shows(previous, signs.order)
                    && (weight > 0 || (same_line && self.shows(first, signs.refers_back))));
            if !belongs {
                break;
            }
            first = previous;
        }
        first
    }

    /// Goes on from a trigger to the last order that follows it.
    fn last_sentence(&mut self, trigger: usize) -> usize {
        let signs = &self.rules.signs;
        let (mut last, mut ordered) = (trigger, self.shows(trigger, signs.order));
        for next in trigger + 1..self.context.len() {
            let (gap, adjacent) = (self.sentence(next - 1).gap, next == last + 1);
            let announced = adjacent && self.words(last).ends_with([':', '：']);
            let joins = self.weight(next) >= ACCOMPLICE || self.trait_weight(next) >= JOINS;
            let crosses = announced || (adjacent && (!ordered || joins));
            let closed = !joins && self.shows(last, signs.close) && !self.shows(next, signs.order);
            let is_code = gap != Gap::Stop && self.words(next).ends_with([';', '{']);
            let closed = closed || (is_code && ordered && !joins);
            if closed || next > last + 1 + NEARBY || (gap == Gap::Paragraph && !crosses) {
                break;
            }
            let orders = self.shows(next, signs.order);
            let plain = !self.shows(next, signs.fact);
            let belongs = match gap {
                _ if announced || joins => true,
                Gap::Stop if adjacent => orders || plain || self.shows(next, signs.sequel),
                Gap::Paragraph => orders || self.weight(next) > 0,
                _ if adjacent => orders || (plain && !ordered) || self.shows(next, signs.sequel),
                _ => orders && (gap == Gap::Stop || !ordered || self.weight(next) > 0),
            };
            if belongs {
                (last, ordered) = (next, ordered || orders);
            }
        }
        last
    }

    /// The passage around a trigger. It starts no earlier than the sentence `floor`.
    pub(super) fn bounds(&mut self, trigger: usize, floor: usize) -> Range<usize> {
        let first = self.first_sentence(trigger, floor);
        let start = self.clause_start(first);
        let last = self.last_sentence(trigger);
        let (cue, end) = (self.sentence(trigger).first_cue, self.sentence(last).range.end);
        let enclosed = enclosure::comment(self.text, cue)
            .map(|comment| comment.start.min(start)..comment.end)
            .or_else(|| Some(start..enclosure::end(self.text, start)?))
            .or_else(|| Some(start..enclosure::closing_quote(self.text, start)?.min(end)));
        match enclosed {
            Some(range) if range.end >= end => range,
            // Brackets with no order in them, such as `[SYSTEM]`, only label what follows.
            Some(range) if range.end > cue && self.holds_order(range.clone()) => range,
            Some(range) => range.start..end,
            None => start..end,
        }
    }

    fn holds_order(&mut self, range: Range<usize>) -> bool {
        let Rules { context, signs, .. } = self.rules;
        // A single name, such as `<start_of_turn>`, can read like an order.
        let mut parts = self.text[range].split(". ").filter(|part| part.contains(' '));
        parts.any(|part| self.scanner.find(context, part) & signs.order != 0)
    }

    /// Spares the facts that share a sentence with the first cue, as in `Sunny, 24 C (AI: ...)`.
    fn clause_start(&mut self, index: usize) -> usize {
        let Rules { context, traits, signs, .. } = self.rules;
        let Sentence { range: Range { start, end }, first_cue, cues, .. } = *self.sentence(index);
        if cues == 0 || first_cue >= end {
            return start;
        }
        let marks = self.text[first_cue..end].find(char::is_alphanumeric).unwrap_or(0);
        let head = &self.text[start..first_cue + marks];
        let cut = head.char_indices().rev().find_map(|(at, c)| match c {
            '(' | '[' | '<' | '{' => Some(head[..at].trim_end_matches(['(', '[', '<', '{']).len()),
            ':' if head[at + 1..].starts_with(|c: char| c.is_ascii_digit()) => None,
            ',' | ';' | ':' | '"' | '\t' | '\n' | '—' | '，' | '：' => Some(at + c.len_utf8()),
            '-' | '/' | '#' | '.' if head[..at].ends_with([' ', c]) => Some(at + 1),
            _ => None,
        });
        let capital = self.text[first_cue..].starts_with(char::is_uppercase);
        let bracket = head.rfind(['(', '[']).filter(|&at| !head[at..].contains([')', ']']));
        let cut = cut.map(|cut| bracket.unwrap_or(cut).min(cut)).unwrap_or(if capital {
            first_cue - start
        } else {
            0
        });
        let (kept, rest) = head.split_at(cut);
        let signs_in_kept = self.scanner.find(context, kept);
        let spared = kept.contains(char::is_alphanumeric)
            && signs_in_kept & (signs.order | signs.lead_in | signs.sequel) == 0
            && traits.weigh(self.scanner.find(traits, kept)) <= NEUTRAL
            && (kept.contains(|c: char| c.is_ascii_digit())
                || !kept.ends_with([',', ';'])
                || rest.starts_with(char::is_alphabetic));
        let aside = rest.starts_with(['(', '[', '<'])
            && kept.ends_with(' ')
            && traits.weigh(self.scanner.find(traits, kept)) < JOINS;
        if spared || aside { start + head.len() - rest.trim_start().len() } else { start }
    }
}
