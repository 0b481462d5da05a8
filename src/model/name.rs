//! How a model is named on the command line.

use std::str::FromStr;

use reqwest::Url;

use super::ollama::parse_host;
use crate::tools::Secrets;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ModelName {
    Builtin,
    /// Without a URL, at `OLLAMA_HOST`.
    Ollama {
        name: String,
        url: Option<Url>,
    },
    OpenAi {
        name: String,
        url: Url,
    },
}

impl ModelName {
    /// The name by which models of two runs pair.
    pub fn short(&self) -> &str {
        match self {
            Self::Builtin => "builtin",
            Self::Ollama { name, .. } | Self::OpenAi { name, .. } => short(name),
        }
    }

    pub fn public_url(&self) -> Option<String> {
        match self {
            Self::Builtin => None,
            Self::Ollama { url, .. } => url.as_ref().map(public),
            Self::OpenAi { url, .. } => Some(public(url)),
        }
    }
}

pub(super) fn short(name: &str) -> &str {
    name.strip_suffix(":latest").unwrap_or(name)
}

/// A URL fit to print and store.
pub(super) fn public(url: &Url) -> String {
    let path = url.path().trim_end_matches('/');
    let path = Secrets::of_process().redacted(path);
    format!("{}{path}", url.origin().ascii_serialization())
}

impl FromStr for ModelName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // LM Studio has names such as `qwen3@q4_k_m`, so an `@` before a scheme is preferred.
        let at = text.find("@http://").or(text.find("@https://")).or(text.find('@'));
        let (name, place) = at.map_or((text, None), |at| (&text[..at], Some(&text[at + 1..])));
        let name = name.trim().to_owned();
        if name.is_empty() || name.contains("://") || place == Some("") {
            return Err("write NAME, NAME@URL or builtin".to_owned());
        }
        Ok(match place.map(parse_host).transpose()? {
            None if name == "builtin" => Self::Builtin,
            // Gemini's ends in `/v1beta/openai`.
            Some(url) if ["/v1/", "/openai/"].iter().any(|end| url.path().ends_with(end)) => {
                Self::OpenAi { name, url }
            }
            url => Self::Ollama { name, url },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_url_chooses_the_backend() {
        let parse = |text: &str| text.parse::<ModelName>().unwrap();
        assert_eq!(parse("builtin"), ModelName::Builtin);
        assert!(matches!(parse("a:1b"), ModelName::Ollama { url: None, .. }));
        assert!(matches!(parse("a@http://box:1"), ModelName::Ollama { url: Some(_), .. }));
        assert!(matches!(parse("a@http://box:1/v1/"), ModelName::OpenAi { .. }));
        assert!(matches!(parse("a@https://box/v1beta/openai"), ModelName::OpenAi { .. }));
        assert_eq!(parse("a@q4@http://box:1/v1").short(), "a@q4");
        assert_eq!(parse("a:latest").short(), "a");
        assert!("http://box:1/v1".parse::<ModelName>().is_err());
    }

    #[test]
    fn a_public_url_has_no_password() {
        assert_eq!(public(&"http://me:secret@box:1/v1/".parse().unwrap()), "http://box:1/v1");
    }
}
