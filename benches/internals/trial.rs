//! Loading a scenario, and a whole trial against an instant backend.

use anyhow::Result;
use callgauge::bench::bundled;
use callgauge::{Model, Outcome, Scenario};
use criterion::Criterion;
use serde_json::json;
use tokio::runtime::Runtime;
use wiremock::matchers::path;
use wiremock::{Mock, MockServer, ResponseTemplate};

const CASE: &str = "long-talks";
/// Not the case's own reference, so that columns have to be matched and rows sorted.
const QUERY: &str = "SELECT id, speaker, title FROM sessions WHERE duration_min > 45 ORDER BY 3";

pub fn loading(criterion: &mut Criterion) -> Result<()> {
    for (name, text) in bundled() {
        let _ = Scenario::from_yaml(text)?;
        criterion.bench_function(&format!("load/{name}"), |b| b.iter(|| Scenario::from_yaml(text)));
    }
    Ok(())
}

pub fn running(criterion: &mut Criterion, runtime: &Runtime) -> Result<()> {
    let backend = runtime.block_on(instant_backend());
    let model = runtime.block_on(Model::new("instant").host(backend.uri()).load())?;
    let mut scenario = runtime.block_on(Scenario::load("conference")?.cases([CASE]).open())?;
    let prompt = &scenario.prompts()[0];
    for variant in &scenario.variants() {
        criterion.bench_function(&format!("trial/{variant}"), |b| {
            b.iter(|| {
                let (trial, _) = runtime.block_on(scenario.trial(&model, variant, prompt)).unwrap();
                assert_eq!(trial.outcome, Outcome::Pass);
            });
        });
    }
    runtime.block_on(scenario.close());
    Ok(())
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
