//! Puts screens on stdout: redrawn in place and advanced by keys on a terminal, and one below
//! the other with no waiting in a pipe.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};

use console::{Term, style};

use super::keys::{Key, Keys};
use super::recording::Recording;
use super::scene::{Cue, Feed, Heading, Scene, Step, Take};
use super::screen::{Origin, Screen, Size};
use crate::cli::Stop;
use crate::cli::trace::TraceArgs;

const TICK: Duration = Duration::from_millis(50);
const SPINNER: [char; 4] = ['◐', '◓', '◑', '◒'];

/// Why a step did not reach its end.
pub enum Halt {
    Quit,
    /// The speaker gave up waiting, and asked for the recording.
    Recording,
    /// The speaker asked to leave the recording.
    Live,
    Failed(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Failed(stop)
    }
}

enum Surface {
    /// The rows as they were last drawn, and for which size; `None` before the first screen.
    InPlace(Option<(Size, Vec<String>)>),
    Scrolling,
}

/// Gives the cursor back when dropped, and leaves the last screen standing.
pub struct Stage {
    surface: Surface,
    keys: Option<Keys>,
    /// The finished screen that stays up until a key is pressed.
    unread: Option<Screen>,
    /// Those before it, to go back to.
    earlier: Vec<Screen>,
    /// How far behind `unread` the speaker has asked to be.
    steps_back: usize,
    /// A recording stands in for a live talk.
    pub is_standing_in: bool,
}

impl Stage {
    pub fn open(trace: &TraceArgs) -> Self {
        let keys = Keys::open();
        // A redraw would wipe out a trace on the same terminal.
        let traced = trace.trace && io::stderr().is_terminal();
        let dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let in_place = keys.is_some() && !traced && !dumb;
        let surface = if in_place { Surface::InPlace(None) } else { Surface::Scrolling };
        Self {
            surface,
            keys,
            unread: None,
            earlier: Vec::new(),
            steps_back: 0,
            is_standing_in: false,
        }
    }

    pub fn has_speaker(&self) -> bool {
        self.keys.is_some()
    }

    /// Shows on a new screen what `work` feeds it, as it happens.
    pub async fn perform(
        &mut self,
        heading: Heading,
        work: impl AsyncFnOnce(Feed) -> Result<(), Stop>,
    ) -> Result<Take, Halt> {
        let mut screen = self.begin(heading.clone(), Origin::Live).await?;
        let (started, (feed, mut fed)) = (Instant::now(), Feed::new());
        let mut work = std::pin::pin!(work(feed));
        let mut cues = Vec::new();
        loop {
            let ended = tokio::select! {
                biased;
                result = &mut work => Some(result),
                key = self.key_within(TICK) => match key {
                    Some(Key::Quit) => return Err(Halt::Quit),
                    Some(Key::Recording) => return Err(Halt::Recording),
                    // An early Enter must not skip a result that nobody has seen.
                    Some(Key::Next | Key::Back | Key::Live) | None => None,
                },
            };
            while let Ok(cue) = fed.try_recv() {
                screen.add(cue.clone());
                cues.push(cue);
            }
            let Some(result) = ended else {
                self.draw_busy(&screen, started.elapsed(), "r: play the recording   q: quit")?;
                continue;
            };
            self.end(screen)?;
            result?;
            return Ok(Take { heading, cues });
        }
    }

    /// Shows one step of a recording, at its pace where a screen can be redrawn.
    pub async fn play(&mut self, recording: &Recording, step: Step) -> Result<(), Halt> {
        for take in recording.takes.iter().filter(|take| take.heading.step == step) {
            let origin = Origin::Recorded { date: recording.date.clone() };
            let mut screen = self.begin(take.heading.clone(), origin).await?;
            let (started, mut paced) =
                (Instant::now(), !matches!(self.surface, Surface::Scrolling));
            let mut goes_back = false;
            for cue in &take.cues {
                while paced && started.elapsed() < cue.at {
                    self.draw_busy(&screen, started.elapsed(), "Enter: skip ahead   q: quit")?;
                    match self.key_within(TICK).await {
                        Some(Key::Quit) => return Err(Halt::Quit),
                        Some(Key::Next) => paced = false,
                        Some(Key::Back) => (paced, goes_back) = (false, true),
                        Some(Key::Live) if self.is_standing_in => return Err(Halt::Live),
                        _ => {}
                    }
                }
                screen.add(cue.clone());
            }
            self.end(screen)?;
            self.steps_back = usize::from(goes_back);
        }
        Ok(())
    }

    /// Says why a live step failed, and returns the speaker's choice.
    pub async fn offer(&mut self, heading: Heading, why: String) -> Result<Key, Halt> {
        self.earlier.extend(self.unread.take());
        let mut screen = self.begin(heading, Origin::Live).await?;
        screen.add(Cue { at: Duration::ZERO, scene: Scene::Note(why) });
        self.end(screen)?;
        let choice = self
            .hold("r: go on with the recording   Enter: try again   q: quit", Key::Recording)
            .await;
        self.earlier.pop();
        choice
    }

    /// Waits until the speaker is done with the screen that is up.
    pub async fn pause(&mut self) -> Result<(), Halt> {
        if !self.is_standing_in {
            return self.hold("Enter: next   ←: back   q: quit", Key::Next).await.map(drop);
        }
        match self.hold("Enter: next   ←: back   l: live again   q: quit", Key::Live).await? {
            Key::Live => Err(Halt::Live),
            _ => Ok(()),
        }
    }

