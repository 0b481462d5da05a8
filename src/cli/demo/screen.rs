//! One screen: its title, and its scenes fitted to the rows that there are. No I/O.

use console::{Alignment, measure_text_width, pad_str, style, truncate_str};

use super::blocks::{self, Block, Fit};
use super::scene::{Cue, Heading, Scene, Step};
use crate::text;

/// The title, the gap below it, and the footer.
const FRAME_ROWS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

impl Size {
    /// What the talk is written for.
    pub const PROJECTOR: Self = Self { columns: 80, rows: 24 };
}

#[derive(Clone)]
pub enum Origin {
    Live,
    Recorded { date: String },
}

#[derive(Clone)]
pub struct Screen {
    heading: Heading,
    origin: Origin,
    cues: Vec<Cue>,
}

impl Screen {
    pub fn new(heading: Heading, origin: Origin) -> Self {
        Self { heading, origin, cues: Vec::new() }
    }

    pub fn add(&mut self, cue: Cue) {
        match (self.cues.last_mut().map(|last| &mut last.scene), &cue.scene) {
            (Some(Scene::Words(words)), Scene::Words(more)) => return words.push_str(more),
            (Some(Scene::Words(_)), Scene::Reply(_)) | (Some(Scene::Progress { .. }), _) => {
                self.cues.pop();
            }
            _ => {}
        }
        self.cues.push(cue);
    }

    /// The label of a recording is the last thing to give way on a narrow terminal.
    pub fn title(&self, size: Size) -> String {
        let Heading { step, title, model, stored } = &self.heading;
        let label = match &self.origin {
            Origin::Live if *stored => style(" STORED RUN ".to_owned()).cyan(),
            Origin::Live => style(" LIVE ".to_owned()).green(),
            Origin::Recorded { date } => {
                style(format!(" RECORDING {} ", text::line(date, 10))).yellow()
            }
        };
        let label = label.reverse().bold().to_string();
        let room = size.columns.saturating_sub(measure_text_width(&label) + 1);
        let (number, steps) = (*step as usize + 1, Step::Compare as usize + 1);
        let name = text::line(&format!("{number}/{steps} {step} · {title}"), room);
        let left = room.saturating_sub(measure_text_width(&name));
        let model = if left > 4 { text::line(model, left - 2) } else { String::new() };
        let model = pad_str(&model, left, Alignment::Right, None);
        format!("{}{model} {label}", style(name).bold().underlined())
    }

    /// At least one. Long texts are shortened first, and only what still overflows is a new page.
    pub fn pages(&self, size: Size) -> Vec<Vec<String>> {
        let room = size.rows - FRAME_ROWS;
        let blocks: Vec<Block> =
            self.cues.iter().flat_map(|cue| blocks::of(cue, size.columns)).collect();
        let height = |block: &Block, cap: usize| match block.fit {
            Fit::Whole => block.lines.len(),
            Fit::Shortened => block.lines.len().min(cap),
        };
        let fits = |cap: &usize| blocks.iter().map(|b| height(b, *cap)).sum::<usize>() <= room;
        let cap = (1..=room).rev().find(fits).unwrap_or(2);
        let mut lines = Vec::new();
        for block in &blocks {
            let shown = height(block, cap);
            lines.extend(block.lines[..shown].iter().cloned());
            if let Some(last) = lines.last_mut().filter(|_| shown < block.lines.len()) {
                *last = format!("{} …", truncate_str(last, size.columns - 2, ""));
            }
        }
        let fit = |line: &String| truncate_str(line, size.columns, "…").trim_end().to_owned();
        let pages: Vec<_> = lines.chunks(room).map(|page| page.iter().map(fit).collect()).collect();
        if pages.is_empty() { vec![Vec::new()] } else { pages }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn screen(scenes: impl IntoIterator<Item = Scene>) -> Screen {
        let heading = Heading {
            step: Step::Naive,
            title: "a title".into(),
            model: "m".repeat(90),
            stored: false,
        };
        let mut screen = Screen::new(heading, Origin::Recorded { date: "2026-01-01".into() });
        scenes.into_iter().for_each(|scene| screen.add(Cue { at: Duration::ZERO, scene }));
        screen
    }

    fn plain(screen: &Screen) -> String {
        console::strip_ansi_codes(&screen.pages(Size::PROJECTOR).concat().join("\n")).into_owned()
    }

    #[test]
    fn an_escape_that_is_streamed_in_pieces_stays_text() {
        let streamed = screen(["a\u{1b}", "[2J", "b"].map(|words| Scene::Words(words.into())));
        assert_eq!(plain(&streamed), r"answer   a\u{1b}[2Jb");
    }

    #[test]
    fn the_reply_takes_the_place_of_what_was_streamed() {
        let replied = screen([Scene::Words("<think>".into()), Scene::Reply("Yes.".into())]);
        assert_eq!(plain(&replied), "answer   Yes.");
    }

    #[test]
    fn bold_loses_its_stars_and_a_power_keeps_them() {
        let said = screen([Scene::Reply("It is **29 °C**, or 2**3 and 4 ** 5. **Bring".into())]);
        assert_eq!(plain(&said), "answer   It is 29 °C, or 2**3 and 4 ** 5. Bring");
    }

    #[test]
    fn a_table_is_paged_and_never_shortened() {
        let pages = screen([Scene::Table("row\n".repeat(30))]).pages(Size::PROJECTOR);
        assert_eq!(pages.iter().map(Vec::len).collect::<Vec<_>>(), [21, 9]);
    }

    #[test]
    fn the_label_of_a_recording_fits_every_width() {
        for columns in 30..=120 {
            let title = screen([]).title(Size { columns, rows: 24 });
            assert!(
                title.contains("RECORDING") && measure_text_width(&title) <= columns,
                "{title}"
            );
        }
    }
}
