//! Server entries, written inline or taken from an .mcp.json.

use anyhow::{Result, anyhow};
use reqwest::Url;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use serde_json::{Map, Value, json};

use super::bundle;
use super::lenient::{Text, flag};
use super::source::{Place, Source};
use super::variables::{Expander, stored};
use super::wire::{self, MCP_JSON_KEYS};
use super::yaml::typed;
use crate::tools::{Launch, Secrets, ServerConfig};
use crate::{server, text};

#[derive(Clone)]
pub struct ServerEntry {
    pub config: ServerConfig,
    /// As written, with variables unexpanded and secrets redacted.
    pub stored: Value,
}

/// Reads the value of `servers`, which stands at `place`.
pub fn read(value: Option<Value>, place: &Place, secrets: &Secrets) -> Result<Vec<ServerEntry>> {
    let (entries, place) = match value {
        None => return Ok(Vec::new()),
        Some(Value::String(word)) if word == "bundled" => {
            (Map::from_iter([(server::SETS[0].to_owned(), word.into())]), place.clone())
        }
        Some(Value::String(path)) => config_file(&path, place)?,
        Some(value) => (typed(&value, place)?, place.clone()),
    };
    let mut servers = Vec::new();
    for (name, value) in entries {
        servers
            .extend(entry(&name, value, &place.key(&name), secrets).map_err(without_source_line)?);
    }
    Ok(servers)
}

/// The line that an error would show may hold a token.
fn without_source_line(error: anyhow::Error) -> anyhow::Error {
    anyhow!(error.to_string().lines().next().unwrap_or_default().to_owned())
}

fn config_file(path: &str, named_at: &Place) -> Result<(Map<String, Value>, Place)> {
    let path = named_at.source.folder().join(path);
    let source = Source::read(path.strip_prefix(".").unwrap_or(&path))
        .map_err(|error| named_at.error(format_args!("{error:#}")))?;
    // VS Code allows comments and trailing commas.
    let mut file: Value = json5::from_str(&source.text)
        .map_err(|error| anyhow!("{} is not JSON: {error}", source.name))?;
    let key = if file.get("mcpServers").is_some() { "mcpServers" } else { "servers" };
    let Some(Value::Object(mut entries)) = file.get_mut(key).map(Value::take) else {
        return Err(anyhow!("{} has neither `mcpServers` nor `servers`", source.name));
    };
    for entry in entries.values_mut().filter_map(Value::as_object_mut) {
        if entry.get("enabled").and_then(flag) == Some(false) {
            entry.insert("disabled".into(), true.into());
        }
        entry.retain(|key, _| MCP_JSON_KEYS.contains(&key.as_str()));
    }
    Ok((entries, Place::root(source).key(key)))
}

