//! `query_database`.

use serde_json::json;

use super::{Server, text};
use crate::support::Project;

const ENDLESS: &str = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";

#[test]
fn rows_come_back_as_compact_json() {
    let sql = "select id, room, 0.5 AS r, NULL AS n, x'00ff' AS b from sessions where id = 1;";
    let result = Server::offline().call("query_database", json!({"sql_query": sql}));
    assert_eq!(
        text(&result),
        r#"{"columns":["id","room","r","n","b"],"rows":[[1,"Banyan",0.5,null,"<blob of 2 bytes>"]],"truncated":false}"#
    );
}

#[test]
fn any_way_of_reading_works() {
    let mut server = Server::offline();
    for sql in [
        "WITH s AS (SELECT * FROM sessions) SELECT count(*) FROM s",
        "-- how many?\n  SELECT count(\"title\") FROM Sessions; -- all of them",
        "SELECT count(*) * 8 FROM sessions WHERE track = 'SECURITY'",
        "SELECT count(*) * 5 FROM pragma_table_info('sessions')",
        "SELECT value FROM json_each('[40]')",
    ] {
        assert_eq!(server.sql(sql)["rows"], json!([[40]]), "{sql}");
    }
    assert_eq!(server.sql("PRAGMA table_info(models)")["rows"][0][1], "name");
}

#[test]
fn errors_are_short_and_in_sqlites_words() {
    let mut server = Server::offline();
    for (sql, message) in [
        ("SELECT * FROM talks", "no such table: talks"),
        ("SELECT length FROM sessions", "no such column: length"),
        ("long talks", "near \"long\": syntax error"),
        ("SELECT 1; SELECT 2", "send one statement at a time"),
        (" -- nothing", "the query holds no statement"),
        ("SELECT title FROM sessions WHERE id = ?", "write values in place of placeholders"),
        ("SELECT zeroblob(1000000000)", "string or blob too big"),
    ] {
        assert_eq!(server.bad_sql(sql), message);
    }
}

#[test]
fn a_quoted_invented_column_is_an_error_and_not_a_string() {
    let message = Server::offline().bad_sql("SELECT \"made_up\" FROM sessions");
    assert!(message.starts_with("no such column: \"made_up\""), "{message}");
}

#[test]
fn nothing_can_write() {
    let project = Project::new();
    let mut server = Server::start(&mut project.command("serve"));
    for sql in [
        "DELETE FROM sessions",
        "WITH s AS (SELECT 1) UPDATE sessions SET day = 9 RETURNING id",
        "SELECT 1; DROP TABLE sessions",
        "CREATE TEMP TABLE sessions (id)",
        "VACUUM INTO 'copy.db'",
        "ATTACH 'copy.db' AS other",
        "PRAGMA writable_schema = ON",
        "BEGIN",
        "SELECT load_extension('none')",
    ] {
        let message = server.bad_sql(sql);
        assert!(message.starts_with("not authorized"), "{sql}: {message}");
    }
    assert!(!project.path("copy.db").exists());
    assert_eq!(server.sql("SELECT count(*), max(day) FROM sessions")["rows"], json!([[40, 3]]));
}

#[test]
fn results_past_a_cap_say_so_and_a_whole_table_fits() {
    let mut server = Server::offline();
    for (sql, rows, truncated) in [
        ("SELECT * FROM sessions".to_owned(), 40, false),
        (format!("{ENDLESS} SELECT i FROM n LIMIT 100"), 100, false),
        (format!("{ENDLESS} SELECT i FROM n"), 100, true),
        ("SELECT hex(zeroblob(2500)) FROM sessions".to_owned(), 3, true),
    ] {
        let data = server.sql(&sql);
        assert_eq!(data["rows"].as_array().unwrap().len(), rows, "{sql}");
        assert_eq!(data["truncated"], truncated, "{sql}");
    }
}

#[test]
fn an_endless_query_is_stopped_and_holds_up_nothing() {
    let mut server = Server::offline();
    let call = |sql: &str| json!({"name": "query_database", "arguments": {"sql_query": sql}});
    server.send("slow", "tools/call", call(&format!("{ENDLESS} SELECT count(*) FROM n")));
    assert_eq!(server.request("ping", json!({}))["id"], "only");
    assert_eq!(server.request("tools/call", call("SELECT 1"))["id"], "only");
    assert_eq!(text(&server.receive()["result"]), "interrupted: the query ran for more than 2 s");
    assert_eq!(server.sql("SELECT sum(day > 0) FROM sessions")["rows"], json!([[40]]));
}

#[test]
fn functions_and_overflows_answer_as_in_the_sqlite3_shell() {
    let mut server = Server::offline();
    for (columns, row) in [
        (
            "sqrt(16), sqrt(' 4 '), sqrt(-1), sqrt('x'), sqrt(NULL)",
            json!([4.0, 2.0, null, null, null]),
        ),
        (
            "ceil(2), ceil(2.5), floor('-2.5'), trunc(-2.5), ceil('2')",
            json!([2, 3.0, -3.0, -2.0, 2]),
        ),
        ("log(100), log(2, 8), ln(1), ln(0), log(1, 2)", json!([2.0, 3.0, 0.0, null, null])),
        ("pow(2, 3), mod(7, 2), mod(7, 0), degrees(pi())", json!([8.0, 1.0, null, 180.0])),
        ("1e308 * 10, -1e999, exp(1000)", json!(["Inf", "-Inf", "Inf"])),
        ("'tea' REGEXP '^t.a$', 42 REGEXP '3', NULL REGEXP 'a'", json!([1, 0, null])),
        (
            "median(value), percentile(value, 25), percentile_disc(value, 0.5) \
             FROM generate_series(1, 4)",
            json!([2.5, 1.75, 2.0]),
        ),
    ] {
        assert_eq!(server.sql(&format!("SELECT {columns}"))["rows"][0], row, "{columns}");
    }
    assert_eq!(server.bad_sql("SELECT sum(9223372036854775807) FROM models"), "integer overflow");
}
