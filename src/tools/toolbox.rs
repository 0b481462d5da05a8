//! The tools of one conversation: what the model is shown, and what each name really runs.

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::validator;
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
    /// arguments that it shows and the real one lacks.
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
    /// Arguments that the model made up, under the real name of one that was shown renamed.
    invented: Vec<String>,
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

    /// Its real tools, each once and as it was given.
    pub fn unchanged(&self) -> Self {
        let mut plain = Self::default();
        for Route { tool, .. } in &self.routes {
            if plain.specs.iter().all(|spec| spec.name != tool.name) {
                let (name, description) = (tool.name.clone(), tool.description.clone());
                plain.add(
                    ToolSpec { name, description, parameters: tool.schema.clone() },
                    Route { tool: Arc::clone(tool), rename: None },
                );
            }
        }
        plain
    }

    /// The real tool behind each shown name that is not its own.
    pub fn aliases(&self) -> IndexMap<String, String> {
        let names =
            self.specs.iter().zip(self.tools()).map(|(spec, tool)| (&spec.name, &tool.name));
        names.filter(|(shown, real)| shown != real).map(|(a, b)| (a.clone(), b.clone())).collect()
    }

    /// What decides a call's result besides the server: mocks and renamed arguments, by shown name.
    pub fn overrides(&self) -> impl serde::Serialize {
        let all =
            self.specs.iter().zip(&self.routes).filter_map(|(spec, Route { tool, rename })| {
                let returns = tool.returns();
                (returns.is_some() || rename.is_some()).then_some((&spec.name, (returns, rename)))
            });
        std::collections::BTreeMap::from_iter(all)
    }

    /// A call in the server's names, as a model would have written it.
    pub fn as_shown(&self, call: &Call) -> Call {
        let routes =
            self.specs.iter().zip(&self.routes).filter(|(_, it)| it.tool.name == call.name);
        let Some((spec, route)) = routes.min_by_key(|(spec, _)| spec.name != call.name) else {
            return call.clone();
        };
        let shown = |(real, value): (&String, &Value)| {
            let renamed = route.rename.iter().flatten().find(|(_, to)| *to == real);
            (renamed.map_or(real, |(shown, _)| shown).clone(), value.clone())
        };
        Call {
            id: call.id.clone(),
            name: spec.name.clone(),
            arguments: call.arguments.iter().map(shown).collect(),
        }
    }

    /// `None` for a name that was not shown.
    pub fn route(&self, call: &Call) -> Option<Routed<'_>> {
        let at = self.specs.iter().position(|spec| spec.name == call.name)?;
        let (route, shown) = (&self.routes[at], &self.specs[at].parameters["properties"]);
        let mut routed = Routed { route, arguments: Map::new(), invented: Vec::new() };
        for (name, value) in &call.arguments {
            let real = route.rename.as_ref().and_then(|rename| rename.get(name));
            let is_taken =
                real.is_none() && route.rename.iter().flatten().any(|(_, to)| to == name);
            let real = real.unwrap_or(name);
            let is_unknown =
                || route.tool.arguments().is_some_and(|known| !known.contains_key(real));
            let is_shown = shown.get(name).is_some();
            if is_taken {
                routed.invented.extend((!is_shown).then(|| name.clone()));
            } else if !(route.rename.is_some() && is_shown && is_unknown()) {
                routed.arguments.insert(real.clone(), value.clone());
            }
        }
        Some(routed)
    }
}

impl<'a> Routed<'a> {
    pub fn tool(&self) -> &'a Tool {
        &self.route.tool
    }

    /// The way to each optional argument, nested ones too, that is set to other than its default.
    pub fn options(&self) -> Vec<Vec<String>> {
        options(&schema::plain(&self.tool().schema).0, &self.arguments)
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
        let is_closed = self.route.tool.schema["additionalProperties"] == false;
        let invented = self.invented.iter().filter(|_| is_closed);
        let invented = invented.map(|name| format!("there is no argument \"{name}\""));
        let problems: Vec<String> = errors.map(reword).chain(invented).take(3).collect();
        (!problems.is_empty()).then(|| format!("invalid arguments: {}", problems.join("; ")))
    }
}

fn options(schema: &Value, given: &Map<String, Value>) -> Vec<Vec<String>> {
    let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
    let mut found = Vec::new();
    for (name, value) in given.iter().filter(|(_, value)| !value.is_null()) {
        let of = &schema["properties"][name];
        let is_default = match (value.as_f64(), of["default"].as_f64()) {
            (Some(number), Some(default)) => number == default,
            _ => *value == of["default"],
        };
        if !is_default && !required.iter().any(|known| known == name) {
            found.push(vec![name.clone()]);
        }
        let inner = options_within(of, value).into_iter();
        found.extend(inner.map(|path| [vec![name.clone()], path].concat()));
    }
    found
}

/// Those of an object, or of the objects in a list.
fn options_within(schema: &Value, value: &Value) -> Vec<Vec<String>> {
    let having = |key: &str| schema::branches(schema).find(|branch| branch[key].is_object());
    match (value, having("properties"), having("items")) {
        (Value::Object(fields), Some(of), _) => options(of, fields),
        (Value::Array(items), _, Some(of)) => {
            items.iter().flat_map(|item| options_within(&of["items"], item)).collect()
        }
        _ => Vec::new(),
    }
}
