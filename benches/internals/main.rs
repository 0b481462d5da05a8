//! Criterion benchmarks, one file for each part. docs/speed.md says how to run them.

mod results;
mod sanitize;

#[path = "../synthetic/mod.rs"]
mod synthetic;
mod trial;

use std::time::Duration;

use criterion::Criterion;

fn main() -> anyhow::Result<()> {
    // One thread, as in the binary.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let criterion = &mut Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .sample_size(20)
        .nresamples(10_000)
        .configure_from_args();

    trial::loading(criterion)?;
    trial::running(criterion, &runtime)?;
    sanitize::sizes(criterion)?;
    results::statistics(criterion);
    results::reports(criterion)?;
    criterion.final_summary();
    Ok(())
}
