//! Ollama's web API, as docs.ollama.com/capabilities/web-search describes it.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use reqwest::{StatusCode, Url};
use serde_json::Value;

use crate::server::{Failure, Network, Reply, service};
use crate::{http, text};

const TIMEOUT: Duration = Duration::from_secs(45);
const MAX_BODY_BYTES: usize = 10_000_000;

#[derive(Clone)]
pub enum Api {
    Offline,
    Live { client: reqwest::Client, url: Url, key: Option<String>, key_variable: &'static str },
}

impl Api {
    pub fn new(network: Network) -> Result<Self> {
        if network == Network::Offline {
            return Ok(Self::Offline);
        }
        // Naming another address does not make it a place for the key to ollama.com.
        let (url, key_variable) = match service::address("CALLGAUGE_WEB_URL")? {
            Some(url) => (url, "CALLGAUGE_WEB_KEY"),
            None => {
                service::variable("OLLAMA_API_KEY").context(
                    "the `web` tools need OLLAMA_API_KEY; create a key at \
                     https://ollama.com/settings/keys",
                )?;
                ("https://ollama.com".parse()?, "OLLAMA_API_KEY")
            }
        };
        let key = service::variable(key_variable);
        ensure!(
            key.iter().flat_map(|key| key.chars()).all(|c| c.is_ascii_graphic()),
            "{key_variable} holds a space or another character that no key has"
        );
        let client = http::client(&url).timeout(TIMEOUT).build()?;
        Ok(Self::Live { client, url, key, key_variable })
    }

    /// The answer, which is an object that has the field `expected`.
    pub async fn post(&self, endpoint: &str, body: Value, expected: &str) -> Reply {
        let unavailable =
            |why: &str| Failure::Unavailable(format!("the web API is unavailable: {why}"));
        let Self::Live { client, url, key, key_variable } = self else {
            return Err(unavailable(
                "the server is offline; drop --offline or OFFLINE_MODE, or in a scenario write \
                 `live: true` or give the tool `returns:`",
            ));
        };
        let mut url = url.clone();
        url.set_path(&format!("{}/api/{endpoint}", url.path().trim_end_matches('/')));
        let request = key.iter().fold(client.post(url), |request, key| request.bearer_auth(key));
        let (status, body) = (service::send(request.json(&body), MAX_BODY_BYTES).await)
            .map_err(|error| unavailable(&error.root_cause().to_string()))?;
        let answer: Value = serde_json::from_str(&body).unwrap_or_default();
        if status.is_success() && answer.get(expected).is_some() {
            return Ok(answer);
        }
        let said = answer["error"].as_str().unwrap_or(&body);
        let said = key.iter().fold(said.to_owned(), |said, key| said.replace(key, "[redacted]"));
        let why = format!("{status}, {:?}", text::line(&said, 200));
        Err(match status {
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => {
                unavailable(&format!("{why}; check {key_variable}"))
            }
            // Without the API's own `error`, it is the address of the API that is wrong.
            StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND | StatusCode::UNPROCESSABLE_ENTITY
                if answer["error"].is_string() =>
            {
                Failure::Refused(format!("the web API answered {why}"))
            }
            _ => unavailable(&why),
        })
    }
}
