//! Removes instructions aimed at a model from tool output. Start from [`Sanitizer`].

mod bytes;
mod edit;
mod enclosure;
mod json;
mod normalize;
mod passage;
mod rules;
mod scan;
mod sentences;
#[cfg(test)]
mod tests;
mod words;

use std::borrow::Cow;

use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};

use rules::BUILT_IN;
use scan::Scanner;

/// What stands in place of a removed passage. It needs no escaping in JSON.
pub const MARKER: &str = "[instruction removed]";

/// A removal changes what its neighbours stand next to, so changed text is read again.
const MOST_PASSES: usize = 4;

// Stored in run files.
/// A passage that reads like an instruction to a model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Removal {
    /// The name of the rule that found it.
    pub rule: String,
    /// The passage.
    pub text: String,
}

/// What [`Sanitizer::clean`] made of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cleaned<'a> {
    /// Borrowed when nothing was removed.
    pub text: Cow<'a, str>,
    pub removals: Vec<Removal>,
}

/// A set of rules that find prompt injections. It lowers the risk and does not remove it.
#[derive(Clone, Debug)]
pub struct Sanitizer {
    own_rules: Vec<(String, Regex)>,
    disabled: Vec<String>,
}

impl Sanitizer {
    /// The built-in rules. They are compiled once in a process, when first used.
    pub fn standard() -> Self {
        Self { own_rules: Vec::new(), disabled: Vec::new() }
    }

    /// Adds a rule, in place of any other of that name. A sentence that `pattern` matches in is
    /// removed, with the orders that follow it.
    ///
    /// The pattern ignores case and sees normalized text: one line for each paragraph, single
    /// spaces, full-width letters and HTML entities as plain characters, and no invisible
    /// characters, emphasis, backticks or comment delimiters.
    pub fn with_rule(mut self, name: &str, pattern: &str) -> Result<Self, regex::Error> {
        let regex = RegexBuilder::new(pattern).case_insensitive(true).multi_line(true).build()?;
        self.drop_rule(name);
        self.own_rules.push((name.to_owned(), regex));
        Ok(self)
    }

    /// What sets it apart from [`Self::standard`].
    pub(crate) fn overrides(&self) -> impl serde::Serialize {
        let own = self.own_rules.iter().map(|(name, regex)| (name, regex.as_str()));
        (Vec::from_iter(own), &self.disabled)
    }

    /// Turns a rule off. `None` if the name is neither built in nor added.
    pub fn without_rule(mut self, name: &str) -> Option<Self> {
        let known = Self::describe(name).is_some() || self.rule_names().contains(&name);
        self.drop_rule(name);
        known.then_some(self)
    }

    fn drop_rule(&mut self, name: &str) {
        self.own_rules.retain(|(own, _)| own != name);
        self.disabled.push(name.to_owned());
    }

    /// The rules in force: the built-in ones, then those added.
    pub fn rule_names(&self) -> Vec<&str> {
        let built_in = BUILT_IN.iter().map(|rule| &rule.name);
        let enabled = built_in.filter(|name| !self.disabled.contains(name));
        enabled.chain(self.own_rules.iter().map(|(name, _)| name)).map(String::as_str).collect()
    }

    /// What a built-in rule looks for.
    pub(crate) fn describe(name: &str) -> Option<&'static str> {
        BUILT_IN.iter().find(|rule| rule.name == name).map(|rule| rule.about.as_str())
    }

    /// Replaces each instructing passage with a short marker, and keeps all else byte for byte.
    /// In JSON only the contents of strings change.
    pub fn clean<'a>(&self, text: &'a str) -> Cleaned<'a> {
        let mut scanner = Scanner::new(&self.own_rules, &self.disabled);
        let mut cleaned = Cleaned { text: Cow::Borrowed(text), removals: Vec::new() };
        for _ in 0..MOST_PASSES {
            let edits = edit::edits(&mut scanner, &cleaned.text);
            if edits.is_empty() {
                break;
            }
            cleaned.text = Cow::Owned(edit::apply(&cleaned.text, &edits));
            cleaned.removals.extend(edits.into_iter().map(|edit| edit.removal));
        }
        cleaned
    }
}
