//! The scenario that `draft` writes: the user's without its starters, and then the drafts.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;

use super::Survey;
use super::case::Case;
use super::observation::add_to;
use crate::outfile::{self, OutFile};
use crate::runner::OpenScenario;
use crate::scenario::{Scenario, ScenarioFile, writing};
use crate::tools::Target;
use crate::{hash, starter, text};

const ABOUT: &str = "They are model-labelled: each call was found in the server's data, and the \
    writer worded its request. They hold samples of that data, so read them before you share this file.";
const UNFINISHED: &str =
    "Unfinished and not yet proven: the same `callgauge draft` command carries on.";

pub struct DraftFile {
    out: OutFile,
    /// With the starters, since a scenario needs a case.
    pub amended: ScenarioFile,
    /// Where the writer's replies are kept.
    pub folder: PathBuf,
    /// Holds a hash of the unfinished file, which may be replaced while nobody has edited it.
    mark: PathBuf,
    writer: String,
}

impl DraftFile {
    pub fn new(scenario: &Scenario, mut out: OutFile, writer: &str, seed: u64) -> Result<Self> {
        let folder = outfile::own_folder("draft", &scenario.name)?;
        let mark = folder.join(format!(
            "unfinished-{}",
            hash::hex(&(&out.path, &scenario.place.source.text, writer, seed))
        ));
        out.force |= std::fs::read_to_string(&mark)
            .ok()
            .is_some_and(|kept| Some(kept) == hash_of(&out.path));
        out.check()?;
        let amended = ScenarioFile::copy(scenario, &out.path)?;
        Ok(Self { out, amended, folder, mark, writer: text::line(writer, 60) })
    }

    pub fn amend(&mut self, survey: &Survey, open: &OpenScenario) -> Result<()> {
        let mut value = self.amended.value()?;
        amend(&mut value, survey, open);
        self.amended.update(&value)
    }

    pub fn with(&self, cases: &[Case], is_finished: bool) -> Result<ScenarioFile> {
        let mut file =
            ScenarioFile::create(&self.out.path, starter::without_advice(self.amended.text()));
        let mut sorted = Vec::from_iter(cases);
        sorted.sort_by_key(|case| {
            (case.tool().is_none(), cases.iter().position(|it| it.tool() == case.tool()))
        });
        let remarks = |indent| {
            let about = writing::comment(
                indent,
                &format!("Drafts, with {} as the writer. {ABOUT}", self.writer),
            );
            about + &if is_finished { String::new() } else { writing::comment(indent, UNFINISHED) }
        };
        let lines = |indent| {
            let each = sorted.iter().map(|case| writing::case(indent, &case.value(), &[]));
            remarks(indent) + &Vec::from_iter(each).join("\n")
        };
        file.add_cases(lines)?;
        let mut value = file.value()?;
        let is_a_starter = |case: &Value| {
            case["tags"] == starter::TAG
                || case["tags"].as_array().is_some_and(|tags| tags.contains(&starter::TAG.into()))
        };
        value["cases"]
            .as_array_mut()
            .into_iter()
            .for_each(|all| all.retain(|case| !is_a_starter(case)));
        file.update(&value)?;
        file.close_gaps();
        // A list of cases in brackets holds no comment.
        if !file.text().contains("# Drafts, with") {
            file = ScenarioFile::create(&self.out.path, format!("{}{}", remarks(0), file.text()));
        }
        Ok(file)
    }

    pub fn save(
        &mut self,
        cases: &[Case],
        is_finished: bool,
    ) -> Result<crate::scenario::Variables> {
        // Somebody may have edited it meanwhile.
        if let Ok(kept) = std::fs::read_to_string(&self.mark)
            && self.out.path.exists()
            && !self.out.force
        {
            self.out.force = Some(kept) == hash_of(&self.out.path);
        }
        let variables = self.with(cases, is_finished)?.save(&self.out)?;
        self.out.force = false;
        match hash_of(&self.out.path).filter(|_| !is_finished) {
            Some(hash) => std::fs::write(&self.mark, hash)?,
            None => drop(std::fs::remove_file(&self.mark)),
        }
        Ok(variables)
    }
}

fn hash_of(path: &Path) -> Option<String> {
    path.is_file().then(|| std::fs::read(path).ok()).flatten().map(|bytes| hash::hex(&bytes))
}

pub fn amend(scenario: &mut Value, survey: &Survey, open: &OpenScenario) {
    survey.observation.write(scenario, open.scenario.fixture.is_some());
    for tool in open.catalog.served().filter(|tool| survey.read_only.contains(&tool.name)) {
        if let Target::Server { index, listed, .. } = &tool.target
            && let Some(entry @ Value::Object(_)) =
                scenario["servers"].get_mut(&open.scenario.servers[*index].config.name)
        {
            add_to(&mut entry["read_only"], &listed.name);
        }
    }
}
