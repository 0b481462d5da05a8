//! The servers of one scenario, and their tools under the names that expectations use.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use futures::future::join_all;
use serde_json::{Map, Value};

use super::server::Server;
use super::tap::Audience;
use super::{Launch, Observer, Output, Secrets, ServerConfig, Target, Tool, child};
use crate::text;

/// Await [`Servers::close`] on every path: children have their own process group and miss Ctrl-C.
pub struct Servers {
    servers: Vec<Server>,
    secrets: Arc<Secrets>,
    observer: Arc<dyn Observer>,
    is_in_use: bool,
}

impl Servers {
    /// Starts nothing yet. `timeout` shortens the time that a server has for one answer.
    pub fn new(
        configs: Vec<ServerConfig>,
        secrets: Secrets,
        observer: Arc<dyn Observer>,
        timeout: Duration,
    ) -> Self {
        child::inherited().for_each(|(_, value)| secrets.add_url(&value.to_string_lossy()));
        let secrets = Arc::new(secrets);
        let server = |config: ServerConfig| {
            let audience = Audience {
                server: config.name.clone(),
                secrets: Arc::clone(&secrets),
                observer: Arc::clone(&observer),
            };
            Server::new(config, audience, timeout)
        };
        Self {
            servers: configs.into_iter().map(server).collect(),
            secrets,
            observer,
            is_in_use: false,
        }
    }

    /// For real work in place of trials: calls run side by side, and no `reset` undoes them.
    pub fn in_use(self) -> Self {
        Self { is_in_use: true, ..self }
    }

    pub fn secrets(&self) -> &Secrets {
        &self.secrets
    }

    pub fn warn(&self, message: &str) {
        self.observer.warn(&self.secrets.redacted(message));
    }

    /// Starts every server. With several, names are `server__tool`.
    pub async fn tools(&self) -> Result<Vec<Tool>> {
        self.named_tools(self.servers.len() == 1).await
    }

    /// Names are `server__tool`, but for the first server's if `first_is_plain`. Those then win
    /// a collision.
    pub async fn named_tools(&self, first_is_plain: bool) -> Result<Vec<Tool>> {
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
                let remote = listed.name.into_owned();
                let name = if index > 0 || !first_is_plain {
                    format!("{}__{remote}", config.name)
                } else {
                    remote.clone()
                };
                match tools.iter().find(|tool| tool.name == name).map(|tool| &tool.target) {
                    Some(Target::Server { index: 0, .. }) if first_is_plain && index > 0 => {
                        self.observer.warn(&format!(
                            "`{name}` is a local tool, so that of server `{}` is left out",
                            config.name
                        ));
                        continue;
                    }
                    Some(_) => bail!("server `{}` lists the tool `{name}` twice", config.name),
                    None => {}
                }
                let read_only = listed.annotations.and_then(|notes| notes.read_only_hint)
                    == Some(true)
                    || config.read_only.contains(&remote);
                let bundled = matches!(config.launch, Launch::Bundled(_));
                let target = Target::Server { index, remote, read_only, bundled };
                let schema = Value::Object((*listed.input_schema).clone());
                let mut tool = Tool::new(
                    name,
                    listed.description.unwrap_or_default().into_owned(),
                    schema,
                    target,
                );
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

    /// An error here is not the model's doing. What the tool itself refuses is in the [`Output`].
    pub async fn call(&self, tool: &Tool, arguments: Map<String, Value>) -> Result<Output> {
        match &tool.target {
            Target::Mock { returns } => Ok(Output { text: returns.clone(), ..Output::default() }),
            Target::Server { index, remote, .. } if self.is_in_use => {
                self.servers[*index].call_in_use(remote, arguments).await
            }
            Target::Server { index, remote, read_only, .. } => {
                self.servers[*index].call(remote, arguments, !read_only).await
            }
        }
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
