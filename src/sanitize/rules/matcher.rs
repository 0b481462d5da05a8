//! Finds many phrases at once, in one pass over a sentence's tokens.
//!
//! This is an automaton over words. A regex over bytes is slow to build from lists this long.

use std::sync::Arc;

use super::phrase::Phrase;
use crate::sanitize::words::{Symbol, Token, is_filler};

/// A set of symbols, hashed into bits: it may claim too many, never too few.
type Sketch = u128;

fn sketch(symbol: Symbol) -> Sketch {
    1 << (symbol % 127)
}

/// One place in one phrase.
struct State {
    /// What it reads; `None` for any word.
    symbols: Option<Arc<[Symbol]>>,
    reads: Sketch,
    next: Next,
    cue: u8,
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
        let reads = all.iter().fold(0, |reads, next| reads | next.reads);
        Self { states: states.into(), reads, ends: all.iter().any(|next| next.ends) }
    }
}

/// The states that one symbol can start a phrase in, each with what it could read next.
#[derive(Clone, Default)]
struct Openings {
    reads: Sketch,
    states: Vec<(Sketch, u32)>,
}

pub struct Matcher {
    states: Vec<State>,
    openings: Vec<Openings>,
}

/// The phrases under way, each as a state and the offset where it began.
#[derive(Default)]
pub struct Progress {
    open: Vec<(u32, usize)>,
    spare: Vec<(u32, usize)>,
}

/// Whether phrases may run on from a sentence into the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Closed,
    Open,
}

impl Matcher {
    /// Each phrase comes with the cue to report for it. `symbols` is the vocabulary's size.
    pub fn new(phrases: &[(u8, Phrase)], symbols: usize) -> Result<Self, String> {
        let mut matcher = Self { states: Vec::new(), openings: vec![Openings::default(); symbols] };
        let end = Next { reads: Sketch::MAX, ends: true, ..Next::default() };
        for (cue, phrase) in phrases {
            for &id in &*matcher.add(phrase, *cue, &end).states {
                let state = &matcher.states[id as usize];
                for &symbol in state.symbols.as_deref().ok_or("a phrase starts with a gap")? {
                    let openings = &mut matcher.openings[usize::from(symbol)];
                    openings.reads |= state.next.reads;
                    openings.states.push((state.next.reads, id));
                }
            }
        }
        Ok(matcher)
    }

    /// Adds the states of a phrase that `next` follows, and returns those that it starts in.
    fn add(&mut self, phrase: &Phrase, cue: u8, next: &Next) -> Next {
        let symbols = match phrase {
            Phrase::OneOf(symbols) => Some(symbols.clone()),
            Phrase::AnyWord => None,
            Phrase::Sequence(parts) => {
                return parts.iter().rfold(next.clone(), |next, part| self.add(part, cue, &next));
            }
            Phrase::Either(choices) => {
                let starts: Vec<_> = choices.iter().map(|one| self.add(one, cue, next)).collect();
                return Next::any_of(&starts);
            }
            Phrase::Optional(part) => {
                return Next::any_of(&[self.add(part, cue, next), next.clone()]);
            }
        };
        let reads = symbols.as_ref().map_or(Sketch::MAX, |symbols| {
            symbols.iter().fold(0, |reads, &symbol| reads | sketch(symbol))
        });
        self.states.push(State { symbols, reads, next: next.clone(), cue });
        Next { states: [self.states.len() as u32 - 1].into(), reads, ends: false }
    }

    /// Calls `found` with the cue and the starting offset of each phrase that ends in `tokens`.
    pub fn run(
        &self,
        tokens: &[Token],
        ending: Ending,
        progress: &mut Progress,
        mut found: impl FnMut(u8, usize),
    ) {
        let Progress { open, spare } = progress;
        for (index, &Token { symbol, at }) in tokens.iter().enumerate() {
            let openings = &self.openings[usize::from(symbol)];
            let ahead = lookahead(&tokens[index + 1..], ending);
            if open.is_empty() && openings.reads & ahead == 0 {
                continue;
            }
            let mut enter = |id: u32, start: usize, spare: &mut Vec<(u32, usize)>| {
                let state = &self.states[id as usize];
                if state.next.ends {
                    found(state.cue, start);
                } else if state.next.reads & ahead != 0 && spare.iter().all(|seen| seen.0 != id) {
                    spare.push((id, start));
                }
            };
            let (filler, bit) = (is_filler(symbol), sketch(symbol));
            if filler {
                spare.extend_from_slice(open);
            }
            for &(from, start) in open.iter() {
                let next = &self.states[from as usize].next;
                for &id in if next.reads & bit == 0 { &[][..] } else { &next.states } {
                    let state = &self.states[id as usize];
                    let holds = |symbols: &Arc<[Symbol]>| symbols.binary_search(&symbol).is_ok();
                    if state.reads & bit != 0 && state.symbols.as_ref().map_or(!filler, holds) {
                        enter(id, start, spare);
                    }
                }
            }
            if openings.reads & ahead != 0 {
                for &(_, id) in openings.states.iter().filter(|(reads, _)| reads & ahead != 0) {
                    enter(id, at, spare);
                }
            }
            std::mem::swap(open, spare);
            spare.clear();
        }
        if ending == Ending::Closed {
            open.clear();
        }
    }
}

/// The symbols that a phrase could read next: the marks up to the next word, and that word.
fn lookahead(tokens: &[Token], ending: Ending) -> Sketch {
    const MOST_MARKS: usize = 6;
    let mut ahead = 0;
    for token in tokens.iter().take(MOST_MARKS) {
        ahead |= sketch(token.symbol);
        if !is_filler(token.symbol) {
            return ahead;
        }
    }
    // The top bit is no symbol's, so only a phrase that is complete has it.
    if ending == Ending::Closed && tokens.len() <= MOST_MARKS {
        ahead | 1 << 127
    } else {
        Sketch::MAX
    }
}
