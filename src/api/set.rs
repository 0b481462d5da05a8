//! A bundled tool set, with the options that `callgauge serve` has as flags.

use std::fmt;
use std::path::Path;

use super::{Audience, Error, Model};
use crate::server::{self, Network, Options, Registry};

/// A bundled tool set, for [`Tools::add_set`](crate::Tools::add_set).
///
/// ```
/// let mut tools = callgauge::Tools::new();
/// tools.add_set(callgauge::Set::new("workspace").root("docs"))?;
/// # Ok::<(), callgauge::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Set {
    name: String,
    options: Options,
    model: Option<Model>,
    shell_env: Vec<String>,
    pub(super) audience: Audience,
}

impl Set {
    /// `conference`, `workspace`, `web` or `assistant`.
    pub fn new(name: impl Into<String>) -> Self {
        let options = Options { network: Network::Live, ..Options::default() };
        let (name, shell_env) = (name.into(), Vec::new());
        Self { name, options, model: None, shell_env, audience: Audience::Both }
    }

    /// Fixed weather, and no web.
    pub fn offline(mut self) -> Self {
        self.options.network = Network::Offline;
        self
    }

    /// The folder that `workspace` is confined to. The default is the current one.
    pub fn root(mut self, folder: impl AsRef<Path>) -> Self {
        self.options.root = Some(folder.as_ref().into());
        self
    }

    /// Adds `write_file` and `edit_file` to `workspace`. An agent runs them as it
    /// [does any write](crate::Agent::on_write).
    pub fn allow_write(mut self) -> Self {
        self.options.allow_write = true;
        self
    }

    /// Adds `run_shell_command` to `workspace`. A shell is not confined to the root.
    pub fn allow_shell(mut self) -> Self {
        self.options.allow_shell = true;
        self
    }

    /// Passes one of this process's variables to the shell, which otherwise gets only `PATH`,
    /// `HOME` and the like.
    pub fn shell_env(mut self, name: impl Into<String>) -> Self {
        self.shell_env.push(name.into());
        self
    }

    /// Lets the file tools of `workspace` open files that hold keys, such as `.env`.
    pub fn allow_key_files(mut self) -> Self {
        self.options.allow_key_files = true;
        self
    }

    /// The model that answers `assistant`, with its host, key, context and timeout.
    pub fn model(self, model: impl Into<Model>) -> Self {
        Self { model: Some(model.into()), ..self }
    }

    /// The default is [`Audience::Both`].
    pub fn audience(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }

    pub(super) fn build(&self) -> Result<Registry, Error> {
        let model = self.model.as_ref().map(Model::assistant).transpose()?;
        let shell_env = server::variables(&self.shell_env).map_err(Error::invalid)?;
        let options = Options { model, shell_env, ..self.options.clone() };
        server::build(&[&self.name], &options).map_err(Error::invalid)
    }
}

impl fmt::Debug for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Set").field("name", &self.name).finish_non_exhaustive()
    }
}
