//! Where the new scenario goes, with the JSON Schema for editors beside it.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::cli::output;
use crate::outfile::{OutFile, folder_of};
use crate::scenario::{self, ScenarioFile};
use crate::text;

const SCHEMA_FILE: &str = "callgauge.schema.json";

pub struct Target {
    /// `-` is stdout, which is taken to end up in the current folder.
    pub out: OutFile,
}

impl Target {
    /// Makes its folder, and refuses now what could not be written after the slow work.
    pub fn prepare(path: PathBuf, force: bool) -> Result<Self> {
        let target = Self { out: OutFile { path, force } };
        if let Some(file) = target.file() {
            let name = file.display();
            ensure!(!file.ends_with(SCHEMA_FILE), "{name} is for the schema; name another file");
            target.out.check()?;
            std::fs::create_dir_all(folder_of(file))?;
        }
        Ok(target)
    }

    pub fn file(&self) -> Option<&Path> {
        Some(self.out.path.as_path()).filter(|path| *path != Path::new("-"))
    }

    /// `contents` is what the scenario holds, in a few words, and then come the next command and its flags.
    pub fn save(
        &self,
        scenario: &str,
        contents: &str,
        (command, flags): (&str, &str),
    ) -> Result<()> {
        let Some(file) = self.file() else {
            let mut file = ScenarioFile::create(&self.out.path, scenario.to_owned());
            file.conceal()?.advice().into_iter().for_each(output::note);
            return output::emit_as_is(None, |out| Ok(out.write_all(file.text().as_bytes())?));
        };
        let text = format!("# yaml-language-server: $schema={SCHEMA_FILE}\n{scenario}");
        let variables = ScenarioFile::create(file, text).save(&self.out)?;
        let mut summary = format!("Wrote {}: {contents}.\n", file.display());
        let schema = file.with_file_name(SCHEMA_FILE);
        if self.save_schema(&schema)? {
            summary += &format!("Wrote {}, for your editor.\n", schema.display());
        }
        summary.extend(variables.advice().map(|advice| advice + "\n"));
        let summary = text::wrap("", &summary, output::width());
        let name = file.to_string_lossy();
        let name = shlex::try_quote(&name)?;
        let next = format!("Next:\n  callgauge check {name}\n  callgauge {command} {name} {flags}");
        output::emit(None, |out| Ok(writeln!(out, "{summary}\n{}", text::printable(&next))?))
    }

    /// Returns whether it was written.
    fn save_schema(&self, path: &Path) -> Result<bool> {
        let schema = format!("{:#}\n", scenario::json_schema());
        if std::fs::read(path).is_ok_and(|old| old == schema.as_bytes()) {
            return Ok(false);
        }
        if !self.out.force && path.symlink_metadata().is_ok() {
            output::warn(&format!(
                "{} is not this version's schema, and was kept; `callgauge schema` prints a new one",
                path.display()
            ));
            return Ok(false);
        }
        OutFile::new(path, self.out.force).write(|out| Ok(out.write_all(schema.as_bytes())?))?;
        Ok(true)
    }
}
