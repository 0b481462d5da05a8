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
    pub(super) audience: Audience,
}

impl Set {
    /// `conference`, `workspace`, `web` or `assistant`.
    pub fn new(name: impl Into<String>) -> Self {
        let options = Options { network: Network::Live, ..Options::default() };
        Self { name: name.into(), options, model: None, audience: Audience::Both }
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

    /// Adds `write_file` and `edit_file` to `workspace`.
    pub fn allow_write(mut self) -> Self {
        self.options.allow_write = true;
        self
    }

    /// Adds `run_shell_command` to `workspace`. A shell is not confined to the root.
    pub fn allow_shell(mut self) -> Self {
        self.options.allow_shell = true;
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
        let options = Options { model, ..self.options.clone() };
        server::build(&[&self.name], &options).map_err(Error::invalid)
    }
}

impl fmt::Debug for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Set").field("name", &self.name).finish_non_exhaustive()
    }
}
