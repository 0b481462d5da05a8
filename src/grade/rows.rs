//! Compares the data of two query results, however the queries were written.

use std::cmp::Ordering;
use std::collections::{HashMap, VecDeque};

use indexmap::IndexSet;
use serde_json::Value;

use crate::text::count;

/// Relative. It covers the order of a sum, and not rounding to a few places.
const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub struct Rows {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Value>>,
    pub truncated: bool,
    /// Of a reference that sorts: each row's place, which rows that tie share.
    pub ranks: Option<Vec<usize>>,
}

impl Rows {
    /// Reads `{columns, rows, truncated}` or an array of objects, from the text or else from a
    /// result's structured form.
    pub fn read(text: &str, structured: Option<&Value>) -> Option<Self> {
        serde_json::from_str(text)
            .ok()
            .and_then(|data| Self::of(&data))
            .or_else(|| Self::of(structured?))
    }

    fn of(data: &Value) -> Option<Self> {
        let truncated = data["truncated"] == true;
        if let (Some(columns), Some(rows)) = (data["columns"].as_array(), data["rows"].as_array())
            && rows.iter().all(Value::is_array)
        {
            let row =
                |row: &Value| row.as_array().filter(|row| row.len() == columns.len()).cloned();
            return Some(Self {
                columns: columns.iter().map(|name| name.as_str().unwrap_or("?").into()).collect(),
                rows: rows.iter().map(row).collect::<Option<_>>()?,
                truncated,
                ranks: None,
            });
        }
        // Structured content was long required to be an object, so servers wrap their arrays.
        let items = [data, &data["rows"], &data["result"]].into_iter().find_map(Value::as_array)?;
        let objects: Vec<_> = items.iter().map(Value::as_object).collect::<Option<_>>()?;
        let columns: IndexSet<&String> = objects.iter().flat_map(|object| object.keys()).collect();
        let rows = objects.iter().map(|object| {
            columns.iter().map(|&name| object.get(name).cloned().unwrap_or_default()).collect()
        });
        Some(Self {
            rows: rows.collect(),
            columns: columns.into_iter().cloned().collect(),
            truncated,
            ranks: None,
        })
    }

    /// These sorted rows with their ranks, given the same query with its ties broken each way.
    /// `None` where a tie decides which rows there are.
    pub fn ranked(&self, up: &Self, down: &Self) -> Option<Self> {
        let (mut ranks, mut rank, mut unmatched) = (Vec::new(), 0, HashMap::<_, i64>::new());
        for (a, b) in up.rows.iter().zip(&down.rows) {
            *unmatched.entry(a).or_default() += 1;
            *unmatched.entry(b).or_default() -= 1;
            unmatched.retain(|_, count| *count != 0);
            ranks.push(rank);
            rank += usize::from(unmatched.is_empty());
        }
        let is_sure = unmatched.is_empty()
            && up.rows.len() == down.rows.len()
            && self.compare(up, false, false).is_ok();
        is_sure.then(|| Self { ranks: Some(ranks), ..up.clone() })
    }

