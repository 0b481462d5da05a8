//! One line for each trial, with the fields of `trials` in JSON and its row's range.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::Summary;
use super::summary::{TrialLine, Trials};
use crate::text;

/// A spreadsheet's own mean of the outcomes would leave errors out.
#[derive(Clone, Copy, Serialize)]
struct Range {
    pass_rate_low: f64,
    pass_rate_high: f64,
}

pub fn write(summary: &Summary<'_>, out: &mut dyn Write) -> Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for score in &summary.results {
        let [pass_rate_low, pass_rate_high] = score.pass_rate_range.unwrap_or_default();
        for line in Trials(vec![score.row]).lines() {
            let [scenario, model, variant, case] =
                &[line.scenario, line.model, line.variant, line.case].map(defuse);
            let detail = line.detail.map(defuse);
            let detail = detail.as_deref();
            let line = TrialLine { scenario, model, variant, case, detail, ..line };
            writer.serialize((line, Range { pass_rate_low, pass_rate_high }))?;
        }
    }
    Ok(writer.flush()?)
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn defuse(text: &str) -> String {
    let text = text::line(text, usize::MAX);
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
