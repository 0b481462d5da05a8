//! A file that a scenario was read from, and places in it. Start from [`Place::error`].

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Context, Result, bail};
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

pub const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(Debug)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// `None` for a bundled scenario.
    pub path: Option<PathBuf>,
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Arc<Self>> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        Self::check_size(&name, read.with_context(|| format!("cannot read {name}"))?)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self { name, path: Some(path.into()), text: text.into_owned() };
        if let Some(at) =
            source.text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER))
        {
            bail!(source.render(at, "this is not UTF-8 text; save the file as UTF-8"));
        }
        Ok(Arc::new(source))
    }

    pub fn check_size(name: &str, bytes: usize) -> Result<()> {
        if bytes as u64 > MAX_FILE_BYTES {
            bail!("{name} is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
        }
        Ok(())
    }

    /// What relative paths in it start from.
    pub fn folder(&self) -> &Path {
        let parent = self.path.as_deref().and_then(Path::parent);
        parent.filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// The byte at a line and a column, which count from 1.
    pub fn offset(&self, line: usize, column: usize) -> usize {
        let start: usize =
            self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let before = self.text[start..].chars().take(column.saturating_sub(1));
        start + before.map(char::len_utf8).sum::<usize>()
    }

    /// The line and the column of a byte.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..offset];
        (
            before.matches('\n').count() + 1,
            before.rsplit('\n').next().unwrap_or_default().chars().count() + 1,
        )
    }

    /// `file:line:column: message`, with the line shown beneath.
    pub fn render(&self, offset: usize, message: &str) -> String {
        const AROUND: usize = 200;
        let (line, column) = self.position(offset);
        let start = self.text[..offset].rfind('\n').map_or(0, |at| at + 1);
        let start = start.max(self.text.floor_char_boundary(offset.saturating_sub(AROUND)));
        let end = self.text[offset..].find(['\r', '\n']).map_or(self.text.len(), |at| offset + at);
        let shown = &self.text[start..end.min(self.text.floor_char_boundary(offset + AROUND))];
        let from = offset - start;
        let word =
            shown[from..].find([' ', ',', ':', '}', ']']).map_or(shown.len(), |at| from + at);
        let snippet = Snippet::source(shown)
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(from..word));
        let group = annotate_snippets::Group::with_level(Level::ERROR).element(snippet);
        format!(
            "{}:{line}:{column}: {message}\n{}",
            self.name,
            Renderer::plain().term_width(80).render(&[group])
        )
    }
}

#[derive(Clone, Debug)]
enum Step {
    Key(String),
    Index(usize),
}

/// A path into a source. Its line is only looked up for a message, which parses the file again.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    steps: Vec<Step>,
}

impl Place {
    pub fn root(source: Arc<Source>) -> Self {
        Self { source, steps: Vec::new() }
    }

    pub fn is_root(&self) -> bool {
        self.steps.is_empty()
    }

    /// The keys and indices that lead here.
    pub fn path(&self) -> Vec<String> {
        let name = |step: &Step| match step {
            Step::Key(key) => key.clone(),
            Step::Index(index) => index.to_string(),
        };
        self.steps.iter().map(name).collect()
    }

    fn step(&self, step: Step) -> Self {
        Self { source: Arc::clone(&self.source), steps: [&self.steps[..], &[step]].concat() }
    }

    pub fn key(&self, key: &str) -> Self {
        self.step(Step::Key(key.to_owned()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.step(Step::Index(index))
    }

    /// An error that points at the value here.
    pub fn error(&self, message: impl fmt::Display) -> anyhow::Error {
        anyhow::anyhow!(self.source.render(self.offset(false), &message.to_string()))
    }

    /// An error that points at the key that leads here.
    pub fn key_error(&self, message: impl fmt::Display) -> anyhow::Error {
        anyhow::anyhow!(self.source.render(self.offset(true), &message.to_string()))
    }

    pub fn line(&self) -> usize {
        self.source.position(self.offset(true)).0
    }

    /// Walks the file with a seed that fails on arrival, since only errors carry a location.
    pub fn offset(&self, at_key: bool) -> usize {
        let arrived = Walk { steps: &self.steps, at_key }
            .deserialize(serde_yaml::Deserializer::from_str(&self.source.text));
        arrived
            .err()
            .and_then(|error| error.location())
            .map_or(0, |at| self.source.offset(at.line(), at.column()))
    }
}

/// Any scalar is an error too, as is a path that leads nowhere, such as through a merge key: the
/// nearest place will do.
#[derive(Clone, Copy)]
struct Walk<'a> {
    steps: &'a [Step],
    at_key: bool,
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping or a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if let [Step::Index(index), steps @ ..] = self.steps {
            for _ in 0..*index {
                items.next_element::<IgnoredAny>()?;
            }
            items.next_element_seed(Walk { steps, ..self })?;
        }
        Err(A::Error::custom("here"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        if let [Step::Key(name), steps @ ..] = self.steps {
            while let Some(is_it) =
                entries.next_key_seed(Key { name, is_goal: self.at_key && steps.is_empty() })?
            {
                if is_it {
                    return entries.next_value_seed(Walk { steps, ..self });
                }
                entries.next_value::<IgnoredAny>()?;
            }
        }
        Err(A::Error::custom("here"))
    }
}

struct Key<'a> {
    name: &'a str,
    is_goal: bool,
}

impl<'de> DeserializeSeed<'de> for Key<'_> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<bool, D::Error> {
        from.deserialize_str(self)
    }
}

impl Visitor<'_> for Key<'_> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<bool, E> {
        if key == self.name && self.is_goal { Err(E::custom("here")) } else { Ok(key == self.name) }
    }
}
