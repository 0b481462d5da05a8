//! Finds the `ORDER BY` that decides a query's result, and breaks its ties.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::pattern;

/// Where the terms of a final `ORDER BY` end; one in a subquery or a window does not count.
pub fn order_end(query: &str) -> Option<usize> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"(?s)--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|\w+|\S"#)
    });
    let is_comment = |text: &str| text.starts_with("--") || text.starts_with("/*");
    let mut tokens = TOKEN.find_iter(query).filter(|token| !is_comment(token.as_str()));
    let first = tokens.next()?.as_str().to_lowercase();
    let (mut depth, mut end, mut is_open, mut last) = (0, None, false, String::new());
    for token in tokens.filter(|_| ["select", "with"].contains(&&*first)) {
        let word = token.as_str().to_lowercase();
        match (depth, &*word) {
            (_, "(") => depth += 1,
            (_, ")") => depth -= 1,
            (0, "by") if last == "order" => is_open = true,
            (0, "limit" | "offset" | "fetch" | ";") => is_open = false,
            _ => {}
        }
        end = if is_open { Some(token.end()) } else { end };
        last = word;
    }
    end
}

/// The query with equal keys sorted by all of its `columns`, in `direction`.
pub fn break_ties(query: &str, end: usize, columns: usize, direction: &str) -> String {
    let terms = String::from_iter((1..=columns).map(|column| format!(", {column} {direction}")));
    format!("{}{terms}{}", &query[..end], &query[end..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_final_order_counts() {
        let broken = |query| order_end(query).map(|end| break_ties(query, end, 1, "ASC"));
        assert_eq!(
            broken("select a from t order by abs(b) desc -- why\nlimit 1;").unwrap(),
            "select a from t order by abs(b) desc, 1 ASC -- why\nlimit 1;"
        );
        for query in [
            "SELECT * FROM (SELECT a FROM t ORDER BY a)",
            "SELECT rank() OVER (ORDER BY a) FROM t WHERE b = 'order by'",
            "an order by mail",
        ] {
            assert_eq!(broken(query), None, "{query}");
        }
    }
}
