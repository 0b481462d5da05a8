//! Takes a scenario from its trials to real use.

use std::path::Path;

use serde_json::Value;

use super::variant::Patches;
use super::{Instructions, Scenario, ServerEntry};
use crate::tools::fixture::{change_texts, with_root};
use crate::tools::{Launch, Tool};

impl Scenario {
    /// Has its servers work on a real folder, which the variants' texts and values then name by its
    /// own path.
    pub fn use_root(&mut self, root: &Path) {
        self.fixture = None;
        for ServerEntry { config, .. } in
            self.servers.iter_mut().filter(|it| it.config.uses_fixture)
        {
            if let Launch::Bundled(bundle) = &mut config.launch {
                bundle.root = Some(root.to_owned());
            }
            *config = config.in_fixture(root);
            config.uses_fixture = false;
        }
        let text = |text: &mut String| *text = with_root(text, root);
        let data = |value: &mut Value| change_texts(value, false, &|text| with_root(text, root));
        let tools = |patches: &mut Patches| {
            for tool in patches.values_mut().map(|patch| &mut patch.tool) {
                let lists = [&mut tool.examples, &mut tool.does_not]
                    .into_iter()
                    .flatten()
                    .flat_map(|list| &mut list.0);
                lists.chain(&mut tool.description).for_each(|it| text(&mut it.0));
                [&mut tool.parameters, &mut tool.fixed]
                    .into_iter()
                    .flatten()
                    .flat_map(|all| all.values_mut())
                    .for_each(data);
            }
        };
        tools(&mut self.tools);
        for variant in &mut self.variants {
            tools(&mut variant.tools);
            [&mut variant.system, &mut variant.own_system].into_iter().flatten().for_each(text);
            if let Instructions::Text(own) = &mut variant.instructions {
                text(own);
            }
            for shot in variant.shots.iter_mut().map(|shot| &mut shot.written) {
                shot.answer.iter_mut().chain([&mut shot.prompt]).for_each(|it| text(&mut it.0));
                for call in shot.calls.iter_mut().flat_map(|list| &mut list.0) {
                    call.args
                        .iter_mut()
                        .flat_map(|all| all.values_mut())
                        .chain(&mut call.returns)
                        .for_each(data);
                }
            }
        }
    }

    /// Forgets its cases and shots, and what it says of the tools that are not among `served`.
    pub fn keep_to(&mut self, served: &[Tool]) {
        self.cases.clear();
        self.variants.iter_mut().for_each(|variant| variant.shots.clear());
        for patches in self.variants.iter_mut().map(|it| &mut it.tools).chain([&mut self.tools]) {
            patches.retain(|name, patch| {
                served.iter().any(|tool| tool.name == *patch.tool.calls.as_ref().unwrap_or(name))
            });
        }
    }
}
