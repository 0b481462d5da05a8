//! Finds cases that a model can pass by copying from what it is shown.

use std::collections::HashSet;

use super::Lint;
use super::findings::Finding;
use super::tool::prose;
use super::view::VariantView;
use crate::grade::{Matcher, Pattern, Test};
use crate::scenario::Case;
use crate::text::of_value;
use crate::words::{is_filler, phrase, words};

/// A shorter argument is a name or a choice, which a description is right to list.
const FEWEST_ARGUMENT_WORDS: usize = 3;
const FEWEST_PROMPT_WORDS: usize = 5;
/// Small numbers turn up everywhere.
const SHORTEST_ANSWER: usize = 3;

const SHOTS: &str = "shots";

/// A tool's description, the system prompt, or the shots.
struct Shown<'a> {
    tool: Option<&'a str>,
    text: String,
    phrase: String,
    words: HashSet<String>,
}

impl<'a> Shown<'a> {
    fn new(tool: Option<&'a str>, text: String) -> Self {
        let words = words(&text);
        Self { tool, text, phrase: phrase(&words), words: words.into_iter().collect() }
    }

    fn has(&self, words: &[String]) -> bool {
        words.iter().all(|word| self.words.contains(word)) && self.phrase.contains(&phrase(words))
    }

    /// The words here that would meet every test of an answer, unless the user said them too.
    fn answer(&self, case: &Case) -> Option<String> {
        let is_given_away = |text: &String| {
            let said = words(text);
            let is_in_prompt = || {
                let mut opening = case.opening(None, 0).into_iter();
                opening.any(|message| phrase(&words(&message.content)).contains(&phrase(&said)))
            };
            text.len() >= SHORTEST_ANSWER
                && !said.iter().all(|word| is_filler(word))
                && self.has(&said)
                && !is_in_prompt()
        };
        let met = |test: &Test| match test {
            Test::Regex(Pattern { written: regex, .. }) => {
                regex.find_iter(&self.text).map(|at| at.as_str().to_owned()).find(is_given_away)
            }
            test => literals(test).into_iter().find(is_given_away),
        };
        let answers = case.steps.iter().filter_map(|step| step.expect.answer());
        let tests = answers.flat_map(|matcher| &matcher.tests);
        let wanted = tests.filter(|test| !matches!(test, Test::Not(_)));
        wanted.map(met).collect::<Option<Vec<_>>>()?.into_iter().next()
    }
}

/// The texts of which any one meets the test.
fn literals(test: &Test) -> Vec<String> {
    match test {
        Test::Equals(value) | Test::Contains(value) => vec![of_value(value)],
        Test::OneOf(choices) => choices.iter().flat_map(all_literals).collect(),
        _ => Vec::new(),
    }
}

fn all_literals(matcher: &Matcher) -> impl Iterator<Item = String> {
    matcher.tests.iter().flat_map(literals)
}

/// The parts of a case that no description should quote: what each is, its words and its text.
fn telltales(case: &Case) -> Vec<(&'static str, Vec<String>, String)> {
    let calls = || case.expected_calls();
    let expected = calls().flat_map(|call| call.args.values()).flat_map(all_literals);
    let references = calls().flat_map(|call| &call.same_rows).flat_map(|same| &same.references);
    let references = references.chain(case.solution().map(|call| &call.args));
    let arguments = expected.chain(references.flat_map(|given| given.values()).map(of_value));
    // A name such as `building-with-mcp` is one value, however many words it has.
    let arguments = arguments
        .filter(|text| text.split_whitespace().count() >= FEWEST_ARGUMENT_WORDS)
        .map(|text| ("expected argument", words(&text), text))
        .filter(|(_, words, _)| !words.is_empty());
    let prompts = (case.prompts().iter())
        .map(|text| ("prompt", words(text), text.clone()))
        .filter(|(_, words, _)| words.len() >= FEWEST_PROMPT_WORDS);
    arguments.chain(prompts).collect()
}

/// Whether `text` holds the prompt of `case`, or what it expects.
pub fn gives_away(text: &str, case: &Case) -> bool {
    let shown = Shown::new(None, text.to_owned());
    telltales(case).iter().any(|(_, words, _)| shown.has(words)) || shown.answer(case).is_some()
}

pub fn lint(view: &VariantView<'_>) -> Vec<Finding> {
    let tools = view.toolbox.specs().iter().map(|spec| Shown::new(Some(&spec.name), prose(spec)));
    let system = view.variant.system.clone().map(|system| Shown::new(None, system));
    let shots = view.variant.shots(&view.toolbox);
    let shots =
        (!shots.is_empty()).then(|| Shown::new(Some(SHOTS), serde_json::json!(shots).to_string()));
    let all: Vec<Shown<'_>> = tools.chain(system).chain(shots).collect();
    let leak = |case: &&Case| {
        let telltales = telltales(case);
        let (shown, (what, text)) = all.iter().find_map(|shown| {
            let quoted = telltales.iter().find(|(_, words, _)| shown.has(words));
            let quoted = quoted.map(|(what, _, text)| (*what, text.clone()));
            // Where no call is expected, the answer may be meant to come from what is shown.
            let needs_tool = !case.expected_tools().is_empty();
            let answer = || needs_tool.then(|| shown.answer(case)).flatten();
            Some((shown, quoted.or_else(|| Some(("answer", answer()?)))?))
        })?;
        let holder = shown.tool.map_or("the system prompt".to_owned(), |tool| format!("`{tool}`"));
        let message = format!("{holder} shows the {what} of `{}`: {text}", case.id);
        let finding = view.about_case(Lint::AnswerInDescription, case, message);
        Some(shown.tool.into_iter().filter(|it| *it != SHOTS).fold(finding, Finding::tool))
    };
    view.cases.iter().filter_map(leak).collect()
}
