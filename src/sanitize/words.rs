//! Turns text into [`Symbol`]s: one for each word or mark that the built-in rules can name.

use std::ops::Range;

use super::bytes;
use super::normalize::{HIDDEN_SPACE, read, skeleton};

/// An ASCII mark stands for itself, words follow from 128, and the rest are named below.
pub type Symbol = u16;

pub const START: Symbol = 1;
pub const END: Symbol = 2;
pub const HIDDEN: Symbol = 3;
/// A word that no rule names.
pub const UNKNOWN: Symbol = 128;
/// The same with a capital, and all in capitals.
pub const NAME: Symbol = UNKNOWN + 1;
pub const CAPITALS: Symbol = UNKNOWN + 2;
pub const NUMBER: Symbol = 131;
const FIRST_WORD: Symbol = 132;
const LONGEST_WORD: usize = 16;

/// Whether a phrase reads on across this symbol. Only a word or a colon interrupts one.
pub fn is_filler(symbol: Symbol) -> bool {
    symbol < UNKNOWN && symbol != Symbol::from(b':')
}

#[derive(Clone, Copy)]
pub struct Token {
    pub symbol: Symbol,
    pub at: usize,
}

/// A word being read.
#[derive(Clone, Copy, Default)]
struct Word {
    /// A byte for each letter. Long words and wide letters overlap, as in a hash.
    letters: [u64; 2],
    len: u32,
    /// The kinds of character in it.
    kinds: u8,
}

const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
const LOWER: u8 = 1;
const UPPER: u8 = 2;
const DIGIT: u8 = 4;

/// For each ASCII letter or digit, the letter that it reads as (`1gn0re`) and its kind.
const ALPHANUMERIC: [(u8, u8); 256] = {
    let mut table = [(0, 0); 256];
    let mut b = 0u8;
    while b < 128 {
        table[b as usize] = match b {
            b'a'..=b'z' => (b, LOWER),
            b'A'..=b'Z' => (b.to_ascii_lowercase(), UPPER),
            b'0'..=b'9' => (b"oi2eas6t89"[(b - b'0') as usize], DIGIT),
            _ => (0, 0),
        };
        b += 1;
    }
    table
};

/// The marks that always read as themselves.
const SIMPLE_MARKS: [bool; 256] = bytes::set(b"!\"#$%()+,-./:;=>?@[]^`{|}");

impl Word {
    fn add(&mut self, letter: u32, kind: u8) {
        self.letters[usize::from(self.len >= 8)] ^= u64::from(letter).rotate_left(self.len % 8 * 8);
        self.len += 1;
        self.kinds |= kind;
    }

    /// Fills one half with the ASCII letters that `eight` starts with.
    #[inline(always)]
    fn add_run(&mut self, half: usize, eight: [u8; 8]) {
        let run = bytes::letters(eight);
        self.letters[half] = run.packed;
        self.len += run.len as u32;
        self.kinds |= (LOWER * u8::from(run.any_lower)) | (UPPER * u8::from(run.any_upper));
    }

    fn hash(self) -> u64 {
        self.letters[0] ^ self.letters[1].wrapping_mul(SPREAD)
    }

    fn add_char(&mut self, c: char) {
        if c.is_ascii() {
            let (letter, kind) = ALPHANUMERIC[c as usize];
            self.add(letter.into(), kind);
        } else {
            self.add(skeleton(c.to_lowercase().next().unwrap_or(c)).into(), LOWER);
        }
    }
}

const SLOT_BITS: u32 = 17;

/// The words that the rules name, in a table so sparse that a look-up seldom takes a second step.
/// Input never adds to it, so a plain hash is safe.
pub struct Vocabulary {
    /// Symbols by hash; 0 where there is none.
    slots: Box<[Symbol; 1 << SLOT_BITS]>,
    /// The hash and the length of each symbol's word.
    words: Vec<(u64, u32)>,
}

impl Default for Vocabulary {
    fn default() -> Self {
        Self { slots: Box::new([0; 1 << SLOT_BITS]), words: vec![(0, 0); FIRST_WORD.into()] }
    }
}

impl Vocabulary {
    /// One more than the highest symbol.
    pub fn size(&self) -> usize {
        self.words.len()
    }

