//! `analyze_code_local`: a review of source code.

use serde::Deserialize;
use serde_json::json;

use super::{Choice, MAX_INPUT_CHARS, Task};
use crate::server::{Tool, schema};
use crate::text;

#[derive(Deserialize)]
pub struct Arguments {
    code: String,
    language: String,
    #[serde(default)]
    analysis_type: Analysis,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Analysis {
    Security,
    Performance,
    Quality,
    Bugs,
    #[default]
    General,
}

pub fn tool() -> Tool {
    let properties = json!({
        "code": schema::text("The source code itself, and not a path", MAX_INPUT_CHARS),
        "language": schema::text("Its programming language", 100),
        "analysis_type": {
            "type": "string",
            "description": "What to look for; default general",
            "enum": ["security", "performance", "quality", "bugs", "general"],
        },
    });
    Tool {
        name: "analyze_code_local".into(),
        description: "Have a local model review source code of any length, and return its \
            findings.\nExample: code puts(gets(line));, language C, analysis_type security\n\
            It does not run, write or change code."
            .into(),
        schema: schema::object(properties, &["code", "language"]),
        read_only: true,
    }
}

pub fn task(Arguments { code, language, analysis_type }: Arguments) -> (Choice, Task) {
    let sought = match analysis_type {
        Analysis::Security => {
            "security flaws, such as injection, exposed secrets or missing checks"
        }
        Analysis::Performance => "needless work and needless use of memory",
        Analysis::Quality => "what makes it hard to read, test or change",
        Analysis::Bugs => "bugs: wrong results, crashes and unhandled cases",
        Analysis::General => "its most important problems of any kind",
    };
    let review = format!("Review this {} code for {sought}.", text::line(&language, 100));
    // Numbered before it is cut, so that a finding in any piece names the right line.
    let numbered = code.trim_end().lines().zip(1..);
    let task = Task {
        system: None,
        text: numbered.map(|(line, number)| format!("{number}| {line}\n")).collect(),
        instruction: format!("{review} Give each finding with its line number and a fix."),
        notes: format!("{review} List each finding with its line number."),
        conclusion: "Merge them into one code review, the worst finding first. Keep the line \
            numbers, and drop repeats."
            .into(),
    };
    (Choice::Code, task)
}
