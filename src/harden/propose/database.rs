//! Reads a database's tables and columns through a tool that takes SQL.

use anyhow::Result;
use indexmap::IndexSet;
use serde_json::{Map, Value};

use super::facts::Fact;
use crate::grade::Rows;
use crate::scenario::Case;
use crate::tools::{Servers, Tool};
use crate::words::name_words;

const CATALOGS: [(&str, &str); 2] = [
    (
        "SQLite",
        "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite%'",
    ),
    (
        "SQL",
        "SELECT table_name FROM information_schema.tables WHERE table_schema NOT IN \
         ('information_schema', 'pg_catalog', 'mysql', 'performance_schema', 'sys') ORDER BY 1",
    ),
];
const MOST_TABLES: usize = 20;
const SAMPLE_ROWS: usize = 100;
/// A column with more different values holds data, and not choices.
const MOST_CHOICES: usize = 6;
const LONGEST_VALUE: usize = 30;

/// The argument that is named for SQL, or that some reference gives a SELECT.
fn sql_argument<'a>(tool: &'a Tool, cases: &[Case]) -> Option<&'a String> {
    let calls = cases.iter().flat_map(Case::expected_calls).filter(|c| c.tool == tool.name);
    let references = calls.flat_map(|call| &call.same_rows).flat_map(|same| &same.references);
    tool.arguments()?.keys().find(|name| {
        let mut given = references.clone().filter_map(|arguments| arguments.get(*name)?.as_str());
        name_words(name).contains(&"sql".to_owned())
            || given.any(|text| text.trim_start().to_lowercase().starts_with("select "))
    })
}

pub async fn facts(servers: &Servers, tool: &Tool, cases: &[Case]) -> Result<Vec<Fact>> {
    let Some(argument) = sql_argument(tool, cases) else { return Ok(Vec::new()) };
    let query = async |sql: &str| -> Result<Option<Rows>> {
        let output = servers.call(tool, Map::from_iter([(argument.clone(), sql.into())])).await?;
        Ok(Rows::read(&output.text(), output.data()).filter(|_| !output.is_error()))
    };
    for (dialect, catalog) in CATALOGS {
        let Some(found) = query(catalog).await? else { continue };
        // Any other name would need each dialect's own quoting to stay a name.
        let is_plain = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let names = found.rows.iter().filter_map(|row| row.first()?.as_str()).filter(is_plain);
        let (mut tables, mut values) = (Vec::new(), Vec::new());
        for table in names.take(MOST_TABLES) {
            let Some(sample) = query(&format!("SELECT * FROM {table} LIMIT {SAMPLE_ROWS}")).await?
            else {
                continue;
            };
            tables.push(format!("{table}({})", sample.columns.join(", ")));
            for (at, column) in sample.columns.iter().enumerate() {
                values
                    .extend(describe(&sample, at).map(|what| format!("{table}.{column} {what}.")));
            }
        }
        if tables.is_empty() {
            break;
        }
        let tables = format!("Takes one {dialect} SELECT on these tables:\n{}", tables.join("\n"));
        let fact =
            |kind: &str, text| Fact { kind: kind.into(), text, tools: vec![tool.name.clone()] };
        return Ok(vec![
            fact("tables and columns", tables),
            fact("column values", values.join(" ")),
        ]);
    }
    Ok(Vec::new())
}

/// A column's few values, or the format of a date, a time or a code.
fn describe(sample: &Rows, column: usize) -> Option<String> {
    let cells = sample.rows.iter().map(|row| &row[column]).filter(|cell| !cell.is_null());
    let spell = |cell: &Value| match cell {
        Value::String(text) => format!("'{}'", text.replace('\'', "''")),
        other => other.to_string(),
    };
    let values: IndexSet<String> = cells.clone().map(spell).collect();
    let first = values.first().filter(|_| values.iter().all(|v| v.len() <= LONGEST_VALUE))?;
    if values.len() <= MOST_CHOICES && cells.count() >= 2 * values.len() {
        let is_whole = sample.rows.len() < SAMPLE_ROWS && !sample.truncated;
        let lead = if is_whole { "is one of" } else { "has values such as" };
        return Some(format!("{lead} {}", Vec::from_iter(values).join(", ")));
    }
    let is_format = first.starts_with('\'') && !first.contains(char::is_alphabetic);
    is_format.then(|| format!("looks like {first}"))
}
