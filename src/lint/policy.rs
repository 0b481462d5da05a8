//! Which findings are left out, and which fail the check.

use std::collections::{HashMap, HashSet};
use std::str::FromStr;

use anyhow::Result;
use indexmap::IndexSet;

use super::findings::Finding;
use super::{Level, Lint};
use crate::scenario::{Catalog, Place, Scenario};
use crate::text;

/// `name` or `name:subject`.
#[derive(Clone, Debug)]
pub struct Allow {
    lint: Lint,
    /// A tool, a variant or a case.
    subject: Option<String>,
    /// `None` on the command line.
    place: Option<Place>,
}

impl FromStr for Allow {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, subject) = match text.split_once(':') {
            Some((name, subject)) => (name, Some(subject.trim().to_owned())),
            None => (text, None),
        };
        Ok(Self { lint: name.trim().parse()?, subject, place: None })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deny {
    Warnings,
    Lint(Lint),
}

impl FromStr for Deny {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "warnings" => Ok(Self::Warnings),
            _ if text::nearest(name, ["warnings"]).is_some() => {
                Err("did you mean `warnings`?".to_owned())
            }
            _ => name.parse().map(Self::Lint),
        }
    }
}

/// A scenario's `lint: {allow: [...]}`.
pub fn allowed_in_file(scenario: &Scenario) -> Result<Vec<Allow>> {
    let read = |(at, text): (usize, &String)| {
        let place = scenario.place.key("lint").key("allow").index(at);
        let allow: Allow = text.parse().map_err(|why: String| place.error(why))?;
        Ok(Allow { place: Some(place), ..allow })
    };
    scenario.allowed_lints.iter().enumerate().map(read).collect()
}

/// Refuses a subject that none of the scenarios has, since it would allow nothing without a word.
pub fn check_subjects<'a>(
    allows: &[Allow],
    scenarios: impl IntoIterator<Item = (&'a Scenario, &'a Catalog)>,
) -> Result<()> {
    let mut known: IndexSet<&String> = IndexSet::new();
    for (Scenario { tools, variants, cases, .. }, catalog) in scenarios {
        known.extend(catalog.served().map(|tool| &tool.name).chain(tools.keys()));
        known.extend(variants.iter().flat_map(|v| v.tools.keys().chain([&v.name])));
        known.extend(cases.iter().flat_map(|case| case.tools.keys().chain([&case.id])));
    }
    for Allow { lint, subject, place } in allows {
        let Some(subject) = subject.as_ref().filter(|name| !known.contains(name)) else { continue };
        let hint = text::suggest(subject, known.iter().map(|name| name.as_str()));
        let why = format!("there is no tool, variant or case `{subject}`; {hint}");
        return Err(match place {
            Some(place) => place.error(why),
            None => anyhow::anyhow!("--allow {lint}: {why}"),
        });
    }
    Ok(())
}

/// What is allowed stays so, even where its lint is denied.
#[derive(Default)]
pub struct Policy {
    everywhere: HashSet<Lint>,
    subjects: HashMap<Lint, HashSet<String>>,
    denied: Vec<Deny>,
}

impl Policy {
    pub fn new<'a>(allows: impl IntoIterator<Item = &'a Allow>, denied: &[Deny]) -> Self {
        let mut policy = Self { denied: denied.to_vec(), ..Self::default() };
        for Allow { lint, subject, .. } in allows {
            match subject {
                Some(subject) => policy.subjects.entry(*lint).or_default().insert(subject.clone()),
                None => policy.everywhere.insert(*lint),
            };
        }
        policy
    }

    pub(super) fn allows(&self, finding: &Finding) -> bool {
        let mut subjects = finding.tools.iter().chain(&finding.variants).chain(&finding.cases);
        self.everywhere.contains(&finding.lint)
            || (self.subjects.get(&finding.lint))
                .is_some_and(|allowed| subjects.any(|subject| allowed.contains(subject)))
    }

    pub(super) fn level(&self, lint: Lint) -> Level {
        let is_denied = |deny: &Deny| [Deny::Warnings, Deny::Lint(lint)].contains(deny);
        if self.denied.iter().any(is_denied) { Level::Error } else { lint.level() }
    }
}
