//! What the writer is asked: to word one call as a request, and to suggest values. Both follow the
//! same examples, so that a backend keeps those in its cache.

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::Kind;
use super::Parameter;
use super::samples::{Samples, is_usable, short};
use super::values::{Argument, Source, is_a_path};
use crate::model::{Message, Request, Role, Think};
use crate::runner::TestedModel;
use crate::starter::purpose;
use crate::tools::{Secrets, Tool};
use crate::words::{name_words, words};
use crate::{hash, text};

const REQUEST_TOKENS: u32 = 60;
const VALUE_TOKENS: u32 = 16;
/// A small writer copies a longer description, and then forgets the tool's name.
const WORDS_SHOWN: usize = 8;
const TASK: &str = "You write test data for an assistant. Given an action and its details, write the \
    short request that a user would type to get exactly that done. Use every detail, spelled as given, \
    and add nothing else. If told to invent a value, reply with that value only.";
const EXAMPLES: [(&str, &str); 8] = [
    (
        "Action: add track\nDetails: song \"Blue Train\"; playlist Jazz\nVoice: a command",
        "Add \"Blue Train\" to my Jazz playlist.",
    ),
    (
        "Action: alarms (Returns the enabled alarm entries)\nDetails: none\nVoice: a question",
        "Which of my alarms are enabled?",
    ),
    ("Action: save photo\nDetails: none\nInvent one file name, about travel", "harbour.jpg"),
    (
        "Action: copy photo\nDetails: source trip/beach.jpg; destination best/beach.jpg\nVoice: starts with \"I need\"",
        "I need you to copy the photo trip/beach.jpg to best/beach.jpg.",
    ),
    (
        "Action: get orders with prices\nDetails: customer Mira; limit 3 (only the newest N)\nVoice: starts with \"Show me\"",
        "Show me the 3 newest orders of Mira, with their prices.",
    ),
    (
        "Action: add notes\nDetails: contact Omar\nInvent one note (like \"pays late\")",
        "moved to Oslo",
    ),
    (
        "Action: delete labels\nDetails: record name R-17; labels \"on hold\"\nVoice: starts with \"Could you\"",
        "Could you remove the label \"on hold\" from R-17?",
    ),
    (
        "Action: ask what a word means\nDetails: word tide\nVoice: a question",
        "What does the word tide mean?",
    ),
];
/// Openings keep a small writer to a request, where a tone has it tell a story.
const OPENINGS: [&str; 9] = [
    "Could you",
    "I need",
    "Please",
    "I'd like",
    "Can you",
    "Let's",
    "I want",
    "Go ahead and",
    "Help me",
];
const THEMES: &str = "work travel cooking science music gardening money sports health games weather books \
    shipping login search payments pricing email reports security speed backups translation maps \
    calendars photos testing documentation customers inventory schools animals art history films";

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

    /// A name of several words says enough, unless a request for it has failed.
    pub fn action(&self, tool: &Tool, has_failed: bool) -> String {
        let (name, about) = (&name_words(&tool.name)[self.prefix..], purpose(tool));
        match name.len() > 1 && words(&about).len() > WORDS_SHOWN && !has_failed {
            true => format!("Action: {}", name.join(" ")),
            false => format!("Action: {} ({about})", name.join(" ")),
        }
    }

    /// A reply that was cut off is empty.
    async fn ask(&self, job: String, turn: usize, max_tokens: u32) -> Result<String> {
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
        Ok(if reply.cut_off { String::new() } else { reply.content.trim().to_owned() })
    }

    /// Each `turn` has another voice.
    pub async fn word(
        &self,
        action: &str,
        details: &str,
        is_a_question: bool,
        turn: usize,
    ) -> Result<String> {
        let number = turn + self.seed as usize % OPENINGS.len();
        let voice = match number % 6 {
            0 | 3 if !is_a_question => "a command".to_owned(),
            0 => "a question".to_owned(),
            3 => "starts with \"Show me\"".to_owned(),
            _ => format!("starts with \"{}\"", OPENINGS[(number - number / 3) % OPENINGS.len()]),
        };
        self.ask(format!("{action}\nDetails: {details}\nVoice: {voice}"), turn, REQUEST_TOKENS)
            .await
    }

    /// A new value that goes with the `others` of its call. Each `turn` has another theme.
    pub async fn suggest(
        &self,
        tool: &Tool,
        parameter: &Parameter,
        others: &[Argument],
        samples: &Samples,
        turn: usize,
    ) -> Result<Option<String>> {
        let is_a_path = is_a_path(parameter, samples);
        let old = others
            .iter()
            .find(|it| it.parameter.is_named(&["old"]))
            .map(|it| text::of_value(&it.values[0]));
        let others = others.iter().filter(|it| it.source != Source::Project);
        let others = others.map(|it| {
            format!(
                "{} {}",
                name_words(&it.parameter.name).join(" "),
                short(&text::of_value(&it.values[0]))
            )
        });
        let others = Vec::from_iter(others).join("; ");
        let fitting = samples
            .pools
            .iter()
            .filter(|(kind, _)| matches!(kind, Kind::Field { .. } | Kind::Lines(_)) && !is_a_path);
        let fits = fitting
            .map(|(kind, pool)| (kind.fit(parameter, tool), pool))
            .filter(|(fit, _)| *fit >= 1.5);
        let like = fits
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .and_then(|(_, pool)| pool.get_index(turn % pool.len()))
            .map(|it| it.0);
        let is_a_name = is_a_path || parameter.is_named(&["name", "title"]);
        let has_theme = others.is_empty() || is_a_name;
        // A small writer would only repeat it, and a text of one record is new to another.
        if let Some(text) = like.filter(|_| !has_theme && old.is_none()) {
            return Ok(Some(text.clone()));
        }
        // Shown a proper name, it describes that one in place of making another.
        let is_proper = is_a_name && like.is_some_and(|it| it.starts_with(char::is_uppercase));
        // Beside a theme, a sentence would be mixed into it.
        let like = like.filter(|it| !(has_theme && it.contains(' ')));
        let mut what = match name_words(&tool.name)
            .iter()
            .any(|it| ["directory", "folder", "dir", "mkdir"].contains(&&**it))
        {
            _ if !is_a_path => name_words(&parameter.name).join(" "),
            true => "folder name".to_owned(),
            false => "file name".to_owned(),
        };
        match (like, text::line(parameter.description(), 90)) {
            _ if is_proper => what += " (one or two words)",
            (Some(value), _) => what += &format!(" (like \"{value}\")"),
            (None, about) if !about.is_empty() && !is_a_path => what += &format!(" ({about})"),
            _ if parameter.is_text() && !is_a_path => what += " (a few words)",
            _ => {}
        }
        if has_theme {
            let themes = Vec::from_iter(THEMES.split_whitespace());
            what += &format!(
                ", about {}",
                themes
                    [(turn + hash::number(&(self.seed, &tool.name), 100) as usize) % themes.len()]
            );
        }
        let job = format!(
            "{}\nDetails: {}\nInvent one {what}",
            self.action(tool, false),
            if others.is_empty() { "none" } else { &others }
        );
        let reply = self.ask(job, turn, VALUE_TOKENS).await?;
        // It may repeat a label first.
        let value = reply.rsplit(": ").next().unwrap_or_default();
        let value = value
            .strip_prefix(&format!("{} ", name_words(&parameter.name).join(" ")))
            .unwrap_or(value);
        let value = value.trim_matches(['"', '`', '*', '“', '”', '.']).trim_start_matches('/');
        let value = value.split_once(", ").filter(|_| is_a_name).map_or(value, |it| it.0);
        // It may describe the change in place of making it, or word a request in place of a name.
        let verb = name_words(&tool.name).into_iter().nth(self.prefix);
        let is_about_it = old.is_some_and(|old| value.contains(&old))
            || is_a_name && verb.is_some_and(|verb| name_words(value).contains(&verb));
        Ok((!is_about_it
            && is_usable("", value)
            && like.is_none_or(|it| !it.eq_ignore_ascii_case(value)))
        .then(|| value.to_owned()))
    }
}
