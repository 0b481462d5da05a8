//! Decides from tallies alone which rows dropped against the baseline. Start from [`decide`].

use super::by_tool::{Passes, ToolCases};
use super::permutation::{CaseTallies, p_value};
use super::{DEFAULT_MAX_DROP, Status};
use crate::stats::{Rate, Tally, holm};

/// A sampled drop fails only with an adjusted p-value below this.
pub const ALPHA: f64 = 0.025;

/// Rates closer than this are equal: in floats, 1.0 - 0.95 is more than 0.05.
pub const TOLERANCE: f64 = 1e-9;

/// How errors count in the baseline, and in the run.
type Errors = [fn(Tally) -> Tally; 2];
const LEFT_OUT: Errors = [|tally| tally, |tally| tally];
pub const AT_BEST: Errors = [Tally::errors_as_failures, Tally::errors_as_passes];
pub const AT_WORST: Errors = [Tally::errors_as_passes, Tally::errors_as_failures];

/// The cases that are then measured on both sides.
pub fn counted(cases: &[CaseTallies], [before, after]: Errors) -> Vec<CaseTallies> {
    (cases.iter())
        .map(|case| CaseTallies { before: before(case.before), after: after(case.after) })
        .filter(|case| case.before.measured() > 0 && case.after.measured() > 0)
        .collect()
}

/// The cases that a row shares with its baseline row.
pub struct SharedCases {
    pub cases: Vec<CaseTallies>,
    pub tools: Vec<ToolCases>,
    /// Either run had a temperature above 0.
    pub sampled: bool,
    /// `--max-drop`, if it was given.
    pub max_drop: Option<f64>,
}

impl SharedCases {
    /// By default one case may flip. With sampling that is for the test to say.
    pub fn allowed(&self) -> f64 {
        let one_case = if self.sampled { 0.0 } else { 1.0 / self.cases.len().max(1) as f64 };
        self.max_drop.unwrap_or(DEFAULT_MAX_DROP.max(one_case))
    }

    fn status(&self, errors: Errors, rates: Option<Rates>, tests: usize) -> Status {
        let Some(rates) = rates else { return Status::NotMeasured };
        let proven = rates.p.is_none_or(|p| p.adjusted < ALPHA - TOLERANCE);
        // A loss that is not proven only for want of cases is no pass.
        let is_grave = || {
            let cases = counted(&self.cases, errors);
            let passes = Passes::of(&cases);
            let all_lost = Vec::from_iter(cases.into_iter().map(CaseTallies::all_lost));
            let unprovable = || p_value(&all_lost) * tests as f64 >= ALPHA - TOLERANCE;
            let several = self.sampled && passes.before - passes.after > 1.0 + TOLERANCE;
            rates.after == 0.0 || (several && (passes.is_halved() || unprovable()))
        };
        let fails = rates.exceeds(self.allowed()) && proven;
        let limit = self.max_drop.unwrap_or(DEFAULT_MAX_DROP);
        Status::of(fails, !fails && rates.exceeds(limit) && is_grave())
    }
}

/// Over the cases that were measured on both sides.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    pub before: f64,
    pub after: f64,
    /// Only for sampled rows.
    pub p: Option<PValue>,
}

#[derive(Clone, Copy, Debug)]
pub struct PValue {
    pub raw: f64,
    pub adjusted: f64,
}

impl Rates {
    pub fn drop(self) -> f64 {
        self.before - self.after
    }

    pub fn exceeds(self, max_drop: f64) -> bool {
        self.drop() > max_drop + TOLERANCE
    }
}

pub struct Decision {
    /// Of the row as a whole.
    pub status: Status,
    /// In the order of [`SharedCases::tools`].
    pub tools: Vec<Status>,
    /// With errors left out; `None` when that leaves nothing.
    pub rates: Option<Rates>,
}

/// One decision for each row. They are made together because the correction spans the rows.
pub fn decide(rows: &[&SharedCases]) -> Vec<Decision> {
    let seen = read(rows, LEFT_OUT);
    let erred =
        rows.iter().flat_map(|row| &row.cases).any(|c| c.before.errors + c.after.errors > 0);
    let [best, worst] =
        [AT_BEST, AT_WORST].map(|errors| if erred { read(rows, errors) } else { seen.clone() });
    let tests = rows.iter().filter(|row| row.sampled).count();
    let decision = |(at, row): (usize, &&SharedCases)| {
        let worst = row.status(AT_WORST, worst[at], tests);
        let best = if erred { row.status(AT_BEST, best[at], tests) } else { worst };
        let status = seen[at].map_or(Status::NotMeasured, |_| Status::between(best, worst));
        Decision { status, tools: row.decide_tools(tests), rates: seen[at] }
    };
    rows.iter().enumerate().map(decision).collect()
}

fn read(rows: &[&SharedCases], errors: Errors) -> Vec<Option<Rates>> {
    let rates = |row: &&SharedCases| {
        let cases = counted(&row.cases, errors);
        let before = Rate::of_cases(cases.iter().map(|case| case.before))?.mean;
        let after = Rate::of_cases(cases.iter().map(|case| case.after))?.mean;
        let p = row.sampled.then(|| p_value(&cases)).map(|raw| PValue { raw, adjusted: raw });
        Some(Rates { before, after, p })
    };
    let mut all_rates: Vec<Option<Rates>> = rows.iter().map(rates).collect();
    let tests: Vec<&mut PValue> =
        all_rates.iter_mut().flatten().filter_map(|rates| rates.p.as_mut()).collect();
    let adjusted = holm(&tests.iter().map(|p| p.raw).collect::<Vec<_>>());
    for (p, adjusted) in tests.into_iter().zip(adjusted) {
        p.adjusted = adjusted;
    }
    all_rates
}
