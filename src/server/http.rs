//! Serves over streamable HTTP, to several clients at once. Start from [`serve`].

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{AUTHORIZATION, HOST, WWW_AUTHENTICATE};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use tokio::net::TcpListener;

/// Tools that can be served to several clients.
pub trait Served: rmcp::ServerHandler {
    /// A tool that not every program on this machine should be able to call.
    fn needing_a_token(&self) -> Option<String>;
}

pub const PATH: &str = "/mcp";

const LARGEST_BODY: usize = 4 * 1024 * 1024;
/// An editor may sit idle overnight, and few clients renew a session that has ended.
const IDLE_SESSION: Duration = Duration::from_secs(24 * 60 * 60);
/// How long a shutdown waits for a client that is still sending or reading.
const LINGER: Duration = Duration::from_secs(2);

/// Who may use the server.
#[derive(Clone, Default)]
pub struct Access {
    /// The bearer token that every request must carry.
    pub token: Option<String>,
    /// The names that clients may call the server by, besides `localhost` and IP addresses.
    pub hosts: Vec<String>,
}

impl Access {
    /// Without a token, refuses to be open to other machines, or with tools that need one.
    pub fn check(&self, address: SocketAddr, tools: &impl Served) -> Result<()> {
        if let Some(token) = &self.token {
            ensure!(
                !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic()),
                "a bearer token must be ASCII letters, digits and punctuation, without spaces"
            );
            return Ok(());
        }
        ensure!(
            address.ip().to_canonical().is_loopback(),
            "{address} can be reached from other machines, so it needs a bearer token"
        );
        match tools.needing_a_token() {
            Some(tool) => {
                bail!("`{tool}` writes, reads your files or uses a key, so it needs a bearer token")
            }
            None => Ok(()),
        }
    }

    /// A web page reaches a local server by pointing a name of its own at it. It cannot do that
    /// with an IP address.
    fn knows_host(&self, headers: &HeaderMap) -> bool {
        let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        host.as_ref().map(Authority::host).is_some_and(|host| {
            let mut names = self.hosts.iter().map(String::as_str).chain(["localhost"]);
            host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
                || names.any(|name| name.eq_ignore_ascii_case(host))
        })
    }

    fn admits(&self, headers: &HeaderMap) -> bool {
        let Some(token) = &self.token else { return true };
        let given = headers.get(AUTHORIZATION).and_then(|v| v.to_str().ok()?.split_once(' '));
        given.is_some_and(|(scheme, given)| {
            // Digests have one length, so the time taken does not tell the token's.
            let same = Sha256::digest(given.trim())[..].ct_eq(&Sha256::digest(token)[..]);
            scheme.eq_ignore_ascii_case("bearer") && bool::from(same)
        })
    }
}

async fn guard(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    if !access.knows_host(request.headers()) {
        return (StatusCode::FORBIDDEN, "Forbidden: Host header is not allowed").into_response();
    }
    if !access.admits(request.headers()) {
        let challenge = [(WWW_AUTHENTICATE, r#"Bearer realm="callgauge""#)];
        let why = "Unauthorized: the bearer token is missing or wrong";
        return (StatusCode::UNAUTHORIZED, challenge, why).into_response();
    }
    next.run(request).await
}

/// Answers at [`PATH`] until `shutdown` is ready. Fails at once where [`Access::check`] does.
pub async fn serve(
    tools: Arc<impl Served>,
    listener: TcpListener,
    access: Access,
    shutdown: impl Future<Output = ()>,
) -> Result<()> {
    let address = listener.local_addr()?;
    access.check(address, &*tools)?;
    let port = address.port();
    let config = StreamableHttpServerConfig::default()
        // `guard` checks it, since rmcp's list cannot say "any IP address".
        .disable_allowed_hosts()
        .with_allowed_origins(
            ["localhost", "127.0.0.1", "[::1]"].map(|host| format!("http://{host}:{port}")),
        )
        .with_max_request_body_bytes(LARGEST_BODY);
    let stop = config.cancellation_token.clone();
    // Sessions are tasks of their own, which must also end if this future is dropped.
    let stop_on_drop = stop.clone().drop_guard();
    let mut sessions = LocalSessionManager::default();
    sessions.session_config.keep_alive = Some(IDLE_SESSION);
    let mcp =
        StreamableHttpService::new(move || Ok(Arc::clone(&tools)), Arc::new(sessions), config);
    let router = Router::new()
        .route_service(PATH, mcp)
        .fallback(async || (StatusCode::NOT_FOUND, format!("Not Found: MCP is at {PATH}")))
        .layer(middleware::from_fn_with_state(Arc::new(access), guard));
    // A reply is several small writes, and each would otherwise wait for the last one's ACK.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let server = axum::serve(listener, router).with_graceful_shutdown(stop.cancelled_owned());
    let overdue = async {
        shutdown.await;
        drop(stop_on_drop);
        tokio::time::sleep(LINGER).await;
    };
    tokio::select! {
        ended = server.into_future() => Ok(ended?),
        () = overdue => Ok(()),
    }
}
