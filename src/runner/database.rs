//! Reads a database's tables through a tool that takes SQL. Start from [`Database::read`].

use std::sync::LazyLock;

use anyhow::Result;
use regex::{Captures, Regex};
use serde_json::{Map, Value};

use crate::grade::Rows;
use crate::text::pattern;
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

pub struct Database {
    pub dialect: &'static str,
    /// Each name with its first [`Database::SAMPLE_ROWS`] rows. There is at least one.
    pub tables: Vec<(String, Rows)>,
}

impl Database {
    pub const SAMPLE_ROWS: usize = 100;

    /// The argument that is named for SQL, or a query that is described as SQL.
    pub fn argument(tool: &Tool) -> Option<&String> {
        let takes_sql = |(name, schema): &(&String, &Value)| {
            let (name, about) = (name_words(name), schema["description"].as_str());
            let about = about.unwrap_or(&tool.description);
            let is_named = |word: &str| name.iter().any(|it| it == word);
            is_named("sql")
                || (is_named("query") || is_named("statement"))
                    && (about.contains("SQL") || about.contains("SELECT"))
        };
        Some(tool.schema["properties"].as_object()?.iter().find(takes_sql)?.0)
    }

    /// Whether a call gives the tool a SELECT and no other statement.
    pub fn is_a_select(tool: &Tool, arguments: &Map<String, Value>) -> bool {
        static SELECT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^\s*select\s[^;]*;?\s*$"));
        let sql = Self::argument(tool).and_then(|name| arguments.get(name)?.as_str());
        sql.is_some_and(|sql| SELECT.is_match(sql))
    }

    /// Any other name would need each dialect's own quoting to stay a name.
    pub fn is_plain(name: &str) -> bool {
        name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    }

    /// Also reads a list of dictionaries as Python prints it.
    pub fn rows(text: &str, structured: Option<&Value>) -> Option<Rows> {
        const DEEPEST: usize = 8;
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r#"'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\b(None|True|False)\b|([\[{])|([\]}])"#)
        });
        Rows::read(text, structured).or_else(|| {
            let (mut depth, mut deepest) = (0, 0);
            let json = TOKEN.replace_all(text, |found: &Captures<'_>| {
                depth = (depth + found.get(2).map_or(0, |_| 1usize))
                    .saturating_sub(found.get(3).map_or(0, |_| 1));
                deepest = deepest.max(depth);
                let constant = found.get(1).map(|it| it.as_str().to_lowercase());
                constant.map_or_else(|| found[0].to_owned(), |it| it.replace("none", "null"))
            });
            let data = (deepest <= DEEPEST).then(|| json5::from_str::<Value>(&json).ok())??;
            Rows::read("", Some(&data))
        })
    }

    /// It sends nothing but SELECTs. `None` where they give no table.
    pub async fn read(servers: &Servers, tool: &Tool, argument: &str) -> Result<Option<Self>> {
        let query = async |sql: &str| -> Result<Option<Rows>> {
            let arguments = Map::from_iter([(argument.to_owned(), sql.into())]);
            let output = servers.call(tool, arguments).await?;
            Ok(Self::rows(&output.text(), output.data()).filter(|_| !output.is_error()))
        };
        for (dialect, catalog) in CATALOGS {
            let Some(found) = query(catalog).await? else { continue };
            let names = found.rows.iter().filter_map(|row| row.first()?.as_str());
            let mut tables = Vec::new();
            for table in names.filter(|name| Self::is_plain(name)).take(MOST_TABLES) {
                let sample = format!("SELECT * FROM {table} LIMIT {}", Self::SAMPLE_ROWS);
                tables.extend(query(&sample).await?.map(|rows| (table.to_owned(), rows)));
            }
            return Ok((!tables.is_empty()).then_some(Self { dialect, tables }));
        }
        Ok(None)
    }

    /// A value as SQL spells it.
    pub fn literal(cell: &Value) -> String {
        match cell {
            Value::String(text) => format!("'{}'", text.replace('\'', "''")),
            other => other.to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn rows_that_python_printed_are_read_and_their_texts_stay() {
        let rows = Database::rows(r#"[{'a': None, 'b': "None's [", 'c': True}]"#, None).unwrap();
        assert_eq!(
            json!([rows.columns, rows.rows]),
            json!([["a", "b", "c"], [[null, "None's [", true]]])
        );
        assert_eq!(Database::rows(&"[".repeat(100_000), None), None);
        assert_eq!(Database::rows("Error: no such table", None), None);
    }
}
