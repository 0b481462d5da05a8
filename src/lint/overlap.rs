//! Finds two tools between which a model cannot choose.

use std::collections::BTreeSet;

use super::Lint;
use super::findings::Finding;
use super::tool::has_two_jobs;
use super::view::VariantView;
use crate::model::ToolSpec;
use crate::words::{are_alike, is_filler, name_words, words};

const SYNONYMS: [&[&str]; 4] = [
    &["search", "find", "lookup", "query"],
    &["get", "fetch", "retrieve", "return", "show"],
    &["delete", "remove"],
    &["update", "edit", "modify"],
];

struct Profile<'a> {
    spec: &'a ToolSpec,
    /// The tool that runs.
    real: &'a str,
    has_two_jobs: bool,
    name: Vec<String>,
    /// Of the first sentence alone, since servers repeat the rest from tool to tool.
    summary: Vec<String>,
}

impl<'a> Profile<'a> {
    fn new(spec: &'a ToolSpec, real: &'a str) -> Self {
        let first = spec.description.lines().next().and_then(|line| line.split(". ").next());
        Self {
            spec,
            real,
            has_two_jobs: has_two_jobs(&spec.name),
            name: terms(name_words(&spec.name)),
            summary: terms(words(first.unwrap_or_default())),
        }
    }

    /// Whether one of its several jobs is the other's.
    fn includes(&self, other: &Self) -> bool {
        let is_named = |term| self.name.contains(term);
        self.has_two_jobs
            && other.name.iter().any(is_named)
            && other.name.iter().all(|term| is_named(term) || self.summary.contains(term))
    }

    fn points_to(&self, other: &Self) -> bool {
        let mut names = self.spec.description.split(|c: char| !c.is_alphanumeric() && c != '_');
        let name = other.spec.name.as_str();
        names.any(|word| word == name) || self.spec.description.contains(&format!("`{name}`"))
    }
}

/// A sorted set. A plural stays apart, since `get_user` and `get_users` are different jobs.
fn terms(words: Vec<String>) -> Vec<String> {
    let term = |word: String| {
        let stems = [Some(&*word), word.strip_suffix('s'), word.strip_suffix("es")];
        let group = SYNONYMS.iter().find(|group| group.iter().any(|w| stems.contains(&Some(*w))));
        group.map_or(word, |group| group[0].to_owned())
    };
    let terms: BTreeSet<_> = words.into_iter().filter(|word| !is_filler(word)).map(term).collect();
    terms.into_iter().collect()
}

fn reason(a: &Profile<'_>, b: &Profile<'_>) -> Option<String> {
    // Narrow aliases that stand in for one broad tool are the cure, and no overlap.
    let is_broad = |tool: &Profile<'_>| tool.spec.name == tool.real || tool.has_two_jobs;
    if a.real == b.real && (is_broad(a) || is_broad(b)) {
        return Some(format!("both run `{}`", a.real));
    }
    // `celsius_to_kelvin` has all the words of `kelvin_to_celsius`.
    if [a, b].iter().all(|tool| tool.name.iter().any(|term| term == "to")) {
        return None;
    }
    let reason = if a.includes(b) || b.includes(a) {
        "share a job"
    } else if a.name == b.name {
        "have names that mean the same"
    } else if says_the_same(a, b) {
        "are described alike"
    } else {
        return None;
    };
    (!a.points_to(b) && !b.points_to(a)).then(|| reason.to_owned())
}

/// A word that both the name and the description have, and the other tool lacks, tells them apart.
fn says_the_same(a: &Profile<'_>, b: &Profile<'_>) -> bool {
    let stands_out = |one: &Profile<'_>, other: &Profile<'_>| {
        one.name.iter().any(|term| one.summary.contains(term) && !other.summary.contains(term))
    };
    are_alike(&a.summary, &b.summary) && !stands_out(a, b) && !stands_out(b, a)
}

pub fn lint(view: &VariantView<'_>) -> Vec<Finding> {
    if view.own_specs().next().is_none() {
        return Vec::new();
    }
    let shown = view.toolbox.specs().iter().zip(view.toolbox.tools());
    let tools: Vec<_> = shown.map(|(spec, real)| Profile::new(spec, &real.name)).collect();
    let mut found = Vec::new();
    for (at, later) in tools.iter().enumerate() {
        for earlier in &tools[..at] {
            if let Some(reason) = reason(earlier, later)
                && (view.owns(earlier.spec) || view.owns(later.spec))
            {
                let (a, b) = (&earlier.spec.name, &later.spec.name);
                let message = format!("`{a}` and `{b}` {reason}");
                found.push(view.about_tool(Lint::OverlappingTools, b, &[], message).tool(a));
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn overlap(a: &str, b: &str) -> bool {
        let [a, b] = [a, b].map(|tool| {
            let (name, description) = tool.split_once(": ").unwrap();
            ToolSpec { name: name.into(), description: description.into(), parameters: ().into() }
        });
        reason(&Profile::new(&a, &a.name), &Profile::new(&b, &b.name)).is_some()
    }

    #[test]
    fn tools_for_the_same_job_overlap() {
        let search = "search_notes: Search the notes by keyword";
        assert!(overlap(search, "findNotes: Looks through the notes"));
        assert!(overlap(search, "kb: Finds notes by keyword. Fast."));
        assert!(overlap(search, "search_and_summarize: Sums up what the notes say"));
    }

    #[test]
    fn siblings_and_tools_that_point_to_each_other_do_not() {
        let rest = "an issue in a public or private GitHub repository owned by some user or team";
        assert!(!overlap(&format!("open_issue: Open {rest}"), &format!("shut_issue: Shut {rest}")));
        assert!(!overlap("get_user: Get a user", "get_users: Get all users"));
        assert!(!overlap("c_to_f: Convert C to F", "f_to_c: Convert F to C"));
        assert!(!overlap("get_x: Get x", "fetch_x: Get x. Use get_x for a local one."));
        assert!(!overlap("one: ", "two: "));
    }
}
