//! Order and ties under `same_rows_as`.

use super::project;
use super::rules::{BUNDLED, judge, sql};
use crate::backend::words;

const TABLE: &str = "WITH t(name, day) AS (VALUES ('a', 1), ('b', 1), ('c', 2)) SELECT";

fn expect(reference: &str, more: &str) -> String {
    let reference = format!("same_rows_as: {{sql_query: \"{TABLE} {reference}\"}}");
    format!("{{calls: {{tool: query_database, {reference}, {more}}}}}")
}

#[test]
fn a_final_order_counts_and_rows_that_tie_come_in_any_order() {
    let (by_name, by_day) = ("name FROM t ORDER BY name", "name FROM t ORDER BY day");
    for (reference, more, query, passes) in [
        (by_name, "", "name FROM t ORDER BY day, name", true),
        (by_name, "", "name FROM t ORDER BY name DESC", false),
        (by_name, "row_order: false", "name FROM t ORDER BY name DESC", true),
        ("name FROM t", "", "name FROM t ORDER BY name DESC", true),
        ("name FROM t LIMIT 9", "", "name FROM t ORDER BY name DESC", true),
        ("* FROM (SELECT name FROM t ORDER BY name)", "", "name FROM t ORDER BY 1 DESC", true),
        (by_day, "", "day, name FROM t ORDER BY day, name DESC", true),
        (by_day, "row_order: true", "name FROM t ORDER BY day, name DESC", true),
        (by_day, "", "name FROM t ORDER BY name = 'b'", false),
        ("name FROM t ORDER BY day LIMIT 2", "", "name FROM t WHERE day = 1 ORDER BY 1 DESC", true),
        ("day FROM t ORDER BY day LIMIT 1", "", "min(day) FROM t", true),
    ] {
        let replies = vec![sql(&format!("{TABLE} {query}")), words("Here.")];
        let (wanted, requests) = if passes { ("pass", 1) } else { ("wrong_result", 2) };
        judge(BUNDLED, vec![(&expect(reference, more), replies, wanted, requests)]);
    }
}

#[test]
fn a_reference_whose_limit_cuts_through_a_tie_is_refused() {
    for reference in [
        "name FROM t ORDER BY day LIMIT 1",
        "name FROM t ORDER BY day DESC LIMIT 1 OFFSET 1;",
        "name FROM t WHERE day = 1 LIMIT 1",
        "name FROM t WHERE name = (SELECT name FROM t ORDER BY day LIMIT 1)",
    ] {
        let case = format!("  - {{id: a, prompt: Go, expect: {}}}", expect(reference, ""));
        let project = project(format!("{BUNDLED}{case}"));
        project.run("check s.yaml").exits(2).says("s.yaml:3:").says("is ambiguous");
    }
}
