//! What the writer is asked: to word one call as a request, and to suggest values. Both follow the
//! same examples, so that a backend keeps those in its cache.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::Result;
use regex::Regex;

use super::Parameter;
use super::samples::{Kind, Samples, is_usable, without_marks};
use crate::model::{Message, Request, Role, Think};
use crate::runner::TestedModel;
use crate::starter::purpose;
use crate::tools::{Secrets, Tool};
use crate::words::name_words;
use crate::{hash, text};

const REQUEST_TOKENS: u32 = 90;
const ROWS: usize = 8;
const TOKENS_A_VALUE: usize = 12;
const TASK: &str = "You write test data for an assistant. Given an action and its details, write the \
    message that a user would type to get exactly that done. Use every detail, spelled as given, and \
    add no other name or detail. Use everyday words. Reply with the message only.";
const EXAMPLES: [(&str, &str); 7] = [
    (
        "Action (add track): Appends a song to a playlist\nDetails: song \"Blue Train\"; playlist Jazz\nVoice: a short command",
        "Put \"Blue Train\" on my Jazz playlist.",
    ),
    (
        "Action (alarms): Lists all alarms that are switched on\nDetails: none\nVoice: a question",
        "Which of my alarms are switched on?",
    ),
    (
        "Action (add track): Appends a song to a playlist\nInvent 3 rows about travel: song | playlist",
        "Night Ferry | Road Trip\nHarbour Lights | Summer\nLast Train Home | Commute",
    ),
    (
        "Action (copy photo): Duplicates an image into an album\nDetails: source trip/beach.jpg; destination best/beach.jpg\nVoice: starts with \"I need\"",
        "I need a copy of trip/beach.jpg at best/beach.jpg.",
    ),
    (
        "Action (orders): Returns the order history\nDetails: customer Mira; limit 3 (only the newest N)\nVoice: casual",
        "hey, pull up the 3 newest orders from Mira",
    ),
    (
        "Action (cancel booking): Removes a reservation\nDetails: booking id R-17\nVoice: a polite question",
        "Could you cancel booking R-17 for me?",
    ),
    (
        "Action (chat): Explains a word\nDetails: word tide\nVoice: a question",
        "What does the word tide mean?",
    ),
];
const VOICES: [&str; 11] = [
    "a short command",
    "a polite question",
    "casual",
    "starts with \"I need\"",
    "a question",
    "starts with \"Please\"",
    "starts with \"I'd like\"",
    "terse",
    "starts with \"Let's\"",
    "formal",
    "starts with \"Can you\"",
];
const THEMES: [&str; 14] = [
    "work",
    "a shop",
    "a website",
    "travel",
    "cooking",
    "science",
    "a school",
    "music",
    "a garden",
    "money",
    "sports",
    "a library",
    "health",
    "a game",
];

pub struct Writer<'a> {
    pub model: &'a TestedModel,
    /// Where its replies are kept.
    folder: PathBuf,
    seed: u64,
    /// The words that every tool's name starts with.
    prefix: usize,
    pub calls: Cell<usize>,
    pub time: Cell<Duration>,
}

impl<'a> Writer<'a> {
    pub fn new(model: &'a TestedModel, folder: PathBuf, seed: u64, tools: &[&Tool]) -> Self {
        let names = Vec::from_iter(tools.iter().map(|tool| name_words(&tool.name)));
        let is_shared =
            names.len() > 2 && names.iter().all(|name| name.len() > 1 && name[0] == names[0][0]);
        Self {
            model,
            folder,
            seed,
            prefix: is_shared.into(),
            calls: Cell::default(),
            time: Cell::default(),
        }
    }

    /// Of one of the tools.
    pub fn action(&self, tool: &Tool) -> String {
        format!("Action ({}): {}", name_words(&tool.name)[self.prefix..].join(" "), purpose(tool))
    }

