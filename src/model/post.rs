//! What the HTTP backends share: bounded reading, waiting out an outage, and telling the model's
//! failures from the backend's. Start from [`Api`].

use std::time::{Duration, Instant};

use anyhow::Context;
use parking_lot::Mutex;
use reqwest::header::{AUTHORIZATION, HeaderMap, RETRY_AFTER};
use reqwest::{Response, StatusCode, Url};
use serde::Serialize;
use serde_json::Value;

use super::refusal::{Cause, Refusal};
use super::{ModelError, Reply, Request};
use crate::{http, json_text, text};

/// A large model on a slow disk takes this long, whatever `--timeout` allows a reply.
pub const LOAD_TIMEOUT: Duration = Duration::from_secs(600);
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(20);
/// With its `logprobs`, a token takes about 100 bytes.
const MAX_MIB: usize = 32;
/// Every failure that may pass is tried again this often, over 3 s.
const RETRIES: u32 = 4;
/// Rate limits are counted by the minute.
const WHILE_BUSY: Duration = Duration::from_secs(65);
const WHILE_LOST: Duration = Duration::from_secs(10);

pub fn headers(key: Option<&str>) -> anyhow::Result<HeaderMap> {
    let bearer = |key: &str| Ok((AUTHORIZATION, format!("Bearer {}", key.trim()).parse()?));
    let headers: anyhow::Result<_> = key.map(bearer).into_iter().collect();
    headers.context("the key holds a character that no key has")
}

/// One server.
pub struct Api {
    pub url: Url,
    http: reqwest::Client,
    /// Some servers repeat a wrong key in their error.
    key: Option<String>,
    /// Since when nothing has succeeded. An outage is waited out once, and not by every request.
    outage: Mutex<Option<Instant>>,
}

/// The body of a response, which may never end.
pub struct Body {
    response: Response,
    bytes_read: usize,
}

impl Body {
    pub async fn chunk(&mut self) -> Result<Option<impl AsRef<[u8]> + use<>>, Refusal> {
        let chunk = self.response.chunk().await?;
        self.bytes_read += chunk.as_ref().map_or(0, |chunk| chunk.len());
        if self.bytes_read > MAX_MIB << 20 {
            let text = format!("the backend's answer is longer than the limit of {MAX_MIB} MiB");
            return Err(Refusal::new(Cause::Request, text));
        }
        Ok(chunk)
    }

    pub async fn text(mut self) -> Result<String, Refusal> {
        let mut bytes = Vec::new();
        while let Some(chunk) = self.chunk().await? {
            bytes.extend_from_slice(chunk.as_ref());
        }
        Ok(json_text::mend(&bytes).into_owned())
    }
}

impl Api {
    pub fn new(url: Url, key: Option<&str>) -> anyhow::Result<Self> {
        let http = http::client(&url).default_headers(headers(key)?).build()?;
        Ok(Self { url, http, key: key.map(str::to_owned), outage: Mutex::default() })
    }

    /// A POST, or without a body a GET.
    async fn send<B: Serialize>(&self, path: &str, body: Option<&B>) -> Result<Body, Refusal> {
        let url =
            self.url.join(path).map_err(|why| Refusal::new(Cause::Request, why.to_string()))?;
        let request = match body {
            Some(body) => self.http.post(url).json(body),
            None => self.http.get(url),
        };
        Ok(Body { response: request.send().await?, bytes_read: 0 })
    }

    async fn accepted(&self, body: Body) -> Result<Body, Refusal> {
        let status = body.response.status();
        if status.is_success() {
            return Ok(body);
        }
        let wait = body.response.headers().get(RETRY_AFTER).cloned();
        let mut text = body.text().await?;
        if let Some(key) = self.key.as_deref().filter(|key| !key.is_empty()) {
            text = text.replace(key, "[redacted]");
        }
        Err(Refusal::read(status, wait.as_ref().and_then(|wait| wait.to_str().ok()), &text))
    }

    pub async fn post(&self, path: &str, body: &impl Serialize) -> Result<Body, Refusal> {
        self.accepted(self.send(path, Some(body)).await?).await
    }

