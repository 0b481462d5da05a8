//! Pass rate against latency, in the coordinates of the page's drawing.

use indexmap::IndexSet;

use crate::report::document::figures;
use crate::report::summary::Score;

const LEFT: f64 = 46.0;
const RIGHT: f64 = 440.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 234.0;
/// The style sheet has this many colours for variants.
const COLOURS: usize = 6;

pub struct Chart<'a> {
    pub points: Vec<Point<'a>>,
    pub times: Vec<Tick>,
    pub rates: Vec<Tick>,
    pub logarithmic: bool,
}

pub struct Point<'a> {
    pub model: &'a str,
    pub variant: &'a str,
    pub figures: String,
    pub colour: usize,
    pub x: f64,
    pub y: f64,
    /// The ends of the interval.
    pub whisker: [f64; 2],
}

pub struct Tick {
    pub at: f64,
    pub label: String,
}

impl<'a> Chart<'a> {
    /// `None` with fewer than two points to compare.
    pub fn of(scores: &[Score<'a>]) -> Option<Self> {
        let times: Vec<f64> = scores.iter().filter_map(|score| score.latency_ms.p50).collect();
        let least = times.iter().copied().reduce(f64::min)?.max(1.0);
        let most = times.iter().copied().fold(least, f64::max);
        let logarithmic = most / least > 20.0;
        let ticks = if logarithmic { decades(least, most) } else { steps(most) };
        let scale = |ms: f64| if logarithmic { ms.max(1.0).log10() } else { ms };
        let (first, last) = (scale(*ticks.first()?), scale(*ticks.last()?));
        let x = |ms: f64| (LEFT + (RIGHT - LEFT) * (scale(ms) - first) / (last - first)).round();
        let y = |rate: f64| (BOTTOM - (BOTTOM - TOP) * rate).round();

        let mut variants = IndexSet::new();
        let point = |score: &Score<'a>| {
            let (rate, ms) = (score.pass_rate_range?[0], score.latency_ms.p50?);
            let passes = figures::rate(score.pass_rate, score.pass_rate_range);
            Some(Point {
                model: score.key.model,
                variant: score.key.variant,
                figures: format!("{passes} in {}", figures::time(ms)),
                colour: variants.insert_full(score.key.variant).0 % COLOURS,
                x: x(ms),
                y: y(rate),
                whisker: score.interval_with_errors?.map(y),
            })
        };
        let points: Vec<Point<'a>> = scores.iter().filter_map(point).collect();
        let time = |&ms: &f64| Tick { at: x(ms), label: figures::time(ms) };
        let rate = |rate: f64| Tick { at: y(rate), label: figures::percent(rate) };
        (points.len() > 1).then(|| Self {
            points,
            times: ticks.iter().map(time).collect(),
            rates: [0.0, 0.25, 0.5, 0.75, 1.0].map(rate).into(),
            logarithmic,
        })
    }
}

/// From zero to past `most`, in at most five round steps.
fn steps(most: f64) -> Vec<f64> {
    let round = (0..20).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let step = round.into_iter().find(|step| 5.0 * step > most).unwrap_or(most);
    (0..=(most / step) as u32 + 1).map(|n| f64::from(n) * step).collect()
}

fn decades(least: f64, most: f64) -> Vec<f64> {
    (least.log10().floor() as i32..=most.log10().ceil() as i32).map(|n| 10f64.powi(n)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn axes_are_round_and_hold_every_point() {
        assert_eq!(steps(1730.0), [0.0, 500.0, 1000.0, 1500.0, 2000.0]);
        assert_eq!(steps(1.0), [0.0, 1.0, 2.0]);
        assert_eq!(decades(420.0, 31_000.0), [100.0, 1000.0, 10_000.0, 100_000.0]);
    }
}
