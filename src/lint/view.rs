//! What a variant really shows to some cases, and where in the files each part of it is written.

use std::rc::Rc;

use anyhow::Result;

use super::Lint;
use super::findings::Finding;
use crate::model::ToolSpec;
use crate::scenario::{Case, Catalog, Place, Scenario, Variant};
use crate::tools::{Target, Toolbox};

pub struct VariantView<'a> {
    scenario: &'a Scenario,
    pub variant: &'a Variant,
    /// The case whose own tools are part of it. `None` for what the variant shows by itself.
    pub owner: Option<&'a Case>,
    pub cases: Vec<&'a Case>,
    pub toolbox: Rc<Toolbox>,
    shared: Rc<Toolbox>,
}

impl<'a> VariantView<'a> {
    /// The variant's own, then one for each case that has tools. Those are made one at a time.
    pub fn all(
        scenario: &'a Scenario,
        catalog: &'a Catalog,
        variant: &'a Variant,
    ) -> Result<impl Iterator<Item = Result<Self>>> {
        let shared = Rc::new(catalog.toolbox(variant, None)?);
        let (plain, owners): (Vec<_>, Vec<_>) =
            scenario.cases.iter().partition(|case| case.tools.is_empty());
        let own = owners.into_iter().map(|case| (Some(case), vec![case]));
        Ok(std::iter::once((None, plain)).chain(own).map(move |(owner, cases)| {
            let toolbox = match owner {
                Some(_) => Rc::new(catalog.toolbox(variant, owner)?),
                None => Rc::clone(&shared),
            };
            Ok(Self { scenario, variant, owner, cases, toolbox, shared: Rc::clone(&shared) })
        }))
    }

    /// Whether this view, and not the variant's own, is the one to speak of `spec`.
    pub fn owns(&self, spec: &ToolSpec) -> bool {
        self.owner.is_none() || !self.shared.specs().contains(spec)
    }

    pub fn own_specs(&self) -> impl Iterator<Item = &ToolSpec> {
        self.toolbox.specs().iter().filter(|spec| self.owns(spec))
    }

    pub fn characters(&self) -> usize {
        let json = |spec| serde_json::to_string(spec).unwrap_or_default();
        let tools: usize = self.toolbox.specs().iter().map(|spec| json(spec).chars().count()).sum();
        tools + self.variant.system.as_ref().map_or(0, |system| system.chars().count())
    }

    /// `keys` lead from the tool's entry to what is at fault, such as its `description`.
    pub fn about_tool(&self, lint: Lint, tool: &str, keys: &[&str], message: String) -> Finding {
        let finding = Finding::new(lint, self.place(tool, keys), message);
        let finding = finding.variant(&self.variant.name).tool(tool);
        match self.owner {
            Some(case) => finding.case(&case.id),
            None => finding,
        }
    }

    pub fn about_case(&self, lint: Lint, case: &Case, message: String) -> Finding {
        Finding::new(lint, case.place.key("id"), message).variant(&self.variant.name).case(&case.id)
    }

    /// The entry that wrote the part at fault, else any entry for the tool, else its server's.
    fn place(&self, tool: &str, keys: &[&str]) -> Place {
        let of_case = self.owner.map(|case| &case.tools);
        let layers = [Some(&self.variant.tools), of_case, Some(&self.scenario.tools)];
        let mut patches = layers.into_iter().filter_map(|layer| layer?.get(tool));
        let author = patches.clone().find(|patch| match keys.first() {
            Some(&"description") => patch.tool.description.is_some(),
            Some(&"parameters") => patch.tool.parameters.is_some(),
            _ => true,
        });
        if let Some(patch) = author.or_else(|| patches.next()) {
            return keys.iter().fold(patch.place.clone(), |place, key| place.key(key));
        }
        let servers = self.scenario.place.key("servers");
        let entry = self.toolbox.tools().find_map(|real| match real.target {
            Target::Server { index, .. } if real.name == tool => self.scenario.servers.get(index),
            _ => None,
        });
        entry.map(|entry| servers.key(&entry.config.name)).unwrap_or(servers)
    }
}
