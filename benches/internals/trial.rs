//! Loading a scenario, a whole trial against an instant backend, and its grading alone.

use anyhow::{Context, Result};
use callgauge::bench::{
    Handled, Mode, Referee, Supervisor, Transcript, TrialSpec, Verdict, bundled,
};
use criterion::Criterion;
use serde_json::json;
use tokio::runtime::Runtime;
use wiremock::matchers::path;
use wiremock::{Mock, MockServer, ResponseTemplate};

use crate::setup::{self, VARIANTS};

const CASE: &str = "long-talks";
/// Not the case's own reference, so that columns have to be matched and rows sorted.
const QUERY: &str = "SELECT id, speaker, title FROM sessions WHERE duration_min > 45 ORDER BY 3";

pub fn loading(criterion: &mut Criterion) -> Result<()> {
    for (name, text) in bundled() {
        setup::scenario(name, text)?;
        criterion
            .bench_function(&format!("load/{name}"), |b| b.iter(|| setup::scenario(name, text)));
    }
    Ok(())
}

pub fn running(criterion: &mut Criterion, runtime: &Runtime) -> Result<()> {
    let backend = runtime.block_on(instant_backend());
    let subject = runtime.block_on(setup::subject(&format!("instant@{}", backend.uri())))?;
    let (bench, settings) = (&runtime.block_on(setup::conference())?, &setup::settings());
    let case = bench.scenario.cases.iter().find(|case| case.id == CASE).context("no such case")?;
    for variant in bench.scenario.variants.iter().filter(|v| VARIANTS.contains(&&*v.name)) {
        let (toolbox, model) = (&bench.catalog.toolbox(variant, None)?, &*subject.info.label);
        let spec =
            TrialSpec { bench, settings, model, variant, toolbox, case, paraphrase: 0, repeat: 0 };
        let run = || {
            let (trial, transcript) = runtime.block_on(spec.run(&subject, Mode::Measure, None));
            assert_eq!(trial.verdict, Verdict::Pass { first_try: true });
            transcript
        };
        let transcript = run();
        criterion.bench_function(&format!("trial/{}", variant.name), |b| b.iter(run));
        if variant.name == VARIANTS[0] {
            grading(criterion, spec, &transcript);
        }
    }
    runtime.block_on(bench.servers.close());
    Ok(())
}

/// Validation against the schema, then the comparison of rows.
fn grading(criterion: &mut Criterion, spec: TrialSpec<'_>, transcript: &Transcript) {
    let (turn, toolbox) = (&transcript.turns[0], spec.toolbox);
    let results = [Handled { result: turn.results[0].clone(), structured: None }];
    criterion.bench_function("grade/same_rows_as", |b| {
        b.iter(|| {
            let calls = [toolbox.route(&turn.reply.calls[0])];
            let mut referee = Referee::new(&spec.case.expect, toolbox.specs(), Mode::Measure);
            referee.on_reply(&turn.reply, &calls);
            referee.on_results(&calls, &results);
            assert_eq!(referee.verdict(None).0, Verdict::Pass { first_try: true });
        });
    });
}

/// An Ollama that answers every prompt with [`QUERY`].
async fn instant_backend() -> MockServer {
    let backend = MockServer::builder().disable_request_recording().start().await;
    let call = json!({"function": {"name": "query_database", "arguments": {"sql_query": QUERY}}});
    for (route, body) in [
        ("/api/chat", json!({"message": {"tool_calls": [call]}, "done": true})),
        ("/api/tags", json!({"models": [{"name": "instant"}]})),
        ("/api/show", json!({})),
    ] {
        let answer = ResponseTemplate::new(200).set_body_json(body);
        Mock::given(path(route)).respond_with(answer).mount(&backend).await;
    }
    backend
}
