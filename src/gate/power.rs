//! How small a drop a row's cases and repeats can detect.

use statrs::distribution::{ContinuousCDF, Normal};

use super::decide::{ALPHA, TOLERANCE};
use super::permutation::CaseTallies;

/// A sampled drop counts as detectable when it fails the gate this often.
pub const POWER: f64 = 0.8;

/// Without sampling: the drop from losing the fewest whole cases that fail the gate.
/// `None` when the baseline has too little to lose.
pub fn without_noise(cases: &[CaseTallies], max_drop: f64) -> Option<f64> {
    let shares: Vec<f64> = cases.iter().filter_map(|case| case.before.share()).collect();
    let (n, passed) = (shares.len() as f64, shares.iter().sum::<f64>());
    let allowed = (max_drop + TOLERANCE) * n;
    (passed > allowed).then(|| (allowed.floor() + 1.0).min(passed) / n)
}

/// With sampling: the drop that fails with a chance of [`POWER`] when it hits every passing trial
/// alike, in one of `tests` rows. A normal approximation, checked by the simulation.
/// `None` when even losing every trial might pass.
pub fn with_noise(cases: &[CaseTallies], max_drop: f64, tests: usize) -> Option<f64> {
    let cases: Vec<Noise> = cases.iter().filter_map(Noise::new).collect();
    let sum = |of: &dyn Fn(&Noise) -> f64| cases.iter().map(of).sum::<f64>();
    let (n, passed) = (cases.len() as f64, sum(&|case| case.share));
    let z_alpha = Normal::standard().inverse_cdf(1.0 - ALPHA / tests as f64);
    let z_power = Normal::standard().inverse_cdf(POWER);
    // The sum of differences moves in steps, which a continuous curve overshoots by half of one.
    let half_step = sum(&|case| 1.0 / case.before + 1.0 / case.after) / n / 2.0;
    let detected = |lost: f64| {
        let significant = z_alpha * sum(&|case| case.swapped_variance(lost)).sqrt() + half_step;
        let likely = lost * passed - z_power * sum(&|case| case.variance(lost)).sqrt();
        likely > significant.max(max_drop * n)
    };
    let lost: Vec<f64> = (1..=1000).map(|step| f64::from(step) / 1000.0).collect();
    lost.get(lost.partition_point(|&lost| !detected(lost))).map(|lost| lost * passed / n)
}

/// One case as the baseline shows it. `lost` is the part of its passing trials that a change breaks.
struct Noise {
    share: f64,
    /// An unbiased estimate of one trial's variance.
    spread: f64,
    before: f64,
    after: f64,
}

impl Noise {
    fn new(&CaseTallies { before, after }: &CaseTallies) -> Option<Self> {
        let (share, _) = before.share().zip(after.share())?;
        // One trial shows no spread, so there the run's trials have to help.
        let (passed, failed) = match before.measured() {
            1 => (before.passed + after.passed, before.failed + after.failed),
            _ => (before.passed, before.failed),
        };
        let (passed, failed) = (f64::from(passed), f64::from(failed));
        let spread = passed * failed / (passed + failed) / (passed + failed - 1.0);
        let (before, after) = (f64::from(before.measured()), f64::from(after.measured()));
        Some(Self { share, spread, before, after })
    }

    /// Estimates the square of the chance to pass.
    fn square(&self) -> f64 {
        (self.share - self.spread).max(0.0)
    }

    fn spread_after(&self, lost: f64) -> f64 {
        (1.0 - lost) * (self.spread + lost * self.square())
    }

    /// Of the difference of shares, from one pair of runs to the next.
    fn variance(&self, lost: f64) -> f64 {
        self.spread / self.before + self.spread_after(lost) / self.after
    }

    /// Of that difference under the test's swaps. It grows with the pairs of trials that disagree.
    fn swapped_variance(&self, lost: f64) -> f64 {
        let Self { share, spread, before, after } = *self;
        let across = share * (2.0 - lost) - 2.0 * (1.0 - lost) * self.square();
        let disagree = before * (before - 1.0) * spread
            + after * (after - 1.0) * self.spread_after(lost)
            + before * after * across;
        disagree / (before * after * (before + after - 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::super::permutation::tests::both;
    use super::*;

    #[test]
    fn without_noise_the_first_case_past_the_limit_fails() {
        let passing = |n| vec![both((1, 1), (1, 1)); n];
        assert_eq!(without_noise(&passing(20), 0.05), Some(0.1));
        assert_eq!(without_noise(&passing(10), 0.05), Some(0.1));
        assert_eq!(without_noise(&passing(100), 0.29), Some(0.3));
        assert_eq!(without_noise(&passing(10), 1.0), None);
        assert_eq!(without_noise(&[both((0, 1), (0, 1))], 0.0), None);
    }

    #[test]
    fn five_single_trials_can_show_no_drop_and_six_can() {
        let passing = |n| vec![both((1, 1), (1, 1)); n];
        assert_eq!(with_noise(&passing(5), 0.05, 1), None);
        assert!(with_noise(&passing(6), 0.05, 1).is_some());
        assert_eq!(with_noise(&passing(6), 0.05, 2), None);
        assert_eq!(with_noise(&[], 0.05, 1), None);
    }

    #[test]
    fn no_number_of_trials_detects_a_drop_within_the_limit() {
        let drop = with_noise(&vec![both((90, 100), (90, 100)); 500], 0.05, 1).unwrap();
        assert!((0.05..0.055).contains(&drop), "{drop}");
    }
}
