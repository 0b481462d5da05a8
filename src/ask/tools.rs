//! The tools of a conversation in use, and the servers behind them.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use crate::model::Message;
use crate::runner::{OpenScenario, Selection, SetupError};
use crate::scenario::{Entries, Scenario, ServerEntry, Variant};
use crate::server::Registry;
use crate::tools::{Observer, Purpose, ServerConfig, Servers, Target, Tool, Toolbox};

const LOCAL: &str = "local";

pub struct AskTools {
    pub servers: Servers,
    pub toolbox: Toolbox,
    /// The place of the server that runs in this process.
    local: Option<usize>,
    /// The variant's system prompt, with any instructions, and its worked examples.
    pub system: Option<String>,
    pub shots: Vec<Message>,
}

impl AskTools {
    /// The tools of `local` under their own names, then those of `outside` as `server__tool`.
    pub async fn open(
        local: Registry,
        outside: &Entries,
        observer: Arc<dyn Observer>,
        timeout: Duration,
    ) -> Result<Self, SetupError> {
        let mut scenario = outside.read().map_err(SetupError::Scenario)?;
        let config = ServerConfig {
            timeout: Some(timeout),
            keeps_names: true,
            ..ServerConfig::in_memory(LOCAL, local)
        };
        let place = scenario.place.clone();
        scenario
            .servers
            .insert(0, ServerEntry { config, stored: Value::Null, place, own_fixture: None });
        let tools = Self::measured(&scenario, &scenario.variants[0], observer, timeout).await?;
        Ok(Self { local: Some(0), ..tools })
    }

    /// What `variant` shows a model in a trial.
    pub async fn measured(
        scenario: &Scenario,
        variant: &Variant,
        observer: Arc<dyn Observer>,
        timeout: Duration,
    ) -> Result<Self, SetupError> {
        let (mut scenario, all) = (scenario.clone(), Selection::default());
        scenario.variants.iter_mut().for_each(|it| it.on_request = false);
        let OpenScenario { servers, catalog, scenario, .. } =
            OpenScenario::open(scenario, &all, Purpose::RealUse, observer, timeout).await?;
        let variant = scenario.variant(Some(&variant.name)).map_err(SetupError::Scenario)?;
        let toolbox = catalog.toolbox(variant, None).map_err(SetupError::Scenario)?;
        let (system, shots) = (variant.system.clone(), variant.shots(&toolbox));
        Ok(Self { servers, toolbox, local: None, system, shots })
    }

    pub fn is_local(&self, tool: &Tool) -> bool {
        matches!(tool.target, Target::Server { index, .. } if Some(index) == self.local)
    }
}
