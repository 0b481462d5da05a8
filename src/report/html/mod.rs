//! One page that needs no other file. Its tables come from the [`Document`]; its script draws the
//! grid of cases from embedded JSON. The policy allows that script and style sheet, and nothing else.

mod cases;
mod chart;
mod descriptions;
mod patterns;

use std::io::Write;

use anyhow::Result;
use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::document::{Block, Body, Document, Section, diagnosis, figures};
use super::json::Escaped;
use super::{Score, Summary};
use crate::text::printable;
use cases::Cases;
use chart::Chart;
use descriptions::Comparison;

const STYLE: &str = include_str!("../../../templates/report.css");
const SCRIPT: &str = include_str!("../../../templates/report.js");

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    summary: &'a Summary<'a>,
    document: &'a Document,
    scenarios: Vec<Scenario<'a>>,
    cases: &'a Cases<'a>,
    version: &'static str,
}

struct Scenario<'a> {
    section: &'a Section,
    diagnosis: Vec<&'a Block>,
    details: Vec<&'a Block>,
    has_attacks: bool,
    chart: Option<Chart<'a>>,
    descriptions: Vec<Comparison<'a>>,
}

impl<'a> Scenario<'a> {
    fn of(summary: &Summary<'a>, section: &'a Section, scores: &[Score<'a>]) -> Self {
        let (diagnosis, details) =
            section.details.iter().partition(|it| it.title == diagnosis::TITLE);
        let mut attacked = summary.injection.iter().filter(|it| it.returned > 0);
        Self {
            section,
            diagnosis,
            details,
            has_attacks: attacked.any(|it| it.key.scenario == section.title),
            chart: Chart::of(scores),
            descriptions: descriptions::of(scores),
        }
    }
}

pub fn write(summary: &Summary<'_>, out: &mut dyn Write) -> Result<()> {
    let document = &Document::of(summary);
    let cases = &Cases::of(summary)?;
    let scenario = |(section, scores)| Scenario::of(summary, section, scores);
    let scenarios = document.sections.iter().zip(summary.scenarios()).map(scenario).collect();
    let page = Page { summary, document, scenarios, cases, version: env!("CARGO_PKG_VERSION") };
    // The template escapes markup but not controls, such as those that reverse the text after them.
    out.write_all(printable(&page.render()?).as_bytes())?;
    write!(out, r#"<script id="data" type="application/json">"#)?;
    serde_json::to_writer(Escaped { out, also: b"<>&" }, cases)?;
    Ok(writeln!(out, "</script>\n<script>{}</script>\n</body>\n</html>", printable(SCRIPT))?)
}

/// How a content security policy names an inline script or style sheet: its SHA-256, in Base64.
fn source(text: &str) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(printable(text).as_bytes())))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_source_is_the_hash_that_browsers_compute() {
        // The example in the Content Security Policy specification.
        let expected = "sha256-qznLcsROx4GACP2dm0UCKCzCG+HiZ1guq6ZZDob/Tng=";
        assert_eq!(super::source("alert('Hello, world.');"), expected);
    }
}
