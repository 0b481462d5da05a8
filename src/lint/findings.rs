//! Collects findings, says each once, and locates the first few of each lint.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;
use serde::Serialize;

use super::{Level, Lint, Policy};
use crate::scenario::Place;
use crate::text;
use crate::tools::Secrets;

const LISTED_PER_LINT: usize = 20;
const LONGEST_MESSAGE: usize = 400;

pub struct Finding {
    pub lint: Lint,
    /// Names no variant, so that the same finding in several is one.
    pub message: String,
    pub place: Place,
    pub variants: Vec<String>,
    pub tools: Vec<String>,
    pub cases: Vec<String>,
}

impl Finding {
    pub fn new(lint: Lint, place: Place, message: String) -> Self {
        Self { lint, message, place, variants: Vec::new(), tools: Vec::new(), cases: Vec::new() }
    }

    pub fn variant(mut self, name: &str) -> Self {
        self.variants.push(name.to_owned());
        self
    }

    pub fn tool(mut self, name: &str) -> Self {
        self.tools.push(name.to_owned());
        self
    }

    pub fn case(mut self, id: &str) -> Self {
        self.cases.push(id.to_owned());
        self
    }
}

/// Those of one scenario.
pub struct Findings {
    policy: Policy,
    kept: IndexMap<(Lint, String), Finding>,
    allowed: HashSet<(Lint, String)>,
}

#[derive(Serialize)]
pub struct Listing {
    /// Lint by lint, with errors last, where a terminal leaves them in sight.
    pub findings: Vec<Listed>,
    /// How many more each lint has.
    pub unlisted: BTreeMap<Lint, usize>,
    pub errors: usize,
    pub warnings: usize,
    pub allowed: usize,
}

#[derive(Serialize)]
pub struct Listed {
    pub name: Lint,
    pub level: Level,
    pub file: String,
    pub line: usize,
    pub message: String,
    pub fix: &'static str,
    pub variants: Vec<String>,
    pub tools: Vec<String>,
    pub cases: Vec<String>,
}

impl Findings {
    pub fn new(policy: Policy) -> Self {
        Self { policy, kept: IndexMap::new(), allowed: HashSet::new() }
    }

    pub(super) fn extend(&mut self, found: impl IntoIterator<Item = Finding>) {
        for finding in found {
            let key = (finding.lint, finding.message.clone());
            if self.policy.allows(&finding) && !finding.lint.is_refused() {
                self.allowed.insert(key);
            } else if let Some(first) = self.kept.get_mut(&key) {
                // Words that the scenario writes can be mended there, unlike a server's own.
                if first.place.is_under("servers") {
                    first.place = finding.place;
                }
                for variant in finding.variants {
                    if !first.variants.contains(&variant) {
                        first.variants.push(variant);
                    }
                }
            } else {
                self.kept.insert(key, finding);
            }
        }
    }

    pub fn list(self, secrets: &Secrets) -> Listing {
        let Self { policy, kept, allowed } = self;
        let allowed = allowed.iter().filter(|key| !kept.contains_key(*key)).count();
        let mut all: Vec<Finding> = kept.into_values().collect();
        all.sort_by_key(|finding| (policy.level(finding.lint), finding.lint));
        let warnings = all.partition_point(|finding| policy.level(finding.lint) == Level::Warning);

        let (mut first, mut unlisted) = (Vec::new(), BTreeMap::new());
        for group in all.chunk_by(|a, b| a.lint == b.lint) {
            first.extend(group.iter().take(LISTED_PER_LINT));
            if group.len() > LISTED_PER_LINT {
                unlisted.insert(group[0].lint, group.len() - LISTED_PER_LINT);
            }
        }
        let listed = |finding: &Finding| Listed {
            name: finding.lint,
            level: policy.level(finding.lint),
            file: finding.place.source.name.clone(),
            line: finding.place.line(),
            message: text::line(&secrets.redacted(&finding.message), LONGEST_MESSAGE),
            fix: finding.lint.fix(),
            variants: finding.variants.clone(),
            tools: finding.tools.clone(),
            cases: finding.cases.clone(),
        };
        let findings = first.into_iter().map(listed).collect();
        Listing { findings, unlisted, errors: all.len() - warnings, warnings, allowed }
    }
}
