//! Follows one phrase through the tokens of a sentence, without backtracking.
//!
//! This is an automaton over words. A regex over bytes is slow to build from lists this long.

use std::ops::Range;

use super::phrase::Phrase;
use crate::sanitize::words::{Symbol, Token, is_filler};

/// A bit for each place in the phrase, and [`MATCHED`].
type States = u64;
pub const MOST_PLACES: usize = States::BITS as usize - 1;
const MATCHED: States = 1 << MOST_PLACES;

/// Symbols that the phrase cannot tell apart.
struct Class {
    /// The states that read them.
    reads: States,
    /// What may follow where one of them starts the phrase.
    opens: States,
    /// All states for a filler, which the phrase reads on across, and otherwise none.
    keeps: States,
}

pub struct Automaton {
    /// By symbol.
    class_of: Vec<u8>,
    classes: Vec<Class>,
    /// What may follow each state.
    next: Vec<States>,
}

impl Automaton {
    /// Panics on a phrase too large for the tables. A test builds every built-in one.
    pub fn new(phrase: &Phrase, symbols: usize) -> Self {
        let mut places = Vec::new();
        let start = add(phrase, MATCHED, &mut places);
        let next = places.iter().map(|place| place.next).collect();
        let mut automaton = Self { class_of: Vec::new(), classes: Vec::new(), next };
        for (symbol, reads) in (0..).zip(readers(&places, symbols)) {
            let keeps = if is_filler(symbol) { States::MAX } else { 0 };
            let known = automaton.classes.iter().position(|c| (c.reads, c.keeps) == (reads, keeps));
            let class = known.unwrap_or_else(|| {
                let opens = automaton.after(start & reads);
                automaton.classes.push(Class { reads, opens, keeps });
                automaton.classes.len() - 1
            });
            automaton.class_of.push(class.try_into().expect("a phrase has at most 256 classes"));
        }
        automaton
    }

    fn class(&self, symbol: Symbol) -> &Class {
        &self.classes[usize::from(self.class_of[usize::from(symbol)])]
    }

    fn after(&self, mut states: States) -> States {
        let mut next = 0;
        while states != 0 {
            next |= self.next[states.trailing_zeros() as usize];
            states &= states - 1;
        }
        next
    }

    /// Quicker than [`Self::find`], since all the matches under way share one set of states.
    pub fn is_match(&self, tokens: &[Token]) -> bool {
        let mut open = 0;
        tokens.iter().any(|token| {
            let class = self.class(token.symbol);
            open = (open & class.keeps) | class.opens | self.after(open & class.reads);
            open & MATCHED != 0
        })
    }

    /// Calls `found` with the offsets of the first and last token of each match.
    pub fn find(&self, tokens: &[Token], mut found: impl FnMut(Range<usize>)) {
        // The matches under way, the latest last: their states, and where they began.
        let mut open: Vec<(States, usize)> = Vec::new();
        for &Token { symbol, at } in tokens {
            let class = self.class(symbol);
            // Of two in one state the shorter goes on, which spares the most text before it.
            let mut taken = 0;
            let mut settle = |states: States, began| {
                if states & MATCHED != 0 {
                    found(began..at);
                }
                let own = if states & MATCHED == 0 { states & !taken } else { 0 };
                taken |= own;
                own
            };
            let started = settle(class.opens, at);
            for (states, began) in open.iter_mut().rev() {
                let next = (*states & class.keeps) | self.after(*states & class.reads);
                *states = settle(next, *began);
            }
            open.retain(|&(states, _)| states != 0);
            open.extend((started != 0).then_some((started, at)));
        }
    }
}

/// What a state reads, and what may follow it.
struct Place<'a> {
    listed: &'a [Symbol],
    /// Whether it reads the words that are not listed.
    others: bool,
    next: States,
}

/// Adds the places of a phrase that `next` follows, and returns those that it starts in.
fn add<'a>(phrase: &'a Phrase, next: States, places: &mut Vec<Place<'a>>) -> States {
    let place = match phrase {
        Phrase::Sequence(parts) => {
            return parts.iter().rfold(next, |next, part| add(part, next, places));
        }
        Phrase::Either(all) => {
            return all.iter().fold(0, |starts, one| starts | add(one, next, places));
        }
        Phrase::Optional(part) => return add(part, next, places) | next,
        Phrase::OneOf(listed) => Place { listed, others: false, next },
        Phrase::WordBut(listed) => Place { listed, others: true, next },
    };
    assert!(places.len() < MOST_PLACES, "a phrase is too long for its automaton");
    places.push(place);
    1 << (places.len() - 1)
}

/// For each symbol, the states that read it.
fn readers(places: &[Place], symbols: usize) -> Vec<States> {
    let any_word = places.iter().rfold(0, |later, place| later << 1 | States::from(place.others));
    let mut reads: Vec<_> =
        (0..symbols).map(|symbol| if is_filler(symbol as Symbol) { 0 } else { any_word }).collect();
    for (index, place) in places.iter().enumerate() {
        for &symbol in place.listed {
            let reads = &mut reads[usize::from(symbol)];
            *reads = (*reads & !(1 << index)) | States::from(!place.others) << index;
        }
    }
    reads
}
