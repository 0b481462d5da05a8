//! `callgauge sanitize`.