    /// Why this cannot serve as a reference: anything could match it.
    pub fn flaw(&self) -> Option<&'static str> {
        match &self.rows {
            _ if self.truncated => Some("is truncated"),
            rows if rows.is_empty() => Some("has no rows"),
            rows if rows.iter().flatten().all(Value::is_null) => Some("holds only NULL"),
            _ => None,
        }
    }

    /// Whether `got` holds this reference's rows under some mapping of columns.
    pub fn compare(&self, got: &Self, ordered: bool, distinct: bool) -> Result<(), String> {
        let single_number =
            self.columns.len() == 1 && matches!(&self.rows[..], [row] if row[0].is_number());
        let search =
            |ordered| Search { wanted: self, got, ordered, distinct }.extend(&mut Vec::new());
        let problem = if got.truncated {
            "the result is truncated".to_owned()
        } else if single_number && got.columns.len() > 1 {
            format!("{} where one number is expected", count(got.columns.len(), "column"))
        } else if search(ordered) {
            return Ok(());
        } else if ordered && search(false) {
            "the right rows in the wrong order".to_owned()
        } else if got.rows.is_empty() || (!distinct && got.rows.len() != self.rows.len()) {
            format!("{} in place of {}", count(got.rows.len(), "row"), self.rows.len())
        } else if got.columns.len() < self.columns.len() {
            format!(
                "{} where {} are needed",
                count(got.columns.len(), "column"),
                self.columns.len()
            )
        } else {
            "other values".to_owned()
        };
        Err(format!("{problem}: expected {}, got {}", self.sample(), got.sample()))
    }

    fn sample(&self) -> String {
        match &self.rows[..] {
            [] => "nothing".to_owned(),
            [first, rest @ ..] => {
                format!("{}{}", Value::from(first.clone()), if rest.is_empty() { "" } else { " …" })
            }
        }
    }

    /// Each row with its rank.
    fn project(&self, columns: &[usize], distinct: bool) -> Vec<(usize, Vec<&Value>)> {
        let mut rows: Vec<(usize, Vec<&Value>)> = Vec::new();
        for (at, row) in self.rows.iter().enumerate() {
            let row: Vec<&Value> = columns.iter().map(|&column| &row[column]).collect();
            if !distinct || !rows.iter().any(|(_, seen)| same_row(seen, &row)) {
                rows.push((self.ranks.as_ref().map_or(at, |ranks| ranks[at]), row));
            }
        }
        rows
    }
}

struct Search<'a> {
    wanted: &'a Rows,
    got: &'a Rows,
    ordered: bool,
    distinct: bool,
}

impl Search<'_> {
    /// `chosen[i]` is the column of `got` that stands for column `i` of the reference.
    fn extend(&self, chosen: &mut Vec<usize>) -> bool {
        if chosen.len() == self.wanted.columns.len() {
            return true;
        }
        let mut tried: Vec<usize> = Vec::new();
        for column in 0..self.got.columns.len() {
            // A twin of a column that led nowhere leads nowhere, and twins multiply the search.
            let is_twin =
                |&other: &usize| self.got.rows.iter().all(|row| row[other] == row[column]);
            if chosen.contains(&column) || tried.iter().any(is_twin) {
                continue;
            }
            tried.push(column);
            chosen.push(column);
            if self.agrees(chosen) && self.extend(chosen) {
                return true;
            }
            chosen.pop();
        }
        false
    }

    fn agrees(&self, chosen: &[usize]) -> bool {
        let first: Vec<usize> = (0..chosen.len()).collect();
        let (wanted, got) =
            (self.wanted.project(&first, self.distinct), self.got.project(chosen, self.distinct));
        let mut left = got.iter().map(|(_, row)| &row[..]);
        wanted.len() == got.len()
            && wanted.chunk_by(|a, b| !self.ordered || a.0 == b.0).all(|tied| {
                let others = left.by_ref().take(tied.len()).collect();
                same_in_any_order(tied.iter().map(|(_, row)| &row[..]).collect(), others)
            })
    }
}

fn same_in_any_order(mut wanted: Vec<&[&Value]>, mut got: Vec<&[&Value]>) -> bool {
    // Sorting puts partners side by side, except where near-equal numbers swap places.
    wanted.sort_by(|a, b| order(a, b));
    got.sort_by(|a, b| order(a, b));
    let mut left = VecDeque::from(got);
    wanted.iter().all(|row| {
        left.iter().position(|other| same_row(row, other)).and_then(|at| left.remove(at)).is_some()
    })
}

