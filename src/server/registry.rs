//! Holds [`Tool`]s and speaks MCP for them: lists them, validates arguments, shapes results.

use std::collections::HashSet;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use futures::FutureExt;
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

use super::{Caller, UNAVAILABLE, schema};
use crate::text;

/// The most that OpenAI-compatible servers take.
const MAX_NAME_CHARS: usize = 64;

/// What a client is told about a tool.
#[derive(Clone)]
pub struct Tool {
    pub name: String,
    pub description: String,
    /// Written out, since derived schemas use `$ref` and type lists, which Ollama mangles.
    pub schema: Value,
    pub read_only: bool,
}

/// What a call returns. A string is sent as it is, and other data as compact JSON text.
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

    pub fn invalid_arguments(cause: impl std::fmt::Display) -> Self {
        Self::Refused(format!("invalid arguments: {cause}"))
    }
}

/// Runs `work` off the runtime's one thread, which must stay free to answer pings.
pub async fn blocking(work: impl FnOnce() -> Reply + Send + 'static) -> Reply {
    tokio::task::spawn_blocking(work).await.map_err(Failure::unavailable)?
}

struct Entry {
    listed: model::Tool,
    read_only: bool,
    validator: jsonschema::Validator,
    handler: Box<dyn Fn(Value, Caller) -> BoxFuture<'static, Reply> + Send + Sync>,
}

/// A clone shares its handlers, and their state.
#[derive(Clone, Default)]
pub struct Registry {
    tools: IndexMap<String, Arc<Entry>>,
    /// The tools that reach the user's files, or use a key of theirs.
    private: HashSet<String>,
}

impl Registry {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tools.keys().map(String::as_str)
    }

    pub fn only(&self, keep: impl Fn(&str) -> bool) -> Self {
        let mut tools = self.tools.clone();
        tools.retain(|name, _| keep(name));
        Self { tools, private: self.private.clone() }
    }

    /// Adds all of `other` or, if a name is taken, none.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        other.names().try_for_each(|name| self.check_is_free(name))?;
        self.tools.extend(other.tools.clone());
        self.private.extend(other.private.clone());
        Ok(())
    }

    fn check_is_free(&self, name: &str) -> Result<()> {
        ensure!(!self.tools.contains_key(name), "there is already a tool named `{name}`");
        Ok(())
    }

    /// Runs `register`, and notes whether the tools that it adds reach the user's files or keys.
    pub fn private_if(
        &mut self,
        is_private: bool,
        register: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let known = self.tools.len();
        register(self)?;
        self.private.extend(self.tools.keys().skip(known).filter(|_| is_private).cloned());
        Ok(())
    }

    /// Adds `tool`, whose `handler` sees only arguments that fit its schema. A call that is
    /// cancelled has its future dropped.
    pub fn add<A, F>(
        &mut self,
        tool: Tool,
        handler: impl Fn(A) -> F + Send + Sync + 'static,
    ) -> Result<()>
    where
        A: DeserializeOwned,
        F: Future<Output = Reply> + Send + 'static,
    {
        self.add_with_caller(tool, move |arguments, _| handler(arguments))
    }

    /// [`Self::add`], for a handler that reports progress.
    pub fn add_with_caller<A, F>(
        &mut self,
        tool: Tool,
        handler: impl Fn(A, Caller) -> F + Send + Sync + 'static,
    ) -> Result<()>
    where
        A: DeserializeOwned,
        F: Future<Output = Reply> + Send + 'static,
    {
        let Tool { name, description, schema, read_only } = tool;
        let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.');
        ensure!(
            (1..=MAX_NAME_CHARS).contains(&name.len()) && name.chars().all(is_plain),
            "{name:?} cannot name a tool; use 1 to {MAX_NAME_CHARS} letters, digits, `_`, `-` or `.`"
        );
        self.check_is_free(&name)?;
        let object = (schema.as_object().filter(|_| schema["type"] == "object"))
            .ok_or_else(|| anyhow!("the schema of `{name}` must have the type `object`"))?;
        let validator = jsonschema::validator_for(&schema)
            .map_err(|error| anyhow!("the schema of `{name}` is not valid: {error}"))?;
        let listed = model::Tool::new(name.clone(), description, object.clone())
            .annotate(ToolAnnotations::new().read_only(read_only));
        let handler = Box::new(move |arguments, caller| -> BoxFuture<'static, Reply> {
            let call = serde_json::from_value(arguments).map(|typed| handler(typed, caller));
            Box::pin(async { call.map_err(Failure::invalid_arguments)?.await })
        });
        self.tools.insert(name, Arc::new(Entry { listed, read_only, validator, handler }));
        Ok(())
    }
}

