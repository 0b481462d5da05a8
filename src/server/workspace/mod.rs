//! The `workspace` tool set: the files under one folder and, on request, a shell.

mod document;
mod edit_file;
pub mod key_files;
mod list_directory;
mod parts;
mod read_file;
mod root;
mod run_shell_command;
mod write_file;

use std::sync::Arc;

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::registry::blocking;
use super::{Failure, Options, Registry, Reply, Tool, schema};
use root::{Place, Root};

pub fn register(registry: &mut Registry, options: &Options) -> Result<()> {
    let root = Arc::new(Root::new(options)?);
    add(registry, &root, read_file::tool(), read_file::run)?;
    add(registry, &root, list_directory::tool(), list_directory::run)?;
    if options.allow_write {
        add(registry, &root, write_file::tool(), write_file::run)?;
        add(registry, &root, edit_file::tool(), edit_file::run)?;
    }
    if options.allow_shell {
        run_shell_command::register(registry, &root.path, options)?;
    }
    Ok(())
}

fn add<A: DeserializeOwned + Send + 'static>(
    registry: &mut Registry,
    root: &Arc<Root>,
    tool: Tool,
    run: fn(&Root, A) -> Reply,
) -> Result<()> {
    let root = Arc::clone(root);
    registry.add(tool, move |arguments| {
        let root = Arc::clone(&root);
        blocking(move || run(&root, arguments))
    })
}

fn file_path() -> Value {
    schema::text("The file, relative to the workspace", 4096)
}

/// Whether `new` may go into a file that now says `old`.
fn check_new_text(place: &Place<'_>, old: &str, new: &str) -> Result<(), Failure> {
    if new.contains('\0') {
        return Err(place.refusal("a text file cannot hold a NUL character"));
    }
    parts::added_gap(old, new).map_or(Ok(()), |note| {
        Err(place.refusal(format_args!(
            "the new text has the note `{note}…]`, so it is only a part of something; leave the \
             note out, and use edit_file to change a part of a file"
        )))
    })
}
