//! Is a drop beyond sampling noise? A one-sided permutation test that swaps trials between two runs
//! within each case, so that the cases stay fixed and only the model's draws vary.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use statrs::function::factorial::ln_binomial;

use crate::stats::Tally;

/// One case in the baseline and in the run.
#[derive(Clone, Copy, Debug)]
pub struct CaseTallies {
    pub before: Tally,
    pub after: Tally,
}

impl CaseTallies {
    /// As if every trial of the run had failed.
    pub fn all_lost(self) -> Self {
        let failed = self.after.measured() + self.after.errors;
        Self { after: Tally { failed, ..Tally::default() }, ..self }
    }
}

/// Chances below this are cut from the tails, so that a distribution widens only with the root of
/// the number of cases.
const NEGLIGIBLE: f64 = 1e-20;
const MAX_WIDTH: usize = 1 << 22;
const MAX_STEPS: usize = 1 << 30;
const DRAWS: u32 = 19_999;

/// The chance that dealing each case's trials anew gives a drop in the mean share at least as large
/// as the one seen. Errors are left out.
pub fn p_value(cases: &[CaseTallies]) -> f64 {
    let mut counts: Vec<[u64; 4]> = cases
        .iter()
        .map(|CaseTallies { before, after }| {
            [before.measured(), after.measured(), before.passed, after.passed].map(u64::from)
        })
        .collect();
    // Sorted, so that the result does not depend on the order of shards.
    counts.sort_unstable();
    let swaps: Vec<Swap> = counts.into_iter().filter_map(Swap::new).collect();
    exact(&swaps).unwrap_or_else(|| drawn(&swaps)).clamp(NEGLIGIBLE, 1.0)
}

/// How many of one case's passes the run could be dealt, counted from the fewest possible.
struct Swap {
    /// Hypergeometric.
    chances: Vec<f64>,
    seen: usize,
    /// What moving one pass across does to the difference of shares, as a fraction in lowest terms.
    weight: (u64, u64),
}

