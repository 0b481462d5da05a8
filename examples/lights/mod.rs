//! The tools that all three examples share: the lights of a small house, kept in memory.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use callgauge::{Audience, Error, Tool, Tools};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Room {
    Kitchen,
    Bedroom,
    Hall,
}

// A field's doc comment is the description that the model reads.
#[derive(Deserialize, JsonSchema)]
struct SetLight {
    room: Room,
    /// In percent: 0 is off and 100 is fully on.
    #[schemars(range(max = 100))]
    brightness: u8,
}

#[derive(Deserialize, JsonSchema)]
struct GetLight {
    room: Room,
}

pub fn tools() -> Result<Tools, Error> {
    let house = Arc::new(Mutex::new(BTreeMap::from([(Room::Hall, 70)])));
    let mut tools = Tools::new();

    let lights = Arc::clone(&house);
    let about = "Turn the light of one room on or off, or dim it.";
    tools.add(Tool::new("set_light", about, move |SetLight { room, brightness }| {
        lights.lock().unwrap().insert(room, brightness);
        async move { Ok(serde_json::json!({"room": room, "brightness": brightness})) }
    }))?;

    let lights = Arc::clone(&house);
    let about = "Tell whether the light of one room is on, and how bright. Changes nothing.";
    let get_light = Tool::new("get_light", about, move |GetLight { room }| {
        let brightness = lights.lock().unwrap().get(&room).copied().unwrap_or(0);
        async move { Ok(serde_json::json!({"room": room, "brightness": brightness})) }
    });
    tools.add(get_light.read_only())?;

    // For an installer's MCP client, and not for whoever talks to the agent.
    let reset = Tool::new("factory_reset", "Forget the setting of every light.", move |()| {
        house.lock().unwrap().clear();
        async { Ok("All lights are reset.") }
    });
    tools.add(reset.audience(Audience::Server))?;
    Ok(tools)
}
