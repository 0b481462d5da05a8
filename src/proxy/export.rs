//! A variant for an application that talks to a model itself.

use anyhow::Result;
use serde_json::{Map, Value, json};

use crate::model::{Call, Message, Role};
use crate::runner::OpenScenario;

/// `tools` and `messages` are in OpenAI's shape. `fixed` and `routes` lead a call back to the server.
pub fn export(open: &OpenScenario) -> Result<Value> {
    let variant = &open.scenario.variants[0];
    let toolbox = open.catalog.toolbox(variant, None)?;
    let (_, mocks) = open.catalog.real_toolbox(variant)?;
    if !mocks.is_empty() {
        let mocks = mocks.join(", ");
        open.servers
            .warn(&format!("these are mocks, so the application has to answer them: {mocks}"));
    }
    let system = variant.system.iter().map(|text| Message::new(Role::System, text));
    let routes = toolbox.routes().filter_map(|(spec, route)| {
        let mut keys = Map::new();
        keys.extend(
            (spec.name != route.tool.name).then(|| ("calls".to_owned(), json!(route.tool.name))),
        );
        keys.extend(
            route
                .rename
                .iter()
                .filter(|it| !it.is_empty())
                .map(|it| ("rename".to_owned(), json!(it))),
        );
        keys.extend(route.flattened.iter().map(|it| ("flatten".to_owned(), json!(it))));
        (!keys.is_empty()).then(|| (spec.name.clone(), Value::from(keys)))
    });
    Ok(json!({
        "tools": Value::from_iter(toolbox.specs().iter().map(|spec| json!({"type": "function", "function": spec}))),
        "messages": Value::from_iter(system.chain(variant.shots(&toolbox)).map(message)),
        "fixed": toolbox.fixed(),
        "routes": Map::from_iter(routes),
    }))
}

fn message(Message { role, content, calls, answers, .. }: Message) -> Value {
    let mut message = json!({"role": role, "content": content});
    let call = |Call { id, name, arguments }: Call| json!({"id": id, "type": "function", "function": {"name": name, "arguments": json!(arguments).to_string()}});
    if !calls.is_empty() {
        message["tool_calls"] = calls.into_iter().map(call).collect();
    }
    if let Some(call) = answers {
        message["tool_call_id"] = call.id.into();
    }
    message
}
