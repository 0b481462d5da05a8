//! Where a server listens, and who may use it.

use std::fmt;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};

use super::Error;
use crate::server::Registry;
use crate::server::http::{self, Access};

/// A bound port, for [`Tools::serve_http`](crate::Tools::serve_http).
#[must_use]
pub struct Http {
    listener: TcpListener,
    address: SocketAddr,
    access: Access,
}

impl Http {
    /// Listens on an address such as `127.0.0.1:8080`. Port 0 picks a free one.
    pub fn bind(address: impl ToSocketAddrs) -> Result<Self, Error> {
        let bind = || -> std::io::Result<Self> {
            let listener = TcpListener::bind(address)?;
            listener.set_nonblocking(true)?;
            Ok(Self { address: listener.local_addr()?, listener, access: Access::default() })
        };
        bind().map_err(|error| Error::Invalid(format!("cannot listen there: {error}")))
    }

    /// The bearer token that every request must carry. It is needed off loopback, with any tool
    /// that is not read-only, and with a bundled set that has your files or a key.
    pub fn token(mut self, token: impl Into<String>) -> Self {
        self.access.token = Some(token.into());
        self
    }

    /// Adds a host name that clients may use, besides `localhost` and IP addresses.
    pub fn allow_host(mut self, name: impl Into<String>) -> Self {
        self.access.hosts.push(name.into());
        self
    }

    /// What a client connects to.
    pub fn url(&self) -> String {
        format!("http://{}{}", self.address, http::PATH)
    }

    pub(super) async fn serve(self, registry: Registry) -> Result<(), Error> {
        (self.access.check(self.address, &registry))
            .map_err(|why| Error::Invalid(format!("{why}; set one with `Http::token`")))?;
        let listener = self.listener.try_into().map_err(Error::unavailable)?;
        let serving = http::serve(registry.into(), listener, self.access, std::future::pending());
        serving.await.map_err(Error::unavailable)
    }
}

/// Leaves out the token.
impl fmt::Debug for Http {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Http").field("address", &self.address).finish_non_exhaustive()
    }
}
