//! What each variant showed the model, tool by tool, with the words that the reference lacks marked.

use indexmap::IndexSet;
use similar::{ChangeTag, TextDiff};

use crate::model::ToolSpec;
use crate::record::VariantRecord;
use crate::report::summary::Score;

/// Longer texts are not compared: the time grows with the square of their length.
const MAX_COMPARED: usize = 20_000;
/// Below this likeness a text was rewritten, and marks would cover all of it.
const MIN_LIKENESS: f32 = 0.5;

/// One tool, or the system prompt, under every variant.
pub struct Comparison<'a> {
    pub title: &'a str,
    pub sides: Vec<Side<'a>>,
}

pub struct Side<'a> {
    pub variant: &'a VariantRecord,
    /// `None` where the variant does not show it.
    pub words: Option<Vec<Span>>,
    pub parameters: Option<String>,
    /// Arguments that are always sent, as `name = value`.
    pub fixed: Vec<String>,
    /// The first variant's parameters that this one neither shows nor fixes.
    pub hidden: Vec<&'a str>,
}

pub struct Span {
    pub text: String,
    pub added: bool,
}

pub fn of<'a>(scores: &[Score<'a>]) -> Vec<Comparison<'a>> {
    let mut variants: Vec<&VariantRecord> = Vec::new();
    for score in scores.iter().filter(|score| !score.is_ablation()) {
        if !variants.contains(&score.row.variant) {
            variants.push(score.row.variant);
        }
    }
    let mut comparisons = Vec::new();
    if variants.iter().any(|variant| variant.system.is_some()) {
        comparisons.push(compare("system prompt", &variants, |variant| variant.system.clone()));
    }
    if variants.iter().any(|variant| !variant.shots.is_empty()) {
        comparisons.push(compare("shots", &variants, VariantRecord::shots_as_text));
    }
    let tools = variants.iter().flat_map(|variant| &variant.tools);
    for name in tools.map(|tool| &*tool.name).collect::<IndexSet<_>>() {
        let tool = |variant: &'a VariantRecord| variant.tools.iter().find(|tool| tool.name == name);
        let mut comparison = compare(name, &variants, |it| Some(tool(it)?.description.clone()));
        for side in &mut comparison.sides {
            let Some(shown) = tool(side.variant) else { continue };
            side.parameters = Some(format!("{:#}", shown.parameters));
            let fixed = side.variant.fixed.get(name).cloned().unwrap_or_default();
            side.fixed = fixed.iter().map(|(name, value)| format!("{name} = {value}")).collect();
            side.hidden = tool(variants[0]).into_iter().flat_map(parameters).collect();
            side.hidden
                .retain(|it| !fixed.contains_key(*it) && parameters(shown).all(|own| own != *it));
        }
        comparisons.push(comparison);
    }
    comparisons
}

fn parameters(tool: &ToolSpec) -> impl Iterator<Item = &str> {
    tool.parameters["properties"].as_object().into_iter().flatten().map(|(name, _)| &**name)
}

fn compare<'a>(
    title: &'a str,
    variants: &[&'a VariantRecord],
    shown: impl Fn(&'a VariantRecord) -> Option<String>,
) -> Comparison<'a> {
    let reference = variants.first().and_then(|first| shown(first)).unwrap_or_default();
    let side = |&variant: &&'a VariantRecord| {
        let words = shown(variant).map(|text| spans(&reference, &text));
        Side { variant, words, parameters: None, fixed: Vec::new(), hidden: Vec::new() }
    };
    Comparison { title, sides: variants.iter().map(side).collect() }
}

fn spans(reference: &str, text: &str) -> Vec<Span> {
    let diff = (reference.len() + text.len() <= MAX_COMPARED)
        .then(|| TextDiff::from_words(reference, text))
        .filter(|diff| diff.ratio() >= MIN_LIKENESS);
    let Some(diff) = diff else { return vec![Span { text: text.to_owned(), added: false }] };
    let mut spans: Vec<Span> = Vec::new();
    for change in diff.iter_all_changes().filter(|change| change.tag() != ChangeTag::Delete) {
        let added = change.tag() == ChangeTag::Insert;
        match spans.last_mut() {
            Some(last) if last.added == added => last.text += change.value(),
            _ => spans.push(Span { text: change.value().to_owned(), added }),
        }
    }
    spans
}
