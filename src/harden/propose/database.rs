//! Says what tables, columns and values a tool that takes SQL has.

use anyhow::Result;
use indexmap::IndexSet;

use super::facts::Fact;
use crate::grade::Rows;
use crate::runner::Database;
use crate::scenario::Case;
use crate::tools::{Servers, Tool};

/// A column with more different values holds data, and not choices.
const MOST_CHOICES: usize = 6;
const LONGEST_VALUE: usize = 30;

/// The argument that says it takes SQL, or that some reference or solution gives a SELECT.
fn sql_argument<'a>(tool: &'a Tool, cases: &[Case]) -> Option<&'a String> {
    let calls = cases.iter().flat_map(Case::expected_calls).filter(|c| c.tool == tool.name);
    let references = calls.flat_map(|call| &call.same_rows).flat_map(|same| &same.references);
    let solved = cases.iter().flat_map(Case::solution).filter(|call| call.tool == tool.name);
    let right = references.chain(solved.map(|call| &call.args));
    let selects = |name: &&String| {
        let mut given = right.clone().filter_map(|arguments| arguments.get(*name)?.as_str());
        given.any(|text| text.trim_start().to_lowercase().starts_with("select "))
    };
    Database::argument(tool).or_else(|| tool.arguments()?.keys().find(selects))
}

pub async fn facts(servers: &Servers, tool: &Tool, cases: &[Case]) -> Result<Vec<Fact>> {
    let Some(argument) = sql_argument(tool, cases) else { return Ok(Vec::new()) };
    let Some(Database { dialect, tables }) = Database::read(servers, tool, argument).await? else {
        return Ok(Vec::new());
    };
    let (mut listed, mut values) = (Vec::new(), Vec::new());
    for (table, sample) in &tables {
        listed.push(format!("{table}({})", sample.columns.join(", ")));
        for (at, column) in sample.columns.iter().enumerate() {
            values.extend(describe(sample, at).map(|what| format!("{table}.{column} {what}.")));
        }
    }
    let takes = if tool.is_harmless() { "SELECT" } else { "statement" };
    let listed = format!("Takes one {dialect} {takes} on these tables:\n{}", listed.join("\n"));
    let fact = |kind: &str, text| Fact { kind: kind.into(), text, tools: vec![tool.name.clone()] };
    Ok(vec![fact("tables and columns", listed), fact("column values", values.join(" "))])
}

/// A column's few values, or the format of a date, a time or a code.
fn describe(sample: &Rows, column: usize) -> Option<String> {
    let cells = sample.rows.iter().map(|row| &row[column]).filter(|cell| !cell.is_null());
    let values: IndexSet<String> = cells.clone().map(Database::literal).collect();
    let first = values.first().filter(|_| values.iter().all(|v| v.len() <= LONGEST_VALUE))?;
    if values.len() <= MOST_CHOICES && cells.count() >= 2 * values.len() {
        let is_whole = sample.rows.len() < Database::SAMPLE_ROWS && !sample.truncated;
        let lead = if is_whole { "is one of" } else { "has values such as" };
        return Some(format!("{lead} {}", Vec::from_iter(values).join(", ")));
    }
    let is_format = first.starts_with('\'') && !first.contains(char::is_alphabetic);
    is_format.then(|| format!("looks like {first}"))
}
