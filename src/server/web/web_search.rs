//! `web_search`: titles, addresses and the start of each result.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::Api;
use crate::server::{Failure, Registry, Reply, Tool, schema};

const DEFAULT_RESULTS: u8 = 5;
const MAX_RESULTS: u8 = 10;
/// A result can be a whole page, and five of those overflow a local model's context.
const MAX_SNIPPET_CHARS: usize = 1500;

#[derive(Deserialize)]
struct Arguments {
    query: String,
    max_results: Option<f64>,
}

pub fn register(registry: &mut Registry, api: Api) -> Result<()> {
    let max_results = schema::count("Results", MAX_RESULTS, DEFAULT_RESULTS);
    let query = schema::text("What to search for", 1000);
    let tool = Tool {
        name: "web_search".into(),
        description: "Search the web. Returns the title, address and start of each page found.\n\
            Example query: latest stable Rust version\n\
            It does not return whole pages; use web_fetch for that."
            .into(),
        schema: schema::object(json!({"query": query, "max_results": max_results}), &["query"]),
        read_only: true,
    };
    registry.add(tool, move |arguments| search(api.clone(), arguments))
}

async fn search(api: Api, Arguments { query, max_results }: Arguments) -> Reply {
    if query.trim().is_empty() {
        return Err(Failure::Refused("the query has no words".into()));
    }
    let most = max_results.map_or(DEFAULT_RESULTS, |count| count as u8);
    let request = json!({"query": query, "max_results": most});
    let answer = api.post("web_search", request, "results").await?;
    let found = answer["results"].as_array().into_iter().flatten().take(most.into());
    Ok(json!({"results": found.map(shortened).collect::<Value>()}))
}

fn shortened(result: &Value) -> Value {
    let content = result["content"].as_str().unwrap_or_default();
    let start: String = content.chars().take(MAX_SNIPPET_CHARS).collect();
    let mut short = json!({"title": result["title"], "url": result["url"], "content": start});
    if start.len() < content.len() {
        short["truncated"] = true.into();
    }
    short
}
