//! The flags of the bundled tool sets, for every command that offers them.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::FalseyValueParser;

use super::setup::ModelArgs;
use crate::model::ModelName;
use crate::scenario::Scenario;
use crate::server::{self, AssistantModel, Network, Options};
use crate::text;
use crate::tools::Launch;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Tool sets")]
pub struct SetArgs {
    /// Answer get_weather from fixed data, and keep the web tools off the network
    #[arg(long, env = "OFFLINE_MODE", value_parser = FalseyValueParser::new())]
    offline: bool,

    /// conference: search the Markdown files under this folder in place of the bundled notes
    #[arg(long, value_name = "DIR")]
    notes: Option<PathBuf>,

    /// workspace: the folder that the file tools are confined to [default: the current one];
    /// with --scenario: the real folder in the fixture's place
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,

    /// The folder is a scenario's copy
    #[arg(long, hide = true)]
    is_copy: bool,

    /// workspace: let the file tools open files that hold keys, such as .env
    #[arg(long)]
    allow_key_files: bool,

    /// workspace: add write_file and edit_file
    #[arg(long)]
    pub allow_write: bool,

    /// workspace: add run_shell_command, which is not confined to --root
    #[arg(long)]
    allow_shell: bool,

    /// workspace: when a command is ended, with all that it started [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = text::duration, requires = "allow_shell")]
    shell_timeout: Option<Duration>,

    /// workspace: a variable of yours that commands get, beside PATH, HOME and the like (repeatable)
    #[arg(long, value_name = "NAME", requires = "allow_shell")]
    shell_env: Vec<String>,

    /// assistant: the model for analyze_code_local [default: that of -m]
    #[arg(long, value_name = "MODEL")]
    code_model: Option<ModelName>,
}

impl SetArgs {
    /// For a command that runs no tool, and so has nothing to allow.
    pub fn for_listing(root: Option<PathBuf>) -> Self {
        Self { root, allow_write: true, allow_shell: true, ..Self::default() }
    }

    /// Moves a scenario's servers from its fixture to `--root`. Returns whether they stay on a copy.
    pub fn relocate(&self, scenario: &mut Scenario) -> Result<bool> {
        let has_fixture = scenario.fixture.is_some();
        let configs = scenario.servers.iter_mut().map(|entry| &mut entry.config);
        let users = Vec::from_iter(configs.filter(|config| config.uses_fixture));
        let Some(root) = &self.root else {
            let are_ours = users.iter().all(|config| matches!(config.launch, Launch::Bundled(_)));
            ensure!(
                are_ours,
                "the scenario's server works on ${{FIXTURE}}; name the real folder with --root"
            );
            return Ok(!users.is_empty());
        };
        ensure!(
            !users.is_empty() || has_fixture,
            "--root is for a scenario that has the `workspace` tools, or a `fixture`"
        );
        ensure!(root.is_dir(), "--root takes a folder, and {} is none", root.display());
        for config in users {
            let Launch::Bundled(bundle) = &mut config.launch else { continue };
            for (has, allowed, flag) in [
                (bundle.allow_write, self.allow_write, "--allow-write"),
                (bundle.allow_shell, self.allow_shell, "--allow-shell"),
            ] {
                ensure!(!has || allowed, "the scenario's tools need {flag} to work on --root");
            }
            bundle.allow_key_files = self.allow_key_files;
        }
        scenario.use_root(&std::path::absolute(root)?);
        Ok(false)
    }

    /// The model of `-m`, if there is one, also answers the `assistant` tools.
    pub fn options(&self, model: &ModelArgs) -> Result<Options> {
        ensure!(model.models.len() <= 1, "name one model with -m");
        let assistant = model.models.first().zip(model.keys()?.pop()).map(|(name, key)| {
            let mut assistant =
                AssistantModel { key, pull: model.pull, ..AssistantModel::new(name.clone()) };
            assistant.tuning.context = model.context;
            assistant.tuning.options = model.settings().options;
            assistant.tuning.timeout = model.timeout;
            assistant
        });
        Ok(Options {
            network: if self.offline { Network::Offline } else { Network::Live },
            notes: self.notes.clone(),
            root: self.root.clone(),
            is_copy: self.is_copy,
            allow_key_files: self.allow_key_files,
            allow_write: self.allow_write,
            allow_shell: self.allow_shell,
            shell_timeout: self.shell_timeout,
            shell_env: server::variables(&self.shell_env)?,
            model: assistant,
            code_model: self.code_model.clone(),
        })
    }
}
