//! The text of a new scenario, comments and all.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{Author, Case};
use crate::scenario::writing::{self, comment, commented_entry, entry, word};
use crate::scenario::{Catalog, Entries, ScenarioFile};
use crate::text;
use crate::tools::Tool;

const ABOUT: &str = "A callgauge scenario. Running it starts or contacts the servers below. \
    Relative paths start from this file's folder, and `${VAR}` in a server's entry is read from \
    the environment.";
const RESET: &str = "Before a case really runs a tool that writes, name a command that undoes it:";
const READ_ONLY: &str = "Tools that change nothing, though the server does not mark them so:";
const EDITED: &str = "A copy to edit; until you do, it shows a model just what `current` does. \
    Reword a description, tighten `parameters`, or give a tool `examples:` and `does_not:` lists. \
    A tool that you delete here stays as the server gives it.";
const CASES: &str = "Rewrite these before you trust a score: a prompt that was made from a tool's \
    description flatters that description. Ask as your users would.\n\n\
    Their values are made up, so `returns` answers in the server's place, and only the choice of \
    tool and its arguments are tested. Once a prompt names real things, delete the case's \
    `tools:` to run the call on the server.";
const WRITES: &str = "Not marked read-only. With `args` and without `tools:` it really runs, so \
    give the server a `reset:` first.";
const WRITES_UNASKED: &str =
    "Not marked read-only. Without `tools:` it really runs, so give the server a `reset:` first.";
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
pub fn write(entries: &Entries, tools: &[Tool], cases: &[Case<'_>]) -> Result<ScenarioFile> {
    let mut text = comment(0, ABOUT) + "servers:\n";
    for (name, server) in &entries.servers {
        text += &format!("  {}:\n", word(name));
        text.extend(
            server.as_object().into_iter().flatten().map(|(key, value)| entry(4, key, value)),
        );
    }
    if !tools.iter().all(Tool::is_harmless) {
        text += &(comment(4, RESET) + "    # reset: ./restore-test-data.sh\n");
        text += &(comment(4, READ_ONLY) + "    # read_only: []\n");
    }

    text += "\nvariants:\n  # The tools as the server gives them at each run.\n  current: {}\n\n";
    text += &(comment(2, EDITED) + "  edited:\n    tools:\n");
    text += &Vec::from_iter(cases.iter().map(|case| copy(case.tool))).join("\n");

    text += &format!("\n{}cases:", comment(0, CASES));
    let mut ids = HashSet::from([NO_TOOL_ID.to_owned()]);
    for case in cases {
        // An id that needs no quotes after `--case`.
        let tame = case.tool.name.replace(|c: char| !c.is_alphanumeric() && !"_.".contains(c), "-");
        let stem = Some(tame.trim_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("tool");
        let id = writing::new_id(stem, |id| ids.contains(id));
        text += &format!("\n{}", item(case, &id));
        ids.insert(id);
    }
    let file = ScenarioFile::create(&entries.file, text + NO_TOOL);
    verify(&file, tools).context("cannot write these tools as a scenario")?;
    Ok(file)
}

fn copy(tool: &Tool) -> String {
    let parameters = if writing::can_hold(&tool.schema) {
        entry(8, "parameters", &tool.schema)
    } else {
        comment(8, "`parameters` stay the server's: a key or their depth does not fit a scenario.")
    };
    let description = entry(8, "description", &tool.description.trim().into());
    format!("      {}:\n{description}{parameters}", word(&tool.name))
}

fn item(Case { tool, prompt, args, author }: &Case<'_>, id: &str) -> String {
    let (note, tag) = match author {
        Author::Template => ("A starter: rewrite it.".to_owned(), "starter"),
        Author::Model(name) => {
            (format!("A model-labelled draft by {}: check it.", text::line(name, 60)), "draft")
        }
    };
    let case = json!({
        "id": id,
        "prompt": prompt,
        "tags": [tag],
        // Leaving out `args` is not enough: a tool that takes none would run.
        "tools": {&tool.name: {"returns": "ok"}},
        "expect": {"calls": [{"tool": tool.name}]},
    });
    let mut text = writing::case(2, &case, &[("id", &note)]);
    if !tool.is_harmless() {
        text += &comment(10, if tool.takes_arguments() { WRITES } else { WRITES_UNASKED });
    }
    if !args.is_empty() {
        let spell = if tool.is_harmless() { entry } else { commented_entry };
        text += &spell(10, "args", &Value::Object(args.clone()));
    }
    text
}

/// A copy that differed by itself would pass for the effect of an edit.
fn verify(file: &ScenarioFile, tools: &[Tool]) -> Result<()> {
    let scenario = file.read()?;
    let catalog = Catalog::new(&scenario, tools.to_vec())?;
    let shown = scenario.variants.iter().map(|variant| catalog.toolbox(variant, None));
    let shown: Vec<_> = shown.collect::<Result<_>>()?;
    ensure!(
        shown.windows(2).all(|pair| pair[0].specs() == pair[1].specs()),
        "their copy reads back differently"
    );
    Ok(())
}
