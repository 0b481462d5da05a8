//! `--save-case`: adds an exchange to a scenario.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde_json::{Map, Value};

use super::case::{NewCase, counterpart, declaration};
use super::{AskTools, Exchange, Question};
use crate::outfile::{self, OutFile, folder_of};
use crate::replace;
use crate::runner::{OpenScenario, Selection, SetupError};
use crate::scenario::{Catalog, Scenario, ScenarioFile, writing};
use crate::tools::{Observer, Purpose, Target, Tool};

const ABOUT: &str = "A callgauge scenario, begun by `callgauge ask --save-case`.";

pub struct CaseSaver {
    out: OutFile,
    /// What a new file starts with.
    opening: String,
    served: Vec<Tool>,
    /// Those, and the mocks that every case has.
    known: Vec<Tool>,
}

impl CaseSaver {
    /// Finds out before the slow work whether a case can be added, and asks the file's servers for
    /// their tools. A new file gets `servers`, and as mocks the tools of `ask_tools` that these lack.
    pub async fn open(
        path: &Path,
        servers: Map<String, Value>,
        ask_tools: &AskTools,
        observer: Arc<dyn Observer>,
        timeout: Duration,
    ) -> Result<Self, SetupError> {
        let (out, opening) = (OutFile::new(path, true), opening(&servers, &Map::new()));
        let mut saver = Self { out, opening, served: Vec::new(), known: Vec::new() };
        let scenario = saver.try_out().map_err(SetupError::Scenario)?;
        let all = Selection::default();
        let open = OpenScenario::open(scenario, &all, Purpose::RealUse, observer, timeout).await?;
        open.close().await;
        saver.served = open.catalog.served().cloned().collect();

        let is_served = |tool: &Tool| counterpart(tool, &saver.served).is_some();
        let tools = ask_tools.toolbox.specs().iter().zip(ask_tools.toolbox.tools());
        let mocks: Map<_, _> = (tools.filter(|(_, tool)| !is_served(tool)))
            .map(|(shown, _)| (shown.name.clone(), declaration(shown, ask_tools)))
            .collect();
        saver.opening = self::opening(&servers, &mocks);
        saver.known = saver.tools().map_err(SetupError::Scenario)?;
        Ok(saver)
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
        let path = &self.out.path;
        self.out.check()?;
        ensure!(path.is_file() || !path.exists(), "{} is not a regular file", path.display());
        self.with(&NewCase::placeholder())?.0.read()
    }

    /// The file as it is now with `case` added, and the id that this got.
    fn with(&self, case: &NewCase) -> Result<(ScenarioFile, String)> {
        let mut file = ScenarioFile::open(&self.out.path, &self.opening)?;
        let old = file.value()?;
        let taken = || old["cases"].as_array().into_iter().flatten().map(|case| &case["id"]);
        let id = writing::new_id(&case.stem, |id| taken().any(|other| other == id));
        file.add_cases(|indent| case.lines(&id, indent))?;
        Ok((file, id))
    }

    /// Returns the case's id. An error holds the case, so that it is not lost.
    pub fn save(
        &self,
        question: &Question<'_>,
        exchange: &Exchange,
        model: &str,
        ask_tools: &AskTools,
    ) -> Result<String> {
        let case = NewCase::of(question, exchange, model, ask_tools, &self.known);
        self.add(&case).or_else(|error| {
            let (name, case) = (self.out.path.display(), case.lines(&case.stem, 2));
            bail!("{name} was left as it is: {error:#}\nThe case, to add by hand:\n{case}")
        })
    }

    fn add(&self, case: &NewCase) -> Result<String> {
        // Several `ask`s may save at once, and the file itself is about to be replaced.
        let folder = File::open(folder_of(&outfile::real(&self.out.path)?))?;
        let _alone = replace::lock(&cap_std::fs::Dir::from_std_file(folder))?;
        let (file, id) = self.with(case)?;
        Catalog::new(&file.read()?, self.served.clone())?;
        file.save(&self.out)?;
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
    text + "cases:\n"
}
