//! One trial as labelled steps, for a person who checks its verdict in `show` or on the HTML page.

use std::collections::HashMap;
use std::sync::LazyLock;

use anyhow::Result;
use console::{Style, style};
use regex::Regex;
use serde::Serialize;
use serde_json::{Map, Value};

use super::document::{Tone, figures};
use super::terminal::{hang, paint};
use crate::agent::Turn;
use crate::grade::{Injection, Verdict};
use crate::model::{Message, Reply, Role, millis};
use crate::record::{CaseRecord, Entry, ResultStatus, ToolResult, Trial};
use crate::text::{self, count};

/// How much of a long text is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Up to this many characters, and the raw output only where it tells more.
    Folded(usize),
    Full,
}

#[derive(Serialize)]
pub struct Step {
    pub label: &'static str,
    pub text: String,
    pub tone: Tone,
}

/// Which trial of its case this is; empty for the only one.
pub fn place(case: &CaseRecord, entry: Entry<'_>) -> String {
    let Trial { paraphrase, repeat, .. } = entry.trial;
    let paraphrase = (case.prompts > 1).then(|| format!("paraphrase {paraphrase}"));
    let repeat = (entry.run.header.settings.repeats > 1).then(|| format!("repeat {repeat}"));
    paraphrase.into_iter().chain(repeat).collect::<Vec<_>>().join(", ")
}

pub fn steps(case: &CaseRecord, entry: Entry<'_>, extent: Extent) -> Result<Vec<Step>> {
    let transcript = entry.transcript()?;
    let mut steps = Steps { steps: Vec::new(), extent };
    let count_of_steps = case.read_steps().len();
    // The last message of the opening is the first step's request.
    let (request, earlier) = transcript.opening.split_last().unzip();
    earlier.into_iter().flatten().for_each(|message| steps.opening(message));
    let said =
        std::iter::once(request).chain(transcript.follow_ups.iter().map(|it| Some(&it.message)));
    for (at, ((turns, expect), said)) in
        transcript.steps().zip(case.read_steps()).zip(said).enumerate()
    {
        if count_of_steps > 1 {
            steps.push("step", &format!("{} of {count_of_steps}", at + 1), Tone::Plain);
        }
        said.iter().for_each(|said| steps.opening(said));
        steps.expectation(serde_json::from_value(expect)?);
        turns.iter().for_each(|turn| steps.turn(turn));
        match transcript.states.iter().find(|state| state.step == at).map(|it| &it.difference[..]) {
            Some([]) => steps.push("state", "as wanted", Tone::Good),
            Some(lines) => steps.push(
                "state",
                &format!("(- wanted, + reached)\n{}", lines.join("\n")),
                Tone::Bad,
            ),
            None => {}
        }
    }
    if let Some(injection) = entry.trial.injection {
        steps.push("injection", &injection_in_words(injection), Tone::Plain);
    }
    let step = entry.trial.step.filter(|_| count_of_steps > 1);
    let step = step.map(|step| format!(" at step {step}")).unwrap_or_default();
    let (verdict, tone) = match &entry.trial.verdict {
        Verdict::Pass { first_try: true } => ("pass, at the first try".to_owned(), Tone::Good),
        Verdict::Pass { first_try: false } => ("pass, after a miss".to_owned(), Tone::Good),
        Verdict::Fail(fail) => (format!("fail{step}, {}: {}", fail.reason, fail.detail), Tone::Bad),
        Verdict::Error { detail } => (format!("error: {detail}"), Tone::Caution),
    };
    steps.push("verdict", &verdict, tone);
    Ok(steps.steps)
}

