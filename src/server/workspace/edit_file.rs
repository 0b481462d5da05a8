//! `edit_file`: replaces an exact string, which must be unique unless all are meant.

use serde::Deserialize;
use serde_json::json;

use super::{Root, check_new_text, file_path};
use crate::server::{Reply, Tool, schema};

const MAX_GROWTH_BYTES: usize = 16_000_000;

#[derive(Deserialize)]
pub struct Arguments {
    path: String,
    old_string: String,
    new_string: String,
    #[serde(default)]
    replace_all: bool,
}

pub fn tool() -> Tool {
    let properties = json!({
        "path": file_path(),
        "old_string": {
            "type": "string",
            "description": "The text to replace, exactly as the file has it",
            "minLength": 1,
        },
        "new_string": {"type": "string", "description": "What replaces it; empty to delete it"},
        "replace_all": {
            "type": "boolean",
            "description": "Replace every occurrence; default false: there must be just one",
        },
    });
    Tool {
        name: "edit_file".into(),
        description: "Replace some text in an existing file of the workspace, and keep the rest.\n\
            Example: path lib/theme.css, old_string color: red, new_string color: blue\n\
            It does not create files; use write_file for that."
            .into(),
        schema: schema::object(properties, &["path", "old_string", "new_string"]),
        read_only: false,
    }
}

pub fn run(root: &Root, arguments: Arguments) -> Reply {
    let Arguments { path, old_string, new_string, replace_all } = arguments;
    let place = root.file(&path)?;
    let file = place.lock(false)?;
    let mut document = place.document()?;
    let (before, found) = (document.text(), document.find(&old_string));
    let count = found.places.len();
    if count == 0 {
        return Err(place.refusal("does not hold old_string; read the file, and copy it exactly"));
    }
    if !replace_all && !found.is_unique {
        return Err(place.refusal(
            "holds old_string more than once; add the text around it, or set replace_all",
        ));
    }
    if count.saturating_mul(new_string.len()) > MAX_GROWTH_BYTES {
        return Err(place.refusal(format_args!("would gain over {MAX_GROWTH_BYTES} bytes")));
    }
    check_new_text(&place, &before, &new_string)?;
    if !document.replace(&found, &new_string) {
        return Err(place.refusal("would not change: new_string is the same as old_string"));
    }
    file.write(&document)?;
    root.reads.note_edit(&place, &before, &document.text());
    Ok(json!({"path": path, "replaced": count}))
}
