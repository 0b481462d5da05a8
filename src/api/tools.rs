//! A collection of tools, and the ways to serve it.

use std::collections::HashMap;
use std::fmt;

use super::{Audience, Error, Http, Set, Tool};
use crate::server::{Registry, stdio};

/// Tools for an [`Agent`](crate::Agent), a [`Scenario`](crate::Scenario) or any MCP client.
/// A clone shares the handlers, and their state.
#[derive(Clone, Default)]
pub struct Tools {
    all: Registry,
    audiences: HashMap<String, Audience>,
}

impl Tools {
    /// No tools yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fails for a name that is taken or that backends refuse, an empty description, or a schema
    /// that is no valid schema of an object.
    pub fn add(&mut self, tool: Tool) -> Result<(), Error> {
        let Tool { listing, handler, audience } = tool;
        if listing.description.trim().is_empty() {
            return Err(Error::Invalid(format!("the tool {:?} needs a description", listing.name)));
        }
        let mut one = Registry::default();
        one.add(listing, move |arguments| handler(arguments)).map_err(Error::invalid)?;
        self.merge(one, audience)
    }

    /// Adds every tool of a bundled set or, if a name is taken, none.
    pub fn add_set(&mut self, set: Set) -> Result<(), Error> {
        self.merge(set.build()?, set.audience)
    }

    fn merge(&mut self, more: Registry, audience: Audience) -> Result<(), Error> {
        self.all.merge(&more).map_err(Error::invalid)?;
        self.audiences.extend(more.names().map(|name| (name.to_owned(), audience)));
        Ok(())
    }

    /// Serves MCP on stdin and stdout until the client leaves. Nothing else may print to stdout.
    pub async fn serve_stdio(&self) -> Result<(), Error> {
        stdio::serve(self.registry(Audience::Server)).await.map_err(Error::unavailable)
    }

    /// Serves streamable HTTP to any number of clients, until the future is dropped.
    pub async fn serve_http(&self, http: Http) -> Result<(), Error> {
        http.serve(self.registry(Audience::Server)).await
    }

    /// What `audience` gets; all of them for [`Audience::Both`].
    pub(super) fn registry(&self, audience: Audience) -> Registry {
        let gets = |meant| audience == meant || [audience, meant].contains(&Audience::Both);
        self.all.only(|name| self.audiences.get(name).copied().is_some_and(gets))
    }
}

impl fmt::Debug for Tools {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.all.names()).finish()
    }
}