impl Swap {
    /// `None` where no swap changes anything.
    fn new([before, after, passed_before, passed_after]: [u64; 4]) -> Option<Self> {
        let (trials, passes) = (before + after, passed_before + passed_after);
        let (fewest, most) = (passes.saturating_sub(before), passes.min(after));
        if fewest == most {
            return None;
        }
        let deals = ln_binomial(trials, passes);
        let chance = |k| (ln_binomial(after, k) + ln_binomial(before, passes - k) - deals).exp();
        let common = gcd(trials, before * after);
        Some(Self {
            chances: (fewest..=most).map(chance).collect(),
            seen: (passed_after - fewest) as usize,
            weight: (trials / common, before * after / common),
        })
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The weights as the smallest whole numbers in the same proportions.
fn whole_weights(swaps: &[Swap]) -> Option<Vec<u64>> {
    let scale = swaps
        .iter()
        .try_fold(1, |lcm, swap| (lcm / gcd(lcm, swap.weight.1)).checked_mul(swap.weight.1))?;
    let scaled = swaps.iter().map(|swap| swap.weight.0.checked_mul(scale / swap.weight.1));
    let weights: Vec<u64> = scaled.collect::<Option<_>>()?;
    let unit = weights.iter().fold(0, |unit, &weight| gcd(unit, weight));
    Some(weights.into_iter().map(|weight| weight / unit).collect())
}

/// Convolves the cases' distributions. `None` where that takes too much time or memory, as with
/// many different numbers of trials.
fn exact(swaps: &[Swap]) -> Option<f64> {
    let mut sums = vec![1.0];
    let (mut seen, mut cut, mut steps) = (0, 0, 0);
    for (swap, weight) in swaps.iter().zip(whole_weights(swaps)?) {
        let weight = usize::try_from(weight).ok()?;
        let width = weight.checked_mul(swap.chances.len() - 1)?.checked_add(sums.len())?;
        steps += sums.len() * swap.chances.len();
        if width > MAX_WIDTH || steps > MAX_STEPS {
            return None;
        }
        let mut next = vec![0.0; width];
        for (passes, chance) in swap.chances.iter().enumerate() {
            for (to, from) in next[passes * weight..].iter_mut().zip(&sums) {
                *to += from * chance;
            }
        }
        let first = next.iter().position(|&chance| chance > NEGLIGIBLE)?;
        next.truncate(next.iter().rposition(|&chance| chance > NEGLIGIBLE)? + 1);
        next.drain(..first);
        (sums, seen, cut) = (next, seen + swap.seen * weight, cut + first);
    }
    Some(sums.iter().take((seen + 1).saturating_sub(cut)).sum())
}

/// Seeded Monte Carlo. The deal that was seen counts as one more draw, which keeps the test valid.
fn drawn(swaps: &[Swap]) -> f64 {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut gain_over_seen = |swap: &Swap| {
        let mut left: f64 = random.random();
        let passes = swap.chances.iter().position(|chance| {
            left -= chance;
            left < 0.0
        });
        let more = passes.unwrap_or(swap.chances.len() - 1) as f64 - swap.seen as f64;
        more * swap.weight.0 as f64 / swap.weight.1 as f64
    };
    let as_low =
        (0..DRAWS).filter(|_| swaps.iter().map(&mut gain_over_seen).sum::<f64>() < 1e-9).count();
    (as_low + 1) as f64 / f64::from(DRAWS + 1)
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// From `(passed, trials)` in the baseline and in the run.
    pub fn both(before: (u32, u32), after: (u32, u32)) -> CaseTallies {
        let tally = |(passed, trials)| Tally { passed, failed: trials - passed, errors: 0 };
        CaseTallies { before: tally(before), after: tally(after) }
    }

    /// Tries every way to deal every case's trials.
    fn by_enumeration(cases: &[CaseTallies]) -> f64 {
        let (mut drops, mut seen) = (vec![0.0], 0.0);
        for CaseTallies { before, after } in cases {
            seen += before.share().unwrap() - after.share().unwrap();
            let passes: u32 = (1 << (before.passed + after.passed)) - 1;
            let share = |hand: u32, of: &Tally| {
                f64::from((hand & passes).count_ones()) / f64::from(of.measured())
            };
            drops = (0..1u32 << (before.measured() + after.measured()))
                .filter(|hand| hand.count_ones() == after.measured())
                .map(|hand| share(!hand, before) - share(hand, after))
                .flat_map(|drop| drops.iter().map(move |sum| sum + drop))
                .collect();
        }
        drops.iter().filter(|&&drop| drop > seen - 1e-9).count() as f64 / drops.len() as f64
    }

    #[test]
    fn one_case_is_fishers_exact_test() {
        assert!((p_value(&[both((5, 5), (0, 5))]) - 1.0 / 252.0).abs() < 1e-12);
        assert!((p_value(&[both((3, 4), (1, 4))]) - 17.0 / 70.0).abs() < 1e-12);
    }

    #[test]
    fn single_trials_give_the_sign_test() {
        let mut cases = vec![both((1, 1), (0, 1)); 7];
        cases.extend([both((0, 1), (1, 1)), both((1, 1), (1, 1)), both((0, 1), (0, 1))]);
        assert!((p_value(&cases) - 9.0 / 256.0).abs() < 1e-12);
    }

    #[test]
    fn cases_that_cannot_vary_show_nothing() {
        assert_eq!(p_value(&[both((5, 5), (5, 5)), both((3, 5), (0, 0))]), 1.0);
        assert_eq!(p_value(&[]), 1.0);
    }

    #[test]
    fn both_methods_agree_with_enumeration_on_unequal_trials() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut side = || {
            let trials = random.random_range(1..=3);
            (random.random_range(0..=trials), trials)
        };
        for round in 0..100 {
            let cases: Vec<CaseTallies> = (0..3).map(|_| both(side(), side())).collect();
            let expected = by_enumeration(&cases);
            assert!((p_value(&cases) - expected).abs() < 1e-9, "{cases:?}");
            if round < 10 {
                let swaps = cases.iter().filter_map(|CaseTallies { before: b, after: a }| {
                    Swap::new([b.measured(), a.measured(), b.passed, a.passed].map(u64::from))
                });
                assert!((drawn(&swaps.collect::<Vec<_>>()) - expected).abs() < 0.015, "{cases:?}");
            }
        }
    }

    #[test]
    fn too_many_different_counts_are_drawn_and_repeatable() {
        let cases = [11, 13, 17, 19, 23, 29, 31, 37, 41].map(|n| both((n, n), (n - 1, n)));
        let mut reversed = cases;
        reversed.reverse();
        let p = p_value(&cases);
        assert!((p - 1.0 / 512.0).abs() < 0.001, "{p}");
        assert_eq!((p * 20_000.0).round() / 20_000.0, p);
        assert_eq!(p_value(&reversed), p);
    }

    #[test]
    fn cutting_the_tails_keeps_large_runs_exact() {
        let mut cases = vec![both((1, 1), (0, 1)); 1001];
        cases.extend(vec![both((0, 1), (1, 1)); 1000]);
        assert!((p_value(&cases) - 0.5).abs() < 1e-9);
        assert_eq!(p_value(&cases[..1001]), NEGLIGIBLE);
    }
}
