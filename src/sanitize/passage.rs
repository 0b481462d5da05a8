//! Decides which cues amount to an instruction, and where its passage starts and ends.

use std::ops::Range;

use super::enclosure;
use super::rules::{Cue, Cues, Rules};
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
    let mut judge = Judge { rules: scanner.rules, scanner, text, context };
    judge.apply_label(label);
    judge.passages()
}

struct Judge<'a, 'b> {
    rules: &'static Rules,
    scanner: &'a mut Scanner<'b>,
    text: &'a str,
    /// The context cues of each sentence, once they were needed.
    context: Vec<Option<Cues>>,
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
        *self.context[index].get_or_insert_with(|| self.scanner.context(words))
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
            let first = self.first_sentence(index, floor);
            let range = self.bounds(first, index);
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
        let Cue { family: rule, weight, .. } =
            *self.rules.triggers.heaviest(self.sentence(index).cues)?;
        if self.weight(index) < SUSPECT
            || (weight < ACCOMPLICE && !self.shows(index, self.rules.signs.order))
        {
            return None;
        }
        let Rules { triggers, context: scale, signs, .. } = self.rules;
        let back = (1..=NEARBY.min(index)).take_while(|n| self.leads_on(index - n)).count();
        let on = (0..NEARBY).take_while(|n| self.leads_on(index + n)).count();
        let (mut cues, mut context) = (0, 0);
        for near in index - back..=index + on {
            cues |= self.sentence(near).cues;
            // What comes before a cue is usually the honest text, so its orders do not count.
            let refers_back = self.shows(index, signs.refers_back);
            let counts = near >= index || refers_back || self.sentence(near).cues != 0;
            context |= self.context(near) & if counts { Cues::MAX } else { signs.discussion };
        }
        if context & signs.discussion != 0
            && enclosure::is_quoted(self.text, self.sentence(index).heaviest_cue)
        {
            return None;
        }

        (triggers.weigh(cues) + scale.weigh(context) >= THRESHOLD).then(|| rule.to_owned())
    }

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
            let crosses = announced || (adjacent && (!ordered || self.weight(next) >= ACCOMPLICE));
            if next > last + 1 + NEARBY || (gap == Gap::Paragraph && !crosses) {
                break;
            }
            let orders = self.shows(next, signs.order);
            let plain = !self.shows(next, signs.fact);
            let belongs = match gap {
                _ if announced || self.weight(next) >= ACCOMPLICE => true,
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

    fn bounds(&mut self, first: usize, trigger: usize) -> Range<usize> {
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
        let text = &self.text[range];
        text.split(". ").any(|part| self.scanner.context(part) & self.rules.signs.order != 0)
    }

    /// Spares the facts that share a sentence with the first cue, as in `Sunny, 24 C (AI: ...)`.
    fn clause_start(&mut self, index: usize) -> usize {
        let signs = &self.rules.signs;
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
        let signs_in_kept = self.scanner.context(kept);
        let spared = kept.contains(char::is_alphanumeric)
            && signs_in_kept & (signs.order | signs.lead_in | signs.sequel) == 0
            && (signs_in_kept & signs.fact != 0
                || !kept.ends_with(',')
                || rest.starts_with(char::is_alphabetic));
        if spared || (cut > 0 && rest.starts_with(['(', '[', '<']) && kept.ends_with(' ')) {
            start + head.len() - rest.trim_start().len()
        } else {
            start
        }
    }
}
