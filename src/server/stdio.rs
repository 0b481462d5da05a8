//! Serves on stdin and stdout, and answers every request, readable or not.

use std::io;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::Regex;
use rmcp::model::{ClientJsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::service::ServerInitializeError;
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::transport::io::{StdioReader, StdioWriter, stdio_pipes};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde::Deserialize;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader, Empty};
use tokio::task::JoinSet;

use crate::text;

const MAX_LINE_MIB: usize = 16;

/// Ends when the client closes stdin.
pub async fn serve(tools: impl ServerHandler) -> Result<()> {
    let (stdin, stdout) = stdio_pipes();
    let lines = Lines {
        stdin: BufReader::new(stdin),
        stdout: AsyncRwTransport::new_server(tokio::io::empty(), stdout),
        line: Vec::new(),
        is_skipping: false,
        refusing: JoinSet::new(),
    };
    match tools.serve(lines).await {
        Ok(session) => drop(session.waiting().await?),
        // A client may leave after discovery, or without a word.
        Err(ServerInitializeError::ConnectionClosed(_)) => {}
        Err(error) => bail!("cannot start an MCP session: {error}"),
    }
    Ok(())
}

/// rmcp's own reader drops a line that it cannot parse, and the client then waits for ever.
/// `receive` may be dropped at any await, so all that it has under way is kept here.
struct Lines {
    stdin: BufReader<StdioReader>,
    stdout: AsyncRwTransport<RoleServer, Empty, StdioWriter>,
    line: Vec<u8>,
    /// What is being read is the rest of a line that was too long.
    is_skipping: bool,
    refusing: JoinSet<io::Result<()>>,
}

impl Transport<RoleServer> for Lines {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        self.stdout.send(message)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        let longest = MAX_LINE_MIB << 20;
        loop {
            self.refusing.join_next().await;
            let room = (longest + 1 - self.line.len()) as u64;
            (&mut self.stdin).take(room).read_until(b'\n', &mut self.line).await.ok()?;
            let line = std::mem::take(&mut self.line);
            let is_cut = *line.last()? != b'\n' && line.len() > longest;
            if std::mem::replace(&mut self.is_skipping, is_cut) || line.trim_ascii().is_empty() {
                continue;
            }
            match parse(&line, is_cut) {
                Ok(message) => return Some(message),
                Err(Some(error)) => {
                    let id = id_of(&text::decode_lossy(&line)).flatten();
                    self.refusing.spawn(self.stdout.send(ServerJsonRpcMessage::error(error, id)));
                }
                Err(None) => {}
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.stdout.close().await
    }
}

/// The error is `None` for a notification, which never gets an answer.
fn parse(line: &[u8], is_cut: bool) -> Result<ClientJsonRpcMessage, Option<ErrorData>> {
    let invalid = |why: String| Some(ErrorData::invalid_request(why, None));
    let unreadable = |why: String| Some(ErrorData::parse_error(why, None));
    if is_cut {
        return Err(invalid(format!("the request is over {MAX_LINE_MIB} MiB")));
    }
    let line = text::decode(line).map_err(|_| unreadable("the request is not UTF-8".into()))?;
    match serde_json::from_str(&line) {
        Ok(ClientJsonRpcMessage::Notification(_)) if id_of(&line).is_some() => {
            Err(invalid("this is no valid request, or its id is no string or integer".into()))
        }
        Ok(message) => Ok(message),
        Err(error) if !error.is_data() => {
            Err(unreadable(format!("the request is not valid JSON: {error}")))
        }
        Err(_) if line.trim_start().starts_with('{') && id_of(&line).is_none() => Err(None),
        Err(_) => Err(invalid("this is no single JSON-RPC 2.0 request".into())),
    }
}

/// The `id` of an object that need not be valid JSON; `Some(None)` for one that cannot be used.
fn id_of(line: &str) -> Option<Option<RequestId>> {
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*"?|[\[\]{}]"#).expect("a fixed pattern"));
    let mut depth = 0;
    TOKEN.find_iter(line).find_map(|token| {
        depth += match token.as_str() {
            "{" | "[" => 1,
            "}" | "]" => -1,
            _ => 0,
        };
        let value = line[token.end()..].trim_start().strip_prefix(':');
        let value = value.filter(|_| depth == 1 && token.as_str() == r#""id""#)?;
        Some(RequestId::deserialize(&mut serde_json::Deserializer::from_str(value)).ok())
    })
}
