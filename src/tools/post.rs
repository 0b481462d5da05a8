//! Posts one request to a server over HTTP. rmcp's own client parses the answer before it could be
//! mended, and hides where a redirect leads and why a stream ended.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, LazyLock};

use futures::stream::BoxStream;
use futures::{Stream, StreamExt, TryStreamExt};
use regex::Regex;
use reqwest::header::{ACCEPT, CONTENT_TYPE, HeaderName, HeaderValue, LOCATION, WWW_AUTHENTICATE};
use reqwest::{Response, StatusCode};
use rmcp::model::{ClientJsonRpcMessage, ClientRequest, ErrorCode, JsonRpcMessage};
use rmcp::transport::common::http_header::{
    EVENT_STREAM_MIME_TYPE, HEADER_SESSION_ID, JSON_MIME_TYPE,
};
use rmcp::transport::streamable_http_client::{
    AuthRequiredError, InsufficientScopeError, SseError, StreamableHttpClient, StreamableHttpError,
    StreamableHttpPostResponse as Answer,
};
use serde_json::{Value, json};
use sse_stream::{Sse, SseStream};
use tokio_util::bytes::Bytes;
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, FramedRead};
use tokio_util::io::StreamReader;

use super::message;
use crate::text;

pub type HttpError = StreamableHttpError<reqwest::Error>;
type Headers = HashMap<HeaderName, HeaderValue>;
type Events = BoxStream<'static, Result<Sse, SseError>>;

#[derive(Clone)]
pub struct Client(pub reqwest::Client);

impl StreamableHttpClient for Client {
    type Error = reqwest::Error;

    async fn post_message(
        &self,
        uri: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        token: Option<String>,
        headers: Headers,
    ) -> Result<Answer, HttpError> {
        let JsonRpcMessage::Request(request) = &message else {
            return self.0.post_message(uri, message, session, token, headers).await;
        };
        let mut post = (self.0.post(&*uri).json(&message))
            .header(ACCEPT, format!("{EVENT_STREAM_MIME_TYPE}, {JSON_MIME_TYPE}"))
            .headers(headers.into_iter().collect());
        if let Some(token) = token {
            post = post.bearer_auth(token);
        }
        if let Some(session) = &session {
            post = post.header(HEADER_SESSION_ID, &**session);
        }
        let response = post.send().await?;
        if response.status() == StatusCode::NOT_FOUND && session.is_some() {
            return Err(HttpError::SessionExpired);
        }
        let is_probe = matches!(request.request, ClientRequest::DiscoverRequest(_));
        answer(response, json!(request.id), is_probe).await
    }

    async fn delete_session(
        &self,
        uri: Arc<str>,
        session: Arc<str>,
        token: Option<String>,
        headers: Headers,
    ) -> Result<(), HttpError> {
        self.0.delete_session(uri, session, token, headers).await
    }

    async fn get_stream(
        &self,
        uri: Arc<str>,
        session: Option<Arc<str>>,
        last_event: Option<String>,
        token: Option<String>,
        headers: Headers,
    ) -> Result<Events, HttpError> {
        let events = self.0.get_stream(uri, session, last_event, token, headers).await?;
        Ok(events.map_ok(|event| mend(event, &Value::Null)).boxed())
    }
}

