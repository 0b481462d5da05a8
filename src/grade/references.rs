//! What the servers gave before any model was asked, for trials to be held against.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::{Rows, Solved};
use crate::agent::Masks;

#[derive(Default)]
pub struct References {
    /// What the calls of `same_rows_as` returned, by scope and tool, and by arguments.
    rows: HashMap<(String, String), HashMap<Map<String, Value>, Rows>>,
    /// For each step of a task, by the case's id.
    pub solved: HashMap<String, Vec<Solved>>,
    /// What was masked in those.
    pub masks: Masks,
}

impl References {
    pub fn get(&self, scope: &str, tool: &str, arguments: &Map<String, Value>) -> Option<&Rows> {
        self.rows.get(&(scope.to_owned(), tool.to_owned()))?.get(arguments)
    }

    pub fn insert(&mut self, scope: &str, tool: &str, arguments: &Map<String, Value>, rows: Rows) {
        self.rows
            .entry((scope.to_owned(), tool.to_owned()))
            .or_default()
            .insert(arguments.clone(), rows);
    }
}
