//! Compares two rows on the cases that they share. Start from [`compare`].

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};

use super::sign_flip::{Difference, PValue, sign_flip, total};
use super::{Tally, Z95, sequential};

/// An adjusted p-value below this decides.
pub const ALPHA: f64 = 0.05;
/// How likely [`Paired::cases_needed`] cases are to decide.
const POWER: f64 = 0.8;
/// Where no difference was seen, [`Paired::cases_needed`] is for one of this size.
pub const SMALL_DIFFERENCE: f64 = 0.05;

/// Whether a difference is real.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finding {
    /// The judged variant does better.
    Better,
    /// It does worse.
    Worse,
    /// These cases cannot tell.
    Unclear,
    /// See [`Paired::reason`].
    NotCompared,
}

/// How the second of two rows did against the first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Paired {
    pub gained: usize,
    pub lost: usize,
    /// The mean change in a case's share.
    pub difference: Option<f64>,
    /// The least and the most that it could be over all cases, as errors turn out.
    pub difference_range: Option<[f64; 2]>,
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
    /// Why there is no verdict, and no figure.
    pub reason: Option<String>,
}

impl Paired {
    pub fn not_compared(reason: String) -> Self {
        let no_cases = compare([Vec::new()]).remove(0);
        Self { verdict: Finding::NotCompared, reason: Some(reason), ..no_cases }
    }
}

