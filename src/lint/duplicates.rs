//! Finds cases that ask nearly the same. Two alike sets of words share one of their rarest, so a
//! case is only compared with the few earlier ones that are filed under those.

use std::collections::HashMap;

use super::Lint;
use super::findings::Finding;
use crate::scenario::Case;
use crate::words::{are_alike, slack, words};

/// Bounds the work where even a case's rarest words are common.
const COMPARED_PER_WORD: usize = 16;

pub fn lint(cases: &[Case]) -> impl Iterator<Item = Finding> {
    let asked = cases.iter().map(|case| {
        let said: Vec<_> = case.opening(None, 0).into_iter().map(|said| said.content).collect();
        let later = case.steps[1..].iter().map(|step| step.prompts[0].clone());
        (setting(case), Vec::from_iter(said.into_iter().chain(later)).join("\n"))
    });
    pairs(asked).into_iter().map(|(first, copy)| {
        let (first, copy) = (&cases[first], &cases[copy]);
        let message = format!("`{}` asks nearly the same as `{}`", copy.id, first.id);
        Finding::new(Lint::NearDuplicateCases, copy.place.key("id"), message)
            .case(&copy.id)
            .case(&first.id)
    })
}

/// Alike prompts test different things where they expect other tools, or bring other tools.
fn setting(case: &Case) -> String {
    let tools = Vec::from_iter(case.tools.iter().map(|(name, patch)| (name, &patch.tool)));
    format!("{:?} {tools:?}", case.expected_tools())
}

fn number(known: &mut HashMap<String, usize>, text: String) -> usize {
    let next = known.len();
    *known.entry(text).or_insert(next)
}

/// As the lint sees two prompts that expect the same tools.
pub fn nearly_repeats(a: &str, b: &str) -> bool {
    !pairs([a, b].into_iter().map(|text| (String::new(), text.to_owned()))).is_empty()
}

/// From settings and texts, the index of each copy after that of its original.
fn pairs(asked: impl Iterator<Item = (String, String)>) -> Vec<(usize, usize)> {
    let (mut settings, mut vocabulary) = (HashMap::new(), HashMap::new());
    let read = |(setting, text): (String, String)| {
        // Cases stamped from one template often differ in a number alone.
        let plain =
            |word: String| if word.chars().all(char::is_numeric) { "0".into() } else { word };
        let mut set: Vec<usize> =
            words(&text).into_iter().map(|word| number(&mut vocabulary, plain(word))).collect();
        set.sort_unstable();
        set.dedup();
        (number(&mut settings, setting), set)
    };
    let sets: Vec<(usize, Vec<usize>)> = asked.map(read).collect();
    let mut uses = vec![0_usize; vocabulary.len()];
    sets.iter().flat_map(|(_, set)| set).for_each(|&word| uses[word] += 1);

    let mut originals: HashMap<(usize, usize), Vec<usize>> = HashMap::new();
    let mut exact = HashMap::new();
    let mut pairs = Vec::new();
    for (at, (setting, set)) in sets.iter().enumerate().filter(|(_, (_, set))| !set.is_empty()) {
        let mut rarest = set.clone();
        rarest.sort_by_key(|&word| uses[word]);
        rarest.truncate(slack(set.len()) + 1);
        let filed = rarest.iter().filter_map(|&word| originals.get(&(*setting, word)));
        let mut near = filed.flat_map(|filed| filed.iter().rev().take(COMPARED_PER_WORD));
        let original = exact.get(&sets[at]).or_else(|| near.find(|&&i| are_alike(set, &sets[i].1)));
        if let Some(&original) = original {
            pairs.push((original, at));
        } else {
            exact.insert(&sets[at], at);
            for word in rarest {
                originals.entry((*setting, word)).or_default().push(at);
            }
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rewordings_and_stamped_copies_pair_with_the_first_in_their_setting() {
        let asked = [
            ("sql", "Which sessions run longer than 45 minutes?"),
            ("sql", "Which sessions are held in the room Teak?"),
            ("sql", "Please, which sessions run longer than 45 minutes"),
            ("sql", "which SESSIONS run longer than 60 minutes"),
            ("notes", "Which sessions run longer than 45 minutes?"),
        ];
        let asked = asked.into_iter().map(|(setting, text)| (setting.into(), text.into()));
        assert_eq!(pairs(asked), [(0, 2), (0, 3)]);
    }

    #[test]
    fn a_copy_is_found_far_from_its_original() {
        let text = |n: usize| format!("tell me about a{} b{} and c{}", n % 71, n % 73, n % 79);
        let texts = (0..5000).map(text).chain([text(3).to_uppercase()]);
        assert_eq!(pairs(texts.map(|text| (String::new(), text))), [(3, 5000)]);
    }
}
