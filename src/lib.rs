//! Measures how well local models call MCP tools, and how much tool descriptions decide that.
//!
//! The product is the `callgauge` command; see the README.

mod agent;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod ask;
mod cli;
mod gate;
mod grade;
mod hash;
mod http;
mod import;
mod lint;
mod model;
mod record;
mod report;
mod runner;
mod sanitize;
mod scenario;
mod server;
mod starter;
mod stats;
mod text;
mod tools;

/// The entry point of the `callgauge` binary. No part of the public API.
#[doc(hidden)]
pub use cli::main as cli_main;
