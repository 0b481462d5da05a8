//! Leaves a model less to get wrong: fixes what is always the same, hides what does more harm than
//! good, and flattens what is nested. These aim at different failures, so they are one edit.

use std::collections::HashSet;

use serde_json::Value;

use super::{Change, Edit, Evidence};
use crate::model::{Call, ToolSpec, schema};
use crate::scenario::{Case, Scenario};
use crate::tools::Route;
use crate::tools::fixture::PROJECT;

/// Fewer calls that agree may do so by chance.
const FEWEST_ALIKE: usize = 3;

/// One argument of a right call.
struct Needed<'a> {
    case: usize,
    tool: &'a str,
    name: &'a str,
    /// `None` for one that only has a matcher.
    value: Option<&'a Value>,
}

fn needed_by((case, of): (usize, &Case)) -> impl Iterator<Item = Needed<'_>> {
    let solved = of.solution().flat_map(move |call| {
        let tool = &call.tool;
        call.args.iter().map(move |(name, it)| Needed { case, tool, name, value: Some(it) })
    });
    let expected = of.expected_calls().flat_map(move |call| {
        let (tool, needed) = (&call.tool, call.args.iter().filter(|(_, it)| !it.accepts(None)));
        needed.map(move |(name, it)| Needed { case, tool, name, value: it.literal() })
    });
    solved.chain(expected)
}

/// An argument that a tool shows.
struct Argument<'a> {
    name: &'a String,
    schema: &'a Value,
    is_required: bool,
    /// Where right calls have an argument of this name: those of any tool, and of this one.
    everywhere: Vec<&'a Needed<'a>>,
    here: Vec<&'a Needed<'a>>,
}

impl Argument<'_> {
    /// The one value that it has in all right calls. A model that is not shown an argument
    /// elsewhere leaves it out of a tool that has no case, too.
    fn constant(&self) -> Option<&Value> {
        let tools = HashSet::<_>::from_iter(self.everywhere.iter().map(|it| it.tool));
        let first = self.everywhere.first()?.value;
        first.filter(|_| {
            (!self.here.is_empty() || tools.len() >= FEWEST_ALIKE)
                && self.everywhere.len() >= FEWEST_ALIKE
                && self.everywhere.iter().all(|other| other.value == first)
        })
    }

    /// Whether it is an option that the model sets in a failing case which does not need it.
    fn is_made_up(&self, spec: &ToolSpec, evidence: &Evidence<'_>) -> bool {
        let sets_it = |call: &Call| {
            let value = call.arguments.get(self.name).filter(|_| call.name == spec.name);
            value.is_some_and(|it| !it.is_null() && *it != self.schema["default"])
        };
        let failing = evidence.failing().into_iter();
        let unasked = failing.filter(|&at| self.here.iter().all(|it| it.case != at));
        let mut made = unasked.flat_map(|at| evidence.observed(at)).flat_map(|it| &it.calls);
        !self.is_required && made.any(sets_it)
    }

    /// A switch such as `dryRun` is what keeps a write harmless.
    fn is_a_switch(&self) -> bool {
        schema::branches(self.schema).any(|it| it["type"] == "boolean" || it["enum"].is_array())
    }

    fn never_has_several(&self) -> bool {
        let mut lists = self.here.iter().filter_map(|it| it.value?.as_array());
        !self.here.is_empty() && lists.all(|items| items.len() == 1)
    }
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

fn changes(
    (spec, Route { tool, flattened, .. }): (&ToolSpec, &Route),
    needed: &[Needed<'_>],
    evidence: &Evidence<'_>,
    scenario: &Scenario,
) -> Vec<Change> {
    let (real, system) = (schema::plain(&tool.schema).0, evidence.base.variant.system.as_deref());
    let all = real["properties"].as_object().into_iter().flatten();
    let shown = all.filter(|(name, _)| spec.parameters["properties"].get(name).is_some());
    let shown = Vec::from_iter(shown.map(|(name, schema)| {
        let everywhere = Vec::from_iter(needed.iter().filter(|it| it.name == name));
        let here = everywhere.iter().copied().filter(|it| it.tool == tool.name).collect();
        Argument { name, schema, is_required: schema::is_required(&real, name), everywhere, here }
    }));
    // A model that is denied one option of a tool makes up the next.
    let makes_up_options = shown.iter().any(|it| it.is_made_up(spec, evidence));
    let only_harms = |it: &Argument<'_>| match tool.is_harmless() {
        true => makes_up_options && it.here.iter().all(|needed| evidence.fails(needed.case)),
        false => !it.is_a_switch() && it.here.is_empty() && it.is_made_up(spec, evidence),
    };
    let mut is_flat = flattened.is_some();
    let change = |it: &Argument<'_>| {
        let name = it.name.clone();
        if !it.is_required {
            return only_harms(it).then_some(Change::Omit(name));
        }
        let constant = it.constant().filter(|value| tool.rules_out(&name, value).is_none());
        if let Some(value) = constant.filter(|value| is_given(value, scenario, system)) {
            return Some(Change::Fix(name, value.clone()));
        }
        let flattens =
            !is_flat && it.never_has_several() && crate::scenario::flattened(&real, &name).is_ok();
        is_flat |= flattens;
        flattens.then_some(Change::Flatten(name))
    };
    shown.iter().filter_map(change).collect()
}

pub fn propose(evidence: &Evidence<'_>, scenario: &Scenario) -> Option<Edit> {
    let needed = Vec::from_iter(evidence.cases.iter().enumerate().flat_map(needed_by));
    let all = evidence.toolbox.routes().flat_map(|shown| {
        let changes = changes(shown, &needed, evidence, scenario).into_iter();
        changes.map(move |change| (shown.0.name.clone(), change))
    });
    evidence.edit("leaner arguments", all.collect())
}
