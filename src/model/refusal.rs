//! Why a backend gave no reply, from its status and its words. Start from [`Refusal::read`].

use std::time::{Duration, SystemTime};

use reqwest::StatusCode;
use serde_json::Value;

use super::ModelError;
use crate::{http, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The model's own call broke the backend's parser.
    BrokenCall,
    Overflow,
    Loading,
    /// With the wait that `Retry-After` asks for.
    Busy(Option<Duration>),
    /// The connection failed, or the backend's process did.
    Lost,
    /// A failure inside the backend, in words that say no more.
    Unknown,
    /// The request is at fault, and asking again would change nothing.
    Request,
    Timeout(Duration),
}

#[derive(Debug)]
pub struct Refusal {
    pub cause: Cause,
    pub text: String,
    /// All that the backend wrote, where it refused the request.
    body: String,
}

/// What Ollama's parsers, llama-server's and Groq's say of a call that they cannot read.
const BROKEN_CALL: &[&str] = &[
    "xml syntax error",
    "error parsing tool call",
    "failed to parse input",
    "failed to parse tool call",
    "failed to parse json",
    "does not match the expected",
    "empty function name",
    "incomplete glm tool call",
    "invalid tool call arguments",
];
/// Go's JSON errors. After other words they are about the backend's own connection.
const BROKEN_JSON: &[&str] = &["invalid character", "unexpected end of json input"];
const OVERFLOW: &[&str] = &["context size", "context length", "context window"];
const CRASH: &[&str] = &["runner", "memory", "cuda", "connection", "eof", "terminated"];

impl Refusal {
    pub fn new(cause: Cause, text: impl Into<String>) -> Self {
        Self { cause, text: text.into(), body: String::new() }
    }

    /// The status decides first: a 429 may quote anything.
    pub fn read(status: StatusCode, retry_after: Option<&str>, body: &str) -> Self {
        let message = message(body);
        let lower = message.trim().to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| lower.contains(word));
        let is_broken_call = has(BROKEN_CALL)
            || lower == "eof"
            || BROKEN_JSON.iter().any(|words| lower.starts_with(words))
            || (lower.contains("tool '") && lower.contains("' not found"));
        let answered = format!("the backend answered {}: {message}", status.as_u16());
        let no_schema = || format!("the backend cannot use a tool's schema: {message}");
        let (cause, text) = match status.as_u16() {
            503 if retry_after.is_none() && has(&["loading model"]) => (Cause::Loading, answered),
            408 | 429 | 502..=504 | 529 => (Cause::Busy(retry_after.and_then(wait)), answered),
            400 if body.contains("tool_use_failed") => (Cause::BrokenCall, message),
            500 if is_broken_call => (Cause::BrokenCall, message),
            400 | 413 | 422 | 500 if has(OVERFLOW) => (Cause::Overflow, answered),
            400 | 422 if has(&["schema", "grammar", "pattern"]) => (Cause::Request, no_schema()),
            500 if has(&["json schema", "grammar"]) => (Cause::Request, no_schema()),
            500 if has(&["logprobs"]) => (Cause::Request, answered),
            500 if !has(CRASH) => (Cause::Unknown, answered),
            500.. => (Cause::Lost, answered),
            _ => (Cause::Request, answered),
        };
        let is_about_a_field =
            cause == Cause::Request && matches!(status.as_u16(), 400 | 422 | 500);
        Self { cause, text, body: if is_about_a_field { body.to_owned() } else { String::new() } }
    }

    /// An error that came under a 200, in a stream or from a gateway.
    pub fn within(error: &Value) -> Self {
        let body = crate::text::of_value(error);
        let json: Value = serde_json::from_str(&body).unwrap_or_default();
        let code = json["code"].as_u64().or(json["error"]["code"].as_u64());
        let status = code.and_then(|code| StatusCode::from_u16(code.try_into().ok()?).ok());
        Self::read(status.unwrap_or(StatusCode::INTERNAL_SERVER_ERROR), None, &body)
    }

    pub fn unreadable(body: &str) -> Self {
        let text = format!("the backend's answer is not a chat reply: {}", message(body));
        Self::new(Cause::Unknown, text)
    }

    pub fn is_about_the_request(&self) -> bool {
        !self.body.is_empty()
    }

    /// Whether the backend refused the request with `field` among its words.
    pub fn names(&self, field: &str) -> bool {
        self.body.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == field)
    }
}

impl From<reqwest::Error> for Refusal {
    fn from(error: reqwest::Error) -> Self {
        Self::new(Cause::Lost, format!("lost the backend: {}", http::cause(&error.without_url())))
    }
}

impl From<Refusal> for ModelError {
    fn from(Refusal { cause, text, .. }: Refusal) -> Self {
        match cause {
            Cause::Overflow => Self::Overflow,
            Cause::Timeout(limit) => Self::Timeout(limit),
            Cause::Request | Cause::BrokenCall => Self::Refused(text),
            Cause::Loading | Cause::Busy(_) | Cause::Lost | Cause::Unknown => {
                Self::Unavailable(text)
            }
        }
    }
}

/// `Retry-After` is seconds, or a date.
fn wait(header: &str) -> Option<Duration> {
    match header.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => httpdate::parse_http_date(header).ok()?.duration_since(SystemTime::now()).ok(),
    }
}

/// The message in an error body, whichever of the usual shapes it has. Ollama passes
/// llama-server's whole body on as its own message.
pub fn message(body: &str) -> String {
    let json: Value = serde_json::from_str(body).unwrap_or_default();
    let json = json.get(0).unwrap_or(&json);
    let places = [&json["error"]["message"], &json["error"], &json["message"], &json["detail"]];
    match places.into_iter().find_map(Value::as_str) {
        Some(inner) if inner.starts_with('{') => message(inner),
        Some(message) => message.to_owned(),
        None => text::line(&body[..body.floor_char_boundary(4096)], 2000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_status_decides_before_the_words() {
        for (status, words, cause) in [
            (429, "too many tokens for this schema and context length", Cause::Busy(None)),
            (503, "failed to parse JSON from upstream", Cause::Busy(None)),
            (503, "Loading model", Cause::Loading),
            (401, "no key for this context window", Cause::Request),
            (400, "invalid character 'x' in the request", Cause::Request),
            (500, "invalid character '}' after object key", Cause::BrokenCall),
            (500, "Failed to parse input at pos 3: the context size", Cause::BrokenCall),
            (500, "EOF", Cause::BrokenCall),
            (500, "Post \"http://127.0.0.1:1/completion\": EOF", Cause::Lost),
            (500, "the database's schema is old", Cause::Unknown),
        ] {
            let body = serde_json::json!({"error": words}).to_string();
            let refusal = Refusal::read(status.try_into().unwrap(), None, &body);
            assert_eq!(refusal.cause, cause, "{words}");
            assert!(refusal.text.ends_with(words) && !refusal.text.contains("tool's schema"));
        }
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        assert_eq!(wait("20"), Some(Duration::from_secs(20)));
        assert!(wait("Fri, 01 Jan 2100 00:00:00 GMT").is_some());
        assert_eq!([wait("Mon, 01 Jan 2001 00:00:00 GMT"), wait("-1"), wait("soon")], [None; 3]);
    }
}
