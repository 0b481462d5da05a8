//! Says why each variant fails.

use std::collections::BTreeSet;

use super::{Block, Body, Scenario, Sentence, Tone};
use crate::report::summary::{Finding, Kind, Origin};
use crate::text::{self, count};

pub const TITLE: &str = "Why it fails";
const FINDINGS_PER_ROW: usize = 5;
const QUOTED: usize = 40;

pub(super) fn block(scenario: &Scenario<'_, '_>) -> Block {
    let sentences = scenario.written().filter_map(|score| {
        let own = scenario.summary.diagnosis.iter().filter(|it| it.row == score.key);
        let own = own.take(FINDINGS_PER_ROW);
        let explained = BTreeSet::from_iter(own.clone().flat_map(|it| &it.places)).len();
        let mut items = Vec::from_iter(own.map(say));
        if let (1.., others @ 1..) = (explained, score.failed as usize - explained) {
            items.push(format!("{others} failed in other ways"));
        }
        let lead = format!("{}:", scenario.row_name(score.key));
        (!items.is_empty()).then(|| Sentence {
            items,
            ..Sentence::new(
                Tone::Plain,
                lead,
                format!("of {},", count(score.failed as usize, "failed trial")),
            )
        })
    });
    Block::new(TITLE, Body::Sentences(sentences.collect()))
}

fn say(finding: &Finding<'_>) -> String {
    let Finding { trials, expected_trials, value_trials, unchecked_trials, key, .. } = finding;
    let name = |name: &Option<String>| text::line(name.as_deref().unwrap_or_default(), QUOTED);
    let (argument, expected) = (name(&finding.argument), name(&finding.expected));
    let tools = match &Vec::from_iter(&finding.tools)[..] {
        [only] => text::line(only, QUOTED),
        all => count(all.len(), "tool"),
    };
    let mut said = match finding.kind {
        Kind::WrongTool if expected_trials == trials => {
            format!("{trials} called {tools} in place of {expected}")
        }
        Kind::WrongTool if *expected_trials == 1 => {
            format!("{trials} called {tools} in place of other tools")
        }
        Kind::WrongTool => {
            format!(
                "{trials} called {tools} in place of other tools: {expected} in {expected_trials}"
            )
        }
        Kind::WrongValue => format!("{trials} gave {tools} a wrong {argument}"),
        Kind::MissingArgument => format!("{trials} left out {argument} of {tools}"),
        Kind::WrongShape => format!("{trials} gave {argument} of {tools} the wrong shape"),
        Kind::InventedArgument => format!("{trials} invented the argument {argument} for {tools}"),
        Kind::UnaskedOption => format!("{trials} set {argument} of {tools} unasked"),
        Kind::NoCall => format!("{trials} answered without a call"),
        Kind::UnwantedCall => format!("{trials} called {tools} where no call was wanted"),
        Kind::UnknownTool => {
            let one =
                finding.tools.first().map(|it| format!(", such as {}", text::line(it, QUOTED)));
            format!("{trials} called a tool that does not exist{}", one.unwrap_or_default())
        }
        Kind::WrongResult => format!("{trials} called {tools} and got a wrong result or an error"),
        Kind::WrongAnswer => format!("{trials} went wrong only in the answer"),
    };
    if let Some(value) =
        finding.value.as_ref().filter(|_| value_trials + unchecked_trials > 1 || *trials == 1)
    {
        said += &format!(": {}", text::line(&value.to_string(), QUOTED));
        if value_trials < trials {
            said += &format!(" in {value_trials}");
        }
        said += match finding.copied_from {
            Some(Origin::SystemPrompt) => ", copied from the system prompt",
            Some(Origin::Shots) => ", copied from a shot",
            Some(Origin::Description) => ", copied from a tool's description",
            Some(Origin::Request) | None => "",
        };
        if *unchecked_trials > 0 {
            said += &format!("; {unchecked_trials} more sent that too");
        }
    }
    format!("{said} (try {key})")
}
