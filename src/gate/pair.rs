//! Finds each row's counterpart in the baseline.

use super::permutation::CaseTallies;
use crate::record::{CaseTrials, Row};
use crate::stats::tally;

#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub before: &'a Row<'a>,
    pub after: &'a Row<'a>,
}

impl<'a> Pair<'a> {
    /// Each case that both rows planned: the baseline's, then the run's.
    pub fn cases(self) -> impl Iterator<Item = (&'a CaseTrials<'a>, &'a CaseTrials<'a>)> {
        let cases = self.after.cases.iter();
        cases.filter_map(move |(id, after)| Some((self.before.cases.get(id)?, after)))
    }

    pub fn tallies(self) -> Vec<CaseTallies> {
        self.cases()
            .map(|(old, new)| CaseTallies { before: tally(&old.trials), after: tally(&new.trials) })
            .collect()
    }

    pub fn sampled(self) -> bool {
        temperature(self.before) > 0.0 || temperature(self.after) > 0.0
    }
}

/// A temperature among the options is the one that the backend applied.
fn temperature(row: &Row<'_>) -> f64 {
    let [option, in_force] = [&row.settings.options, &row.model.options].map(|options| {
        let value = options.get("temperature")?;
        value.as_f64().or_else(|| value.as_str()?.parse().ok())
    });
    option.unwrap_or(row.settings.temperature.max(in_force.unwrap_or(0.0)))
}

/// Models pair by name, since a baseline often comes from another machine. Where either run has
/// the name twice, only the address tells which is which.
pub fn counterpart<'a>(
    row: &'a Row<'a>,
    run: &[Row<'a>],
    baseline: &'a [Row<'a>],
) -> Option<Pair<'a>> {
    let twin = |other: &Row<'_>| {
        (other.scenario, &other.variant.name, &other.model.name)
            == (row.scenario, &row.variant.name, &row.model.name)
    };
    let candidates: Vec<&Row<'_>> = baseline.iter().filter(|other| twin(other)).collect();
    let twice = candidates.len() > 1 || run.iter().filter(|other| twin(other)).count() > 1;
    let before = candidates.into_iter().find(|old| !twice || old.model.url == row.model.url)?;
    Some(Pair { before, after: row })
}