fn order(a: &[&Value], b: &[&Value]) -> Ordering {
    let cell = |(a, b): (&&Value, &&Value)| {
        let number = |value: &Value| value.as_f64().unwrap_or(f64::NEG_INFINITY);
        number(a).total_cmp(&number(b)).then_with(|| a.as_str().cmp(&b.as_str()))
    };
    a.iter().zip(b).map(cell).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

fn same_row(a: &[&Value], b: &[&Value]) -> bool {
    a.iter().zip(b).all(|(a, b)| match (a.as_f64(), b.as_f64()) {
        // Whole numbers are exact: two large ids that differ by one are not the same.
        (Some(x), Some(y)) if x.fract() != 0.0 || y.fract() != 0.0 => {
            (x - y).abs() <= (TOLERANCE * x.abs().max(y.abs())).clamp(1e-12, 1e-3)
        }
        (Some(x), Some(y)) if a.is_f64() || b.is_f64() => x == y,
        _ => a == b,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    fn table(rows: Value) -> Rows {
        let columns = vec!["c"; rows[0].as_array().map_or(1, Vec::len)];
        Rows::of(&json!({"columns": columns, "rows": rows})).unwrap()
    }

    #[test]
    fn rows_match_under_one_mapping_of_columns() {
        for (wanted, got, same) in [
            (json!([["a", 1], ["b", 2]]), json!([[2, "x", "b"], [1, "y", "a"]]), true),
            (json!([["a", 1], ["b", 2]]), json!([["a", 2], ["b", 1]]), false),
            (json!([[1, 2], [3, 4]]), json!([[1, 2], [4, 3]]), false),
            (json!([[1, 1]]), json!([[1]]), false),
            (json!([["a"], ["a"], ["b"]]), json!([["a"], ["b"], ["b"]]), false),
            (json!([["a"]]), json!([["a"], ["a"]]), false),
            (json!([["a"]]), json!([[7, "a"]]), true),
            (json!([[8]]), json!([[8, "a"]]), false),
            (json!([[8]]), json!([[8.0]]), true),
            (json!([[8]]), json!([["8"]]), false),
            (json!([[0.3]]), json!([[0.1 + 0.2]]), true),
            (json!([[0.3]]), json!([[0.31]]), false),
            (json!([[10_000_001]]), json!([[10_000_002]]), false),
            (json!([[0.3, "b"], [0.1 + 0.2, "a"]]), json!([[0.3, "a"], [0.1 + 0.2, "b"]]), true),
            (json!([["a"]]), json!([]), false),
        ] {
            let result = table(wanted.clone()).compare(&table(got.clone()), false, false);
            assert_eq!(result.is_ok(), same, "{wanted} against {got}: {result:?}");
        }
    }

    #[test]
    fn order_and_repeats_count_only_as_asked() {
        let wanted = table(json!([["a"], ["b"]]));
        let error = wanted.compare(&table(json!([["b"], ["a"]])), true, false).unwrap_err();
        assert!(error.starts_with("the right rows in the wrong order"), "{error}");
        assert_eq!(
            wanted.compare(&table(json!([["b", 1], ["a", 2], ["b", 3]])), false, true),
            Ok(())
        );
    }

    #[test]
    fn a_truncated_result_never_matches() {
        let wanted = table(json!([["a"]]));
        assert!(wanted.compare(&Rows { truncated: true, ..wanted.clone() }, false, false).is_err());
    }

    #[test]
    fn an_array_of_objects_is_rows_too() {
        let got = Rows::read(r#"[{"n": 1, "t": "a"}, {"t": "b", "n": 2}]"#, None).unwrap();
        assert_eq!(table(json!([["a", 1], ["b", 2]])).compare(&got, true, false), Ok(()));
        assert_eq!(Rows::read("[1, 2]", None), None);
    }

    #[test]
    fn a_reference_that_anything_could_match_has_a_flaw() {
        assert_eq!(table(json!([])).flaw(), Some("has no rows"));
        assert_eq!(table(json!([[null]])).flaw(), Some("holds only NULL"));
        assert_eq!(table(json!([[0]])).flaw(), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

        #[test]
        fn shuffling_keeps_a_match_and_a_changed_cell_breaks_it(
            rows in prop::collection::vec(prop::collection::vec(0..3, 3), 1..7),
            turn in 0..7usize,
        ) {
            let mut other: Vec<Vec<i32>> = rows.iter().map(|row| vec![row[2], row[0], row[1]]).collect();
            other.rotate_left(turn % rows.len());
            prop_assert!(table(json!(rows)).compare(&table(json!(other)), false, false).is_ok());
            other[0][turn % 3] = 9;
            prop_assert!(table(json!(rows)).compare(&table(json!(other)), false, false).is_err());
        }
    }
}
