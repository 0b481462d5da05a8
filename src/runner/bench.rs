//! A scenario with its servers started and its variants resolved: all that a trial needs but a model.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde_json::Value;

use crate::grade::Test;
use crate::scenario::{Case, Catalog, ReferenceError, Scenario, Variant, fetch_references};
use crate::tools::{Observer, Purpose, Servers, Toolbox};

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    /// The scenario is at fault.
    #[error(transparent)]
    Scenario(anyhow::Error),
    /// A server could not be used.
    #[error(transparent)]
    Server(anyhow::Error),
}

/// Await `servers.close()` when done.
pub struct Bench {
    pub scenario: Scenario,
    pub servers: Servers,
    pub catalog: Catalog,
}

impl Bench {
    /// Starts the servers, and checks the scenario's names against their tools.
    pub async fn open(
        scenario: Scenario,
        observer: Arc<dyn Observer>,
        timeout: Duration,
    ) -> Result<Self, SetupError> {
        let configs = scenario.servers.iter().map(|entry| entry.config.clone()).collect();
        let servers =
            Servers::new(configs, Purpose::Trials, scenario.secrets.clone(), observer, timeout);
        let tools = servers.tools().await.map_err(SetupError::Server);
        match tools.and_then(|tools| Catalog::new(&scenario, tools).map_err(SetupError::Scenario)) {
            Ok(catalog) => Ok(Self { scenario, servers, catalog }),
            Err(error) => {
                servers.close().await;
                Err(error)
            }
        }
    }

    /// Runs the reference calls of the cases that are left. Trials need it done.
    pub async fn fetch_references(&mut self) -> Result<(), SetupError> {
        fetch_references(&mut self.scenario.cases, &self.catalog, &self.servers).await.map_err(
            |error| match error {
                ReferenceError::Scenario(error) => SetupError::Scenario(error),
                ReferenceError::Server(error) => SetupError::Server(error),
            },
        )
    }

    /// Names the first expectation whose plain value has a type that its tool's schema refuses.
    pub fn impossible_argument(&self) -> Option<String> {
        let checked = self.scenario.cases.iter().filter(|case| case.expect.validate);
        let mut calls =
            checked.flat_map(|case| case.expect.calls.iter().map(move |call| (case, call)));
        calls.find_map(|(case, call)| {
            let schema = &self.catalog.known(&call.tool)?.schema;
            call.args.iter().find_map(|(name, matcher)| {
                let [Test::Equals(value)] = &matcher.tests[..] else { return None };
                let kind = schema["properties"][name]["type"].as_str()?;
                let fix = match (kind, value) {
                    ("string", Value::Number(_) | Value::Bool(_)) => format!("write \"{value}\""),
                    ("integer" | "number" | "boolean", Value::String(_)) => {
                        "drop the quotes".into()
                    }
                    _ => return None,
                };
                let id = &case.id;
                Some(format!(
                    "case `{id}` expects {name} to be {value}, but its type is {kind}; {fix}"
                ))
            })
        })
    }

    /// `shared` is the variant's own toolbox, which serves every case that has no tools of its own.
    pub fn toolbox<'a>(
        &self,
        variant: &Variant,
        shared: &'a Toolbox,
        case: &Case,
    ) -> Result<Cow<'a, Toolbox>> {
        if case.tools.is_empty() {
            Ok(Cow::Borrowed(shared))
        } else {
            self.catalog.toolbox(variant, Some(case)).map(Cow::Owned)
        }
    }
}