async fn answer(response: Response, id: Value, is_probe: bool) -> Result<Answer, HttpError> {
    let status = response.status();
    let unexpected = |what: String| Err(HttpError::UnexpectedServerResponse(what.into()));
    let header = |name: &str| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
    let session = header(HEADER_SESSION_ID);
    let kind = header(CONTENT_TYPE.as_str()).unwrap_or_default().to_lowercase();
    let place = header(LOCATION.as_str()).and_then(|place| response.url().join(&place).ok());
    match (status, header(WWW_AUTHENTICATE.as_str()), place) {
        (StatusCode::UNAUTHORIZED, Some(challenge), _) => {
            return Err(HttpError::AuthRequired(AuthRequiredError::new(challenge)));
        }
        (StatusCode::FORBIDDEN, Some(challenge), _) => {
            let scope = scope_in(&challenge);
            return Err(HttpError::InsufficientScope(InsufficientScopeError::new(
                challenge, scope,
            )));
        }
        (StatusCode::ACCEPTED | StatusCode::NO_CONTENT, ..) => return Ok(Answer::Accepted),
        // Without its query, which may hold a token.
        (_, _, Some(place)) if status.is_redirection() => {
            let place = place.origin().ascii_serialization() + place.path();
            return unexpected(format!(
                "HTTP {status} to {place}; redirects are not followed, so put that in `url`"
            ));
        }
        _ if status.is_success() && kind.starts_with(EVENT_STREAM_MIME_TYPE) => {
            return Ok(Answer::Sse(events(response, id), session));
        }
        _ => {}
    }

    let append = async |mut body: Vec<u8>, chunk: Bytes| {
        body.extend_from_slice(&chunk);
        Ok(body)
    };
    let body = match bounded(response).try_fold(Vec::new(), append).await {
        Ok(body) => body,
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            let error = message::unreadable(&id, message::too_large());
            return Ok(Answer::Json(serde_json::from_value(error)?, session));
        }
        Err(error) => return unexpected(crate::http::cause(&error)),
    };
    let body = text::decode_lossy(&body);
    // These are about the client, whatever the body says of the request.
    let is_turned_away = matches!(status.as_u16(), 401 | 403 | 429);
    let failure = || format!("HTTP {status}: {body}");
    let mut message = match message::read(&body).filter(|_| !is_turned_away) {
        Some(message) if status.is_success() || message.get("error").is_some() => message,
        // An error sends rmcp on to the older handshake.
        _ if is_probe && status.is_client_error() && !is_turned_away => {
            let error = json!({"code": ErrorCode::INVALID_REQUEST, "message": failure()});
            json!({"jsonrpc": "2.0", "error": error})
        }
        _ if status.is_success() => {
            return unexpected(format!("its answer is no JSON-RPC: {body}"));
        }
        _ => return unexpected(failure()),
    };
    // Servers refuse a session with an error that has no id, or a made-up one.
    message["id"] = id;
    Ok(Answer::Json(serde_json::from_value(message)?, session.filter(|_| status.is_success())))
}

fn scope_in(challenge: &str) -> Option<String> {
    static SCOPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i)[\s,]scope\s*=\s*(?:"([^"]*)"|([^\s,;]+))"#).expect("a fixed pattern")
    });
    SCOPE.captures(challenge).map(|found| found.extract::<1>().1[0].to_owned())
}

fn bounded(response: Response) -> impl Stream<Item = io::Result<Bytes>> {
    let mut length = 0;
    response.bytes_stream().map(move |chunk| {
        let chunk = chunk.map_err(|error| io::Error::other(error.without_url()))?;
        length += chunk.len();
        if length > message::MAX_BYTES {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            Ok(chunk)
        }
    })
}

fn events(response: Response, id: Value) -> Events {
    let codec = AnyDelimiterCodec::new(b"\n".to_vec(), Vec::new());
    let too_large = format!("\ndata: {}\n\n", message::unreadable(&id, message::too_large()));
    // Line by line, as the parser of events ends at a byte that is not UTF-8.
    let lines = FramedRead::new(StreamReader::new(bounded(response)), codec).map(move |line| {
        Ok(Bytes::from(match line {
            Ok(line) => text::decode_lossy(&line).into_owned() + "\n",
            Err(AnyDelimiterCodecError::Io(error))
                if error.kind() == io::ErrorKind::FileTooLarge =>
            {
                too_large.clone()
            }
            Err(error) => return Err(error),
        }))
    });
    SseStream::from_bytes_stream(lines).map_ok(move |event| mend(event, &id)).boxed()
}

/// An error without an id answers the request `id`, whose stream this is.
fn mend(mut event: Sse, id: &Value) -> Sse {
    if let Some(mut message) = event.data.as_deref().and_then(message::read) {
        if message.get("error").is_some() && message["id"].is_null() {
            message["id"] = id.clone();
        }
        event.data = Some(message.to_string());
    }
    event
}
