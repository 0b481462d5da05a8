//! `callgauge serve`.
