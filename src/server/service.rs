//! What tools that use a web service share.

use anyhow::{Context, Result, ensure};
use reqwest::{RequestBuilder, StatusCode, Url};

pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

/// The address in the environment variable `name`, if it is set.
pub fn address(name: &str) -> Result<Option<Url>> {
    let parse = |address: String| {
        let url = Url::parse(&address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        url.with_context(|| format!("{name} must be an http:// or https:// address"))
    };
    variable(name).map(parse).transpose()
}

pub async fn send(request: RequestBuilder, max_bytes: usize) -> Result<(StatusCode, String)> {
    let mut response = request.send().await?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        body.extend_from_slice(&chunk);
        ensure!(body.len() <= max_bytes, "its answer is over {max_bytes} bytes");
    }
    Ok((response.status(), crate::text::decode_lossy(&body).into_owned()))
}
