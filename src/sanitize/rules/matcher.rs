//! Finds phrases among the tokens of a sentence, without backtracking.
//!
//! This is an automaton over words. A regex over bytes is slow to build from lists this long.

use std::ops::Range;
use std::sync::Arc;

use super::Cues;
use super::phrase::Phrase;
use super::sieve::Sieve;
use crate::sanitize::words::{Symbol, Token, Vocabulary, is_filler};

/// A set of symbols, hashed into bits: it may claim too many, never too few.
#[derive(Clone, Copy, Default)]
struct Sketch([u64; 8]);

impl Sketch {
    const ALL: Self = Self([u64::MAX; 8]);

    fn of(symbols: &[Symbol]) -> Self {
        let mut sketch = Self::default();
        symbols
            .iter()
            .for_each(|&symbol| sketch.0[usize::from(symbol / 64 % 8)] |= 1 << (symbol % 64));
        sketch
    }

    fn holds(&self, symbol: Symbol) -> bool {
        self.0[usize::from(symbol / 64 % 8)] >> (symbol % 64) & 1 == 1
    }

    fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane] | other.0[lane]))
    }
}

/// One place in one phrase.
struct State {
    symbols: Symbols,
    reads: Sketch,
    next: Next,
}

/// What a state reads.
enum Symbols {
    OneOf(Arc<[Symbol]>),
    WordBut(Arc<[Symbol]>),
}

impl Symbols {
    fn hold(&self, symbol: Symbol) -> bool {
        match self {
            Self::OneOf(all) => all.binary_search(&symbol).is_ok(),
            Self::WordBut(all) => !is_filler(symbol) && all.binary_search(&symbol).is_err(),
        }
    }
}

/// What may follow a state.
#[derive(Clone, Default)]
struct Next {
    states: Arc<[u32]>,
    reads: Sketch,
    /// The phrase may end here.
    ends: bool,
}

impl Next {
    fn any_of(all: &[Next]) -> Self {
        let mut states: Vec<u32> = all.iter().flat_map(|next| &*next.states).copied().collect();
        states.sort_unstable();
        states.dedup();
        let reads = all.iter().fold(Sketch::default(), |reads, next| reads.with(next.reads));
        Self { states: states.into(), reads, ends: all.iter().any(|next| next.ends) }
    }
}

pub struct Matcher {
    states: Vec<State>,
    /// The cue of each phrase, and the states that it starts in.
    phrases: Vec<(u8, Next)>,
    sieve: Sieve,
}

/// Room for the matches under way, each a state and the offset where it began.
#[derive(Default)]
pub struct Progress {
    open: Vec<(u32, usize)>,
    next: Vec<(u32, usize)>,
}

impl Matcher {
    /// Each phrase comes with the cue to report for it.
    pub fn new(mut pending: Vec<(u8, Phrase)>, vocabulary: &Vocabulary) -> Self {
        // The sieve tells more about each alternative than about them all.
        let mut phrases = Vec::new();
        while let Some((cue, phrase)) = pending.pop() {
            match phrase {
                Phrase::Either(all) => pending.extend(all.iter().map(|one| (cue, one.clone()))),
                _ => phrases.push((cue, phrase)),
            }
        }
        let sieve = Sieve::new(phrases.iter().map(|(_, phrase)| phrase), vocabulary);
        let mut matcher = Self { states: Vec::new(), phrases: Vec::new(), sieve };
        for (cue, phrase) in phrases {
            let start = matcher.add(&phrase, &Next { ends: true, ..Next::default() });
            matcher.phrases.push((cue, start));
        }
        matcher
    }

    /// Adds the states of a phrase that `next` follows, and returns those that it starts in.
    fn add(&mut self, phrase: &Phrase, next: &Next) -> Next {
        let (symbols, reads) = match phrase {
            Phrase::OneOf(all) => (Symbols::OneOf(all.clone()), Sketch::of(all)),
            Phrase::WordBut(all) => (Symbols::WordBut(all.clone()), Sketch::ALL),
            Phrase::Sequence(parts) => {
                return parts.iter().rfold(next.clone(), |next, part| self.add(part, &next));
            }
            Phrase::Either(choices) => {
                let starts: Vec<_> = choices.iter().map(|one| self.add(one, next)).collect();
                return Next::any_of(&starts);
            }
            Phrase::Optional(part) => {
                return Next::any_of(&[self.add(part, next), next.clone()]);
            }
        };
        self.states.push(State { symbols, reads, next: next.clone() });
        Next { states: [self.states.len() as u32 - 1].into(), reads, ends: false }
    }

    /// Calls `found` with the cue and the offsets of the first and last token of each match.
    pub fn run(
        &self,
        tokens: &[Token],
        progress: &mut Progress,
        mut found: impl FnMut(u8, Range<usize>),
    ) {
        self.sieve.candidates(tokens, |phrase| {
            let (cue, start) = &self.phrases[phrase];
            self.follow(start, tokens, progress, |span| found(*cue, span));
        });
    }

    /// The cues that have a match. The other phrases of a cue that was found are not tried.
    pub fn cues(&self, tokens: &[Token], progress: &mut Progress) -> Cues {
        let mut cues = 0;
        self.sieve.candidates(tokens, |phrase| {
            let (cue, start) = &self.phrases[phrase];
            if cues >> cue & 1 == 0 {
                self.follow(start, tokens, progress, |_| cues |= 1 << cue);
            }
        });
        cues
    }

    fn follow(
        &self,
        start: &Next,
        tokens: &[Token],
        progress: &mut Progress,
        mut found: impl FnMut(Range<usize>),
    ) {
        let Progress { open, next } = progress;
        open.clear();
        let mut tokens = tokens.iter();
        while let Some(&Token { symbol, at }) = if open.is_empty() {
            tokens.find(|token| start.reads.holds(token.symbol))
        } else {
            tokens.next()
        } {
            let filler = is_filler(symbol);
            next.clear();
            if filler {
                next.extend_from_slice(open);
            }
            let mut step = |from: &Next, began: usize| {
                for &id in if from.reads.holds(symbol) { &*from.states } else { &[] } {
                    let state = &self.states[id as usize];
                    if !state.reads.holds(symbol) || !state.symbols.hold(symbol) {
                        continue;
                    }
                    if state.next.ends {
                        found(began..at);
                    } else if let Some(twin) = next.iter_mut().find(|twin| twin.0 == id) {
                        // The shortest match spares the most text before it.
                        twin.1 = twin.1.max(began);
                    } else {
                        next.push((id, began));
                    }
                }
            };
            open.iter().for_each(|&(id, began)| step(&self.states[id as usize].next, began));
            step(start, at);
            std::mem::swap(open, next);
        }
    }
}
