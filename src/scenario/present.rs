//! What a model is shown of one tool, and the way back to the real one. Start from [`present`].

use std::sync::Arc;

use anyhow::Result;
use indexmap::IndexMap;
use serde_json::Value;

use super::parameters::retype_arguments;
use super::variant::Patch;
use super::{Pattern, Variant, wire};
use crate::model::ToolSpec;
use crate::model::schema::{branches, is_required, plain};
use crate::text;
use crate::tools::{Flattened, Route, Tool};

pub fn present(
    name: &str,
    patch: Option<&Patch>,
    tool: Arc<Tool>,
    variant: &Variant,
) -> Result<(ToolSpec, Route)> {
    let unchanged = wire::Tool::default();
    let written = patch.map_or(&unchanged, |patch| &patch.tool);
    let route = match patch {
        Some(patch) => route(patch, tool)?,
        None => Route::to(tool),
    };
    Ok((spec(name, written, &route, variant), route))
}

fn route(Patch { place, tool: written }: &Patch, tool: Arc<Tool>) -> Result<Route> {
    let rename = written.rename.clone().or_else(|| written.calls.as_ref().map(|_| IndexMap::new()));
    let mut route = Route {
        rename,
        fixed: written.fixed.clone().unwrap_or_default(),
        ..Route::to(Arc::clone(&tool))
    };
    let omitted = written.omit.clone().unwrap_or_default().strings();
    let unknown = |name: &str, how: &str| {
        let known = tool.arguments().into_iter().flat_map(|all| all.keys().map(String::as_str));
        format!("`{}` has no argument `{name}`{how}; {}", tool.name, text::suggest(name, known))
    };
    if !(route.fixed.is_empty() && omitted.is_empty() && written.flatten.is_none()) {
        let schema = plain(&tool.schema).0;
        retype_arguments(&mut route.fixed, &schema, &|| place.key("fixed"));
        for (name, value) in &route.fixed {
            let why = (!route.takes(name)).then(|| unknown(name, ""));
            if let Some(why) = why.or_else(|| {
                tool.rules_out(name, value)
                    .map(|why| format!("`{}` does not take this: {why}", tool.name))
            }) {
                return Err(place.key("fixed").key(name).key_error(why));
            }
        }
        for (at, name) in omitted.iter().enumerate() {
            let needed = is_required(&schema, name)
                .then(|| format!("`{name}` is required; give it a value under `fixed`"));
            if let Some(why) = needed.or_else(|| (!route.takes(name)).then(|| unknown(name, ""))) {
                return Err(place.key("omit").index(at).error(why));
            }
        }
        if let Some(name) = &written.flatten {
            let found = match schema["properties"].get(name) {
                None => Err(unknown(name, "")),
                Some(_) if route.fixed.contains_key(name) || omitted.contains(name) => {
                    Err(format!("`{name}` is not shown"))
                }
                Some(_) => flattened(&schema, name),
            };
            route.flattened = Some(found.map_err(|why| place.key("flatten").error(why))?);
        }
    }
    let renamed = || written.rename.iter().flatten();
    let covers = |(shown, _): &(&String, &String)| {
        written.parameters.is_none()
            && tool.arguments().is_some_and(|all| all.contains_key(*shown))
            && renamed().all(|(_, real)| real != *shown)
    };
    if let Some((shown, _)) = renamed().find(covers) {
        return Err(place
            .key("rename")
            .key(shown)
            .key_error(format_args!("`{}` already has an argument `{shown}`", tool.name)));
    }
    match written.rename.iter().flatten().find(|(_, real)| !route.takes(real)) {
        Some((shown, real)) => {
            Err(place.key("rename").key(shown).error(unknown(real, " (write shown: real)")))
        }
        None => Ok(route),
    }
}

/// The object that an argument takes, and whether in a list.
fn object_of<'a>(schema: &'a Value, name: &str) -> Option<(&'a Value, bool)> {
    let has_fields = |it: &&Value| it["properties"].as_object().is_some_and(|all| !all.is_empty());
    let forms = || branches(&schema["properties"][name]);
    let listed = || forms().flat_map(|form| branches(&form["items"])).find(has_fields);
    forms().find(has_fields).map(|it| (it, false)).or_else(|| Some((listed()?, true)))
}

