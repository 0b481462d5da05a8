//! The two-sided sign-flip test: were each difference as likely to have the other sign, how often
//! would their sum be this far from zero?

use std::f64::consts::LN_2;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use statrs::function::factorial::ln_binomial;

use super::Tally;

/// The most additions that the table of sums may take: a few hundredths of a second.
const MAX_STEPS: u64 = 50_000_000;
/// The longest table of sums: 32 MiB.
const MAX_SUMS: u64 = 4 << 20;
/// Up to this many differences, every choice of signs can be listed.
const MAX_LISTED: usize = 20;
const DRAWS: u32 = 100_000;
/// Sums closer than this are the same sum, rounded differently.
const TIE: f64 = 1e-9;

/// One share minus another, as a fraction in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    numerator: i64,
    denominator: u64,
}

impl Difference {
    /// `to` minus `from`; `None` unless both were measured.
    pub fn between(from: Tally, to: Tally) -> Option<Self> {
        let (of_from, of_to) = (i64::from(from.measured()), i64::from(to.measured()));
        let numerator = i64::from(to.passed) * of_from - i64::from(from.passed) * of_to;
        let denominator = (of_from * of_to).unsigned_abs();
        let common = gcd(numerator.unsigned_abs(), denominator);
        (denominator > 0).then(|| Self {
            numerator: numerator / common as i64,
            denominator: denominator / common,
        })
    }

