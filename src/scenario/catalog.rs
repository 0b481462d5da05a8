//! Resolves a variant, and a case's own tools, against the servers' tools into a [`Toolbox`].

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::Result;
use indexmap::IndexMap;
use serde_json::Value;

use super::grading::Grading;
use super::parameters::{retype_arguments, retype_call};
use super::present::present;
use super::variant::{Patch, Patches, overlay};
use super::{Case, Place, Probe, Reads, Scenario, Variant, wire};
use crate::grade::Expectation;
use crate::model::ToolSpec;
use crate::model::schema::plain;
use crate::text;
use crate::tools::{Effect, Route, Target, Tool, Toolbox};

type Tools = IndexMap<String, Arc<Tool>>;

/// Every real tool of a scenario: its servers' own, and each mock as it was first declared.
pub struct Catalog {
    served: Tools,
    mocks: Tools,
    /// What holds in every variant.
    common: Patches,
    /// Mocks that only cases declare. A variant may describe one, for the cases that have it.
    of_cases: HashSet<String>,
    grading: Grading,
}

impl Catalog {
    /// Also checks every name that the scenario uses.
    pub fn new(scenario: &Scenario, served: Vec<Tool>) -> Result<Self> {
        let mut catalog = Self {
            served: served.into_iter().map(|tool| (tool.name.clone(), Arc::new(tool))).collect(),
            mocks: Tools::new(),
            common: scenario.tools.clone(),
            of_cases: scenario.cases.iter().flat_map(|case| case.tools.keys().cloned()).collect(),
            grading: scenario.grading,
        };
        for patches in std::iter::once(&scenario.tools)
            .chain(scenario.variants.iter().map(|variant| &variant.tools))
        {
            let declared = catalog.declare(patches)?;
            catalog.mocks.extend(declared);
        }
        catalog.refuse_unmeant_mocks(scenario)?;
        let shared: Vec<Toolbox> = scenario
            .variants
            .iter()
            .map(|variant| catalog.toolbox(variant, None))
            .collect::<Result<_>>()?;
        for (variant, toolbox) in scenario.variants.iter().zip(&shared) {
            variant.shots.iter().try_for_each(|shot| shot.check(toolbox))?;
        }
        for case in &scenario.cases {
            let own = scenario
                .variants
                .iter()
                .filter(|_| !case.tools.is_empty())
                .map(|variant| catalog.toolbox(variant, Some(case)));
            let own: Vec<Toolbox> = own.collect::<Result<_>>()?;
            catalog.check_case(case, if own.is_empty() { &shared } else { &own })?;
        }
        Ok(catalog)
    }

    pub fn served(&self) -> impl Iterator<Item = &Tool> {
        self.served.values().map(|tool| &**tool)
    }

    pub fn known(&self, name: &str) -> Option<&Arc<Tool>> {
        self.served.get(name).or_else(|| self.mocks.get(name))
    }

    pub fn known_names(&self) -> impl Iterator<Item = &str> {
        self.served.keys().chain(self.mocks.keys()).map(String::as_str)
    }

    /// The mocks that `patches` is the first to declare.
    fn declare(&self, patches: &Patches) -> Result<Tools> {
        let mut mocks = Tools::new();
        for (name, Patch { place, tool }) in patches {
            let Some(schema) = tool
                .parameters
                .clone()
                .filter(|_| tool.calls.is_none() && self.known(name).is_none())
            else {
                continue;
            };
            let description = tool.description.clone().unwrap_or_default().0;
            let mut mock = Tool::new(
                name.clone(),
                description,
                schema.into(),
                mock_target(tool.returns.as_ref()),
            );
            // BFCL has checks of its own, and schemas that no validator would take.
            if self.grading != Grading::Bfcl {
                mock.compile().map_err(|why| {
                    place
                        .key("parameters")
                        .key_error(format_args!("this is not a valid JSON Schema: {why}"))
                })?;
            }
            mocks.insert(name.clone(), Arc::new(mock));
        }
        Ok(mocks)
    }

    /// Wording for a tool that is misspelt, or that its server has dropped, would become a mock.
    fn refuse_unmeant_mocks(&self, scenario: &Scenario) -> Result<()> {
        let any_case = |holds: &dyn Fn(&Case) -> bool| scenario.cases.iter().any(holds);
        for variant in scenario.variants.iter().filter(|_| !scenario.servers.is_empty()) {
            let is_a_copy = self.served().any(|tool| {
                let shown =
                    variant.tools.get(&tool.name).and_then(|it| it.tool.parameters.as_ref());
                shown.is_some() && shown == tool.schema.as_object()
            });
            for (name, patch) in
                variant.tools.iter().filter(|(name, _)| self.mocks.contains_key(*name))
            {
                let layers = scenario.variants.iter().map(|other| &other.tools);
                let returns =
                    layers.filter_map(|tools| tools.get(name)).any(|it| it.tool.returns.is_some());
                if returns
                    || scenario.tools.contains_key(name)
                    || any_case(&|case| case.forbids(name))
                {
                    continue;
                }
                let is_near = |real: &&String| {
                    strsim::osa_distance(name, real) <= 2 || real.ends_with(&format!("__{name}"))
                };
                let near = self.served.keys().find(is_near);
                if is_a_copy
                    || near.is_some()
                    || any_case(&|case| case.expects(name) || case.allows(name))
                {
                    let hint =
                        near.map(|real| format!("; did you mean `{real}`?")).unwrap_or(".".into());
                    return Err(patch.place.key_error(format_args!(
                    "no server has the tool `{name}`{hint} If it is meant as a mock, give it `returns: ok`"
                )));
                }
            }
        }
        Ok(())
    }

