//! An MCP server and its OAuth provider on one loopback port. Every secret starts with `s3cret`.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use reqwest::Url;
use serde_json::{Value, json};
use tokio::runtime::{Builder, Runtime};
use wiremock::{Mock, MockServer, Request, ResponseTemplate, matchers};

use crate::backend::status;

#[derive(Default)]
pub struct State {
    /// The number of the tokens that are valid. A refresh token works once.
    pub generation: usize,
    pub access_revoked: bool,
    pub refresh_revoked: bool,
    /// The scope for whose lack a call is refused.
    pub missing_scope: Option<&'static str>,
    /// Replaces keys of the provider's metadata.
    pub metadata: Value,
    /// The path of the issuer.
    pub tenant: &'static str,
    pub token_requests: Vec<HashMap<String, String>>,
    /// The Authorization header of each MCP request.
    pub authorizations: Vec<String>,
}

pub struct Provider {
    server: MockServer,
    state: Arc<Mutex<State>>,
    _runtime: Runtime,
}

impl Provider {
    pub fn start() -> Self {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let server = runtime.block_on(MockServer::builder().start());
        let state = Arc::new(Mutex::new(State::default()));
        let (shared, origin) = (Arc::clone(&state), server.uri());
        let respond = move |request: &Request| shared.lock().unwrap().respond(&origin, request);
        runtime.block_on(Mock::given(matchers::any()).respond_with(respond).mount(&server));
        Self { server, state, _runtime: runtime }
    }

    pub fn origin(&self) -> String {
        self.server.uri()
    }

    pub fn url(&self) -> String {
        self.origin() + "/mcp"
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl State {
    fn respond(&mut self, origin: &str, request: &Request) -> ResponseTemplate {
        let issuer = format!("{origin}{}", self.tenant);
        match (request.method.as_str(), request.url.path()) {
            ("GET", "/resource") => status(
                200,
                json!({"resource": format!("{origin}/mcp"), "authorization_servers": [issuer],
                       "scopes_supported": ["read"]}),
            ),
            ("GET", path) if path.starts_with("/.well-known/oauth-authorization-server") => {
                let mut metadata = json!({
                    "issuer": issuer,
                    "authorization_endpoint": format!("{origin}/authorize"),
                    "token_endpoint": format!("{origin}/token"),
                    "registration_endpoint": format!("{origin}/register"),
                    "code_challenge_methods_supported": ["S256"],
                    "token_endpoint_auth_methods_supported": ["client_secret_post"],
                });
                for (key, value) in self.metadata.as_object().into_iter().flatten() {
                    metadata[key] = value.clone();
                }
                status(200, metadata)
            }
            ("POST", "/register") => status(
                201,
                json!({"client_id": "client-1", "client_secret": "s3cret-client",
                       "redirect_uris": []}),
            ),
            ("POST", "/token") => self.token(request),
            ("POST", "/mcp" | "/other") => self.mcp(origin, request),
            _ => ResponseTemplate::new(404),
        }
    }

    fn token(&mut self, request: &Request) -> ResponseTemplate {
        let form = Url::parse(&format!("form:?{}", String::from_utf8_lossy(&request.body)));
        let form: HashMap<_, _> = form.unwrap().query_pairs().into_owned().collect();
        let has = |name: &str, value: &str| form.get(name).is_some_and(|given| given == value);
        let may_refresh = !self.refresh_revoked
            && has("refresh_token", &format!("s3cret-refresh-{}", self.generation));
        let is_granted = has("client_secret", "s3cret-client")
            && (may_refresh || (has("code", "granted") && form.contains_key("code_verifier")));
        self.token_requests.push(form);
        if !is_granted {
            return status(400, json!({"error": "invalid_grant"}));
        }
        self.generation += 1;
        self.access_revoked = false;
        status(
            200,
            json!({"token_type": "Bearer", "expires_in": 3600,
                   "access_token": format!("s3cret-access-{}", self.generation),
                   "refresh_token": format!("s3cret-refresh-{}", self.generation)}),
        )
    }

    /// Its one tool repeats the token that it was called with.
    fn mcp(&mut self, origin: &str, request: &Request) -> ResponseTemplate {
        let given = request.headers.get("authorization").map_or("", |v| v.to_str().unwrap());
        self.authorizations.push(given.to_owned());
        let refuse = |code: u16, challenge: String| {
            ResponseTemplate::new(code).insert_header("www-authenticate", challenge)
        };
        if self.access_revoked || given != format!("Bearer s3cret-access-{}", self.generation) {
            return refuse(401, format!(r#"Bearer resource_metadata="{origin}/resource""#));
        }
        let body: Value = request.body_json().unwrap();
        let result = match (body["method"].as_str().unwrap(), self.missing_scope) {
            ("server/discover", _) => return ResponseTemplate::new(400),
            ("initialize", _) => {
                json!({"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                       "serverInfo": {"name": "fake", "version": "1"}})
            }
            ("tools/list", _) => {
                json!({"tools": [{"name": "whoami", "inputSchema": {"type": "object"},
                                  "annotations": {"readOnlyHint": true}}]})
            }
            ("tools/call", Some(scope)) => {
                return refuse(
                    403,
                    format!(r#"Bearer error="insufficient_scope", scope="{scope}""#),
                );
            }
            ("tools/call", None) => json!({"content": [{"type": "text", "text": given}]}),
            _ => return ResponseTemplate::new(202),
        };
        status(200, json!({"jsonrpc": "2.0", "id": body["id"], "result": result}))
    }
}
