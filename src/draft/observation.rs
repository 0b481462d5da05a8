//! What a scenario's `observe` and `ignore` lack for a server's writes to be graded. No I/O.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use indexmap::IndexSet;
use regex::Regex;
use serde_json::{Value, json};

use super::values::NONSENSE;
use crate::agent::Masks;
use crate::grade::{Content, Readings, SolutionCall, State};
use crate::runner::OpenScenario;
use crate::scenario::ScenarioFile;
use crate::text::pattern;

/// How times and ids are written, for those that stand in no field.
const SHAPES: [&str; 6] = [
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}",
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?",
    r"\w{3},? (\w{3} +\d+|\d+ \w{3}) \d{4} \d\d:\d\d:\d\d",
    r"\d\d:\d\d:\d\d(\.\d+)?",
    r"\b[0-9a-f]{16,}\b",
    r"\b1\d{9}(\d{3})?(\.\d+)?\b",
];

#[derive(Default)]
pub struct Evidence {
    /// States that should be equal.
    pub alike: Vec<(Readings, Readings)>,
    /// The states before and after the calls of each reading tool, where all of them changed it.
    pub logged: Vec<(Readings, Readings)>,
    /// The results of one call, made twice.
    pub results: Vec<(String, String)>,
    /// The states before and after a write.
    pub writes: Vec<(Readings, Readings)>,
}

#[derive(Default)]
pub struct Observation {
    pub ignore: IndexSet<String>,
    /// A probe, and a file that it leaves out.
    pub except: IndexSet<(String, String)>,
    pub probes: Vec<SolutionCall>,
}

fn changed((a, b): &(Readings, Readings), masks: &Masks) -> Vec<(String, String)> {
    State::of(a, masks).changed_parts(&State::of(b, masks))
}

fn text_of(readings: &Readings) -> String {
    let texts = readings.values().map(|reading| match &reading.content {
        Content::Text(text, data) => format!("{text}\n{}\n", data.as_ref().unwrap_or(&Value::Null)),
        Content::Files(files) => {
            files.iter().map(|(name, text)| format!("{name}\n{text}\n")).collect()
        }
    });
    texts.collect()
}

/// How many words only one of two texts has.
fn distance((a, b): &(String, String), masks: &Masks) -> usize {
    let (a, b) = (masks.text(a), masks.text(b));
    let [a, b] =
        [&a, &b].map(|text| BTreeSet::from_iter(text.split(|c: char| !c.is_alphanumeric())));
    a.symmetric_difference(&b).count()
}

impl Observation {
    /// The probes that read something else.
    pub fn differing(a: &Readings, b: &Readings, masks: &Masks) -> Vec<String> {
        State::of(a, masks)
            .changed_parts(&State::of(b, masks))
            .into_iter()
            .map(|(probe, _)| probe)
            .collect()
    }

    fn masks(&self, own: &Masks) -> Result<Masks> {
        Ok(own.and(&Vec::from_iter(self.ignore.iter().cloned()))?)
    }

