//! Decides whether the run on the unseen cases allows a claim.

use super::answers::Answers;
use crate::grade::Verdict;
use crate::record::{Entry, Row, Table};
use crate::stats::{ALPHA, Finding, Paired, Tally, compare, tally};

pub struct Proof {
    /// The winner against the starting variant, for each model in the order of the run.
    pub comparisons: Vec<Paired>,
    /// How many other winners were tested on these cases before.
    pub earlier: usize,
    /// The failed trials that tried to write, of the starting variant and of the winner.
    pub wrong_writes: [usize; 2],
    /// For each model, those of the starting variant and of the winner.
    pub answers: Vec<[Answers; 2]>,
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
        let of_trial = |it: Entry<'_>| Some(Answers::of(it.trial, &it.transcript().ok()?));
        let of_row = |row: &Row<'_>| row.entries().filter_map(of_trial).sum();
        let models = table.rows.chunks_exact(2);
        let answers = models.clone().map(|rows| [&rows[0], &rows[1]].map(of_row)).collect();
        Self { wrong_writes, answers, ..Self::new(models.map(cases), earlier) }
    }

    /// Every error counts against the winner, whichever side it is on.
    pub fn new(models: impl IntoIterator<Item = Vec<(Tally, Tally)>>, earlier: usize) -> Self {
        let at_worst =
            |(old, new): (Tally, Tally)| (old.errors_as_passes(), new.errors_as_failures());
        let models = models.into_iter().map(|cases| cases.into_iter().map(at_worst).collect());
        Self { comparisons: compare(models), earlier, wrong_writes: [0; 2], answers: Vec::new() }
    }

    /// The p-value that it must be under. The test is two-sided, so the first proof claims a false
    /// gain with a chance of half of `ALPHA`, and any number of proofs with no more than `ALPHA`.
    pub fn threshold(&self) -> f64 {
        ALPHA / (self.earlier as f64).exp2()
    }

    /// Whether the winner's empty answers outweigh its gain on this model.
    pub fn loses_answers(&self, model: usize) -> bool {
        let [old, new] = self.answers[model];
        old.are_lost_in(new, self.comparisons[model].difference.unwrap_or_default())
    }

    /// Better on one model, worse on none, with no more wrong writes, and not at the cost of answers.
    pub fn holds(&self) -> bool {
        let is_better = |paired: &Paired| {
            paired.verdict == Finding::Better && paired.p_adjusted < self.threshold()
        };
        self.wrong_writes[1] <= self.wrong_writes[0]
            && !(0..self.answers.len()).any(|model| self.loses_answers(model))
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
