//! The cases on which a row and its baseline row can be compared, and the tools that they test.

use anyhow::Result;
use indexmap::IndexMap;

use super::by_tool::ToolCases;
use super::cause::caused;
use super::decide::SharedCases;
use super::pair::Pair;
use super::permutation::CaseTallies;
use crate::model::ToolSpec;
use crate::record::{CaseTrials, VariantRecord};
use crate::stats::tally;

pub struct Shared<'a> {
    /// The baseline's and the run's, in the order of `tallies.cases`. None was edited.
    pub cases: Vec<(&'a CaseTrials<'a>, &'a CaseTrials<'a>)>,
    /// In the order of `tallies.tools`. `None` stands for the cases that name no tool.
    pub tools: Vec<Option<String>>,
    /// The tools that the run shows and none of its cases expects.
    pub untested: Vec<String>,
    /// For each tool that changed and has edited cases: all its cases that kept their id.
    pub with_edited: IndexMap<String, Vec<CaseTallies>>,
    pub tallies: SharedCases,
}

impl<'a> Shared<'a> {
    pub fn of(pair: Pair<'a>, max_drop: Option<f64>) -> Result<Self> {
        let (old, new) = (pair.before.variant, pair.after.variant);
        let mut tools: IndexMap<Option<String>, ToolCases> = IndexMap::new();
        let no_cases = || ToolCases { cases: Vec::new(), changed: false };
        // Only the run may say which tool a name calls: an older baseline does not.
        let real = |tool: &ToolSpec| new.calls.get(&tool.name).unwrap_or(&tool.name).clone();
        let lacks = |variant: &VariantRecord, tool| !variant.tools.contains(tool);
        for tool in new.tools.iter().chain(&old.tools) {
            let entry = tools.entry(Some(real(tool))).or_insert_with(no_cases);
            entry.changed |= lacks(old, tool) || lacks(new, tool);
        }
        let mut untested = Vec::from_iter(new.tools.iter().map(real));
        let (mut cases, mut tallies) = (Vec::new(), Vec::new());
        let (mut with_edited, mut edited) = (IndexMap::<_, Vec<_>>::new(), Vec::new());
        let mut by_id = Vec::from_iter(pair.after.cases.values());
        by_id.sort_by_key(|is| &is.case.id);
        for is in by_id {
            let expected = is.case.tools();
            untested.retain(|tool| !expected.contains(tool));
            let namesake = pair.before.cases.get(&*is.case.id);
            let was = namesake.filter(|was| was.case.is_same(is.case));
            for (tool, old) in expected.iter().filter_map(|tool| Some((tool, namesake?))) {
                let both = CaseTallies { before: tally(&old.trials), after: tally(&is.trials) };
                with_edited.entry(tool.clone()).or_default().push(both);
                edited.extend(was.is_none().then(|| tool.clone()));
            }
            let no_tool = expected.is_empty().then_some(None);
            for tool in expected.into_iter().map(Some).chain(no_tool) {
                tools.entry(tool).or_insert_with(no_cases).cases.extend(was.map(|_| cases.len()));
            }
            if let Some(was) = was {
                tallies.push(CaseTallies {
                    before: tally(&was.trials),
                    after: caused(pair, was, is)?,
                });
                cases.push((was, is));
            }
        }
        with_edited.retain(|tool, _| edited.contains(tool) && tools[&Some(tool.clone())].changed);
        untested.sort_unstable();
        untested.dedup();
        let (names, tools) = tools.into_iter().unzip();
        let tallies = SharedCases { cases: tallies, tools, sampled: pair.sampled(), max_drop };
        Ok(Self { cases, tools: names, untested, with_edited, tallies })
    }

    /// How the share of the case at `at` moved. `None` unless both sides measured it.
    pub fn change(&self, at: usize) -> Option<f64> {
        let CaseTallies { before, after } = self.tallies.cases[at];
        Some(after.share()? - before.share()?)
    }
}
