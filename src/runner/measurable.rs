//! Refuses, before any model is asked, a case that no reply could pass, or whose verdict would rest
//! on a call that cannot run. Start from [`check`].

use anyhow::Result;
use serde_json::{Value, json};

use super::OpenScenario;
use crate::grade::{Calls, Expectation, ExpectedCall, Matcher, Test};
use crate::model::schema::plain;
use crate::model::{Call, ToolSpec};
use crate::scenario::{Case, Place, Probe, Reads, Variant, why_unmet};
use crate::text::{count, suggest};
use crate::tools::{Effect, Launch, Target, Tool, Toolbox};

pub fn check(open: &OpenScenario) -> Result<()> {
    check_probes(open)?;
    for variant in &open.scenario.variants {
        let shared = open.catalog.toolbox(variant, None)?;
        for case in &open.scenario.cases {
            let toolbox = &*open.toolbox(variant, &shared, case)?;
            let shown = Shown { open, variant, case, toolbox };
            if case.is_task() {
                shown.check_task()?;
            } else {
                case.expected_tools()
                    .into_iter()
                    .enumerate()
                    .try_for_each(|(at, name)| shown.tool(name, at).map(drop))?;
            }
            case.expectations().try_for_each(|expect| shown.check(expect))?;
        }
    }
    Ok(())
}

/// A case under one variant.
struct Shown<'a> {
    open: &'a OpenScenario,
    variant: &'a Variant,
    case: &'a Case,
    toolbox: &'a Toolbox,
}