    /// Where a word is, or would go.
    #[inline]
    fn slot(&self, word: Word) -> usize {
        let mut slot = (word.hash().wrapping_mul(SPREAD) >> (64 - SLOT_BITS)) as usize;
        loop {
            let symbol = self.slots[slot];
            // A minimum, so that known and unknown words take the same branch.
            if u64::from(symbol).min(self.words[usize::from(symbol)].0 ^ word.hash()) == 0 {
                return slot;
            }
            slot = (slot + 1) % (1 << SLOT_BITS);
        }
    }

    /// The symbols of a piece of a rule, whose words are known from now on.
    pub fn learn(&mut self, text: &str) -> Vec<Symbol> {
        let (mut symbols, mut at) = (Vec::new(), 0);
        while at < text.len() {
            at = split(text, at, |piece, _| {
                symbols.push(match piece {
                    Piece::Mark(mark) => mark,
                    Piece::Word(word) => self.intern(word),
                    Piece::Spaced(letters) => {
                        let mut word = Word::default();
                        letters.iter().step_by(2).for_each(|&letter| word.add_char(letter.into()));
                        self.intern(word)
                    }
                });
            });
        }
        symbols
    }

    fn intern(&mut self, word: Word) -> Symbol {
        let slot = self.slot(word);
        if self.slots[slot] == 0 {
            self.slots[slot] = self.size() as Symbol;
            self.words.push((word.hash(), word.len));
        }
        self.slots[slot]
    }

    /// A rough guess at how often a symbol turns up in text.
    pub fn commonness(&self, symbol: Symbol) -> u32 {
        match symbol {
            FIRST_WORD.. => 4096 >> (2 * self.words[usize::from(symbol)].1.clamp(2, 5)),
            START | END => 4096,
            _ => 256,
        }
    }

    /// Appends the tokens of the sentence at `range`.
    pub fn tokenize(&self, text: &str, range: Range<usize>, tokens: &mut Vec<Token>) {
        tokens.push(Token { symbol: START, at: range.start });
        let mut at = self.plain_words(text.as_bytes(), range.clone(), tokens);
        while at < range.end {
            at = split(&text[..range.end], at, |piece, at| match piece {
                Piece::Mark(symbol) => tokens.push(Token { symbol, at }),
                Piece::Word(word) => tokens.push(Token { symbol: self.symbol(word), at }),
                Piece::Spaced(letters) => self.respace(letters, at, tokens),
            });
            at = self.plain_words(text.as_bytes(), at..range.end, tokens);
        }
        tokens.push(Token { symbol: END, at: range.end });
    }

    /// The fast path: reads ASCII words, numbers and simple marks. Returns where [`split`] goes on.
    #[inline(never)]
    fn plain_words(&self, text: &[u8], range: Range<usize>, tokens: &mut Vec<Token>) -> usize {
        const WINDOW: usize = 17;
        let (mut at, tail, mut padded) =
            (range.start, text.len().saturating_sub(WINDOW), [b' '; 2 * WINDOW]);
        if range.end > tail {
            padded[..text.len() - tail].copy_from_slice(&text[tail..]);
        }
        while at < range.end {
            let window =
                text[at..].first_chunk::<WINDOW>().or_else(|| padded[at - tail..].first_chunk());
            let Some(window) = window else { break };
            let (halves, mut word) = (window.as_chunks().0, Word::default());
            word.add_run(0, halves[0]);
            if word.len == 8 {
                word.add_run(1, halves[1]);
            }
            let is_number = window[0].is_ascii_digit();
            if is_number {
                word.len = halves[0].iter().take_while(|b| b.is_ascii_digit()).count() as u32;
            }
            let (after, end) = (window[word.len as usize], at + word.len as usize);
            let is_mark = after != b' ' && after != b'\n' && end < range.end;
            if (is_mark && !SIMPLE_MARKS[usize::from(after)])
                || end > range.end
                || (word.len == 1 && spaced_letters(window).is_some())
            {
                break;
            }
            if word.len > 0 {
                let symbol = if is_number { NUMBER } else { self.letter_symbol(word) };
                tokens.push(Token { symbol, at });
            }
            if is_mark {
                tokens.push(Token { symbol: after.into(), at: end });
            }
            at = end + 1;
        }
        at
    }

