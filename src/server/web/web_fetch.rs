//! `web_fetch`: the text of one page, in parts. The API fetches it; this machine never does.

use anyhow::Result;
use reqwest::Url;
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::Api;
use crate::server::{Failure, Registry, Reply, Tool, schema};

const MAX_PART_CHARS: usize = 8000;
const MAX_LINKS: usize = 20;

#[derive(Deserialize)]
struct Arguments {
    url: String,
    offset: Option<f64>,
}

pub fn register(registry: &mut Registry, api: Api) -> Result<()> {
    let properties = json!({
        "url": schema::text("The address of one public web page", 4000),
        "offset": schema::integer("To read on in a long page: the last result's next_offset", 0),
    });
    let tool = Tool {
        name: "web_fetch".into(),
        description: "Read one web page. Returns its title, its text and its first links.\n\
            Example url: https://example.com/news\n\
            It does not find pages; use web_search for that."
            .into(),
        schema: schema::object(properties, &["url"]),
        read_only: true,
    };
    registry.add(tool, move |arguments| fetch(api.clone(), arguments))
}

async fn fetch(api: Api, Arguments { url, offset }: Arguments) -> Reply {
    let url = url.trim();
    // The API also takes an address without a scheme.
    let whole = if url.contains("://") { url.to_owned() } else { format!("https://{url}") };
    if !Url::parse(&whole).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
        return Err(Failure::Refused("url is not an http:// or https:// address".into()));
    }
    let page = api.post("web_fetch", json!({"url": url}), "content").await?;
    let content = page["content"].as_str().unwrap_or_default();
    let (offset, length) = (offset.map_or(0, |offset| offset as usize), content.chars().count());
    if offset > length {
        return Err(Failure::Refused(format!("the page ends at offset {length}")));
    }
    let part: String = content.chars().skip(offset).take(MAX_PART_CHARS).collect();
    let links: Value =
        page["links"].as_array().into_iter().flatten().take(MAX_LINKS).cloned().collect();
    let mut result = json!({"title": page["title"], "content": part, "links": links});
    if offset + MAX_PART_CHARS < length {
        result["next_offset"] = (offset + MAX_PART_CHARS).into();
    }
    Ok(result)
}
