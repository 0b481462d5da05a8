//! Holds [`Tool`]s and speaks MCP for them: lists them, validates arguments, shapes results.

use anyhow::{Context, Result};
use futures::future::BoxFuture;
use indexmap::IndexMap;
use rmcp::model::{
    self, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    JsonObject, ListToolsResult, MetaObject, PaginatedRequestParams, ServerCapabilities,
    ServerConfig, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::UNAVAILABLE;
use crate::text;

/// What a client is told about a tool.
pub struct Tool {
    pub name: &'static str,
    pub description: String,
    /// Written out, since derived schemas use `$ref` and type lists, which Ollama mangles.
    pub schema: Value,
    pub read_only: bool,
}

/// The data that a call returns, sent as compact JSON text.
pub type Reply = Result<Value, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The call was wrong, and a better one would work.
    Refused(String),
    /// Not the caller's doing, so not to be counted against a model.
    Unavailable(String),
}

impl Failure {
    pub fn unavailable(cause: impl ToString) -> Self {
        Self::Unavailable(cause.to_string())
    }
}

/// Runs `work` off the runtime's one thread, which must stay free to answer pings.
pub async fn blocking(work: impl FnOnce() -> Reply + Send + 'static) -> Reply {
    tokio::task::spawn_blocking(work).await.map_err(Failure::unavailable)?
}

struct Entry {
    listed: model::Tool,
    validator: jsonschema::Validator,
    handler: Box<dyn Fn(Value) -> BoxFuture<'static, Reply> + Send + Sync>,
}

#[derive(Default)]
pub struct Registry {
    tools: IndexMap<&'static str, Entry>,
}

impl Registry {
    /// Adds `tool`, whose `handler` sees only arguments that fit its schema.
    pub fn add<A, F>(
        &mut self,
        tool: Tool,
        handler: impl Fn(A) -> F + Send + Sync + 'static,
    ) -> Result<()>
    where
        A: DeserializeOwned,
        F: Future<Output = Reply> + Send + 'static,
    {
        let Tool { name, description, schema, read_only } = tool;
        let invalid = || format!("the schema of `{name}` is not valid");
        let validator = jsonschema::validator_for(&schema).with_context(invalid)?;
        let schema: JsonObject = serde_json::from_value(schema).with_context(invalid)?;
        let listed = model::Tool::new(name, description, schema)
            .annotate(ToolAnnotations::new().read_only(read_only));
        let handler = Box::new(move |arguments| -> BoxFuture<'static, Reply> {
            let call = serde_json::from_value(arguments).map(&handler);
            Box::pin(async { call.map_err(invalid_arguments)?.await })
        });
        self.tools.insert(name, Entry { listed, validator, handler });
        Ok(())
    }
}

impl Entry {
    async fn call(&self, arguments: Value) -> Reply {
        if let Err(error) = self.validator.validate(&arguments) {
            // The value itself is left out: it can be as long as the request.
            let name = error.instance_path().as_str().trim_start_matches('/');
            return Err(invalid_arguments(error.masked_with(name)));
        }
        (self.handler)(arguments).await
    }
}

fn invalid_arguments(cause: impl std::fmt::Display) -> Failure {
    Failure::Refused(format!("invalid arguments: {cause}"))
}

fn result(reply: Reply) -> CallToolResult {
    let error = |message| CallToolResult::error(vec![ContentBlock::text(message)]);
    match reply {
        Ok(data) => CallToolResult::success(vec![ContentBlock::text(data.to_string())]),
        Err(Failure::Refused(message)) => error(message),
        Err(Failure::Unavailable(message)) => {
            let mark = JsonObject::from_iter([(UNAVAILABLE.to_owned(), Value::Bool(true))]);
            error(message).with_meta(Some(MetaObject(mark)))
        }
    }
}

impl ServerHandler for Registry {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("callgauge", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let listed = self.tools.values().map(|entry| entry.listed.clone());
        Ok(ListToolsResult::with_all_items(listed.collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(entry) = self.tools.get(request.name.as_ref()) else {
            let name = text::line(&request.name, 80);
            let advice = text::suggest(&name, self.tools.keys().copied());
            return Err(ErrorData::invalid_params(format!("no tool `{name}`; {advice}"), None));
        };
        let arguments = Value::Object(request.arguments.unwrap_or_default());
        Ok(result(entry.call(arguments).await).into())
    }
}
