//! Compares two rows on the cases that they share. Start from [`compare`].

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};

use super::sign_flip::{Difference, PValue, sign_flip, total};
use super::{Tally, Z95};

/// An adjusted p-value below this decides.
pub const ALPHA: f64 = 0.05;
/// How likely [`Paired::cases_needed`] cases are to decide.
const POWER: f64 = 0.8;
/// Where no difference was seen, [`Paired::cases_needed`] is for one of this size.
pub const SMALL_DIFFERENCE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    Better,
    Worse,
    Unclear,
}

/// How the second of two rows did against the first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Paired {
    pub gained: usize,
    pub lost: usize,
    /// The mean change in a case's share.
    pub difference: Option<f64>,
    /// With every error counted against the side that is ahead.
    pub p_value: f64,
    pub p_adjusted: f64,
    pub verdict: Finding,
    /// The cases that were measured on both sides.
    pub cases: usize,
    /// 95%, around `difference`.
    pub interval: Option<[f64; 2]>,
    pub exact: bool,
    /// The verdict is unclear only because of errors.
    pub blocked_by_errors: bool,
    /// For an unclear verdict, about how many cases in all would settle it.
    pub cases_needed: Option<usize>,
}

/// Compares each list of `(from, to)` cases. Together they are one family for Holm's correction.
pub fn compare(family: impl IntoIterator<Item = Vec<(Tally, Tally)>>) -> Vec<Paired> {
    let tests: Vec<Evidence> = family.into_iter().map(|cases| Evidence::of(&cases)).collect();
    let adjust = |p: fn(&Evidence) -> f64| holm(&tests.iter().map(p).collect::<Vec<_>>());
    let adjusted = adjust(|test| test.p.value);
    let without_errors = adjust(|test| test.p_without_errors);
    let undecided = adjusted.iter().filter(|&&p| p >= ALPHA).count();
    let conclude = |(at, test): (usize, &Evidence)| {
        let verdict = match adjusted[at] {
            p if p >= ALPHA => Finding::Unclear,
            _ if test.sum > 0.0 => Finding::Better,
            _ => Finding::Worse,
        };
        let (unclear, measured) = (verdict == Finding::Unclear, test.cases > 0);
        let blocked_by_errors = unclear && without_errors[at] < ALPHA;
        Paired {
            gained: test.gained,
            lost: test.lost,
            difference: measured.then(|| test.sum / test.cases as f64),
            p_value: test.p.value,
            p_adjusted: adjusted[at],
            verdict,
            cases: test.cases,
            interval: measured.then(|| test.interval()),
            exact: test.p.exact,
            blocked_by_errors,
            cases_needed: (unclear && measured && !blocked_by_errors)
                .then(|| test.cases_needed(ALPHA / undecided as f64)),
        }
    };
    tests.iter().enumerate().map(conclude).collect()
}

/// What one comparison shows before the rest of its family is known.
struct Evidence {
    cases: usize,
    gained: usize,
    lost: usize,
    sum: f64,
    sum_of_sizes: f64,
    sum_of_squares: f64,
    p: PValue,
    p_without_errors: f64,
}

impl Evidence {
    fn of(cases: &[(Tally, Tally)]) -> Self {
        type Count = fn(Tally) -> Tally;
        let differences = |from: Count, to: Count| -> Vec<Difference> {
            cases.iter().filter_map(|&(a, b)| Difference::between(from(a), to(b))).collect()
        };
        let measured = differences(|tally| tally, |tally| tally);
        let (sum, plain) = (total(&measured), sign_flip(&measured));
        // The p-value only grows as a case moves against the leader, so this one assignment bounds
        // every other: errors as passes, as failures, left out, or any mixture.
        let worst = if sum > 0.0 {
            differences(Tally::errors_as_passes, Tally::errors_as_failures)
        } else {
            differences(Tally::errors_as_failures, Tally::errors_as_passes)
        };
        let p = if worst == measured {
            plain
        } else if total(&worst) * sum > 0.0 {
            sign_flip(&worst)
        } else {
            PValue { value: 1.0, exact: true }
        };
        let mut sizes: Vec<f64> = measured.iter().map(|d| d.value().abs()).collect();
        sizes.sort_by(f64::total_cmp);
        Self {
            cases: measured.len(),
            gained: measured.iter().filter(|d| d.value() > 0.0).count(),
            lost: measured.iter().filter(|d| d.value() < 0.0).count(),
            sum,
            sum_of_sizes: sizes.iter().sum(),
            sum_of_squares: sizes.iter().map(|size| size * size).sum(),
            p,
            p_without_errors: plain.value,
        }
    }

    /// Bonett and Price's interval: the normal one, after adding one case gained and one lost.
    /// Without those two, a run in which nothing changed would claim to be certain of it.
    fn interval(&self) -> [f64; 2] {
        let n = self.cases as f64 + 2.0;
        let centre = self.sum / n;
        let half = Z95 * (((self.sum_of_squares + 2.0) / n - centre * centre) / n).sqrt();
        [(centre - half).max(-1.0), (centre + half).min(1.0)]
    }

    /// The normal approximation to the test's power, with a continuity correction of one step.
    fn cases_needed(&self, alpha: f64) -> usize {
        let n = self.cases as f64;
        let (mut mean, mut square) = (self.sum.abs() / n, self.sum_of_squares / n);
        let mut step = self.sum_of_squares / self.sum_of_sizes;
        if self.sum == 0.0 {
            (mean, square, step) = (SMALL_DIFFERENCE, square.max(SMALL_DIFFERENCE), 1.0);
        }
        let z = |p: f64| Normal::standard().inverse_cdf(p);
        let spread = (square - mean * mean).max(0.0).sqrt();
        let noise = z(1.0 - alpha / 2.0) * square.sqrt() + z(POWER) * spread;
        let root = (noise + (noise * noise + 4.0 * mean * step).sqrt()) / (2.0 * mean);
        let needed = ((root * root).ceil() as usize).max(self.cases + 1);
        // Two digits are all that such an estimate is good for.
        needed.next_multiple_of(10usize.pow(needed.ilog10().saturating_sub(1)))
    }
}

/// Holm's correction: each p-value adjusted for being one of several, in the order given.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![1.0; p_values.len()];
    let mut floor: f64 = 0.0;
    for (rank, &at) in order.iter().enumerate() {
        floor = floor.max((p_values.len() - rank) as f64 * p_values[at]).min(1.0);
        adjusted[at] = floor;
    }
    adjusted
}
