//! The servers of one scenario, and their tools under the names that expectations use.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, bail};
use futures::future::join_all;
use indexmap::IndexMap;
use serde_json::{Map, json};

use super::caller::GoodCalls;
use super::connection::List;
use super::server::Server;
use super::trace::Reporter;
use super::{
    Effect, Fixture, FixtureFolder, Observer, Secrets, ServerConfig, Skipped, Target, Tool, child,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A server gets one call at a time, its failure is an error, and `reset` undoes writes.
    Trials,
    /// Calls run side by side, a server's failure is the tool's error result, and writes stay.
    RealUse,
}

/// Dropping it ends its programs and runs a `reset` that is due, and blocks meanwhile.
/// [`Servers::close`] does the same without blocking, and lets each server end by itself.
pub struct Servers {
    pub(super) servers: Vec<Server>,
    pub(super) good_calls: GoodCalls,
    skipped: OnceLock<Vec<Skipped>>,
    fixture: Option<Arc<FixtureFolder>>,
    purpose: Purpose,
    secrets: Arc<Secrets>,
    observer: Arc<dyn Observer>,
}

impl Servers {
    /// Starts nothing yet. `timeout` shortens the time that a server has for one answer.
    pub fn new(
        configs: Vec<ServerConfig>,
        fixture: Option<FixtureFolder>,
        purpose: Purpose,
        secrets: Secrets,
        observer: Arc<dyn Observer>,
        timeout: Duration,
    ) -> Self {
        child::inherited().for_each(|(_, value)| secrets.add_url(&value.to_string_lossy()));
        let (secrets, fixture) = (Arc::new(secrets), fixture.map(Arc::new));
        let server = |config: ServerConfig| {
            let reporter = Reporter {
                server: config.name.clone(),
                secrets: Arc::clone(&secrets),
                observer: Arc::clone(&observer),
            };
            Server::new(config, fixture.as_ref(), purpose, reporter, timeout)
        };
        Self {
            servers: configs.into_iter().map(server).collect(),
            good_calls: GoodCalls::default(),
            skipped: OnceLock::new(),
            fixture,
            purpose,
            secrets,
            observer,
        }
    }

    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    pub fn secrets(&self) -> &Secrets {
        &self.secrets
    }

    pub fn warn(&self, message: &str) {
        self.observer.warn(&self.secrets.redacted(message));
    }

    /// Starts every server. With several, names are `server__tool`.
    pub async fn tools(&self) -> Result<Vec<Tool>> {
        let (mut tools, mut skipped) = (Vec::<Tool>::new(), Vec::new());
        let lists = join_all(self.servers.iter().map(Server::list)).await;
        for (index, (Server { config, .. }, list)) in self.servers.iter().zip(lists).enumerate() {
            let List { tools: list, skipped: left_out } = self.for_a_model(config, list?);
            for Skipped { name, why } in left_out {
                skipped.push(Skipped { name: self.name(config, &name), why });
            }
            for listed in list {
                let mut tool = self.tool(index, listed);
                let name = &tool.name;
                match tools.iter().find(|tool| tool.name == *name).map(|tool| &tool.target) {
                    Some(&Target::Server { index: other, .. })
                        if other != index && self.servers[other].config.keeps_names =>
                    {
                        self.observer.warn(&format!(
                            "`{name}` is a local tool, so that of server `{}` is left out",
                            config.name
                        ));
                        continue;
                    }
                    Some(_) => {
                        bail!("two servers have a tool `{name}`; rename server `{}`", config.name)
                    }
                    None => {}
                }
                if let Err(why) = tool.compile() {
                    let name = &tool.name;
                    self.warn(&format!(
                        "the schema of {name} is used without what is no JSON Schema: {why}"
                    ));
                }
                tools.push(tool);
            }
        }
        self.skipped.get_or_init(|| skipped);
        self.secrets.note_public(|| {
            let arguments = tools.iter().filter_map(Tool::arguments).flat_map(Map::keys);
            tools.iter().map(|tool| &tool.name).chain(arguments).map(|n| format!("{n} ")).collect()
        });
        self.secrets.settle();
        Ok(tools)
    }

    /// The tools that [`Servers::tools`] left out, under the names that they would have had.
    pub fn skipped(&self) -> &[Skipped] {
        self.skipped.get().map_or(&[], Vec::as_slice)
    }

    /// Moves the tools that no model is shown to the skipped ones, and warns of those with a flaw.
    fn for_a_model(&self, config: &ServerConfig, List { tools, mut skipped }: List) -> List {
        let mut shown = IndexMap::new();
        let mut hidden = Vec::new();
        for tool in tools {
            let name = tool.name.to_string();
            if let Some(why) = why_hidden(&tool, config) {
                hidden.push(Skipped { name, why: why.to_owned() });
            } else if *shown.entry(name.clone()).or_insert_with(|| tool.clone()) != tool {
                skipped.push(Skipped { name, why: "two tools have that name".to_owned() });
            }
        }
        for Skipped { name, why } in &skipped {
            shown.shift_remove(name);
            self.warn(&format!("`{name}` of server `{}` is skipped: {why}", config.name));
        }
        skipped.extend(hidden);
        List { tools: shown.into_values().collect(), skipped }
    }

