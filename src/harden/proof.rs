//! Decides whether the run on the unseen cases allows a claim.

use super::answers::{self, EmptyAnswers};
use crate::grade::Verdict;
use crate::record::{CaseTrials, Row, Table};
use crate::stats::{ALPHA, Finding, Paired, Tally, compare, tally};

pub struct Proof {
    /// The winner against the starting variant, for each model in the order of the run.
    pub comparisons: Vec<Paired>,
    /// How many other winners were tested on these cases before.
    pub earlier: usize,
    /// The failed trials that tried to write, of the starting variant and of the winner.
    pub wrong_writes: [usize; 2],
    pub empty_answers: EmptyAnswers,
}

impl Proof {
    /// `table` has two rows for each model: the starting variant's, and the winner's.
    pub fn of(table: &Table<'_>, earlier: usize) -> Self {
        let cases = |rows: &[Row<'_>]| {
            let pairs = rows[0].cases.values().zip(rows[1].cases.values());
            pairs.map(|(old, new)| (tally(&old.trials), tally(&new.trials))).collect()
        };
        let wrong_writes = [0, 1].map(|side| {
            let trials = table.rows.iter().skip(side).step_by(2).flat_map(Row::entries);
            let failed = trials.filter(|entry| matches!(entry.trial.verdict, Verdict::Fail(_)));
            failed.filter(|entry| entry.transcript().is_ok_and(|it| it.tries_to_write())).count()
        });
        let is_empty = |case: &CaseTrials<'_>| {
            let first = case.trials.first()?;
            answers::is_empty(first.trial, &first.transcript().ok()?)
        };
        let models = table.rows.chunks_exact(2);
        let pairs = models.clone().flat_map(|it| it[0].cases.values().zip(it[1].cases.values()));
        let empty_answers = EmptyAnswers::count(pairs.map(|it| (is_empty(it.0), is_empty(it.1))));
        Self { wrong_writes, empty_answers, ..Self::new(models.map(cases), earlier) }
    }

    /// Every error counts against the winner, whichever side it is on.
    pub fn new(models: impl IntoIterator<Item = Vec<(Tally, Tally)>>, earlier: usize) -> Self {
        let at_worst =
            |(old, new): (Tally, Tally)| (old.errors_as_passes(), new.errors_as_failures());
        let models = models.into_iter().map(|cases| cases.into_iter().map(at_worst).collect());
        let empty_answers = EmptyAnswers::default();
        Self { comparisons: compare(models), earlier, wrong_writes: [0; 2], empty_answers }
    }

    /// The p-value that it must be under. The test is two-sided, so the first proof claims a false
    /// gain with a chance of half of `ALPHA`, and any number of proofs with no more than `ALPHA`.
    pub fn threshold(&self) -> f64 {
        ALPHA / (self.earlier as f64).exp2()
    }

    /// Whether the winner's empty answers outweigh its gain.
    pub fn loses_answers(&self) -> bool {
        let leads = self.comparisons.iter().map(|it| it.gained as f64 - it.lost as f64);
        self.empty_answers.outweigh(leads.sum())
    }

    /// Better on one model, worse on none, with no more wrong writes, and not at the cost of answers.
    pub fn holds(&self) -> bool {
        let is_better = |paired: &Paired| {
            paired.verdict == Finding::Better && paired.p_adjusted < self.threshold()
        };
        self.wrong_writes[1] <= self.wrong_writes[0]
            && !self.loses_answers()
            && self.comparisons.iter().any(is_better)
            && self.comparisons.iter().all(|paired| paired.verdict != Finding::Worse)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PASS: Tally = Tally { passed: 1, failed: 0, errors: 0 };
    const FAIL: Tally = Tally { passed: 0, failed: 1, errors: 0 };
    const ERROR: Tally = Tally { passed: 0, failed: 0, errors: 1 };

    #[test]
    fn errors_make_no_gain_and_hide_no_loss() {
        let holds = |models: &[(Tally, Tally)]| {
            Proof::new(models.iter().map(|&case| vec![case; 10]), 0).holds()
        };
        assert!(holds(&[(FAIL, PASS), (PASS, PASS)]));
        assert!(!holds(&[(ERROR, PASS)]));
        assert!(!holds(&[(FAIL, PASS), (PASS, ERROR)]));
        assert!(!holds(&[(FAIL, PASS), (ERROR, FAIL)]));
    }

    #[test]
    fn each_earlier_proof_takes_one_more_case() {
        let holds = |gained, earlier| Proof::new([vec![(FAIL, PASS); gained]], earlier).holds();
        assert_eq!(
            [holds(6, 0), holds(6, 1), holds(7, 1), holds(7, 2)],
            [true, false, true, false]
        );
    }
}