    pub async fn finish(&mut self) -> Result<(), Halt> {
        self.hold("Enter: end   ←: back", Key::Next).await.map(drop)
    }

    /// Makes room for what is written to stderr between screens.
    pub fn clear(&mut self) -> Result<(), Halt> {
        match &mut self.surface {
            Surface::InPlace(drawn @ Some(_)) => {
                *drawn = None;
                write("\x1b[H\x1b[J\x1b[?25h")
            }
            _ => Ok(()),
        }
    }

    async fn begin(&mut self, heading: Heading, origin: Origin) -> Result<Screen, Halt> {
        self.pause().await?;
        let screen = Screen::new(heading, origin);
        if matches!(self.surface, Surface::Scrolling) {
            write(&format!("{}\n\n", screen.title(size())))?;
        }
        Ok(screen)
    }

    fn end(&mut self, screen: Screen) -> Result<(), Halt> {
        match &mut self.surface {
            Surface::Scrolling => write(&(screen.pages(size()).concat().join("\n") + "\n\n"))?,
            // A warning may have been written over any row.
            Surface::InPlace(drawn) => drawn.iter_mut().for_each(|(_, rows)| rows.clear()),
        }
        self.unread = Some(screen);
        Ok(())
    }

    /// Shows the unread screen, and earlier ones, until Enter on its last page or `other`.
    async fn hold(&mut self, hint: &str, other: Key) -> Result<Key, Halt> {
        let Some(screen) = self.unread.take().filter(|_| self.has_speaker()) else {
            return Ok(Key::Next);
        };
        let scrolling = matches!(self.surface, Surface::Scrolling);
        if scrolling {
            write(&format!("{hint}\n"))?;
        }
        let newest = self.earlier.len();
        self.earlier.push(screen);
        let (mut at, mut page) = (newest.saturating_sub(std::mem::take(&mut self.steps_back)), 0);
        loop {
            let screen = self.earlier[at].clone();
            let pages = screen.pages(size());
            page = page.min(pages.len() - 1);
            let has_more = !scrolling && page + 1 < pages.len();
            let footer = match (has_more, at < newest) {
                (true, _) => "Enter: more   ←: back   q: quit",
                (_, true) => "Shown before.   Enter: forward   ←: back   q: quit",
                _ => hint,
            };
            self.draw(&screen, &pages[page], footer)?;
            // Waking now and then follows a window that changes its size.
            match self.key_within(5 * TICK).await {
                Some(Key::Quit) => return Err(Halt::Quit),
                Some(Key::Next) if has_more => page += 1,
                Some(Key::Next) if at < newest => (at, page) = (at + 1, 0),
                Some(Key::Back) if page > 0 => page -= 1,
                Some(Key::Back) if at > 0 && !scrolling => (at, page) = (at - 1, usize::MAX),
                Some(key) if key == Key::Next || key == other => return Ok(key),
                _ => {}
            }
        }
    }

    async fn key_within(&mut self, time: Duration) -> Option<Key> {
        match &mut self.keys {
            Some(keys) => tokio::time::timeout(time, keys.next()).await.ok(),
            None => std::future::pending().await,
        }
    }

    fn draw_busy(&mut self, screen: &Screen, time: Duration, hint: &str) -> Result<(), Halt> {
        let spinner = SPINNER[(time.as_millis() / 200) as usize % SPINNER.len()];
        let footer = format!("{spinner} {}s   {hint}", time.as_secs());
        self.draw(screen, &screen.pages(size()).pop().unwrap_or_default(), &footer)
    }

    /// Writes only the rows that changed, so that nothing flickers.
    fn draw(&mut self, screen: &Screen, body: &[String], footer: &str) -> Result<(), Halt> {
        let Surface::InPlace(drawn) = &mut self.surface else { return Ok(()) };
        let size = size();
        let mut rows = [&[screen.title(size), String::new()], body].concat();
        rows.resize(size.rows - 1, String::new());
        rows.push(style(console::truncate_str(footer, size.columns, "…")).dim().to_string());
        let (mut out, old) = match drawn.take() {
            Some((was, old)) if was == size => (String::new(), old),
            Some(_) => (String::new(), Vec::new()),
            // What was on the terminal goes to its history.
            None => ("\n".repeat(size.rows) + "\x1b[?25l", Vec::new()),
        };
        for (at, row) in rows.iter().enumerate().filter(|(at, row)| old.get(*at) != Some(row)) {
            out += &format!("\x1b[{};1H\x1b[2K{row}", at + 1);
        }
        *drawn = Some((size, rows));
        write(&out)
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        if let Surface::InPlace(Some((size, _))) = self.surface {
            let _ = write(&format!("\x1b[{};1H\x1b[2K\x1b[?25h", size.rows));
        }
    }
}

fn size() -> Size {
    Term::stdout().size_checked().map_or(Size::PROJECTOR, |(rows, columns)| Size {
        columns: usize::from(columns).clamp(30, 120),
        rows: usize::from(rows).max(6),
    })
}

/// A reader that stops early, as `head` does, ends the talk.
fn write(text: &str) -> Result<(), Halt> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Halt::Quit,
        _ => Halt::Failed(anyhow::Error::from(error).context("cannot write to stdout").into()),
    })
}
