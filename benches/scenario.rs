//! Times a scenario's tools and a model under criterion. It uses the public API alone, so you can
//! copy it into your own project.
//!
//! ```sh
//! CALLGAUGE_BENCH_SCENARIO=cases.yaml CALLGAUGE_BENCH_MODEL=granite4:350m cargo bench --bench scenario
//! ```

use std::collections::BTreeMap;
use std::time::Duration;

use callgauge::{Error, Model, Outcome, Scenario};
use criterion::{Criterion, SamplingMode};

fn main() -> anyhow::Result<()> {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let criterion = &mut Criterion::default().configure_from_args();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let name = variable("CALLGAUGE_BENCH_SCENARIO").unwrap_or("quickstart".to_owned());
    let model = variable("CALLGAUGE_BENCH_MODEL").map(Model::new);
    let model = model.map(|model| runtime.block_on(model.load())).transpose()?;
    let mut scenario = runtime.block_on(Scenario::load(name)?.open())?;

    let mut tools = BTreeMap::<_, Vec<_>>::new();
    for call in scenario.tool_calls()? {
        match runtime.block_on(scenario.call(&call)) {
            Ok(_) => tools.entry(call.tool.clone()).or_default().push(call),
            Err(error) => eprintln!("a call of {} is left out: {error}", call.tool.escape_debug()),
        }
    }
    if tools.is_empty() {
        eprintln!("no tool is timed: no case gives the `args` of a call that may run");
    }
    for (tool, calls) in &tools {
        rotate(criterion, "tool", tool, calls, |call| runtime.block_on(scenario.call(call)));
    }

    if let Some(model) = &model {
        let prompts = scenario.prompts();
        anyhow::ensure!(prompts.len() > 1, "a single prompt would be timed from the model's cache");
        for variant in &scenario.variants() {
            rotate(criterion, "model", variant, &prompts, |prompt| {
                let (trial, _) = runtime.block_on(scenario.trial(model, variant, prompt))?;
                let latency = trial.latency.filter(|_| trial.outcome != Outcome::Error);
                latency.ok_or(Error::Unavailable(trial.detail.unwrap_or_default()))
            });
        }
    }
    runtime.block_on(scenario.close());
    criterion.final_summary();
    Ok(())
}

/// Takes `items` in turn, so that none follows itself and each weighs the same. An error is no
/// sample: the next item takes its place.
fn rotate<T>(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    items: &[T],
    mut time: impl FnMut(&T) -> Result<Duration, Error>,
) {
    let mut turns = items.iter().cycle();
    let mut next = || {
        let mut tries = turns.by_ref().take(items.len()).map(&mut time);
        let sample = tries.find_map(|took| took.inspect_err(|why| eprintln!("error: {why}")).ok());
        sample.unwrap_or_else(|| panic!("nothing of {group}/{name} could be measured"))
    };
    criterion
        .benchmark_group(group)
        .sampling_mode(SamplingMode::Flat)
        .sample_size(10_usize.next_multiple_of(items.len()))
        .bench_function(name, |b| b.iter_custom(|count| (0..count).map(|_| next()).sum()));
}
