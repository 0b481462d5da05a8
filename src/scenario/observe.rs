//! Reads `observe` and `ignore`: what makes up the state that a task is graded by.

use std::path::PathBuf;

use anyhow::Result;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use indexmap::IndexMap;
use regex::Regex;
use serde_json::{Map, Value};

use super::fixture::inside;
use super::lenient::{is_on, strings};
use super::matcher::bad_regex;
use super::source::Place;
use super::variables::Expander;
use super::wire;
use crate::agent::Masks;
use crate::tools::Command;

#[derive(Clone)]
pub struct Probe {
    pub reads: Reads,
    pub ordered: bool,
    pub place: Place,
}

#[derive(Clone)]
pub enum Reads {
    Tool {
        name: String,
        args: Map<String, Value>,
    },
    Command(Command),
    /// `except` is matched against paths from `path`, and from the fixture's folder.
    Files {
        path: PathBuf,
        except: GlobSet,
    },
}

pub fn probes(
    written: Option<IndexMap<String, wire::Probe>>,
    place: &Place,
    has_fixture: bool,
) -> Result<IndexMap<String, Probe>> {
    let Some(written) = written else {
        let reads = Reads::Files { path: PathBuf::new(), except: GlobSet::empty() };
        let files = Probe { reads, ordered: false, place: place.clone() };
        return Ok(IndexMap::from_iter(has_fixture.then(|| ("files".to_owned(), files))));
    };
    let read = |(name, written): (String, _)| {
        Ok((name.clone(), probe(written, place.key(&name), has_fixture)?))
    };
    written.into_iter().map(read).collect()
}

fn probe(written: wire::Probe, place: Place, has_fixture: bool) -> Result<Probe> {
    let wire::Probe { tool, args, run, files, except, ordered } = written;
    let reads = match (tool, run, files) {
        (None, ..) if args.is_some() => {
            return Err(place.key("args").key_error("`args` goes with `tool`"));
        }
        (_, _, None) if except.is_some() => {
            return Err(place.key("except").key_error("`except` goes with `files`"));
        }
        (Some(name), None, None) => Reads::Tool { name, args: args.unwrap_or_default() },
        (None, Some(command), None) => {
            let folder = place.source.full_folder();
            Reads::Command(Expander::new(&folder, &place, has_fixture).command(&command, "run")?)
        }
        (None, None, Some(path)) if has_fixture => {
            let path = inside(&path.0, &place.key("files"))?.into();
            Reads::Files { path, except: patterns(&strings(except), &place.key("except"))? }
        }
        (None, None, Some(_)) => {
            return Err(place
                .key("files")
                .key_error("`files` observes a `fixture`, and there is none"));
        }
        _ => return Err(place.key_error("a probe needs exactly one of `tool`, `run` and `files`")),
    };
    Ok(Probe { reads, ordered: is_on(ordered), place })
}

/// As in a .gitignore, one without a slash holds in every folder.
fn patterns(written: &[String], place: &Place) -> Result<GlobSet> {
    let mut all = GlobSetBuilder::new();
    for (at, text) in written.iter().enumerate() {
        let path = inside(text, &place.index(at))?.trim_start_matches("./").trim_end_matches('/');
        let anywhere = if text.trim_end_matches('/').contains('/') { "" } else { "**/" };
        let glob = GlobBuilder::new(&format!("{anywhere}{path}")).literal_separator(true).build();
        all.add(glob.map_err(|error| place.index(at).error(error.kind()))?);
    }
    Ok(all.build()?)
}

pub fn masks(patterns: &[String], place: &Place) -> Result<Masks> {
    for (at, pattern) in patterns.iter().enumerate() {
        let place = place.index(at);
        if Regex::new(pattern).map_err(|error| bad_regex(&error, &place))?.is_match("") {
            return Err(place.error("this matches an empty text, and so everywhere"));
        }
    }
    Masks::new(patterns).map_err(|error| bad_regex(&error, place))
}
