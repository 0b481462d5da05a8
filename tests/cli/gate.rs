//! `callgauge gate`.
