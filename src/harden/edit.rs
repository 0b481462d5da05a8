//! A candidate is a list of edits to the starting variant.

use indexmap::IndexMap;
use serde_json::Value;

const FEWEST_TOGETHER: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// A line more in the description.
    Say(String),
    /// Takes the place of the starting variant's own words.
    Rewrite(String),
    /// The same, with a part of them.
    Shorten(String),
    Example(String),
    DoesNot(String),
    Parameters(Value),
    Fix(String, Value),
    Omit(String),
    Flatten(String),
    /// Comes last, so that all other changes go by the old name.
    Rename(String),
}

impl Change {
    pub fn is_a_loss(&self) -> bool {
        matches!(
            self,
            Self::Shorten(_) | Self::Fix(..) | Self::Omit(_) | Self::Flatten(_) | Self::Rename(_)
        )
    }
}

/// Who is to apply the repair, and so what it may change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Reach {
    /// Descriptions alone, for a fixed API
    Wording,
    /// Also names and arguments: all that a server or `serve --scenario` can change
    Server,
    /// Also the system prompt, and worked examples as turns, which only an application can send
    App,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    /// What it is, for people. Edits of one kind to one tool share it.
    pub label: String,
    /// By the name that the starting variant shows a tool under.
    pub changes: Vec<(String, Change)>,
    pub shots: Vec<Value>,
    /// A line more in the system prompt.
    pub system: Option<&'static str>,
    /// The search cases that it is meant to mend, by position.
    pub aims_at: Vec<usize>,
    /// The search cases that it gives away. They count in no score from then on.
    pub quotes: Vec<usize>,
}

impl Edit {
    /// Edits of one kind to several tools, as one: each alone would cost as many trials to judge.
    pub fn together(label: &str, edits: impl Iterator<Item = Self>) -> Option<Self> {
        let edits = Vec::from_iter(edits);
        let mut all = Self { label: label.to_owned(), ..Self::default() };
        let is_several = edits.len() >= FEWEST_TOGETHER;
        for edit in edits {
            all.changes.extend(edit.changes);
            all.aims_at.extend(edit.aims_at);
            all.quotes.extend(edit.quotes);
        }
        is_several.then_some(all)
    }

    /// The new names, by the old.
    pub fn names(edits: &[Self]) -> IndexMap<String, String> {
        let changes = edits.iter().flat_map(|edit| &edit.changes);
        IndexMap::from_iter(changes.filter_map(|(old, change)| match change {
            Change::Rename(new) => Some((old.clone(), new.clone())),
            _ => None,
        }))
    }

    pub fn but_names(edits: &[Self]) -> Vec<Self> {
        let mut edits = edits.to_vec();
        for edit in &mut edits {
            edit.changes.retain(|(_, change)| !matches!(change, Change::Rename(_)));
        }
        edits
    }

    pub fn content(&self) -> (&[(String, Change)], &[Value], Option<&str>) {
        (&self.changes, &self.shots, self.system)
    }
}
