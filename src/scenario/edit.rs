//! Changes values in YAML text and no other byte, since no YAML writer keeps comments. An anchor
//! can carry a change further, so the caller reads the result back.

use std::ops::Range;

use serde_json::Value;

use super::outline::{Node, Style};
use super::writing;

pub struct Edits<'a> {
    text: &'a str,
    is_json: bool,
    made: Vec<(Range<usize>, String)>,
}

impl<'a> Edits<'a> {
    pub fn of(text: &'a str) -> Self {
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
        Self { text, is_json, made: Vec::new() }
    }

    /// The new text, with the line ends of the old.
    pub fn apply(mut self) -> String {
        let is_crlf = self.text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
        self.made.sort_by_key(|(old, _)| (old.start, old.end));
        let (mut text, mut copied) = (String::new(), 0);
        for (old, new) in self.made {
            text += self.text.get(copied..old.start).unwrap_or_default();
            text += &if is_crlf { new.replace('\n', "\r\n") } else { new };
            copied = old.end.max(copied);
        }
        text + &self.text[copied..]
    }

    /// Turns the collection `node`, which reads as `old`, into `new` part by part. Returns false,
    /// with nothing done, where it has to be written anew.
    pub fn change(&mut self, node: &Node, old: &Value, new: &Value) -> bool {
        match (old, new) {
            _ if old == new => true,
            _ if node.style == Style::Leaf || node.children.is_empty() => false,
            (Value::Object(old), Value::Object(new)) if old.keys().all(|k| new.contains_key(k)) => {
                let (written, added): (Vec<_>, Vec<_>) =
                    new.iter().partition(|(key, _)| node.own(key).is_some());
                for (key, value) in written.into_iter().chain(added) {
                    let changed = match (node.own(key), old.get(key)) {
                        (Some(child), Some(old)) => self.change(child, old, value),
                        (_, old) => old == Some(value),
                    };
                    if !changed {
                        self.set(node, key, value, |indent| writing::entry(indent, key, value));
                    }
                }
                true
            }
            (Value::Array(old), Value::Array(new)) => self.change_list(node, old, new),
            _ => false,
        }
    }

    /// Items are told apart by their `id`, where they have one.
    fn change_list(&mut self, node: &Node, old: &[Value], new: &[Value]) -> bool {
        let mut rest = new.iter().peekable();
        let is_same = |a: &Value, b: &Value| a == b || (!a["id"].is_null() && a["id"] == b["id"]);
        let kept = Vec::from_iter(old.iter().map(|old| rest.next_if(|new| is_same(old, new))));
        if kept.iter().all(Option::is_none) || (node.style == Style::Flow && kept.contains(&None)) {
            return false;
        }
        for ((item, old), new) in node.children.iter().zip(old).zip(kept) {
            match new {
                Some(new) if self.change(item, old, new) => {}
                Some(new) => self.made.push((item.value.clone(), self.flow(new))),
                None => self.remove(item),
            }
        }
        for item in rest {
            self.push(node, std::slice::from_ref(item), |indent| writing::item(indent, item));
        }
        true
    }

    /// Adds `key` to a mapping, or writes it anew. `lines` spells the entry at an indent.
    pub fn set(&mut self, node: &Node, key: &str, value: &Value, lines: impl Fn(usize) -> String) {
        let (Some(last), Style::Block) = (node.children.last(), node.style) else {
            let entry = format!("{}: {}", self.flow(&key.into()), self.flow(value));
            return match node.own(key) {
                Some(old) => self.made.push((old.start..old.value.end, entry)),
                None => self.before_bracket(node, &entry),
            };
        };
        let indent = self.column(last.start);
        let lines = lines(indent);
        match (node.own(key), lines.trim().split_once('\n')) {
            (None, _) => self.insert(self.end(last, indent), &lines),
            (Some(old), None) => self.made.push((old.start..old.value.end, lines.trim().into())),
            // A comment after the old value stays on the key's line.
            (Some(old), Some((first, more))) => {
                self.made.push((old.start..old.value.end, first.to_owned()));
                self.insert(self.line_end(old.value.end), &format!("{more}\n"));
            }
        }
    }

    /// Adds `items` to a list. `lines` spells them with their dashes at an indent.
    pub fn push(&mut self, node: &Node, items: &[Value], lines: impl Fn(usize) -> String) {
        let (Some(last), Style::Block) = (node.children.last(), node.style) else {
            let items = Vec::from_iter(items.iter().map(|item| self.flow(item)));
            return self.before_bracket(node, &items.join(", "));
        };
        let written = &self.text[node.value.clone()];
        let gap = if written.contains("\n\n") || written.contains("\n\r\n") { "\n" } else { "" };
        let lines = lines(indent_of(&self.text[self.dash_line(last)..]));
        self.insert(self.end(last, self.column(node.start)), &format!("{gap}{lines}"));
    }

    /// An item of a block list goes with the comments above and inside it.
    fn remove(&mut self, item: &Node) {
        let dash = self.dash_line(item);
        let indent = indent_of(&self.text[dash..]);
        let is_about_it = |line: &&str| is_comment(line) && indent_of(line) == indent;
        let above = self.text[..dash].split_inclusive('\n').rev().take_while(is_about_it);
        let start = dash - above.map(str::len).sum::<usize>();
        self.made.push((start..self.end(item, indent), String::new()));
    }

    fn before_bracket(&mut self, node: &Node, new: &str) {
        let (at, comma) = match node.children.last() {
            Some(last) => (last.value.end, ", "),
            None => (node.value.end.saturating_sub(1), ""),
        };
        self.made.push((at..at, format!("{comma}{new}")));
    }

    pub fn insert(&mut self, at: usize, lines: &str) {
        let line_break = if at == 0 || self.text[..at].ends_with('\n') { "" } else { "\n" };
        self.made.push((at..at, format!("{line_break}{lines}")));
    }

    fn flow(&self, value: &Value) -> String {
        if self.is_json { value.to_string() } else { writing::flow(value) }
    }

    /// Past the last line of `node`, and the comments after it that are indented beyond `margin`.
    fn end(&self, node: &Node, margin: usize) -> usize {
        let mut end = self.line_end(node.value.end);
        let mut at = end;
        for line in self.text[end..].split_inclusive('\n') {
            at += line.len();
            if is_comment(line) && indent_of(line) > margin {
                end = at;
            } else if !line.trim().is_empty() {
                break;
            }
        }
        end
    }

    fn dash_line(&self, item: &Node) -> usize {
        let mut start = item.start;
        let lines = self.text[..start].split_inclusive('\n').rev();
        lines.inspect(|line| start -= line.len()).find(|line| line.trim_start().starts_with('-'));
        start
    }

    fn column(&self, at: usize) -> usize {
        at - self.text[..at].rfind('\n').map_or(0, |line_break| line_break + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |found| at + found + 1)
    }
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}