fn entry(
    name: &str,
    mut value: Value,
    place: &Place,
    secrets: &Secrets,
) -> Result<Option<ServerEntry>> {
    let as_written = value.clone();
    if value == "bundled" {
        value =
            json!({"bundled": if server::SETS.contains(&name) { name } else { server::SETS[0] }});
    }
    let mut entry: wire::Server = typed(&value, place)?;
    let mut home = place.clone();
    if let Some(path) = entry.config.take() {
        let (mut entries, file) = config_file(&path, &place.key("config"))?;
        let hint = text::suggest(name, entries.keys().map(String::as_str));
        let Some(Value::Object(mut base)) = entries.remove(name) else {
            return Err(place.key_error(format_args!("{path} has no server `{name}`; {hint}")));
        };
        base.extend(value.as_object().cloned().unwrap_or_default());
        home = file.key(name);
        entry = typed(&base.into(), &home)?;
    }
    if entry.disabled.is_some_and(|flag| flag.0) {
        return Ok(None);
    }

    // VS Code keeps its file in .vscode, and means the folder above.
    let folder = home.source.folder();
    let folder = if folder.ends_with(".vscode") { folder.join("..") } else { folder.to_owned() };
    let folder = folder.canonicalize().unwrap_or(folder);
    let expander = Expander { folder: &folder, secrets, place: &home };
    let mut env = expander.expand_named(entry.env.as_ref(), "env")?;
    bundle::check_keys(&entry, &home)?;
    env.extend(entry.bundled.iter().flat_map(|set| bundle::variables(set, &expander)));
    let config = ServerConfig {
        name: name.to_owned(),
        launch: launch(&entry, &expander)?,
        folder: match &entry.cwd {
            Some(cwd) => expander.existing_folder(cwd, "cwd")?,
            None => folder.clone(),
        },
        env,
        reset: (entry.reset.as_ref())
            .map(|written| reset(written, &place.key("reset"), &expander))
            .transpose()?,
        reset_env: expander
            .used_by(entry.reset.as_ref().and_then(Value::as_str).unwrap_or_default()),
        read_only: entry.read_only.unwrap_or_default().strings(),
        timeout: entry
            .timeout
            .map(|time| text::duration(&time.0))
            .transpose()
            .map_err(|why| place.key("timeout").error(why))?,
        keeps_names: false,
    };
    Ok(Some(ServerEntry { config, stored: stored(as_written, secrets) }))
}

fn reset(written: &Value, place: &Place, expander: &Expander<'_>) -> Result<Vec<String>> {
    match written {
        // The shell expands variables itself, so that a value never becomes a command. With -u,
        // `rm -r $DATA/*` fails where DATA is not set.
        Value::String(line) => Ok(vec!["sh".to_owned(), "-uc".to_owned(), line.clone()]),
        Value::Array(words) if !words.is_empty() => {
            expander.expand_arguments(&typed::<Vec<Text>>(written, place)?, "reset")
        }
        _ => Err(place.error(
            "expected a shell command, or a list of a program and its arguments; to restart the \
             server and no more, write `reset: exit 0`",
        )),
    }
}

fn launch(entry: &wire::Server, expander: &Expander<'_>) -> Result<Launch> {
    let place = expander.place;
    match entry.transport.as_deref() {
        None
        | Some("stdio" | "http" | "streamable-http" | "streamableHttp" | "streamable_http") => {}
        Some("sse") => {
            return Err(place.key("type").error(
                "the HTTP+SSE transport is deprecated and not supported; use the server's streamable \
                 HTTP endpoint (`type: http`, usually at /mcp)",
            ));
        }
        Some(other) => {
            return Err(place
                .key("type")
                .error(format_args!("unknown type `{other}`; known: stdio, http")));
        }
    }
    match (&entry.bundled, &entry.command, &entry.url) {
        (Some(set), None, None) => bundle::read(set, entry, expander).map(Launch::Bundled),
        (None, Some(command), None) => {
            let program = expander.expand(command, "command")?;
            Ok(Launch::Command {
                program,
                args: expander
                    .expand_arguments(entry.args.as_deref().unwrap_or_default(), "args")?,
            })
        }
        (None, None, Some(url)) => {
            let url = expander.expand(url, "url")?;
            expander.secrets.add_url(&url);
            let url = Url::parse(&url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
            let url = url.ok_or_else(|| {
                place.key("url").error("expected a URL that starts with http:// or https://")
            })?;
            let mut headers = HeaderMap::new();
            for (name, value) in expander.expand_named(entry.headers.as_ref(), "headers")? {
                expander.secrets.add(&value);
                let header =
                    HeaderName::try_from(&name).ok().zip(HeaderValue::try_from(value.trim()).ok());
                let invalid = || {
                    place.key("headers").key(&name).key_error(format_args!(
                        "`{name}` is not a valid header, or its value holds a line break"
                    ))
                };
                headers.extend([header.ok_or_else(invalid)?]);
            }
            Ok(Launch::Http { url, headers })
        }
        _ => Err(place.key_error("a server needs exactly one of `bundled`, `command` and `url`")),
    }
}
