//! A scenario's YAML while it is being written. A change keeps the rest of the text as it is, and
//! nothing is saved that does not load or that spells out a secret.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::edit::{Edits, is_comment};
use super::outline::Style;
use super::{Scenario, Source, Variables, writing, yaml};
use crate::outfile::{OutFile, folder_of, path_from};
use crate::text;
use crate::tools::Secrets;
use crate::tools::fixture::PLACEHOLDER;

pub struct ScenarioFile {
    source: Arc<Source>,
    /// It was there before, so only what is added to it loses its secrets.
    is_old: bool,
}

impl ScenarioFile {
    /// `path` is where it will be, and so where its relative paths start.
    pub fn create(path: &Path, text: String) -> Self {
        Self { source: Source::new(path.display(), Some(path), text), is_old: false }
    }

    /// A file that is missing, or has only comments, goes on with `opening`.
    pub fn open(path: &Path, opening: &str) -> Result<Self> {
        let old = if path.exists() { Source::read(path)?.text.clone() } else { String::new() };
        let is_blank = old.lines().all(|line| line.trim().is_empty() || is_comment(line));
        let mut edits = Edits::of(&old);
        if is_blank {
            edits.insert(old.len(), opening);
        }
        Ok(Self { is_old: !is_blank, ..Self::create(path, edits.apply()) })
    }

