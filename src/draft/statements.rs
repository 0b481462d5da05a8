//! Makes SQL from a database's own rows, with what a request for it has to say. No I/O.
//! Start from [`Statements::of`].

use std::sync::LazyLock;

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use regex::Regex;
use serde_json::Value;

use super::attempts::Use;
use super::cues::Cues;
use super::request::Wanted;
use super::samples::{gives_secrets, is_usable};
use super::values::Random;
use crate::grade::Rows;
use crate::runner::Database;
use crate::words::name_words;
use crate::{hash, text};

/// A tool that has taken none of so many reads, or writes, is given no more of them.
const MOST_REFUSED: usize = 6;
const ROWS_A_TABLE: usize = 30;

pub struct Statement {
    pub sql: String,
    pub how: Use,
    /// For the writer.
    pub action: String,
    pub wanted: Wanted,
    /// What the answer to a question holds.
    pub answer: Option<String>,
}

/// For one tool.
pub struct Statements {
    pub argument: String,
    waiting: Vec<Statement>,
    refused: Vec<Use>,
    taken: Vec<Use>,
}

/// One cell, which a request can spell out.
struct Cell<'a> {
    column: &'a str,
    label: String,
    value: &'a Value,
    text: String,
}

impl<'a> Cell<'a> {
    fn of(column: &'a str, value: &'a Value) -> Option<Self> {
        let whole = value.as_f64().filter(|it| value.is_f64() && it.fract() == 0.0);
        let text = whole.map_or_else(|| text::of_value(value), |it| it.to_string());
        ((value.is_string() || value.is_number())
            && Database::is_plain(column)
            && is_usable(column, &text))
        .then(|| Self { column, label: name_words(column).join(" "), value, text })
    }

    /// An answer rewords a date, a small number and a long one.
    fn is_an_answer(&self) -> bool {
        static PLAIN: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(r"^(?:\p{L}[\p{L} .@-]{1,30}\p{L}|[1-9]\d\d?(?:\.\d\d?)?)$")
        });
        PLAIN.is_match(&self.text)
    }

    fn is_an_id(&self) -> bool {
        self.label.split(' ').next_back() == Some("id")
    }
}

impl Statements {
    /// Lookups of one cell and, where `may_write`, changes of one cell and deletions of one row.
    pub fn of(database: &Database, argument: &str, may_write: bool, seed: u64) -> Self {
        let mut random = Random::seed_from_u64(hash::number(&seed, u32::MAX).into());
        let tables = database.tables.iter().filter(|(name, _)| !gives_secrets(name));
        let mut waiting = Vec::new();
        for (table, sample) in tables {
            for row in sample.rows.iter().take(ROWS_A_TABLE) {
                waiting.extend(of_row(table, sample, row, &mut random));
            }
        }
        waiting.retain(|it| may_write || it.how == Use::Question);
        waiting.shuffle(&mut random);
        Self { argument: argument.to_owned(), waiting, refused: Vec::new(), taken: Vec::new() }
    }

    pub fn next(&mut self) -> Option<Statement> {
        self.waiting.pop()
    }

    pub fn note(&mut self, how: Use, has_worked: bool) {
        if has_worked { &mut self.taken } else { &mut self.refused }.push(how);
        let refused = self.refused.iter().filter(|it| **it == how).count();
        if refused >= MOST_REFUSED && !self.taken.contains(&how) {
            self.waiting.retain(|it| it.how != how);
        }
    }
}

