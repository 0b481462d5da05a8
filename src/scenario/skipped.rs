//! Holds a scenario against the tools that its servers lack, or list and show to no model.

use anyhow::Result;

use super::servers::without_source_line;
use super::variant::Patches;
use super::{Scenario, ServerEntry};
use crate::text;
use crate::tools::{Skipped, Target, Tool};

impl Scenario {
    /// Refuses a `read_only` that names no tool, since the tool that was meant would not run.
    pub fn check_read_only(&self, tools: &[Tool], skipped: &[Skipped]) -> Result<()> {
        for (server, ServerEntry { config, place, .. }) in self.servers.iter().enumerate() {
            let own = Vec::from_iter(tools.iter().filter_map(|tool| match &tool.target {
                Target::Server { index, listed, .. } if *index == server => Some(&*listed.name),
                _ => None,
            }));
            for (at, name) in config.read_only.iter().enumerate() {
                let spellings = [name.clone(), format!("{}__{name}", config.name)];
                if !own.contains(&name.as_str())
                    && !skipped.iter().any(|tool| spellings.contains(&tool.name))
                {
                    let hint = text::suggest(name, own.iter().copied());
                    let why = format!("server `{}` has no tool `{name}`; {hint}", config.name);
                    return Err(without_source_line(place.key("read_only").index(at).error(why)));
                }
            }
        }
        Ok(())
    }

    /// Refuses a case that expects one of them, and drops their wording, which would make a mock.
    pub fn leave_out(&mut self, skipped: &[Skipped]) -> Result<()> {
        for Skipped { name, why } in skipped {
            let forget = |patches: &mut Patches| {
                patches.retain(|other, patch| {
                    let is_mock = patch.tool.returns.is_some() && patch.tool.parameters.is_some();
                    other != name || is_mock || patch.tool.calls.is_some()
                });
                patches.contains_key(name)
            };
            let mut is_declared = forget(&mut self.tools);
            for variant in &mut self.variants {
                is_declared |= forget(&mut variant.tools);
            }
            for case in &mut self.cases {
                let is_own = forget(&mut case.tools);
                let at = case.expected_tools().into_iter().position(|tool| tool == name);
                if let Some(at) = at.filter(|_| !is_declared && !is_own) {
                    let place = case.tool_place(at);
                    return Err(place.error(format_args!("no model is shown `{name}`: {why}")));
                }
            }
        }
        Ok(())
    }
}
