//! Measures how well local models call MCP tools, and how much tool descriptions decide that.
//!
//! The product is the `callgauge` command; see the README.

mod cli;
mod gate;
mod grade;
mod http;
mod model;
mod record;
mod report;
mod sanitize;
mod server;
mod stats;
mod text;

/// The entry point of the `callgauge` binary. No part of the public API.
#[doc(hidden)]
pub use cli::main as cli_main;
