//! How often the gate cries wolf and how often it catches a drop, on simulated models that go
//! through the real [`decide`]. `docs/ci.md` publishes the table.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::decide::{SharedCases, decide};
use super::permutation::CaseTallies;
use super::{DEFAULT_MAX_DROP, Status, power};
use crate::stats::Tally;

/// Each case's chance to pass, in turn. Eight of ten nearly always pass or nearly always fail.
const SETTLED: &[f64] = &[0.98, 0.98, 0.98, 0.02, 0.98, 0.7, 0.98, 0.02, 0.98, 0.4];
/// Six of ten do.
const MIXED: &[f64] = &[0.98, 0.8, 0.98, 0.02, 0.98, 0.7, 0.98, 0.6, 0.98, 0.4];
/// The noisiest model there is.
const COIN_FLIPS: &[f64] = &[0.5];

#[derive(Clone, Copy)]
struct Suite {
    chances: &'static [f64],
    cases: usize,
    repeats: u32,
}

impl Suite {
    /// A baseline and a run whose true rate is `drop` lower, every passing trial being hit alike.
    fn draw(self, drop: f64, random: &mut Xoshiro256PlusPlus) -> SharedCases {
        let rate = self.chances.iter().sum::<f64>() / self.chances.len() as f64;
        let mut tally = |chance: f64| {
            let passed = (0..self.repeats).filter(|_| random.random::<f64>() < chance).count();
            Tally { passed: passed as u32, failed: self.repeats - passed as u32, errors: 0 }
        };
        let cases = (self.chances.iter().cycle().take(self.cases)).map(|&chance| CaseTallies {
            before: tally(chance),
            after: tally(chance * (1.0 - drop / rate)),
        });
        SharedCases { cases: cases.collect(), sampled: true }
    }

    /// The percentage of `gates` that fail, each over `rows` rows.
    fn failures(self, drop: f64, max_drop: f64, rows: usize, gates: usize) -> f64 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let failed = (0..gates).filter(|_| {
            let rows: Vec<SharedCases> = (0..rows).map(|_| self.draw(drop, &mut random)).collect();
            decide(&rows, max_drop).iter().any(|decision| decision.status == Status::Failed)
        });
        100.0 * failed.count() as f64 / gates as f64
    }
}

#[test]
fn the_published_false_alarms_and_power_are_what_the_gate_does() {
    let suites = [
        ("80%", SETTLED, 20, 5),
        ("80%", SETTLED, 60, 1),
        ("80%", SETTLED, 60, 5),
        ("60%", MIXED, 60, 5),
        ("none", COIN_FLIPS, 60, 5),
    ];
    let mut table = String::new();
    for (name, chances, cases, repeats) in suites {
        let suite = Suite { chances, cases, repeats };
        let [unchanged, ten, twenty] = [(0.0, 2000), (0.1, 500), (0.2, 500)]
            .map(|(drop, gates)| suite.failures(drop, DEFAULT_MAX_DROP, 1, gates));
        table += &format!(
            "| {name} | {cases} | {repeats} | {unchanged:.1}% | {ten:.0}% | {twenty:.0}% |\n"
        );
        assert!(unchanged <= 3.0, "{table}");
    }
    println!("{table}");
    assert!(include_str!("../../docs/ci.md").contains(&table), "docs/ci.md is to say:\n{table}");
}

#[test]
fn several_rows_and_no_allowed_drop_do_not_add_false_alarms() {
    let suite = Suite { chances: COIN_FLIPS, cases: 10, repeats: 5 };
    for rows in [1, 6] {
        let false_alarms = suite.failures(0.0, 0.0, rows, 1500);
        assert!(false_alarms <= 3.0, "{false_alarms}% with {rows} rows");
    }
}

#[test]
fn a_drop_of_the_size_called_detectable_fails_about_four_times_in_five() {
    for (chances, cases, repeats) in [(SETTLED, 60, 5), (SETTLED, 30, 1), (COIN_FLIPS, 20, 3)] {
        let suite = Suite { chances, cases, repeats };
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let stated = (0..20)
            .map(|_| power::with_noise(&suite.draw(0.0, &mut random).cases, DEFAULT_MAX_DROP, 1));
        let drop = stated.map(Option::unwrap).sum::<f64>() / 20.0;
        let caught = suite.failures(drop, DEFAULT_MAX_DROP, 1, 400);
        assert!((72.0..=90.0).contains(&caught), "{caught}% of {drop} with {cases} x {repeats}");
    }
}
