//! What `serve --scenario` and `export` do first: open one variant on real data.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::Stop;
use super::sets::SetArgs;
use super::setup::setup_failed;
use crate::runner::{OpenScenario, Selection};
use crate::scenario::{self, Scenario};
use crate::tools::{Observer, Purpose};

/// Also gives the variant's name.
pub fn load(path: &Path, variant: Option<&str>, sets: &SetArgs) -> Result<(Scenario, String)> {
    let mut scenario = scenario::load_single(path)?;
    let variant = scenario.variant(variant)?.name.clone();
    sets.relocate(&mut scenario)?;
    ensure!(
        scenario.fixture.is_none(),
        "the scenario's tools work on a fixture; name the real folder with --root"
    );
    Ok((scenario, variant))
}

pub async fn open(
    (scenario, variant): (Scenario, String),
    observer: Arc<dyn Observer>,
    timeout: Duration,
) -> Result<OpenScenario, Stop> {
    let only = Selection { variants: vec![variant], ..Selection::of_no_case() };
    OpenScenario::open(scenario, &only, Purpose::RealUse, observer, timeout)
        .await
        .map_err(setup_failed)
}
