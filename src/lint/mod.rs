//! Finds weak descriptions and cases. No I/O. Start from [`examine`], which fills [`Findings`];
//! [`delivery`] adds what only a backend can tell.

pub mod delivery;
mod duplicates;
mod findings;
mod kind;
mod leak;
mod overlap;
mod policy;
mod tool;
mod view;

use std::collections::HashSet;

use anyhow::Result;
use serde::Serialize;

pub use duplicates::nearly_repeats;
pub use findings::{Findings, Listing};
pub use kind::{Level, Lint};
pub use leak::gives_away;
pub use policy::{Allow, Deny, Policy, allowed_in_file, check_subjects};

use crate::runner::{Flaw, FlawKind, OpenScenario};
use crate::scenario::{Case, Instructions, Scenario};
use findings::Finding;
use view::VariantView;

/// How much a variant shows. Where cases bring tools of their own, the most that any case sees.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Size {
    pub tools: usize,
    /// Of the system prompt, and of the tools as compact JSON.
    pub characters: usize,
}

/// Runs every lint that needs no model. Returns the size of each variant.
pub fn examine(
    OpenScenario { scenario, catalog, flaws, instructions, .. }: &OpenScenario,
    findings: &mut Findings,
) -> Result<Vec<Size>> {
    let covered = covered_tools(scenario);
    let mut sizes = Vec::new();
    for variant in &scenario.variants {
        let mut size = Size::default();
        for view in VariantView::all(scenario, catalog, variant)? {
            let view = view?;
            size.tools = size.tools.max(view.toolbox.specs().len());
            size.characters = size.characters.max(view.characters());
            view.own_specs().for_each(|spec| findings.extend(tool::lint(&view, spec)));
            findings.extend(overlap::lint(&view));
            findings.extend(leak::lint(&view));
            findings.extend(coverage(&view, &covered));
        }
        if instructions.is_some() && variant.instructions == Instructions::None {
            let message = "the server has `instructions`, and no model sees them".to_owned();
            findings.extend([Finding::new(
                Lint::UnseenInstructions,
                variant.place.clone(),
                message,
            )
            .variant(&variant.name)]);
        }
        sizes.push(size);
    }
    findings.extend(duplicates::lint(&scenario.cases));
    findings.extend(flaws.iter().map(of_flaw));
    Ok(sizes)
}

fn of_flaw(Flaw { kind, case, place, message }: &Flaw) -> Finding {
    let lint = match kind {
        FlawKind::SolutionFails => Lint::SolutionFails,
        FlawKind::UnobservedWrite => Lint::UnobservedWrite,
        FlawKind::EmptyResult => Lint::EmptyResult,
        FlawKind::UnstableState => Lint::UnstableState,
    };
    Finding::new(lint, place.clone(), message.clone()).case(case)
}

/// A tool that is only allowed on the way is not tested.
fn covered_tools(scenario: &Scenario) -> HashSet<&str> {
    let nevers =
        scenario.cases.iter().flat_map(|case| &case.steps).filter_map(|step| step.expect.never());
    let forbidden = nevers.flat_map(|never| &never.tools).map(String::as_str);
    scenario.cases.iter().flat_map(Case::expected_tools).chain(forbidden).collect()
}

/// Tools without a case.
fn coverage(view: &VariantView<'_>, covered: &HashSet<&str>) -> Vec<Finding> {
    let mut found = Vec::new();
    // A case's own spare tools are its distractors.
    if view.owner.is_none() {
        for tool in view.toolbox.tools().filter(|tool| !covered.contains(&*tool.name)) {
            let message = format!("no case expects or forbids `{}`", tool.name);
            found.push(view.about_tool(Lint::UncoveredTool, &tool.name, &[], message));
        }
    }
    found
}
