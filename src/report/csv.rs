//! One line for each trial, with the same fields as `trials` in JSON.

use std::io::Write;

use anyhow::Result;

use super::Summary;
use super::summary::TrialLine;
use crate::text;

pub fn write(summary: &Summary<'_>, out: &mut dyn Write) -> Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for line in summary.trials.lines() {
        let [scenario, model, variant, case] =
            &[line.scenario, line.model, line.variant, line.case].map(defuse);
        let detail = line.detail.map(defuse);
        let detail = detail.as_deref();
        writer.serialize(TrialLine { scenario, model, variant, case, detail, ..line })?;
    }
    Ok(writer.flush()?)
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn defuse(text: &str) -> String {
    let text = text::line(text, usize::MAX);
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
