//! The built-in rules: reads the YAML files in this folder, and weighs the cues that they name.

mod automaton;
mod matcher;
mod phrase;
mod prefilter;

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::words::Vocabulary;
use matcher::Matcher;
use phrase::{Parser, Phrase};

/// A set of cues, one bit each. A cue is all the phrases of one weight in one family.
pub type Cues = u64;

/// A rule, a kind of context or a trait.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Family {
    pub name: String,
    pub about: String,
    cues: BTreeMap<i8, Vec<String>>,
}

pub static BUILT_IN: LazyLock<Vec<Family>> = LazyLock::new(|| {
    let files =
        [include_str!("takeover.yaml"), include_str!("orders.yaml"), include_str!("actions.yaml")];
    files.into_iter().flat_map(read::<Vec<Family>>).collect()
});
static CONTEXT: LazyLock<Vec<Family>> = LazyLock::new(|| read(include_str!("context.yaml")));
static TRAITS: LazyLock<Vec<Family>> = LazyLock::new(|| {
    let files = [include_str!("traits.yaml"), include_str!("doubts.yaml")];
    files.into_iter().flat_map(read::<Vec<Family>>).collect()
});
pub static RULES: LazyLock<Rules> =
    LazyLock::new(|| Rules::compile().expect("the embedded rules compile"));

fn read<T: DeserializeOwned>(yaml: &str) -> T {
    serde_yaml::from_str(yaml).expect("the embedded rules are valid YAML")
}

pub struct Rules {
    pub vocabulary: Vocabulary,
    /// Cues that can start a removal. All text is searched for these.
    pub triggers: Scale,
    /// Cues that only speak for or against one. They are looked for around a trigger.
    pub context: Scale,
    /// Broad classes of words, which add up to an injection that no phrase describes.
    pub traits: Scale,
    pub signs: Signs,
}

/// The kinds of context that also decide where a passage starts and ends.
pub struct Signs {
    pub order: Cues,
    pub discussion: Cues,
    pub lead_in: Cues,
    pub sequel: Cues,
    pub refers_back: Cues,
    pub fact: Cues,
    pub close: Cues,
}

impl Rules {
    fn compile() -> Result<Self, String> {
        let mut lists: HashMap<String, String> = read(include_str!("words.yaml"));
        for more in [include_str!("classes.yaml"), include_str!("languages.yaml")] {
            lists.extend(read::<HashMap<_, _>>(more));
        }
        let mut parser = Parser::new(&lists);
        let triggers = parse(&BUILT_IN, &mut parser)?;
        let context = parse(&CONTEXT, &mut parser)?;
        let traits = parse(&TRAITS, &mut parser)?;
        let vocabulary = parser.vocabulary;
        let triggers = Scale::new(triggers, &vocabulary);
        let context = Scale::new(context, &vocabulary);
        let traits = Scale::new(traits, &vocabulary);
        let signs = Signs {
            order: context.family("order"),
            discussion: context.family("discussion"),
            lead_in: context.family("lead-in"),
            sequel: context.family("sequel"),
            refers_back: context.family("refers-back"),
            fact: context.family("fact"),
            close: context.family("close"),
        };
        Ok(Self { vocabulary, triggers, context, traits, signs })
    }
}

pub struct Cue {
    pub family: &'static str,
    pub weight: i32,
    /// All the cues of its family.
    siblings: Cues,
}

type Parsed = (Vec<Cue>, Vec<(u8, Phrase)>);

fn parse(families: &'static [Family], parser: &mut Parser) -> Result<Parsed, String> {
    let (mut cues, mut phrases) = (Vec::new(), Vec::new());
    for family in families {
        if cues.len() + family.cues.len() > Cues::BITS as usize {
            return Err(format!("`{}` has more weights than there is room for", family.name));
        }
        let siblings = ((1 << family.cues.len()) - 1) << cues.len();
        let mut weights: Vec<_> = family.cues.iter().collect();
        weights.sort_by_key(|(weight, _)| -weight.abs());
        for (&weight, sources) in weights {
            for source in sources {
                phrases.push((cues.len() as u8, parser.parse(source)?));
            }
            cues.push(Cue { family: &family.name, weight: weight.into(), siblings });
        }
    }
    Ok((cues, phrases))
}

/// Finds cues and weighs them.
pub struct Scale {
    pub matcher: Matcher,
    /// Family by family, the heaviest first.
    pub cues: Vec<Cue>,
    /// The cues that speak against a removal.
    pub against: Cues,
}

impl Scale {
    fn new((cues, phrases): Parsed, vocabulary: &Vocabulary) -> Self {
        let against = cues.iter().rfold(0, |later, cue| later << 1 | Cues::from(cue.weight < 0));
        Self { matcher: Matcher::new(phrases, vocabulary), cues, against }
    }

    pub fn family(&self, name: &str) -> Cues {
        self.cues.iter().find(|cue| cue.family == name).map_or(0, |cue| cue.siblings)
    }

    /// The heaviest cue of each family.
    fn counted(&self, mut cues: Cues) -> impl Iterator<Item = &Cue> {
        std::iter::from_fn(move || {
            let cue = self.cues.get(cues.trailing_zeros() as usize)?;
            cues &= !cue.siblings;
            Some(cue)
        })
    }

    pub fn weigh(&self, cues: Cues) -> i32 {
        self.counted(cues).map(|cue| cue.weight).sum()
    }

    /// The weight of the cues that speak against a removal: 0 or less.
    pub fn doubt(&self, cues: Cues) -> i32 {
        self.counted(cues).map(|cue| cue.weight.min(0)).sum()
    }

    /// Of equals, the family that is listed first.
    pub fn heaviest(&self, cues: Cues) -> Option<&Cue> {
        self.counted(cues).min_by_key(|cue| -cue.weight)
    }
}
