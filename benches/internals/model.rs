//! How long a real model takes over its first reply: naive against hardened, with a cold and a
//! warm prompt cache.

use std::time::{Duration, UNIX_EPOCH};

use anyhow::Result;
use callgauge::bench::{Request, Respond};
use criterion::{Criterion, SamplingMode};
use tokio::runtime::Runtime;

use crate::setup::{self, VARIANTS};

/// Its cases each need one short call, so the replies of both variants are about as long.
const TAG: &str = "weather";

pub fn latency(criterion: &mut Criterion, runtime: &Runtime, name: &str) -> Result<()> {
    let (subject, settings) = (runtime.block_on(setup::subject(name))?, setup::settings());
    let bench = runtime.block_on(setup::conference())?;
    let cases = bench.scenario.cases.iter().filter(|case| case.tags.iter().any(|tag| tag == TAG));
    let mut group = criterion.benchmark_group(format!("model/{}", subject.info.label));
    // The one warm-up request loads the model, and fills the cache where it is to be warm.
    group.warm_up_time(Duration::from_nanos(1)).sampling_mode(SamplingMode::Flat).sample_size(10);
    for variant in bench.scenario.variants.iter().filter(|v| VARIANTS.contains(&&*v.name)) {
        let toolbox = bench.catalog.toolbox(variant, None)?;
        for (cache, cold) in [("cold", true), ("warm", false)] {
            // As in a run, the question is new each time, and a warm cache holds only the tools.
            let mut questions = cases.clone().cycle();
            let mut ask = || {
                let case = questions.next().expect("cases with the tag");
                let mut tools = toolbox.specs().to_vec();
                if cold {
                    // A cache is of no use past the first token that differs.
                    let unique = UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros();
                    tools[0].description.insert_str(0, &format!("{unique}. "));
                }
                let request = Request {
                    messages: &case.opening(variant.system.as_deref(), 0),
                    tools: &tools,
                    think: settings.think,
                    seed: 0,
                    max_tokens: settings.max_tokens_for(settings.think),
                    stream: None,
                };
                runtime.block_on(subject.respond(request, "")).unwrap().latency
            };
            group.bench_function(format!("{}/{cache}", variant.name), |b| {
                b.iter_custom(|requests| (0..requests).map(|_| ask()).sum());
            });
        }
    }
    group.finish();
    runtime.block_on(bench.servers.close());
    Ok(())
}