impl Shown<'_> {
    fn call_place(&self, at: usize) -> Place {
        self.case.place.key("expect").key("calls").index(at)
    }

    fn tool(&self, name: &str, at: usize) -> Result<&Tool> {
        self.toolbox.tools().find(|tool| tool.name == name).ok_or_else(|| {
            self.call_place(at).key("tool").error(format_args!(
                "the variant `{}` does not show `{name}`, so `{}` cannot pass; show it, or a tool \
                 with `calls: {name}`",
                self.variant.name, self.case.id
            ))
        })
    }

    fn check(&self, expect: &Calls) -> Result<()> {
        let needed = expect.turns_for(expect.calls.len());
        if needed > expect.max_turns {
            let (id, replies) = (&self.case.id, count(needed, "reply"));
            let why = format!("`{id}` takes {replies}; give it `max_turns: {needed}` or more");
            return Err(self.case.place.key("max_turns").error(why));
        }
        for (at, name) in expect.allow.iter().enumerate() {
            let is_it = |tool: &&Tool| tool.name == *name && tool.effect() == Effect::Lasting;
            if let Some(tool) = self.toolbox.tools().find(is_it) {
                return Err(self
                    .case
                    .place
                    .key("expect")
                    .key("allow")
                    .index(at)
                    .error(self.not_run(tool)));
            }
        }
        for (at, call) in expect.calls.iter().enumerate() {
            let (tool, place) = (self.tool(&call.tool, at)?, || self.call_place(at));
            if expect.validate {
                check_values(call, tool, &place)?;
            }
            let is_hidden = |(name, matcher): &(&String, &Matcher)| {
                !matcher.accepts(None) && self.hides_argument(tool, name)
            };
            if let Some((name, _)) = call.args.iter().find(is_hidden) {
                return Err(place().key("args").key(name).key_error(format_args!(
                    "the variant `{}` shows `{}` without `{name}`, so `{}` cannot pass; add it to \
                     the variant's `parameters`, or map a shown name to it with `rename`",
                    self.variant.name, tool.name, self.case.id
                )));
            }
            let is_named =
                call.gives_args() || !tool.takes_arguments() || expect.allows(&tool.name);
            match (&tool.target, &call.result) {
                (Target::Mock { returns }, Some(result))
                    if !result.accepts_output(returns, None) =>
                {
                    let why =
                        format!("`{}` is a mock whose `returns` does not meet this", tool.name);
                    return Err(place().key("result").key_error(why));
                }
                _ if tool.is_harmless() => {}
                _ if !expect.must_run(at) && tool.effect() == Effect::Undone && is_named => {}
                _ if !expect.must_run(at) && !self.feeds_a_later_call(expect, at) => {}
                _ if tool.effect() == Effect::Lasting => {
                    return Err(place().key("tool").error(self.not_run(tool)));
                }
                _ if !is_named => {
                    return Err(place().key("tool").error(format_args!(
                        "`{}` is not marked read-only, so it only runs where `args` says with \
                         what; give `args`, or list it under the server's `read_only:`",
                        tool.name
                    )));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether the variant lists other arguments in place of `name`, and mentions it nowhere.
    fn hides_argument(&self, tool: &Tool, name: &str) -> bool {
        let hides = |spec: &ToolSpec| {
            let shown = spec.parameters["properties"].as_object().filter(|all| !all.is_empty());
            let Some(shown) = shown.filter(|all| !all.contains_key(name)) else { return false };
            let arguments = shown.keys().map(|name| (name.clone(), Value::Null)).collect();
            let all = Call { id: String::new(), name: spec.name.clone(), arguments };
            self.toolbox.route(&all).is_some_and(|real| !real.arguments.contains_key(name))
                && !json!([spec, self.variant.system]).to_string().contains(name)
        };
        let shown = self.toolbox.specs().iter().zip(self.toolbox.tools());
        tool.arguments().is_some()
            && shown.filter(|(_, real)| real.name == tool.name).all(|(spec, _)| hides(spec))
    }

    /// Whether a later call of another tool wants a value that the model is told nowhere, so that
    /// it can only come from this call's result.
    fn feeds_a_later_call(&self, expect: &Calls, at: usize) -> bool {
        let later = expect.calls[at..].iter().filter(|call| call.tool != expect.calls[at].tool);
        let mut values = later.flat_map(|call| call.args.values()).filter_map(Matcher::literal);
        values.any(|value| {
            let opening = self.case.opening(self.variant.system.as_deref(), 0);
            let prompts = Vec::from_iter(self.case.steps.iter().map(|step| &step.prompts));
            let told = json!([opening, prompts, self.toolbox.specs()]).to_string().to_lowercase();
            let wanted = match value {
                Value::String(text) => text.to_lowercase(),
                Value::Number(number) => number.to_string(),
                _ => return false,
            };
            wanted.split(|c: char| !c.is_alphanumeric()).any(|word| !told.contains(word))
        })
    }

    /// A variant may hide a solution's tool, since another route may do.
    fn check_task(&self) -> Result<()> {
        let Self { open, case, .. } = *self;
        let (unchanged, id) = (open.catalog.unchanged(case)?, &case.id);
        let may_write = |tool: &&Tool| tool.is_disposable() && !tool.is_harmless();
        if let Some(tool) =
            self.toolbox.tools().find(may_write).filter(|_| open.scenario.probes.is_empty())
        {
            let why = format!(
                "in `{id}` a model may call `{}`, and nothing would see what it writes; add a probe under `observe`",
                tool.name
            );
            return Err(case.place.key("id").error(why));
        }
        for (at, name) in case.expected_tools().into_iter().enumerate() {
            let Some(tool) = unchanged.tools().find(|tool| tool.name == name) else { continue };
            let is_solved = case.solution().any(|call| call.tool == name);
            let answers_otherwise =
                |shown: &Tool| shown.name == name && shown.returns() != tool.returns();
            let why = match &tool.target {
                Target::Server { index, listed, .. }
                    if !tool.is_harmless() && !tool.is_disposable() =>
                {
                    format!(
                        "`{id}` is a task, and `{name}` may write. To the server `{}`, add `read_only: [{}]` if it \
                 changes nothing, or `disposable: true` if the server can reach nothing of value",
                        open.scenario.servers[*index].config.name, listed.name
                    )
                }
                _ if !is_solved && !tool.is_harmless() => {
                    format!("in a task, give the step that calls `{name}` a `solution`")
                }
                _ if is_solved && self.toolbox.tools().any(answers_otherwise) => format!(
                    "the variant `{}` has its own `returns` for `{name}`, so no call could end as the solution of `{id}` does",
                    self.variant.name
                ),
                _ => continue,
            };
            return Err(case.tool_place(at).error(why));
        }
        for (at, step) in case.steps.iter().enumerate() {
            if let Expectation::Outcome(outcome) = &step.expect
                && outcome.max_turns == 1
                && !outcome.solution.is_empty()
            {
                let why = format!(
                    "`{id}` needs a reply for its calls and one for its answer; raise `max_turns`"
                );
                return Err(case.step_place(at).key("max_turns").error(why));
            }
        }
        Ok(())
    }

    fn not_run(&self, tool: &Tool) -> String {
        let (id, name) = (&self.case.id, &tool.name);
        format!(
            "`{id}` needs `{name}` to run, but it may write and nothing undoes that. {}",
            how_to_run(self.open, tool)
        )
    }
}

/// A probe runs after every step, so it must change nothing.
fn check_probes(open: &OpenScenario) -> Result<()> {
    for Probe { reads, place, .. } in open.scenario.probes.values() {
        let Reads::Tool { name, .. } = reads else { continue };
        let why = match open.catalog.served().find(|tool| tool.name == *name) {
            Some(tool) if tool.is_harmless() => continue,
            Some(_) => format!(
                "a probe must change nothing; if `{name}` only reads, list it under its server's `read_only`"
            ),
            None => format!(
                "no server has the tool `{name}`; {}",
                suggest(name, open.catalog.served().map(|it| &*it.name))
            ),
        };
        return Err(place.key("tool").error(why));
    }
    Ok(())
}

/// The line that lets a tool run which its server does not mark as read-only.
fn how_to_run(open: &OpenScenario, tool: &Tool) -> String {
    let Target::Server { index, listed, .. } = &tool.target else { return String::new() };
    let config = &open.scenario.servers[*index].config;
    match config.launch {
        Launch::InMemory(_) => "Mark it read-only, or add it with `tools_with_reset`".to_owned(),
        _ => format!(
            "To the server `{}`, add `read_only: [{}]` if it changes nothing, or else `reset: COMMAND`",
            config.name, listed.name
        ),
    }
}

/// A call that meets `args` must also meet the schema, or it is refused.
fn check_values(call: &ExpectedCall, tool: &Tool, place: &dyn Fn() -> Place) -> Result<()> {
    let refuse = |name: &str, why: String| {
        let why = format!("no valid call of `{}` meets this: {why}", tool.name);
        Err(place().key("args").key(name).key_error(why))
    };
    let required = tool.schema["required"].as_array().into_iter().flatten();
    for name in required.filter_map(Value::as_str) {
        match call.args.get(name).map(|matcher| &matcher.tests[..]) {
            Some([Test::Absent]) => return refuse(name, format!("`{name}` is required")),
            None if call.exact_args => {
                return refuse(name, format!("`{name}` is required, and `exact_args` forbids it"));
            }
            _ => {}
        }
    }
    for (name, matcher) in call.args.iter().filter(|(_, matcher)| !matcher.accepts(None)) {
        let choices = &tool.schema["properties"][name]["enum"];
        if choices.as_array().is_some_and(|all| !all.iter().any(|it| matcher.accepts(Some(it)))) {
            return refuse(name, format!("`{name}` is one of {choices}"));
        }
        let by_type = || why_unmet(matcher, &plain(&tool.schema).0["properties"][name]);
        let is_plain = matcher.literal().is_some();
        if let Some(why) = ruled_out(tool, name, matcher).or_else(|| (!is_plain).then(by_type)?) {
            return refuse(name, why);
        }
    }
    Ok(())
}

/// What the schema has against the values that `matcher` gives, unless it takes one of them.
fn ruled_out(tool: &Tool, name: &str, matcher: &Matcher) -> Option<String> {
    matcher.tests.iter().find_map(|test| match test {
        Test::Equals(value) => tool.rules_out(name, value),
        Test::OneOf(choices) => {
            choices.iter().map(|choice| ruled_out(tool, name, choice)).reduce(Option::and)?
        }
        _ => None,
    })
}