    pub fn value(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

/// The sum, whatever the order, and exactly 0 where gains and losses cancel.
pub fn total(differences: &[Difference]) -> f64 {
    let mut values: Vec<f64> = differences.iter().map(|d| d.value()).collect();
    values.sort_by(f64::total_cmp);
    let sum: f64 = values.iter().sum();
    if sum.abs() < TIE { 0.0 } else { sum }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PValue {
    pub value: f64,
    /// Otherwise it was estimated from random signs.
    pub exact: bool,
}

pub fn sign_flip(differences: &[Difference]) -> PValue {
    let changed: Vec<_> = differences.iter().copied().filter(|d| d.numerator != 0).collect();
    let observed = total(&changed).abs();
    let mut sizes: Vec<f64> = changed.iter().map(|d| d.value().abs()).collect();
    sizes.sort_by(f64::total_cmp);
    let exact = if observed == 0.0 {
        Some(1.0)
    } else {
        whole_numbers(&changed)
            .and_then(|(steps, limit)| by_table(&steps, limit).or_else(|| binomial(&steps, limit)))
            .or_else(|| by_listing(&sizes, observed))
    };
    let value = exact.unwrap_or_else(|| by_sampling(&sizes, observed));
    // No p-value is 0, though it may be too small for a float.
    PValue { value: value.clamp(f64::MIN_POSITIVE, 1.0), exact: exact.is_some() }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The sizes in their largest common unit, ascending, and the total of the lighter sign. A choice
/// of signs is as extreme as the observed one when its own lighter side is within that total.
fn whole_numbers(differences: &[Difference]) -> Option<(Vec<u64>, u64)> {
    let lcm = |all: u64, d: &Difference| (all / gcd(all, d.denominator)).checked_mul(d.denominator);
    let denominator = differences.iter().try_fold(1, lcm)?;
    let size = |d: &Difference| d.numerator.unsigned_abs() * (denominator / d.denominator);
    let unit = differences.iter().map(size).fold(0, gcd);
    let side = |sign: i64| {
        let mut side = differences.iter().filter(|d| d.numerator.signum() == sign);
        side.try_fold(0u64, |sum, d| sum.checked_add(size(d) / unit))
    };
    let mut steps: Vec<u64> = differences.iter().map(|d| size(d) / unit).collect();
    steps.sort_unstable();
    Some((steps, side(1)?.min(side(-1)?)))
}

fn by_table(steps: &[u64], limit: u64) -> Option<f64> {
    if limit >= MAX_SUMS || limit * steps.len() as u64 > MAX_STEPS {
        return None;
    }
    let mut chance = vec![0.0; limit as usize + 1];
    chance[0] = 1.0;
    for &step in steps {
        for sum in (0..chance.len()).rev() {
            let taken = sum.checked_sub(step as usize).map_or(0.0, |rest| chance[rest]);
            chance[sum] = (chance[sum] + taken) / 2.0;
        }
    }
    Some(2.0 * chance.iter().sum::<f64>())
}

fn binomial(steps: &[u64], limit: u64) -> Option<f64> {
    let n = steps.len() as u64;
    let chance = |k| (ln_binomial(n, k) - n as f64 * LN_2).exp();
    (steps.last() == Some(&1)).then(|| 2.0 * (0..=limit).map(chance).sum::<f64>())
}

fn by_listing(sizes: &[f64], observed: f64) -> Option<f64> {
    (sizes.len() <= MAX_LISTED).then(|| {
        let sums = sizes.iter().fold(vec![0.0], |sums: Vec<f64>, size| {
            sums.iter().flat_map(|sum| [sum + size, sum - size]).collect()
        });
        sums.iter().filter(|sum| sum.abs() >= observed - TIE).count() as f64 / sums.len() as f64
    })
}

/// `sizes` is sorted, so the result does not depend on the order of the cases.
fn by_sampling(sizes: &[f64], observed: f64) -> f64 {
    // One random word gives the signs of up to 64 differences of one size.
    let words: Vec<&[f64]> = sizes.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(64)).collect();
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut draw = |word: &&[f64]| {
        let positive = (random.next_u64() >> (64 - word.len())).count_ones();
        word[0] * (2.0 * f64::from(positive) - word.len() as f64)
    };
    let extreme =
        (0..DRAWS).filter(|_| words.iter().map(&mut draw).sum::<f64>().abs() >= observed - TIE);
    // The observed signs count as one more draw, which keeps the estimate a valid p-value.
    (extreme.count() + 1) as f64 / f64::from(DRAWS + 1)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    /// `(numerator, denominator, times)`.
    fn fractions(groups: &[(i64, u64, usize)]) -> Vec<Difference> {
        let group =
            |&(numerator, denominator, times)| vec![Difference { numerator, denominator }; times];
        groups.iter().flat_map(group).collect()
    }

    #[test]
    fn exact_values_match_scipy() {
        let mixed = [(1, 2), (1, 3), (-1, 5), (2, 3), (1, 1), (-1, 3), (3, 5), (1, 4), (0, 1)];
        let mixed = mixed.into_iter().chain([(2, 5), (-1, 2), (3, 4)]).map(|(n, d)| (n, d, 1));
        let known = [
            (vec![(1, 1, 11), (0, 1, 10)], 0.000_976_562_5),
            (vec![(1, 3, 22), (-1, 3, 40)], 0.030_015_864_349_067),
            (vec![(1, 1, 600)], 4.819_839_730_205_768e-181),
            (vec![(1, 1, 10_200), (-1, 1, 9800)], 0.004_780_889_455_902),
            (mixed.collect(), 0.057_617_187_5),
            (vec![(1, 1, 60), (-1, 1, 45), (1, 2, 50), (-1, 2, 40)], 0.084_078_514_707_160),
            (vec![(1, 10, 3), (-3, 10, 1)], 1.0),
            (vec![], 1.0),
        ];
        for (groups, expected) in known {
            let p = sign_flip(&fractions(&groups));
            assert!(p.exact && (p.value / expected - 1.0).abs() < 1e-8, "{groups:?}: {p:?}");
        }
    }

    #[test]
    fn random_shares_match_brute_force() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        // Large counts have no small common denominator.
        for most in [1, 2, 4, 2000].into_iter().cycle().take(200) {
            let mut tally = || {
                let [passed, failed] = [(); 2].map(|()| random.random_range(0..=most));
                Tally { passed, failed, errors: 0 }
            };
            let pairs: Vec<_> = (0..9).map(|_| (tally(), tally())).collect();
            let values: Vec<f64> =
                pairs.iter().filter_map(|(a, b)| Some(b.share()? - a.share()?)).collect();
            let sum = |signs: u32| {
                let signed = |(at, v): (usize, &f64)| if signs >> at & 1 == 0 { *v } else { -v };
                values.iter().enumerate().map(signed).sum::<f64>().abs()
            };
            let extreme = (0..512).filter(|&signs| sum(signs) >= sum(0) - 1e-12).count();
            let differences: Vec<_> =
                pairs.iter().filter_map(|&(a, b)| Difference::between(a, b)).collect();
            let expected = PValue { value: extreme as f64 / 512.0, exact: true };
            assert_eq!(sign_flip(&differences), expected, "{pairs:?}");
        }
    }

    #[test]
    fn sampling_comes_close_to_the_exact_value() {
        let sizes = [vec![0.5; 90], vec![1.0; 105]].concat();
        assert!((by_sampling(&sizes, 20.0) - 0.084_078).abs() < 0.003);
    }

    #[test]
    fn a_sampled_value_says_so_and_ignores_the_order_of_cases() {
        // The two tiny differences put the table of sums out of reach, and hardly move the result.
        let mut differences = fractions(&[(1, 1, 41), (-1, 1, 22), (1, 9973, 1), (-1, 9967, 1)]);
        let p = sign_flip(&differences);
        differences.reverse();
        assert_eq!(sign_flip(&differences), p);
        assert!(!p.exact && (p.value - 0.019_717).abs() < 0.002, "{p:?}");
    }

    #[test]
    fn a_p_value_is_never_zero() {
        assert_eq!(sign_flip(&fractions(&[(1, 1, 5000)])).value, f64::MIN_POSITIVE);
    }
}
