//! The same lights, for any MCP client: over stdio, or over HTTP if an address is given.
//!
//!     cargo run --example serve
//!     LIGHTS_TOKEN=a-long-secret cargo run --example serve -- 127.0.0.1:8123

mod lights;

use callgauge::Http;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tools = lights::tools()?;
    let Some(address) = std::env::args().nth(1) else {
        return Ok(tools.serve_stdio().await?);
    };
    // Tools that change something are served over HTTP only with a token.
    let token = std::env::var("LIGHTS_TOKEN").map_err(|_| "set LIGHTS_TOKEN to a bearer token")?;
    let http = Http::bind(address)?.token(token);
    eprintln!("Serving at {}", http.url());
    Ok(tools.serve_http(http).await?)
}
