//! The scenario file that an exchange is saved to. It is replaced whole, and only by one that loads.

use std::fs::{File, Permissions};
use std::io::{ErrorKind, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use serde_json::{Map, Value};

use super::case::{Draft, counterpart, declaration};
use super::{Exchange, Kit, Question, splice};
use crate::runner::{Bench, SetupError};
use crate::scenario::{Catalog, Scenario, Source, writing};
use crate::starter::folder_of;
use crate::tools::{Observer, Target, Tool};

const ABOUT: &str = "A callgauge scenario, begun by `callgauge ask --save-case`.";

pub struct Casebook {
    path: PathBuf,
    /// What a new file starts with.
    opening: String,
    served: Vec<Tool>,
    /// Those, and the mocks that every case has.
    known: Vec<Tool>,
}

impl Casebook {
    /// Finds out before the slow work whether a case can be added, and asks the file's servers for
    /// their tools. A new file gets `servers`, and as mocks the tools of `kit` that these lack.
    pub async fn open(
        path: &Path,
        servers: Map<String, Value>,
        kit: &Kit,
        observer: Arc<dyn Observer>,
        timeout: Duration,
    ) -> Result<Self, SetupError> {
        let opening = opening(&servers, &Map::new());
        let mut book = Self { path: path.into(), opening, served: Vec::new(), known: Vec::new() };
        let scenario = book.try_out().map_err(SetupError::Scenario)?;
        let bench = Bench::open(scenario, observer, timeout).await?;
        bench.servers.close().await;
        book.served = bench.catalog.served().cloned().collect();

        let is_served = |tool: &Tool| counterpart(tool, &book.served).is_some();
        let tools = kit.toolbox.specs().iter().zip(kit.toolbox.tools());
        let mocks: Map<_, _> = (tools.filter(|(_, tool)| !is_served(tool)))
            .map(|(shown, _)| (shown.name.clone(), declaration(shown, kit)))
            .collect();
        book.opening = self::opening(&servers, &mocks);
        book.known = book.tools().map_err(SetupError::Scenario)?;
        Ok(book)
    }

    fn tools(&self) -> Result<Vec<Tool>> {
        let scenario = self.try_out()?;
        let catalog = Catalog::new(&scenario, self.served.clone())?;
        let mut tools = self.served.clone();
        for variant in &scenario.variants {
            let toolbox = catalog.toolbox(variant, None)?;
            let mocks = toolbox.tools().filter(|tool| matches!(tool.target, Target::Mock { .. }));
            tools.extend(mocks.cloned());
        }
        Ok(tools)
    }

    fn try_out(&self) -> Result<Scenario> {
        let path = self.real_path()?;
        let name = self.path.display();
        if let Ok(file) = path.metadata() {
            ensure!(file.is_file(), "{name} is not a regular file");
            ensure!(!file.permissions().readonly(), "{name} is read-only");
        }
        tempfile::tempfile_in(folder_of(&path)).with_context(|| format!("cannot write {name}"))?;
        Scenario::read(splice::append(&self.read()?, &Draft::trial())?.0)
    }

    /// A rename would put a file in a link's place.
    fn real_path(&self) -> Result<PathBuf> {
        match self.path.canonicalize() {
            Err(error) if error.kind() == ErrorKind::NotFound && !self.path.is_symlink() => {
                std::fs::create_dir_all(folder_of(&self.path)).map(|()| self.path.clone())
            }
            found => found,
        }
        .with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// A file that is missing, or has only comments, gets the opening.
    fn read(&self) -> Result<Arc<Source>> {
        let mut text = String::new();
        if self.path.exists() {
            let source = Source::read(&self.path)?;
            let is_aside = |line: &str| line.trim().is_empty() || line.trim().starts_with('#');
            if !source.text.lines().all(is_aside) {
                return Ok(source);
            }
            text.clone_from(&source.text);
        }
        let line_break = if text.contains("\r\n") { "\r\n" } else { "\n" };
        if !text.is_empty() && !text.ends_with('\n') {
            text += line_break;
        }
        text += &format!("{}cases:\n", self.opening).replace('\n', line_break);
        let name = self.path.display().to_string();
        Ok(Arc::new(Source { name, path: Some(self.path.clone()), text }))
    }

    /// Returns the case's id. An error holds the case, so that it is not lost.
    pub fn save(
        &self,
        question: &Question<'_>,
        exchange: &Exchange,
        model: &str,
        kit: &Kit,
    ) -> Result<String> {
        let draft = Draft::of(question, exchange, model, kit, &self.known);
        self.add(&draft).or_else(|error| {
            let (name, case) = (self.path.display(), draft.block(&draft.value(|_| false), 2));
            bail!("{name} was left as it is: {error:#}\nThe case, to add by hand:\n{case}")
        })
    }

    fn add(&self, draft: &Draft) -> Result<String> {
        let path = self.real_path()?;
        // Several `ask`s may save at once, and the file itself is about to be replaced.
        let folder = File::open(folder_of(&path))?;
        folder.lock()?;
        let (source, id) = splice::append(&self.read()?, draft)?;
        Catalog::new(&Scenario::read(Arc::clone(&source))?, self.served.clone())?;

        let mode = Permissions::from_mode(0o666);
        let mut new = tempfile::Builder::new().permissions(mode).tempfile_in(folder_of(&path))?;
        let mut start = Vec::new();
        if path.exists() {
            new.as_file().set_permissions(path.metadata()?.permissions())?;
            File::open(&path)?.take(3).read_to_end(&mut start)?;
        }
        new.write_all(&encoded_like(&start, &source.text))?;
        new.as_file().sync_all()?;
        new.persist(&path)?;
        Ok(id)
    }
}

fn opening(servers: &Map<String, Value>, mocks: &Map<String, Value>) -> String {
    let mut text = writing::comment(0, ABOUT);
    for (key, entries) in [("servers", servers), ("tools", mocks)] {
        if !entries.is_empty() {
            text += &format!("{key}:\n");
            text.extend(entries.iter().map(|(name, entry)| writing::entry(2, name, entry)));
            text += "\n";
        }
    }
    text
}

/// In the encoding that the byte order mark at `start` names, if there is one.
fn encoded_like(start: &[u8], text: &str) -> Vec<u8> {
    let Some((encoding, _)) = Encoding::for_bom(start) else { return text.into() };
    let marked = format!("\u{feff}{text}");
    if encoding == UTF_16LE {
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        marked.into_bytes()
    }
}
