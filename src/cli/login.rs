//! `callgauge login` and `logout`: OAuth for a server over HTTP.

use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use humantime::format_duration;
use reqwest::Url;
use reqwest::header::{AUTHORIZATION, HeaderMap};

use super::interrupt::Interrupt;
use super::{Exit, Outcome, Stop, output};
use crate::scenario::Entries;
use crate::tools::oauth::{Client, Login, Store};
use crate::tools::{Launch, Secrets};
use crate::{scenario, text};

const SECRET_VARIABLE: &str = "CALLGAUGE_CLIENT_SECRET";
const OPENER: &str = if cfg!(target_os = "macos") { "open" } else { "xdg-open" };
const LONGEST_ERROR: usize = 600;

/// Sign in to an HTTP server with OAuth, once for all later commands
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    server: Server,
    /// Ask for this scope too. May be repeated
    #[arg(long)]
    scope: Vec<String>,
    /// Use a client that you registered with the provider. Its secret, if it has one, is read from
    /// CALLGAUGE_CLIENT_SECRET
    #[arg(long, value_name = "ID")]
    client_id: Option<String>,
    /// The port of the redirect to http://127.0.0.1:PORT/callback [default: a free one]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address to visit
    #[arg(long)]
    no_browser: bool,
    /// How long to wait for the browser
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = text::duration)]
    timeout: Duration,
}

/// Delete the tokens that `login` stored for a server
#[derive(clap::Args)]
pub struct LogoutArgs {
    #[command(flatten)]
    server: Server,
}

#[derive(clap::Args)]
struct Server {
    /// The server's URL, or its name in --config or --scenario
    server: String,
    /// The .mcp.json that names the server
    #[arg(long, value_name = "FILE", default_value = ".mcp.json")]
    config: String,
    /// The scenario that names the server
    #[arg(long, value_name = "FILE", conflicts_with = "config")]
    scenario: Option<PathBuf>,
}

struct Remote {
    url: Url,
    headers: HeaderMap,
    secrets: Arc<Secrets>,
}

impl Server {
    fn find(&self) -> Result<Remote> {
        let name = &self.server;
        if name.contains("://") {
            let url = Url::parse(name).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
            let url = url.context("expected a URL that starts with http:// or https://")?;
            let secrets = Secrets::of_process().clone();
            secrets.add_url(name);
            return Ok(Remote { url, headers: HeaderMap::new(), secrets: secrets.into() });
        }
        let scenarios = match &self.scenario {
            Some(file) => scenario::load(std::slice::from_ref(file))?,
            None => {
                Entries::from_config(&self.config, std::slice::from_ref(name), PathBuf::new(), None)
                    .and_then(|entries| Ok(vec![entries.read()?]))
                    .with_context(|| {
                        format!("`{name}` is neither a URL nor a server that is known")
                    })?
            }
        };
        let mut names = Vec::new();
        for scenario::Scenario { servers, secrets, .. } in &scenarios {
            for config in servers.iter().map(|entry| &entry.config) {
                if config.name != *name {
                    names.push(config.name.as_str());
                } else if let Launch::Http { url, headers } = config.launch.clone() {
                    return Ok(Remote { url, headers, secrets: secrets.clone().into() });
                } else {
                    bail!("server `{name}` has no `url`, and only a server over HTTP has a login");
                }
            }
        }
        bail!("there is no enabled server `{name}`; {}", text::suggest(name, names))
    }
}

impl Remote {
    fn store(&self) -> Result<Store> {
        Store::of(&self.url, Arc::clone(&self.secrets))
    }

    fn shown(&self) -> String {
        self.secrets.redacted(self.url.as_str())
    }
}

pub async fn run(args: Args) -> Outcome {
    let remote = args.server.find()?;
    let (store, shown) = (remote.store()?, remote.shown());
    if remote.headers.contains_key(AUTHORIZATION) {
        let why = "has an Authorization header, which is sent in place of a login; remove it first";
        return Err(anyhow!("server `{}` {why}", args.server.server).into());
    }
    if !Login::is_safe(&remote.url) {
        return Err(anyhow!("{shown} would get its token unencrypted; use https").into());
    }
    let client = Client {
        id: args.client_id,
        secret: std::env::var(SECRET_VARIABLE).ok().filter(|secret| !secret.is_empty()),
        scopes: args.scope.iter().flat_map(|s| s.split_whitespace()).map(Into::into).collect(),
        port: args.port.unwrap_or(0),
    };
    client.secret.iter().for_each(|secret| remote.secrets.add(secret));
    let sign_in = async {
        let login = Login::begin(&remote.url, remote.headers.clone(), client, &store).await?;
        output::note(format_args!("Sign in at this address:\n\n{}\n", login.page));
        if !args.no_browser {
            open_browser(&login.page);
        }
        let late = |_| anyhow!("nobody signed in within {}", format_duration(args.timeout));
        tokio::time::timeout(args.timeout, login.finish()).await.map_err(late)?
    };
    let mut interrupt = Interrupt::catch().map_err(Stop::not_measured)?;
    let Some(outcome) = interrupt.or(sign_in).await else { return Ok(Exit::Interrupted) };
    outcome.map_err(|error| {
        let why = text::line(&remote.secrets.redacted(format!("{error:#}")), LONGEST_ERROR);
        Stop::not_measured(anyhow!("cannot log in to {shown}: {why}"))
    })?;
    done(&format!("Logged in to {shown}. The tokens are in {}.", store.path.display()))
}

pub async fn logout(args: LogoutArgs) -> Outcome {
    let remote = args.server.find()?;
    let what = if remote.store()?.remove().await? { "Logged out of" } else { "Not logged in to" };
    done(&format!("{what} {}.", remote.shown()))
}

fn done(message: &str) -> Outcome {
    output::emit(None, |out| Ok(writeln!(out, "{}", text::printable(message))?))?;
    Ok(Exit::Done)
}

/// In a process group of its own, so that Ctrl-C here does not close the browser.
fn open_browser(page: &Url) {
    let program = std::env::var_os("BROWSER").filter(|program| !program.is_empty());
    let mut command = Command::new(program.unwrap_or(OPENER.into()));
    command.arg(page.as_str()).env_remove(SECRET_VARIABLE).process_group(0);
    if command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().is_err() {
        output::note("No browser could be started, so open it yourself.");
    }
}
