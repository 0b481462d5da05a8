//! Leaves a model less to get wrong: fixes what is always the same, hides what does more harm than
//! good, and flattens what is nested. These aim at different failures, so they are one edit.

use std::collections::HashSet;

use serde_json::Value;

use super::{Change, Edit, Evidence};
use crate::model::{Call, schema};
use crate::scenario::{Case, Scenario};
use crate::tools::fixture::PROJECT;
use crate::tools::{Route, Tool};

pub const LABEL: &str = "leaner arguments";
/// Fewer calls that agree may do so by chance.
const FEWEST_ALIKE: usize = 3;

/// With `None` for one that only has a matcher.
type Arguments<'a> = Vec<(&'a String, Option<&'a Value>)>;

fn right_calls(cases: &[Case]) -> Vec<(&str, Arguments<'_>)> {
    let solved = cases
        .iter()
        .flat_map(Case::solution)
        .map(|call| (&*call.tool, call.args.iter().map(|(name, it)| (name, Some(it))).collect()));
    let expected = cases.iter().flat_map(Case::expected_calls).map(|call| {
        let needed = call.args.iter().filter(|(_, it)| !it.accepts(None));
        (&*call.tool, needed.map(|(name, it)| (name, it.literal())).collect())
    });
    solved.chain(expected).collect()
}

/// Whether the set-up gives it, so that it holds for real requests too and not just for these cases.
fn is_given(value: &Value, scenario: &Scenario, system: Option<&str>) -> bool {
    let Some(text) = value.as_str() else { return false };
    let is_said = || {
        system.is_some_and(|it| {
            it.split_whitespace().any(|word| word.trim_matches(['.', ',', '"', '`', '\'']) == text)
        })
    };
    text == PROJECT && scenario.fixture.is_some()
        || scenario.servers.iter().any(|entry| entry.stored["args"].as_array().is_some_and(|all| all.contains(value)))
        // A plain word of the prompt may be there by chance.
        || !text.chars().all(char::is_alphabetic) && is_said()
}

pub fn propose(evidence: &Evidence<'_>, scenario: &Scenario) -> Option<Edit> {
    let (right, mut changes) = (right_calls(evidence.cases), Vec::new());
    let values = |tool: Option<&Tool>, name: &str| {
        let calls = right.iter().filter(|(of, _)| tool.is_none_or(|tool| tool.name == *of));
        Vec::from_iter(
            calls
                .flat_map(|(_, args)| args)
                .filter(|(own, _)| *own == name)
                .map(|(_, value)| *value),
        )
    };
    // A model that is not shown an argument elsewhere leaves it out of a tool that has no case, too.
    let tools_with = |name: &str| {
        let calls = right.iter().filter(|(_, args)| args.iter().any(|(own, _)| *own == name));
        HashSet::<_>::from_iter(calls.map(|(tool, _)| tool)).len()
    };
    let failing = Vec::from_iter((0..evidence.cases.len()).filter(|&at| evidence.fails(at)));
    for (spec, Route { tool, flattened, .. }) in evidence.toolbox.routes() {
        let (real, mut is_flat) = (schema::plain(&tool.schema).0, flattened.is_some());
        let shown = real["properties"]
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, _)| spec.parameters["properties"].get(name).is_some());
        let shown = Vec::from_iter(shown);
        let needs = |at: usize, name: &str| {
            let calls = right_calls(&evidence.cases[at..=at]);
            calls.iter().any(|(of, args)| tool.name == *of && args.iter().any(|it| it.0 == name))
        };
        let is_made_up = |name: &str, of: &Value| {
            let sets_it = |call: &Call| {
                let value = call.arguments.get(name).filter(|_| call.name == spec.name);
                value.is_some_and(|it| !it.is_null() && *it != of["default"])
            };
            let unasked = failing.iter().filter(|&&at| !needs(at, name));
            let mut made = unasked.flat_map(|&at| evidence.observed(at)).flat_map(|it| &it.calls);
            !schema::is_required(&real, name) && made.any(sets_it)
        };
        // A model that is denied one option of a tool makes up the next.
        let makes_up_options = shown.iter().any(|(name, of)| is_made_up(name, of));
        for (name, of) in shown {
            let (everywhere, here) = (values(None, name), values(Some(tool), name));
            let is_required = schema::is_required(&real, name);
            let constant = everywhere.first().copied().flatten().filter(|it| {
                (!here.is_empty() || tools_with(name) >= FEWEST_ALIKE)
                    && everywhere.len() >= FEWEST_ALIKE
                    && everywhere.iter().all(|other| other == &Some(*it))
                    && tool.rules_out(name, it).is_none()
            });
            // A switch such as `dryRun` is what keeps a write harmless.
            let is_a_switch =
                schema::branches(of).any(|it| it["type"] == "boolean" || it["enum"].is_array());
            let only_harms = match tool.is_harmless() {
                true => {
                    let mut needing = (0..evidence.cases.len()).filter(|&at| needs(at, name));
                    makes_up_options && needing.all(|at| evidence.fails(at))
                }
                false => !is_a_switch && here.is_empty() && is_made_up(name, of),
            };
            let is_single = |value: &Option<&Value>| {
                value.and_then(Value::as_array).is_none_or(|items| items.len() == 1)
            };
            let change = match constant.filter(|it| {
                is_required && is_given(it, scenario, evidence.base.variant.system.as_deref())
            }) {
                Some(value) => Change::Fix(name.clone(), value.clone()),
                None if !is_required && only_harms => Change::Omit(name.clone()),
                None if is_required
                    && !is_flat
                    && !here.is_empty()
                    && here.iter().all(is_single)
                    && crate::scenario::flattened(&real, name).is_ok() =>
                {
                    is_flat = true;
                    Change::Flatten(name.clone())
                }
                None => continue,
            };
            changes.push((spec.name.clone(), change));
        }
    }
    (!changes.is_empty() && !failing.is_empty()).then(|| Edit {
        label: LABEL.to_owned(),
        changes,
        aims_at: failing,
        ..Edit::default()
    })
}
