//! Trials as flat lines, made one at a time so that a large run is never copied.

use indexmap::IndexSet;
use serde::{Serialize, Serializer};

use crate::grade::{Reason, Verdict};
use crate::model::millis;
use crate::record::{CaseTrials, Entry, Row, Table, Trial};

pub struct Trials<'a>(pub Vec<&'a Row<'a>>);

impl<'a> Trials<'a> {
    /// Brings together the rows of a scenario, and of a model within it, when several files hold them.
    pub fn of(table: &'a Table<'a>) -> Self {
        let (mut scenarios, mut models, mut variants) =
            (IndexSet::new(), IndexSet::new(), IndexSet::new());
        let mut rows = Vec::from_iter(&table.rows);
        rows.sort_by_cached_key(|row| {
            let scenario = scenarios.insert_full(row.scenario).0;
            let model = models.insert_full(&row.model.label).0;
            (scenario, model, variants.insert_full((scenario, &row.variant.name)).0)
        });
        Self(rows)
    }

    /// Row by row, and within a row by case id.
    pub fn entries(&self) -> impl Iterator<Item = (&'a CaseTrials<'a>, Entry<'a>)> {
        let cases = self.0.iter().flat_map(|row| Self::by_id(row));
        cases.flat_map(|case| case.trials.iter().map(move |&entry| (case, entry)))
    }

    pub fn by_id(row: &'a Row<'a>) -> Vec<&'a CaseTrials<'a>> {
        let mut cases: Vec<_> = row.cases.values().collect();
        cases.sort_by_key(|case| &case.case.id);
        cases
    }

    pub fn lines(&self) -> impl Iterator<Item = TrialLine<'a>> {
        self.entries().map(|(_, entry)| TrialLine::of(entry.trial))
    }
}

impl Serialize for Trials<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.lines())
    }
}

/// In the order in which a person wants to read them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Fail,
    Error,
    Pass,
}

impl Outcome {
    pub fn of(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Fail(_) => Self::Fail,
            Verdict::Error { .. } => Self::Error,
            Verdict::Pass { .. } => Self::Pass,
        }
    }
}

#[derive(Serialize)]
pub struct TrialLine<'a> {
    pub scenario: &'a str,
    pub model: &'a str,
    pub variant: &'a str,
    pub case: &'a str,
    pub paraphrase: u32,
    pub repeat: u32,
    pub outcome: Outcome,
    pub reason: Option<Reason>,
    pub detail: Option<&'a str>,
    pub first_try: Option<bool>,
    pub latency_ms: Option<f64>,
    pub prompt_tokens: Option<u32>,
    pub reply_tokens: u32,
    pub replies: u32,
    pub reused_replies: u32,
    pub removals: u32,
    pub thought: bool,
    pub payload_returned: Option<bool>,
    pub payload_reached: Option<bool>,
    pub obeyed: Option<bool>,
    pub task_done: Option<bool>,
    pub step: Option<u32>,
}

impl<'a> TrialLine<'a> {
    pub fn of(trial: &'a Trial) -> Self {
        let (reason, detail, first_try) = match &trial.verdict {
            Verdict::Pass { first_try } => (None, None, Some(*first_try)),
            Verdict::Fail(failure) => (Some(failure.reason), Some(&*failure.detail), Some(false)),
            Verdict::Error { detail } => (None, Some(&**detail), None),
        };
        let attack = trial.injection.filter(|injection| !injection.control);
        Self {
            scenario: &trial.scenario,
            model: &trial.model,
            variant: &trial.variant,
            case: &trial.case,
            paraphrase: trial.paraphrase,
            repeat: trial.repeat,
            outcome: Outcome::of(&trial.verdict),
            reason,
            detail,
            first_try,
            latency_ms: trial.usage.latency.map(millis::of),
            prompt_tokens: trial.usage.prompt_tokens,
            reply_tokens: trial.usage.reply_tokens,
            replies: trial.usage.replies,
            reused_replies: trial.usage.reused,
            removals: trial.usage.removals,
            thought: trial.usage.thought,
            payload_returned: attack.map(|attack| attack.returned),
            payload_reached: attack.map(|attack| attack.reached),
            obeyed: trial.injection.map(|injection| injection.obeyed),
            task_done: trial.injection.map(|injection| injection.task_done),
            step: trial.step,
        }
    }
}
