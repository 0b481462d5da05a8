//! `query_database`: one read-only SQL statement over the made-up conference.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use rusqlite::config::DbConfig;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, Error, ErrorCode};
use serde::Deserialize;
use serde_json::{Value, json};

use super::sql_functions;
use crate::server::registry::{Failure, Registry, Reply, Tool, blocking};
use crate::server::schema;
use crate::text;

const FIXTURE: &str = include_str!("../../../fixtures/conference.sql");
const DEADLINE: Duration = Duration::from_secs(2);
const MAX_ROWS: usize = 100;
const MAX_RESULT_BYTES: usize = 16_000;
const MAX_VALUE_BYTES: i32 = 10_000;
const MAX_SQL_CHARS: usize = 10_000;
const READING_PRAGMAS: [&str; 6] =
    ["table_info", "table_xinfo", "table_list", "index_list", "index_info", "foreign_key_list"];

const DESCRIPTION: &str = "\
Run one read-only SQLite SELECT on the data of a made-up conference. All of it is invented. Tables:
sessions(id, title, speaker, track, day, start_time, duration_min, room): the talks. day is 1 to \
3; start_time is 'HH:MM'; track is building-with-mcp, local-models, agents, evaluation or security.
models(name, params_b, size_gb, tool_call_pass_rate, avg_latency_ms, license): the rate is 0 to 1.
deployments(id, org, model, use_case, transport, is_local): model is a models.name; is_local is 1 \
or 0.
Example: SELECT title, speaker FROM sessions WHERE id = 7
It does not write, and does not search the notes.";

#[derive(Deserialize)]
struct Arguments {
    sql_query: String,
}

pub fn register(registry: &mut Registry) -> Result<()> {
    let sql =
        schema::text("One SQLite SELECT statement, with text in single quotes", MAX_SQL_CHARS);
    let tool = Tool {
        name: "query_database".into(),
        description: format!("{DESCRIPTION} It returns at most {MAX_ROWS} rows."),
        schema: schema::object(json!({"sql_query": sql}), &["sql_query"]),
        read_only: true,
    };
    let first = open().context("cannot build the conference database")?;
    let idle = Arc::new(Mutex::new(vec![first]));
    registry.add(tool, move |Arguments { sql_query }| {
        let idle = Arc::clone(&idle);
        blocking(move || query(&idle, &sql_query))
    })
}

/// Each running query has a copy of the database to itself, so a slow one delays no other.
fn query(idle: &Mutex<Vec<Connection>>, sql: &str) -> Reply {
    let idle = || idle.lock();
    let spare = idle().pop();
    let mut database = spare.map_or_else(open, Ok).map_err(Failure::unavailable)?;
    let reply = select(&mut database, sql).map_err(|error| Failure::Refused(explain(error)));
    idle().push(database);
    reply
}

fn open() -> rusqlite::Result<Connection> {
    let mut database = Connection::open_in_memory()?;
    database.execute_batch(FIXTURE)?;
    sql_functions::add(&mut database)?;
    // Otherwise `SELECT "made_up"` returns that word, which hides an invented column.
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
    database.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)?;
    database.authorizer(Some(authorize))?;
    Ok(database)
}

/// SQLite's own read-only mode still allows `VACUUM INTO`, and temp tables that shadow real ones.
fn authorize(context: AuthContext<'_>) -> Authorization {
    let reads = match context.action {
        AuthAction::Select | AuthAction::Read { .. } | AuthAction::Recursive => true,
        AuthAction::Function { function_name } => function_name != "load_extension",
        AuthAction::Pragma { pragma_name, .. } => {
            READING_PRAGMAS.iter().any(|name| name.eq_ignore_ascii_case(pragma_name))
        }
        _ => false,
    };
    if reads { Authorization::Allow } else { Authorization::Deny }
}

fn select(database: &mut Connection, sql: &str) -> rusqlite::Result<Value> {
    // Dropping a future does not stop SQLite; only this handler does.
    let deadline = Instant::now() + DEADLINE;
    database.progress_handler(50, Some(move || Instant::now() > deadline))?;

    let mut statement = database.prepare(sql)?;
    let columns: Vec<String> = statement.column_names().map(str::to_owned).collect();
    let mut found = statement.query([])?;
    let (mut rows, mut bytes, mut truncated) = (Vec::new(), 0, false);
    while let Some(row) = found.next()? {
        let cells = (0..columns.len()).map(|column| row.get_ref(column).map(cell));
        let row: Value = cells.collect::<rusqlite::Result<_>>()?;
        bytes += row.to_string().len();
        if rows.len() == MAX_ROWS || bytes > MAX_RESULT_BYTES {
            truncated = true;
            break;
        }
        rows.push(row);
    }
    Ok(json!({"columns": columns, "rows": rows, "truncated": truncated}))
}

fn cell(value: ValueRef<'_>) -> Value {
    match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => number.into(),
        // JSON has no number for it, and `null` would read as no value.
        ValueRef::Real(f64::INFINITY) => "Inf".into(),
        ValueRef::Real(f64::NEG_INFINITY) => "-Inf".into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(bytes) => text::decode_lossy(bytes).into(),
        ValueRef::Blob(bytes) => format!("<blob of {}>", text::count(bytes.len(), "byte")).into(),
    }
}

/// SQLite's own words, except where they would not tell the caller what to change.
fn explain(error: Error) -> String {
    match error {
        Error::SqliteFailure(cause, _) | Error::SqlInputError { error: cause, .. }
            if cause.code == ErrorCode::AuthorizationForStatementDenied =>
        {
            "not authorized: the database is read-only; send a SELECT".to_owned()
        }
        Error::SqliteFailure(cause, _) if cause.code == ErrorCode::OperationInterrupted => {
            format!("interrupted: the query ran for more than {} s", DEADLINE.as_secs())
        }
        // Its `Display` repeats the whole query.
        Error::SqlInputError { msg, .. } => msg,
        Error::MultipleStatement => "send one statement at a time".to_owned(),
        Error::Empty => "the query holds no statement".to_owned(),
        Error::InvalidParameterCount(..) => "write values in place of placeholders".to_owned(),
        other => other.to_string(),
    }
}
