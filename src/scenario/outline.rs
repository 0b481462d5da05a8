//! Where each key and value stands in YAML text. Start from [`Node::of`].

use std::collections::HashMap;
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use libyaml_safer::{EventData, MappingStyle, Parser, ScalarStyle, SequenceStyle};

/// More than a scenario may nest.
const MAX_DEPTH: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Style {
    /// A scalar or an alias.
    #[default]
    Leaf,
    Block,
    /// Between brackets.
    Flow,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    /// The key that leads to it, if it stands in a mapping.
    pub key: String,
    /// Where that key starts, or else the value.
    pub start: usize,
    pub value: Range<usize>,
    pub style: Style,
    /// A scalar's text as it was spelled, before it became a number. An alias has its anchor's.
    pub scalar: Option<Arc<str>>,
    /// An alias has those of its anchor.
    pub children: Arc<[Node]>,
}

impl Node {
    /// The first mapping or list in `text`, as far as it can be parsed.
    pub fn of(text: &str) -> Self {
        let mut parser = Parser::new();
        // The parser panics on a block of text that ends without a line break.
        parser.set_input(text.as_bytes().chain(&b"\n"[..]));
        let offset = |index: u64| text.floor_char_boundary(index as usize);
        let mut events = parser.map_while(Result::ok).map(|event| {
            (event.data, offset(event.start_mark.index)..offset(event.end_mark.index))
        });
        let mut reader = Reader { text, events: &mut events, anchors: HashMap::new() };
        let mut roots = std::iter::from_fn(|| reader.node(0));
        roots
            .find_map(|root| root.ok().filter(|root| root.style != Style::Leaf))
            .unwrap_or_default()
    }

    /// The value of `key`, which a merge may have brought in.
    pub fn find(&self, key: &str) -> Option<&Self> {
        self.own(key).or_else(|| {
            let merged = self.own("<<")?;
            merged.own(key).or_else(|| merged.children.iter().find_map(|each| each.own(key)))
        })
    }

    pub fn own(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key == key)
    }
}

struct Reader<'a> {
    text: &'a str,
    events: &'a mut dyn Iterator<Item = (EventData, Range<usize>)>,
    anchors: HashMap<String, Node>,
}

impl Reader<'_> {
    /// An `Err` holds the end of an event that starts no node, such as a closing bracket.
    fn node(&mut self, depth: usize) -> Option<Result<Node, usize>> {
        let (event, value) = self.events.next().filter(|_| depth < MAX_DEPTH)?;
        let mut node = Node { start: value.start, value, ..Node::default() };
        let (anchor, is_mapping, is_flow) = match event {
            EventData::MappingStart { anchor, style, .. } => {
                (anchor, true, style == MappingStyle::Flow)
            }
            EventData::SequenceStart { anchor, style, .. } => {
                (anchor, false, style == SequenceStyle::Flow)
            }
            EventData::Alias { anchor } => {
                let Node { children, scalar, .. } =
                    self.anchors.get(&anchor).cloned().unwrap_or_default();
                return Some(Ok(Node { children, scalar, ..node }));
            }
            EventData::Scalar { anchor, value, style, .. } => {
                // The blank lines after a block of text are part of it only under `|+`.
                let written = &self.text[node.value.clone()];
                let kept = match written.strip_suffix('\n') {
                    Some(all) if style != ScalarStyle::Plain && value.ends_with("\n\n") => all,
                    _ => written.trim_end(),
                };
                node.value.end = node.value.start + kept.len();
                node.scalar = Some(value.as_str().into());
                self.anchors.extend(anchor.map(|name| (name, node.clone())));
                return Some(Ok(Node { key: value, ..node }));
            }
            _ => return Some(Err(node.value.end)),
        };
        let mut children: Vec<Node> = Vec::new();
        let mut next = self.node(depth + 1);
        while let Some(Ok(first)) = next {
            children.push(match is_mapping.then(|| self.node(depth + 1)) {
                Some(Some(Ok(value))) => Node { key: first.key, start: first.start, ..value },
                _ => Node { key: String::new(), ..first },
            });
            next = self.node(depth + 1);
        }
        node.style = if is_flow { Style::Flow } else { Style::Block };
        node.value.end = match (next, children.last()) {
            (Some(Err(bracket)), _) if is_flow => bracket,
            (_, last) => last.map_or(node.value.end, |last| last.value.end),
        };
        node.children = children.into();
        self.anchors.extend(anchor.map(|name| (name, node.clone())));
        Some(Ok(node))
    }
}
