//! The one way to build an HTTP client.

use std::time::Duration;

use reqwest::redirect::Policy;

pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// reqwest needs a provider installed, since more than one can be linked in.
#[allow(
    deprecated,
    reason = "ring lacks post-quantum key exchange; aws-lc adds minutes to a build"
)]
fn install_crypto() {
    let _already_installed = rustls::crypto::ring::default_provider().install_default();
}

/// A client for `url` that follows no redirect, since only hosts that the user named are contacted.
pub fn client(url: &reqwest::Url) -> reqwest::ClientBuilder {
    install_crypto();
    let mut builder = reqwest::Client::builder()
        .user_agent(concat!("callgauge/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_TIMEOUT)
        .redirect(Policy::none());
    if url.scheme() == "http" {
        // Reading the system's roots takes longer than all the rest of start-up.
        builder = builder.tls_certs_only([]);
    }
    if is_loopback(url) {
        builder = builder.no_proxy();
    }
    builder
}

pub fn is_loopback(url: &reqwest::Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback())
}

/// The innermost cause, which unlike the outer ones is short and holds no URL.
pub fn cause(error: &(dyn std::error::Error + 'static)) -> String {
    let causes = std::iter::successors(Some(error), |error| error.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}
