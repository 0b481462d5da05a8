//! Measures how well local models call MCP tools, and how much tool descriptions decide that.
//!
//! The main product is the `callgauge` command. This library does three of its jobs in your own
//! program, on a Tokio runtime with I/O and time enabled:
//!
//! - Define a [`Tool`] once, collect it in [`Tools`], and serve those over stdio or [`Http`].
//! - Put them to work in an [`Agent`], beside bundled [`Set`]s and outside MCP servers.
//! - Measure them in a [`Scenario`], and read the [`Summary`] of a [`Run`].
//!
//! [`sanitize`](fn@sanitize) cleans tool output. The repository's `examples` show all of it.

// The `bench` feature makes internals reachable, and they are no part of the API.
#![cfg_attr(not(feature = "bench"), warn(missing_docs))]

mod agent;
mod api;
mod ask;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod cli;
mod draft;
mod gate;
mod grade;
mod harden;
mod hash;
mod http;
mod import;
mod json_text;
mod lint;
mod model;
mod outfile;
mod proxy;
mod record;
mod replace;
mod report;
mod runner;
mod sanitize;
mod scenario;
mod server;
mod starter;
mod stats;
mod text;
mod tools;
mod words;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

pub use api::*;
/// The entry point of the `callgauge` binary. No part of the public API.
#[doc(hidden)]
pub use cli::main as cli_main;
