//! Decides from tallies alone which rows dropped against the baseline. Start from [`decide`].

use super::Status;
use super::permutation::{CaseTallies, p_value};
use crate::stats::{Rate, Tally, holm};

/// A sampled drop fails only with an adjusted p-value below this.
pub const ALPHA: f64 = 0.025;

/// Rates closer than this are equal: in floats, 1.0 - 0.95 is more than 0.05.
pub const TOLERANCE: f64 = 1e-9;

/// The cases that a row shares with its baseline row.
pub struct SharedCases {
    pub cases: Vec<CaseTallies>,
    /// Either run had a temperature above 0.
    pub sampled: bool,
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

    fn fails(self, max_drop: f64) -> bool {
        self.exceeds(max_drop) && self.p.is_none_or(|p| p.adjusted < ALPHA - TOLERANCE)
    }
}

pub struct Decision {
    pub status: Status,
    /// With errors left out; `None` when that leaves nothing.
    pub rates: Option<Rates>,
}

/// One decision for each row. They are made together because the correction spans the rows.
pub fn decide(rows: &[SharedCases], max_drop: f64) -> Vec<Decision> {
    let seen = read(rows, |tally| tally, |tally| tally);
    let erred =
        rows.iter().flat_map(|row| &row.cases).any(|c| c.before.errors + c.after.errors > 0);
    let (best, worst) = if erred {
        (
            read(rows, Tally::errors_as_failures, Tally::errors_as_passes),
            read(rows, Tally::errors_as_passes, Tally::errors_as_failures),
        )
    } else {
        (seen.clone(), seen.clone())
    };
    let fails = |rates: Option<Rates>| rates.is_some_and(|rates| rates.fails(max_drop));
    let decision = |row: usize| {
        let status = Status::of(fails(best[row]), fails(worst[row]) || seen[row].is_none());
        Decision { status, rates: seen[row] }
    };
    (0..rows.len()).map(decision).collect()
}

type Count = fn(Tally) -> Tally;

fn read(rows: &[SharedCases], count_before: Count, count_after: Count) -> Vec<Option<Rates>> {
    let rates = |row: &SharedCases| {
        let cases: Vec<CaseTallies> = (row.cases.iter())
            .map(|case| CaseTallies {
                before: count_before(case.before),
                after: count_after(case.after),
            })
            .filter(|case| case.before.measured() > 0 && case.after.measured() > 0)
            .collect();
        let before = Rate::of(cases.iter().filter_map(|case| case.before.share()))?.mean;
        let after = Rate::of(cases.iter().filter_map(|case| case.after.share()))?.mean;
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
