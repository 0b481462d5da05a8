//! Reads a SQLite file as data, since two routes to the same rows leave different bytes.

use std::path::Path;

use anyhow::Result;
use rusqlite::Connection;
use rusqlite::types::ValueRef;
use serde_json::{Map, Value, json};

const HEADER: &[u8] = b"SQLite format 3\0";
/// The endings of the files that SQLite keeps beside a database.
pub const COMPANIONS: [&str; 3] = ["-wal", "-journal", "-shm"];
/// Spacing and capitals in a definition say nothing. A table is told by its columns.
const DEFINITIONS: &str = "SELECT type, name, type = 'table' AND sql NOT LIKE 'CREATE VIRTUAL%', \
    lower(replace(replace(sql, ' ', ''), char(10), '')) FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'";
const COLUMNS: &str =
    r#"SELECT name, upper(type) AS type, "notnull", dflt_value, pk FROM pragma_table_info(?1)"#;

/// A line of JSON for each definition and each row. `None` for another kind of file, and for one
/// that SQLite cannot read.
pub fn lines(path: &Path, bytes: &[u8]) -> Option<String> {
    bytes.starts_with(HEADER).then(|| dump(path, bytes).ok())?
}

fn dump(path: &Path, bytes: &[u8]) -> Result<String> {
    // Opening a database may change it, so this opens a copy.
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("copy"), bytes)?;
    for ending in &COMPANIONS[..2] {
        let mut companion = path.as_os_str().to_owned();
        companion.push(ending);
        if Path::new(&companion).symlink_metadata().is_ok_and(|it| it.is_file()) {
            std::fs::copy(companion, folder.path().join(format!("copy{ending}")))?;
        }
    }
    let database = Connection::open(folder.path().join("copy"))?;
    database.pragma_update(None, "trusted_schema", false)?;
    let mut definitions = database.prepare(DEFINITIONS)?;
    let mut lines = Vec::new();
    for definition in definitions.query_map([], |row| row.try_into())? {
        let (kind, name, has_rows, sql): (String, String, bool, String) = definition?;
        if !has_rows {
            lines.push(json!({kind: name, "is": sql}));
            continue;
        }
        let columns = rows(&database, COLUMNS, [&name])?;
        lines.extend(columns.into_iter().map(|it| json!({format!("column of {name}"): it})));
        let all = format!("SELECT * FROM \"{}\"", name.replace('"', "\"\""));
        lines.extend(rows(&database, &all, [])?.into_iter().map(|row| json!({&name: row})));
    }
    Ok(lines.iter().map(|line| format!("{line}\n")).collect())
}

fn rows(database: &Connection, sql: &str, values: impl rusqlite::Params) -> Result<Vec<Value>> {
    let cell = |value: ValueRef<'_>| match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(text) => String::from_utf8_lossy(text).into(),
        ValueRef::Blob(bytes) => crate::hash::hex(&bytes).into(),
    };
    let mut statement = database.prepare(sql)?;
    let names = Vec::from_iter(statement.column_names().map(str::to_owned));
    let rows = statement.query_map(values, |row| {
        let cells =
            names.iter().enumerate().map(|(at, it)| Ok((it.clone(), cell(row.get_ref(at)?))));
        cells.collect::<rusqlite::Result<Map<_, _>>>().map(Value::Object)
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(statements: &str) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("shop.db");
        let still_open = Connection::open(&path).unwrap();
        still_open.execute_batch(statements).unwrap();
        lines(&path, &std::fs::read(&path).unwrap())
    }

    #[test]
    fn routes_to_the_same_rows_read_alike_and_other_rows_do_not() {
        let direct = after("CREATE TABLE t(n int); INSERT INTO t VALUES (9)").unwrap();
        assert!(direct.ends_with("{\"t\":{\"n\":9}}\n"), "{direct}");
        let roundabout = "PRAGMA journal_mode = WAL; create table t ( n INT ); \
            INSERT INTO t VALUES (5); UPDATE t SET n = 9";
        assert_eq!(after(roundabout).unwrap(), direct);
        assert_ne!(after(&format!("{roundabout}; UPDATE t SET n = 8")).unwrap(), direct);
        assert_ne!(after(&format!("{roundabout}; CREATE INDEX i ON t(n)")).unwrap(), direct);
        assert_eq!(lines(Path::new("broken.db"), &[HEADER, b"and no more"].concat()), None);
    }
}
