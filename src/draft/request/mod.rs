//! What a request has to say. No I/O. Start from [`Wanted::of`].

mod check;

use std::collections::HashSet;

use serde_json::Value;

use super::Kind;
use super::cues::Cues;
use super::samples::{Samples, short};
use super::search::Solution;
use super::values::{Argument, Source};
use crate::text;
use crate::tools::fixture::PROJECT;
use crate::words::name_words;
pub use check::Dropped;

/// In the names of values that a request could swap.
const DIRECTED: [&str; 8] = ["from", "to", "source", "destination", "dest", "target", "old", "new"];

#[derive(Clone, Copy, PartialEq)]
enum Mention {
    /// Letter for letter, and between quotes where its ends would be unclear.
    Exact {
        quoted: bool,
    },
    Number,
    /// One of a few, in any form.
    Choice,
    Switch,
}

#[derive(Clone)]
struct Detail {
    label: String,
    value: String,
    hint: String,
    mention: Mention,
    is_directed: bool,
    source: Source,
}

#[derive(Clone, Default)]
pub struct Wanted {
    details: Vec<Detail>,
    /// Values of the same kinds, which it must not name.
    others: HashSet<String>,
    is_whole: bool,
    /// Options that count something, which a small writer garbles. They follow its words.
    counts: Vec<String>,
    pub cues: Cues,
}

impl Wanted {
    /// `system` is what a model is told anyway.
    pub fn of(solution: &Solution, samples: &Samples, system: &str) -> Self {
        let mut wanted = Self::default();
        let result = solution
            .worked
            .result
            .as_ref()
            .filter(|_| !solution.worked.writes)
            .map_or("", |it| it.own_text());
        for Argument { parameter, source, is_optional, values } in &solution.arguments {
            if let Source::Data(kind @ (Kind::Lines(_) | Kind::Field { .. })) = source {
                wanted.others.extend(
                    samples.pools.get(kind).into_iter().flat_map(|pool| pool.keys().cloned()),
                );
            }
            for value in values {
                let text = text::of_value(value);
                if text.starts_with('/')
                    && system.split_whitespace().any(|it| it.trim_end_matches(['.', ',']) == text)
                {
                    // Where it could be another folder, the writer needs something to say.
                    wanted.is_whole |= *source != Source::Project && text == PROJECT;
                    continue;
                }
                // A result that repeats a path is another under another spelling.
                let is_repeated = result
                    .match_indices(&text)
                    .any(|(at, _)| !result[at + text.len()..].starts_with('/'));
                let is_a_path = short(&text) != text;
                let mention = match value {
                    Value::Bool(_) => Mention::Switch,
                    Value::Number(_) => Mention::Number,
                    _ if *source == Source::Stated && text.chars().all(char::is_alphabetic) => {
                        Mention::Choice
                    }
                    _ => Mention::Exact {
                        quoted: text.contains([' ', '*'])
                            || (*source == Source::New
                                || *source == Source::Data(Kind::Words)
                                || parameter.is_named(&["type"]))
                                && !is_a_path,
                    },
                };
                let label = name_words(&parameter.name).join(" ");
                if *is_optional
                    && mention == Mention::Number
                    && label.ends_with('s')
                    && parameter.description().is_empty()
                {
                    wanted.counts.push(format!(
                        " Use {text} {}.",
                        if text == "1" { label.trim_end_matches('s') } else { &label }
                    ));
                    continue;
                }
                let has_hint = *is_optional && !parameter.description().is_empty();
                wanted.details.push(Detail {
                    label,
                    hint: if has_hint {
                        format!(
                            " ({})",
                            text::line(
                                parameter.description().split(". ").next().unwrap_or_default(),
                                70
                            )
                        )
                    } else {
                        String::new()
                    },
                    value: if is_repeated { text } else { short(&text).to_owned() },
                    is_directed: parameter.is_named(&DIRECTED),
                    mention,
                    source: source.clone(),
                });
            }
        }
        wanted
    }

    /// For a request that needs no tool.
    pub fn about(label: &str, value: &str) -> Self {
        let (label, value, hint) = (label.to_owned(), value.to_owned(), String::new());
        let detail = Detail {
            label,
            value,
            hint,
            mention: Mention::Choice,
            is_directed: false,
            source: Source::Stated,
        };
        Self { details: vec![detail], ..Self::default() }
    }

    /// For a request about a database. Each detail is a label, a value and whether that is a number.
    /// A wording fits only the same `action`.
    pub fn naming(
        action: &str,
        details: impl Iterator<Item = (String, String, bool)>,
        cues: Cues,
    ) -> Self {
        let detail = |(label, value, is_a_number): (String, String, bool)| Detail {
            mention: if is_a_number { Mention::Number } else { Mention::Exact { quoted: false } },
            source: Source::Data(Kind::Field { name: label.clone(), owner: action.to_owned() }),
            hint: String::new(),
            is_directed: false,
            label,
            value,
        };
        Self { details: details.map(detail).collect(), cues, ..Self::default() }
    }

    /// As the writer is given them.
    pub fn details(&self) -> String {
        let spell = |it: &Detail| match it.mention {
            Mention::Exact { quoted: true } => format!("\"{}\"", it.value),
            _ => it.value.clone(),
        };
        let each = self.details.chunk_by(|a, b| a.label == b.label).map(|alike| {
            format!(
                "{} {}{}",
                alike[0].label,
                Vec::from_iter(alike.iter().map(spell)).join(" and "),
                alike[0].hint
            )
        });
        let each = each.chain(self.is_whole.then(|| "folder: the top of the project".to_owned()));
        Some(Vec::from_iter(each).join("; "))
            .filter(|all| !all.is_empty())
            .unwrap_or("none".to_owned())
    }
}
