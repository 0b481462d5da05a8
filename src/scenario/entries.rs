//! Server entries that no scenario file holds yet: from flags, an .mcp.json or a program.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::{Place, ServerEntry, Source, servers};
use crate::outfile::{folder_of, path_from};
use crate::tools::Secrets;

#[derive(Default)]
pub struct Entries {
    /// Each as it is written, with its variables unexpanded.
    pub servers: IndexMap<String, Value>,
    /// Where their scenario would be, which is where relative paths start.
    pub file: PathBuf,
}

impl Entries {
    /// Entries that refer to an .mcp.json, so that its secrets stay there. Without `names`, all
    /// of its servers that are enabled. `config` starts from the current folder.
    pub fn from_config(config: impl AsRef<Path>, names: &[String], file: PathBuf) -> Result<Self> {
        let config = config.as_ref();
        let name = config.file_name().context("--config takes a file, such as .mcp.json")?;
        let way = Path::new(&path_from(folder_of(&file), folder_of(config))?).join(name);
        // Alone, this word would mean the bundled server.
        let way = if way == Path::new("bundled") { Path::new(".").join(way) } else { way };
        let way = way.to_string_lossy();
        let mut names = names.to_vec();
        if names.is_empty() {
            names.extend(read(json!(way), &file)?.0.into_iter().map(|entry| entry.config.name));
        }
        let servers = names.into_iter().map(|name| (name, json!({"config": way}))).collect();
        Ok(Self { servers, file })
    }

    pub fn read(&self) -> Result<(Vec<ServerEntry>, Secrets)> {
        read(json!(self.servers), &self.file)
    }
}

fn read(servers: Value, file: &Path) -> Result<(Vec<ServerEntry>, Secrets)> {
    let (place, secrets) =
        (Place::root(Source::new("", Some(file), "")), Secrets::of_process().clone());
    Ok((servers::read(Some(servers), &place, &secrets)?, secrets))
}
