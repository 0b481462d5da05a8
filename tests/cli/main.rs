//! Drives the real binary. One test binary keeps linking quick.

mod bundled;
mod gate;
mod report;
mod sanitize;
mod serve;
mod support;