    /// Masks the times and ids that differ, and leaves out the files that still do.
    pub fn steady(&mut self, evidence: &Evidence, own: &Masks) -> Result<()> {
        static FIELD: LazyLock<Regex> = LazyLock::new(|| pattern(r#""(\w+)": ?("[^"]*"|[\d.]+)"#));
        let states = evidence.alike.iter().map(|(a, b)| (text_of(a), text_of(b)));
        for pair in states.chain(evidence.results.iter().cloned()) {
            let fields = FIELD.captures_iter(&pair.0).filter(|field| !pair.1.contains(&field[0]));
            let fields = fields.map(|field| format!(r#""{}": ?("[^"]*"|[\d.]+)"#, &field[1]));
            for candidate in IndexSet::<_>::from_iter(fields.chain(SHAPES.map(str::to_owned))) {
                let masks = self.masks(own)?;
                if distance(&pair, &masks.and(std::slice::from_ref(&candidate))?)
                    < distance(&pair, &masks)
                {
                    self.ignore.insert(candidate);
                }
            }
        }
        let masks = self.masks(own)?;
        let files = |pair: &(Readings, Readings)| {
            let is_a_file = |(probe, name): &(String, String)| {
                !name.is_empty()
                    && !name.contains(NONSENSE)
                    && matches!(pair.0[probe].content, Content::Files(_))
            };
            IndexSet::<_>::from_iter(changed(pair, &masks).into_iter().filter(is_a_file))
        };
        self.except.extend(evidence.alike.iter().flat_map(files));
        self.except
            .extend(evidence.logged.iter().map(files).reduce(|a, b| &a & &b).unwrap_or_default());
        Ok(())
    }

    /// Takes the `reads` that see a write which the `own` probes do not. A database's file does not
    /// count, since its bytes depend on the route.
    pub fn add_probes(
        &mut self,
        evidence: &Evidence,
        own: &[String],
        reads: &[SolutionCall],
        masks: &Masks,
    ) -> Result<()> {
        static HASHED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\d+ bytes, [0-9a-f]+$|\x00"));
        let masks = &self.masks(masks)?;
        let unstable = Vec::from_iter(
            evidence.alike.iter().flat_map(|pair| changed(pair, masks)).map(|it| it.0),
        );
        let (mut databases, mut all_are_seen) = (Vec::new(), true);
        for pair in &evidence.writes {
            let is_a_database = |(probe, name): &(String, String)| {
                [&pair.0, &pair.1].iter().all(|it| matches!(&it[probe].content, Content::Files(all) if all.get(name).is_some_and(|it| HASHED.is_match(it))))
            };
            let parts = changed(pair, masks).into_iter().filter(|part| !self.except.contains(part));
            let (found, parts): (Vec<_>, Vec<_>) = parts.partition(is_a_database);
            databases.extend(found);
            if !parts.iter().any(|(probe, _)| own.contains(probe)) {
                let sees = |call: &&SolutionCall| {
                    !unstable.contains(&call.tool) && parts.iter().any(|it| it.0 == call.tool)
                };
                all_are_seen &= reads.iter().any(|call| sees(&call));
                let new = Vec::from_iter(
                    reads.iter().filter(sees).filter(|it| !self.probes.contains(it)).cloned(),
                );
                self.probes.extend(new);
            }
        }
        self.except.extend(databases.into_iter().filter(|_| all_are_seen));
        Ok(())
    }

    pub fn write(&self, scenario: &mut Value, has_fixture: bool) {
        if scenario["observe"].is_null()
            && has_fixture
            && !(self.except.is_empty() && self.probes.is_empty())
        {
            scenario["observe"] = json!({"files": {"files": "."}});
        }
        for (probe, name) in &self.except {
            add_to(&mut scenario["observe"][probe]["except"], &globset::escape(name));
        }
        for SolutionCall { tool, args } in &self.probes {
            scenario["observe"][tool] = if args.is_empty() {
                json!({"tool": tool})
            } else {
                json!({"tool": tool, "args": args})
            };
        }
        self.ignore.iter().for_each(|pattern| add_to(&mut scenario["ignore"], pattern));
    }

    /// Gives `open` the probes and masks that it would have if it were written so.
    pub fn apply(&self, open: &mut OpenScenario) -> Result<()> {
        let source = &open.scenario.place.source;
        let mut file = ScenarioFile::create(
            source.path.as_deref().unwrap_or(Path::new(&source.name)),
            source.text.clone(),
        );
        let mut value = file.value()?;
        self.write(&mut value, open.scenario.fixture.is_some());
        file.update(&value)?;
        let read = file.read()?;
        (open.scenario.probes, open.references.masks) = (read.probes, read.masks);
        Ok(())
    }
}

/// A scenario may give one item in place of a list.
pub fn add_to(list: &mut Value, item: &str) {
    let mut items = match list.take() {
        Value::Array(items) => items,
        one => Vec::from_iter(Some(one).filter(|it| !it.is_null())),
    };
    items.extend((!items.contains(&item.into())).then(|| item.into()));
    *list = items.into();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::Reading;

    fn state(files: &[(&str, &str)], listed: &str) -> Readings {
        let files = Content::Files(
            files.iter().map(|(name, text)| (name.to_string(), text.to_string())).collect(),
        );
        let all = [("files", files), ("list", Content::Text(listed.into(), None))];
        all.into_iter()
            .map(|(name, content)| (name.to_owned(), Reading { content, ordered: false }))
            .collect()
    }

    #[test]
    fn times_and_ids_are_masked_and_a_log_is_left_out() {
        let replay = |id: &str, time: &str, log: &str| {
            state(
                &[
                    ("a.json", &format!(r#"{{"id": "{id}", "at": "{time}", "n": 3}}"#)),
                    ("run.log", log),
                ],
                "",
            )
        };
        let alike = vec![(
            replay("xk3", "2026-01-05T10:00:01", "pid 7"),
            replay("p9q", "2026-01-05T10:00:02", "pid 8"),
        )];
        let mut found = Observation::default();
        found.steady(&Evidence { alike, ..Evidence::default() }, &Masks::default()).unwrap();
        let mut scenario = json!({"ignore": "own"});
        found.write(&mut scenario, true);
        let ignore = json!(["own", r#""id": ?("[^"]*"|[\d.]+)"#, r#""at": ?("[^"]*"|[\d.]+)"#]);
        assert_eq!(
            scenario,
            json!({"ignore": ignore, "observe": {"files": {"files": ".", "except": ["run.log"]}}})
        );
    }

    #[test]
    fn a_read_takes_the_place_of_a_database_file() {
        let write = (state(&[("db", "8 bytes, aa")], "a"), state(&[("db", "8 bytes, bb")], "a\nb"));
        let (evidence, mut found) =
            (Evidence { writes: vec![write], ..Evidence::default() }, Observation::default());
        let list = [SolutionCall { tool: "list".into(), args: Default::default() }];
        found.add_probes(&evidence, &["files".into()], &list, &Masks::default()).unwrap();
        assert_eq!(found.probes, list);
        assert_eq!(Vec::from_iter(found.except), [("files".to_owned(), "db".to_owned())]);
    }
}
