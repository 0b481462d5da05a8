//! Server entries that no scenario file holds yet: from flags, an .mcp.json or a program.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::{Place, Scenario, ServerEntry, Source, fixture, servers};
use crate::outfile::{folder_of, path_from};
use crate::tools::Fixture;

#[derive(Default)]
pub struct Entries {
    /// Each as it is written, with its variables unexpanded.
    pub servers: IndexMap<String, Value>,
    /// Where their scenario would be, which is where relative paths start.
    pub file: PathBuf,
    /// The folder that is copied as their fixture.
    pub fixture: Option<String>,
}

impl Entries {
    /// Entries that refer to an .mcp.json, so that its secrets stay there. Without `names`, all
    /// of its servers that are enabled. `config` starts from the current folder.
    pub fn from_config(
        config: impl AsRef<Path>,
        names: &[String],
        file: PathBuf,
        fixture: Option<String>,
    ) -> Result<Self> {
        let config = config.as_ref();
        let name = config.file_name().context("--config takes a file, such as .mcp.json")?;
        let way = Path::new(&path_from(folder_of(&file), folder_of(config))?).join(name);
        // Alone, this word would mean the bundled server.
        let way = if way == Path::new("bundled") { Path::new(".").join(way) } else { way };
        let way = way.to_string_lossy();
        let mut names = names.to_vec();
        if names.is_empty() {
            names.extend(
                read(json!(way), &file, fixture.is_some())?
                    .into_iter()
                    .map(|entry| entry.config.name),
            );
        }
        let servers = names.into_iter().map(|name| (name, json!({"config": way}))).collect();
        Ok(Self { servers, file, fixture })
    }

    /// A scenario with these servers, their tools as they are, and no case.
    pub fn read(&self) -> Result<Scenario> {
        let mut servers = read(json!(self.servers), &self.file, self.fixture.is_some())?;
        let layers = fixture::of_scenario(
            self.fixture.as_ref().map(|it| json!(it)),
            &mut servers,
            &root(&self.file),
        )?;
        Ok(Scenario {
            fixture: (!layers.is_empty()).then_some(Fixture(layers)),
            ..Scenario::of_servers(servers)?
        })
    }
}

fn root(file: &Path) -> Place {
    Place::root(Source::new("", Some(file), ""))
}

fn read(servers: Value, file: &Path, has_fixture: bool) -> Result<Vec<ServerEntry>> {
    servers::read(Some(servers), &root(file), has_fixture)
}
