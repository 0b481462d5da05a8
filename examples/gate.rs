//! A test that gates the lights' descriptions. It replays what a real model said to them, so it
//! needs no model, and it fails once a description changes until the change has been measured:
//!
//!     cargo run --example gate -- granite4:350m    # measure, and record
//!     cargo test --example gate                    # replay, and judge

mod lights;

use callgauge::{Error, Scenario};

const RECORDING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/lights/recording.jsonl");

fn scenario() -> Result<Scenario, Error> {
    Ok(Scenario::from_yaml(include_str!("lights/scenario.yaml"))?
        .tools("lights", &lights::tools()?))
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let model = std::env::args().nth(1).ok_or("give a model")?;
    let run = scenario()?.run(model).await?;
    println!("{}", run.summary()?);
    std::fs::copy(run.path(), RECORDING)?;
    Ok(())
}

#[test]
fn a_small_model_understands_the_descriptions() -> Result<(), Box<dyn std::error::Error>> {
    let run = tokio::runtime::Runtime::new()?.block_on(scenario()?.replay(RECORDING))?;
    let summary = run.summary()?;
    let score = &summary.results[0];
    // An error is in no pass rate, so the rate alone would let a stale recording through.
    assert_eq!(score.errors, 0, "the tools or cases changed; record them again\n{summary}");
    // granite4:350m passes 5 of the 8 cases. Raise the floor as the descriptions improve.
    assert!(score.pass_rate >= Some(0.6), "{summary}");
    Ok(())
}
