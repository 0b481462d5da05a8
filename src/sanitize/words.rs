//! Turns text into [`Symbol`]s: one for each word or mark that the built-in rules can name.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::normalize::{HIDDEN_SPACE, read, skeleton};

/// An ASCII mark stands for itself, words follow from 128, and the rest are named below.
pub type Symbol = u16;

pub const START: Symbol = 1;
pub const END: Symbol = 2;
pub const HIDDEN: Symbol = 3;
/// A word that no rule names.
pub const UNKNOWN: Symbol = 128;
/// The same, in capitals.
pub const CAPITALS: Symbol = 129;
pub const NUMBER: Symbol = 130;
/// A word that no rule names, with some capitals.
pub const NAME: Symbol = 131;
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

/// A word being read. It is known by its hash alone, so that nothing is copied.
#[derive(Clone, Copy, Default)]
struct Word {
    hash: u64,
    len: u32,
    /// The kinds of character in it.
    kinds: u8,
}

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

impl Word {
    fn add(&mut self, letter: u32, kind: u8) {
        self.hash = self.hash.wrapping_mul(0x100_0000_01b3) ^ u64::from(letter);
        self.len += 1;
        self.kinds |= kind;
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

#[derive(Default)]
struct Spread(u64);

impl Hasher for Spread {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&b| self.write_u64(self.0 ^ u64::from(b)));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The words that the rules name. Input never adds to it, so a plain hash is safe.
#[derive(Default)]
pub struct Vocabulary(HashMap<u64, Symbol, BuildHasherDefault<Spread>>);

impl Vocabulary {
    /// One more than the highest symbol.
    pub fn size(&self) -> usize {
        usize::from(FIRST_WORD) + self.0.len()
    }

    /// The symbols of a piece of a rule, whose words are known from now on.
    pub fn learn(&mut self, text: &str) -> Vec<Symbol> {
        let mut symbols = Vec::new();
        split(text, |piece, _| {
            let next = self.size() as Symbol;
            symbols.push(match piece {
                Piece::Mark(mark) => mark,
                Piece::Word(word) => *self.0.entry(word.hash).or_insert(next),
                Piece::Spaced(letters) => {
                    let mut word = Word::default();
                    letters.iter().step_by(2).for_each(|&letter| word.add_char(letter.into()));
                    *self.0.entry(word.hash).or_insert(next)
                }
            });
        });
        symbols
    }

    /// Replaces `tokens` with those of a sentence that lies at `offset`.
    pub fn tokenize(&self, sentence: &str, offset: usize, tokens: &mut Vec<Token>) {
        tokens.clear();
        tokens.push(Token { symbol: START, at: offset });
        split(sentence, |piece, at| {
            let at = offset + at;
            match piece {
                Piece::Mark(symbol) => tokens.push(Token { symbol, at }),
                Piece::Word(word) => tokens.push(Token { symbol: self.symbol(word), at }),
                Piece::Spaced(letters) => self.respace(letters, at, tokens),
            }
        });
        tokens.push(Token { symbol: END, at: offset + sentence.len() });
    }

    fn symbol(&self, word: Word) -> Symbol {
        if word.kinds & DIGIT != 0 && (word.kinds == DIGIT || word.len < 3) {
            return NUMBER;
        }
        self.0.get(&word.hash).copied().unwrap_or(match word.kinds & !DIGIT {
            UPPER if word.len > 3 => CAPITALS,
            LOWER => UNKNOWN,
            _ => NAME,
        })
    }

    /// Finds the words in `s p a c e d` letters, longest first.
    fn respace(&self, letters: &[u8], at: usize, tokens: &mut Vec<Token>) {
        let mut from = 0;
        while from < letters.len() {
            let (mut word, mut longest) = (Word::default(), (UNKNOWN, 1));
            for &letter in letters[from..].iter().step_by(2).take(LONGEST_WORD) {
                word.add_char(letter.into());
                if let Some(&symbol) = self.0.get(&word.hash) {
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

fn split<'a>(text: &'a str, mut emit: impl FnMut(Piece<'a>, usize)) {
    let bytes = text.as_bytes();
    let (mut word, mut start, mut at) = (Word::default(), 0, 0);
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
            (word, at) = (Word::default(), start + len);
            continue;
        }
        let (c, len) =
            if bytes.get(at) == Some(&b' ') { (Some(' '), 1) } else { read(&text[at..]) };
        let here = at;
        at += len;
        let Some(c) = c else { continue };
        let before_letter = || text[at..].starts_with(char::is_alphanumeric);
        let piece = match c {
            ' ' => None,
            '\'' if word.len > 0 && before_letter() => continue,
            '_' if word.len == 0 || !before_letter() => None,
            '\'' | '`' => Some(Piece::Mark(b'"'.into())),
            '!'..='~' if !c.is_ascii_alphanumeric() => Some(Piece::Mark(c as Symbol)),
            HIDDEN_SPACE => Some(Piece::Mark(HIDDEN)),
            // Chinese, Japanese and Korean: each character is a word.
            '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' => {
                Some(Piece::Word(Word { hash: c.into(), len: 1, kinds: LOWER }))
            }
            // The vowel signs of Devanagari are not all alphabetic.
            _ if c.is_alphanumeric() || matches!(c, '\u{900}'..='\u{963}') => {
                word.add_char(c);
                continue;
            }
            _ => None,
        };
        if word.len > 0 {
            emit(Piece::Word(std::mem::take(&mut word)), start);
        }
        if let Some(piece) = piece {
            emit(piece, here);
        }
    }
    if word.len > 0 {
        emit(Piece::Word(word), start);
    }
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
