//! `callgauge serve --http`: where the server listens, and who may use it.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Context, anyhow};
use axum::http::uri::Authority;
use tokio::net::TcpListener;

use super::interrupt::Interrupt;
use super::{Exit, Outcome, Stop, output};
use crate::server::http::{self, Access, Served};

/// Never a flag, since every user of a machine can read a command line.
const TOKEN_VARIABLE: &str = "CALLGAUGE_HTTP_TOKEN";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Serve streamable HTTP at /mcp, on PORT of loopback or on IP:PORT. The bearer token that
    /// clients must send is read from CALLGAUGE_HTTP_TOKEN, or made and printed where one is needed
    #[arg(long, value_name = "ADDR", value_parser = address)]
    pub http: Option<SocketAddr>,

    /// A host name that clients may use, besides localhost and IP addresses (repeatable)
    #[arg(long, value_name = "NAME", requires = "http", value_parser = host_name)]
    allow_host: Vec<String>,
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let local = text.parse().map(|port: u16| (Ipv4Addr::LOCALHOST, port).into());
    local.or_else(|_| text.parse()).map_err(
        |_| "expected a port up to 65535, or an IP address and a port, as in 127.0.0.1:8080",
    )
}

fn host_name(text: &str) -> Result<String, &'static str> {
    let is_bare = text.parse().is_ok_and(|name: Authority| name.host() == text);
    (is_bare && !text.contains('*'))
        .then(|| text.to_owned())
        .ok_or("expected a name such as tools.example.com, without scheme, port or wildcard")
}

fn new_token() -> anyhow::Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|why| anyhow!("cannot make a token: {why}"))?;
    Ok(bytes.map(|byte| format!("{byte:02x}")).concat())
}

impl Args {
    pub async fn serve(&self, address: SocketAddr, tools: std::sync::Arc<impl Served>) -> Outcome {
        let token = std::env::var_os(TOKEN_VARIABLE)
            .map(|token| token.to_string_lossy().trim().to_owned())
            .filter(|token| !token.is_empty());
        let is_needed = tools.needing_a_token().is_some() && address.ip().is_loopback();
        let made = (token.is_none() && is_needed).then(new_token).transpose()?;
        let access = Access { token: token.or(made.clone()), hosts: self.allow_host.clone() };
        access.check(address, &*tools).map_err(|why| {
            anyhow!("{why}; set {TOKEN_VARIABLE}, for example to `$(openssl rand -hex 32)`")
        })?;
        let mut interrupt = Interrupt::catch().map_err(Stop::not_measured)?;
        let listener = (TcpListener::bind(address).await)
            .with_context(|| format!("cannot listen on {address}"))?;
        let clients = if access.token.is_some() { ", to clients with the token" } else { "" };
        let url = format!("http://{}{}", listener.local_addr()?, http::PATH);
        output::note(format_args!("Serving MCP at {url}{clients}. Ctrl-C stops."));
        if let Some(token) = made {
            output::note(format_args!(
                "Authorization: Bearer {token}\nIt is new at each start; {TOKEN_VARIABLE} sets one \
                 that stays."
            ));
        }
        let stopped = async {
            interrupt.or(std::future::pending::<()>()).await;
        };
        http::serve(tools, listener, access, stopped).await.map_err(Stop::not_measured)?;
        Ok(Exit::Done)
    }
}
