//! Every figure of a report. Serialized, [`Summary`] is the JSON format: add fields, and never
//! rename one. Nothing in it depends on the order of cases, so merged shards equal the whole run.

mod comparisons;
mod diagnosis;
mod failures;
mod injection;
mod notes;
mod rankings;
mod score;
mod tools;
mod trials;
mod unlike;

use indexmap::IndexMap;
use serde::Serialize;

pub use comparisons::{Comparison, PatternWorth};
pub use diagnosis::{Finding, Kind, Origin};
pub use failures::{ConfusionCount, ErrorCount};
pub use injection::{Incidence, InjectionScore};
pub use notes::{Note, Severity};
pub use rankings::{ModelGap, Ranking};
pub use score::{Key, Score};
pub use tools::ToolTime;
pub use trials::{Outcome, TrialLine, Trials};

use crate::model::{ModelInfo, millis};
use crate::record::{Stop, Table};

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Summary<'a> {
    pub format_version: u32,
    /// Unfinished files and missing shards; empty for a whole run.
    pub gaps: &'a [String],
    /// Some file was a replay.
    pub replay: bool,
    /// `--until-sure` left cases out, so the intervals were taken early.
    pub stopped_early: bool,
    pub stops: Vec<&'a Stop>,
    /// Verdicts come from the test that stays valid under repeated looks.
    pub until_sure: bool,
    pub notes: Vec<Note>,
    pub models: Vec<ModelFacts<'a>>,
    /// By scenario, then model, then variant.
    pub results: Vec<Score<'a>>,
    pub comparisons: Vec<Comparison<'a>>,
    pub ablations: Vec<PatternWorth<'a>>,
    pub rankings: Vec<Ranking<'a>>,
    pub confusions: Vec<ConfusionCount<'a>>,
    pub diagnosis: Vec<Finding<'a>>,
    pub injection: Vec<InjectionScore<'a>>,
    pub tools: Vec<ToolTime<'a>>,
    pub errors: Vec<ErrorCount<'a>>,
    pub trials: Trials<'a>,
}

#[derive(Serialize)]
pub struct ModelFacts<'a> {
    #[serde(flatten)]
    pub info: &'a ModelInfo,
    /// The longest load: the others found the model in memory.
    pub load_ms: Option<f64>,
    /// The most that it took when loaded.
    pub memory_bytes: Option<u64>,
}

impl<'a> Summary<'a> {
    pub fn of(table: &'a Table<'a>) -> Self {
        let Trials(rows) = Trials::of(table);
        let results: Vec<Score<'a>> = rows.iter().map(|row| Score::of(row)).collect();
        let models = models(table);
        Self {
            format_version: FORMAT_VERSION,
            gaps: &table.gaps,
            replay: table.runs.iter().any(|run| run.header.replay),
            stopped_early: rows.iter().any(|row| row.stop.is_some()),
            stops: rows.iter().filter_map(|row| row.stop).collect(),
            until_sure: rows.iter().any(|row| row.until_sure.is_some()),
            notes: notes::of(table, &results),
            comparisons: comparisons::with_reference(&results),
            ablations: comparisons::ablations(&results),
            rankings: rankings::of(&results, &models),
            confusions: rows.iter().flat_map(|row| failures::confusions(row)).collect(),
            diagnosis: rows.iter().flat_map(|row| diagnosis::of(row)).collect(),
            injection: rows.iter().filter_map(|row| InjectionScore::of(row)).collect(),
            tools: tools::times(&rows),
            errors: failures::errors(&rows),
            trials: Trials(rows),
            models,
            results,
        }
    }

    /// The results, one scenario at a time.
    pub fn scenarios(&self) -> impl Iterator<Item = &[Score<'a>]> {
        self.results.chunk_by(|a, b| a.key.scenario == b.key.scenario)
    }
}

fn models<'a>(table: &'a Table<'a>) -> Vec<ModelFacts<'a>> {
    let mut models = IndexMap::new();
    for row in &table.rows {
        models.entry(&row.model.label).or_insert(row.model);
    }
    let facts = |info: &'a ModelInfo| {
        let loads = table.runs.iter().flat_map(|run| &run.loads);
        let own = loads.filter(|load| load.model == info.label);
        let load_ms = own.clone().map(|load| load.duration).max().map(millis::of);
        ModelFacts { info, load_ms, memory_bytes: own.filter_map(|load| load.memory_bytes).max() }
    };
    models.into_values().map(facts).collect()
}
