//! The scenario that holds the winner.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};

use super::split::UNSEEN_TAG;
use super::{Base, Edit, Split};
use crate::scenario::{Catalog, Scenario, ScenarioFile};

/// All of `scenario`, with the new variant, without the cases that it quotes, and with a tag on
/// those that the search did not see.
pub fn with_winner(
    scenario: &Scenario,
    catalog: &Catalog,
    (base, edits): (&Base, &[Edit]),
    split: &Split,
    out: &Path,
) -> Result<ScenarioFile> {
    let mut file = ScenarioFile::copy(scenario, out)?;
    let mut new = file.value()?;
    new["name"] = scenario.name.as_str().into();
    new["variants"] = scenario.written_variants()?;
    new["variants"][&base.new_name] = base.written(edits);

    let quoted: HashSet<&str> = split.quoted(edits).into_iter().collect();
    let unseen: HashSet<&str> = split.unseen.iter().map(|case| &*case.id).collect();
    let mut cases = Vec::new();
    for (at, case) in scenario.cases.iter().enumerate() {
        let mut written = new["cases"].get(at).unwrap_or(&new["cases"]).clone();
        let own = case.tags.iter().map(String::as_str).filter(|tag| *tag != UNSEEN_TAG);
        let tags = Vec::from_iter(own.chain(unseen.contains(&*case.id).then_some(UNSEEN_TAG)));
        if tags != case.tags {
            written["tags"] = tags.into();
        }
        cases.extend((!quoted.contains(&*case.id)).then_some(written));
    }
    new["cases"] = cases.into();
    if !scenario.allowed_lints.is_empty() {
        let names = Edit::names(edits);
        // A quoted case is gone, and a renamed tool has two names.
        let rules = |rule: &String| match rule.split_once(':').map(|it| (it.0, it.1.trim())) {
            Some((_, case)) if quoted.contains(case) => Vec::new(),
            Some((lint, tool)) if names.contains_key(tool) => {
                vec![rule.clone(), format!("{lint}:{}", names[tool])]
            }
            _ => vec![rule.clone()],
        };
        new["lint"]["allow"] = scenario.allowed_lints.iter().flat_map(rules).collect();
    }
    file.update(&new)?;
    file.add_comment(&format!(
        "`callgauge harden` added the variant `{}`. It was fitted to the cases without the tag \
         `{UNSEEN_TAG}`, so those flatter it.",
        crate::text::line(&base.new_name, 60)
    ));

    let read = file.read()?;
    let new = Catalog::new(&read, catalog.served().cloned().collect())?;
    let written = read.variants.last().map(|variant| new.toolbox(variant, None)).transpose()?;
    let measured = catalog.toolbox(&base.edited(edits)?, None)?;
    ensure!(
        written
            .is_some_and(|written| (written.specs(), written.fixed())
                == (measured.specs(), measured.fixed())),
        "the new variant reads back differently from the one that was measured"
    );
    Ok(file)
}
