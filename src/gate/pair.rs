//! Finds each row's counterpart in the baseline.

use crate::record::{CaseTrials, Row};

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

    pub fn sampled(self) -> bool {
        self.before.is_sampled() || self.after.is_sampled()
    }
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
