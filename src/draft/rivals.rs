//! Finds the tools that a question could be taken for, and the words that tell them apart.

use std::collections::HashSet;

use anyhow::Result;

use super::attempts::{Attempts, Use, call_of};
use super::request::Wanted;
use super::search::Solution;
use crate::starter::purpose;
use crate::tools::Tool;
use crate::words::stems;

fn vocabulary(tool: &Tool) -> HashSet<String> {
    stems(&format!("{} {}", tool.name, purpose(tool)))
}

/// A rival takes the same arguments, and does not return all that the solution does. Only where
/// its name is much the same, or no value hints at the tool, does a request need a word for it.
pub async fn add_cues(
    wanted: &mut Wanted,
    tool: &Tool,
    solution: &Solution,
    attempts: &mut Attempts<'_>,
) -> Result<()> {
    let Some(result) = solution.worked.result.as_ref().filter(|_| !solution.worked.writes) else {
        return Ok(());
    };
    let (name, own, items) = (stems(&tool.name), vocabulary(tool), attempts.items(result));
    for rival in
        attempts.tools_for(Use::Question).into_iter().filter(|rival| rival.name != tool.name)
    {
        let takes_them = rival
            .arguments()
            .is_some_and(|known| solution.call.args.keys().all(|it| known.contains_key(it)));
        let other = if takes_them {
            attempts.call(&call_of(rival, solution.call.args.clone())).await?
        } else {
            None
        };
        if other.is_none_or(|other| items.missing_from(&attempts.items(&other)).is_none()) {
            continue;
        }
        let (other_name, theirs) = (stems(&rival.name), vocabulary(rival));
        let cues = &own - &theirs;
        let is_close = other_name.is_subset(&name)
            || wanted.details() == "none"
            || name.intersection(&other_name).count() > 1 && !name.is_subset(&other_name);
        if is_close && !cues.is_empty() && !name.is_subset(&other_name) {
            wanted.cues.push(cues);
        }
        if !name.is_disjoint(&other_name) {
            wanted
                .misleading
                .extend(&other_name - &stems(&format!("{} {}", tool.name, tool.description)));
        }
    }
    Ok(())
}
