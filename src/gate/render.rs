//! Writes [`Findings`] in each [`Format`]. Any of them may end up in a CI log, so none lets outside
//! text pass for a command to the CI system.

use std::sync::LazyLock;

use anyhow::Result;
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Table, presets};
use console::{Style, style};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use regex::Regex;

use super::outline::{Block, capped, outline};
use super::{Findings, Status};
use crate::text::{self, markdown as escape};

/// GitHub drops a job summary of over 1 MiB. Half of that leaves room for the last escapes.
const MAX_MARKDOWN_BYTES: usize = 1 << 19;

/// GitHub, Azure and TeamCity act on `##[`, `##vso[` and `##teamcity[` anywhere in a line.
static COMMAND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(##[a-z]*)\[").unwrap());
/// GitHub acts on a line that starts with `::`, indented or not.
static LINE_COMMAND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^(\s*)::").unwrap());

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For the terminal
    Table,
    /// For a pull request or a job summary
    #[value(alias = "md")]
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
        Format::Table => (terminal(&outline(findings), width - 1), r"\["),
        Format::Markdown => (markdown(&outline(findings)), r"\["),
        Format::Json => (serde_json::to_string_pretty(findings)? + "\n", r"\u005b"),
        Format::Junit => (junit(findings).to_string()?, "&#91;"),
    };
    let written = COMMAND.replace_all(&written, format!("${{1}}{bracket}"));
    Ok(LINE_COMMAND.replace_all(&written, r"${1}\::").into_owned())
}

fn terminal(blocks: &[Block], width: usize) -> String {
    let paint = |status| match status {
        Status::Passed => Style::new().green(),
        Status::NotMeasured => Style::new().yellow(),
        Status::Failed => Style::new().red(),
    };
    let wrap = |lead: &str, words: &str| text::wrap(lead, &text::line(words, usize::MAX), width);
    let mut lines: Vec<String> = Vec::new();
    for block in blocks {
        match block {
            Block::Title(status, title) => {
                lines.push(format!("{}\n", paint(*status).bold().apply_to(title)));
            }
            Block::Heading(heading) => lines.push(format!("\n{}", style(wrap("", heading)).bold())),
            Block::Table(cells) => lines.push(grid(cells, width)),
            Block::Item { status, text, list } => {
                let word =
                    status.map(|status| format!("{} ", paint(status).apply_to(status.word())));
                lines.push(wrap(&format!("  {}", word.as_deref().unwrap_or("- ")), text));
                lines.extend(list.iter().map(|item| wrap("    - ", item)));
            }
            Block::Diff { subject, lines: diff } => {
                lines.push(wrap("  ", subject));
                for line in diff {
                    let (sign, rest) = line.split_at(if line == "@@" { 2 } else { 1 });
                    let colour = match sign {
                        "-" => paint(Status::Failed),
                        "+" => paint(Status::Passed),
                        _ => Style::new(),
                    };
                    let wrapped = text::wrap(&format!("    {sign} "), rest, width);
                    lines.push(colour.apply_to(wrapped.trim_end()).to_string());
                }
            }
        }
    }
    lines.join("\n") + "\n"
}

/// Only the first column, the names, gives way to the width.
fn grid(cells: &[Vec<String>], width: usize) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
    table.set_width(u16::try_from(width).unwrap_or(u16::MAX)).add_rows(cells);
    for (at, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if at == 0 { 0 } else { 2 }, 0));
        if at > 0 {
            column.set_constraint(ColumnConstraint::ContentWidth);
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

fn markdown(blocks: &[Block]) -> String {
    let mut page = String::new();
    for (at, block) in blocks.iter().enumerate() {
        let written = match block {
            Block::Title(_, title) => format!("## {title}\n"),
            Block::Heading(heading) => format!("### {}\n", escape(heading)),
            Block::Table(cells) => {
                let line = |cells: &Vec<String>| {
                    cells.iter().map(|cell| format!("| {} ", escape(cell))).collect::<String>()
                        + "|\n"
                };
                let rule = format!("|---|{}\n", "--:|".repeat(cells[0].len() - 1));
                line(&cells[0]) + &rule + &cells[1..].iter().map(line).collect::<String>()
            }
            Block::Item { status, text, list } => {
                let word =
                    status.map(|status| format!("**{}** ", status.word())).unwrap_or_default();
                let list: String =
                    list.iter().map(|item| format!("  - {}\n", escape(item))).collect();
                format!("- {word}{}\n{list}", escape(text))
            }
            Block::Diff { subject, lines } => {
                let lines = lines.join("\n");
                let ticks = lines.split(|c| c != '`').map(str::len).max().unwrap_or(0);
                let fence = "`".repeat(ticks.max(2) + 1);
                format!("#### {}\n\n{fence}diff\n{lines}\n{fence}\n", escape(subject))
            }
        };
        if page.len() + written.len() > MAX_MARKDOWN_BYTES {
            let rest = text::count(blocks.len() - at, "more part");
            return format!("{page}\n{rest} would not fit; `--format json` has them all.\n");
        }
        let in_list = matches!(blocks[..=at], [.., Block::Item { .. }, Block::Item { .. }]);
        page += if at == 0 || in_list { "" } else { "\n" };
        page += &written;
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
    whole.set_system_out(markdown(&outline(findings)));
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
