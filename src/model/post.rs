//! What the HTTP backends share: retries, error texts, and thinking that leaks into the words.

use std::time::Duration;

use anyhow::Context;
use backon::{ExponentialBuilder, Retryable};
use reqwest::header::{AUTHORIZATION, HeaderMap};
use reqwest::{StatusCode, Url};
use serde_json::Value;

use super::{ModelError, Reply};
use crate::http::cause;
use crate::text;

/// For the small requests before a run.
pub const LOOKUP_TIMEOUT: Duration = Duration::from_secs(20);

pub fn headers(key: Option<&str>) -> anyhow::Result<HeaderMap> {
    let bearer = |key: &str| Ok((AUTHORIZATION, format!("Bearer {}", key.trim()).parse()?));
    let headers: anyhow::Result<_> = key.map(bearer).into_iter().collect();
    headers.context("the key holds a character that no key has")
}

/// A small request before a run. The error is why the server cannot be reached.
pub async fn look_up(
    http: &reqwest::Client,
    url: Url,
    body: Option<&Value>,
) -> Result<(StatusCode, Value), String> {
    let request = body.map_or_else(|| http.get(url.clone()), |b| http.post(url.clone()).json(b));
    let response = request.timeout(LOOKUP_TIMEOUT).send().await;
    let response = response.map_err(|error| cause(&error.without_url()))?;
    Ok((response.status(), response.json().await.unwrap_or_default()))
}

/// Runs `attempt` again while the backend is unavailable. Each attempt has `timeout` to itself.
pub async fn retrying<T, F>(
    timeout: Duration,
    mut attempt: impl FnMut() -> F,
) -> Result<T, ModelError>
where
    F: Future<Output = Result<T, ModelError>>,
{
    let pauses =
        ExponentialBuilder::new().with_min_delay(Duration::from_millis(200)).with_max_times(3);
    let timed = || {
        let limited = tokio::time::timeout(timeout, attempt());
        async move { limited.await.unwrap_or(Err(ModelError::Timeout(timeout))) }
    };
    timed.retry(pauses).when(|error| matches!(error, ModelError::Unavailable(_))).await
}

pub fn lost(error: reqwest::Error) -> ModelError {
    ModelError::Unavailable(format!("lost the backend: {}", cause(&error.without_url())))
}

pub fn unreadable(body: &[u8]) -> ModelError {
    ModelError::Unavailable(format!("the backend's answer is not a chat reply: {}", message(body)))
}

/// The message in an error body, whichever of the usual shapes it has.
pub fn message(body: &[u8]) -> String {
    let json: Value = serde_json::from_slice(body).unwrap_or_default();
    let places = [&json["error"]["message"], &json["error"], &json["message"]];
    match places.into_iter().find_map(Value::as_str) {
        Some(message) => message.to_owned(),
        None => text::line(&String::from_utf8_lossy(body), 300),
    }
}

pub fn failure(status: StatusCode, message: &str) -> ModelError {
    let text = format!("the backend answered {}: {message}", status.as_u16());
    if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS {
        ModelError::Unavailable(text)
    } else {
        ModelError::Refused(text)
    }
}

/// Moves thinking out of the words, for models that cannot switch it off.
pub fn split_thinking(reply: &mut Reply) {
    let (thought, words) = match reply.content.rsplit_once("</think>") {
        Some(parts) => parts,
        None if reply.content.trim_start().starts_with("<think>") => (reply.content.as_str(), ""),
        None => ("", reply.content.as_str()),
    };
    let thinking = format!("{}\n{}", reply.thinking, thought.replace("<think>", ""));
    (reply.thinking, reply.content) = (thinking.trim().to_owned(), words.trim().to_owned());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_follows_thinking_is_left_to_grade() {
        for (content, thinking, words) in [
            ("<think>hm</think>\nHi", "hm", "Hi"),
            ("hm</think>Hi", "hm", "Hi"),
            ("<think>\n\n</think>Hi", "", "Hi"),
            ("<think>on and on", "on and on", ""),
            ("Hi", "", "Hi"),
        ] {
            let mut reply = Reply { content: content.into(), ..Reply::default() };
            split_thinking(&mut reply);
            assert_eq!((&*reply.thinking, &*reply.content), (thinking, words));
        }
    }
}
