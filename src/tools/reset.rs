//! A server's `reset` command, and the marks by which a later run knows that one is still due.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use etcetera::BaseStrategy;

use super::{Launch, Secrets, ServerConfig};
use crate::hash;

pub async fn run(config: &ServerConfig) -> Result<()> {
    config.on_reset.iter().for_each(|reset| reset());
    let Some(reset) = &config.reset else { return Ok(()) };
    let done = reset.run(&config.folder, Duration::MAX).await;
    done.or_else(|error| bail!("its `reset:` command {error}"))
}

/// An empty file that stands from before a write until its reset has succeeded. It is locked
/// meanwhile, so one without a lock is of a run that has ended.
pub struct Mark {
    pub path: PathBuf,
    _lock: File,
}

impl Mark {
    pub fn set(config: &ServerConfig, secrets: &Secrets) -> io::Result<Self> {
        let prefix = names(config, secrets).join("-") + "-";
        let set_in = |folder: PathBuf| {
            fs::create_dir_all(&folder)?;
            let (file, path) = tempfile::NamedTempFile::with_prefix_in(&prefix, folder)?.keep()?;
            file.lock()?;
            Ok(Self { path, _lock: file })
        };
        let [own, shared] = folders();
        set_in(own).or_else(|_: io::Error| set_in(shared))
    }

    /// Those that earlier runs left for this server.
    pub fn left(config: &ServerConfig, secrets: &Secrets) -> Vec<Self> {
        let names = names(config, secrets);
        let take = |path: PathBuf| {
            let file = File::open(&path).ok()?;
            // Its owner may have removed it between the two calls.
            (file.try_lock().is_ok() && path.exists()).then_some(Self { path, _lock: file })
        };
        (folders().into_iter().flat_map(fs::read_dir).flatten().flatten())
            .filter(|entry| {
                names.iter().any(|name| entry.file_name().to_string_lossy().contains(name))
            })
            .filter_map(|entry| take(entry.path()))
            .collect()
    }

    pub fn clear(self) {
        let _already_gone = fs::remove_file(self.path);
    }
}

/// The second is for a container whose user has no home folder.
fn folders() -> [PathBuf; 2] {
    let shared = std::env::temp_dir().join("callgauge-resets");
    let state = etcetera::choose_base_strategy().ok().and_then(|home| home.state_dir());
    [state.map_or_else(|| shared.clone(), |state| state.join("callgauge/resets")), shared]
}

/// A hash of what says which data the server has, and one of its `reset`. Either may be edited after
/// a run that failed, and the other still finds the mark. Tokens change, so they do not count.
fn names(config: &ServerConfig, secrets: &Secrets) -> [String; 2] {
    let mut words: Vec<&str> = match &config.launch {
        Launch::Command { program, args } => {
            std::iter::once(program).chain(args).map(String::as_str).collect()
        }
        Launch::Http { url, .. } => vec![url.as_str()],
        Launch::Bundled(_) | Launch::InMemory(_) => vec![&config.name],
    };
    words.extend(config.env.iter().map(|(_, value)| value.as_str()));
    let words: Vec<_> = words.into_iter().map(|word| secrets.redacted(word)).collect();
    let folder = config.folder.canonicalize().unwrap_or_else(|_| config.folder.clone());
    let (folder, reset) = (folder.to_string_lossy(), config.reset.as_ref().map(|it| &it.words));
    [hash::hex(&(&folder, words)), hash::hex(&(&folder, &config.name, reset))]
}