/// Compares each list of `(from, to)` cases. Together they are one family for Holm's correction.
pub fn compare(family: impl IntoIterator<Item = Vec<(Tally, Tally)>>) -> Vec<Paired> {
    compare_by(Test::Once, family)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Test {
    /// The number of cases was fixed beforehand.
    Once,
    /// A run that could stop at any of so many comparisons, which Bonferroni's correction covers.
    UntilSure { comparisons: usize },
}

pub fn compare_by(
    kind: Test,
    family: impl IntoIterator<Item = Vec<(Tally, Tally)>>,
) -> Vec<Paired> {
    let tests = Vec::from_iter(family.into_iter().map(|cases| Evidence::of(&cases, kind)));
    let adjust = |p: fn(&Evidence) -> f64| match kind {
        Test::Once => holm(&tests.iter().map(p).collect::<Vec<_>>()),
        Test::UntilSure { comparisons } => {
            let times = comparisons.max(tests.len()) as f64;
            tests.iter().map(|test| (p(test) * times).min(1.0)).collect()
        }
    };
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
            difference_range: test.range,
            reason: None,
            p_value: test.p.value,
            p_adjusted: adjusted[at],
            verdict,
            cases: test.cases,
            interval: measured.then(|| test.interval()),
            exact: test.p.exact,
            blocked_by_errors,
            cases_needed: (unclear && measured && !blocked_by_errors && kind == Test::Once)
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
    range: Option<[f64; 2]>,
    sum_of_sizes: f64,
    sum_of_squares: f64,
    p: PValue,
    p_without_errors: f64,
}

impl Evidence {
    fn of(cases: &[(Tally, Tally)], kind: Test) -> Self {
        let test = |differences: &[Difference]| match kind {
            Test::Once => sign_flip(differences),
            Test::UntilSure { .. } => {
                PValue { value: sequential::p_value(differences), exact: true }
            }
        };
        type Count = fn(Tally) -> Tally;
        let differences = |from: Count, to: Count| -> Vec<Difference> {
            cases.iter().filter_map(|&(a, b)| Difference::between(from(a), to(b))).collect()
        };
        let measured = differences(|tally| tally, |tally| tally);
        let (sum, plain) = (total(&measured), test(&measured));
        // The p-value only grows as a case moves against the leader, so this one assignment bounds
        // every other: errors as passes, as failures, left out, or any mixture.
        let least = differences(Tally::errors_as_passes, Tally::errors_as_failures);
        let most = differences(Tally::errors_as_failures, Tally::errors_as_passes);
        let mean = |all: &Vec<Difference>| total(all) / all.len() as f64;
        let range = (!least.is_empty()).then(|| [&least, &most].map(mean));
        let worst = if sum > 0.0 { least } else { most };
        let p = if worst == measured {
            plain
        } else if total(&worst) * sum > 0.0 {
            test(&worst)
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
            range,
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

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};
    use statrs::function::factorial::multinomial;

    use super::*;

    const PASS: Tally = Tally { passed: 1, failed: 0, errors: 0 };
    const FAIL: Tally = Tally { passed: 0, failed: 1, errors: 0 };
    const ERROR: Tally = Tally { passed: 0, failed: 0, errors: 1 };

    fn paired(groups: &[(Tally, Tally, u64)]) -> Paired {
        let cases = groups.iter().flat_map(|&(from, to, times)| vec![(from, to); times as usize]);
        compare([cases.collect()]).remove(0)
    }

    /// The exact chance that a run of `n` cases satisfies `holds`, where each case is gained and
    /// lost with the given chances.
    fn chance(n: u64, [gain, loss]: [f64; 2], holds: impl Fn(&Paired) -> bool) -> f64 {
        let runs = (0..=n).flat_map(|gained| (0..=n - gained).map(move |lost| (gained, lost)));
        let weight = |(gained, lost): (u64, u64)| {
            let same = n - gained - lost;
            let weight = multinomial(n, &[gained, lost, same])
                * gain.powi(gained as i32)
                * loss.powi(lost as i32)
                * (1.0 - gain - loss).powi(same as i32);
            let run = || paired(&[(FAIL, PASS, gained), (PASS, FAIL, lost), (PASS, PASS, same)]);
            if weight > 1e-5 && holds(&run()) { weight } else { 0.0 }
        };
        runs.map(weight).sum()
    }

    #[test]
    fn holm_steps_down_and_never_reorders() {
        assert_eq!(holm(&[0.04, 0.01, 0.03, 0.6]), [0.09, 0.04, 0.09, 0.6]);
    }

    #[test]
    fn six_cases_one_way_are_the_fewest_that_decide() {
        let five = paired(&[(FAIL, PASS, 5)]);
        assert_eq!((five.verdict, five.cases_needed), (Finding::Unclear, Some(6)));
        assert_eq!(paired(&[(FAIL, PASS, 6)]).verdict, Finding::Better);
        assert_eq!(paired(&[(PASS, FAIL, 6)]).verdict, Finding::Worse);
    }

    #[test]
    fn errors_on_either_side_count_against_the_leader() {
        for errors in [(PASS, ERROR, 2), (ERROR, FAIL, 2), (ERROR, ERROR, 2)] {
            let result = paired(&[(FAIL, PASS, 7), errors]);
            assert_eq!((result.verdict, result.blocked_by_errors), (Finding::Unclear, true));
            assert_eq!((result.gained, result.lost, result.cases), (7, 0, 7));
            assert_eq!(paired(&[(FAIL, PASS, 20), errors]).verdict, Finding::Better);
        }
    }

    #[test]
    fn no_way_of_counting_errors_gives_a_larger_p_value() {
        let mut random = ChaCha8Rng::seed_from_u64(2);
        for _ in 0..300 {
            let mut tally = |skill: f64| {
                let passed = u32::from(random.random_bool(skill)) * 2;
                Tally { passed, failed: 2 - passed, errors: u32::from(random.random_bool(0.3)) }
            };
            let cases: Vec<_> = (0..12).map(|_| (tally(0.2), tally(0.8))).collect();
            let mut settle = |Tally { passed, failed, errors }| {
                let lucky = random.random_range(0..=errors);
                Tally { passed: passed + lucky, failed: failed + errors - lucky, errors: 0 }
            };
            let settled = cases.iter().map(|&(from, to)| (settle(from), settle(to))).collect();
            let both = compare([cases, settled]);
            assert!(both[0].p_value >= both[1].p_value, "{both:?}");
        }
    }

    #[test]
    fn an_error_in_place_of_a_failure_never_wins_a_verdict() {
        let mut random = ChaCha8Rng::seed_from_u64(3);
        let mut decided = 0;
        for _ in 0..500 {
            let mut trial = |skill: f64| match random.random::<f64>() {
                ..0.05 => ERROR,
                luck => [FAIL, PASS][usize::from(luck < skill)],
            };
            let cases: Vec<_> = (0..16).map(|_| (trial(0.25), trial(0.7))).collect();
            let mut broken = |to| if to == FAIL && random.random_bool(0.6) { ERROR } else { to };
            let erred: Vec<_> = cases.iter().map(|&(from, to)| (from, broken(to))).collect();
            let [was, is] = [&cases, &erred].map(|cases| compare([cases.clone()])[0].verdict);
            assert_eq!(was == Finding::Better, is == Finding::Better, "{cases:?} {erred:?}");
            // The same holds of the side that is compared with.
            let swapped = compare([erred.iter().map(|&(from, to)| (to, from)).collect()]);
            assert_eq!(was == Finding::Better, swapped[0].verdict == Finding::Worse);
            decided += usize::from(was == Finding::Better);
        }
        assert!((50..450).contains(&decided), "{decided}");
    }

    #[test]
    fn the_interval_covers_the_truth_about_95_times_in_100() {
        for n in [12, 30, 60] {
            for [gain, loss] in [[0.02, 0.0], [0.05, 0.05], [0.2, 0.05], [0.5, 0.02], [0.3, 0.3]] {
                let covers = |run: &Paired| {
                    run.interval.is_some_and(|[low, high]| (low..=high).contains(&(gain - loss)))
                };
                let coverage = chance(n, [gain, loss], covers);
                assert!(coverage > 0.92, "{n} cases, {gain} and {loss}: {coverage}");
            }
        }
    }

    #[test]
    fn the_cases_needed_would_decide_about_four_times_in_five() {
        for (gained, lost, same) in [(3, 0, 9), (5, 1, 6), (7, 2, 7), (4, 0, 56)] {
            let seen = paired(&[(FAIL, PASS, gained), (PASS, FAIL, lost), (FAIL, FAIL, same)]);
            let chances = [gained, lost].map(|cases| cases as f64 / seen.cases as f64);
            let needed = seen.cases_needed.unwrap() as u64;
            let power = chance(needed, chances, |run| run.verdict == Finding::Better);
            assert!((0.78..0.96).contains(&power), "{gained} and {lost}: {needed}, {power}");
        }
    }
}