    /// Reads each value that a case or a probe gives by the type of its parameter.
    pub fn retype(&self, scenario: &mut Scenario) -> Result<()> {
        let schemas = |tools: &Tools| -> HashMap<_, _> {
            tools.iter().map(|(name, tool)| (name.clone(), plain(&tool.schema).0)).collect()
        };
        let (served, mocks) = (schemas(&self.served), schemas(&self.mocks));
        for case in scenario.cases.iter_mut().filter(|_| self.grading == Grading::Default) {
            let own = schemas(&self.declare(&case.tools)?);
            let schema = |tool: &str| {
                [&served, &mocks, &own]
                    .into_iter()
                    .find_map(|all| all.get(tool))
                    .unwrap_or(&Value::Null)
            };
            let Case { steps, place, .. } = case;
            for (number, step) in steps.iter_mut().enumerate() {
                let place = || place.key_or_self("steps").index(number);
                match &mut step.expect {
                    Expectation::Calls(expect) => {
                        for (at, call) in expect.calls.iter_mut().enumerate() {
                            retype_call(call, schema(&call.tool), &|| {
                                place().key("expect").key("calls").index(at)
                            });
                        }
                    }
                    Expectation::Outcome(outcome) => {
                        for (at, call) in outcome.solution.iter_mut().enumerate() {
                            retype_arguments(&mut call.args, schema(&call.tool), &|| {
                                place().key("solution").index(at).key("args")
                            });
                        }
                    }
                    Expectation::Bfcl(_) => {}
                }
            }
        }
        for Probe { reads, place, .. } in scenario.probes.values_mut() {
            if let Reads::Tool { name, args } = reads
                && let Some(schema) = served.get(name)
            {
                retype_arguments(args, schema, &|| place.key("args"));
            }
        }
        Ok(())
    }

    /// The tools of a case under their own names, as a solution calls them: mocks answer, but no
    /// variant has a say.
    pub fn unchanged(&self, case: &Case) -> Result<Toolbox> {
        let (own, mut toolbox) = (self.declare(&case.tools)?, Toolbox::default());
        for (name, tool) in self.served.iter().chain(&self.mocks).chain(&own) {
            let mut tool = Arc::clone(tool);
            let returns = [&case.tools, &self.common]
                .into_iter()
                .find_map(|from| from.get(name)?.tool.returns.as_ref());
            if returns.is_some() {
                Arc::make_mut(&mut tool).target = mock_target(returns);
            }
            let spec = ToolSpec {
                name: name.clone(),
                description: String::new(),
                parameters: Value::Null,
            };
            toolbox.add(spec, Route::to(tool));
        }
        Ok(toolbox)
    }

    pub fn toolbox(&self, variant: &Variant, case: Option<&Case>) -> Result<Toolbox> {
        let none = Patches::new();
        let of_case = case.map_or(&none, |case| &case.tools);
        let own_mocks = self.declare(of_case)?;
        // The variant is the experiment, so its wording wins; what a tool returns is the case's.
        let mut patches = self.common.clone();
        overlay(&mut patches, of_case);
        overlay(&mut patches, &variant.tools);

        // Under another name, a tool keeps what is fixed for it.
        let fixed = IndexMap::<_, _>::from_iter(
            patches.iter().filter_map(|(name, it)| Some((name.clone(), it.tool.fixed.clone()?))),
        );
        for tool in patches.values_mut().map(|patch| &mut patch.tool) {
            if let Some(inherited) = tool.calls.as_ref().and_then(|real| fixed.get(real)) {
                tool.fixed = Some(
                    inherited
                        .clone()
                        .into_iter()
                        .chain(tool.fixed.take().unwrap_or_default())
                        .collect(),
                );
            }
        }
        let returns = |name: &str| {
            [of_case, &patches].into_iter().find_map(|from| from.get(name)?.tool.returns.as_ref())
        };
        let mut toolbox = Toolbox::default();
        let unchanged = wire::Tool::default();
        for name in
            self.served.keys().chain(patches.keys().filter(|name| !self.served.contains_key(*name)))
        {
            let patch = patches.get(name);
            let written = patch.map_or(&unchanged, |patch| &patch.tool);
            let real_name = written.calls.as_ref().unwrap_or(name);
            let Some(mut tool) = self.known(real_name).or(own_mocks.get(real_name)).cloned() else {
                if self.of_cases.contains(real_name) && !of_case.contains_key(name) {
                    continue;
                }
                return Err(self.no_such_tool(
                    real_name,
                    patch.map_or(&variant.place, |patch| &patch.place),
                    written.calls.is_some(),
                ));
            };
            if written.hidden.is_some_and(|flag| flag.0) {
                continue;
            }
            if let Some(returns) = returns(name).or(returns(real_name)) {
                Arc::make_mut(&mut tool).target = mock_target(Some(returns));
            }
            let (spec, route) = present(self.shown_name(name, &patches), patch, tool, variant)?;
            toolbox.add(spec, route);
        }
        Ok(toolbox)
    }

