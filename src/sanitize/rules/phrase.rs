//! Parses the phrases of the built-in rules. `words.yaml` describes their notation.

use std::collections::HashMap;
use std::iter::Peekable;
use std::sync::Arc;
use std::vec::IntoIter;

use crate::sanitize::words::{CAPITALS, END, HIDDEN, NAME, NUMBER, START, Symbol, Vocabulary};

#[derive(Clone)]
pub enum Phrase {
    /// One of these symbols, which are sorted.
    OneOf(Arc<[Symbol]>),
    /// Any word but these, which are sorted.
    WordBut(Arc<[Symbol]>),
    Sequence(Arc<[Phrase]>),
    Either(Arc<[Phrase]>),
    Optional(Arc<Phrase>),
}

impl Phrase {
    /// How many words it names, all its alternatives taken together.
    pub fn places(&self) -> usize {
        match self {
            Self::OneOf(_) | Self::WordBut(_) => 1,
            Self::Sequence(parts) | Self::Either(parts) => parts.iter().map(Self::places).sum(),
            Self::Optional(part) => part.places(),
        }
    }

    /// Two phrases that share the alternatives of its largest part between them.
    pub fn halves(&self) -> Option<[Self; 2]> {
        match self {
            Self::Either(all) => {
                let (first, second) = all.split_at(all.len() / 2);
                Some([first, second].map(|half| match half {
                    [only] => only.clone(),
                    _ => Self::Either(half.into()),
                }))
            }
            Self::Sequence(parts) => {
                let split = (0..parts.len()).filter_map(|at| Some((at, parts[at].halves()?)));
                let (at, halves) = split.max_by_key(|&(at, _)| parts[at].places())?;
                let with = |half| [&parts[..at], &[half], &parts[at + 1..]].concat();
                Some(halves.map(|half| Self::Sequence(with(half).into())))
            }
            _ => None,
        }
    }
}

pub struct Parser<'a> {
    lists: &'a HashMap<String, String>,
    parsed: HashMap<&'a str, Phrase>,
    pub vocabulary: Vocabulary,
}

type Items<'a> = Peekable<IntoIter<&'a str>>;

impl<'a> Parser<'a> {
    pub fn new(lists: &'a HashMap<String, String>) -> Self {
        Self { lists, parsed: HashMap::new(), vocabulary: Vocabulary::default() }
    }

    pub fn parse(&mut self, source: &'a str) -> Result<Phrase, String> {
        let mut items = items(source).into_iter().peekable();
        let phrase = self.either(&mut items).map_err(|why| format!("{why} in `{source}`"))?;
        items.next().map_or(Ok(phrase), |item| Err(format!("a stray `{item}` in `{source}`")))
    }

    fn either(&mut self, items: &mut Items<'a>) -> Result<Phrase, String> {
        let (mut words, mut longer) = (Vec::new(), Vec::new());
        loop {
            match self.sequence(items)? {
                Phrase::OneOf(symbols) => words.extend_from_slice(&symbols),
                phrase => longer.push(phrase),
            }
            if items.next_if_eq(&"|").is_none() {
                break;
            }
        }
        if !words.is_empty() {
            longer.push(one_of(words));
        }
        Ok(if longer.len() == 1 { longer.remove(0) } else { Phrase::Either(longer.into()) })
    }

    fn sequence(&mut self, items: &mut Items<'a>) -> Result<Phrase, String> {
        let mut parts = Vec::new();
        while let Some(item) = items.next_if(|item| !matches!(*item, "|" | ")")) {
            let part = self.part(item, items)?;
            let optional = items.next_if_eq(&"?").is_some();
            parts.push(if optional { Phrase::Optional(part.into()) } else { part });
        }
        sequence(parts)
    }

    fn part(&mut self, item: &'a str, items: &mut Items<'a>) -> Result<Phrase, String> {
        if let Some(name) = item.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
            return self.list(name);
        }
        if let Some(list) = item.strip_prefix('!').filter(|rest| rest.starts_with('{')) {
            return match self.part(list, items)? {
                Phrase::OneOf(symbols) => Ok(Phrase::WordBut(symbols)),
                _ => Err(format!("more than single words after `!` in {list}")),
            };
        }
        if let Some(most) = item.strip_prefix('~').and_then(|count| count.parse().ok()) {
            // Nested, so that a gap has one state for each length.
            let longer = |gap| Phrase::Sequence([any_word(), gap].into());
            let one = Phrase::Optional(any_word().into());
            return Ok((1..most).fold(one, |gap, _: u8| Phrase::Optional(longer(gap).into())));
        }
        if let Some((stem, endings)) = item.strip_suffix(']').and_then(|rest| rest.split_once('['))
        {
            let forms = endings.split(',').chain([""]).map(|ending| format!("{stem}{ending}"));
            return Ok(one_of(forms.flat_map(|form| self.vocabulary.learn(&form)).collect()));
        }
        Ok(match item {
            "(" => {
                let group = self.either(items)?;
                items.next().ok_or("an unclosed `(`")?;
                group
            }
            "?" => return Err("a stray `?`".to_owned()),
            "*" => any_word(),
            "^" => one_of(vec![START]),
            "$" => one_of(vec![END]),
            "@capitals" => one_of(vec![CAPITALS]),
            "@name" => one_of(vec![NAME]),
            "@number" => one_of(vec![NUMBER]),
            "@hidden" => one_of(vec![HIDDEN]),
            _ => match item.as_bytes() {
                [mark] | [b'\\', mark] if mark.is_ascii_punctuation() => {
                    one_of(vec![(*mark).into()])
                }
                _ => {
                    let symbols = self.vocabulary.learn(item);
                    sequence(symbols.into_iter().map(|symbol| one_of(vec![symbol])).collect())?
                }
            },
        })
    }

    fn list(&mut self, name: &'a str) -> Result<Phrase, String> {
        if let Some(phrase) = self.parsed.get(name) {
            return Ok(phrase.clone());
        }
        let phrase = self.parse(self.lists.get(name).ok_or(format!("no list `{name}`"))?)?;
        self.parsed.insert(name, phrase.clone());
        Ok(phrase)
    }
}

fn any_word() -> Phrase {
    Phrase::WordBut([].into())
}

fn one_of(mut symbols: Vec<Symbol>) -> Phrase {
    symbols.sort_unstable();
    symbols.dedup();
    Phrase::OneOf(symbols.into())
}

fn sequence(mut parts: Vec<Phrase>) -> Result<Phrase, String> {
    match parts.len() {
        0 => Err("an empty alternative".to_owned()),
        1 => Ok(parts.remove(0)),
        _ => Ok(Phrase::Sequence(parts.into())),
    }
}

/// Cuts at spaces and around operators. A backslash takes the next character with it.
fn items(source: &str) -> Vec<&str> {
    let is_operator = |c: char| "()|?".contains(c);
    let (mut items, mut rest) = (Vec::new(), source.trim_start());
    while let Some(first) = rest.chars().next() {
        let len = match first {
            '\\' => 2,
            _ if is_operator(first) => 1,
            _ => rest.find(|c: char| is_operator(c) || c.is_whitespace()).unwrap_or(rest.len()),
        };
        items.push(&rest[..len]);
        rest = rest[len..].trim_start();
    }
    items
}
