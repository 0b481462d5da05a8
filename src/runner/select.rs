//! Narrows scenarios to the variants and cases that were asked for.

use anyhow::{Result, bail};
use indexmap::IndexSet;

use crate::record::Shard;
use crate::scenario::{Case, Catalog, Pattern, Scenario, Variant};
use crate::{hash, text};

/// An empty list selects all. A case must match both `cases` and `tags`, and any one of each.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub variants: Vec<String>,
    pub cases: Vec<String>,
    pub tags: Vec<String>,
    /// Run this variant beside each removal of a pattern.
    pub ablate: Option<String>,
    /// Only the tasks of this shard are proven.
    pub shard: Option<Shard>,
    /// A task with a flaw is listed, and not refused.
    pub lists_flaws: bool,
}

impl Selection {
    /// No id is empty.
    pub fn of_no_case() -> Self {
        Self { cases: vec![String::new()], ..Self::default() }
    }

    /// Refuses a name that no scenario has, and drops the scenarios that have nothing selected.
    pub fn check(&self, scenarios: &mut Vec<Scenario>) -> Result<()> {
        let cases = || scenarios.iter().flat_map(|scenario| &scenario.cases);
        let variants = scenarios.iter().flat_map(|scenario| &scenario.variants);
        check_names(
            "variant",
            self.variants.iter().chain(&self.ablate),
            variants.map(|variant| &variant.name),
        )?;
        check_names("case", &self.cases, cases().map(|case| &case.id))?;
        check_names("tag", &self.tags, cases().flat_map(|case| &case.tags))?;
        scenarios.retain(|s| {
            s.variants.iter().any(|v| self.has_variant(v))
                && s.cases.iter().any(|case| self.has_case(case))
        });
        if scenarios.is_empty() {
            bail!("nothing is selected: no case matches --case, --tag and --variant together");
        }
        Ok(())
    }

    fn has_variant(&self, variant: &Variant) -> bool {
        (self.variants.is_empty() && self.ablate.is_none() && !variant.on_request)
            || self.variants.iter().chain(&self.ablate).any(|name| *name == variant.name)
    }

    pub(super) fn has_case(&self, case: &Case) -> bool {
        (self.cases.is_empty() || self.cases.contains(&case.id))
            && (self.tags.is_empty() || case.tags.iter().any(|tag| self.tags.contains(tag)))
    }

    pub(super) fn apply(
        &self,
        scenario: &mut Scenario,
        catalog: &Catalog,
        warn: &dyn Fn(&str),
    ) -> Result<()> {
        scenario.cases.retain(|case| self.has_case(case));
        scenario.variants.retain(|variant| self.has_variant(variant));
        let is_ablated = |variant: &&Variant| Some(&variant.name) == self.ablate.as_ref();
        let Some(whole) = scenario.variants.iter().find(is_ablated) else { return Ok(()) };
        let mut derived = Vec::new();
        for pattern in Pattern::ALL {
            let without = whole.without(pattern);
            if scenario.variants.iter().any(|variant| variant.name == without.name) {
                bail!(
                    "--ablate would make a variant `{}`, and one of that name is selected",
                    without.name
                );
            } else if shows_the_same(scenario, catalog, whole, &without)? {
                warn(&format!(
                    "`{}` of {} has no {pattern} to remove, so that is not run",
                    whole.name, scenario.name
                ));
            } else {
                derived.push(without);
            }
        }
        if derived.is_empty() {
            bail!(
                "`{}` has nothing to ablate; give its tools `examples:`, `does_not:` or schema constraints",
                whole.name
            );
        }
        scenario.variants.extend(derived);
        Ok(())
    }
}

fn shows_the_same(
    scenario: &Scenario,
    catalog: &Catalog,
    a: &Variant,
    b: &Variant,
) -> Result<bool> {
    let with_tools = scenario.cases.iter().filter(|case| !case.tools.is_empty());
    for case in std::iter::once(None).chain(with_tools.map(Some)) {
        if catalog.toolbox(a, case)?.specs() != catalog.toolbox(b, case)?.specs() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn check_names<'a>(
    what: &str,
    asked: impl IntoIterator<Item = &'a String>,
    known: impl Iterator<Item = &'a String>,
) -> Result<()> {
    let known: IndexSet<&str> = known.map(String::as_str).collect();
    match asked.into_iter().find(|name| !known.contains(name.as_str())) {
        Some(name) => bail!("there is no {what} `{name}`; {}", text::suggest(name, known)),
        None => Ok(()),
    }
}

/// By a hash of the case's id, so that adding a case moves no other.
pub fn in_shard(case: &Case, shard: Option<Shard>) -> bool {
    shard.is_none_or(|shard| hash::number(&case.id, shard.of) + 1 == shard.index)
}
