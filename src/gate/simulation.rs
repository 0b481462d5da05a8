//! How often the gate cries wolf and how often it catches a drop, on simulated models that go
//! through the real [`decide`]. `reports/gate-simulation.md` publishes the table.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::by_tool::ToolCases;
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

const CASES_PER_TOOL: usize = 5;

/// The change edits the first.
fn tools(cases: usize) -> Vec<ToolCases> {
    let tool = |at| ToolCases { cases: (at..at + CASES_PER_TOOL).collect(), changed: at == 0 };
    (0..cases).step_by(CASES_PER_TOOL).map(tool).collect()
}

fn verdict(rows: &[SharedCases]) -> Status {
    let decisions = decide(&Vec::from_iter(rows));
    decisions.into_iter().flat_map(|row| row.tools.into_iter().chain([row.status])).max().unwrap()
}

#[derive(Clone, Copy)]
struct Suite {
    chances: &'static [f64],
    cases: usize,
    repeats: u32,
}

impl Suite {
    /// A baseline and a run whose true rate is `drop` lower, every passing trial being hit alike.
    fn draw(
        self,
        drop: f64,
        max_drop: Option<f64>,
        random: &mut Xoshiro256PlusPlus,
    ) -> SharedCases {
        let rate = self.chances.iter().sum::<f64>() / self.chances.len() as f64;
        let mut tally = |chance: f64| {
            let passed = (0..self.repeats).filter(|_| random.random::<f64>() < chance).count();
            Tally { passed: passed as u32, failed: self.repeats - passed as u32, errors: 0 }
        };
        let cases = (self.chances.iter().cycle().take(self.cases)).map(|&chance| CaseTallies {
            before: tally(chance),
            after: tally(chance * (1.0 - drop / rate)),
        });
        SharedCases { cases: cases.collect(), tools: tools(self.cases), sampled: true, max_drop }
    }

    /// The percentage of `gates` that do not pass, each over `rows` rows.
    fn failures(self, drop: f64, max_drop: Option<f64>, rows: usize, gates: usize) -> f64 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let failed = (0..gates).filter(|_| {
            let rows: Vec<SharedCases> =
                (0..rows).map(|_| self.draw(drop, max_drop, &mut random)).collect();
            verdict(&rows) != Status::Passed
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
            .map(|(drop, gates)| suite.failures(drop, None, 1, gates));
        table += &format!(
            "| {name} | {cases} | {repeats} | {unchanged:.1}% | {ten:.0}% | {twenty:.0}% |\n"
        );
        assert!(unchanged < 5.0, "{table}");
    }
    println!("{table}");
    assert!(
        include_str!("../../reports/gate-simulation.md").contains(&table),
        "reports/gate-simulation.md is to say:\n{table}"
    );
}

#[test]
fn several_rows_and_no_allowed_drop_do_not_add_false_alarms() {
    let suite = Suite { chances: COIN_FLIPS, cases: 10, repeats: 5 };
    for rows in [1, 6] {
        let false_alarms = suite.failures(0.0, Some(0.0), rows, 1500);
        assert!(false_alarms < 5.0, "{false_alarms}% with {rows} rows");
    }
}

#[test]
fn a_drop_of_the_size_called_detectable_fails_about_four_times_in_five() {
    for (chances, cases, repeats) in [(SETTLED, 60, 5), (SETTLED, 30, 1), (COIN_FLIPS, 20, 3)] {
        let suite = Suite { chances, cases, repeats };
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let stated = (0..20).map(|_| {
            power::with_noise(&suite.draw(0.0, None, &mut random).cases, DEFAULT_MAX_DROP, 1)
        });
        let drop = stated.map(Option::unwrap).sum::<f64>() / 20.0;
        let caught = suite.failures(drop, None, 1, 400);
        assert!((72.0..=90.0).contains(&caught), "{caught}% of {drop} with {cases} x {repeats}");
    }
}

/// At temperature 0: the share of cases that pass, and the chances that a harmless edit loses a pass
/// and gains a failure, as the twelve harmless changes of `reports/gate.md` have them.
const FLIPS: [f64; 3] = [25.0 / 35.0, 6.0 / 300.0, 13.0 / 120.0];

/// One edit to a server. `repeats` is `None` at temperature 0. The tool at `wrecked` passes nothing.
fn edit(
    tools: usize,
    repeats: Option<u32>,
    wrecked: Option<usize>,
    random: &mut Xoshiro256PlusPlus,
) -> SharedCases {
    let cases = tools * CASES_PER_TOOL;
    let suite = Suite { chances: SETTLED, cases, repeats: repeats.unwrap_or(1) };
    let mut row = SharedCases { sampled: repeats.is_some(), ..suite.draw(0.0, None, random) };
    for (at, case) in row.cases.iter_mut().enumerate() {
        if repeats.is_none() {
            let [passes, loses, gains] = FLIPS.map(|chance| random.random::<f64>() < chance);
            let one = |pass: bool| Tally { passed: pass.into(), failed: (!pass).into(), errors: 0 };
            *case = CaseTallies {
                before: one(passes),
                after: one(if passes { !loses } else { gains }),
            };
        }
        if wrecked == Some(at / CASES_PER_TOOL) {
            *case = case.all_lost();
        }
    }
    row
}

#[test]
fn the_published_figures_for_one_tool_are_what_the_gate_does() {
    let mut table = String::new();
    for (repeats, tools) in
        [None, Some(1), Some(5)].into_iter().flat_map(|it| [(it, 7), (it, 12), (it, 100)])
    {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
        let [harmless, edited, other] =
            [(None, 1000), (Some(0), 200), (Some(2), 200)].map(|(wrecked, gates)| {
                let rows = (0..gates).map(|_| edit(tools, repeats, wrecked, &mut random));
                let stopped = rows.map(|row| verdict(&[row])).filter(|it| *it != Status::Passed);
                100.0 * stopped.count() as f64 / f64::from(gates)
            });
        let runs = repeats.map_or("Temperature 0".to_owned(), |it| format!("Sampled, {it} a case"));
        table += &format!("| {runs} | {tools} | {harmless:.1}% | {edited:.0}% | {other:.0}% |\n");
        assert!(harmless < 5.0, "{table}");
    }
    println!("{table}");
    assert!(
        include_str!("../../reports/gate-simulation.md").contains(&table),
        "reports/gate-simulation.md is to say:\n{table}"
    );
}

#[test]
fn an_error_in_place_of_a_failure_never_passes_a_gate() {
    let (mut random, mut stopped) = (Xoshiro256PlusPlus::seed_from_u64(3), 0);
    for round in 0..600 {
        let tools = [1, 3, 20][round % 3];
        let repeats = [None, None, Some(1), Some(3)][round % 4];
        let wrecked = Some(random.random_range(0..2 * tools));
        let mut rows = [edit(tools, repeats, wrecked, &mut random)];
        // Twice, so that the second time there are errors already.
        for _ in 0..2 {
            let was = verdict(&rows);
            for CaseTallies { after, .. } in &mut rows[0].cases {
                let errors = random.random_range(0..=after.failed);
                (after.failed, after.errors) = (after.failed - errors, after.errors + errors);
            }
            assert!(
                was == Status::Passed || verdict(&rows) != Status::Passed,
                "{:?}",
                rows[0].cases
            );
            stopped += usize::from(was != Status::Passed);
        }
    }
    assert!((200..1000).contains(&stopped), "{stopped}");
}
