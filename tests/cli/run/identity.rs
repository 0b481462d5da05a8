//! One name that comes to stand for other weights, during a run or between two.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use serde_json::{Value, json};

use super::{many_cases, openai, right_call, run, verdicts};
use crate::backend::{Backend, prompt, status, words};

#[test]
fn no_trial_counts_under_a_model_that_did_not_answer_it() {
    for (path, fact, told) in [
        ("/api/tags", json!({"models": [{"name": "m", "digest": "other"}]}), "is now other"),
        ("/api/version", json!({"version": "0.33.0"}), "is now Ollama 0.33.0"),
    ] {
        for changes_at in [20, 49] {
            let facts: Arc<OnceLock<Arc<Mutex<Value>>>> = Arc::default();
            let (of_backend, fact) = (Arc::clone(&facts), fact.clone());
            let backend = Backend::new(move |request| {
                if prompt(request).parse::<usize>().unwrap() < changes_at {
                    return right_call();
                }
                of_backend.get().unwrap().lock().unwrap()[path] = fact.clone();
                words("I am another.")
            });
            facts.set(backend.facts()).unwrap();
            let project = many_cases(50);
            run(&project, &backend, "").exits(3).says(told);
            let kept = verdicts(&project);
            assert!(!kept.is_empty() && kept.iter().all(|verdict| verdict == "pass"), "{kept:?}");
            project.run("report r.jsonl").says("unfinished");
        }
    }
}

#[test]
fn without_a_digest_replies_are_reused_only_if_some_come_back_the_same() {
    let is_retrained = Arc::new(AtomicBool::new(false));
    let now = Arc::clone(&is_retrained);
    let backend = Backend::raw(move |request| match prompt(request) {
        "7" if !now.load(Ordering::Relaxed) => {
            status(200, json!({"choices": [{"message": {"content": "No."}}]}))
        }
        _ => status(200, openai::right()),
    });
    let serve = |root| {
        backend.set("/v1/models", json!({"data": [{"id": "m", "owned_by": "vllm", "root": root}]}));
    };
    serve("/weights/a");
    let project = many_cases(20);
    openai::run(&project, &backend, "").exits(0);
    std::fs::rename(project.path("r.jsonl"), project.path("old.jsonl")).unwrap();
    let reuse = || openai::run(&project, &backend, "--reuse old.jsonl").exits(0);
    let reused = || reuse().json()["results"][0]["reused_replies"].clone();
    assert_eq!(reused(), 20);
    serve("/weights/b");
    assert_eq!(reused(), 0);
    serve("/weights/a");
    is_retrained.store(true, Ordering::Relaxed);
    reuse().says("nothing is reused from old.jsonl");
    assert_eq!(verdicts(&project), ["pass"; 20]);
}
