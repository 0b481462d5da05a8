//! Turns a scene into lines. Text is made printable first and coloured last.

use std::sync::LazyLock;

use console::{Style, style};
use regex::Regex;

use super::scene::{Cue, Scene};
use super::{outcome, results, wording};
use crate::cli::trace;
use crate::text;
use crate::tools::Frame;

/// The width of the labels' column.
pub const GUTTER: usize = 9;
const BAR: usize = 30;
/// Markdown's bold, also while its end is still being written.
static EMPHASIS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\B\*\*([^*\s][^*\n]*)(?:\*\*|\*?$)").expect("a valid pattern"));

#[derive(Clone, Copy)]
pub enum Fit {
    Whole,
    /// It loses its last lines on a full screen.
    Shortened,
}

pub struct Block {
    pub lines: Vec<String>,
    pub fit: Fit,
}

impl Block {
    pub fn whole(lines: Vec<String>) -> Self {
        Self { lines, fit: Fit::Whole }
    }

    fn gap() -> Self {
        Self::whole(vec![String::new()])
    }

    /// `lines` beside a label.
    pub fn labelled(label: &str, paint: &Style, lines: Vec<String>, fit: Fit) -> Self {
        let lead = paint.clone().bold().apply_to(format!("{label:GUTTER$}")).to_string();
        let leads = std::iter::once(lead).chain(std::iter::repeat(" ".repeat(GUTTER)));
        Self { lines: leads.zip(lines).map(|(lead, line)| lead + &line).collect(), fit }
    }
}

/// Raw text as coloured lines, without its empty ones.
pub fn lines(raw: &str, width: usize, paint: &Style) -> Vec<String> {
    let wrapped = text::wrap("", raw, width);
    let filled = wrapped.lines().filter(|line| !line.trim().is_empty());
    filled.map(|line| paint.apply_to(line).to_string()).collect()
}

pub fn of(cue: &Cue, width: usize) -> Vec<Block> {
    let plain = Style::new();
    let said = |label: &str, raw: &str, paint: Style| {
        Block::labelled(label, &paint, lines(raw, width - GUTTER, &paint), Fit::Shortened)
    };
    match &cue.scene {
        Scene::Note(note) => {
            let lines = text::wrap("", note, width).lines().map(String::from).collect();
            vec![Block::whole(lines), Block::gap()]
        }
        Scene::Tools(tools) => vec![wording::tools(tools, width), Block::gap()],
        Scene::Rewording { before, after, dropped } => {
            wording::rewording(before, after, dropped, width)
        }
        Scene::Prompt(prompt) => {
            vec![Block { fit: Fit::Whole, ..said("user", prompt, plain.bold()) }, Block::gap()]
        }
        Scene::Words(words) | Scene::Reply(words) => {
            vec![said("answer", &EMPHASIS.replace_all(words, "$1"), plain)]
        }
        Scene::Call { name, arguments } => {
            let arguments = arguments.as_object().into_iter().flatten();
            let arguments: Vec<_> =
                arguments.map(|(key, value)| format!("{key}: {value}")).collect();
            vec![said("call", &format!("{name}({})", arguments.join(", ")), plain.cyan())]
        }
        Scene::Result { status, content, payloads } => {
            results::result(*status, content, payloads, width)
        }
        Scene::Removed(removal) => vec![results::removed(removal, width)],
        Scene::Verdict { verdict, injection, took, naive } => {
            let lines = outcome::lines(verdict, *injection, *took, naive.as_ref(), width);
            vec![Block::gap(), Block::whole(lines)]
        }
        Scene::Frame { server, direction, took, message } => {
            let (server, message) = (server.clone(), message.clone());
            let frame = Frame { server, direction: *direction, took: *took, message };
            let mut drawn = trace::render(&frame, cue.at, width);
            // It is coloured for stderr, which may be a terminal while stdout is not.
            if !console::colors_enabled() {
                drawn = console::strip_ansi_codes(&drawn).into_owned();
            }
            vec![Block { lines: drawn.lines().map(String::from).collect(), fit: Fit::Shortened }]
        }
        Scene::Progress { done, of, row } => {
            let filled = done.saturating_mul(BAR).checked_div(*of).unwrap_or(0).min(BAR);
            let (full, empty) = (style("━".repeat(filled)).cyan(), "·".repeat(BAR - filled));
            let row = text::line(row, width);
            vec![Block::whole(vec![format!("{full}{empty} {done}/{of} trials  {row}")])]
        }
        Scene::Aside { label, words } => {
            vec![Block {
                fit: Fit::Whole,
                ..said(&text::line(label, GUTTER - 1), words, plain.yellow())
            }]
        }
        Scene::Table(table) => {
            let table = text::printable(table).replace('\t', " ");
            vec![Block::whole(table.lines().map(|line| style(line).bold().to_string()).collect())]
        }
    }
}