    async fn ask(&self, job: String, turn: usize, max_tokens: u32) -> Result<(String, bool)> {
        let mut messages = vec![Message::new(Role::System, TASK)];
        for (job, reply) in EXAMPLES {
            messages.extend([Message::new(Role::User, job), Message::new(Role::Assistant, reply)]);
        }
        messages.push(Message::new(Role::User, Secrets::of_process().redacted(job)));
        let seed = hash::number(&(self.seed, turn), i32::MAX as u32);
        let request = Request {
            messages: &messages,
            tools: &[],
            think: Think::Off,
            seed,
            max_tokens,
            stream: None,
        };
        let reply = self.model.remembered(request, &self.folder).await?;
        self.calls.update(|calls| calls + 1);
        self.time.update(|time| time + reply.latency);
        Ok((reply.content.trim().to_owned(), reply.cut_off))
    }

    /// Each `turn` has another voice. A reply that was cut off is empty.
    pub async fn word(&self, action: &str, details: &str, turn: usize) -> Result<String> {
        let voice = VOICES[(turn + self.seed as usize % VOICES.len()) % VOICES.len()];
        let job = format!("{action}\nDetails: {details}\nVoice: {voice}");
        let (words, cut_off) = self.ask(job, turn, REQUEST_TOKENS).await?;
        Ok(if cut_off { String::new() } else { words })
    }

    /// Rows with a value for each parameter. Each `round` has another theme.
    pub async fn suggest(
        &self,
        tool: &Tool,
        parameters: &[&Parameter],
        samples: &Samples,
        round: usize,
    ) -> Result<Vec<Vec<String>>> {
        static NUMBERING: LazyLock<Regex> = LazyLock::new(|| text::pattern(r"^[0-9]+[.)] +"));
        let column = |parameter: &&Parameter| {
            let fitting = samples
                .pools
                .iter()
                .filter(|(kind, _)| matches!(kind, Kind::Field { .. } | Kind::Lines(_)));
            let fits = fitting
                .map(|(kind, pool)| (kind.fit(parameter, tool), pool))
                .filter(|(fit, _)| *fit >= 2.0);
            let like = fits
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .and_then(|(_, pool)| pool.get_index(round % pool.len()));
            let hint = match (like, text::line(parameter.description(), 90)) {
                (Some((value, _)), _) => format!(" (like {value})"),
                (None, about) if about.is_empty() => about,
                (None, about) => format!(" ({about})"),
            };
            name_words(&parameter.name).join(" ") + &hint
        };
        let columns = Vec::from_iter(parameters.iter().map(column)).join(" | ");
        let theme = THEMES[(round
            + hash::number(&(self.seed, &tool.name), THEMES.len() as u32) as usize)
            % THEMES.len()];
        let job = format!("{}\nInvent {ROWS} rows about {theme}: {columns}", self.action(tool));
        let (words, cut_off) =
            self.ask(job, round, (ROWS * parameters.len() * TOKENS_A_VALUE) as u32).await?;
        let mut lines = Vec::from_iter(words.lines());
        lines.truncate(lines.len().saturating_sub(cut_off.into()));
        let row = |line: &str| {
            let line = NUMBERING.replace(without_marks(line), "");
            let cells = line.trim_matches('|').split('|').map(|cell| {
                cell.trim()
                    .trim_matches(['"', '`', '*'])
                    .trim_start_matches('/')
                    .trim_end_matches('.')
                    .to_owned()
            });
            let row = Vec::from_iter(cells.take(parameters.len()));
            let is_a_value = |(cell, parameter): (&String, &&Parameter)| {
                is_usable("", cell)
                    && !cell.ends_with(':')
                    && name_words(cell) != name_words(&parameter.name)
            };
            (row.len() == parameters.len() && row.iter().zip(parameters).all(is_a_value))
                .then_some(row)
        };
        Ok(lines.into_iter().filter_map(row).collect())
    }
}