fn of_row(table: &str, sample: &Rows, row: &[Value], random: &mut Random) -> Vec<Statement> {
    let cells = sample.columns.iter().zip(row).enumerate();
    let cells =
        Vec::from_iter(cells.filter_map(|(at, (name, it))| Some((at, Cell::of(name, it)?))));
    // People know a row by its name or its id, and not by its price.
    let keys = Vec::from_iter(cells.iter().filter(|(at, cell)| {
        (cell.value.is_string() && cell.is_an_answer()
            || cell.label == "id"
            || *at == 0 && cell.is_an_id())
            && sample.rows.iter().filter(|other| other[*at] == *cell.value).count() == 1
    }));
    let (things, mut all) = (name_words(table).join(" "), Vec::new());
    let mut add =
        |how, sql: String, key: &Cell<'_>, action: String, cues: Cues, other: Option<&Cell<'_>>| {
            let new = other.filter(|_| how == Use::Write);
            let details = [(key.label.clone(), key)].into_iter();
            let details = details.chain(new.map(|it| (format!("new {}", it.label), it)));
            let details = details.map(|(label, it)| (label, it.text.clone(), it.value.is_number()));
            all.push(Statement {
                sql: format!("{sql} WHERE {} = {}", key.column, Database::literal(key.value)),
                wanted: Wanted::naming(&action, details, cues),
                action: format!("Action: {action}"),
                answer: other.filter(|_| how == Use::Question).map(|it| it.text.clone()),
                how,
            });
        };
    for (at, cell) in cells.iter().filter(|(_, cell)| !cell.is_an_id()) {
        let others = Vec::from_iter(keys.iter().filter(|key| key.0 != *at));
        let (Cell { column, label, .. }, about) = (cell, [&*things, &*cell.label]);
        if let Some((_, key)) = others.choose(random).filter(|_| cell.is_an_answer()) {
            let (sql, action) = (
                format!("SELECT {column} FROM {table}"),
                format!("get the {label} of one of the {things}"),
            );
            add(
                Use::Question,
                sql,
                key,
                action,
                Cues::naming(&about, "", "change delete"),
                Some(cell),
            );
        }
        let new = sample.rows.choose(random).and_then(|other| Cell::of(column, &other[*at]));
        if let Some(((_, key), new)) =
            others.choose(random).zip(new.filter(|it| it.value != cell.value))
        {
            let sql = format!("UPDATE {table} SET {column} = {}", Database::literal(new.value));
            let action = format!("change the {label} of one of the {things}");
            add(
                Use::Write,
                sql,
                key,
                action,
                Cues::naming(&about, "change set", "delete"),
                Some(&new),
            );
        }
    }
    if let Some((_, key)) = keys.choose(random) {
        let (sql, action) = (format!("DELETE FROM {table}"), format!("delete one of the {things}"));
        add(Use::Write, sql, key, action, Cues::naming(&[&things], "delete", "change"), None);
    }
    all
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn all(may_write: bool) -> Vec<Statement> {
        let rows = json!([
            {"id": 1, "name": "Ash", "price": 75.0, "password": "quince"},
            {"id": 2, "name": "O'Elm", "price": 3, "password": "medlar"},
        ]);
        let tables = vec![("trees".to_owned(), Rows::read("", Some(&rows)).unwrap())];
        let database = Database { dialect: "SQL", tables };
        (0..9).flat_map(|seed| Statements::of(&database, "sql", may_write, seed).waiting).collect()
    }

    #[test]
    fn statements_name_real_rows_and_no_secret_and_write_only_where_they_may() {
        assert!(all(false).iter().all(|it| it.sql.starts_with("SELECT") && it.answer.is_some()));
        let all = all(true);
        let find = |sql: &str| all.iter().find(|it| it.sql == sql).expect(sql);
        let lookup = find("SELECT price FROM trees WHERE name = 'Ash'");
        assert_eq!(lookup.answer.as_deref(), Some("75"));
        let check = |request| lookup.wanted.check(request, None, &[]).is_ok();
        let requests = [
            "What is the price of the tree Ash?",
            "Show the tree Ash.",
            "Change the price of the tree Ash.",
        ];
        assert_eq!(requests.map(check), [true, false, false]);
        find("UPDATE trees SET name = 'O''Elm' WHERE id = 1");
        assert!(all.iter().all(|it| !it.sql.contains("password")));
    }
}
