//! A tool as its server gives it, or a mock.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::validator;

/// A tool as its server gives it, or a mock as it was first declared.
#[derive(Clone)]
pub struct Tool {
    /// The name that expectations use.
    pub name: String,
    pub description: String,
    pub schema: Value,
    pub target: Target,
    pub(super) validator: Option<Arc<jsonschema::Validator>>,
}

#[derive(Clone)]
pub enum Target {
    Server {
        index: usize,
        /// The tool as its server lists it: own name, title, annotations and output schema.
        listed: Arc<rmcp::model::Tool>,
        effect: Effect,
        /// In a task it runs whatever its arguments.
        disposable: bool,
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

    /// Until this is called, any arguments are valid. The error names the keywords that mean
    /// nothing; all the rest is validated.
    pub fn compile(&mut self) -> Result<(), String> {
        let (validator, ignored) = validator::compile(&self.schema);
        self.validator = validator.map(Arc::new);
        if ignored.is_empty() { Ok(()) } else { Err(format!("cannot read {}", ignored.join(", "))) }
    }

    pub fn effect(&self) -> Effect {
        match self.target {
            Target::Server { effect, .. } => effect,
            Target::Mock { .. } => Effect::Reads,
        }
    }

    /// The place of its server; `None` for a mock.
    pub fn server(&self) -> Option<usize> {
        match self.target {
            Target::Server { index, .. } => Some(index),
            Target::Mock { .. } => None,
        }
    }

    /// What it answers, if it is a mock.
    pub fn returns(&self) -> Option<&String> {
        match &self.target {
            Target::Mock { returns } => Some(returns),
            Target::Server { .. } => None,
        }
    }

    pub fn is_disposable(&self) -> bool {
        matches!(self.target, Target::Server { disposable: true, .. })
    }

    /// Whether running it changes nothing.
    pub fn is_harmless(&self) -> bool {
        self.effect() == Effect::Reads
    }

    /// What its schema has against one argument's value, whatever the case of its letters.
    pub fn rules_out(&self, name: &str, value: &Value) -> Option<String> {
        let arguments = serde_json::json!({name: value});
        let mut errors = self.validator.as_ref()?.iter_errors(&arguments);
        let has_letters = value.to_string().contains(char::is_alphabetic);
        let is_sure = |error: &jsonschema::ValidationError<'_>| {
            let keyword = error.kind().keyword();
            let is_by_spelling =
                ["enum", "const", "pattern", "format", "anyOf", "oneOf"].contains(&keyword);
            !(error.instance_path().as_str().is_empty() || has_letters && is_by_spelling)
        };
        errors.find(is_sure).map(|error| error.to_string())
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
