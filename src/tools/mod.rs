//! The MCP client side. [`Servers`] connects, lists and calls; a [`Toolbox`] maps what a model is
//! shown to what really runs.

mod bundle;
mod child;
mod config;
mod connection;
mod fixture;
mod memory;
pub mod oauth;
mod remote;
mod secrets;
mod server;
mod servers;
mod tap;
mod toolbox;

pub use bundle::{Bundle, Folder, serve_bundles_with};
pub use config::{Launch, ServerConfig};
pub use connection::Output;
pub use fixture::Fixture;
pub use secrets::{REDACTED, Secrets};
pub use servers::Servers;
pub use tap::{Direction, Frame, Observer};
pub use toolbox::{Route, Routed, Target, Tool, Toolbox};
