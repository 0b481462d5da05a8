//! Proposes edits from what went wrong on the search cases, and from what the servers tell.
//! It is given no other case and no other variant.

mod constraints;
mod database;
mod examples;
mod facts;
mod leaner;
mod made_up;
mod names;
mod plainer;
mod routing;
mod shots;
mod writer;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;

use super::edit::Change;
use super::search::{Best, Observed};
use super::{Base, Edit, Journal, Reach};
use crate::model::ToolSpec;
use crate::runner::{OpenScenario, TestedModel};
use crate::scenario::{Case, Scenario};
use crate::tools::{Tool, Toolbox};
use facts::Fact;

/// How often a kind of edit is offered for one tool, where what it says can vary.
const MOST_ROUNDS: usize = 3;

pub struct Proposer<'a> {
    pub cases: &'a [Case],
    base: &'a Base,
    models: &'a [TestedModel],
    writer: Option<&'a TestedModel>,
    reach: Reach,
    facts: Vec<Fact>,
    offered: Vec<Edit>,
    /// What the writer has been asked.
    briefs: HashSet<String>,
}

/// One tool, and the search cases that need it.
struct Focus<'a> {
    spec: &'a ToolSpec,
    tool: &'a Tool,
    /// Positions of the cases that some model fails.
    failing: Vec<usize>,
    evidence: &'a Evidence<'a>,
}

struct Evidence<'a> {
    cases: &'a [Case],
    base: &'a Base,
    best: &'a Best,
    /// What the best candidate shows, under the names of the starting variant.
    toolbox: Toolbox,
}

impl Evidence<'_> {
    /// One for each model; none for a case that is quoted, or that the search left out.
    fn observed(&self, case: usize) -> impl Iterator<Item = &Observed> {
        self.best.observed.iter().filter_map(move |row| row.get(case)?.as_ref())
    }

    fn fails(&self, case: usize) -> bool {
        self.observed(case).any(Observed::fails)
    }

    fn failing(&self) -> Vec<usize> {
        (0..self.cases.len()).filter(|&at| self.fails(at)).collect()
    }

    /// An edit that may mend any failing case. `None` where there is nothing to change or to mend.
    fn edit(&self, label: &str, changes: Vec<(String, Change)>) -> Option<Edit> {
        let (label, aims_at) = (label.to_owned(), self.failing());
        (!changes.is_empty() && !aims_at.is_empty()).then(|| Edit {
            label,
            changes,
            aims_at,
            ..Edit::default()
        })
    }

    /// The output loses a case that is quoted: not one that the gate requires, or that declares a
    /// tool.
    fn can_go(&self, case: usize) -> bool {
        let (case, specs) = (&self.cases[case], self.base.toolbox.specs());
        !case.required && case.tools.keys().all(|name| specs.iter().any(|spec| spec.name == *name))
    }

    /// The tools, the one with the most failing cases first.
    fn foci(&self) -> Vec<Focus<'_>> {
        let toolbox = &self.toolbox;
        let focus = |(spec, tool): (&'_ ToolSpec, &'_ Tool)| {
            let needs = |at: usize| {
                let case = &self.cases[at];
                let was_used =
                    || self.observed(at).flat_map(|seen| &seen.calls).any(|c| c.name == spec.name);
                case.expects(&tool.name) || (case.allows(&tool.name) && was_used())
            };
            (0..self.cases.len()).filter(|&at| needs(at) && self.fails(at)).collect()
        };
        let mut foci =
            Vec::from_iter((toolbox.specs().iter().zip(toolbox.tools())).map(|(spec, tool)| {
                Focus { spec, tool, failing: focus((spec, tool)), evidence: self }
            }));
        foci.sort_by_key(|focus| Reverse(focus.failing.len()));
        foci
    }
}

impl Focus<'_> {
    fn label(&self, kind: &str) -> String {
        format!("{kind} for {}", self.spec.name)
    }

    /// `None` where there is nothing to change or nothing to mend.
    fn edit(&self, kind: &str, changes: impl IntoIterator<Item = Change>) -> Option<Edit> {
        let changes = Vec::from_iter(changes.into_iter().map(|c| (self.spec.name.clone(), c)));
        (!changes.is_empty() && !self.failing.is_empty()).then(|| Edit {
            label: self.label(kind),
            changes,
            aims_at: self.failing.clone(),
            ..Edit::default()
        })
    }
}

enum Idea<'a> {
    Ready(Edit),
    /// Costs a request, so it is only made when its turn comes.
    Rewrite(&'a Focus<'a>, &'a TestedModel),
}

impl<'a> Proposer<'a> {
    /// Asks the servers for their facts.
    pub async fn new(
        open: &OpenScenario,
        base: &'a Base,
        cases: &'a [Case],
        models: &'a [TestedModel],
        writer: Option<&'a TestedModel>,
        reach: Reach,
    ) -> Result<Self> {
        let facts = facts::gather(open, &base.toolbox, cases).await?;
        Ok(Self {
            cases,
            base,
            models,
            writer,
            reach,
            facts,
            offered: Vec::new(),
            briefs: HashSet::new(),
        })
    }

