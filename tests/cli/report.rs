//! `callgauge report`.
