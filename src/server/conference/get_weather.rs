//! `get_weather`: the weather now, from wttr.in or, offline, from fixed data for four cities.

use std::future::ready;

use anyhow::Result;
use serde::Deserialize;
use serde_json::json;

use super::wttr;
use crate::server::{Failure, Network, Registry, Reply, Tool, schema};

const MAX_CITY_CHARS: usize = 100;

struct City {
    /// Today's name first.
    names: &'static [&'static str],
    state: &'static str,
    temp_c: i8,
    humidity_pct: u8,
    conditions: &'static str,
}

const CITIES: [City; 4] = [
    City {
        names: &["Bengaluru", "Bangalore"],
        state: "Karnataka",
        temp_c: 24,
        humidity_pct: 61,
        conditions: "Partly cloudy",
    },
    City {
        names: &["Mumbai", "Bombay"],
        state: "Maharashtra",
        temp_c: 29,
        humidity_pct: 88,
        conditions: "Humid with heavy rain",
    },
    City {
        names: &["Delhi", "New Delhi"],
        state: "Delhi",
        temp_c: 38,
        humidity_pct: 27,
        conditions: "Haze",
    },
    City {
        names: &["Chennai", "Madras"],
        state: "Tamil Nadu",
        temp_c: 33,
        humidity_pct: 72,
        conditions: "Sunny",
    },
];

#[derive(Deserialize)]
struct Arguments {
    city: String,
}

pub fn register(registry: &mut Registry, network: Network) -> Result<()> {
    let city = schema::text("The name of one city", MAX_CITY_CHARS);
    let tool = |source: &str| Tool {
        name: "get_weather".into(),
        description: format!(
            "Get the current temperature (Celsius), humidity and conditions in one city. \
             {source} It does not give forecasts or past weather."
        ),
        schema: schema::object(json!({"city": city}), &["city"]),
        read_only: true,
    };
    match network {
        Network::Offline => {
            let tool = tool(&format!("The data is a fixed sample for {}.", known()));
            registry.add(tool, |Arguments { city }| ready(fixed(&city)))
        }
        Network::Live => {
            let service = wttr::address()?;
            let tool = tool("The data is live, from wttr.in.");
            registry.add(tool, move |Arguments { city }| wttr::current(service.clone(), city))
        }
    }
}

fn known() -> String {
    CITIES.map(|city| city.names[0]).join(", ")
}

fn fixed(place: &str) -> Reply {
    let city = CITIES.iter().find(|city| city.is(place)).ok_or_else(|| {
        Failure::Refused(format!("no offline weather for {place:?}; name one of {}", known()))
    })?;
    Ok(json!({
        "city": city.names[0],
        "temp_c": city.temp_c,
        "humidity_pct": city.humidity_pct,
        "conditions": city.conditions,
        "source": "fixed sample",
    }))
}

impl City {
    /// Only its own state and country may follow the name: "Delhi, Ontario" is another place.
    fn is(&self, place: &str) -> bool {
        let mut place = words(place);
        place.pop_if(|country| country == "india" || country == "in");
        let mut rests = self.names.iter().filter_map(|name| place.strip_prefix(&*words(name)));
        rests.any(|rest| rest.is_empty() || rest == words(self.state))
    }
}

fn words(text: &str) -> Vec<String> {
    text.replace(',', " ").split_whitespace().map(str::to_lowercase).collect()
}
