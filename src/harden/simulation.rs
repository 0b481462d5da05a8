//! The search and the proof on scripted models.

use anyhow::Result;
use futures::executor::block_on;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::search::{Best, Candidates, Harm, Observed};
use super::{Edit, Proof, search};
use crate::stats::Tally;

const CASES: usize = 60;

/// Offers the edits `0`, `1` and so on. `passes` gets the candidate, the model and the case.
struct Scripted<F> {
    models: usize,
    offers: std::ops::Range<usize>,
    candidate: Vec<usize>,
    passes: F,
    trials: usize,
    budget: usize,
}

fn scripted<F: FnMut(&[usize], usize, usize) -> bool>(
    models: usize,
    edits: usize,
    passes: F,
) -> Scripted<F> {
    let (candidate, budget) = (Vec::new(), usize::MAX);
    Scripted { models, offers: 0..edits, candidate, passes, trials: 0, budget }
}

fn numbers(edits: &[Edit]) -> Vec<usize> {
    edits.iter().map(|edit| edit.label.parse().unwrap()).collect()
}

fn winner(candidates: &mut impl Candidates) -> Vec<usize> {
    numbers(&block_on(search(candidates)).unwrap().unwrap())
}

impl<F: FnMut(&[usize], usize, usize) -> bool> Candidates for Scripted<F> {
    fn shape(&self) -> (usize, usize) {
        (self.models, CASES)
    }

    fn budget_used(&self) -> f64 {
        self.trials as f64 / self.budget as f64
    }

    async fn propose(&mut self, _: &Best) -> Result<Option<Edit>> {
        let aims_at = (0..CASES).collect();
        Ok(self.offers.next().map(|n| Edit { label: n.to_string(), aims_at, ..Edit::default() }))
    }

    fn begin(&mut self, _: &str, edits: &[Edit]) -> Result<usize> {
        self.candidate = numbers(edits);
        Ok(edits.len())
    }

    async fn observe(&mut self, model: usize, case: usize) -> Result<Option<Observed>> {
        self.trials += 1;
        let share = (self.passes)(&self.candidate, model, case).into();
        Ok((self.trials <= self.budget).then(|| Observed { share, ..Observed::default() }))
    }

    fn end(&mut self, _: bool, _: f64, _: Option<Harm>) {}
}

/// Of `runs` whole hardenings, how many found a winner, and how many claimed it. Each case has a
/// chance of its own, which the first edit moves `help` of the way to certainty.
fn claims(runs: usize, help: f64) -> (usize, usize) {
    let mut random = ChaCha8Rng::seed_from_u64(8);
    let (mut winners, mut claims) = (0, 0);
    for _ in 0..runs {
        let chances: Vec<f64> = (0..2 * CASES).map(|_| random.random()).collect();
        let mut passes = |edits: &[usize], _, case: usize| {
            let help = if edits.contains(&0) { help } else { 0.0 };
            random.random_bool(chances[case] + help * (1.0 - chances[case]))
        };
        let found = winner(&mut scripted(1, 6, &mut passes));
        let mut tally = |edits: &[usize], case| {
            let passed = passes(edits, 0, case).into();
            Tally { passed, failed: 1 - passed, errors: 0 }
        };
        let unseen = (CASES..2 * CASES).map(|c| (tally(&[], c), tally(&found, c))).collect();
        let proof = Proof::new([unseen], 0);
        winners += usize::from(!found.is_empty());
        claims += usize::from(!found.is_empty() && proof.holds());
    }
    (winners, claims)
}

#[test]
fn a_model_that_no_wording_helps_seldom_yields_a_claim() {
    let (winners, claims) = claims(1000, 0.0);
    println!("no help, 1000 runs: {winners} winners by luck, {claims} claims");
    assert!(winners > 250, "luck should often win the search");
    assert!(claims <= 20, "{claims} false claims");
}

#[test]
fn a_real_gain_is_found_and_proven() {
    let (_, claims) = claims(100, 0.6);
    println!("30 points better, 100 runs: {claims} claims");
    assert!(claims >= 80, "{claims}");
}

#[test]
fn a_useless_edit_is_dropped_after_its_heat() {
    let mut candidates = scripted(1, 1, |_, _, case| case < 30);
    assert!(winner(&mut candidates).is_empty());
    assert_eq!(candidates.trials, CASES + 12);
}

#[test]
fn of_two_equals_the_shorter_wins() {
    // Edit 1 mends all that edit 0 does, and more.
    let mended = |edits: &[usize]| edits.last().map_or(0, |last| 30 * (last + 1));
    assert_eq!(winner(&mut scripted(1, 2, |edits, _, case| case < mended(edits))), [1]);
}

#[test]
fn an_edit_that_hurts_one_model_loses_whatever_it_gains_on_another() {
    let passes = |edits: &[usize], model, case| match model {
        0 => edits.contains(&0) || (edits.contains(&1) && case < 40),
        _ => !(edits.contains(&0) && case == 7),
    };
    assert_eq!(winner(&mut scripted(2, 2, passes)), [1]);
}

#[test]
fn a_race_that_the_budget_cuts_short_is_won_only_if_it_could_not_be_lost() {
    let helped = || scripted(1, 1, |edits: &[usize], _, case| case < 16 || !edits.is_empty());
    // Of 24 cases the heat gains 8, and then come the 16 that it can lose.
    assert!(winner(&mut Scripted { budget: 24 + 8 + 8, ..helped() }).is_empty());
    assert_eq!(winner(&mut Scripted { budget: 24 + 8 + 9, ..helped() }), [0]);
}

#[test]
fn a_small_budget_goes_to_fewer_cases_so_that_three_edits_are_judged() {
    for models in [1, 2] {
        let passes = |edits: &[usize], _, case| case % 3 < edits.len();
        let mut candidates = Scripted { budget: 120 * models, ..scripted(models, 3, passes) };
        assert_eq!(winner(&mut candidates), [0, 1, 2]);
    }
}

#[test]
fn an_error_of_the_best_is_no_gain_for_a_challenger_and_its_own_is_a_loss() {
    let seen = |share, errors| Observed { share, errors, ..Observed::default() };
    assert_eq!(seen(0.0, 1.0).lead_of(1.0), 0.0);
    assert_eq!(seen(0.0, 0.5).lead_of(1.0), 0.5);
    assert_eq!(seen(0.5, 0.5).lead_of(0.0), -0.5);
}
