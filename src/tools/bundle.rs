//! A bundled tool set as a scenario's server. The command starts itself for it; the library, whose
//! executable is somebody else's, serves it in memory.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, anyhow};

use crate::server::{self, AssistantModel, Network, Options, Registry};

static OWN_PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// Says that this process is the `callgauge` command.
pub fn serve_bundles_with(program: PathBuf) {
    OWN_PROGRAM.get_or_init(|| program);
}

#[derive(Clone, Default)]
pub struct Bundle {
    pub set: String,
    pub live: bool,
    /// For `workspace`. A relative one is inside the fixture.
    pub root: Option<PathBuf>,
    pub allow_key_files: bool,
    pub allow_write: bool,
    pub allow_shell: bool,
    /// For `assistant`, as after `-m`.
    pub model: Option<String>,
}

pub enum Start {
    Program(&'static Path, Vec<OsString>),
    InMemory(Registry),
}

impl Bundle {
    /// `env` is the entry's, and `is_copy` says that the root is a fixture.
    pub fn start(&self, env: &[(String, String)], is_copy: bool) -> Result<Start> {
        let Self { set, live, root, allow_key_files, allow_write, allow_shell, model } =
            self.clone();
        let shell_env = env.iter().filter(|_| allow_shell);
        let Some(program) = OWN_PROGRAM.get() else {
            let name =
                model.map(|name| name.parse()).transpose().map_err(|why: String| anyhow!(why))?;
            let network = if live { Network::Live } else { Network::Offline };
            let model = name.map(AssistantModel::new);
            let options = Options {
                network,
                root,
                is_copy,
                allow_key_files,
                allow_write,
                allow_shell,
                shell_env: shell_env.map(|(name, value)| (name.clone(), value.into())).collect(),
                model,
                ..Options::default()
            };
            return Ok(Start::InMemory(server::build(&[set], &options)?));
        };
        let mut args: Vec<OsString> = vec!["serve".into(), set.into()];
        let flags = [
            (!live, "--offline"),
            (is_copy, "--is-copy"),
            (allow_key_files, "--allow-key-files"),
            (allow_write, "--allow-write"),
            (allow_shell, "--allow-shell"),
        ];
        args.extend(flags.into_iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag.into()));
        args.extend(root.into_iter().flat_map(|root| ["--root".into(), root.into()]));
        args.extend(shell_env.map(|(name, _)| format!("--shell-env={name}").into()));
        args.extend(model.map(|name| format!("--model={name}").into()));
        Ok(Start::Program(program, args))
    }
}
