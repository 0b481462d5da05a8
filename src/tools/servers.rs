//! The servers of one scenario, and their tools under the names that expectations use.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use futures::future::join_all;
use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::{Map, Value};

use super::output::error_result;
use super::server::Server;
use super::trace::Reporter;
use super::{Effect, Observer, Output, Secrets, ServerConfig, Target, Tool, child};
use crate::text;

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
    servers: Vec<Server>,
    purpose: Purpose,
    secrets: Arc<Secrets>,
    observer: Arc<dyn Observer>,
}

impl Servers {
    /// Starts nothing yet. `timeout` shortens the time that a server has for one answer.
    pub fn new(
        configs: Vec<ServerConfig>,
        purpose: Purpose,
        secrets: Secrets,
        observer: Arc<dyn Observer>,
        timeout: Duration,
    ) -> Self {
        child::inherited().for_each(|(_, value)| secrets.add_url(&value.to_string_lossy()));
        let secrets = Arc::new(secrets);
        let server = |config: ServerConfig| {
            let reporter = Reporter {
                server: config.name.clone(),
                secrets: Arc::clone(&secrets),
                observer: Arc::clone(&observer),
            };
            Server::new(config, purpose, reporter, timeout)
        };
        Self { servers: configs.into_iter().map(server).collect(), purpose, secrets, observer }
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
        let mut tools: Vec<Tool> = Vec::new();
        let lists = join_all(self.servers.iter().map(Server::list)).await;
        for (index, (Server { config, .. }, list)) in self.servers.iter().zip(lists).enumerate() {
            let list = list?;
            let names = || list.iter().map(|tool| tool.name.as_ref());
            for name in config.read_only.iter().filter(|name| !names().any(|known| known == *name))
            {
                let hint = text::suggest(name, names());
                self.observer.warn(&format!(
                    "`read_only` names `{name}`, which server `{}` lacks; {hint}",
                    config.name
                ));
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
                    Some(_) => bail!("server `{}` lists the tool `{name}` twice", config.name),
                    None => {}
                }
                if let Err(why) = tool.compile() {
                    self.observer.warn(&self.secrets.redacted(format!(
                        "the schema of {} cannot be used, so its arguments are not validated: {why}",
                        tool.name
                    )));
                }
                tools.push(tool);
            }
        }
        Ok(tools)
    }

    fn tool(&self, index: usize, listed: rmcp::model::Tool) -> Tool {
        let config = &self.servers[index].config;
        let name = if config.keeps_names || self.servers.len() == 1 {
            listed.name.to_string()
        } else {
            format!("{}__{}", config.name, listed.name)
        };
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
        let target = Target::Server { index, listed: Arc::new(listed), effect };
        Tool::new(name, description, schema, target)
    }

    /// An error here is not the model's doing, and comes only in trials. What the tool itself
    /// refuses is in the [`Output`].
    pub async fn call(&self, tool: &Tool, arguments: Map<String, Value>) -> Result<Output> {
        let started = Instant::now();
        let result = match &tool.target {
            Target::Mock { returns } => CallToolResult::success(vec![ContentBlock::text(returns)]),
            Target::Server { index, listed, effect, .. } => {
                match self.servers[*index].call(&listed.name, arguments, *effect).await {
                    Err(error) if self.purpose == Purpose::RealUse => {
                        error_result(format!("{error:#}"))
                    }
                    output => return output,
                }
            }
        };
        Ok(Output { result, duration: started.elapsed() })
    }

    /// The texts of a server's first resources.
    pub async fn resources(&self, server: usize) -> Result<Vec<String>> {
        self.servers[server].resources().await
    }

    pub async fn reset(&self) -> Result<()> {
        for server in &self.servers {
            server.reset().await?;
        }
        Ok(())
    }

    /// Also undoes the writes of a trial that was interrupted.
    pub async fn close(&self) {
        for server in &self.servers {
            if let Err(error) = server.reset().await {
                self.observer.warn(&error.to_string());
            }
        }
        join_all(self.servers.iter().map(Server::stop)).await;
    }
}
