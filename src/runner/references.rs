//! Runs the reference calls of `same_rows_as`, before any model is asked.

use serde_json::{Map, Value};

use super::sql::Ties;
use super::{OpenScenario, SetupError};
use crate::grade::{References, Rows};
use crate::text;
use crate::tools::{Output, Servers, Tool};

pub async fn fetch(open: &OpenScenario) -> Result<References, SetupError> {
    let OpenScenario { scenario, servers, catalog, .. } = open;
    let mut fetched = References::default();
    for case in &scenario.cases {
        for (index, call) in case.expected_calls().enumerate() {
            let Some((same, tool)) = call.same_rows.as_ref().zip(catalog.known(&call.tool)) else {
                continue;
            };
            for (choice, arguments) in same.references.iter().enumerate() {
                if fetched.get(&same.scope, &tool.name, arguments).is_some() {
                    continue;
                }
                servers.use_fixture(&scenario.fixture_of(Some(case))).await;
                let rows = reference(servers, tool, arguments).await.map_err(SetupError::Server)?;
                let rows = rows.map_err(|why| {
                    let call = case.place.key("expect").key("calls").index(index);
                    let why = text::line(&servers.secrets().redacted(why), 300);
                    SetupError::Scenario(call.key("same_rows_as").index(choice).error(why))
                })?;
                fetched.insert(&same.scope, &tool.name, arguments, rows);
            }
        }
    }
    Ok(fetched)
}

/// The inner error is the reference's fault. A query that sorts or has a limit is run again with
/// its ties broken both ways, which shows the rows that tie.
async fn reference(
    servers: &Servers,
    tool: &Tool,
    arguments: &Map<String, Value>,
) -> anyhow::Result<Result<Rows, String>> {
    let read = rows(&servers.call(tool, arguments.clone()).await?);
    let may_tie = |(name, value)| Some((name, Ties::of(Value::as_str(value)?)?));
    let (Ok(given), Some((name, ties))) = (&read, arguments.iter().find_map(may_tie)) else {
        return Ok(read);
    };
    let mut both = Vec::new();
    for direction in ["ASC", "DESC"] {
        let mut arguments = arguments.clone();
        arguments[name] = ties.broken(given.columns.len(), direction).into();
        let output = servers.call(tool, arguments).await?;
        let read = Rows::read(&output.text(), output.data()).filter(|_| !output.is_error());
        both.push(read.unwrap_or_else(|| given.clone()));
    }
    let ranked = given.ranked(&both[0], &both[1]);
    Ok(ranked.map(|ranked| if ties.is_sorted() { ranked } else { given.clone() }).ok_or_else(|| {
        "the reference is ambiguous: its LIMIT cuts through rows that tie. Add a key to ORDER BY \
         that the prompt gives too, or list one reference for each right answer"
            .to_owned()
    }))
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
