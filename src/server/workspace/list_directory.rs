//! `list_directory`: the names in one folder.

use std::io;

use serde::Deserialize;
use serde_json::json;

use super::Root;
use crate::server::{Reply, Tool, schema};

const MAX_NAMES: usize = 1000;

#[derive(Deserialize)]
pub struct Arguments {
    #[serde(default)]
    path: String,
}

pub fn tool() -> Tool {
    let path = json!({
        "type": "string",
        "description": "The folder, relative to the workspace; default \".\", its top",
    });
    Tool {
        name: "list_directory".into(),
        description: "List the folders and files in one folder of the workspace.\n\
            Example path: lib\n\
            It does not look into subfolders, and does not show what a file says; use read_file \
            for that."
            .into(),
        schema: schema::object(json!({"path": path}), &[]),
        read_only: true,
    }
}

pub fn run(root: &Root, Arguments { path }: Arguments) -> Reply {
    let place = root.place(&path)?;
    let names = place.dir.read_dir(place.path).and_then(|entries| {
        entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()
    });
    let mut names = names.map_err(|error| place.failure(error))?;
    names.sort();
    let (mut folders, mut files) = (Vec::new(), Vec::new());
    for name in names.iter().take(MAX_NAMES) {
        let kind = if place.dir.is_dir(place.path.join(name)) { &mut folders } else { &mut files };
        kind.push(name.to_string_lossy());
    }
    let mut listing = json!({"folders": folders, "files": files});
    if names.len() > MAX_NAMES {
        listing["left_out"] = (names.len() - MAX_NAMES).into();
    }
    Ok(listing)
}
