//! Finds weak descriptions and cases. No I/O. Start from [`examine`], which fills [`Findings`];
//! [`delivery`] adds what only a backend can tell.

pub mod delivery;
mod duplicates;
mod findings;
mod kind;
mod leak;
mod overlap;
mod policy;
mod stage;
mod tool;

use std::collections::HashSet;

use anyhow::Result;
use serde::Serialize;

pub use findings::{Findings, Listing};
pub use kind::{Level, Lint};
pub use leak::gives_away;
pub use policy::{Allow, Deny, Policy, allowed_in_file, check_subjects};

use crate::scenario::{Catalog, Scenario};
use findings::Finding;
use stage::Stage;

/// How much a variant shows. Where cases bring tools of their own, the most that any case sees.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Size {
    pub tools: usize,
    /// Of the system prompt, and of the tools as compact JSON.
    pub characters: usize,
}

/// Runs every lint that needs no model. Returns the size of each variant.
pub fn examine(
    scenario: &Scenario,
    catalog: &Catalog,
    findings: &mut Findings,
) -> Result<Vec<Size>> {
    let covered = covered_tools(scenario);
    let mut sizes = Vec::new();
    for variant in &scenario.variants {
        let mut size = Size::default();
        for stage in Stage::all(scenario, catalog, variant)? {
            let stage = stage?;
            size.tools = size.tools.max(stage.toolbox.specs().len());
            size.characters = size.characters.max(stage.characters());
            stage.own_specs().for_each(|spec| findings.extend(tool::lint(&stage, spec)));
            findings.extend(overlap::lint(&stage));
            findings.extend(leak::lint(&stage));
            findings.extend(coverage(&stage, &covered));
        }
        sizes.push(size);
    }
    findings.extend(duplicates::lint(&scenario.cases));
    Ok(sizes)
}

/// A tool that is only allowed on the way is not tested.
fn covered_tools(scenario: &Scenario) -> HashSet<&String> {
    let expectations = || scenario.cases.iter().map(|case| &case.expect);
    let expected = expectations().flat_map(|expect| &expect.calls).map(|call| &call.tool);
    let forbidden = expectations().flat_map(|expect| &expect.never).flat_map(|never| &never.tools);
    expected.chain(forbidden).collect()
}

/// Tools without a case, and cases without their tool.
fn coverage(stage: &Stage<'_>, covered: &HashSet<&String>) -> Vec<Finding> {
    let mut found = Vec::new();
    // A case's own spare tools are its distractors.
    if stage.owner.is_none() {
        for tool in stage.toolbox.tools().filter(|tool| !covered.contains(&tool.name)) {
            let message = format!("no case expects or forbids `{}`", tool.name);
            found.push(stage.about_tool(Lint::UncoveredTool, &tool.name, &[], message));
        }
    }
    let shown: HashSet<&String> = stage.toolbox.tools().map(|tool| &tool.name).collect();
    for case in &stage.cases {
        for call in case.expect.calls.iter().filter(|call| !shown.contains(&call.tool)) {
            let message = format!("`{}` expects `{}`, which is not shown", case.id, call.tool);
            found.push(stage.about_case(Lint::ImpossibleCase, case, message).tool(&call.tool));
        }
    }
    found
}
