//! Whether a call that may write is allowed to run.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::Value;

/// A call that may change something, and has not run yet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WriteCall {
    /// The tool's name.
    pub tool: String,
    /// A JSON object: all that the tool would get.
    pub arguments: Value,
}

/// Whether a [`WriteCall`] may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Permission {
    /// This call.
    Once,
    /// This call, and the later ones to its tool in this conversation.
    Always,
    /// The model is told that it was declined.
    No,
}

#[derive(Clone)]
pub enum Writes {
    Allowed,
    /// It may block, as it does to ask a person.
    Asked(Arc<dyn Fn(&WriteCall) -> Permission + Send + Sync>),
    /// With the way to allow them.
    Refused(&'static str),
}

/// What the user has allowed in one conversation.
pub struct Permissions<'a> {
    writes: &'a Writes,
    always: HashSet<String>,
}

impl<'a> Permissions<'a> {
    pub fn new(writes: &'a Writes) -> Self {
        Self { writes, always: HashSet::new() }
    }

    /// What the model is told in place of a result, unless the call may run.
    pub async fn refusal(&mut self, call: WriteCall) -> Option<String> {
        let ask = match self.writes {
            Writes::Refused(way) => {
                return Some(format!("not run, so nothing was changed: only the user can {way}"));
            }
            Writes::Asked(ask) if !self.always.contains(&call.tool) => Arc::clone(ask),
            Writes::Asked(_) | Writes::Allowed => return None,
        };
        let tool = call.tool.clone();
        match tokio::task::spawn_blocking(move || ask(&call)).await {
            Ok(Permission::Once) => {}
            Ok(Permission::Always) => drop(self.always.insert(tool)),
            Ok(Permission::No) | Err(_) => {
                return Some("not run, so nothing was changed: the user declined it".to_owned());
            }
        }
        None
    }
}
