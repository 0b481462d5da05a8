//! The MCP client side. [`Servers`] connects, lists and calls; a [`Toolbox`] maps what a model is
//! shown to what really runs.

mod bundle;
mod caller;
mod child;
mod command;
mod config;
mod connection;
pub mod fixture;
mod leftover;
mod memory;
mod message;
pub mod oauth;
mod output;
mod post;
mod remote;
mod reset;
mod secrets;
mod server;
mod servers;
mod tool;
mod toolbox;
mod trace;
mod validator;

pub use bundle::{Bundle, serve_bundles_with};
pub use caller::{Caller, Fit};
pub use child::inherited;
pub use command::Command;
pub use config::{Launch, ServerConfig};
pub use fixture::{Fixture, FixtureFolder};
pub use leftover::remove_leftovers;
pub use message::Skipped;
pub use output::Output;
pub use secrets::{REDACTED, Secrets, is_keyword, may_be_secret};
pub use servers::{Purpose, Servers};
pub use tool::{Effect, Target, Tool};
pub use toolbox::{Flattened, Route, Routed, Toolbox};
pub use trace::{Direction, Frame, Observer};
