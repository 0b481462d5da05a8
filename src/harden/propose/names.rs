//! Names tools by what they do. A small model picks a tool by its name far more than by its
//! description, and takes `git_commit` for anything about a commit.

use super::plainer::first_sentence;
use super::{Change, Edit, Evidence};
use crate::model::ToolSpec;
use crate::words::{is_filler, name_words, stems, words};

const MOST_WORDS: usize = 4;
/// OpenAI's limit for a name.
const LONGEST: usize = 64;
/// What follows one of these only qualifies what came before.
const PREPOSITIONS: [&str; 8] = ["from", "to", "in", "into", "on", "by", "for", "with"];

/// What tools do. Any other first word may be a noun, or not English.
const VERBS: &str = "add analyze append apply archive assign build calculate call cancel capture \
    change check clear click close commit compare compute convert copy count create delete deploy \
    describe download drag edit evaluate execute export extract fetch fill find generate get import \
    insert install link list load lock look make mark merge move name navigate open post press \
    publish pull push put query read record remove replace resolve restore retrieve return run \
    save scroll search select send set show stage start stop store submit switch take translate \
    update upload validate view wait write";

fn is_a_verb(word: &str) -> bool {
    let stems = [Some(word), word.strip_prefix("un"), word.strip_prefix("re")];
    VERBS.split_whitespace().any(|verb| stems.contains(&Some(verb)))
}

/// The words of the first clause, with its verb as a command: "Switches" is `switch`.
pub fn command(description: &str) -> Option<Vec<String>> {
    let mut said = words(first_sentence(description).split([',', ':', ';', '(']).next()?);
    let first = said.first()?;
    let endings = [("", ""), ("s", ""), ("es", ""), ("ies", "y")].into_iter();
    let mut forms =
        endings.filter_map(|(end, new)| Some(first.strip_suffix(end)?.to_owned() + new));
    said[0] = forms.find(|form| is_a_verb(form))?;
    (said.len() > 1 && said.iter().all(|word| word.is_ascii())).then_some(said)
}

/// The description's own words where they hold all of the `own` name. Otherwise that name follows
/// the verb.
fn name(own: &[String], description: &str) -> Option<String> {
    let mut said = Vec::new();
    for word in command(description)? {
        if PREPOSITIONS.contains(&&*word) && said.len() > 2 {
            break;
        }
        if !is_filler(&word) && !PREPOSITIONS.contains(&&*word) && word != "all" {
            said.push(word);
        }
    }
    let has = |all: &[String], word: &str| all.iter().any(|it| stems(it) == stems(word));
    let short = &said[..said.len().min(MOST_WORDS)];
    if own.iter().all(|word| has(short, word)) {
        return Some(short.join("_"));
    }
    let (verb, rest) = said.split_first()?;
    let mut name = vec![verb.clone()];
    name.extend(own.iter().filter(|word| *word != verb).cloned());
    let is_new = |word: &&String| own.iter().all(|it| !word.starts_with(it));
    name.extend(rest.iter().filter(is_new).take(MOST_WORDS.saturating_sub(name.len())).cloned());
    Some(name.join("_"))
}

/// Only where most names do not begin with a verb. Those that do gain nothing from more words.
pub fn propose(evidence: &Evidence<'_>) -> Option<Edit> {
    let specs = evidence.toolbox.specs();
    let first = |spec: &ToolSpec| name_words(&spec.name).into_iter().next();
    let led = specs.iter().filter(|spec| first(spec).is_some_and(|word| is_a_verb(&word)));
    if 2 * led.count() >= specs.len() {
        return None;
    }
    let has_prefix = specs.len() > 1 && specs.iter().all(|spec| first(spec) == first(&specs[0]));
    let renamed = |spec: &ToolSpec| {
        let own =
            name_words(&spec.name).split_off(usize::from(has_prefix && first(spec).is_some()));
        let new = name(&own, spec.description.lines().next()?)?;
        let is_free = !evidence.base.taken.contains(&new);
        (new.is_ascii() && new.len() <= LONGEST && is_free).then(|| (spec.name.clone(), new))
    };
    let free = specs.iter().filter(|spec| !evidence.base.kept_names.contains(&spec.name));
    let all = Vec::from_iter(free.filter_map(renamed));
    let is_its_own = |new: &String| all.iter().filter(|(_, other)| other == new).count() == 1;
    let changes = Vec::from_iter(
        (all.iter().filter(|(_, new)| is_its_own(new)))
            .map(|(old, new)| (old.clone(), Change::Rename(new.clone()))),
    );
    evidence.edit("names that say what a tool does", changes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_begins_with_the_verb_and_keeps_the_old_words() {
        let of = |own: &str, description: &str| name(&name_words(own), description);
        assert_eq!(of("log", "Shows the order logs. More.").unwrap(), "show_order_logs");
        assert_eq!(of("goto", "Switches tills").unwrap(), "switch_goto_tills");
        for no_verb in ["This tool lists orders", "Status of the order", "Les commandes du jour"] {
            assert_eq!(of("orders", no_verb), None);
        }
        assert_eq!(of("crate", "Copies a new crate from the shelf").unwrap(), "copy_new_crate");
        assert_eq!(
            of("diff", "Shows differences between tills or days").unwrap(),
            "show_diff_between_tills"
        );
        assert_eq!(
            [of("stock", "Stock"), of("stock", "在庫を数える"), of("x", "")],
            [None, None, None]
        );
    }
}
