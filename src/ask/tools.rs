//! The tools of a conversation in use, and the servers behind them.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use crate::runner::{OpenScenario, Selection, SetupError};
use crate::scenario::{Entries, Scenario, ServerEntry, Variant};
use crate::server::Registry;
use crate::tools::{Observer, Purpose, ServerConfig, Servers, Target, Tool, Toolbox};
use crate::words::name_words;

const LOCAL: &str = "local";

pub struct AskTools {
    pub servers: Servers,
    pub toolbox: Toolbox,
    /// The place of the server that runs in this process.
    local: Option<usize>,
    /// The tools that return files which another tool can change.
    readers: HashSet<String>,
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
        let (scenario, all) = (scenario.clone(), Selection::default());
        let OpenScenario { servers, catalog, .. } =
            OpenScenario::open(scenario, &all, Purpose::RealUse, observer, timeout).await?;
        let toolbox = catalog.toolbox(variant, None).map_err(SetupError::Scenario)?;
        Ok(Self { servers, readers: readers(&toolbox), toolbox, local: None })
    }

    pub fn is_local(&self, tool: &Tool) -> bool {
        matches!(tool.target, Target::Server { index, .. } if Some(index) == self.local)
    }

    pub fn reads_for_editing(&self, tool: &Tool) -> bool {
        self.readers.contains(&tool.name)
    }
}

/// MCP has no way to say that a result is a file, so this goes by the tools' own names.
fn readers(toolbox: &Toolbox) -> HashSet<String> {
    let writes = |tool: &Tool| {
        !tool.is_harmless() && acts_on_files(tool, &["write", "edit", "update", "patch", "replace"])
    };
    let can_edit = toolbox.tools().any(writes);
    let reads = |tool: &&Tool| {
        can_edit && !writes(tool) && acts_on_files(tool, &["read", "view", "content", "contents"])
    };
    toolbox.tools().filter(reads).map(|tool| tool.name.clone()).collect()
}

fn acts_on_files(tool: &Tool, verbs: &[&str]) -> bool {
    let Target::Server { listed, .. } = &tool.target else { return false };
    let has = |words: &[&str]| name_words(&listed.name).iter().any(|word| words.contains(&&**word));
    has(&["file", "files"]) && has(verbs)
}
