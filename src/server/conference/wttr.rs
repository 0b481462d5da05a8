//! Live weather from wttr.in, cut down to the few fields that a model needs.

use std::time::Duration;

use anyhow::{Context, Result};
use reqwest::{StatusCode, Url};
use serde_json::{Value, json};

use crate::server::registry::{Failure, Reply};
use crate::server::service;
use crate::{http, text};

const ADDRESS_VARIABLE: &str = "CALLGAUGE_WEATHER_URL";
const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_BODY_BYTES: usize = 1_000_000;

pub fn address() -> Result<Url> {
    Ok(service::address(ADDRESS_VARIABLE)?.unwrap_or("https://wttr.in".parse()?))
}

pub async fn current(service: Url, city: String) -> Reply {
    let city = city.trim();
    // With no place (a URL drops `.` and `..`) the answer is the weather at the caller's address.
    // `:` starts one of the service's own pages, and `@` a host name.
    if !city.contains(char::is_alphanumeric) || city.starts_with([':', '@']) {
        return Err(Failure::Refused(format!("{city:?} is not the name of a city")));
    }
    let unavailable = |cause: String| {
        Failure::Unavailable(format!("the weather service is unavailable: {cause}"))
    };
    let (status, body) =
        fetch(service, city).await.map_err(|error| unavailable(error.root_cause().to_string()))?;
    // A 404 can carry a whole report for some other place. "Unknown location; please try ~LAT,LON"
    // is an outage under any status: the place was found, and its weather was not.
    if status == StatusCode::NOT_FOUND && !body.contains("please try ~") {
        return Err(Failure::Refused(format!("the weather service does not know {city:?}")));
    }
    let report = status.is_success().then(|| summarize(city, &body)).flatten();
    report.ok_or_else(|| unavailable(format!("{status}, {:?}", text::line(&body, 80))))
}

async fn fetch(mut url: Url, city: &str) -> Result<(StatusCode, String)> {
    url.path_segments_mut().ok().context("its address takes no path")?.pop_if_empty().push(city);
    url.set_query(Some("format=j1"));
    service::send(http::client(&url).timeout(TIMEOUT).build()?.get(url), MAX_BODY_BYTES).await
}

fn summarize(city: &str, body: &str) -> Option<Value> {
    let body: Value = serde_json::from_str(body).ok()?;
    let report = body.get("data").unwrap_or(&body);
    let now = &report["current_condition"][0];
    let number = |key: &str| now[key].as_i64().or_else(|| now[key].as_str()?.parse().ok());
    let words = |field: &Value| Some(text::line(field[0]["value"].as_str()?, 80));
    let mut summary = json!({
        "city": city,
        "temp_c": number("temp_C")?,
        "humidity_pct": number("humidity")?,
        "conditions": words(&now["weatherDesc"])?,
        "source": "wttr.in",
    });
    // The service guesses at a name that it does not know, and this shows what it settled on.
    let area = &report["nearest_area"][0];
    if let (Some(name), Some(country)) = (words(&area["areaName"]), words(&area["country"])) {
        summary["observed_at"] = format!("{name}, {country}").into();
    }
    Some(summary)
}
