//! Runs the reference calls of `same_rows_as`, before any model is asked.

use std::collections::HashMap;

use serde_json::Value;

use super::{Case, Catalog};
use crate::grade::Rows;
use crate::text;
use crate::tools::Servers;

pub enum ReferenceError {
    Scenario(anyhow::Error),
    Server(anyhow::Error),
}

pub async fn fetch_references(
    cases: &mut [Case],
    catalog: &Catalog,
    servers: &Servers,
) -> Result<(), ReferenceError> {
    let mut fetched: HashMap<(String, String), Rows> = HashMap::new();
    for Case { expect, place, .. } in cases {
        for (index, call) in expect.calls.iter_mut().enumerate() {
            let (Some(same), Some(tool)) =
                (&mut call.same_rows, catalog.served().find(|tool| tool.name == call.tool))
            else {
                continue;
            };
            same.results.clear();
            for (choice, arguments) in same.references.iter().enumerate() {
                let key = (tool.name.clone(), Value::from(arguments.clone()).to_string());
                if let Some(rows) = fetched.get(&key) {
                    same.results.push(rows.clone());
                    continue;
                }
                let refuse = |why: String| {
                    let place = place
                        .key("expect")
                        .key("calls")
                        .index(index)
                        .key("same_rows_as")
                        .index(choice);
                    ReferenceError::Scenario(
                        place.error(text::line(&servers.secrets().redacted(why), 300)),
                    )
                };
                let output =
                    servers.call(tool, arguments.clone()).await.map_err(ReferenceError::Server)?;
                if output.is_error() {
                    return Err(refuse(format!("the reference call fails: {}", output.text())));
                }
                let rows = Rows::read(&output.text(), output.data()).ok_or_else(|| {
                    refuse(format!("the reference gives neither {{columns, rows}} nor an array of objects, but: {}", output.text()))
                })?;
                if let Some(flaw) = rows.flaw() {
                    return Err(refuse(format!(
                        "the reference's result {flaw}, so it cannot tell a right query from a wrong one"
                    )));
                }
                same.results.push(fetched.entry(key).or_insert(rows).clone());
            }
        }
    }
    Ok(())
}
