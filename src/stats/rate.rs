//! Rates over cases, and percentiles.

use std::time::Duration;

use crate::grade::Verdict;
use crate::record::{Entry, Row};

/// The 97.5th percentile of the normal distribution.
pub const Z95: f64 = 1.959_963_984_540_054;

/// The trials of one case: its repeats and paraphrases together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub passed: u32,
    pub failed: u32,
    pub errors: u32,
}

impl Tally {
    pub fn measured(self) -> u32 {
        self.passed + self.failed
    }

    /// The share of measured trials that passed.
    pub fn share(self) -> Option<f64> {
        (self.measured() > 0).then(|| f64::from(self.passed) / f64::from(self.measured()))
    }

    pub fn errors_as_passes(self) -> Self {
        Self { passed: self.passed + self.errors, errors: 0, ..self }
    }

    pub fn errors_as_failures(self) -> Self {
        Self { failed: self.failed + self.errors, errors: 0, ..self }
    }
}

pub fn tally(trials: &[Entry<'_>]) -> Tally {
    trials.iter().map(|entry| &entry.trial.verdict).collect()
}

/// The tally of each of a row's cases.
pub fn tallies<'r>(row: &'r Row<'_>) -> impl Iterator<Item = Tally> + Clone + 'r {
    row.cases.values().map(|case| tally(&case.trials))
}

impl<'a> FromIterator<&'a Verdict> for Tally {
    fn from_iter<I: IntoIterator<Item = &'a Verdict>>(verdicts: I) -> Self {
        let mut tally = Self::default();
        for verdict in verdicts {
            match verdict {
                Verdict::Pass { .. } => tally.passed += 1,
                Verdict::Fail(_) => tally.failed += 1,
                Verdict::Error { .. } => tally.errors += 1,
            }
        }
        tally
    }
}

/// A mean share with its 95% Wilson interval over the number of cases.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    pub mean: f64,
    pub interval: [f64; 2],
    pub cases: usize,
}

impl Rate {
    /// The pass rate, over the trials that were measured.
    pub fn of_cases(cases: impl Iterator<Item = Tally>) -> Option<Self> {
        Self::of(cases.filter_map(Tally::share))
    }

    /// The pass rate with every error as a failure, and with every error as a pass.
    pub fn range(cases: impl Iterator<Item = Tally> + Clone) -> Option<[Self; 2]> {
        let counted = |count: fn(Tally) -> Tally| Self::of_cases(cases.clone().map(count));
        Some([counted(Tally::errors_as_failures)?, counted(Tally::errors_as_passes)?])
    }

    /// `None` when there is no share.
    pub fn of(shares: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut shares: Vec<f64> = shares.into_iter().collect();
        // Sorted, so that the sum does not depend on the order of shards.
        shares.sort_by(f64::total_cmp);
        let (cases, n) = (shares.len(), shares.len() as f64);
        let mean = shares.iter().sum::<f64>() / n;
        let z2 = Z95 * Z95;
        let centre = (mean + z2 / (2.0 * n)) / (1.0 + z2 / n);
        let half = Z95 * (mean * (1.0 - mean) / n + z2 / (4.0 * n * n)).sqrt() / (1.0 + z2 / n);
        let interval =
            [(centre - half).clamp(0.0, 1.0).min(mean), (centre + half).min(1.0).max(mean)];
        (cases > 0).then_some(Self { mean, interval, cases })
    }
}

pub fn means(range: Option<[Rate; 2]>) -> Option<[f64; 2]> {
    range.map(|ends| ends.map(|rate| rate.mean))
}

/// The nearest-rank percentile: always a time that was really measured. `sorted` is ascending.
pub fn percentile(sorted: &[Duration], percent: usize) -> Option<Duration> {
    sorted.get((sorted.len() * percent).div_ceil(100).saturating_sub(1)).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_interval_matches_the_textbook() {
        let rate = Rate::of((0..21).map(|i| f64::from(i < 6))).unwrap();
        assert_eq!(format!("{:.3} {:.3?}", rate.mean, rate.interval), "0.286 [0.138, 0.500]");
        assert_eq!(Rate::of([1.0; 10]).unwrap().interval[1], 1.0);
        assert_eq!(Rate::of([]), None);
    }

    #[test]
    fn errors_are_not_in_a_share() {
        assert_eq!(Tally { passed: 1, failed: 1, errors: 8 }.share(), Some(0.5));
        assert_eq!(Tally { passed: 0, failed: 0, errors: 8 }.share(), None);
    }

    #[test]
    fn percentiles_take_the_nearest_rank() {
        let times: Vec<_> = (1..=20).map(Duration::from_millis).collect();
        assert_eq!(percentile(&times, 50), Some(Duration::from_millis(10)));
        assert_eq!(percentile(&times, 95), Some(Duration::from_millis(19)));
        assert_eq!(percentile(&[], 95), None);
    }
}
