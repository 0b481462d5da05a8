//! The MCP client side. [`Servers`] connects, lists and calls; a [`Toolbox`] maps what a model is
//! shown to what really runs.

mod bundle;
mod child;
mod config;
mod connection;
mod fixture;
mod memory;
pub mod oauth;
mod output;
mod remote;
mod secrets;
mod server;
mod servers;
mod toolbox;
mod trace;

pub use bundle::{Bundle, Folder, serve_bundles_with};
pub use config::{Launch, ServerConfig};
pub use fixture::Fixture;
pub use output::Output;
pub use secrets::{REDACTED, Secrets};
pub use servers::{Purpose, Servers};
pub use toolbox::{Effect, Route, Routed, Target, Tool, Toolbox};
pub use trace::{Direction, Frame, Observer};
