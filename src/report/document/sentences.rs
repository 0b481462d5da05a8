//! The parts of a report that are said in words.

use super::{Block, Body, Example, Scenario, Sentence, Tone, grouped};
use crate::report::summary::{ErrorCount, Key, Note, Severity, Summary};
use crate::text::{self, count};

/// About how many failures a scenario's section shows, shared among its rows.
const EXAMPLES: usize = 4;
const MAX_ERRORS: usize = 8;
/// Text from a model or a tool is cut to this many columns; `show` has all of it.
const QUOTED: usize = 300;

pub fn alerts(summary: &Summary<'_>) -> Vec<Sentence> {
    let gap = |gap: &String| Sentence::new(Tone::Bad, "Incomplete:", format!("{gap}."));
    let replay = "recorded replies and their timings, graded afresh. No model was asked.";
    let replay = summary.replay.then(|| Sentence::new(Tone::Caution, "Replay:", replay));
    let early = "a row ended once it was surely behind another. Rows may have different cases, and an \
    interval that is marked * was taken early, so it tends to overstate a gap.";
    let early =
        summary.stopped_early.then(|| Sentence::new(Tone::Caution, "Stopped early:", early));
    summary.gaps.iter().map(gap).chain(replay).chain(early).collect()
}

pub fn setup(scenario: &Scenario<'_, '_>) -> String {
    let rows = || scenario.scores.iter().map(|score| score.row);
    let mut facts = vec![count(rows().map(|row| row.cases.len()).max().unwrap_or(0), "case")];
    let sampling = grouped(rows().map(|row| {
        let temperature = match row.temperature() {
            Some(temperature) => format!("temperature {temperature}"),
            None => "the backend's own temperature".to_owned(),
        };
        match row.settings.repeats {
            0 | 1 => (temperature, ()),
            repeats => (format!("{repeats} repeats at {temperature}"), ()),
        }
    }));
    facts.push(sampling.into_keys().collect::<Vec<_>>().join(" or "));
    if !scenario.scores.iter().any(|score| score.thinks()) {
        facts.push("thinking off".to_owned());
    }
    let backends = grouped(rows().map(|row| (&row.model.backend_version, &*row.model.label)));
    let several = backends.len() > 1;
    for (backend, mut models) in backends {
        models.dedup();
        facts.push(if several {
            format!("{} on {backend}", models.join(", "))
        } else {
            backend.clone()
        });
    }
    facts.join(" · ")
}

impl Scenario<'_, '_> {
    /// Which line of the results it is.
    pub(super) fn place(&self, key: Key<'_>) -> usize {
        self.scores.iter().position(|score| score.key == key).unwrap_or_default()
    }

    pub(super) fn row_name(&self, Key { model, variant, .. }: Key<'_>) -> String {
        if self.has_several_models() { format!("{model}, {variant}") } else { variant.to_owned() }
    }
}

pub fn failures(scenario: &Scenario<'_, '_>) -> Block {
    let failing = || scenario.written().filter(|score| score.failed > 0);
    let each = (EXAMPLES / failing().count().max(1)).max(1);
    let mut examples = Vec::new();
    for score in failing() {
        examples.extend(score.failures.iter().take(each).map(|failure| Example {
            lead: format!(
                "{}: {} × {}",
                scenario.row_name(score.key),
                failure.trials,
                failure.reason
            ),
            row: scenario.place(score.key),
            case: failure.example.case.to_owned(),
            prompt: text::line(&failure.example.prompt, QUOTED),
            detail: text::line(failure.example.detail, QUOTED),
        }));
    }
    Block::new("Commonest failures", Body::Examples(examples))
}

pub fn errors(summary: &Summary<'_>) -> Block {
    let say = |ErrorCount { model, detail, trials }: &ErrorCount<'_>| {
        let lead = format!("{} of {model}:", count(*trials, "trial"));
        Sentence::new(Tone::Caution, lead, text::line(detail, QUOTED))
    };
    let (shown, others) = summary.errors.split_at(summary.errors.len().min(MAX_ERRORS));
    let sentences = Body::Sentences(shown.iter().map(say).collect());
    let block = Block::new("Errors", sentences).caption(
        "A rate that errors leave open is a range: from all of them as failures to all as passes.",
    );
    match others.iter().map(|error| error.trials).sum() {
        0 => block,
        more => block.caption(format!("And {more} more: see callgauge show RUN --outcome error.")),
    }
}

pub fn notes(summary: &Summary<'_>) -> Block {
    let say = |Note { severity, text }: &Note| match severity {
        Severity::Warning => Sentence::new(Tone::Caution, "Warning:", text),
        Severity::Note => Sentence::new(Tone::Plain, "Note:", text),
    };
    Block::new("", Body::Sentences(summary.notes.iter().map(say).collect()))
}
