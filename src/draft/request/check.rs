//! Finds the wanted values in a writer's words, and says why a request is dropped.

use std::sync::LazyLock;

use regex::Regex;

use super::{Detail, Mention, Wanted};
use crate::text::{self, pattern};
use crate::tools::Tool;
use crate::words::{name_words, phrase, stems, words};

const LONGEST: usize = 300;
/// So many words in a row are a copy.
const COPIED: usize = 6;
const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Dropped {
    #[error("made no short request")]
    NoRequest,
    #[error("lacked a value")]
    LacksValue,
    #[error("added a value")]
    AddsValue,
    #[error("could mean another call")]
    Ambiguous,
    #[error("named the tool")]
    NamesTool,
    #[error("copied a description")]
    Copies,
    #[error("nearly repeated another")]
    Repeats,
    #[error("failed the proof")]
    Unproven,
}

/// What stands for a detail in a wording.
fn mark(at: usize) -> String {
    format!("\0{}", char::from_u32(0xe000 + at as u32).unwrap_or_default())
}

impl Wanted {
    /// The writer's words, with each value spelled exactly. `own` is the tool that they are to ask for.
    pub fn check(
        &self,
        written: &str,
        own: Option<&Tool>,
        tools: &[&Tool],
    ) -> Result<String, Dropped> {
        static VALUE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r#"["`/_*\[<{=0-9]|\B'\w|\w\.\w"#));
        static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\w,\x00] (\p{Lu}\w+)"));
        // "The target" without its value is a second thing, which the call does not have.
        static DANGLING: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"\b(target|source|destination)( \w+)?([.?,]|$| and | with )")
        });
        static NEGATION: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?i)n't\b|\b(without|lack\w*|missing)\b"));
        let written = written.replace("  ", " ").replace(['“', '”'], "\"").replace(['‘', '’'], "'");
        let inside = written.strip_prefix('"').and_then(|it| it.strip_suffix('"')).filter(|it| {
            !it.starts_with(' ') && it.find('"').is_none_or(|at| it[..at].ends_with(' '))
        });
        let mut request = inside.unwrap_or(&written).to_owned();
        // One that asks how, or tells what the user does, is answered in words.
        static TELLS: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?i)\bhow (?:do|can|to)\b|^I(?: (\w+)|'ll|'ve)"));
        let is_a_wish = |verb: regex::Match<'_>| ["need", "want", "would"].contains(&verb.as_str());
        let tells =
            TELLS.captures(&request).is_some_and(|found| !found.get(1).is_some_and(is_a_wish));
        if tells
            || !request.contains(' ')
            || request.len() > LONGEST
            || text::line(&request, usize::MAX) != request
        {
            return Err(Dropped::NoRequest);
        }
        let rest =
            self.take_values(&mut request)? + &self.counts.concat().replace(char::is_numeric, "");
        let (said, its_stems) = (words(&rest), stems(&NEGATION.replace_all(&rest, " not $0")));
        let known = stems(&String::from_iter(
            own.map(|it| format!("{} {} {}", it.name, it.description, it.schema)),
        ));
        let names_another = NAME
            .captures_iter(&rest)
            .any(|name| !stems(&name[1]).is_subset(&known))
            || said.iter().any(|word| self.others.contains(word) && !stems(word).is_subset(&known));
        let names = |tool: &&Tool| {
            let name = name_words(&tool.name);
            name.len() > 1
                && (request.contains(&tool.name)
                    || own.is_some() && phrase(&said).contains(&phrase(&name)))
        };
        let copies = |tool: &Tool| {
            let described = words(&tool.description);
            described.len() > 3
                && described
                    .windows(COPIED.min(described.len()))
                    .any(|run| phrase(&said).contains(&phrase(run)))
        };
        match () {
            () if tools.iter().any(names) => Err(Dropped::NamesTool),
            () if own.is_some() && (VALUE.is_match(&rest) || names_another) => {
                Err(Dropped::AddsValue)
            }
            () if own.is_some_and(copies) => Err(Dropped::Copies),
            () if !self.cues.are_met_by(&its_stems) => Err(Dropped::Ambiguous),
            () if DANGLING.is_match(&rest) && self.details.iter().any(|it| it.is_directed) => {
                Err(Dropped::Ambiguous)
            }
            () if self.counts.is_empty() || request.ends_with(['.', '?', '!']) => {
                Ok(request + &self.counts.concat())
            }
            () => Ok(request + "." + &self.counts.concat()),
        }
    }

    /// `request`, which was for `other`, with these values in place of its own. `None` unless both
    /// have values of the same kinds, and make the same choices.
    pub fn in_words_of(&self, other: &Self, request: &str) -> Option<String> {
        let is_alike = |(a, b): (&Detail, &Detail)| {
            let is_exchangeable = matches!(a.mention, Mention::Exact { .. } | Mention::Number)
                && a.value != "1"
                && b.value != "1";
            (&a.label, &a.source) == (&b.label, &b.source)
                && (is_exchangeable || a.value == b.value)
        };
        let fits = (self.details.len(), self.is_whole) == (other.details.len(), other.is_whole)
            && self.details.iter().zip(&other.details).all(is_alike);
        let marked = other
            .take_values(&mut request.strip_suffix(&other.counts.concat())?.to_owned())
            .ok()
            .filter(|_| fits)?;
        Some(
            self.details
                .iter()
                .enumerate()
                .fold(marked, |text, (at, it)| text.replace(&mark(at), &it.value)),
        )
    }

    /// Mends each value in `request`, and gives the words around them.
    fn take_values(&self, request: &mut String) -> Result<String, Dropped> {
        // A mark stands for each value meanwhile, and the longest go first, so that none is found in another.
        let mut order = Vec::from_iter(self.details.iter().enumerate());
        order.sort_by_key(|(_, detail)| std::cmp::Reverse(detail.value.len()));
        let (mut marked, mut spellings) = (request.clone(), Vec::new());
        for (at, Detail { label, value, mention, .. }) in order {
            let spelled = match mention {
                Mention::Switch if stems(label).is_disjoint(&stems(&marked)) => {
                    return Err(Dropped::LacksValue);
                }
                Mention::Switch => continue,
                Mention::Number => {
                    let word = value.parse().ok().and_then(|number: usize| NUMBERS.get(number));
                    format!("{}|{}", regex::escape(value), word.copied().unwrap_or("\0"))
                }
                Mention::Choice => format!(r"{}\w{{0,3}}", regex::escape(value)),
                Mention::Exact { quoted: true } => regex::escape(value).replace('_', "[_ ]"),
                Mention::Exact { .. } => regex::escape(value),
            };
            let found = Regex::new(&format!(
                r#"(?i)(?:^|[\s(:])((?:["'`]({spelled})([.,!?/]?)["'`])|({spelled}))(?:$|'s\b|[.,;:!?)/]*(?:\s|$))"#
            ));
            let found =
                found.ok().and_then(|it| it.captures(&marked)).ok_or(Dropped::LacksValue)?;
            let (whole, stop) = (
                found.get(1).ok_or(Dropped::LacksValue)?,
                found.get(3).map_or("", |it| it.as_str()).replace('/', ""),
            );
            spellings.push((
                at,
                match mention {
                    Mention::Exact { quoted } if *quoted || found.get(2).is_some() => {
                        format!("\"{value}\"")
                    }
                    Mention::Exact { .. } => value.clone(),
                    _ => found.get(2).or(found.get(4)).map_or("", |it| it.as_str()).to_owned(),
                },
            ));
            let range = whole.range();
            marked.replace_range(range, &(mark(at) + &stop));
        }
        let directed = self.details.iter().enumerate().filter(|(_, it)| it.is_directed);
        if !directed.map(|(at, _)| marked.find(&mark(at))).is_sorted() {
            return Err(Dropped::Ambiguous);
        }
        *request = spellings
            .iter()
            .fold(marked.clone(), |text, (at, value)| text.replace(&mark(*at), value));
        Ok(marked)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::draft::parameter::tests::tool;
    use crate::draft::values::Source;

    fn check(written: &str) -> Result<String, Dropped> {
        let detail = |label: &str, value: &str, mention| Detail {
            label: label.into(),
            value: value.into(),
            hint: String::new(),
            mention,
            is_directed: label != "count",
            source: Source::New,
        };
        let details = vec![
            detail("from", "a/b.txt", Mention::Exact { quoted: false }),
            detail("to", "Old box", Mention::Exact { quoted: true }),
            detail("count", "2", Mention::Number),
        ];
        let own = tool("shelve_copies", "Puts some copies of a sheet into a box.", json!({}));
        Wanted { details, others: ["attic".into()].into(), ..Wanted::default() }.check(
            written,
            Some(&own),
            &[&own],
        )
    }

    #[test]
    fn values_are_spelled_exactly_and_quoted_where_their_ends_are_unclear() {
        for written in [
            "Put a/b.txt in old box, two times.",
            "Put A/B.txt in “Old Box,” two times.",
            "\"Put a/b.txt in 'Old box', two times.\"",
        ] {
            assert_eq!(
                check(written).unwrap(),
                "Put a/b.txt in \"Old box\", two times.",
                "{written}"
            );
        }
    }

    #[test]
    fn an_unfair_request_is_dropped_with_its_cause() {
        for (written, why) in [
            ("Sure!\nPut a/b.txt in Old box 2 times", Dropped::NoRequest),
            ("I put a/b.txt in Old box 2 times", Dropped::NoRequest),
            ("Put b.txt in Old box 2 times", Dropped::LacksValue),
            ("Put a/b.txt in Old box 12 times", Dropped::LacksValue),
            ("Put a/b.txt in \"Old box of mine\" 2 times", Dropped::LacksValue),
            ("Put a/b.txt and c.txt in Old box 2 times", Dropped::AddsValue),
            ("Put a/b.txt in Old box 2 times for Mira", Dropped::AddsValue),
            ("Put a/b.txt in Old box and the attic 2 times", Dropped::AddsValue),
            ("Put Old box in a/b.txt 2 times", Dropped::Ambiguous),
            ("Shelve copies, 2, of a/b.txt in Old box", Dropped::NamesTool),
            ("a/b.txt in Old box, 2: some copies of a sheet into it", Dropped::Copies),
        ] {
            assert_eq!(check(written), Err(why), "{written}");
        }
    }

    #[test]
    fn a_wording_takes_other_values_of_the_same_kinds() {
        let wanted = |value: &str, source| {
            let (label, mention) = ("name".to_owned(), Mention::Exact { quoted: true });
            let detail = Detail {
                label,
                value: value.into(),
                hint: String::new(),
                mention,
                is_directed: false,
                source,
            };
            Wanted { details: vec![detail], ..Wanted::default() }
        };
        let (old, request) = (wanted("ash", Source::New), "Plant \"ash\", please.");
        assert_eq!(
            wanted("red oak", Source::New).in_words_of(&old, request).unwrap(),
            "Plant red oak, please."
        );
        assert_eq!(wanted("elm", Source::Stated).in_words_of(&old, request), None);
    }
}
