//! A file that a scenario was read from, and places in it. Start from [`Place::error`].

use std::fmt;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Context, Result, bail};
use regex::Regex;

use super::outline::Node;
use crate::tools::Secrets;
use crate::{outfile, text};

pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// A key that opens a part of a scenario or of a client's file.
static SECTION: LazyLock<Regex> =
    LazyLock::new(|| text::pattern(r#"(?-u:\b)(servers|mcpServers|cases|variants|tools)"?:"#));

#[derive(Debug)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// `None` for a bundled scenario.
    pub path: Option<PathBuf>,
    pub text: String,
    outline: OnceLock<Node>,
}

impl Source {
    pub fn new(name: impl ToString, path: Option<&Path>, text: impl Into<String>) -> Arc<Self> {
        let (name, path) = (name.to_string(), path.map(Path::to_owned));
        Arc::new(Self { name, path, text: text.into(), outline: OnceLock::new() })
    }

    pub fn read(path: &Path) -> Result<Arc<Self>> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        Self::check_size(&name, read.with_context(|| format!("cannot read {name}"))?)?;
        let text = text::decode(&bytes);
        let malformed = text.is_err();
        let source = Self::new(name, Some(path), text.unwrap_or_else(|text| text));
        if let Some(at) =
            source.text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER))
        {
            bail!(source.render(at, "this is not UTF-8 text; save the file as UTF-8"));
        }
        Ok(source)
    }

    pub fn check_size(name: &str, bytes: usize) -> Result<()> {
        if bytes as u64 > MAX_FILE_BYTES {
            bail!("{name} is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
        }
        Ok(())
    }

    /// What relative paths in it start from.
    pub fn folder(&self) -> &Path {
        self.path.as_deref().map_or(Path::new("."), outfile::folder_of)
    }

    pub fn full_folder(&self) -> PathBuf {
        self.folder().canonicalize().unwrap_or_else(|_| self.folder().to_owned())
    }

    /// Parsed when it is first needed, which is for a message or an edit.
    pub(super) fn outline(&self) -> &Node {
        self.outline.get_or_init(|| Node::of(&self.text))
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

    /// A part of a line, with `*` for each byte of what may be a secret of a server's entry. A
    /// message can come before the entries are read, so they are searched as text.
    fn masked(&self, part: Range<usize>) -> String {
        const CONTEXT: usize = 2000;
        let end = self.text.floor_char_boundary(part.end + CONTEXT);
        let start = self.text.floor_char_boundary(part.start.saturating_sub(CONTEXT));
        let secrets = Secrets::default();
        let mut sections = SECTION.captures_iter(&self.text[..end]).peekable();
        while let Some(section) = sections.next() {
            let next = sections.peek().map_or(end, |next| next.get_match().start());
            let from = section.get_match().end();
            if section[1].ends_with("ervers") && from < part.end && next > part.start {
                secrets.add_unread(&self.text[from.max(start)..next]);
            }
        }
        let masked = secrets.replace_in_entry(&self.text[start..end], |it| "*".repeat(it.len()));
        masked[part.start - start..part.end - start].to_owned()
    }

    /// `file:line:column: message`, with the line shown beneath.
    pub fn render(&self, offset: usize, message: &str) -> String {
        const AROUND: usize = 200;
        if self.text.is_empty() {
            return message.to_owned();
        }
        let (line, column) = self.position(offset);
        let start = self.text[..offset].rfind('\n').map_or(0, |at| at + 1);
        let start = start.max(self.text.floor_char_boundary(offset.saturating_sub(AROUND)));
        let end = self.text[offset..].find(['\r', '\n']).map_or(self.text.len(), |at| offset + at);
        let masked = self.masked(start..end.min(self.text.floor_char_boundary(offset + AROUND)));
        let shown = masked.as_str();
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

/// A path into a source. Where it leads nowhere, the nearest place on the way stands for it.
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

    /// Whether the way here starts with `key`.
    pub fn is_under(&self, key: &str) -> bool {
        matches!(self.steps.first(), Some(Step::Key(first)) if first == key)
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
        anyhow::anyhow!(self.source.render(self.node().value.start, &message.to_string()))
    }

    /// An error that points at the key that leads here.
    pub fn key_error(&self, message: impl fmt::Display) -> anyhow::Error {
        anyhow::anyhow!(self.source.render(self.node().start, &message.to_string()))
    }

    /// The place of `key`, where it is written, and else this one.
    pub fn key_or_self(&self, key: &str) -> Self {
        if self.node().find(key).is_some() { self.key(key) } else { self.clone() }
    }

    /// The scalar here, as it was typed.
    pub fn spelling(&self) -> Option<&str> {
        self.node().scalar.as_deref()
    }

    pub fn line(&self) -> usize {
        self.source.position(self.node().start).0
    }

    fn node(&self) -> &Node {
        let mut node = self.source.outline();
        for step in &self.steps {
            let child = match step {
                Step::Key(key) => node.find(key),
                // One item may stand for a list.
                Step::Index(index) => {
                    (node.children.get(*index).filter(|item| item.key.is_empty()))
                        .or((*index == 0).then_some(node))
                }
            };
            let Some(child) = child else { break };
            node = child;
        }
        node
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_place_gets_its_line_or_the_nearest() {
        let text = "# 日本語の長いコメントです\r\na: &x\r\n  'b': text\r\nlist:\n- {id: 1}\n- id: 2\n\
                    c: *x\nd: {<<: *x}\ne: |\n  no line break";
        let root = Place::root(Source::new("s", None, text));
        let places = [
            root.key("a").key("b").key("deeper"),
            root.key("list").index(1).key("id"),
            root.key("list").index(0).key("absent"),
            root.key("c").key("b"),
            root.key("d").key("b"),
            root.key("e"),
        ];
        assert_eq!(places.map(|place| place.line()), [3, 6, 5, 3, 3, 9]);
    }
}
