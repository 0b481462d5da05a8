//! The tools of one conversation: what the model is shown, and what each name really runs.

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::{Map, Value};

use crate::model::{Call, ToolSpec, schema};

/// A tool as its server gives it, or a mock as it was first declared.
#[derive(Clone)]
pub struct Tool {
    /// The name that expectations use.
    pub name: String,
    pub description: String,
    pub schema: Value,
    pub target: Target,
    validator: Option<Arc<jsonschema::Validator>>,
}

#[derive(Clone)]
pub enum Target {
    Server {
        index: usize,
        /// The tool as its server lists it: own name, title, annotations and output schema.
        listed: Arc<rmcp::model::Tool>,
        effect: Effect,
    },
    Mock {
        returns: String,
    },
}

/// What is left of a call once its trial is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Reads,
    /// It may write, and a `reset` or a fresh start undoes that.
    Undone,
    /// It may write, and nothing undoes that.
    Lasting,
}

impl Tool {
    pub fn new(name: String, description: String, schema: Value, target: Target) -> Self {
        Self { name, description, schema, target, validator: None }
    }

    /// Until this succeeds, any arguments are valid.
    pub fn compile(&mut self) -> Result<(), String> {
        let validator = jsonschema::validator_for(&self.schema).or_else(|error| {
            jsonschema::validator_for(&schema::plain(&self.schema).0).map_err(|_| error)
        });
        self.validator = Some(Arc::new(validator.map_err(|error| describe(&error))?));
        Ok(())
    }

    pub fn effect(&self) -> Effect {
        match self.target {
            Target::Server { effect, .. } => effect,
            Target::Mock { .. } => Effect::Reads,
        }
    }

    /// Whether running it changes nothing.
    pub fn is_harmless(&self) -> bool {
        self.effect() == Effect::Reads
    }

    pub fn takes_arguments(&self) -> bool {
        self.schema["properties"].as_object().is_some_and(|names| !names.is_empty())
    }

    /// The names of its arguments; `None` where the schema does not list them plainly.
    pub fn arguments(&self) -> Option<&Map<String, Value>> {
        let open = self.schema.get("additionalProperties").is_some_and(|more| *more != false);
        let composed = ["allOf", "anyOf", "oneOf", "$ref", "patternProperties"]
            .iter()
            .any(|key| self.schema.get(key).is_some());
        self.schema["properties"].as_object().filter(|_| !open && !composed)
    }
}

fn describe(error: &jsonschema::ValidationError<'_>) -> String {
    match error.instance_path().as_str().trim_start_matches('/') {
        "" => error.to_string(),
        path => format!("{path}: {error}"),
    }
}

#[derive(Clone)]
pub struct Route {
    pub tool: Arc<Tool>,
    /// Shown argument names and the real ones. Set for a tool in disguise, which also loses the
    /// arguments that the real one lacks.
    pub rename: Option<IndexMap<String, String>>,
}

#[derive(Clone, Default)]
pub struct Toolbox {
    specs: Vec<ToolSpec>,
    routes: Vec<Route>,
}

/// A call in the server's own names.
pub struct Routed<'a> {
    route: &'a Route,
    pub arguments: Map<String, Value>,
}

impl Toolbox {
    pub fn add(&mut self, spec: ToolSpec, route: Route) {
        self.specs.push(spec);
        self.routes.push(route);
    }

    pub fn specs(&self) -> &[ToolSpec] {
        &self.specs
    }

    /// The real tool behind each of [`Self::specs`].
    pub fn tools(&self) -> impl Iterator<Item = &Tool> {
        self.routes.iter().map(|route| &*route.tool)
    }

    /// `None` for a name that was not shown.
    pub fn route(&self, call: &Call) -> Option<Routed<'_>> {
        let route = &self.routes[self.specs.iter().position(|spec| spec.name == call.name)?];
        let Some(rename) = &route.rename else {
            return Some(Routed { route, arguments: call.arguments.clone() });
        };
        let known = route.tool.arguments();
        let real = |(shown, value): (&String, &Value)| {
            // The real name of a renamed argument was not shown, so it does not count.
            let hidden = || rename.values().any(|real| real == shown);
            let name = rename.get(shown).or_else(|| (!hidden()).then_some(shown))?;
            known
                .is_none_or(|known| known.contains_key(name))
                .then(|| (name.clone(), value.clone()))
        };
        Some(Routed { route, arguments: call.arguments.iter().filter_map(real).collect() })
    }
}

impl<'a> Routed<'a> {
    pub fn tool(&self) -> &'a Tool {
        &self.route.tool
    }

    /// What the real schema has against the arguments, in the names that the model was shown.
    pub fn refusal(&self) -> Option<String> {
        let arguments = Value::Object(self.arguments.clone());
        let errors = self.route.tool.validator.as_ref()?.iter_errors(&arguments);
        let reword = |error| {
            let mut text = describe(&error);
            for (shown, real) in self.route.rename.iter().flatten() {
                text = text.replace(&format!("\"{real}\""), &format!("\"{shown}\""));
                text = text
                    .strip_prefix(&format!("{real}:"))
                    .map_or(text.clone(), |rest| format!("{shown}:{rest}"));
            }
            text
        };
        let problems: Vec<String> = errors.take(3).map(reword).collect();
        (!problems.is_empty()).then(|| format!("invalid arguments: {}", problems.join("; ")))
    }
}
