//! The test of `--until-sure`, which stays valid however often it is looked at. With `g` cases
//! gained and `l` lost, `2^(g+l) * Beta(g+1, l+1)` is the evidence against "no difference". Where
//! there is none, it ever reaches `1/p` with a chance of at most `p` (Ville's inequality).

use std::f64::consts::LN_2;

use statrs::function::beta::ln_beta;

use super::sign_flip::{Difference, total};
use super::{ALPHA, Tally};

/// No verdict is possible on under 8 changed cases, and few cases change.
const FIRST_BLOCK: usize = 16;
const SMALLEST_BLOCK: usize = 8;

/// A case that moved by a part of its trials counts by that part, which can only lower the evidence.
pub(super) fn p_value(differences: &[Difference]) -> f64 {
    let side = |sign: f64| {
        let moved = differences.iter().filter(|it| it.value() * sign > 0.0);
        total(&Vec::from_iter(moved.copied())).abs()
    };
    let (gained, lost) = (side(1.0), side(-1.0));
    (-(gained + lost) * LN_2 - ln_beta(gained + 1.0, lost + 1.0)).exp().min(1.0)
}

/// How many comparisons there are between so many rows.
pub fn pairs_among(rows: usize) -> usize {
    rows * rows.saturating_sub(1) / 2
}

/// Where the block after `done` cases ends. Blocks grow, since each costs a cold prompt cache.
pub fn block_end(done: usize, cases: usize) -> usize {
    (done + SMALLEST_BLOCK.max(done / 4)).max(FIRST_BLOCK).min(cases)
}

/// Each row that is surely behind, with the row that is most surely ahead of it. All rows have the
/// same cases, and `comparisons` is the number that the whole run may make.
pub fn behind(rows: &[&[Tally]], comparisons: usize) -> Vec<(usize, usize)> {
    let leader_of = |row: &[Tally]| {
        let lead = |(at, other): (usize, &&[Tally])| {
            let against_it = |(own, other): (&Tally, &Tally)| {
                Difference::between(own.errors_as_passes(), other.errors_as_failures())
            };
            let differences = Vec::from_iter(row.iter().zip(*other).filter_map(against_it));
            let p = p_value(&differences);
            (total(&differences) > 0.0 && p * (comparisons as f64) < ALPHA).then_some((p, at))
        };
        rows.iter().enumerate().filter_map(lead).min_by(|a, b| a.0.total_cmp(&b.0))
    };
    rows.iter().enumerate().filter_map(|(at, row)| Some((at, leader_of(row)?.1))).collect()
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    const CASES: usize = 125;

    fn tally(passed: bool) -> Tally {
        Tally { passed: passed.into(), failed: (!passed).into(), errors: 0 }
    }

    /// The share of the trials that were run, and the rows that were dropped.
    fn run(rows: &[Vec<Tally>]) -> (f64, Vec<usize>) {
        let mut left = Vec::from_iter(0..rows.len());
        let (cases, mut done, mut trials, mut dropped) = (rows[0].len(), 0, 0, Vec::new());
        while done < cases && left.len() > 1 {
            let end = block_end(done, cases);
            trials += (end - done) * left.len();
            done = end;
            let so_far = Vec::from_iter(left.iter().map(|&at| &rows[at][..done]));
            dropped.extend(behind(&so_far, pairs_among(rows.len())).iter().map(|it| left[it.0]));
            left.retain(|at| !dropped.contains(at));
        }
        (trials as f64 / (cases * rows.len()) as f64, dropped)
    }

    #[test]
    fn eight_cases_gained_and_none_lost_are_the_least_that_decides() {
        let rows = |cases| [vec![tally(false); cases], vec![tally(true); cases]];
        let found = |[a, b]: [Vec<Tally>; 2], comparisons| behind(&[&a, &b], comparisons);
        assert_eq!(found(rows(7), 1), []);
        assert_eq!(found(rows(8), 1), [(0, 1)]);
        assert_eq!(found(rows(10), 6), []);
        assert_eq!(found(rows(11), 6), [(0, 1)]);
    }

    #[test]
    fn errors_count_against_the_leader_on_either_side() {
        let error = Tally { errors: 1, ..Tally::default() };
        let (failing, passing) = (vec![tally(false); 9], vec![tally(true); 9]);
        let with_errors = |row: &[Tally]| [&row[..7], &[error; 2]].concat();
        assert_eq!(behind(&[&with_errors(&failing), &passing], 1), []);
        assert_eq!(behind(&[&failing, &with_errors(&passing)], 1), []);
    }

    #[test]
    fn simulation_of_no_difference_gives_few_false_verdicts() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (rows, cases, repeats) in [(2, CASES, 1), (4, CASES, 1), (4, 500, 1), (4, CASES, 3)] {
            let mut case = || {
                let passed = (0..repeats).filter(|_| random.random_bool(0.5)).count() as u32;
                Tally { passed, failed: repeats - passed, errors: 0 }
            };
            let mut row = || Vec::from_iter((0..cases).map(|_| case()));
            let mut is_false = || !run(&Vec::from_iter((0..rows).map(|_| row()))).1.is_empty();
            let wrong = (0..500).filter(|_| is_false()).count();
            println!("{rows} rows, {cases} cases, {repeats} repeats: {wrong} false in 500");
            assert!(wrong <= 25);
        }
    }

    #[test]
    fn simulation_of_a_clear_gap_needs_few_trials() {
        let mut random = ChaCha8Rng::seed_from_u64(2);
        for (rows, most) in [(2, 1.0 / 3.0), (4, 0.5)] {
            // The first passes 60%, and against each other row gains 36% and loses 4%.
            let mut share = || {
                let best = Vec::from_iter((0..CASES).map(|_| random.random_bool(0.6)));
                let mut all = vec![Vec::from_iter(best.iter().copied().map(tally))];
                for _ in 1..rows {
                    let other = |&best| tally(random.random_bool(if best { 0.4 } else { 0.1 }));
                    all.push(best.iter().map(other).collect());
                }
                let (share, dropped) = run(&all);
                assert!(!dropped.contains(&0));
                share
            };
            let mean = (0..500).map(|_| share()).sum::<f64>() / 500.0;
            println!("{rows} rows: {:.0}% of the trials", mean * 100.0);
            assert!(mean <= most);
        }
    }
}
