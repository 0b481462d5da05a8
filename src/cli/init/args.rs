//! The flags of `init`, and the server entries that they add up to.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ArgGroup;
use serde_json::{Map, Value, json};

use super::target::Target;
use crate::outfile::{folder_of, path_from};
use crate::scenario::{Entries, is_script};

const SERVER_NAME: &str = "main";

/// Write a scenario for your own MCP server, with a starter case for each tool
#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("source").required(true).args(["command", "url", "config", "from"]),
    override_usage = "\
callgauge init [OPTIONS] -- <COMMAND>...
       callgauge init [OPTIONS] --url <URL>
       callgauge init [OPTIONS] --config <FILE>
       callgauge init [OPTIONS] --from <NAME>",
    after_help = "\
Examples:
  callgauge init --fixture sample-repo --disposable -- mcp-server-git --repository '${FIXTURE}'
  callgauge init -- npx -y @modelcontextprotocol/server-filesystem .
  callgauge init --env API_KEY -- python server.py
  callgauge init --url http://localhost:3001/mcp --header 'X-Key: ${KEY}'
  callgauge init --config .mcp.json --server git
  callgauge init --from quickstart

It lists the server's tools, and calls none of them."
)]
pub struct Args {
    /// The program that starts a stdio server, and its arguments
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<String>,
    /// A variable for COMMAND, which gets only basics such as PATH otherwise. NAME alone passes
    /// yours on, and keeps its value out of the file. May be repeated
    #[arg(long, value_name = "NAME[=VALUE]", conflicts_with_all = ["url", "config", "from"])]
    env: Vec<String>,
    /// A server's streamable HTTP endpoint
    #[arg(long)]
    url: Option<String>,
    /// A header for --url, such as 'Authorization: Bearer ${TOKEN}'. May be repeated
    #[arg(long, value_name = "HEADER", conflicts_with_all = ["command", "config", "from"])]
    header: Vec<String>,
    /// An .mcp.json, whose servers the scenario will refer to
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Only this server of --config. May be repeated [default: all that are enabled]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["command", "url", "from"])]
    server: Vec<String>,
    /// A folder of sample data, of which the server gets a copy. Name that copy as '${FIXTURE}'
    #[arg(long, value_name = "DIR", conflicts_with_all = ["url", "from"])]
    fixture: Option<PathBuf>,
    /// Your word that the server can reach nothing but that copy: in a task, all its tools run
    #[arg(long, requires = "fixture")]
    disposable: bool,
    /// Copy a bundled scenario, such as quickstart, conference or injection
    #[arg(long, value_name = "NAME")]
    pub from: Option<String>,
    /// Where to write the scenario; - is stdout [default: tools.yaml, or NAME.yaml with --from]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// The longest wait for the server, or for the fixture's copy
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = crate::text::duration)]
    pub timeout: std::time::Duration,
}

impl Args {
    pub fn target(&self) -> Result<Target> {
        let default = || format!("{}.yaml", self.from.as_deref().unwrap_or("tools")).into();
        let target = Target::prepare(self.out.clone().unwrap_or_else(default), self.force)?;
        crate::cli::output::keep_inputs(target.file(), self.config.as_deref())?;
        Ok(target)
    }

    /// Paths were typed in the current folder, and are rewritten to start from the scenario's.
    pub fn entries(&self, target: &Target) -> Result<Entries> {
        let file = target.out.path.clone();
        let fixture =
            self.fixture.as_deref().map(|folder| way_to_fixture(folder, &file)).transpose()?;
        let mut entries = match &self.config {
            Some(config) => Entries::from_config(config, &self.server, file, fixture)?,
            None => Entries {
                servers: [(SERVER_NAME.to_owned(), self.entry(&file)?)].into(),
                file,
                fixture,
            },
        };
        if self.fixture.is_some() {
            let servers = entries.read()?.servers;
            let users = Vec::from_iter(servers.iter().filter(|entry| entry.config.uses_fixture));
            ensure!(
                !users.is_empty(),
                "the server would not get the fixture: name it as '${{FIXTURE}}' in the command or in --env, \
         between single quotes so that your shell leaves it alone"
            );
            for entry in users.into_iter().filter(|_| self.disposable) {
                entries.servers[&entry.config.name]["disposable"] = true.into();
            }
        }
        Ok(entries)
    }

    fn entry(&self, file: &Path) -> Result<Value> {
        let here = path_from(folder_of(file), Path::new("."))?;
        let mut entry = match self.command.split_first() {
            // It starts in the fixture, from where the paths of its own files lead nowhere.
            Some((program, args)) if self.fixture.is_some() => {
                let from_here =
                    |word: &String, is_path: bool| match is_path && Path::new(word).is_relative() {
                        true => Path::new("${workspaceFolder}")
                            .join(&here)
                            .join(word)
                            .components()
                            .collect::<PathBuf>()
                            .display()
                            .to_string(),
                        false => word.clone(),
                    };
                json!({
                    "command": from_here(program, program.contains('/') && Path::new(program).exists()),
                    "args": Vec::from_iter(args.iter().map(|word| from_here(word, is_script(Path::new(word))))),
                    "env": self.variables()?,
                })
            }
            Some((program, args)) => json!({
                "command": program,
                "args": args,
                "cwd": here,
                "env": self.variables()?,
            }),
            None => json!({
                "url": self.url,
                "headers": self.header.iter().map(|text| header(text)).collect::<Result<Map<_, _>>>()?,
            }),
        };
        if let Some(keys) = entry.as_object_mut() {
            keys.retain(|key, value| match key.as_str() {
                "cwd" => *value != "",
                _ => *value != json!([]) && *value != json!({}),
            });
        }
        Ok(entry)
    }

    fn variables(&self) -> Result<Map<String, Value>> {
        self.env.iter().map(|text| variable(text)).collect()
    }
}

fn way_to_fixture(folder: &Path, file: &Path) -> Result<String> {
    ensure!(folder.is_dir(), "--fixture takes a folder, and {} is none", folder.display());
    let way = path_from(folder_of(file), folder)?;
    Ok(if way.is_empty() { ".".to_owned() } else { way })
}

// These two are no value parsers, since clap would repeat a text that may be a secret.

fn variable(text: &str) -> Result<(String, Value)> {
    let (name, value) = match text.split_once('=') {
        Some((name, value)) => (name, value.to_owned()),
        None => (text, format!("${{{text}}}")),
    };
    let is_a_name = name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    ensure!(is_a_name, "--env takes NAME or NAME=VALUE, with a name of letters, digits and _");
    Ok((name.to_owned(), value.into()))
}

fn header(text: &str) -> Result<(String, Value)> {
    let (name, value) = text.split_once(':').context("--header takes 'Name: value'")?;
    Ok((name.trim().to_owned(), value.trim().into()))
}
