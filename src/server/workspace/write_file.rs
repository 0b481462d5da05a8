//! `write_file`: creates a file, or replaces all that it says.

use serde::Deserialize;
use serde_json::json;

use super::document::Document;
use super::{Root, check_new_text, file_path};
use crate::server::{Reply, Tool, schema};

#[derive(Deserialize)]
pub struct Arguments {
    path: String,
    content: String,
}

pub fn tool() -> Tool {
    let properties = json!({
        "path": file_path(),
        "content": {"type": "string", "description": "All that the file is to hold"},
    });
    Tool {
        name: "write_file".into(),
        description: "Create a file in the workspace, with any missing folders, or replace all \
            of an existing one.\nExample: path lib/hello.txt, content Hello\n\
            It does not change a part of a file; use edit_file for that."
            .into(),
        schema: schema::object(properties, &["path", "content"]),
        read_only: false,
    }
}

pub fn run(root: &Root, Arguments { path, content }: Arguments) -> Reply {
    let place = root.file(&path)?;
    if !place.dir.exists(place.path) {
        // Before its folders are made.
        check_new_text(&place, "", &content)?;
    }
    let file = place.lock(true)?;
    let created = !place.dir.exists(place.path);
    let mut document = Document::default();
    if !created {
        // What cannot be read has an encoding that could not be kept.
        document = place.document()?;
        let before = document.text();
        root.reads.check(&place, &before, &content)?;
        check_new_text(&place, &before, &content)?;
    }
    document.set(&content);
    let bytes = file.write(&document)?;
    root.reads.forget(&place);
    Ok(json!({"path": path, "bytes": bytes, "created": created}))
}
