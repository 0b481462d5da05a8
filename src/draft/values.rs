//! Draws the values of one call from the schema, the data and the writer's suggestions.

use std::path::Path;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use serde_json::{Map, Value};

use super::Kind;
use super::Parameter;
use super::attempts::call_of;
use super::samples::{Samples, short};
use crate::grade::SolutionCall;
use crate::starter::sample;
use crate::text;
use crate::tools::Tool;
use crate::tools::fixture::PROJECT;
use crate::words::stems;

pub type Random = Xoshiro256PlusPlus;

/// What no data holds.
pub const NONSENSE: &str = "qzxjvk";
const PATHS: [&str; 9] =
    ["path", "file", "filename", "filepath", "directory", "folder", "dir", "destination", "dest"];
const ROOTS: [&str; 6] = ["repo", "repository", "root", "project", "workspace", "cwd"];

/// Where a parameter's value comes from.
#[derive(Clone, PartialEq)]
pub enum Source {
    Stated,
    /// The fixture's folder.
    Project,
    Data(Kind),
    /// One that the data does not have.
    New,
}

#[derive(Clone)]
pub struct Argument {
    pub parameter: Parameter,
    pub source: Source,
    pub is_optional: bool,
    /// Several for a list.
    pub values: Vec<Value>,
}

pub fn is_root(parameter: &Parameter) -> bool {
    parameter.is_named(&ROOTS) && !parameter.is_named(&["id", "name"])
}

/// In a fixture, by its name.
pub fn is_a_path(parameter: &Parameter, samples: &Samples) -> bool {
    parameter.is_named(&PATHS) && samples.pools.contains_key(&Kind::Folders)
}

/// `relative` writes paths from the fixture's folder.
pub fn call(tool: &Tool, arguments: &[Argument], relative: bool) -> SolutionCall {
    let mut args = Map::new();
    for Argument { parameter, values, .. } in arguments {
        for value in values {
            let shortened = value.as_str().filter(|_| relative).map(|text| short(text).into());
            parameter.put(shortened.as_ref().unwrap_or(value), &mut args);
        }
    }
    call_of(tool, args)
}

/// Every source that could serve, each with its weight, and the likeliest first.
pub fn sources(parameter: &Parameter, tool: &Tool, samples: &Samples) -> Vec<(Source, f64)> {
    let mut all = Vec::new();
    if !parameter.stated.is_empty() {
        all.push((Source::Stated, 5.0));
    }
    if !parameter.is_closed() {
        if is_root(parameter) && samples.pools.contains_key(&Kind::Folders) {
            all.push((Source::Project, 20.0));
        }
        // A text that is to be replaced must be a whole line, or it could be found anywhere.
        let is_replaced = parameter.is_named(&["old"])
            && parameter.is_named(&["text", "string", "str", "content"]);
        for (kind, pool) in
            samples.pools.iter().filter(|(kind, _)| !is_replaced || matches!(kind, Kind::Lines(_)))
        {
            if pool.keys().any(|value| parameter.accept(&value.as_str().into()).is_some()) {
                all.push((Source::Data(kind.clone()), kind.fit(parameter, tool)));
            }
        }
    }
    all.sort_by(|a, b| b.1.total_cmp(&a.1));
    all
}

/// Gives each argument a value, after those before it.
pub struct Draw<'a> {
    pub samples: &'a Samples,
    pub random: &'a mut Random,
    /// Values are to come from one record.
    pub together: bool,
}

impl Draw<'_> {
    /// `suggested` is for a new value, which is nonsense without it.
    pub fn value(
        &mut self,
        parameter: &Parameter,
        source: &Source,
        others: &[Argument],
        suggested: Option<&str>,
    ) -> Option<Value> {
        let taken = Vec::from_iter(others.iter().flat_map(|it| &it.values).map(text::of_value));
        let value = match source {
            Source::Stated => return parameter.stated.choose(self.random).cloned(),
            Source::Project => PROJECT.to_owned(),
            Source::Data(kind) => {
                let from_data = others.iter().filter(|it| {
                    matches!(it.source, Source::Data(_)) && it.parameter.name != parameter.name
                });
                let beside = from_data.flat_map(|it| it.values.first()).map(text::of_value);
                let beside = Vec::from_iter(beside.filter(|it| self.together && it != PROJECT));
                let pool = self.samples.pools.get(kind)?.values();
                let fitting = pool.filter(|it| !taken.contains(&it.value) && it.goes_with(&beside));
                Vec::from_iter(fitting).choose(self.random)?.value.clone()
            }
            Source::New if is_a_path(parameter, self.samples) => {
                self.path(suggested.unwrap_or(NONSENSE), &taken)?
            }
            Source::New => match suggested {
                Some(suggested) => suggested.to_owned(),
                None => {
                    let nonsense = parameter
                        .accept(&NONSENSE.into())
                        .or_else(|| parameter.accept(&9173.into()));
                    let has_format = !parameter.schema["format"].is_null()
                        || parameter.is_named(&["date", "time", "email"]);
                    return nonsense
                        .filter(|_| !has_format)
                        .or_else(|| sample::value(&parameter.name, &parameter.schema));
                }
            },
        };
        parameter.accept(&value.into())
    }

    /// Beside another path it is that file in another folder, or under another name.
    fn path(&mut self, suggested: &str, taken: &[String]) -> Option<String> {
        let name = suggested.trim_end_matches('/').rsplit('/').next()?.replace(' ', "-");
        let folders = Vec::from_iter(self.samples.pools[&Kind::Folders].keys());
        let folder = Path::new(folders.choose(self.random)?);
        let path = match taken.iter().find(|it| short(it) != *it).map(Path::new) {
            None => folder.join(name),
            Some(old) if folder != Path::new(PROJECT) && self.random.random() => {
                folder.join(old.file_name()?)
            }
            Some(old) => {
                old.with_file_name(name).with_extension(old.extension().unwrap_or_default())
            }
        };
        path.to_str().map(str::to_owned)
    }
}

/// For `newText` beside `oldText`: the old one with another digit, where it has one.
pub fn successor(
    parameter: &Parameter,
    others: &[Argument],
    random: &mut Random,
) -> Option<String> {
    let is_old = |it: &&Argument| {
        it.parameter.is_named(&["old"])
            && !stems(&it.parameter.name).is_disjoint(&stems(&parameter.name))
    };
    let old = text::of_value(others.iter().find(is_old)?.values.first()?);
    old.contains(|c: char| c.is_ascii_digit()).then(|| changed(&old, random))
}

/// With another last digit or, where it has none, one more letter.
pub fn changed(old: &str, random: &mut Random) -> String {
    let Some(at) = old.rfind(|c: char| c.is_ascii_digit()) else { return format!("{old}x") };
    let digit = (old.as_bytes()[at] - b'0' + random.random_range(1..10)) % 10;
    format!("{}{digit}{}", &old[..at], &old[at + 1..])
}