    fn rounds(&self, label: &str) -> usize {
        self.offered.iter().filter(|edit| edit.label == label).count()
    }

    fn evidence<'e>(&self, best: &'e Best, open: &OpenScenario) -> Result<Evidence<'e>>
    where
        'a: 'e,
    {
        let toolbox =
            open.catalog.toolbox(&self.base.edited(&Edit::but_names(&best.edits))?, None)?;
        Ok(Evidence { cases: self.cases, base: self.base, best, toolbox })
    }

    /// The labels of the edits that have had no turn.
    pub fn waiting(&self, best: &Best, open: &OpenScenario) -> Result<Vec<String>> {
        let evidence = self.evidence(best, open)?;
        let foci = evidence.foci();
        let labels =
            self.ideas(&evidence, &foci, &open.scenario).into_iter().map(|idea| match idea {
                Idea::Ready(edit) => edit.label,
                Idea::Rewrite(focus, _) => focus.label(writer::KIND),
            });
        Ok(labels.filter(|label| self.rounds(label) == 0).collect())
    }

    /// Every kind of edit gets a turn before any gets a second. `time` grows by the writer's.
    pub async fn next(
        &mut self,
        best: &Best,
        open: &OpenScenario,
        journal: &Journal,
        time: &mut Duration,
    ) -> Result<Option<Edit>> {
        let evidence = self.evidence(best, open)?;
        let foci = evidence.foci();
        loop {
            let rounds = |idea: &Idea<'_>| match idea {
                Idea::Ready(edit) => self.rounds(&edit.label),
                Idea::Rewrite(focus, _) => self.rounds(&focus.label(writer::KIND)),
            };
            let ideas = self.ideas(&evidence, &foci, &open.scenario).into_iter();
            let mut edit = match ideas.filter(|i| rounds(i) < MOST_ROUNDS).min_by_key(rounds) {
                None => return Ok(None),
                Some(Idea::Ready(edit)) => edit,
                Some(Idea::Rewrite(focus, writer)) => {
                    let label = focus.label(writer::KIND);
                    let brief = writer::brief(focus, self.rounds(&label), open)?;
                    if self.briefs.insert(brief.clone()) {
                        writer::rewrite(focus, writer, brief, open, journal, time).await?
                    } else {
                        // The reply is on record, so it would take no time and offer nothing new.
                        Edit { label, ..Edit::default() }
                    }
                }
            };
            let is_new = edit.content() != Edit::default().content() && !self.was_offered(&edit);
            self.offered.push(edit.clone());
            if is_new {
                if let round @ 2.. = self.rounds(&edit.label) {
                    edit.label += &format!(", try {round}");
                }
                return Ok(Some(edit));
            }
        }
    }

    fn was_offered(&self, edit: &Edit) -> bool {
        self.offered.iter().any(|old| old.content() == edit.content())
    }

    /// The strongest levers come first, then what a model cannot guess, and then wording, by the
    /// number of failures that it aims at.
    fn ideas<'f>(
        &self,
        evidence: &Evidence<'_>,
        foci: &'f [Focus<'f>],
        scenario: &Scenario,
    ) -> Vec<Idea<'f>>
    where
        'a: 'f,
    {
        let once = |edit: Option<Edit>| edit.filter(|edit| self.rounds(&edit.label) == 0);
        let mut ideas = Vec::new();
        let leaner = (self.reach >= Reach::Server).then(|| leaner::propose(evidence, scenario));
        let names = (self.reach >= Reach::Server).then(|| names::propose(evidence));
        let shots = (self.reach == Reach::App && self.base.variant.shots.is_empty())
            .then(|| shots::propose(evidence, foci));
        let known = self.facts.iter().map(|fact| fact.edit(foci));
        let strongest = [leaner, names, shots].into_iter().flatten().chain(known);
        ideas.extend(strongest.filter_map(once).map(Idea::Ready));
        let before_wording = ideas.len();
        let for_all = [
            plainer::propose(evidence, foci),
            plainer::word_for_word(foci),
            routing::no_tool(evidence),
            Edit::together("an example for each tool", shots::in_descriptions(foci)),
            routing::call_at_once(evidence).filter(|_| self.reach == Reach::App),
            Edit::together("each tool's purpose", foci.iter().filter_map(routing::purpose)),
        ];
        ideas.extend(for_all.into_iter().filter_map(once).map(Idea::Ready));
        for focus in foci.iter().filter(|focus| !focus.failing.is_empty()) {
            let mechanical = [
                examples::propose(focus, &self.offered),
                once(routing::purpose(focus)),
                once(constraints::propose(focus, self.models, self.reach)),
                once(routing::one_call_each(focus)),
            ];
            ideas.extend(mechanical.into_iter().flatten().map(Idea::Ready));
            ideas.extend(self.writer.map(|writer| Idea::Rewrite(focus, writer)));
        }
        ideas[before_wording..].sort_by_key(|idea| match idea {
            Idea::Ready(edit) => Reverse(edit.aims_at.len()),
            Idea::Rewrite(focus, _) => Reverse(focus.failing.len()),
        });
        ideas
    }
}