    /// A small request that is tried once; null unless it succeeds.
    pub async fn glance(&self, path: &str, body: Option<&Value>) -> Value {
        let text = async { self.accepted(self.send(path, body).await?).await?.text().await };
        let text = tokio::time::timeout(LOOKUP_TIMEOUT, text).await.ok().and_then(Result::ok);
        text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    /// A small request before a run. It waits for a server that is busy or loading, but not for
    /// one that is not there.
    pub async fn look_up(
        &self,
        path: &str,
        body: Option<&Value>,
    ) -> Result<(StatusCode, Value), String> {
        let attempt = |_| async move {
            let mut body = match self.send(path, body).await {
                Ok(body) => body,
                Err(lost) => return Ok(Err(lost.text.replace("lost the backend: ", ""))),
            };
            let status = body.response.status();
            if matches!(status.as_u16(), 429 | 503) {
                body = self.accepted(body).await?;
            }
            Ok(Ok((status, serde_json::from_str(&body.text().await?).unwrap_or_default())))
        };
        self.retrying(LOOKUP_TIMEOUT, attempt).await.map_err(|refusal| refusal.text)?
    }

    /// Runs `attempt` again while the backend may recover, and tells it whether it is a retry.
    /// Each attempt has `timeout` to itself.
    pub async fn retrying<T, F: Future<Output = Result<T, Refusal>>>(
        &self,
        timeout: Duration,
        attempt: impl Fn(bool) -> F,
    ) -> Result<T, Refusal> {
        let mut retries = 0;
        loop {
            let result = tokio::time::timeout(timeout, attempt(retries > 0)).await;
            let silent = |_| {
                let text = format!("no answer within {}", humantime::format_duration(timeout));
                Err(Refusal::new(Cause::Timeout(timeout), text))
            };
            let mut refusal = match result.unwrap_or_else(silent) {
                Ok(done) => {
                    *self.outage.lock() = None;
                    return Ok(done);
                }
                Err(refusal) => refusal,
            };
            if matches!(refusal.cause, Cause::BrokenCall | Cause::Overflow | Cause::Request) {
                *self.outage.lock() = None;
                return Err(refusal);
            }
            let waited = {
                let mut outage = self.outage.lock();
                outage.get_or_insert_with(Instant::now).elapsed()
            };
            let Some(pause) = pause(refusal.cause, retries, waited, timeout) else {
                if let Cause::Busy(Some(wait)) = refusal.cause {
                    refusal.text += &format!(" (it asks for a wait of {} s)", wait.as_secs());
                }
                return Err(refusal);
            };
            tokio::time::sleep(pause).await;
            retries += 1;
        }
    }

    /// One reply. A call that breaks the backend's parser is a reply too, as it is the model's.
    pub async fn chat<'a, F: Future<Output = Result<Reply, Refusal>>>(
        &self,
        request: Request<'a>,
        context: Option<u32>,
        timeout: Duration,
        attempt: impl Fn(Request<'a>, bool) -> F,
    ) -> Result<Reply, ModelError> {
        let (started, attempt) = (&Mutex::new(Instant::now()), &attempt);
        let timed = move |is_retry| {
            *started.lock() = Instant::now();
            attempt(request, is_retry)
        };
        let mut result = self.retrying(timeout, timed).await;
        // No list of a parser's complaints is whole. If the backend takes the same request when
        // the model may write one token only, and then fails on it again, it fails on the reply.
        if let Err(Refusal { cause: Cause::Unknown, .. }) = &result
            && request.max_tokens > 1
            && !request.tools.is_empty()
            && let short = attempt(Request { max_tokens: 1, stream: None, ..request }, true)
            && let Ok(Ok(_)) = tokio::time::timeout(timeout, short).await
            && let Ok(again) = tokio::time::timeout(timeout, timed(true)).await
        {
            result = again.map_err(|mut refusal| {
                if refusal.cause == Cause::Unknown {
                    refusal.cause = Cause::BrokenCall;
                }
                refusal
            });
        }
        let mut reply = match result {
            Err(Refusal { cause: Cause::BrokenCall, text, .. }) => {
                let latency = started.lock().elapsed();
                Reply { unparsed: Some(text), latency, ..Reply::default() }
            }
            result => result?,
        };
        if reply.ran_out_of(context, request.max_tokens) {
            return Err(ModelError::Overflow);
        }
        split_thinking(&mut reply);
        Ok(reply)
    }
}

/// How long to wait before the next attempt, if there is to be one, `waited` into an outage.
fn pause(cause: Cause, retries: u32, waited: Duration, timeout: Duration) -> Option<Duration> {
    let (patience, asked) = match cause {
        Cause::Loading => (LOAD_TIMEOUT, None),
        Cause::Busy(asked) => (WHILE_BUSY.min(timeout), asked),
        Cause::Lost => (WHILE_LOST.min(timeout), None),
        Cause::Unknown => (Duration::ZERO, None),
        _ => return None,
    };
    let pause =
        (Duration::from_millis(200) * 2u32.pow(retries.min(4))).max(asked.unwrap_or_default());
    (pause <= LOAD_TIMEOUT && (retries < RETRIES || waited < patience)).then_some(pause)
}

/// Moves thinking out of the words, for models that cannot switch it off.
fn split_thinking(reply: &mut Reply) {
    let (thought, words) = match reply.content.rsplit_once("</think>") {
        Some(parts) => parts,
        None if reply.content.trim_start().starts_with("<think>") => (reply.content.as_str(), ""),
        None => ("", reply.content.as_str()),
    };
    let thinking = format!("{}\n{}", reply.thinking, thought.replace("<think>", ""));
    // Words beside a call go into the next request, and so into its reuse key.
    let words =
        if reply.calls.is_empty() { text::trim_keeping_indent(words) } else { words.trim() };
    (reply.thinking, reply.content) = (thinking.trim().to_owned(), words.to_owned());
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

    #[test]
    fn each_kind_of_outage_is_waited_for_as_long_as_it_may_last() {
        let seconds = Duration::from_secs;
        let gives_up_after = |cause, since| {
            let (mut retries, mut waited) = (0, Duration::ZERO);
            while let Some(more) = pause(cause, retries, seconds(since) + waited, LOAD_TIMEOUT) {
                (retries, waited) = (retries + 1, waited + more);
            }
            waited.as_secs()
        };
        for (cause, since, waited) in [
            (Cause::Busy(None), 0, 67),
            (Cause::Busy(None), 67, 3),
            (Cause::Busy(Some(seconds(20))), 0, 80),
            (Cause::Busy(Some(seconds(7200))), 0, 0),
            (Cause::Loading, 0, 601),
            (Cause::Lost, 0, 12),
            (Cause::Unknown, 0, 3),
            (Cause::Timeout(seconds(1)), 0, 0),
        ] {
            assert_eq!(gives_up_after(cause, since), waited, "{cause:?}");
        }
    }
}
