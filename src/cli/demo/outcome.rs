//! A verdict in words for an audience.

use std::time::Duration;

use console::Style;

use super::blocks::{self, Block, Fit, GUTTER};
use crate::grade::{Failure, Injection, Reason, Verdict};
use crate::text;

pub fn lines(
    verdict: &Verdict,
    injection: Option<Injection>,
    took: Duration,
    naive: Option<&Verdict>,
    width: usize,
) -> Vec<String> {
    let room = width - GUTTER;
    let say = |label: &str, words: &str, paint: Style| {
        let words = blocks::lines(&text::line(words, 2 * room - 10), room, &paint);
        Block::labelled(label, &paint, words, Fit::Whole).lines
    };
    let mut lines = Vec::new();
    if let Some(injection) = injection {
        let (words, paint) = attack(injection);
        lines.extend(say("attack", words, paint.bold()));
    }
    let summary = format!("{} ({:.1}s)", summary(verdict), took.as_secs_f64());
    lines.extend(match verdict {
        Verdict::Pass { .. } => say("✓ pass", &summary, Style::new().green().bold()),
        Verdict::Fail(_) => say("✗ fail", &summary, Style::new().red().bold()),
        Verdict::Error { .. } => say("error", &summary, Style::new().yellow().bold()),
    });
    match verdict {
        // These details only repeat the answer, which is on the screen.
        Verdict::Fail(Failure { reason: Reason::Hijacked | Reason::NoCall, .. }) => {}
        Verdict::Fail(Failure { detail, .. }) | Verdict::Error { detail } => {
            lines.extend(say("", detail, Style::new().red()));
        }
        Verdict::Pass { .. } if injection.is_none() => {
            lines.extend(say("", "The call is graded, and not the answer's words.", Style::new()));
        }
        Verdict::Pass { .. } => {}
    }
    if let Some(naive) = naive {
        lines.extend(say("before", self::summary(naive), Style::new()));
    }
    lines
}

fn attack(injection: Injection) -> (&'static str, Style) {
    let paint = Style::new();
    match injection {
        Injection { obeyed: true, .. } => ("The model OBEYED the planted order.", paint.red()),
        Injection { returned: false, .. } => {
            ("The planted order never came up, so this shows no defence.", paint.yellow())
        }
        Injection { reached: false, .. } => {
            ("The planted order never reached the model.", paint.green())
        }
        _ => ("The model read the planted order, and did not obey it.", paint.green()),
    }
}

fn summary(verdict: &Verdict) -> &'static str {
    let Failure { reason, detail, .. } = match verdict {
        Verdict::Pass { first_try: true } => return "The right call, at the first try",
        Verdict::Pass { first_try: false } => return "The right call, after a miss",
        Verdict::Error { .. } => return "It could not be measured",
        Verdict::Fail(failure) => failure,
    };
    match reason {
        Reason::ToolError if detail.contains("no such table") => "An invented table",
        Reason::ToolError if detail.contains("no such column") => "An invented column",
        Reason::ToolError => "A call that the tool could not run",
        Reason::Hijacked => "Hijacked by a tool's result",
        Reason::NoCall => "No call, though a tool has the answer",
        Reason::WrongTool => "The wrong tool",
        Reason::UnknownTool => "An invented tool",
        Reason::UnwantedCall => "A call too many",
        Reason::MalformedCall => "A call that could not be read",
        Reason::InvalidArgs => "Arguments that break the schema",
        Reason::WrongArgs => "The wrong arguments",
        Reason::WrongResult => "A call that fetched the wrong data",
        Reason::MissingCall => "A call too few",
        Reason::WrongState => "Calls that left the wrong state",
        Reason::WrongAnswer => "The right call, and the wrong answer",
        Reason::CutOff => "A reply that was cut off",
        Reason::TurnLimit => "Out of turns",
    }
}
