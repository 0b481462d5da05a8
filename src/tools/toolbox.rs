//! The tools of one conversation: what the model is shown, and what each name really runs.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Map, Value};

use super::{Target, Tool};
use crate::model::{Call, ToolSpec, schema};
use crate::sanitize::MARKER;
use crate::words::name_words;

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
    /// Sent whatever a model writes.
    pub fixed: Map<String, Value>,
    pub flattened: Option<Flattened>,
}

/// An argument that is shown as the fields of one object.
#[derive(Clone, Serialize)]
pub struct Flattened {
    pub parameter: String,
    pub fields: Vec<String>,
    /// It takes a list of such objects.
    pub is_list: bool,
    #[serde(skip)]
    pub is_required: bool,
}

impl Route {
    pub fn to(tool: Arc<Tool>) -> Self {
        Self { tool, rename: None, fixed: Map::new(), flattened: None }
    }

    /// Whether the real tool takes it, as it is or as a field of the flattened argument.
    pub fn takes(&self, name: &str) -> bool {
        self.tool.arguments().is_none_or(|known| known.contains_key(name))
            || self.flattened.iter().any(|it| it.fields.iter().any(|field| field == name))
    }
}

impl Flattened {
    fn wrap(&self, arguments: &mut Map<String, Value>) {
        let fields = Map::from_iter(
            self.fields.iter().filter_map(|name| arguments.shift_remove_entry(name)),
        );
        // An empty object lets the schema say which fields are missing.
        if !fields.is_empty() || self.is_required && !arguments.contains_key(&self.parameter) {
            let value = if self.is_list { Value::from([fields]) } else { fields.into() };
            arguments.insert(self.parameter.clone(), value);
        }
    }

    /// A list of several stays as it is.
    fn unwrap(&self, arguments: &mut Map<String, Value>) {
        let fields = match arguments.get(&self.parameter) {
            Some(Value::Array(items)) if items.len() == 1 => items[0].as_object(),
            other => other.and_then(Value::as_object),
        };
        if let Some(fields) = fields.cloned() {
            arguments.shift_remove(&self.parameter);
            arguments.extend(fields);
        }
    }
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

    pub fn routes(&self) -> impl Iterator<Item = (&ToolSpec, &Route)> {
        self.specs.iter().zip(&self.routes)
    }

    /// By shown name, for the tools that have any.
    pub fn fixed(&self) -> IndexMap<String, Map<String, Value>> {
        let all = self.routes().filter(|(_, route)| !route.fixed.is_empty());
        all.map(|(spec, route)| (spec.name.clone(), route.fixed.clone())).collect()
    }

    /// Whether `tool` returns files that another tool can change, so that a removal would be written
    /// back. MCP has no way to say so, and this goes by the tools' own names.
    pub fn reads_for_editing(&self, tool: &Tool) -> bool {
        let writes = |tool: &Tool| {
            !tool.is_harmless()
                && acts_on_files(tool, &["write", "edit", "update", "patch", "replace"])
        };
        acts_on_files(tool, &["read", "view", "content", "contents"])
            && !writes(tool)
            && self.tools().any(writes)
    }

    /// Its real tools, each once and as it was given.
    pub fn unchanged(&self) -> Self {
        let mut plain = Self::default();
        for Route { tool, .. } in &self.routes {
            if plain.specs.iter().all(|spec| spec.name != tool.name) {
                let (name, description) = (tool.name.clone(), tool.description.clone());
                plain.add(
                    ToolSpec { name, description, parameters: tool.schema.clone() },
                    Route::to(Arc::clone(tool)),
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
            self.specs.iter().zip(&self.routes).filter_map(|(spec, Route { tool, rename, .. })| {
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
        let mut arguments = call.arguments.clone();
        arguments.retain(|name, _| !route.fixed.contains_key(name));
        route.flattened.iter().for_each(|it| it.unwrap(&mut arguments));
        Call {
            id: call.id.clone(),
            name: spec.name.clone(),
            arguments: arguments.iter().map(shown).collect(),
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

            let is_shown = shown.get(name).is_some();
            if is_taken {
                routed.invented.extend((!is_shown).then(|| name.clone()));
            } else if !(route.rename.is_some() && is_shown && !route.takes(real)) {
                routed.arguments.insert(real.clone(), value.clone());
            }
        }
        route.flattened.iter().for_each(|it| it.wrap(&mut routed.arguments));
        routed.arguments.extend(route.fixed.clone());
        Some(routed)
    }
}

impl<'a> Routed<'a> {
    pub fn tool(&self) -> &'a Tool {
        &self.route.tool
    }

    /// Why it must not run after the sanitizer has removed something. Not every way to read a file
    /// can be known, such as `cat` in a shell.
    pub fn would_write_a_gap(&self) -> Option<String> {
        let has_marker = !self.tool().is_harmless()
            && self.arguments.values().any(|it| it.to_string().contains(MARKER));
        has_marker.then(|| {
            format!(
                "not run: `{MARKER}` stands for text that was withheld from you, and writing it \
                 back would destroy that text"
            )
        })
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
            if let Some(Flattened { parameter, is_list, .. }) = &self.route.flattened {
                let lead = format!("{parameter}{}", if *is_list { "/0" } else { "" });
                let inside =
                    text.strip_prefix(&lead).and_then(|rest| rest.strip_prefix(['/', ':']));
                text = inside.map_or(text.clone(), |rest| rest.trim_start().to_owned());
            }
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

fn acts_on_files(tool: &Tool, verbs: &[&str]) -> bool {
    let Target::Server { listed, .. } = &tool.target else { return false };
    let has = |words: &[&str]| name_words(&listed.name).iter().any(|word| words.contains(&&**word));
    has(&["file", "files"]) && has(verbs)
}
