//! The text of a new scenario, comments and all.

use std::collections::HashSet;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::Case;
use crate::outfile::folder_of;
use crate::scenario::writing::{self, comment, entry, word};
use crate::scenario::{Catalog, Entries, ScenarioFile};
use crate::tools::Tool;
use crate::tools::fixture::PROJECT;

const ABOUT: &str = "A callgauge scenario. Running it starts or contacts the servers below. \
    Relative paths start from this file's folder, and `${VAR}` in a server's entry is read from \
    the environment.";
const FIXTURE: &str = "The server works on a copy of this folder, which is made anew after each trial that \
    wrote. Models and cases know it as /project.";
const OBSERVE: &str = "A case with a `solution` is a task: any route passes that leaves the same state. That is \
    what these probes read; `files` leaves out `.git`.";
const RESET: &str = "A tool that may write is graded and not run, until a command undoes it:";
const READ_ONLY: &str = "Tools that change nothing, though the server does not mark them so:";
const INSTRUCTIONS: &str = "The server's instructions join the system prompt, as in most clients.";
const EDITED: &str = "To try other wording, delete the `# ` before a tool's name and before the key \
    that you change, or give it `examples:` and `does_not:` lists. All else stays as the server gives it.";
const CASES: &str = "Rewrite these before you trust a score: a prompt that was made from a tool's \
    description flatters that description. Ask as your users would.\n\n\
    Their values are made up, so `returns` answers in the server's place, and only the choice of \
    tool and its arguments are tested. Once a prompt names real things, delete the case's \
    `tools:` to run the call on the server.";
pub const TAG: &str = "starter";
const NO_TOOL_ID: &str = "no-tool";
const NO_TOOL: &str = "
  # A starter: the model must answer in words.
  - id: no-tool
    prompt: Thanks, that is all I needed.
    tags: [starter]
    expect: {calls: []}
";

/// Whether a scenario can say anything about this tool.
pub fn can_name(tool: &Tool) -> bool {
    writing::can_be_key(&tool.name)
}

/// `tools` are all that the servers list, and `cases` has one for each that [can be named](can_name).
pub fn write(
    entries: &Entries,
    tools: &[Tool],
    has_instructions: bool,
    cases: &[Case<'_>],
) -> Result<ScenarioFile> {
    let mut text = comment(0, ABOUT);
    if let Some(folder) = &entries.fixture {
        text += &format!("\n{}fixture:\n{}", comment(0, FIXTURE), entry(2, "copy", &json!(folder)));
        text += &entry(0, "system", &json!(format!("The project is in {PROJECT}.")));
        let mut probes = json!({"files": {"files": "."}});
        if folder_of(&entries.file).join(folder).join(".git").exists() {
            probes["status"] = json!({"run": "git status --porcelain --branch"});
            probes["refs"] = json!({"run": "git for-each-ref --format='%(refname) %(tree:short)'"});
            probes["log"] = json!({"run": "git log --format=%s --branches"});
        }
        text += &format!("\n{}{}\n", comment(0, OBSERVE), entry(0, "observe", &probes));
    }
    text += "servers:\n";
    for (name, server) in &entries.servers {
        text += &format!("  {}:\n", word(name));
        text.extend(
            server.as_object().into_iter().flatten().map(|(key, value)| entry(4, key, value)),
        );
    }
    if !tools.iter().all(Tool::is_harmless) {
        if entries.fixture.is_none() {
            text += &(comment(4, RESET) + "    # reset: ./restore-test-data.sh\n");
        }
        text += &(comment(4, READ_ONLY) + "    # read_only: []\n");
    }

    text += "\nvariants:\n  # The tools as the server gives them at each run.\n  current:";
    let own = if has_instructions {
        format!("\n{}    instructions: true", comment(4, INSTRUCTIONS))
    } else {
        " {}".to_owned()
    };
    let extends = if has_instructions { "    extends: current\n" } else { "" };
    text += &format!("{own}\n\n{}  edited:\n{extends}    tools:\n", comment(2, EDITED));
    text += &Vec::from_iter(cases.iter().map(|case| copy(case.tool))).join("\n");

    text += &format!("\n{}cases:", comment(0, CASES));
    let mut ids = HashSet::from([NO_TOOL_ID.to_owned()]);
    for case in cases {
        let id = writing::new_id(&writing::id_stem(&case.tool.name), |id| ids.contains(id));
        text += &format!("\n{}", item(case, &id));
        ids.insert(id);
    }
    let file = ScenarioFile::create(&entries.file, text + NO_TOOL);
    let catalog = file.read().and_then(|scenario| Catalog::new(&scenario, tools.to_vec()));
    catalog.context("cannot write these tools as a scenario")?;
    Ok(file)
}

/// A scenario's text without what it says about its starters.
pub fn without_advice(text: &str) -> String {
    let advice = comment(0, CASES);
    text.replace(&advice, "").replace(&advice.replace('\n', "\r\n"), "")
}

/// As a comment, since a copy in force would hide each later change to the server.
fn copy(tool: &Tool) -> String {
    let mut keys = json!({"description": tool.description.trim()});
    if writing::can_hold(&tool.schema) {
        keys["parameters"] = tool.schema.clone();
    }
    let lines = keys.as_object().into_iter().flatten().map(|(key, value)| entry(2, key, value));
    writing::commented(6, &format!("{}:\n{}", word(&tool.name), String::from_iter(lines)))
}

fn item(Case { tool, prompt, args }: &Case<'_>, id: &str) -> String {
    let case = json!({
        "id": id,
        "prompt": prompt,
        "tags": [TAG],
        "tools": {&tool.name: {"returns": "ok"}},
        "expect": {"calls": [{"tool": tool.name}]},
    });
    let mut text = writing::case(2, &case, &[("id", "A starter: rewrite it.")]);
    if !args.is_empty() {
        text += &entry(10, "args", &Value::Object(args.clone()));
    }
    text
}
