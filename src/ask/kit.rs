//! The tools of a conversation in use, and the servers behind them.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::model::ToolSpec;
use crate::runner::SetupError;
use crate::scenario::{Catalog, Entries, Scenario, Variant};
use crate::server::Registry;
use crate::text;
use crate::tools::{Observer, Purpose, Route, ServerConfig, Servers, Target, Tool, Toolbox};
use crate::words::name_words;

const LOCAL: &str = "local";

/// Await `servers.close()` when done.
pub struct Kit {
    pub servers: Servers,
    pub toolbox: Toolbox,
    /// The place of the server that runs in this process.
    local: Option<usize>,
    /// The tools that return files which another tool can change.
    readers: HashSet<String>,
}

impl Kit {
    /// The tools of `local` under their own names, then those of `outside` as `server__tool`.
    pub async fn open(
        local: Registry,
        outside: &Entries,
        observer: Arc<dyn Observer>,
        timeout: Duration,
    ) -> Result<Self, SetupError> {
        let (outside, secrets) = outside.read().map_err(SetupError::Scenario)?;
        let local = ServerConfig {
            timeout: Some(timeout),
            keeps_names: true,
            ..ServerConfig::in_memory(LOCAL, local)
        };
        let configs = outside.into_iter().map(|entry| entry.config);
        let configs = std::iter::once(local).chain(configs).collect();
        let servers = Servers::new(configs, Purpose::RealUse, secrets, observer, timeout);
        let tools = servers.tools().await.map_err(SetupError::Server);
        Self::of(servers, tools.map(as_they_are), Some(0)).await
    }

    /// What `variant` shows a model in a trial.
    pub async fn measured(
        scenario: &Scenario,
        variant: &Variant,
        observer: Arc<dyn Observer>,
        timeout: Duration,
    ) -> Result<Self, SetupError> {
        let configs = scenario.servers.iter().map(|entry| entry.config.clone()).collect();
        let servers =
            Servers::new(configs, Purpose::RealUse, scenario.secrets.clone(), observer, timeout);
        let toolbox = servers.tools().await.map_err(SetupError::Server).and_then(|tools| {
            Catalog::new(scenario, tools)
                .and_then(|catalog| catalog.toolbox(variant, None))
                .map_err(SetupError::Scenario)
        });
        Self::of(servers, toolbox, None).await
    }

    async fn of(
        servers: Servers,
        toolbox: Result<Toolbox, SetupError>,
        local: Option<usize>,
    ) -> Result<Self, SetupError> {
        match toolbox {
            Ok(toolbox) => Ok(Self { servers, readers: readers(&toolbox), toolbox, local }),
            Err(error) => {
                servers.close().await;
                Err(error)
            }
        }
    }

    /// The variant of that name, or the only one.
    pub fn variant<'a>(scenario: &'a Scenario, name: Option<&str>) -> Result<&'a Variant> {
        let names = || scenario.variants.iter().map(|variant| variant.name.as_str());
        match (name, &scenario.variants[..]) {
            (None, [only]) => Ok(only),
            (None, _) => bail!("choose a --variant: {}", Vec::from_iter(names()).join(", ")),
            (Some(name), variants) => match variants.iter().find(|variant| variant.name == name) {
                Some(variant) => Ok(variant),
                None => bail!("there is no variant `{name}`; {}", text::suggest(name, names())),
            },
        }
    }

    pub fn is_local(&self, tool: &Tool) -> bool {
        matches!(tool.target, Target::Server { index, .. } if Some(index) == self.local)
    }

    pub fn reads_for_editing(&self, tool: &Tool) -> bool {
        self.readers.contains(&tool.name)
    }
}

fn as_they_are(tools: Vec<Tool>) -> Toolbox {
    let mut toolbox = Toolbox::default();
    for tool in tools {
        let (name, description) = (tool.name.clone(), tool.description.trim().to_owned());
        let spec = ToolSpec { name, description, parameters: tool.schema.clone() };
        toolbox.add(spec, Route { tool: Arc::new(tool), rename: None });
    }
    toolbox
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
