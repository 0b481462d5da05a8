//! Finds where a query leaves the choice or the order of its rows to chance. Start from [`Ties`].

use std::sync::LazyLock;

use regex::Regex;

use crate::text::pattern;

/// The places in a query where rows that tie could change its result.
pub struct Ties<'a> {
    query: &'a str,
    places: Vec<Place>,
}

/// The end of an `ORDER BY`, or where one is missing before a `LIMIT`.
#[derive(Clone, Copy)]
struct Place {
    end: usize,
    is_sorted: bool,
    is_outermost: bool,
}

impl<'a> Ties<'a> {
    /// `None` unless it is a query with a final `ORDER BY`, or with a `LIMIT` anywhere.
    pub fn of(query: &'a str) -> Option<Self> {
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r#"(?s)--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|\w+|\S"#)
        });
        let is_comment = |text: &str| text.starts_with("--") || text.starts_with("/*");
        let mut tokens = TOKEN.find_iter(query).filter(|token| !is_comment(token.as_str()));
        let mut last = tokens.next()?;
        ["select", "with"].contains(&&*last.as_str().to_lowercase()).then_some(())?;
        // For each open bracket: whether it sorts, and whether its place is noted.
        let (mut levels, mut places) = (vec![(false, false)], Vec::new());
        for token in tokens.take_while(|token| token.as_str() != ";") {
            let is_outermost = levels.len() == 1;
            let (is_sorted, is_noted) = levels.last_mut()?;
            match &*token.as_str().to_lowercase() {
                "(" => levels.push((false, false)),
                ")" => _ = levels.pop(),
                "by" if last.as_str().eq_ignore_ascii_case("order") => *is_sorted = true,
                "limit" | "offset" | "fetch" if !*is_noted => {
                    places.push(Place { end: last.end(), is_sorted: *is_sorted, is_outermost });
                    *is_noted = true;
                }
                _ => {}
            }
            last = token;
        }
        if levels == [(true, false)] {
            places.push(Place { end: last.end(), is_sorted: true, is_outermost: true });
        }
        (!places.is_empty()).then_some(Self { query, places })
    }

    /// Whether it ends in an `ORDER BY`; one in a subquery or a window does not count.
    pub fn is_sorted(&self) -> bool {
        self.places.iter().any(|place| place.is_sorted && place.is_outermost)
    }

    /// The query with rows that tie sorted by its `columns`, in `direction`. A subquery's are
    /// sorted by the one column that it is sure to have.
    pub fn broken(&self, columns: usize, direction: &str) -> String {
        let mut query = self.query.to_owned();
        for place in self.places.iter().rev() {
            let columns = 1..=if place.is_outermost { columns } else { 1 };
            let terms = Vec::from_iter(columns.map(|column| format!("{column} {direction}")));
            let start = if place.is_sorted { "," } else { " ORDER BY" };
            query.insert_str(place.end, &format!("{start} {}", terms.join(", ")));
        }
        query
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_are_broken_at_a_final_order_and_at_every_limit() {
        for (query, broken, is_sorted) in [
            (
                "select a from t order by abs(b) desc -- why\nlimit 1 offset 2;",
                "select a from t order by abs(b) desc, 1 ASC, 2 ASC -- why\nlimit 1 offset 2;",
                true,
            ),
            ("SELECT a FROM t ORDER BY b;", "SELECT a FROM t ORDER BY b, 1 ASC, 2 ASC;", true),
            ("SELECT a FROM t LIMIT 1", "SELECT a FROM t ORDER BY 1 ASC, 2 ASC LIMIT 1", false),
            (
                "SELECT (SELECT a FROM t ORDER BY b LIMIT 1)",
                "SELECT (SELECT a FROM t ORDER BY b, 1 ASC LIMIT 1)",
                false,
            ),
        ] {
            let ties = Ties::of(query).unwrap();
            assert_eq!((&*ties.broken(2, "ASC"), ties.is_sorted()), (broken, is_sorted));
        }
        for query in [
            "SELECT * FROM (SELECT a FROM t ORDER BY a)",
            "SELECT rank() OVER (ORDER BY a) FROM t WHERE b = 'order by'",
            "SELECT a)) ORDER BY a",
            "an order by mail",
        ] {
            assert!(Ties::of(query).is_none(), "{query}");
        }
    }
}