    /// The text of `scenario` for another place, from which its paths lead where they did.
    pub fn copy(scenario: &Scenario, to: &Path) -> Result<Self> {
        // A path with `..` leads nowhere from a folder that is missing.
        std::fs::create_dir_all(folder_of(to))?;
        let from = &scenario.place.source;
        let mut file = Self::create(to, from.text.clone());
        let way = path_from(folder_of(to), from.folder())?;
        if from.path.is_some() && !way.is_empty() {
            let mut value = file.value()?;
            move_paths(&mut value, &way)?;
            file.update(&value)?;
        }
        Ok(file)
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    pub fn value(&self) -> Result<Value> {
        let value = yaml::parse(&self.source)?;
        ensure!(value.is_object(), "{} is not a scenario", self.source.name);
        Ok(value)
    }

    pub fn read(&self) -> Result<Scenario> {
        Source::check_size(&self.source.name, self.text().len())?;
        Scenario::read(Arc::clone(&self.source))
    }

    /// Makes it read as `new`. Where that cannot be done in place, as when a case with an anchor
    /// goes, it is written anew below its opening comment: so this is for a [copy](Self::copy).
    pub fn update(&mut self, new: &Value) -> Result<()> {
        let (mut edits, root) = (Edits::of(self.text()), self.source.outline());
        let in_place = root.style == Style::Block && edits.change(root, &self.value()?, new);
        if !(in_place && self.replace(edits.apply(), new)) {
            let keys = new.as_object().into_iter().flatten();
            let entries = keys.map(|(key, value)| writing::entry(0, key, value));
            let text = self.opening_comment().to_owned() + &String::from_iter(entries);
            ensure!(self.replace(text, new), "{} would read back differently", self.source.name);
        }
        Ok(())
    }

    /// Adds to its opening comment, which often says where the cases came from.
    pub fn add_comment(&mut self, prose: &str) {
        let mut edits = Edits::of(self.text());
        edits.insert(self.opening_comment().len(), &writing::comment(0, prose));
        self.source = self.with(edits.apply());
    }

    /// `lines` spells the cases, with any comments, as a list at an indent.
    pub fn add_cases(&mut self, lines: impl Fn(usize) -> String) -> Result<()> {
        let (mut new, root) = (self.value()?, self.source.outline());
        let mut part = Self { source: self.with(format!("cases:\n{}", lines(0))), is_old: false };
        part.conceal()?;
        let concealed = part.text().strip_prefix("cases:\n").filter(|text| *text != lines(0));
        let lines = |indent: usize| match concealed {
            Some(text) => textwrap::indent(text, &" ".repeat(indent)),
            None => lines(indent),
        };
        let added = part.value()?["cases"].take();
        let items = added.as_array().map_or(&[][..], Vec::as_slice);
        let mut edits = Edits::of(self.text());
        match (root.own("cases"), &mut new["cases"]) {
            (Some(list), Value::Array(old)) if !old.is_empty() => {
                edits.push(list, items, lines);
                old.extend_from_slice(items);
            }
            (_, old) if old.is_null() || old.as_array().is_some_and(Vec::is_empty) => {
                let entry = |indent| format!("{:indent$}cases:\n{}", "", lines(indent + 2));
                edits.set(root, "cases", &added, entry);
                *old = added;
            }
            _ => new = Value::Null,
        }
        ensure!(
            self.replace(edits.apply(), &new),
            "cannot add to `cases` in {} without changing something else; write it as a plain \
             list, and end the file with a line break",
            self.source.name
        );
        Ok(())
    }

    /// Takes out the blank lines that removed cases have left.
    pub fn close_gaps(&mut self) {
        let text = text::pattern(r"(?m)^(cases:\r?\n)(\r?\n)+|(\r?\n){3,}( *[-#])")
            .replace_all(self.text(), "$1$3$3$4")
            .into_owned();
        self.value().into_iter().for_each(|value| _ = self.replace(text.clone(), &value));
    }

    /// Takes out every secret that is known, as [`Self::save`] does.
    pub fn conceal(&mut self) -> Result<Variables> {
        let secrets = Secrets::of_process();
        if self.is_old || secrets.is_empty() {
            return Ok(Variables::default());
        }
        let mut value = self.value()?;
        let variables = Variables::take_from(&mut value, secrets);
        if value != self.value()? {
            self.update(&value)?;
        }
        let redacted = |line: &str| match line.find('#') {
            Some(at) => line[..at].to_owned() + &secrets.redacted(&line[at..]),
            None => line.to_owned(),
        };
        let text: String = self.text().split_inclusive('\n').map(redacted).collect();
        ensure!(
            text == self.text() || self.replace(text, &value),
            "cannot take a secret out of the comments of {}",
            self.source.name
        );
        Ok(variables)
    }

    /// A file that it replaces keeps its encoding.
    pub fn save(mut self, out: &OutFile) -> Result<Variables> {
        self.read()?;
        let variables = self.conceal()?;
        let old = out.path.is_file().then(|| std::fs::read(&out.path).ok()).flatten();
        let bytes = text::encode_like(&old.unwrap_or_default(), self.text());
        out.write(|file| Ok(file.write_all(&bytes)?))?;
        Ok(variables)
    }

    fn opening_comment(&self) -> &str {
        let lines = self.text().split_inclusive('\n').take_while(|line| line.starts_with('#'));
        &self.text()[..lines.map(str::len).sum()]
    }

    fn with(&self, text: String) -> Arc<Source> {
        Source::new(&self.source.name, self.source.path.as_deref(), text)
    }

    /// Takes `text` only if it reads as `wanted`.
    fn replace(&mut self, text: String, wanted: &Value) -> bool {
        let new = self.with(text);
        let is_right = yaml::parse(&new).is_ok_and(|read| read == *wanted);
        if is_right {
            self.source = new;
        }
        is_right
    }
}

/// `way` leads from the new folder to the old one.
fn move_paths(scenario: &mut Value, way: &str) -> Result<()> {
    const HERE: &str = "${workspaceFolder}";
    let follow = |path: Option<&mut Value>| {
        let Some(Value::String(path)) = path else { return Ok(()) };
        let rest = path.strip_prefix(HERE).map(|rest| rest.trim_start_matches('/'));
        let rest = rest.unwrap_or(path);
        ensure!(
            !rest.starts_with("${")
                || rest.starts_with("${userHome}")
                || rest.starts_with(PLACEHOLDER),
            "`{path}` may start from the scenario's folder, so --out must be in that folder too"
        );
        if !rest.starts_with("${") {
            *path = PathBuf::from_iter(Path::new(way).join(rest).iter()).display().to_string();
        }
        Ok(())
    };
    let mut has_fixture = false;
    let mut follow_fixture = |owner: &mut Value| {
        let Some(fixture) = owner.get_mut("fixture") else { return Ok(()) };
        has_fixture = true;
        follow(if fixture.is_string() { Some(fixture) } else { fixture.get_mut("copy") })
    };
    follow_fixture(scenario)?;
    scenario["cases"].as_array_mut().into_iter().flatten().try_for_each(follow_fixture)?;
    follow(scenario.get_mut("variants"))?;
    follow(scenario.get_mut("servers").filter(|word| **word != "bundled"))?;
    let entries = scenario.get_mut("servers").and_then(Value::as_object_mut).into_iter();
    for entry in entries.flat_map(|all| all.values_mut()).filter_map(Value::as_object_mut) {
        // The other keys of such an entry start from the folder of that file.
        if entry.contains_key("config") {
            follow(entry.get_mut("config"))?;
            continue;
        }
        if has_fixture
            && !entry.contains_key("cwd")
            && serde_json::to_string(entry)?.contains(PLACEHOLDER)
        {
            follow(
                entry
                    .get_mut("command")
                    .filter(|it| it.as_str().is_some_and(|it| it.contains('/'))),
            )?;
        } else if entry.contains_key("command") || entry.contains_key("reset") {
            entry.entry("cwd").or_insert("".into());
        }
        for (key, value) in entry {
            match key.as_str() {
                "cwd" | "fixture" => follow(Some(value))?,
                _ => {
                    let there = Value::from(Path::new(HERE).join(way).display().to_string());
                    let there = there.to_string();
                    let json = value.to_string().replace(HERE, &there[1..there.len() - 1]);
                    *value = serde_json::from_str(&json)?;
                }
            }
        }
    }
    Ok(())
}