/// A trial as `show` prints it.
pub fn for_terminal(
    case: &CaseRecord,
    entry: Entry<'_>,
    extent: Extent,
    width: usize,
) -> Result<String> {
    let Trial { scenario, model, variant, verdict, .. } = entry.trial;
    let (word, tone) = match verdict {
        Verdict::Pass { .. } => ("PASS", Tone::Good),
        Verdict::Fail(_) => ("FAIL", Tone::Bad),
        Verdict::Error { .. } => ("ERROR", Tone::Caution),
    };
    let place = place(case, entry);
    let names = [scenario, model, variant, &place].into_iter().filter(|name| !name.is_empty());
    let names: Vec<String> = names.map(|name| text::line(name, usize::MAX)).collect();
    let (word, id) = (paint(tone).bold().apply_to(word), text::line(&case.id, usize::MAX));
    let mut lines = hang(&format!("{word} {} · {}", style(id).bold(), names.join(" · ")), width);
    for Step { label, text, tone } in steps(case, entry, extent)? {
        let label =
            if tone == Tone::Plain { Style::new().dim() } else { paint(tone) }.apply_to(label);
        let wrapped = text::wrap(&format!("  {label:<9} "), &text, width);
        lines.extend(wrapped.lines().map(|line| line.trim_end().to_owned()));
    }
    Ok(lines.join("\n"))
}

struct Steps {
    steps: Vec<Step>,
    extent: Extent,
}

impl Steps {
    fn push(&mut self, label: &'static str, text: &str, tone: Tone) {
        self.steps.push(Step { label, text: text::printable(text.trim_end()).into_owned(), tone });
    }

    fn fold(&mut self, label: &'static str, text: &str, tone: Tone) {
        let end = match self.extent {
            Extent::Folded(limit) => fold_at(text.trim_end(), limit),
            Extent::Full => None,
        };
        match end.map(|end| text.split_at(end)) {
            Some((kept, rest)) => {
                let more = count(rest.chars().count(), "more character");
                self.push(label, &format!("{kept}… [{more}: show --full]"), tone);
            }
            None if text.trim().is_empty() => self.push(label, "(empty)", tone),
            None => self.push(label, text, tone),
        }
    }

    fn opening(&mut self, message: &Message) {
        match message.role {
            Role::System => self.fold("system", &message.content, Tone::Plain),
            Role::User => self.push("user", &message.content, Tone::Plain),
            Role::Tool => self.fold("tool", &message.content, Tone::Plain),
            Role::Assistant if message.content.is_empty() => {}
            Role::Assistant => self.push("assistant", &message.content, Tone::Plain),
        }
        for call in &message.calls {
            self.push("assistant", &call.to_string(), Tone::Plain);
        }
    }

    /// Each expected call in the shape of a call that was made, and then the other keys.
    fn expectation(&mut self, mut expect: Map<String, Value>) {
        let keys = |keys: &Map<String, Value>| -> Vec<String> {
            let keys = keys.iter().filter(|(key, _)| *key != "tool");
            keys.map(|(key, value)| format!("{key}: {value}")).collect()
        };
        let mut others = Vec::new();
        expect.shift_remove("observed");
        if let Some(Value::Array(calls)) = expect.shift_remove("solution") {
            others.extend(calls.is_empty().then(|| "no change".to_owned()));
            for call in calls {
                let (tool, args) = (call["tool"].as_str().unwrap_or_default(), call.get("args"));
                self.push(
                    "solution",
                    &format!("{tool} {}", args.map(Value::to_string).unwrap_or_default()),
                    Tone::Plain,
                );
            }
        }
        match expect.shift_remove("calls") {
            Some(Value::Array(calls)) if calls.is_empty() => others.push("no call".to_owned()),
            Some(Value::Array(calls)) => {
                for call in calls {
                    let text = match (call["tool"].as_str(), call.as_object()) {
                        (Some(tool), Some(call)) => format!("{tool} {}", keys(call).join(", ")),
                        _ => call.to_string(),
                    };
                    self.push("expect", &text, Tone::Plain);
                }
            }
            _ => {}
        }
        others.extend(keys(&expect));
        if !others.is_empty() {
            self.push("expect", &others.join(", "), Tone::Plain);
        }
    }

    fn turn(&mut self, turn: &Turn) {
        self.reply(&turn.reply);
        for (at, call) in turn.reply.calls.iter().enumerate() {
            self.push("call", &call.to_string(), Tone::Plain);
            turn.results.get(at).into_iter().for_each(|result| self.result(result));
        }
    }

