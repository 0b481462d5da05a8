//! Drives the real binary. One test binary keeps linking quick.

mod ask;
mod backend;
mod bfcl;
mod bundled;
mod check;
mod demo;
mod docs;
mod draft;
mod files;
mod gate;
mod harden;
mod init;
mod library;
mod login;
mod report;
mod run;
mod sanitize;
mod serve;
mod servers;
mod sheets;
mod support;
mod tasks;
