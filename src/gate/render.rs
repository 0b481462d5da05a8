//! Writes [`Findings`] in each [`Format`]. Any of them may end up in a CI log, so none lets outside
//! text pass for a command to the CI system.

use std::sync::LazyLock;

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use regex::Regex;

use super::summary::{capped, document};
use super::{Findings, Status};
use crate::report::{markdown, terminal};
use crate::text;

/// GitHub refuses a comment of over 65,536 characters. This leaves room for a few lines more.
const MAX_MARKDOWN_BYTES: usize = 60_000;

/// GitHub, Azure and TeamCity act on `##[`, `##vso[` and `##teamcity[` anywhere in a line.
static COMMAND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(##[a-z]*)\[").unwrap());
/// GitHub acts on a line that starts with `::`, indented or not.
static LINE_COMMAND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^(\s*)::").unwrap());

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For the terminal
    Table,
    /// For a pull request or a job summary
    Markdown,
    /// Every figure, with no list cut short
    Json,
    /// One test for each rule and row, for CI systems
    Junit,
}

/// `width` matters only to [`Format::Table`].
pub fn render(findings: &Findings, format: Format, width: usize) -> Result<String> {
    let (written, bracket) = match format {
        // One column is kept for the backslash before a `::`.
        Format::Table => (terminal::report(&document(findings), width - 1), r"\["),
        Format::Markdown => (markdown(findings), r"\["),
        Format::Json => (serde_json::to_string_pretty(findings)? + "\n", r"\u005b"),
        Format::Junit => (junit(findings).to_string()?, "&#91;"),
    };
    let written = COMMAND.replace_all(&written, format!("${{1}}{bracket}"));
    Ok(LINE_COMMAND.replace_all(&written, r"${1}\::").into_owned())
}

fn markdown(findings: &Findings) -> String {
    let mut page = String::new();
    for part in markdown::parts(&document(findings)) {
        if page.len() + part.len() > MAX_MARKDOWN_BYTES {
            return page + "\nThe rest would not fit; `--format json` has it all.\n";
        }
        page += &part;
    }
    page
}

fn junit(findings: &Findings) -> Report {
    let safe = |words: &str| text::line(words, usize::MAX);
    let bullets =
        |items: Vec<String>| items.iter().map(|item| format!("- {item}\n")).collect::<String>();
    let test = |suite: &str, name: &str, status, message: &str, list| {
        let mut status = match status {
            Status::Passed => TestCaseStatus::success(),
            Status::NotMeasured => TestCaseStatus::non_success(NonSuccessKind::Error),
            Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        };
        status.set_message(safe(message)).set_description(bullets(list));
        let mut test = TestCase::new(name, status);
        test.set_classname(suite);
        test
    };
    let mut whole = TestSuite::new("gate");
    let status = if findings.gaps.is_empty() { Status::Passed } else { Status::NotMeasured };
    let gaps = capped(&findings.gaps);
    whole.add_test_case(test("gate", "nothing is missing", status, &gaps.join("; "), gaps));
    whole.set_system_out(markdown(findings));
    let mut report = Report::new("callgauge gate");
    report.add_test_suite(whole);
    for row in findings.results.iter().filter(|row| !row.checks.is_empty()) {
        let name = safe(&row.name());
        let mut suite = TestSuite::new(&name);
        suite.add_test_cases(row.checks.iter().map(|check| {
            test(&name, check.rule.name(), check.status, &check.summary, capped(&check.cases))
        }));
        report.add_test_suite(suite);
    }
    report
}