    fn name(&self, config: &ServerConfig, tool: &str) -> String {
        if config.keeps_names || self.servers.len() == 1 {
            tool.to_owned()
        } else {
            format!("{}__{tool}", config.name)
        }
    }

    fn tool(&self, index: usize, listed: rmcp::model::Tool) -> Tool {
        let config = &self.servers[index].config;
        let name = self.name(config, &listed.name);
        let hint = listed.annotations.as_ref().and_then(|notes| notes.read_only_hint);
        let effect = match self.purpose {
            _ if hint == Some(true) || config.read_only.iter().any(|own| *own == listed.name) => {
                Effect::Reads
            }
            Purpose::Trials if config.can_reset() => Effect::Undone,
            _ => Effect::Lasting,
        };
        let description = listed.description.as_deref().unwrap_or_default().to_owned();
        let schema = listed.schema_as_json_value();
        let target = Target::Server {
            index,
            listed: Arc::new(listed),
            effect,
            disposable: config.disposable,
        };
        Tool::new(name, description, schema, target)
    }

    /// What the servers want a model to be told, one after the other.
    pub async fn instructions(&self) -> Result<Option<String>> {
        let mut all = Vec::new();
        for server in &self.servers {
            let own =
                server.connected().await?.peer_info().and_then(|info| info.instructions.clone());
            let own = own.map(|text| self.fixture().map_or(text.clone(), |it| it.hide_path(&text)));
            all.extend(own.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()));
        }
        Ok((!all.is_empty()).then(|| all.join("\n\n")))
    }

    /// The session of the only server, if there is just one.
    pub async fn only_peer(&self) -> Result<Option<rmcp::Peer<rmcp::RoleClient>>> {
        let [only] = &self.servers[..] else { return Ok(None) };
        only.connected().await.map(Some)
    }

    /// The texts of a server's first resources.
    pub async fn resources(&self, server: usize) -> Result<Vec<String>> {
        self.servers[server].resources().await
    }

    pub fn fixture(&self) -> Option<&FixtureFolder> {
        self.fixture.as_deref()
    }

    /// Has the next calls and probes work on this fixture, which was made.
    pub async fn use_fixture(&self, fixture: &Fixture) {
        if self.fixture().is_some_and(|folder| folder.choose(fixture)) {
            self.good_calls.forget();
            self.discard_fixture().await;
        }
    }

    /// Restores the fixture and starts the servers, where that is due. Some write as they start.
    pub async fn be_ready(&self) -> Result<()> {
        self.fixture().map(FixtureFolder::restore).transpose()?;
        join_all(self.servers.iter().map(Server::connected))
            .await
            .into_iter()
            .try_for_each(|it| it.map(drop))
    }

    async fn discard_fixture(&self) {
        join_all(self.on_fixture().map(Server::stop)).await;
        self.fixture().into_iter().for_each(FixtureFolder::discard);
    }

    fn on_fixture(&self) -> impl Iterator<Item = &Server> {
        self.servers.iter().filter(|server| server.fixture.is_some())
    }

    /// Whether a tool that may write has run since the last reset.
    pub async fn were_written(&self) -> bool {
        join_all(self.servers.iter().map(Server::was_written)).await.contains(&true)
    }

    /// Has the next reset undo a change that no call owned up to.
    pub async fn suspect_write(&self) -> Result<()> {
        for server in self.servers.iter().filter(|server| server.config.can_reset()) {
            server.suspect_write().await?;
        }
        Ok(())
    }

    /// After a write: stops the server, restores the fixture and runs `reset`.
    pub async fn reset(&self) -> Result<()> {
        if join_all(self.on_fixture().map(Server::was_written)).await.contains(&true) {
            self.discard_fixture().await;
        }
        for server in &self.servers {
            server.reset().await?;
        }
        Ok(())
    }

    /// Also undoes the writes of a trial that was interrupted.
    pub async fn close(&self) {
        self.discard_fixture().await;
        for server in &self.servers {
            if let Err(error) = server.reset().await {
                self.observer.warn(&error.to_string());
            }
        }
        join_all(self.servers.iter().map(Server::stop)).await;
    }
}

fn why_hidden(tool: &rmcp::model::Tool, config: &ServerConfig) -> Option<&'static str> {
    let names_it = |names: &Vec<String>| names.iter().any(|name| *name == tool.name);
    if names_it(&config.exclude_tools) || !config.include_tools.as_ref().is_none_or(names_it) {
        return Some("the server's entry leaves it out");
    }
    // The words of MCP Apps, and of OpenAI's forerunner of it.
    let meta = json!(tool.meta);
    let viewers = meta["ui"]["visibility"].as_array();
    let is_private = viewers.is_some_and(|viewers| !viewers.contains(&json!("model")))
        || meta["openai/visibility"] == "private";
    is_private.then_some("its server hides it from models")
}
