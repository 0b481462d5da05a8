//! Server entries, written inline or taken from an .mcp.json.

use std::path::Path;

use anyhow::{Result, anyhow};
use reqwest::Url;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use serde_json::{Map, Value, json};

use super::bundle;
use super::client_file::ClientFile;
use super::lenient::{List, is_on, strings};
use super::source::Place;
use super::variables::{Expander, expand_home, stored};
use super::wire;
use super::yaml::typed;
use crate::tools::fixture::{Original, PLACEHOLDER};
use crate::tools::{Launch, Secrets, ServerConfig};
use crate::{server, text};

#[derive(Clone)]
pub struct ServerEntry {
    pub config: ServerConfig,
    /// As written, with variables unexpanded and without the values of `env` and `headers`.
    pub stored: Value,
    pub place: Place,
    /// What a `workspace` server serves in a scenario without a `fixture`, until that is read.
    pub own_fixture: Option<Original>,
}

/// Reads the value of `servers`, which stands at `place`.
pub fn read(value: Option<Value>, place: &Place, has_fixture: bool) -> Result<Vec<ServerEntry>> {
    let folder = place.source.full_folder();
    let (entries, place, folder) = match value {
        None => return Ok(Vec::new()),
        Some(Value::String(word)) if word == "bundled" => {
            (Map::from_iter([(server::SETS[0].to_owned(), word.into())]), place.clone(), folder)
        }
        Some(Value::String(path)) => {
            let ClientFile { entries, place, project } = ClientFile::read(&path, place)?;
            (entries, place, project)
        }
        Some(value) => (typed(&value, place)?, place.clone(), folder),
    };
    let mut servers = Vec::new();
    for (name, value) in entries {
        let entry = entry(&name, value, &place.key(&name), &folder, has_fixture);
        servers.extend(entry.map_err(without_source_line)?);
    }
    Ok(servers)
}

/// The line that an error would show may hold a token.
pub(super) fn without_source_line(error: anyhow::Error) -> anyhow::Error {
    anyhow!(error.to_string().lines().next().unwrap_or_default().to_owned())
}

fn entry(
    name: &str,
    mut value: Value,
    place: &Place,
    folder: &Path,
    has_fixture: bool,
) -> Result<Option<ServerEntry>> {
    let as_written = value.clone();
    if value == "bundled" {
        value =
            json!({"bundled": if server::SETS.contains(&name) { name } else { server::SETS[0] }});
    }
    let mut entry: wire::Server = typed(&value, place)?;
    let (mut home, mut folder) = (place.clone(), folder.to_owned());
    if let Some(path) = entry.config.take() {
        let ClientFile { mut entries, place: file, project } =
            ClientFile::read(&path, &place.key("config"))?;
        let hint = text::suggest(name, entries.keys().map(String::as_str));
        let Some(Value::Object(mut base)) = entries.remove(name) else {
            return Err(place.key_error(format_args!("{path} has no server `{name}`; {hint}")));
        };
        base.extend(value.as_object().cloned().unwrap_or_default());
        (home, folder) = (file.key(name), project);
        entry = typed(&base.into(), &home)?;
    }
    if entry.disabled.is_some_and(|flag| flag.0) {
        // A copy of the scenario has it too.
        Secrets::of_process().add_unread(&as_written.to_string());
        return Ok(None);
    }

    let expander = Expander::new(&folder, &home, has_fixture);
    let nulls = entry.env.iter().flatten().filter(|(_, value)| value.is_none());
    let unset: Vec<String> = nulls.map(|(name, _)| name.clone()).collect();
    let mut env = expander.env_file(entry.env_file.as_deref())?;
    env.extend(expander.expand_named(entry.env.as_ref(), "env")?);
    bundle::check_keys(&entry, &home)?;
    env.extend(entry.bundled.iter().flat_map(|set| bundle::variables(set, &expander)));
    env.retain(|(name, _)| !unset.contains(name));
    let mut reset =
        entry.reset.as_ref().map(|written| expander.command(written, "reset")).transpose()?;
    if let Some(reset) = &mut reset {
        reset.env.extend(env.iter().cloned());
        reset.unset.clone_from(&unset);
    }
    let mut config = ServerConfig {
        name: name.to_owned(),
        launch: launch(&entry, &expander)?,
        folder: match &entry.cwd {
            Some(cwd) => expander.existing_folder(cwd, "cwd")?,
            None => folder.clone(),
        },
        env,
        unset,
        reset,
        on_reset: None,
        uses_fixture: false,
        disposable: is_on(entry.disposable),
        read_only: strings(entry.read_only.take()),
        include_tools: entry.include_tools.take().map(List::strings),
        exclude_tools: strings(entry.exclude_tools.take()),
        timeout: entry
            .timeout
            .take()
            .map(|time| text::duration(&time.0))
            .transpose()
            .map_err(|why| place.key("timeout").error(why))?,
        keeps_names: false,
    };
    if let Launch::Command { program, args } = &config.launch {
        expander.secrets.add_command(&[std::slice::from_ref(program), args].concat());
    }
    let own_fixture = bundle::own_fixture(&entry, &expander)?;
    config.uses_fixture = own_fixture.is_some() || expander.names_fixture.get();
    if expander.names_fixture.get() && entry.cwd.is_none() {
        if let Launch::Command { program, .. } = &mut config.launch
            && program.contains('/')
            && !program.starts_with(PLACEHOLDER)
        {
            *program = folder.join(&program).display().to_string();
        }
        config.folder = PLACEHOLDER.into();
    }
    check_disposable(&config, &place.key("disposable"))?;
    Ok(Some(ServerEntry { config, stored: stored(as_written), place: place.clone(), own_fixture }))
}

fn check_disposable(config: &ServerConfig, place: &Place) -> Result<()> {
    let why = match &config.launch {
        _ if !config.disposable => return Ok(()),
        Launch::Bundled(bundle) if bundle.allow_shell => {
            "a shell can reach anything, so its server cannot be `disposable`"
        }
        _ if config.can_reset() => return Ok(()),
        _ => {
            "a `disposable` server needs a `fixture` that its entry names as ${FIXTURE}, or a `reset`"
        }
    };
    Err(place.key_error(why))
}

fn launch(entry: &wire::Server, expander: &Expander<'_>) -> Result<Launch> {
    let place = expander.place;
    let kind = entry.transport.as_ref().map(|kind| kind.to_lowercase().replace(['-', '_'], ""));
    match kind.as_deref() {
        None | Some("stdio" | "http" | "streamablehttp") => {}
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
            let program = expand_home(&expander.expand(command, "command")?);
            Ok(Launch::Command {
                program,
                args: expander
                    .expand_arguments(entry.args.as_ref().map_or(&[], |args| &args.0), "args")?,
            })
        }
        (None, None, Some(url)) => {
            let url = expander.expand(url, "url")?;
            if url.contains(PLACEHOLDER) {
                return Err(place.key("url").error(
                    "a server over HTTP cannot be given the fixture; undo its writes with `reset`",
                ));
            }
            expander.secrets.add_url(&url);
            let url = Url::parse(&url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
            let url = url.ok_or_else(|| {
                place.key("url").error("expected a URL that starts with http:// or https://")
            })?;
            let mut headers = HeaderMap::new();
            for (name, value) in expander.expand_named(entry.headers.as_ref(), "headers")? {
                expander.secrets.add_header(&name, &value);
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
