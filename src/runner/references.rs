//! Runs the reference calls of `same_rows_as`, before any model is asked.

use super::{OpenScenario, SetupError};
use crate::grade::{References, Rows};
use crate::text;
use crate::tools::Output;

pub async fn fetch(open: &OpenScenario) -> Result<References, SetupError> {
    let OpenScenario { scenario, servers, catalog, .. } = open;
    let mut fetched = References::default();
    for case in &scenario.cases {
        for (index, call) in case.expected_calls().enumerate() {
            let Some((same, tool)) = call.same_rows.as_ref().zip(catalog.known(&call.tool)) else {
                continue;
            };
            for (choice, arguments) in same.references.iter().enumerate() {
                if fetched.get(&tool.name, arguments).is_some() {
                    continue;
                }
                let output =
                    servers.call(tool, arguments.clone()).await.map_err(SetupError::Server)?;
                let rows = rows(&output).map_err(|why| {
                    let call = case.place.key("expect").key("calls").index(index);
                    let why = text::line(&servers.secrets().redacted(why), 300);
                    SetupError::Scenario(call.key("same_rows_as").index(choice).error(why))
                })?;
                fetched.insert(&tool.name, arguments, rows);
            }
        }
    }
    Ok(fetched)
}

fn rows(output: &Output) -> Result<Rows, String> {
    let text = output.text();
    if output.is_error() {
        return Err(format!("the reference call fails: {text}"));
    }
    let rows = Rows::read(&text, output.data()).ok_or_else(|| {
        format!(
            "the reference gives neither {{columns, rows}} nor an array of objects, but: {text}"
        )
    })?;
    match rows.flaw() {
        None => Ok(rows),
        Some(flaw) => Err(format!(
            "the reference's result {flaw}, so it cannot tell a right query from a wrong one"
        )),
    }
}