impl super::http::Served for Registry {
    fn needing_a_token(&self) -> Option<String> {
        self.names()
            .find(|&name| !self.tools[name].read_only || self.private.contains(name))
            .map(str::to_owned)
    }
}

impl Entry {
    async fn call(&self, arguments: Value, caller: Caller) -> Reply {
        if let Err(error) = self.validator.validate(&arguments) {
            // The value itself is left out: it can be as long as the request.
            let name = error.instance_path().as_str().trim_start_matches('/');
            return Err(Failure::invalid_arguments(error.masked_with(name)));
        }
        if !self.read_only {
            schema::check_known(&self.listed.input_schema, &arguments)
                .map_err(Failure::invalid_arguments)?;
        }
        // A panic would leave the client waiting for ever.
        let work = AssertUnwindSafe(async { (self.handler)(arguments, caller.clone()).await });
        tokio::select! {
            biased;
            () = caller.cancelled() => Err(Failure::unavailable("the call was cancelled")),
            reply = work.catch_unwind() => {
                reply.unwrap_or_else(|_| Err(Failure::unavailable("the tool panicked")))
            }
        }
    }
}

fn mark(key: &str) -> MetaObject {
    MetaObject(JsonObject::from_iter([(key.to_owned(), Value::Bool(true))]))
}

fn result(reply: Reply) -> CallToolResult {
    let error = |message| CallToolResult::error(vec![ContentBlock::text(message)]);
    match reply {
        Ok(Value::String(text)) => CallToolResult::success(vec![ContentBlock::text(text)]),
        Ok(data) => CallToolResult::success(vec![ContentBlock::text(data.to_string())]),
        Err(Failure::Refused(message)) => error(message),
        Err(Failure::Unavailable(message)) => error(message).with_meta(Some(mark(UNAVAILABLE))),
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
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(entry) = self.tools.get(request.name.as_ref()) else {
            let name = text::line(&request.name, 80);
            let advice = text::suggest(&name, self.names());
            return Err(ErrorData::invalid_params(format!("no tool `{name}`; {advice}"), None));
        };
        let arguments = Value::Object(request.arguments.unwrap_or_default());
        Ok(result(entry.call(arguments, Caller::of(context)).await).into())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_duplicate_or_malformed_tool_fails_when_it_is_added() {
        let mut registry = Registry::default();
        let mut add = |name: &str, schema: Value| {
            let (name, description) = (name.to_owned(), String::new());
            let tool = Tool { name, description, schema, read_only: true };
            registry.add(tool, |_: Value| async { Ok(Value::Null) })
        };
        let object = || json!({"type": "object"});
        add("lights.on-2", object()).unwrap();
        for (name, schema, message) in [
            ("lights.on-2", object(), "already a tool"),
            ("", object(), "cannot name a tool"),
            ("two words", object(), "cannot name a tool"),
            (&"a".repeat(65), object(), "cannot name a tool"),
            ("a", json!(true), "the type `object`"),
            ("a", json!({"type": "string"}), "the type `object`"),
            ("a", json!({"type": "object", "required": 7}), "is not valid"),
        ] {
            let error = add(name, schema).unwrap_err().to_string();
            assert!(error.contains(message), "{name}: {error}");
        }
    }
}
