//! `read_file`: a text file, or as many of its lines as one result holds.

use serde::Deserialize;
use serde_json::json;

use super::{Root, file_path};
use crate::server::{Reply, Tool, schema};
use crate::text;

/// About half of the default context.
const MAX_RESULT_BYTES: usize = 16_000;

#[derive(Deserialize)]
pub struct Arguments {
    path: String,
    start_line: Option<f64>,
    max_lines: Option<f64>,
}

pub fn tool() -> Tool {
    let properties = json!({
        "path": file_path(),
        "start_line": schema::integer("The first line to return; default 1", 1),
        "max_lines": schema::integer("How many lines to return; default all", 1),
    });
    Tool {
        name: "read_file".into(),
        description: "Read one text file in the workspace, whole or some of its lines. A long \
            file comes in parts.\nExample path: lib/util.js\n\
            It does not list folders; use list_directory for that."
            .into(),
        schema: schema::object(properties, &["path"]),
        read_only: true,
    }
}

pub fn run(root: &Root, Arguments { path, start_line, max_lines }: Arguments) -> Reply {
    let place = root.file(&path)?;
    let whole = place.document()?.text();
    let lines = || whole.split_inclusive('\n');
    let (total, first) = (lines().count(), start_line.map_or(1, |line| line as usize));
    if first > total.max(1) {
        return Err(place.refusal(format_args!("has only {}", text::count(total, "line"))));
    }
    let wanted = lines().skip(first - 1).take(max_lines.map_or(total, |most| most as usize));
    let (mut shown, mut whole_lines) = (String::new(), first - 1..first - 1);
    for (line, number) in wanted.zip(first..) {
        if shown.len() + line.len() <= MAX_RESULT_BYTES {
            shown.push_str(line);
            whole_lines.end = number;
            continue;
        }
        if shown.is_empty() {
            let start = &line[..line.floor_char_boundary(MAX_RESULT_BYTES)];
            let (kept, all) = (start.len(), line.len());
            shown = format!("{start}\n[Line {number} of {total} is cut: {kept} of {all} bytes.]");
            if number < total {
                shown += &format!("\n[Go on at start_line {}.]", number + 1);
            }
        } else {
            let last = number - 1;
            shown +=
                &format!("[Lines {first} to {last} of {total}. Go on at start_line {number}.]");
        }
        break;
    }
    root.reads.note(&place, &whole, whole_lines);
    Ok(shown.into())
}
