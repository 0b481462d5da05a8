//! How numbers are written for people. Rounding never turns "nearly" into "all" or "none".

use crate::stats::ALPHA;

/// Stands for a figure that was not measured.
pub const MISSING: &str = "-";

pub fn or_missing<T>(value: Option<T>, write: impl FnOnce(T) -> String) -> String {
    value.map_or_else(|| MISSING.to_owned(), write)
}

/// A half goes away from zero, also where floating point left it a hair short: 0.575 * 100 is.
fn whole(value: f64) -> f64 {
    (value * (1.0 + 1e-12)).round()
}

pub fn percent(rate: f64) -> String {
    match whole(rate * 100.0) {
        0.0 if rate > 0.0 => "<1%".to_owned(),
        100.0 if rate < 1.0 => ">99%".to_owned(),
        whole => format!("{whole}%"),
    }
}

/// A rate; or, where errors leave it open, the least and the most that it could be.
pub fn rate(rate: Option<f64>, range: Option<[f64; 2]>) -> String {
    match range {
        Some([low, high]) if low < high => {
            format!("{}–{}", percent(low).trim_end_matches('%'), percent(high))
        }
        _ => or_missing(rate, percent),
    }
}

/// The same, for a difference of rates.
pub fn difference(difference: Option<f64>, range: Option<[f64; 2]>) -> String {
    match range {
        Some([low, high]) if low < high => format!("{} to {}", points(low), points(high)),
        _ => or_missing(difference, points),
    }
}

pub fn interval([low, high]: [f64; 2]) -> String {
    format!("{}–{}%", whole(low * 100.0), whole(high * 100.0))
}

/// A difference of rates, in percentage points.
pub fn points(difference: f64) -> String {
    signed(difference * 100.0)
}

pub fn signed(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        ..0.05 => format!("{value:+.3}"),
        ..0.95 => format!("{value:+.1}"),
        _ => format!("{:+}", whole(value)),
    }
}

pub fn p_value(p: f64) -> String {
    match p {
        ..0.001 => "<0.001".to_owned(),
        // 0.0498 decides, so it must not read as 0.050.
        ..ALPHA => format!("{:.3}", p.min(ALPHA - 0.001)),
        ..0.1 => format!("{p:.3}"),
        _ => format!("{p:.2}"),
    }
}

pub fn time(ms: f64) -> String {
    match ms {
        0.005..0.095 => format!("{ms:.2}ms"),
        0.095..9.95 => format!("{ms:.1}ms"),
        ..999.5 => format!("{ms:.0}ms"),
        ..99_950.0 => format!("{:.1}s", ms / 1000.0),
        _ => format!("{:.0}s", ms / 1000.0),
    }
}

pub fn size(bytes: u64) -> String {
    match bytes as f64 / 1e6 {
        megabytes @ ..999.5 => format!("{megabytes:.0}MB"),
        megabytes => format!("{:.1}GB", megabytes / 1000.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_keeps_nearly_apart_from_all_and_none() {
        assert_eq!(
            [0.0, 0.004, 0.125, 0.996, 1.0].map(percent),
            ["0%", "<1%", "13%", ">99%", "100%"]
        );
        assert_eq!([0.0, -0.004, 0.0002, 0.524].map(points), ["0", "-0.4", "+0.020", "+52"]);
    }

    #[test]
    fn every_half_rounds_away_from_zero() {
        for passed in (1..199).step_by(2) {
            let (rate, up) = (f64::from(passed) / 200.0, (passed + 1) / 2);
            assert_eq!(percent(rate), format!("{up}%"));
            assert!(passed == 1 || points(-rate) == format!("-{up}"), "{passed}");
        }
    }

    #[test]
    fn a_deciding_p_value_reads_as_below_the_threshold() {
        assert_eq!([0.0009, 0.0498, 0.05, 0.25].map(p_value), ["<0.001", "0.049", "0.050", "0.25"]);
    }

    #[test]
    fn times_and_sizes_take_the_unit_that_fits() {
        assert_eq!([12.4, 999.7, 61_000.0, 250_000.0].map(time), ["12ms", "1.0s", "61.0s", "250s"]);
        assert_eq!([708_000_000, 1_820_000_000].map(size), ["708MB", "1.8GB"]);
    }
}