/// `schema` has its `$ref`s written out.
pub fn flattened(schema: &Value, name: &str) -> Result<Flattened, String> {
    let (object, is_list) = object_of(schema, name)
        .ok_or(format!("`{name}` is no object with listed fields, nor a list of such"))?;
    let fields = Vec::from_iter(
        object["properties"].as_object().into_iter().flat_map(|all| all.keys().cloned()),
    );
    match fields.iter().find(|field| *field != name && schema["properties"].get(field).is_some()) {
        Some(taken) => {
            Err(format!("`{name}` has a field `{taken}`, and the tool an argument of that name"))
        }
        None => Ok(Flattened {
            parameter: name.to_owned(),
            fields,
            is_list,
            is_required: is_required(schema, name),
        }),
    }
}

/// Puts `new` arguments in the place of one, of which those in `required` are needed if it was.
fn replace(schema: &mut Value, name: &str, new: &Value, required: &Value) {
    if let Some(Value::Object(all)) = schema.get_mut("properties") {
        let fields = || new.as_object().cloned().unwrap_or_default();
        let each = |(own, value): (String, Value)| {
            if own == name { fields() } else { [(own, value)].into_iter().collect() }
        };
        *all = std::mem::take(all).into_iter().flat_map(each).collect();
    }
    if let Some(Value::Array(all)) = schema.get_mut("required") {
        let each = |own: Value| {
            if own == name { required.as_array().cloned().unwrap_or_default() } else { vec![own] }
        };
        *all = std::mem::take(all).into_iter().flat_map(each).collect();
    }
}

fn spec(name: &str, written: &wire::Tool, route: &Route, variant: &Variant) -> ToolSpec {
    let mut description = written
        .description
        .as_ref()
        .map_or(&route.tool.description, |text| &text.0)
        .trim()
        .to_owned();
    for (pattern, heading, list) in [
        (Pattern::Examples, "Examples:", &written.examples),
        (Pattern::Negatives, "This tool does not:", &written.does_not),
    ] {
        if let Some(list) =
            list.as_ref().filter(|list| !list.0.is_empty() && !variant.strip.contains(&pattern))
        {
            description.extend(["\n", heading]);
            description.extend(list.0.iter().flat_map(|item| ["\n- ", item.0.trim()]));
        }
    }
    let mut parameters =
        written.parameters.clone().map_or_else(|| route.tool.schema.clone(), Value::Object);
    if let Some(Flattened { parameter, .. }) = &route.flattened {
        let whole = plain(&parameters).0;
        if let Some((object, _)) = object_of(&whole, parameter) {
            parameters = whole.clone();
            replace(&mut parameters, parameter, &object["properties"], &object["required"]);
        }
    }
    if written.parameters.is_none() {
        parameters = renamed(&parameters, written);
    }
    for real in route.fixed.keys().chain(&written.omit.clone().unwrap_or_default().strings()) {
        let renamed = written.rename.iter().flatten().find(|(_, to)| *to == real);
        replace(
            &mut parameters,
            renamed.map_or(real, |(shown, _)| shown),
            &Value::Null,
            &Value::Null,
        );
    }
    variant.strip.iter().for_each(|pattern| pattern.strip_from(&mut parameters));
    ToolSpec { name: name.to_owned(), description: description.trim_start().to_owned(), parameters }
}

/// The real schema under the argument names that are shown.
fn renamed(schema: &Value, written: &wire::Tool) -> Value {
    let mut schema = schema.clone();
    let Some(rename) = &written.rename else { return schema };
    let shown = |real: &str| {
        rename.iter().find(|(_, to)| *to == real).map_or(real, |(shown, _)| shown).to_owned()
    };
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        *properties = std::mem::take(properties)
            .into_iter()
            .map(|(name, value)| (shown(&name), value))
            .collect();
    }
    if let Some(Value::Array(required)) = schema.get_mut("required") {
        *required =
            required.iter().filter_map(Value::as_str).map(|name| shown(name).into()).collect();
    }
    schema
}
