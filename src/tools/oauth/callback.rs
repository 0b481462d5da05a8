//! The page on loopback to which a browser brings the outcome of a login.

use std::net::Ipv4Addr;

use anyhow::{Context, Result, anyhow, bail};
use axum::Router;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::routing::get;
use serde::Deserialize;
use tokio::net::TcpListener;
use tokio::sync::mpsc;

const PATH: &str = "/callback";

pub struct Callback {
    listener: TcpListener,
    pub url: String,
}

pub struct Grant {
    pub code: String,
    pub issuer: Option<String>,
}

#[derive(Deserialize)]
struct Answer {
    state: String,
    code: Option<String>,
    iss: Option<String>,
    error: Option<String>,
    error_description: Option<String>,
}

impl Callback {
    /// Port 0 picks a free one.
    pub async fn listen(port: u16) -> Result<Self> {
        let listener = (TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await)
            .with_context(|| format!("cannot listen on port {port}"))?;
        Ok(Self { url: format!("http://{}{PATH}", listener.local_addr()?), listener })
    }

    /// Waits for the answer that carries `state`. Any other, as from an old tab, changes nothing.
    pub async fn wait(self, state: String) -> Result<Grant> {
        let (sender, mut answers) = mpsc::unbounded_channel();
        let page = async move |Query(answer): Query<Answer>| {
            if answer.state == state && sender.send(answer).is_ok() {
                (StatusCode::OK, "You can close this page. The terminal shows how the login went.")
            } else {
                (StatusCode::BAD_REQUEST, "This is not the login that callgauge is waiting for.")
            }
        };
        let server = axum::serve(self.listener, Router::new().route(PATH, get(page)));
        let answer = tokio::select! {
            Some(answer) = answers.recv() => answer,
            _ = server.into_future() => bail!("stopped listening at {}", self.url),
        };
        match answer {
            Answer { code: Some(code), error: None, iss, .. } => Ok(Grant { code, issuer: iss }),
            Answer { error, error_description, .. } => {
                let why = error_description.or(error);
                Err(anyhow!("it was refused: {}", why.as_deref().unwrap_or("no reason was given")))
            }
        }
    }
}
