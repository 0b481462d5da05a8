//! One tool: what a model is told, and what runs.

use std::fmt;
use std::sync::Arc;

use futures::FutureExt;
use futures::future::BoxFuture;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::schema;
use crate::server::{self, Failure, Reply};

/// What a handler returns. A string reaches the model as it is and other data as JSON; so does
/// an error's message, which should say what to do instead.
pub type ToolResult<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Who gets a tool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    /// An [`Agent`](crate::Agent), and the clients of a server.
    #[default]
    Both,
    /// Only an agent.
    Agent,
    /// Only the clients of a server.
    Server,
}

/// A tool, defined once for an agent, a server and a scenario. [`Tools::add`](crate::Tools::add)
/// checks it.
///
/// ```
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// struct Greet {
///     /// Whom to greet.
///     name: String,
/// }
///
/// let greet = async |Greet { name }| Ok(format!("Hello, {name}!"));
/// let mut tools = callgauge::Tools::new();
/// tools.add(callgauge::Tool::new("greet", "Greet one person.", greet).read_only())?;
/// # Ok::<(), callgauge::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Tool {
    pub(super) listing: server::Tool,
    pub(super) handler: Arc<dyn Fn(Value) -> BoxFuture<'static, Reply> + Send + Sync>,
    pub(super) audience: Audience,
}

impl Tool {
    /// The schema derives from `A`, whose fields' doc comments describe the arguments. `A` is a
    /// struct, or `()` for no arguments. `handler` sees only calls that fit the schema.
    pub fn new<A, T, F>(
        name: impl Into<String>,
        description: impl Into<String>,
        handler: impl Fn(A) -> F + Send + Sync + 'static,
    ) -> Self
    where
        A: DeserializeOwned + JsonSchema,
        T: Serialize,
        F: Future<Output = ToolResult<T>> + Send + 'static,
    {
        let schema = schema::derive::<A>();
        if schema["type"] == "null" {
            let none = json!({"type": "object", "properties": {}});
            return Self::of(name.into(), description.into(), none, move |_| {
                serde_json::from_value(Value::Null).map(&handler)
            });
        }
        Self::with_schema(name, description, schema, handler)
    }

    /// [`Tool::new`] with a JSON Schema that you write.
    pub fn with_schema<A, T, F>(
        name: impl Into<String>,
        description: impl Into<String>,
        schema: Value,
        handler: impl Fn(A) -> F + Send + Sync + 'static,
    ) -> Self
    where
        A: DeserializeOwned,
        T: Serialize,
        F: Future<Output = ToolResult<T>> + Send + 'static,
    {
        Self::of(name.into(), description.into(), schema, move |arguments| {
            serde_json::from_value(arguments).map(&handler)
        })
    }

    fn of<T: Serialize, F: Future<Output = ToolResult<T>> + Send + 'static>(
        name: String,
        description: String,
        schema: Value,
        start: impl Fn(Value) -> serde_json::Result<F> + Send + Sync + 'static,
    ) -> Self {
        let handler = move |arguments| {
            let call = start(arguments).map_err(Failure::invalid_arguments);
            async move {
                let output = call?.await.map_err(|error| Failure::Refused(error.to_string()))?;
                serde_json::to_value(output).map_err(Failure::unavailable)
            }
            .boxed()
        };
        Self {
            listing: server::Tool { name, description, schema, read_only: false },
            handler: Arc::new(handler),
            audience: Audience::Both,
        }
    }

    /// Says that it changes nothing. A trial then runs it with whatever the model passes, an agent
    /// runs it without asking, it ignores arguments that its schema lacks, and it can be served on
    /// loopback without a token.
    pub fn read_only(mut self) -> Self {
        self.listing.read_only = true;
        self
    }

    /// The default is [`Audience::Both`].
    pub fn audience(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }
}

impl fmt::Debug for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tool").field("name", &self.listing.name).finish_non_exhaustive()
    }
}