    /// What `variant` shows of the servers' own tools, none of which a mock answers for. Also gives
    /// the names of the mocks that are left out.
    pub fn real_toolbox(&self, variant: &Variant) -> Result<(Toolbox, Vec<String>)> {
        let (mut toolbox, mut mocks) = (Toolbox::default(), Vec::new());
        for (spec, route) in self.toolbox(variant, None)?.routes() {
            match self.served.get(&route.tool.name) {
                Some(real) => {
                    toolbox.add(spec.clone(), Route { tool: Arc::clone(real), ..route.clone() })
                }
                None => mocks.push(spec.name.clone()),
            }
        }
        Ok((toolbox, mocks))
    }

    /// A BFCL question may offer a name twice, and a mapping cannot: `name#2` is the second.
    fn shown_name<'a>(&self, name: &'a str, patches: &Patches) -> &'a str {
        let is_repeat = |&(first, number): &(&str, &str)| {
            self.grading == Grading::Bfcl
                && number.parse::<usize>().is_ok()
                && patches.contains_key(first)
        };
        name.rsplit_once('#').filter(is_repeat).map_or(name, |(first, _)| first)
    }

    fn no_such_tool(&self, name: &str, patch: &Place, is_alias: bool) -> anyhow::Error {
        let hint =
            text::suggest(name, self.served.keys().chain(self.mocks.keys()).map(String::as_str));
        if is_alias {
            patch.key("calls").error(format_args!("there is no tool `{name}`; {hint}"))
        } else {
            patch.key_error(format_args!(
                "no server has the tool `{name}`, and a mock needs `parameters`; {hint}"
            ))
        }
    }

    fn check_case(&self, case: &Case, toolboxes: &[Toolbox]) -> Result<()> {
        let declared = || self.served().chain(self.mocks.values().map(|tool| &**tool));
        let tools = || toolboxes.iter().flat_map(Toolbox::tools).chain(declared());
        let at = |key: &str| case.place.key("expect").key(key);
        let find = |name: &str, place: &dyn Fn() -> Place| {
            tools().find(|tool| tool.name == name).ok_or_else(|| {
                let known: indexmap::IndexSet<&str> =
                    tools().map(|tool| tool.name.as_str()).collect();
                let prefixed = known.iter().find(|known| known.ends_with(&format!("__{name}")));
                let hint = prefixed.map_or_else(
                    || text::suggest(name, known.iter().copied()),
                    |real| format!("did you mean `{real}`?"),
                );
                place().error(format_args!("there is no tool `{name}`; {hint}"))
            })
        };
        for (index, name) in case.expected_tools().into_iter().enumerate() {
            find(name, &|| case.tool_place(index))?;
        }
        for (index, name) in case.expectations().flat_map(|expect| &expect.allow).enumerate() {
            find(name, &|| at("allow").index(index))?;
        }
        let nevers = case.steps.iter().filter_map(|step| step.expect.never());
        for (index, name) in nevers.flat_map(|never| &never.tools).enumerate() {
            find(name, &|| at("never").key("tools").index(index))?;
        }
        for (index, call) in case.solution().enumerate() {
            let known = find(&call.tool, &|| case.tool_place(index))?.arguments();
            if let Some(known) = known
                && let Some(name) = call.args.keys().find(|name| !known.contains_key(*name))
            {
                let hint = text::suggest(name, known.keys().map(String::as_str));
                return Err(case
                    .tool_place(index)
                    .error(format_args!("`{}` has no argument `{name}`; {hint}", call.tool)));
            }
        }
        for (index, call) in case.expected_calls().enumerate() {
            let place = |key: &str| at("calls").index(index).key(key);
            let tool = find(&call.tool, &|| place("tool"))?;
            if let Some(known) = tool.arguments()
                && let Some((name, _)) = call
                    .args
                    .iter()
                    .find(|(name, matcher)| !known.contains_key(*name) && !matcher.accepts(None))
            {
                let hint = text::suggest(name, known.keys().map(String::as_str));
                return Err(place("args")
                    .key(name)
                    .key_error(format_args!("`{}` has no argument `{name}`; {hint}", tool.name)));
            }
            if call.same_rows.is_some()
                && !matches!(tool.target, Target::Server { effect: Effect::Reads, .. })
            {
                return Err(place("same_rows_as").key_error(format_args!(
                    "`same_rows_as` needs a server's read-only tool; if `{}` is one, list it under the server's `read_only:`",
                    tool.name
                )));
            }
        }
        Ok(())
    }
}

fn mock_target(returns: Option<&Value>) -> Target {
    let returns = returns.map_or("ok".to_owned(), text::of_value);
    Target::Mock { returns }
}