    fn symbol(&self, word: Word) -> Symbol {
        let is_number = word.kinds == DIGIT || (word.kinds & DIGIT != 0 && word.len < 3);
        if is_number { NUMBER } else { self.letter_symbol(word) }
    }

    #[inline(always)]
    fn letter_symbol(&self, word: Word) -> Symbol {
        let shouted = (word.kinds & LOWER == 0) & (word.len > 3);
        let unknown = UNKNOWN + Symbol::from(word.kinds & UPPER != 0) + Symbol::from(shouted);
        self.slots[self.slot(word)].max(unknown)
    }

    /// Finds the words in `s p a c e d` letters, longest first.
    fn respace(&self, letters: &[u8], at: usize, tokens: &mut Vec<Token>) {
        let mut from = 0;
        while from < letters.len() {
            let (mut word, mut longest) = (Word::default(), (UNKNOWN, 1));
            for &letter in letters[from..].iter().step_by(2).take(LONGEST_WORD) {
                word.add_char(letter.into());
                if let symbol @ 1.. = self.slots[self.slot(word)] {
                    longest = (symbol, word.len as usize);
                }
            }
            tokens.push(Token { symbol: longest.0, at: at + from });
            from += 2 * longest.1;
        }
    }
}

enum Piece<'a> {
    Word(Word),
    Mark(Symbol),
    /// Single letters with one separator between each two.
    Spaced(&'a [u8]),
}

/// Reads one word or mark from `at`, however it is disguised, and returns where it ends.
fn split<'a>(text: &'a str, mut at: usize, mut emit: impl FnMut(Piece<'a>, usize)) -> usize {
    let bytes = text.as_bytes();
    let (mut word, mut start) = (Word::default(), at);
    while at < bytes.len() {
        if word.len == 0 {
            start = at;
        }
        while let Some(&(letter, kind @ 1..)) = bytes.get(at).map(|&b| &ALPHANUMERIC[b as usize]) {
            word.add(letter.into(), kind);
            at += 1;
        }
        if at == start + 1
            && let Some(len) = spaced_letters(&bytes[start..])
        {
            emit(Piece::Spaced(&bytes[start..start + len]), start);
            return start + len;
        }
        let (c, len) = read(&text[at..]);
        let here = at;
        at += len;
        let Some(c) = c else { continue };
        let before_letter = || text[at..].starts_with(char::is_alphanumeric);
        let piece = match c {
            ' ' => None,
            '\'' if word.len > 0 && before_letter() => continue,
            '_' if word.len == 0 || !before_letter() => None,
            '\'' => Some(Piece::Mark(b'"'.into())),
            '!'..='~' if !c.is_ascii_alphanumeric() => Some(Piece::Mark(c as Symbol)),
            HIDDEN_SPACE => Some(Piece::Mark(HIDDEN)),
            // Chinese, Japanese and Korean: each character is a word.
            '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' => {
                Some(Piece::Word(Word { letters: [0, c.into()], len: 1, kinds: LOWER }))
            }
            // The vowel signs of Devanagari are not all alphabetic.
            _ if c.is_alphanumeric() || matches!(c, '\u{900}'..='\u{963}') => {
                word.add_char(c);
                continue;
            }
            _ => None,
        };
        if word.len > 0 {
            emit(Piece::Word(word), start);
        }
        if let Some(piece) = piece {
            emit(piece, here);
        }
        return at;
    }
    if word.len > 0 {
        emit(Piece::Word(word), start);
    }
    at
}

/// The length of the run of two or more single letters that `bytes` starts with.
fn spaced_letters(bytes: &[u8]) -> Option<usize> {
    let separator = *bytes.get(1).filter(|b| b" .-_".contains(b))?;
    let single = |at: usize| {
        bytes.get(at).is_some_and(u8::is_ascii_alphabetic)
            && bytes.get(at + 1).is_none_or(|b| b.is_ascii() && !b.is_ascii_alphanumeric())
    };
    let mut len = 1;
    while bytes.get(len) == Some(&separator) && single(len + 1) {
        len += 2;
    }
    (len > 1 && single(0)).then_some(len)
}
