//! Statistics on 1,000 cases, and each report of 1,000 trials.

use std::hint::black_box;

use anyhow::Result;
use callgauge::bench::{Format, Rate, Run, Table, Tally, compare, write_report};
use clap::ValueEnum;
use criterion::Criterion;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::synthetic;

pub fn statistics(criterion: &mut Criterion) {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for repeats in [1, 10] {
        let mut tally = |skill: f64| {
            let passed = (0..repeats).map(|_| u32::from(random.random_bool(skill))).sum();
            Tally { passed, failed: repeats - passed, errors: 0 }
        };
        let cases: Vec<_> = (0..1_000).map(|_| (tally(0.6), tally(0.65))).collect();
        criterion.bench_function(&format!("stats/rate/{repeats}_repeats"), |b| {
            b.iter(|| Rate::of(black_box(&cases).iter().filter_map(|(case, _)| case.share())));
        });
        criterion.bench_function(&format!("stats/compare/{repeats}_repeats"), |b| {
            b.iter(|| compare([cases.clone()]));
        });
    }
}

pub fn reports(criterion: &mut Criterion) -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    synthetic::write_run(file.path(), 500, 1)?;
    let runs = [Run::open(file.path())?];
    let table = Table::merge(&runs)?;
    criterion.bench_function("report/open", |b| b.iter(|| Run::open(file.path()).unwrap()));
    for &format in Format::value_variants() {
        criterion.bench_function(&format!("report/{format:?}").to_lowercase(), |b| {
            b.iter(|| write_report(&table, format, 80, &mut Vec::new()).unwrap());
        });
    }
    Ok(())
}
