//! Backends that are busy, silent or endless.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::json;
use wiremock::ResponseTemplate;

use super::{many_cases, one_case, openai, right_call, run, verdicts};
use crate::backend::{Backend, prompt, status};

#[test]
fn a_short_outage_costs_no_trial() {
    let asked = AtomicUsize::new(0);
    let busy = json!({"error": {"message": "too many tokens for this schema and context length"}});
    let backend = Backend::raw(move |_| match asked.fetch_add(1, Ordering::Relaxed) {
        0..8 => status(429, busy.clone()).insert_header("retry-after", "1"),
        8..40 => status(503, busy.clone()),
        _ => status(200, openai::right()),
    });
    let project = many_cases(16);
    openai::run(&project, &backend, "--jobs 8").exits(0);
    assert_eq!(verdicts(&project), ["pass"; 16]);
}

#[test]
fn a_wait_of_hours_is_an_error_that_says_so() {
    let backend = Backend::raw(|_| {
        status(429, json!({"error": "quota"})).insert_header("retry-after", "7200")
    });
    run(&one_case(), &backend, "").exits(3).says("a wait of 7200 s");
    assert_eq!(backend.chats().len(), 1);
}

#[test]
fn a_silent_backend_is_given_up_and_a_slow_model_is_not() {
    let never = || status(200, right_call()).set_delay(Duration::from_secs(600));
    let (project, silent) = (many_cases(40), Backend::raw(move |_| never()));
    run(&project, &silent, "--timeout 200ms").exits(3).says("not asked");
    assert_eq!(verdicts(&project), ["error"; 40]);
    assert!(silent.chats().len() <= 4);

    let slow = Backend::raw(move |request| match prompt(request) {
        "0" | "1" | "2" => never(),
        _ => status(200, right_call()),
    });
    let project = many_cases(4);
    run(&project, &slow, "--timeout 2s").exits(3);
    assert_eq!(verdicts(&project), ["error", "error", "error", "pass"]);
}

#[test]
fn an_answer_without_end_is_an_error_that_names_the_limit() {
    let backend = Backend::raw(|_| ResponseTemplate::new(200).set_body_bytes(vec![b' '; 33 << 20]));
    run(&one_case(), &backend, "").exits(3).says("limit of 32 MiB");
    openai::run(&one_case(), &backend, "").exits(3).says("limit of 32 MiB");
    assert_eq!(backend.chats().len(), 2);
}
