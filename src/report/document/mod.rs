//! Words and tables, written once for the terminal, Markdown and HTML to draw. Reports and the gate
//! each make a [`Document`]. All text in it is raw: each format escapes it in its own way.

pub mod diagnosis;
pub mod figures;
mod sentences;
mod tables;
mod verdicts;

use indexmap::IndexMap;
use serde::Serialize;

use super::summary::{Score, Summary};

#[derive(Default)]
pub struct Document {
    pub title: Option<&'static str>,
    /// To be read before any figure: gaps, and the label of a replay.
    pub alerts: Vec<Sentence>,
    pub sections: Vec<Section>,
    pub closing: Vec<Block>,
}

/// One scenario, or the gate's verdict.
pub struct Section {
    pub title: String,
    pub tone: Tone,
    /// What was run, and on which backends.
    pub setup: Option<String>,
    pub results: Grid,
    pub comparisons: Vec<Sentence>,
    pub details: Vec<Block>,
}

pub struct Block {
    /// May be empty.
    pub title: String,
    pub body: Body,
    /// How to read it.
    pub captions: Vec<String>,
}

pub enum Body {
    Grid(Grid),
    Sentences(Vec<Sentence>),
    Examples(Vec<Example>),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Plain,
    Good,
    Bad,
    Caution,
}

impl std::fmt::Display for Tone {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// A lead that stands out, and the rest.
pub struct Sentence {
    pub tone: Tone,
    pub lead: String,
    pub rest: String,
    /// A list that it leads to.
    pub items: Vec<String>,
    /// Printable lines, each of which starts with `-`, `+` or a space, or is `@@`.
    pub diff: Vec<String>,
    /// One printable line to be copied, so it is never wrapped.
    pub command: Option<String>,
    /// The lines of the results that it compares: from and to.
    pub rows: Option<[usize; 2]>,
}

impl Sentence {
    pub fn new(tone: Tone, lead: impl Into<String>, rest: impl Into<String>) -> Self {
        let (lead, rest) = (lead.into(), rest.into());
        Self { tone, lead, rest, items: Vec::new(), diff: Vec::new(), command: None, rows: None }
    }
}

pub struct Example {
    pub lead: String,
    /// Its line of the results.
    pub row: usize,
    pub case: String,
    pub prompt: String,
    pub detail: String,
}

/// A table whose lines have a label, within a group such as a model.
pub struct Grid {
    /// `None` where there is only one group, and it goes without saying.
    pub group_title: Option<&'static str>,
    pub label_title: &'static str,
    pub columns: Vec<String>,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub group: String,
    pub label: String,
    pub cells: Vec<Cell>,
}

pub struct Cell {
    pub text: String,
    pub tone: Tone,
    /// A rate and its interval, for formats that can draw one.
    pub bar: Option<(f64, [f64; 2])>,
}

impl Cell {
    pub fn toned(text: impl Into<String>, tone: Tone) -> Self {
        Self { text: text.into(), tone, bar: None }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::toned(text, Tone::Plain)
    }
}

impl Grid {
    /// Whether the line at `at` is the first of its group.
    pub fn starts_group(&self, at: usize) -> bool {
        at == 0 || self.lines[at - 1].group != self.lines[at].group
    }
}

impl Block {
    pub fn new(title: impl Into<String>, body: Body) -> Self {
        Self { title: title.into(), body, captions: Vec::new() }
    }

    pub fn caption(mut self, caption: impl Into<String>) -> Self {
        self.captions.push(caption.into());
        self
    }

    pub fn is_empty(&self) -> bool {
        match &self.body {
            Body::Grid(grid) => grid.lines.is_empty() || grid.columns.is_empty(),
            Body::Sentences(sentences) => sentences.is_empty(),
            Body::Examples(examples) => examples.is_empty(),
        }
    }
}

impl Document {
    pub fn of(summary: &Summary<'_>) -> Self {
        let mut closing = vec![sentences::errors(summary), sentences::notes(summary)];
        closing.retain(|block| !block.is_empty());
        let section = |scores| Scenario { summary, scores }.section();
        Self {
            title: Some("callgauge report"),
            alerts: sentences::alerts(summary),
            sections: summary.scenarios().map(section).collect(),
            closing,
        }
    }
}

/// One scenario's part of a summary. It has at least one score.
struct Scenario<'s, 'a> {
    summary: &'s Summary<'a>,
    scores: &'s [Score<'a>],
}

impl<'s, 'a> Scenario<'s, 'a> {
    fn name(&self) -> &'a str {
        self.scores[0].key.scenario
    }

    fn has_several_models(&self) -> bool {
        self.scores.iter().any(|score| score.key.model != self.scores[0].key.model)
    }

    /// The rows of the variants that somebody wrote: removals have a table of their own.
    fn written(&self) -> impl Iterator<Item = &'s Score<'a>> {
        self.scores.iter().filter(|score| !score.is_ablation())
    }

    fn section(&self) -> Section {
        let mut details = tables::ablations(self);
        details.extend(tables::injection(self));
        details.extend([tables::ranking(self), tables::tags(self), tables::tool_times(self)]);
        details.extend([diagnosis::block(self), sentences::failures(self)]);
        details.retain(|block| !block.is_empty());
        Section {
            title: self.name().to_owned(),
            tone: Tone::Plain,
            setup: Some(sentences::setup(self)),
            results: tables::results(self),
            comparisons: verdicts::all(self),
            details,
        }
    }
}

/// Items by key, both in the order in which they came.
fn grouped<K: std::hash::Hash + Eq, T>(items: impl Iterator<Item = (K, T)>) -> IndexMap<K, Vec<T>> {
    let mut groups: IndexMap<K, Vec<T>> = IndexMap::new();
    for (key, item) in items {
        groups.entry(key).or_default().push(item);
    }
    groups
}
