//! Finds the drafts that `check` would fault.

use std::collections::HashSet;

use crate::lint;
use crate::runner::{OpenScenario, SetupError};
use crate::scenario::Case;
use crate::tools::Toolbox;

/// The ids of those among `cases` that cannot be graded, or that a model could pass by copying.
pub async fn faulty(
    open: &OpenScenario,
    toolbox: &Toolbox,
    cases: &[&Case],
) -> Result<HashSet<String>, SetupError> {
    let shown = serde_json::json!([toolbox.specs(), open.scenario.variants[0].system]).to_string();
    let leaked =
        cases.iter().filter(|case| lint::gives_away(&shown, case)).map(|case| case.id.clone());
    let tasks = Vec::from_iter(cases.iter().copied().filter(|case| case.is_task()));
    Ok(open.flaws_of(&tasks).await?.into_iter().map(|flaw| flaw.case).chain(leaked).collect())
}
