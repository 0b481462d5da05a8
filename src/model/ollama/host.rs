//! Reads an address the way Ollama reads `OLLAMA_HOST`, which is not a URL.

use std::net::Ipv6Addr;

use reqwest::Url;

use crate::tools::Secrets;

/// The result ends in `/`, so that `join` keeps a path prefix.
pub fn parse_host(text: &str) -> Result<Url, String> {
    let text = text.trim().trim_matches(['"', '\'']);
    let (scheme, rest, default_port) = match text.split_once("://") {
        None if text == "ollama.com" => ("https", text, 443),
        None => ("http", text, 11434),
        Some(("http", rest)) => ("http", rest, 80),
        Some(("https", rest)) => ("https", rest, 443),
        Some((other, _)) => return Err(format!("`{other}://` is neither http:// nor https://")),
    };
    Secrets::of_process().add_url(&format!("{scheme}://{rest}"));
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let (login, address) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
    let (host, port) = match address.rsplit_once(':') {
        _ if address.parse::<Ipv6Addr>().is_ok() => (format!("[{address}]"), ""),
        Some((host, port)) if !address.ends_with(']') => (host.to_owned(), port),
        _ => (address.to_owned(), ""),
    };
    let port: u16 = match port {
        "" => default_port,
        port => port.parse().map_err(|_| format!("`{port}` is not a port"))?,
    };
    // A server listens on these; a client finds it on loopback.
    let host = match host.as_str() {
        "" | "0.0.0.0" => "127.0.0.1",
        "[::]" => "[::1]",
        host => host,
    };
    let path = path.trim_end_matches('/');
    let slash = if path.is_empty() { "" } else { "/" };
    let url = format!("{scheme}://{login}{host}:{port}/{path}{slash}");
    url.parse().map_err(|error| format!("`{address}` is not an address: {error}"))
}

/// Whether `OLLAMA_API_KEY` may be sent there.
pub fn is_ollama_com(url: &Url) -> bool {
    url.scheme() == "https" && url.host_str() == Some("ollama.com")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hosts_are_read_as_ollama_reads_them() {
        for (text, url) in [
            ("", "http://127.0.0.1:11434/"),
            ("0.0.0.0", "http://127.0.0.1:11434/"),
            (":11500", "http://127.0.0.1:11500/"),
            ("box:11500", "http://box:11500/"),
            (" \"box\" ", "http://box:11434/"),
            ("http://box", "http://box/"),
            ("https://box/ollama/", "https://box/ollama/"),
            ("[::1]", "http://[::1]:11434/"),
            ("::1", "http://[::1]:11434/"),
            ("[::]:9", "http://[::1]:9/"),
            ("http://me:pw@box:1", "http://me:pw@box:1/"),
        ] {
            assert_eq!(parse_host(text).unwrap().as_str(), url, "{text}");
        }
        for text in ["box:99999", "ftp://box", "a b"] {
            assert!(parse_host(text).is_err(), "{text}");
        }
    }

    #[test]
    fn the_key_is_for_ollama_com_alone() {
        let gets_key = |text| is_ollama_com(&parse_host(text).unwrap());
        assert!(gets_key("https://ollama.com"));
        assert!(!gets_key("http://ollama.com") && !gets_key("https://ollama.com.example"));
    }
}