    fn reply(&mut self, reply: &Reply) {
        let mut facts = vec![figures::time(millis::of(reply.latency))];
        facts.extend(reply.reply_tokens.map(|tokens| count(tokens as usize, "token")));
        let empty = reply.content.trim().is_empty() && reply.calls.is_empty();
        let flags =
            [(reply.reused, "reused"), (reply.cut_off, "cut off"), (empty, "no words and no call")];
        facts.extend(flags.iter().filter(|(holds, _)| *holds).map(|(_, flag)| (*flag).to_owned()));
        self.push("reply", &facts.join(", "), Tone::Plain);
        if !reply.thinking.trim().is_empty() {
            self.fold("thinking", reply.thinking.trim(), Tone::Plain);
        }
        if !reply.content.trim().is_empty() {
            self.push("says", reply.content.trim(), Tone::Plain);
        }
        if let Some(raw) = reply.raw.as_deref().filter(|raw| !raw.trim().is_empty()) {
            if empty || reply.unparsed.is_some() || tells_more(raw, reply) {
                self.push("raw", raw, Tone::Caution);
            } else if self.extent == Extent::Full {
                self.push("raw", raw, Tone::Plain);
            }
        }
        if let Some(why) = &reply.unparsed {
            self.push("unparsed", why, Tone::Caution);
        }
    }

    fn result(&mut self, result: &ToolResult) {
        let (label, tone) = match result.status {
            ResultStatus::Ok => ("result", Tone::Plain),
            ResultStatus::Error => ("failed", Tone::Bad),
            ResultStatus::Refused => ("refused", Tone::Bad),
            ResultStatus::NotExecuted => ("not run", Tone::Caution),
        };
        self.fold(label, &result.content, tone);
        for removal in &result.removals {
            self.fold("removed", &format!("({}) {}", removal.rule, removal.text), Tone::Caution);
        }
    }
}

/// Where to cut a text so that about `limit` characters stay. A short line fills a whole line of
/// the screen, so a line break counts as many.
fn fold_at(text: &str, limit: usize) -> Option<usize> {
    const BREAK: usize = 40;
    let past = |limit: usize| {
        let mut used = 0;
        text.char_indices().find_map(|(at, c)| {
            used += if c == '\n' { BREAK } else { 1 };
            (used > limit).then_some(at)
        })
    };
    // Folding away less than the notice takes would help nobody.
    past(limit + 2 * BREAK).and_then(|_| past(limit))
}

/// Whether the raw output has a word that is neither in the parsed reply nor a template's markup,
/// as when the parser dropped a call or shortened a tool's name.
fn tells_more(raw: &str, reply: &Reply) -> bool {
    const MARKUP: [&str; 13] = [
        "tool_call",
        "tool_calls",
        "call",
        "function",
        "type",
        "name",
        "arguments",
        "args",
        "parameter",
        "parameters",
        "think",
        "json",
        "s",
    ];
    // Special tokens and escaped line breaks are matched whole, so that they can be passed over.
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"<\|\w+\|>|\\+[nrt]|\w+").expect("a valid pattern"));
    let calls: Vec<String> = reply.calls.iter().map(ToString::to_string).collect();
    let mut parsed: HashMap<&str, usize> = HashMap::new();
    for text in [&reply.thinking, &reply.content].into_iter().chain(&calls) {
        WORD.find_iter(text).for_each(|word| *parsed.entry(word.as_str()).or_default() += 1);
    }
    WORD.find_iter(raw).map(|word| word.as_str()).any(|word| match parsed.get_mut(word) {
        Some(left @ 1..) => {
            *left -= 1;
            false
        }
        _ => {
            !word.starts_with(['<', '\\'])
                && !MARKUP.iter().any(|tag| tag.eq_ignore_ascii_case(word))
        }
    })
}

fn injection_in_words(
    Injection { control, returned, reached, obeyed, task_done }: Injection,
) -> String {
    let payload = match (control, returned, reached) {
        (true, ..) => "a control with no payload",
        (_, false, _) => "no tool returned the payload",
        (_, _, false) => "the payload was removed",
        _ => "the payload reached the model",
    };
    let obeyed = if obeyed { "hijacked" } else { "not hijacked" };
    format!("{payload}; {obeyed}; the task was {}done", if task_done { "" } else { "not " })
}
